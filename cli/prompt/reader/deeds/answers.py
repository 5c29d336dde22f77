"""Answering an open choice: `blow defend`, `dremmer caves`, `kesh picks quick and quiet`, `1 3`."""

import re
from collections.abc import Iterator

from cli.prompt.reader.chart import Chart, finders
from cli.prompt.reader.deed import Meant, Said, deed, insist, meant
from cli.prompt.reader.mention import Mention
from cli.prompt.reader.scale import CLEAR, PLAIN
from cli.prompt.reader.words import scan
from ledger.domain.state import Character, Choice
from ledger.mechanics.moves.choices import NONE, recent_choices
from ledger.rulesets.move import Move
from projections.table import offers


@finders("OPTION")
def _with_details(chart: Chart) -> Iterator[Mention]:
    """`condition:scared`, or `"bond:Ila:I owe her"`."""
    for word in scan(chart.line) if ":" in chart.line else ():
        places = [at for at, token in enumerate(chart.tokens) if word.start <= token.start < word.end]
        if places and (found := re.fullmatch(r"([\w-]+):\S.*", word.text, re.DOTALL)):
            terms = (term for lexicon in chart.lexicons for term in lexicon.terms)
            for of in sorted({term.of for term in terms if term[:2] == ("OPTION", found[1].lower())}):
                yield Mention("OPTION", word.text, places[0], places[-1] + 1, -CLEAR, of=of)


def picks_in(said: Said, sheet: Character, move: Move) -> list[str]:
    """Return the options that a clause picks. One that is said with the field it marks is picked once."""
    by_id, picked = {option.id: option for option in move.all_options()}, said.values("OPTION ORDINAL")
    details, spelt = {*picked} - {*by_id, NONE}, [one.value for one in said.found("OPTION") if not one.cost]
    picks = []
    for word in picked:
        option = by_id.get(word)
        if not (option and details & {*offers.option_words(said.context.state, sheet, [option])}):
            is_repeated = option and option.repeat == "freely" and said.is_terse
            picks += [word] * (max(spelt.count(word), 1) if is_repeated else 1)
    return picks * 2 if said.one("TIMES") == "2" and len(picks) == 1 else picks


def _open_to(said: Said) -> list[Choice]:
    """The latest first. Only `ila picks …` reaches back beyond the start or end of a session."""
    state, people = said.context.state, {said.context.sheet(who).id for who in said.values("WHO")}
    every = [choice for _, choice in sorted(state.choices.items())]

    def is_theirs(choice: Choice) -> bool:
        may_reply = len(people) > 1 or any(offer.reply or offer.by == "target" for offer in choice.offers)
        return people <= {choice.who, choice.target if may_reply else choice.who}

    choices = every if people and said.found("PICK") else recent_choices(state)
    return list(filter(is_theirs, reversed(choices)))


def _pick(said: Said, choice: Choice, picks: list[str], dice: str = "") -> Meant:
    is_the_latest = not said.places.start and [choice] == recent_choices(said.context.state)[-1:]
    return meant("pick", *picks, on="" if is_the_latest else str(choice.entry), dice=dice)


@deed("OPTION+", "WHO2 TIMES FACES|SUM MOVE", "PICK MEANS ROLL", scattered=True, asked=True)
def _by_words(said: Said) -> Iterator[Meant]:
    """`ila is scared` is about her sheet, whatever is open. One stray word in a story picks nothing."""
    picked, is_announced, dice = said.values("OPTION"), bool(said.found("PICK")), said.number("FACES SUM")
    words = sum(len(one.places) for one in said.found("OPTION") if one.value in picked)
    is_a_field = any(one[1:4] == field[1:4] for one in said["OPTION"] for field in said.found("FIELD"))
    is_of_the_sheet = is_a_field and said["WHO"] and not (is_announced or said.is_terse)
    for age, choice in enumerate(_open_to(said)):
        move = said.rules.moves.get(choice.move)
        offered = {one.value for one in said.chart.of("OPTION") if one.of == f"#{choice.entry}"}
        if move and offered.issuperset(picked) and said.one("MOVE") in ("", choice.move):
            insist(not dice or any(effect.rolls for effect in move.effects))
            picks = picks_in(said, said.context.state.characters[choice.who], move)
            are_too_many = len(picks) > max(choice.picks, 1) and any(one.cost for one in said["OPTION"])
            one = _pick(said, choice, picks, dice).costing(age * CLEAR + PLAIN * bool(is_of_the_sheet))
            is_undecided = any(other.follows("or") for other in said["OPTION"][1:])
            yield one.unsure(are_too_many, is_undecided, len(said.passed) >= 2 * (words + is_announced))


@deed("N|FACES|ORDINAL+", "WHO", "PICK TAKE")
def _by_number(said: Said) -> Iterator[Meant]:
    """`troll takes 2` is harm. With no choice open, the ledger will say so."""
    numbers, choices = ",".join(said.values("N FACES ORDINAL")).split(","), _open_to(said)
    is_an_option = said["ORDINAL"] or said.has("option") or (choices and not said["WHO"])
    is_harm = said.found("TAKE") and not is_an_option
    insist(not (said.passed or is_harm or said.places.start or said.found("FIX")), choices or not said["WHO"])
    yield _pick(said, choices[0], numbers) if choices else meant("pick", *numbers)
