"""The lines under the prompt: the move being typed with its odds, then what is open and waiting."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise

from cli.play import shorthand
from cli.play.words import tidy
from cli.render.layout import flow
from ledger.commands import MakeMove
from ledger.decide.moves import find_move
from ledger.errors import Refusal
from ledger.resolve import read_picks
from ledger.state import State
from projections import offers, wording
from projections.odds import odds


def toolbar(state: State, line: str) -> list[str]:
    return [*_move_in_view(state, line), *flow(_status(state), gap="  │  ")]


def _status(state: State) -> Iterator[str]:
    actors, choices, blows = offers.offered(state)
    yield f"Session {state.session}" if state.session else "No session"
    if choices:
        latest = choices[-1]
        options = " ".join(f"{option.number} {option.id}" for option in latest.options if not option.taken)
        prompt = wording.marked(
            f"#{latest.entry} {latest.prompt}: {options}", "secret" if latest.secret else ""
        )
        yield wording.aside(prompt, f"+{len(choices) - 1} open" if choices[1:] else "")
    for blow in blows[-2:]:
        yield wording.marked(f"{blow.who} has {blow.harm} harm to take", "secret" if blow.secret else "")
    for character in actors:
        if character.kind == "pc" and (waiting := offers.waiting(state, character)):
            bonuses = (f"{wording.signed(amount)} {field or f'from {by}'}" for amount, field, by in waiting)
            yield f"{character.name} {', '.join(bonuses)}"


def _move_in_view(state: State, line: str) -> list[str]:
    """The word being typed may not make sense yet, so the line is also tried without it."""
    for text in (line, line.rpartition(" ")[0]):
        with suppress(Refusal, IndexError, ValueError):
            if text := tidy(text):
                words = shorthand.expand(text, state)
                return _describe(state, words) if words[0] in ("move", "roll") else []
    return []


def _describe(state: State, words: list[str]) -> list[str]:
    who, name = state.find(words[1]).id, find_move(state.rules, "" if words[2].startswith("--") else words[2])
    move = state.rules.move(name)
    words = [part for word in words for part in (word.split("=", 1) if word.startswith("--") else [word])]

    def given(flag: str) -> tuple[str, ...]:
        return tuple(value for before, value in pairwise(words) if before == flag)

    ticked = given("--if")
    lines = [
        f"{'■' if m.id in ticked or number in ticked else '□'} {m.id} {wording.modifier(m)}"
        for number, m in move.numbered_modifiers()
    ]
    title = move.name
    if move.roll:
        last = {
            flag: (given(flag) or ("",))[-1]
            for flag in ("--target", "--goal", "--stake", "--stat", "--number")
        }
        trial = MakeMove(
            who,
            name,
            ifs=ticked,
            mod=sum(map(int, given("--mod"))),
            stat=last["--stat"],
            number=int(last["--number"]) if last["--number"] else None,
            advantage="--advantage" in words,
            disadvantage="--disadvantage" in words,
            uses=given("--use"),
            picks=tuple(read_picks(given("--pick"))) if move.choose_first else (),
            target=last["--target"] and state.find(last["--target"]).id,
            goal=last["--goal"],
            amount=int(last["--stake"] or 0),
        )
        if (roll := offers.trial_roll(state, trial)) and not (roll.bought or roll.shift):
            modifier = roll.modifier
            chances = "  ".join(
                f"{wording.band(band)} {p:.0%}" for band, p in odds(modifier, roll.scale).items()
            )
            title += f" at {wording.signed(modifier)}:  {chances}"
    else:
        lines = [f"{number} {option.id}" for number, option in enumerate(move.options, 1)]
    return [title, *(flow(lines, " ") if lines else ())]
