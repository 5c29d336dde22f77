"""Tab completion from the live campaign, for the prompt and for the shell."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import typer

from cli import app, registry
from cli.play import phrases, shorthand, vocabulary
from cli.play.words import split, tidy
from cli.table import Table
from ledger.decide.moves import find_move
from ledger.errors import LedgerError, Refusal
from ledger.state import State


def _of_kind(state: State, kind: str, given: Mapping[str, Any]) -> list[str]:
    """The words for one kind of argument, in the light of the character and move already given."""
    rules, who, move = state.rules, None, None
    with suppress(Refusal):
        who = state.find(given.get("target" if kind == "soak" and given.get("target") else "who") or "")
    with suppress(Refusal):
        move = rules.moves[find_move(rules, given.get("move") or "")]
    match kind:
        case "who":
            return vocabulary.characters(state)
        case "option":
            return (
                [option.id for option in vocabulary.move_options(move)] if move else vocabulary.answers(state)
            )
        case "modifier":
            return [modifier.id for modifier in move.modifiers] if move else []
        case "item":
            return vocabulary.items(state, who)
        case "move" | "tag" | "playbook" | "setting" | "kind":
            return list(getattr(rules, "fields" if kind == "kind" else f"{kind}s"))
    if who is None:
        return []
    readers = {"field": vocabulary.field_names, "hold": vocabulary.holds, "soak": vocabulary.soaks}
    return readers[kind](state, who) if kind in readers else list(who.items)


def for_shell(ctx: typer.Context, kind: str, typed: str) -> list[str]:
    """`ctx.obj` is the state when the prompt asks, and otherwise the campaign is opened here."""
    if isinstance(ctx.obj, State):
        return vocabulary.starting_with(typed, _of_kind(ctx.obj, kind, ctx.params))
    chosen = ctx.find_root().params.get("campaign")
    table = Table(Path(chosen) if chosen else None)
    try:
        found = vocabulary.starting_with(typed, _of_kind(table.state(), kind, ctx.params))
    except LedgerError:
        return []
    finally:
        table.close()
    return [
        typed + word[len(typed) :].replace(" ", "-") for word in found
    ]  # shells match case and split on spaces


def for_prompt(state: State, before: str, typed: str) -> list[str]:
    words = split(tidy(before))
    if not words:
        return vocabulary.starting_with(
            typed, (*vocabulary.characters(state), *vocabulary.answers(state), *registry.first_words())
        )
    if words[0].lower() in registry.first_words():
        return _after_command(state, words, typed)
    try:
        character, rest = shorthand.take_character(words, state)
    except Refusal:
        return vocabulary.starting_with(typed, vocabulary.answers(state))
    if not rest:
        return vocabulary.starting_with(
            typed, (reading.value for _, reading in shorthand.actions(state, character))
        )
    if rest[0][:1] in "+-":
        return vocabulary.starting_with(typed, vocabulary.field_names(state, character))
    action, rest = shorthand.take_action(rest, state, character)
    if action.flag == "move":
        named = phrases.move_words(state, character, state.rules.moves[action.value])
    elif action.value == "hit" and rest:
        named = phrases.hit_words(state, character, shorthand.take_character(rest, state)[0])
    elif action.value in ("harm", "soak"):
        named = phrases.harm_words(state, character)
    else:
        return _after_command(
            state, [*shorthand.VERBS.get(action.value, ["mark"]), character.id, *rest], typed
        )
    return vocabulary.starting_with(typed, (reading.value or name for name, reading in named))


def _after_command(state: State, words: list[str], typed: str) -> list[str]:
    name = app.name_of(words)
    if name in registry.GROUPS:
        return vocabulary.starting_with(
            typed, (n.partition(" ")[2] for n in registry.COMMANDS if n.startswith(f"{name} "))
        )
    command, rest = app.command(name), words[len(name.split()) :]
    if typed.startswith("-"):
        return [
            flag
            for p in command.params
            for flag in p.opts
            if flag.startswith("--") and flag.startswith(typed)
        ]
    valued = [p for p in command.params if rest and rest[-1] in p.opts and not getattr(p, "is_flag", True)]
    context = command.make_context(name, rest[: len(rest) - len(valued)], resilient_parsing=True, obj=state)
    arguments = [p for p in command.params if p.param_type_name == "argument"]
    unfilled = [p for p in arguments if p.nargs == -1 or context.params.get(p.name) in (None, "")]
    for parameter in (valued or unfilled)[:1]:
        return vocabulary.starting_with(
            typed, (item.value for item in parameter.shell_complete(context, "") if item.value)
        )
    return []
