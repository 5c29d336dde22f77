"""Tab completion at the prompt."""

from cli import app, registry
from cli.play import phrases, shorthand
from cli.play.words import split, tidy
from ledger.errors import Refusal
from ledger.state import State
from projections import offers


def for_prompt(state: State, before: str, typed: str) -> list[str]:
    words = split(tidy(before))
    if not words:
        return offers.starting_with(
            typed, (*offers.characters(state), *offers.answers(state), *registry.first_words())
        )
    if words[0].lower() in registry.first_words():
        return _after_command(state, words, typed)
    try:
        character, rest = shorthand.take_character(words, state)
    except Refusal:
        return offers.starting_with(typed, offers.answers(state))
    if not rest:
        return offers.starting_with(
            typed, (reading.value for _, reading in shorthand.actions(state, character))
        )
    if rest[0][:1] in "+-":
        return offers.starting_with(typed, offers.field_names(state, character))
    action, rest = shorthand.take_action(rest, state, character)
    if action.flag == "move":
        named = phrases.move_words(state, character, state.rules.move(action.value))
    elif action.value == "hit" and rest:
        named = phrases.hit_words(state, character, shorthand.take_character(rest, state)[0])
    elif action.value in ("harm", "soak"):
        named = phrases.harm_words(state, character)
    else:
        return _after_command(
            state, [*shorthand.VERBS.get(action.value, ["mark"]), character.id, *rest], typed
        )
    return offers.starting_with(typed, (reading.value or name for name, reading in named))


def _after_command(state: State, words: list[str], typed: str) -> list[str]:
    name = app.name_of(words)
    if name in registry.GROUPS:
        return offers.starting_with(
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
        return offers.starting_with(
            typed, (item.value for item in parameter.shell_complete(context, "") if item.value)
        )
    return []
