"""What a correction changed, found by comparing the accounts of an entry before and after it."""

from collections import Counter

from ledger.domain.commands import stored_fields
from ledger.history.timeline import Version
from projections.entries.account import Account, Altered, Revised
from projections.words import wording

_TOLD_BY_THEIR_PARTS = ("move", "pick", "harm", "dice")


def _parts(account: Account) -> dict[str, str]:
    roll = account.roll
    return {
        "who": account.who,
        "move": account.move_name,
        "target": account.target,
        "weapon" if account.kind == "harm" else "about": account.text,
        "rolled": roll.expression if roll and account.kind == "move" else "",
        "dice": "" if roll is None else ",".join(map(str, roll.dice)) or str(roll.sum),
        "result": wording.aside(str(roll.total), wording.band(roll.band or ""))
        if roll and account.harm is None
        else "",
        "harm": account.sums if account.kind == "harm" else "",
        "tags": ", ".join(account.tags),
    }


def _lists(account: Account) -> dict[str, list[str]]:
    """The parts that have several items, of which only those that came or went are told."""
    terms = account.roll.modifiers if account.roll and account.kind == "move" else ()
    return {
        "modifiers": [
            f"{wording.signed(t.amount)} {wording.joined(' from ', t.reason, t.by)}" for t in terms
        ],
        "picks": account.picked,
        "effects": list(map(str, account.details)),
        "particulars": [
            part for deed in account.deeds if account.kind in ("item", "sheet") for part in deed.particulars()
        ],
    }


def _only_in(these: list[str], those: list[str]) -> str:
    return ", ".join((Counter(these) - Counter(those)).elements())


def compare(old: Account, new: Account) -> list[Altered]:
    """Return the parts in which two versions of an account differ."""
    if not (old.headline and new.headline):
        return []
    if new.kind in _TOLD_BY_THEIR_PARTS:
        was, now = _parts(old), _parts(new)
        parts = [Altered(part, was.get(part, ""), now[part]) for part in now]
    else:
        parts = [Altered("", old.headline, new.headline)]
    before, after = _lists(old), _lists(new)
    parts += (
        Altered(part, _only_in(before[part], after[part]), _only_in(after[part], before[part]))
        for part in after
        if before[part] != after[part]
    )
    return [part for part in parts if part.old != part.new]


def unseen(was: Version, now: Version) -> list[Altered]:
    """Return the switches and numbers changed by a correction that left the account as it was."""
    if was.command is None or now.command is None:
        return []
    old, new = stored_fields(was.command), stored_fields(now.command)
    changed = (name for name in new if old[name] != new[name] and isinstance(new[name], int | None))
    return [Altered(name, _plain(old[name]), _plain(new[name])) for name in changed]


def _plain(value: object) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else str(value or "")


def chain(steps: list[tuple[Version, Revised]]) -> list[Revised]:
    """Return the steps that explain an entry as it stands, less any undo or redo that only turns back."""
    chains: list[list[tuple[Version, Revised]]] = [[]]
    for version, step in steps:
        chains.append([*chains[-1], (version, step)] if version.back_to is None else chains[version.back_to])
    return [step for version, step in chains[-1] if not version.is_undone]
