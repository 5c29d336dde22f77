"""Luck and the recap, as lines."""

from collections.abc import Iterator

from msgspec.structs import replace

from cli.output import console, sheets
from cli.output.layout import flow, heading, styled, table, wrap
from projections.luck import answers
from projections.luck.fairness import DiceTest
from projections.luck.tally import Luck, Results
from projections.story.briefing import MOST, Topic
from projections.story.recap import Beat, Recap, unheard
from projections.words import wording
from projections.words.results import OUTCOMES

_LEADS = {"scene": "", "note": "  ", "turn": "  · "}
_BAR = 36
_FACES = 12  # of a larger die, only those that came up are listed


def _chart(tally: Results) -> Iterator[str]:
    top = max(max(count.seen, count.expected) for count in tally.outcomes.values()) or 1
    for tone, count in tally.outcomes.items():
        yield f"{OUTCOMES[tone]:<10} seen     {'█' * round(_BAR * count.seen / top)} {count.seen}"
        yield console.Styled(
            f"{'':<10} expected {'░' * round(_BAR * count.expected / top)} {count.expected:.1f}", "dim"
        )


def _groups(found: Luck) -> Iterator[str]:
    rows = (
        (name, str(t.rolls), *(f"{c.seen} ({c.expected:.1f})" for c in t.outcomes.values()))
        for name, t in found.groups.items()
    )
    return table([("seen (expected)", "rolls", *(OUTCOMES[tone] for tone in found.outcomes)), *rows])


def _dice_test(test: DiceTest) -> Iterator[str]:
    counts = (f"{name}:{seen}" for name, seen in test.counts.items() if seen or len(test.counts) <= _FACES)
    result = "too few" if test.p is None else f"{test.verdict}, p = {test.p:.2g}, lean p = {test.lean_p:.2g}"
    return flow((*counts, f"({result})"), f"{test.source.title()} {test.of} ".ljust(15), "  ")


def luck(found: Luck, who: str = "") -> Iterator[str]:
    """Yield the report on luck. `who` names the one character who was asked about, if any."""
    yield heading(f"{who or 'Everyone'} · {wording.plural(found.rolls, 'roll')}")
    yield from _chart(found)
    yield from flow(f"{OUTCOMES[tone]}: {bands}" for tone, bands in found.legend.items())
    if found.unbanded:
        yield from wrap(answers.about_unbanded(found))
    if found.groups:
        yield ""
        yield from _groups(found)
    yield ""
    for test in found.tests:
        yield from _dice_test(test)
    if not (who and found.characters):
        yield from styled(wrap(answers.about_all_dice(found)), "bold")
    for name, own in found.characters.items():
        yield ""
        yield from styled(wrap(name), "bold")
        yield from wrap(answers.about_misses(own, found.among), "  ")
        yield from wrap(answers.about_own_dice(own), "  ")


def recap(found: Recap, heard: Recap) -> Iterator[str]:
    """Yield the recap that may be `heard` by the players, and then what only the reader's has."""
    for earlier in heard.earlier:
        yield heading(wording.joined(": ", f"Session {earlier.session} ({earlier.date})", earlier.title))
        yield from _story(earlier.story)
        if earlier.left_out:
            yield console.Styled(f"  There is more: pbta recap --session {earlier.session}", "dim")
    session = f", in session {heard.session} ({heard.date})" if heard.session else ""
    yield heading(wording.joined(": ", f"Previously{session}", heard.title))
    yield from _story(heard.story)
    has_goals = any(topic.topic == "goals" for topic in found.briefing)
    if hanging := list(_hanging(heard, with_goals=not has_goals)):
        yield heading("Still hanging")
        yield from hanging
    if found is not heard and (rest := list(_for_the_gm(found, heard, with_goals=not has_goals))):
        yield heading("For tonight: not to be read out")
        yield from rest


def _hanging(found: Recap, *, with_goals: bool) -> Iterator[str]:
    if found.calendar:
        yield from wrap(f"It is {found.calendar}.")
    yield from table((name, ", ".join(things)) for name, things in found.hanging.items())
    for choice in found.choices[-MOST:]:
        text = f"{choice.who}'s {choice.move} is still to be answered (#{choice.entry})."
        yield from wrap(wording.marked(text, "secret" if choice.secret else ""))
    for blow in found.blows:
        text = f"{blow.who} has {blow.harm} harm to take (#{blow.entry})."
        yield from wrap(wording.marked(text, "secret" if blow.secret else ""))
    yield from sheets.goal_lines(found.goals if with_goals else [], "Goal of ")


def _for_the_gm(found: Recap, heard: Recap, *, with_goals: bool) -> Iterator[str]:
    """A secret that is told here is not listed again."""
    left = unheard(found, heard)
    lines = left.story
    if lines or left.title:
        yield console.Styled(wording.joined(": ", "Left out above", left.title), "bold")
    for beat in lines:
        yield from wrap(wording.marked(beat.text, beat.secrecy), f"  #{beat.entry} ", 4)
    if hanging := list(_hanging(left, with_goals=with_goals)):
        yield console.Styled("Still hanging, as you know it", "bold")
        yield from hanging
    told = {beat.entry for beat in lines}
    for topic in found.briefing:
        items = [item for item in topic.items if topic.topic != "secrets" or item.entry not in told]
        if items or topic.has_more:
            yield from _topic(replace(topic, items=items))


def _story(beats: list[Beat]) -> Iterator[str]:
    for beat in beats:
        yield from wrap(wording.marked(beat.text, beat.secrecy), _LEADS[beat.kind])
    if not beats:
        yield "Nothing of note was recorded."


def _topic(topic: Topic) -> Iterator[str]:
    yield console.Styled(topic.title, "bold")
    for item in topic.items:
        text = wording.joined(" · ", item.name, wording.marked(item.text, item.secrecy))
        yield from wrap(text, f"  #{item.entry} " if item.entry else "  ", 4)
    if topic.has_more:
        yield console.Styled(f"  There is more: pbta list {topic.topic}", "dim")
