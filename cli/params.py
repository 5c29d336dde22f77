"""Arguments and flags that several commands share."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from typing import Annotated, Any

import typer

from ledger.domain import limits
from ledger.domain.errors import Refusal
from ledger.domain.names import either
from ledger.domain.state import State

Parser = Callable[[str], object]
"""For a file, one from `cli.paths`."""


def _complete(kind: str) -> Callable[[typer.Context, str], list[str]]:
    def complete(ctx: typer.Context, incomplete: str) -> list[str]:
        from cli.prompt.suggestions import suggest

        return suggest(ctx, kind, incomplete)

    return complete


def argument(metavar: str, text: str, completes: str = "", parser: Parser | None = None) -> Any:
    """Return the annotation for an argument. `completes` is the kind of word that Tab offers for it."""
    return typer.Argument(
        metavar=metavar,
        parser=parser,
        help=text,
        show_default=False,
        autocompletion=_complete(completes) if completes else None,
    )


def option(flag: str, metavar: str, text: str, completes: str = "", parser: Parser | None = None) -> Any:
    """Return the annotation for a flag that takes a value. `flag` may give several spellings, with spaces."""
    return typer.Option(
        *flag.split(),
        metavar=metavar,
        parser=parser,
        help=text,
        show_default=False,
        autocompletion=_complete(completes) if completes else None,
    )


def switch(flag: str, text: str) -> Any:
    """Return the annotation for a flag that takes no value."""
    return typer.Option(flag, help=text, show_default=False)


Who = Annotated[str, argument("WHO", "A character, by any word of their name or a unique prefix.", "who")]
FieldName = Annotated[str, argument("FIELD", "A field of the sheet, such as xp or scared.", "field")]
Entry = Annotated[str, argument("ENTRY", "An entry's number, or last.")]
Dice = Annotated[
    str | None,
    option("--dice", "3,4", "The faces thrown, or their sum. Without it, or with `roll`, the program rolls."),
]
Total = Annotated[
    int | None,
    option("--total", "N", "The result as called, modifiers included. It is checked against --dice."),
]
Mod = Annotated[int, option("--mod", "N", "A bonus or penalty of the GM's own. Several add up.")]
Until = Annotated[
    str, option("--until", "WHEN", 'It wears off with the scene or the session, or after a time: "2 days".')
]
Advantage = Annotated[bool, switch("--advantage", "Roll one more die, and drop the worst.")]
Disadvantage = Annotated[bool, switch("--disadvantage", "Roll one more die, and drop the best.")]
Soaks = Annotated[list[str] | None, option("--soak", "OPTION", "Take 1 off the harm in this way.", "soak")]
Tags = Annotated[
    list[str] | None, option("--tag", "TAG", "A tag from `rules tags`; on an item, any word.", "tag")
]
Spells = Annotated[
    list[str] | None, option("--spell", "ID", "A spell from `rules spells`. Repeat it for several.", "spell")
]
At = Annotated[
    str | None, option("--at", "ENTRY", "As it stood just after this entry, or at a session's end: s2.")
]
DryRun = Annotated[bool, switch("--dry-run", "Show what would happen, and record nothing.")]
Sessions = Annotated[str | None, option("--session", "N", "Only this session, or these: 2, 2-4 or 1,3.")]

COMMON = {
    "json": Annotated[bool, switch("--json", "Answer in JSON.")],
    "secret": Annotated[bool, switch("--secret", "Keep it from the players' view.")],
    "open": Annotated[bool, switch("--open", "Let all see it, though it is prep or holds a secret name.")],
    "force": Annotated[bool, switch("--force", "Overrule a refusal, and flag the entry as a ruling.")],
    "after": Annotated[
        str | None, option("--after", "ENTRY", "Put it just after this entry, or at a session's end: s2.")
    ],
    "replay": Annotated[bool, switch("--replay", "Work the later entries out again, with their own dice.")],
    "thrown": Annotated[
        list[str] | None, option("--thrown", "ENTRY=FACES", "Dice that a replayed entry turns out to need.")
    ],
    "dry_run": DryRun,
    "cascade": Annotated[bool, switch("--cascade", "Take back the later entries that this would disturb.")],
    "sure": Annotated[bool, switch("--sure", "Take it as it stands, though it could mean something else.")],
    "players": Annotated[bool, switch("--players", "Show only what the players may see.")],
    "reader": Annotated[
        str | None, option("--as", "WHO", "Show what one player may see: that, and the notes to them.", "who")
    ],
}


def own(function: Callable[..., Any]) -> dict[str, inspect.Parameter]:
    """Return the arguments and flags that a command's function declares, without its `table`."""
    declared = inspect.signature(function).parameters.items()
    return {name: p for name, p in declared if name != "table" and p.kind != p.VAR_KEYWORD}


STAKES = ("wealth", "barter")
"""Flags that give a stake and say what it is."""


def as_parts(values: Mapping[str, Any]) -> dict[str, Any]:
    """Return the values of flags as the parts of a request, for the few that are not the same."""
    parts = {name: value for name, value in values.items() if value is not None}
    stakes = [name for name in (*STAKES, "stake") if name in parts]
    if len(stakes) > 1:
        raise Refusal("two-stakes", "A roll has one stake.", "Give one of --wealth, --barter and --stake.")
    if stakes and stakes[0] in STAKES:
        parts["currency"] = stakes[0]
        parts["stake"] = parts.pop(stakes[0])
    if "values" in parts:
        parts["values"] = dict(map(_field_and_value, parts["values"]))
    return parts


def given_twice(flag: str, values: Iterable[str]) -> Refusal:
    """Return the refusal for a flag that was given several values."""
    hint = "Join the faces with a comma: 3,4" if flag == "--dice" else "Give one."
    return Refusal(
        "twice", "That gives {flag} twice: {values}.", hint, flag=flag, values=either(values, "and")
    )


def _field_and_value(typed: str) -> tuple[str, str]:
    field, equals, value = typed.partition("=")
    if not equals:
        raise Refusal(
            "no-value", "--set {typed} has no value.", f"Write it like --set {typed}=2", typed=typed
        )
    return field.strip(), value.strip()


def sessions(typed: str | None, state: State) -> frozenset[int]:
    """Return the sessions that `2`, `2-4`, `1,3` or `last` names."""
    found: set[int] = set()
    numbered = (typed or "").replace("last", str(len(state.sessions)))
    for part in filter(None, map(str.strip, numbered.split(","))):
        first, _, final = part.partition("-")
        low, high = limits.integer(first, "A session"), limits.integer(final or first, "A session")
        if not 1 <= low <= min(high, len(state.sessions)):
            raise Refusal(
                "no-such-session",
                "There is no session {number}.",
                f"So far there have been {len(state.sessions)}.",
                number=part,
            )
        found.update(range(low, min(high, len(state.sessions)) + 1))
    return frozenset(found)
