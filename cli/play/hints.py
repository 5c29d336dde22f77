"""The lines under the prompt: the move being typed with its odds, then what is open and waiting."""

from contextlib import suppress
from itertools import pairwise

from cli.params import picks
from cli.play import shorthand
from cli.play.words import tidy
from cli.render.layout import flow
from ledger import fields
from ledger.commands import MakeMove
from ledger.decide import Circumstances, decide
from ledger.decide.moves import find_move
from ledger.dice import Throw, no_roller
from ledger.errors import Refusal
from ledger.events import MoveMade
from ledger.state import Character, State
from projections import wording
from projections.choices import choice_view
from projections.luck import odds


def toolbar(state: State, line: str) -> list[str]:
    return [*_move_in_view(state, line), *flow(_status(state), gap="  │  ")]


def _status(state: State) -> list[str]:
    parts = [f"Session {state.session}" if state.session else "No session"]
    if owed := [state.choices[number] for number in sorted(state.choices) if state.choices[number].owed]:
        view = choice_view(state, owed[-1])
        options = " ".join(f"{option.number} {option.id}" for option in view.options if not option.taken)
        parts.append(
            f"#{view.entry} {view.prompt}: {options}" + f" (+{len(owed) - 1} open)" * (len(owed) > 1)
        )
    parts += [
        f"{state.name(blow.who)} has {blow.harm} harm to take" for blow in list(state.blows.values())[-2:]
    ]
    return parts + [
        f"{c.name} {', '.join(waiting)}" for c in state.active("pc") if (waiting := _waiting(state, c))
    ]


def _waiting(state: State, character: Character) -> list[str]:
    found = [f"{wording.signed(aid.amount)} from {state.name(aid.by)}" for aid in character.aid]
    for name, field in fields.declared(state, character).items():
        if (field.bonus or field.type in ("forward", "ongoing")) and (
            held := fields.number(state, character, name)
        ):
            found.append(f"{wording.signed(field.bonus or held)} {name}")
    return found


def _move_in_view(state: State, line: str) -> list[str]:
    """The word being typed may not make sense yet, so the line is also tried without it."""
    for text in (line, line.rpartition(" ")[0]):
        with suppress(Refusal, IndexError, ValueError):
            if text := tidy(text):
                words = shorthand.expand(text, state)
                return _describe(state, words) if words[0] in ("move", "roll") else []
    return []


def _describe(state: State, words: list[str]) -> list[str]:
    who, name = state.find(words[1]).id, find_move(state.rules, words[2])
    move = state.rules.moves[name]

    def given(flag: str) -> tuple[str, ...]:
        return tuple(value for before, value in pairwise(words) if before == flag)

    ticked = given("--if")
    lines = [
        f"{'■' if m.id in ticked or number in ticked else '□'} {m.id} {wording.signed(m.add)} {m.text}"
        for number, m in move.numbered_modifiers()
    ]
    title = move.name
    if move.roll:
        last = {flag: (given(flag) or ("",))[-1] for flag in ("--mod", "--target", "--goal", "--stake")}
        trial = MakeMove(
            who, name, Throw(value=7), ticked, int(last["--mod"] or 0), given("--use"),
            picks(given("--pick")) if move.choose_first else (), last["--target"],
            goal=last["--goal"], amount=int(last["--stake"] or 0),
        )  # fmt: skip
        with suppress(Refusal):
            events = decide(state, trial, Circumstances(0, no_roller, force=True)).events
            modifier = next(e.roll.modifier for e in events if isinstance(e, MoveMade) and e.roll)
            chances = "  ".join(f"{wording.band(band)} {p:.0%}" for band, p in odds(modifier).items())
            title += f" at {wording.signed(modifier)}:  {chances}"
    else:
        lines = [f"{number} {option.id}" for number, option in enumerate(move.options, 1)]
    return [title, *(flow(lines, " ") if lines else ())]
