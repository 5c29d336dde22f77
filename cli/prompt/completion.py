"""Tab completion at the prompt."""

from cli import app, registry, usage
from cli.prompt.grammar import readings, trouble
from cli.prompt.grammar.words import split, tidy
from ledger.domain.state import State
from ledger.history.timeline import Timeline
from projections.table import offers


def for_prompt(view: Timeline, before: str, typed: str) -> list[str]:
    """Return the words that could finish the one being `typed`, after the line's words `before` it."""
    state, line = view.state(), tidy(before)
    words = split(line)
    if not words:
        known = (*offers.characters(state), *offers.answers(state), *registry.first_words())
        return offers.starting_with(typed, known)
    if found := _rest_of_a_name(state, words, typed):
        return found
    if words[0].lower() in registry.first_words() and (found := _after_command(state, words, typed)):
        return found
    for terse in (True, False):
        if found := offers.starting_with(typed, _what_can_follow(view, line, terse=terse)):
            return found
    return []


def _rest_of_a_name(state: State, words: list[str], typed: str) -> list[str]:
    """`cave t` is completed to Troll, and to nothing else."""
    begun = offers.starting_with(f"{words[-1]} {typed}", offers.characters(state)) if typed else []
    return [name.split(maxsplit=1)[1] for name in begun if " " in name and " " not in words[-1]]


def _what_can_follow(view: Timeline, line: str, *, terse: bool) -> list[str]:
    reader = readings.parser(line, view, terse=terse)
    reader.parses()
    fitting = reader.search.fitting if reader.search.furthest == len(reader.tokens) else []
    return [word for words in trouble.offers(fitting).values() for word in words]


def _after_command(state: State, words: list[str], typed: str) -> list[str]:
    name = app.name_of(words)
    if name in registry.GROUPS:
        own = (command.partition(" ")[2] for command in registry.in_group(name))
        return offers.starting_with(typed, own)
    command, rest = app.command(name), words[len(name.split()) :]
    if typed.startswith("-"):
        flags = (flag for p in command.params for flag in p.opts if flag.startswith("--"))
        return [flag for flag in flags if flag.startswith(typed)]
    valued = [p for p in command.params if rest and rest[-1] in p.opts and not getattr(p, "is_flag", True)]
    context = command.make_context(name, rest[: len(rest) - len(valued)], resilient_parsing=True, obj=state)
    unfilled = [
        p for p in usage.arguments_of(command) if p.nargs == -1 or context.params.get(p.name) in (None, "")
    ]
    parameters = valued or unfilled
    if not parameters:
        return []
    fitting = parameters[0].shell_complete(context, "")
    return offers.starting_with(typed, (item.value for item in fitting if item.value))
