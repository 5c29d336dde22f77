"""What stands in the way of a merge, in words, and what to do about it."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from cli.output import remedies
from ledger.domain.errors import Refusal, remedy
from ledger.history.merge.conflicts import Conflict
from ledger.history.merge.merging import Merged
from ledger.history.merge.misfits import Misfit
from ledger.history.timeline import Timeline
from ledger.store.log import Log
from projections.entries.narrator import Narrator
from projections.sheets.differences import between

_LISTED = 40


def trouble_with(merged: Merged, ours: Narrator, file: Path, *, force: bool) -> list[str]:
    """Refuse a merge that has any trouble, or return it as warnings if `force` may overrule it."""
    if not (merged.misfits or merged.opened or merged.conflict):
        return []
    with closing(Log.open(file, read_only=True)) as log:
        log.refresh()
        copies = _Copies(ours, Narrator(Timeline(log), marks_secrets=False), file)
        if merged.opened:
            raise Refusal(
                "opens-a-secret",
                "Nothing was merged: it would show the players what one copy keeps from them.",
                *map(copies.misfit, merged.opened[:_LISTED]),
                "Make the same reveal in both copies, or take it back, and merge again.",
            )
        misfits = list(map(copies.misfit, merged.misfits))
        clash = list(copies.conflict(merged.conflict, merged.there)) if merged.conflict else []
        if force:
            return [*misfits, *clash]
        ways_out = copies.ways_out(merged.conflict, merged.there) if merged.conflict else []
        if not misfits:
            raise Refusal(
                "merge-conflict",
                "Nothing was merged: both copies changed the same thing, and the order would matter.",
                *clash,
                *ways_out,
                "Then merge again, and record anew whatever is still needed.",
                "Or merge as it is, and put the result right by hand: add --force",
            )
    count = len(misfits)
    raise Refusal(
        "misfits",
        "Nothing was merged: {count} {do_not} fit.",
        *misfits[:_LISTED],
        "Put that right in either copy first.",
        *clash,
        *ways_out,
        remedy("keep"),
        count=count,
        do_not="entry doesn't" if count == 1 else "entries don't",
    )


class _Copies:
    """An entry that came from the other copy goes by its number there, where it can be put right."""

    def __init__(self, ours: Narrator, theirs: Narrator, file: Path) -> None:
        self._ours = ours
        self._theirs = theirs
        self._file = file

    def _named(self, *, here: int = 0, there: int = 0) -> str:
        teller, number = (self._theirs, there) if there else (self._ours, here)
        headline = teller.account(teller.timeline.entry(number)).headline
        return f"#{number}{f' of {self._file.name}' if there else ''} ({headline})"

    def misfit(self, misfit: Misfit) -> str:
        there, here, reason = misfit
        is_theirs = not here or self._ours.timeline.entry(here).original.origin
        return f"{self._named(here=here, there=there if is_theirs else 0)}: {reason.message}"

    def conflict(self, conflict: Conflict, there: dict[int, int]) -> Iterator[str]:
        for change in between(*conflict.outcomes)[:_LISTED]:
            what = ": ".join(filter(None, (change.who, change.what)))
            one, other = ("none" if value in (None, "") else value for value in (change.before, change.after))
            yield f"{what} would be {one} if this copy's play came first, and {other} if the other's did."
        yield from (self._named(here=number) for number in conflict.ours[-_LISTED:])
        yield from (self._named(there=there[number]) for number in conflict.theirs[-_LISTED:])

    def ways_out(self, conflict: Conflict, there: dict[int, int]) -> list[str]:
        """Take back what overwrites, since that can be said again; on one side only, if that is enough."""
        sides = (
            side for side in (conflict.theirs, conflict.ours) if side and {*side} <= {*conflict.overwriting}
        )
        going = next(sides, conflict.overwriting or conflict.theirs)
        theirs = [there[number] for number in going if number in conflict.theirs]
        ours = [number for number in going if number in conflict.ours]
        program = remedies.program_for(self._file)
        undos = [f"{program} undo {n}" for n in reversed(theirs)] + [f"pbta undo {n}" for n in reversed(ours)]
        return [f"Take back: {undo}" for undo in undos[:_LISTED]]
