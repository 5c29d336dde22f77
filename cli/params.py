"""Arguments and flags that several commands share, and the decorators that give commands the common ones."""

from collections.abc import Callable, Iterable
from typing import Annotated, Any, TypeVar

import typer

from ledger import limits
from ledger.commands import Picked
from ledger.dice import Throw, parse_throw
from ledger.errors import Refusal
from ledger.state import State

C = TypeVar("C", bound=Callable[..., Any])


def _complete(kind: str) -> Callable[[typer.Context, str], list[str]]:
    def complete(ctx: typer.Context, incomplete: str) -> list[str]:
        from cli.completion import for_shell

        return for_shell(ctx, kind, incomplete)

    return complete


def argument(metavar: str, text: str, completes: str = "") -> Any:
    return typer.Argument(
        metavar=metavar,
        help=text,
        show_default=False,
        autocompletion=_complete(completes) if completes else None,
    )


def option(flag: str, metavar: str, text: str, completes: str = "") -> Any:
    return typer.Option(
        *flag.split(),
        metavar=metavar,
        help=text,
        show_default=False,
        autocompletion=_complete(completes) if completes else None,
    )


def switch(flag: str, text: str) -> Any:
    return typer.Option(flag, help=text, show_default=False)


Who = Annotated[str, argument("WHO", "A character: any case, or a unique prefix.", "who")]
FieldName = Annotated[str, argument("FIELD", "A field of the sheet, such as xp or scared.", "field")]
Entry = Annotated[str, argument("ENTRY", "An entry's number, or last.")]
Dice = Annotated[
    str | None, option("--dice", "3,4", "The faces thrown, or their sum. Without it the program rolls.")
]
Mod = Annotated[int, option("--mod", "N", "A bonus or penalty of the GM's own.")]
Soaks = Annotated[list[str] | None, option("--soak", "OPTION", "Take 1 off the harm in this way.", "soak")]
Tags = Annotated[list[str] | None, option("--tag", "TAG", "A tag, as listed by `rules tags`.", "tag")]
At = Annotated[
    str | None, option("--at", "ENTRY", "As it stood just after this entry, or at a session's end: s2.")
]
Cascade = Annotated[bool, switch("--cascade", "Also take back the later entries that rest on it.")]
DryRun = Annotated[bool, switch("--dry-run", "Show what would happen, and record nothing.")]
Sessions = Annotated[str | None, option("--session", "N", "Only this session, or these: 2, 2-4 or 1,3.")]

COMMON = {
    "json": Annotated[bool, switch("--json", "Answer in JSON.")],
    "secret": Annotated[bool, switch("--secret", "Keep it from the players' view.")],
    "force": Annotated[bool, switch("--force", "Overrule a refusal, and flag the entry as a ruling.")],
    "players": Annotated[bool, switch("--players", "Show only what the players may see.")],
}


def _taking(*flags: str) -> Callable[[C], C]:
    def mark(function: C) -> C:
        function.common_flags = flags  # type: ignore[attr-defined]
        return function

    return mark


records = _taking("secret", "force", "json")
reads = _taking("players", "json")
reads_or_records = _taking("secret", "force", "players", "json")
answers = _taking("json")


def throw(typed: str | None) -> Throw | None:
    return None if typed is None else parse_throw(typed)


def picks(typed: Iterable[str] | None) -> tuple[Picked, ...]:
    """`OPTION[:DETAIL]`, or several numbers with commas."""
    words = [
        part
        for text in typed or ()
        for part in (text.split(",") if text.replace(",", "").isdigit() else [text])
    ]
    return tuple(
        Picked(name.strip(), detail.strip())
        for name, _, detail in (word.partition(":") for word in words if word)
    )


def words(typed: Iterable[str] | None) -> tuple[str, ...]:
    """A repeated flag's values, each of which may list several with commas."""
    return tuple(part.strip() for text in typed or () for part in text.split(",") if part.strip())


def sessions(typed: str | None, state: State) -> frozenset[int]:
    """The sessions that `2`, `2-4`, `1,3` or `last` names."""
    found: set[int] = set()
    for part in words([typed.replace("last", str(len(state.sessions)))] if typed else ()):
        first, _, final = part.partition("-")
        low, high = limits.integer(first, "--session"), limits.integer(final or first, "--session")
        if not 1 <= low <= min(high, len(state.sessions)):
            raise Refusal(f"There is no session {part}.", f"So far there have been {len(state.sessions)}.")
        found.update(range(low, min(high, len(state.sessions)) + 1))
    return frozenset(found)
