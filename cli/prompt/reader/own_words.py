"""Mentions of the user's own words: a reason, an item, a new name, a description. None is ever mended."""

import re
from collections.abc import Callable, Iterator

from cli.prompt.reader import english
from cli.prompt.reader.chart import Chart, finders
from cli.prompt.reader.mention import Mention, covered
from cli.prompt.reader.scale import CLEAR, GUESS, PLAIN, SLIGHT, STORY, TELLING
from cli.prompt.reader.tokens import Token
from ledger.domain import world

_REASONS = "for on from to because as after when since of by at with thanks due during in"
_PRONOUNS = "he she they who be"
_LINKS = f"with like call name have {_PRONOUNS}"
_SHOWING = "roll get come show throw land be"
_NAME, _REASON = 6, 14  # the most tokens in one


def _ends(chart: Chart, start: int, most: int, may_hold: Callable[[int, Token], object]) -> Iterator[int]:
    """Yield the end of each run from here whose tokens it `may_hold`. Words with a hyphen between are one."""
    for at, token in enumerate(chart.tokens[start : start + most], start):
        is_joined = at > start and chart.line[token.start - 1] in "-'’"
        if not (is_joined or may_hold(at, token)):
            return
        is_telling = is_joined or token.is_a_word or token.kind.isupper() or token.text.istitle()
        if is_telling and not re.match(r"-\w", chart.line[token.end : token.end + 2]):
            yield at + 1


def _said(chart: Chart, kind: str, start: int, end: int, cost: int, *, skipping: int = 0) -> Mention:
    return Mention(kind, chart.text(start + skipping, end), start, end, min(cost, GUESS - 1))


def _in_quotes(chart: Chart, kind: str, cost: int) -> Iterator[Mention]:
    return (one._replace(kind=kind, cost=cost) for one in chart.of("QUOTED"))


@finders("WORD")
def _adjectives(chart: Chart) -> Iterator[Mention]:
    """One word that only describes, as in `a nasty 3 harm`."""
    for at, token in enumerate(chart.tokens):
        if chart.weights[at] == STORY and not token.means("not less fewer per"):
            yield Mention("WORD", "", at, at + 1, STORY)


@finders("PROSE")
def _prose(chart: Chart) -> Iterator[Mention]:
    """All that is left of the line, but for its flags."""
    ends = (at + 1 for at, token in enumerate(chart.tokens) if token.kind not in ("flag", "pause"))
    end = max(ends, default=0)
    for start in reversed(range(end)):
        if chart.at(start).kind == "flag":
            return
        if chart.at(start).kind not in ("pause", "mark"):
            yield _said(chart, "PROSE", start, end, 0)


@finders("REST")
def _rests(chart: Chart) -> Iterator[Mention]:
    """What is left of the line, from the start of a phrase."""
    for one in chart.of("PROSE"):
        before = chart.at(one.start - 1)
        if not ((before.is_a_filler and before.kind == "word") or one.first.means("to with be")):
            yield one._replace(kind="REST", cost=CLEAR)


@finders("WHY")
def _reasons(chart: Chart) -> Iterator[Mention]:
    """`for the ferry`, `after the fight`. It has no number, nor a PC's name."""
    yield from _in_quotes(chart, "WHY", STORY)
    foes = (one for one in chart.named("WHO") if one.of not in ("pc", *world.COUNTDOWNS))
    harmless = covered((*foes, *chart.named("MOVE")))

    def may_hold(at: int, token: Token) -> bool:
        is_harmless = chart.weights[at] < TELLING or at in harmless or token.is_possessive
        return is_harmless and not token.is_a_joiner and token.kind != "flag"

    for start, lead in enumerate(chart.tokens):
        for end in _ends(chart, start, _REASON, may_hold) if lead.means(_REASONS) or lead.key == ":" else ():
            is_over = end == len(chart.tokens) or chart.weights[end] >= TELLING
            if end > start + 1 and (is_over or not may_hold(end, chart.at(end))):
                cost = sum(min(weight, PLAIN) - 1 for weight in chart.weights[start:end] if weight)
                yield _said(chart, "WHY", start, end, cost, skipping=lead.key in ("for", "on", ":"))


@finders("THING")
def _things(chart: Chart) -> Iterator[Mention]:
    """An item of the table's own: words up to a preposition or a pause. There is only one of `a Colt 45`."""
    yield from _in_quotes(chart, "THING", CLEAR)
    taken = covered(chart.sure("WHO HEDGE DENIAL SECRECY UNIT"))
    taken |= chart.where(lambda token: token.stem in english.ASIDES)
    verbs = covered(one for one in chart.sure("GOODS") if one.first.key.endswith("s") or one.places[1:])
    leads = {chart.after(one) for one in (*chart.near("GOODS LABEL COUNT"), *chart.named("WHO"))}
    for start, first in enumerate(chart.tokens):
        is_one = chart.at(start - 1).key in ("a", "an")

        def may_hold(at: int, token: Token, is_one: bool = is_one) -> bool:
            is_small = token.kind == "word" and (token.is_a_filler or token.key == "of")
            return at not in taken and (token.is_a_word or is_small or (is_one and token.kind == "N"))

        if first.is_a_word and (first in leads or is_one) and start not in verbs:
            for end in _ends(chart, start, _NAME, may_hold):
                if end in taken or not (chart.at(end).is_a_word and chart.weights[end] == STORY):
                    yield _said(chart, "THING", start, end, STORY + end - start)


@finders("NEW")
def _new_names(chart: Chart) -> Iterator[Mention]:
    """Words with capitals; or, just after a word such as `npc`, any words. Two Fingers and D4 are names."""
    yield from _in_quotes(chart, "NEW", 0)
    labels = {one.end for one in chart.sure("KIND ADD NAMED")}
    leads = {one.end for one in chart.near("KIND ADD NAMED RENAME COUNT")}
    for start, first in enumerate(chart.tokens):
        is_titled, before = first.text[:1].isupper(), chart.at(start - 1)

        def may_hold(at: int, token: Token, is_titled: bool = is_titled, start: int = start) -> object:
            is_a_link = token.means(_LINKS) or (is_titled and token.is_a_word)
            is_an_article = token.stem in english.ARTICLES and token.lead != "of" and at > start
            is_prose = (token.text.islower() and is_a_link) or (is_an_article and not is_titled)
            return not is_prose and (token.kind in ("word", "N") or re.fullmatch("D[0-9]+", token.text))

        is_led = start in leads or (start - 1 in leads and before.key in (":", ",", "to", "-"))
        if is_titled:
            can_start = start > 0 and (start in labels or start == 1 or not before.text.istitle())
        else:
            can_start = is_led and (first.is_a_word or first.key == "the") and start + 1 not in labels
        for end in _ends(chart, start, _NAME, may_hold) if can_start else ():
            if not (is_titled and chart.at(end).text.istitle()):
                words = 0 if is_titled else sum(token.is_a_word for token in chart.tokens[start:end])
                yield _said(chart, "NEW", start, end, 2 * words + STORY * chart.at(end - 1).text.isdigit())


@finders("ABOUT")
def _descriptions(chart: Chart) -> Iterator[Mention]:
    """`a goblin scout`, just after a new name or just before `called`."""
    labels = {one.end for one in chart.sure("DESCRIBED")}
    after = labels | {one.end for kind in ("NEW", "STARTING") for one in chart.of(kind)}
    naming = {one.start for one in chart.sure("NAMED")}
    links = chart.where(lambda token: token.kind in ("pause", "mark") or token.means(_PRONOUNS))
    stops = naming | {one.start for one in chart.of("STARTING") if not one.loose}

    def may_hold(at: int, token: Token) -> bool:
        return at not in stops and token.kind not in ("flag", "SIGNED") and token.key not in tuple(".;()|")

    for start, first in enumerate(chart.tokens):
        is_a_link = first.means(f"with and it {_PRONOUNS}") or start + 1 in labels
        if is_a_link or first.kind not in ("word", "QUOTED"):
            continue
        end, gap = max(_ends(chart, start, _REASON, may_hold), default=0), start
        while gap not in after and gap - 1 in links:
            gap -= 1
        has_an_article = first.stem in english.ARTICLES
        has_a_label = any(start <= one.start < end for one in chart.sure("KIND ADD"))
        is_named_next = has_an_article and end in naming and not has_a_label
        is_set_off = has_an_article or gap < start or first.kind == "QUOTED"
        if end and (is_named_next or (gap in after and (is_set_off or chart.at(start - 1).text.islower()))):
            one = _said(chart, "ABOUT", start, end, SLIGHT if is_set_off else CLEAR)
            is_a_sentence = has_an_article and not start
            yield one._replace(value=one.value[0].lower() + one.value[1:]) if is_a_sentence else one


@finders("PURPOSE")
def _purposes(chart: Chart) -> Iterator[Mention]:
    """What some dice are for. A number straight after one of its words may as well be a face: `in room 4`."""

    def may_hold(at: int, token: Token) -> bool:
        if token.kind == "N":
            before = chart.at(at - 1)
            return before.kind == "word" and english.stems(_SHOWING).isdisjoint((before.stem, before.lead))
        return token.kind in ("word", "QUOTED") and not token.means(_SHOWING)

    for start, first in enumerate(chart.tokens):
        is_the = first.lead == "for" and first.stem in english.ARTICLES
        for end in _ends(chart, start, _REASON, may_hold) if not (first.means("for on") or is_the) else ():
            words = sum(token.is_a_word for token in chart.tokens[start:end])
            yield _said(chart, "PURPOSE", start, end, 2 * (words + (chart.at(end - 1).kind == "N")))
