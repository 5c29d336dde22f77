"""What a correction changed, found by comparing the accounts of an entry before and after it."""

from collections.abc import Iterable

from projections import wording
from projections.account import Account, Altered

_TOLD_BY_THEIR_PARTS = ("move", "pick", "harm", "dice")


def _parts(account: Account) -> dict[str, str]:
    roll = account.roll
    terms = roll.modifiers if roll and account.kind == "move" else ()
    reasons = (f"{wording.signed(t.amount)} {wording.joined(' from ', t.reason, t.by)}" for t in terms)
    return {
        "who": account.who,
        "move": account.move_name,
        "target": account.target,
        "weapon" if account.kind == "harm" else "about": account.text,
        "dice": "" if roll is None else ",".join(map(str, roll.dice)) or str(roll.sum),
        "modifiers": ", ".join(reasons),
        "result": wording.aside(str(roll.total), wording.band(roll.band or ""))
        if roll and account.harm is None
        else "",
        "harm": account.sums if account.kind == "harm" else "",
        "tags": ", ".join(account.tags),
        "picks": " and ".join(account.picked),
    }


def _only_in(these: Iterable[str], those: list[str]) -> str:
    return ", ".join(line for line in these if line not in those)


def compare(old: Account, new: Account) -> list[Altered]:
    if not (old.headline and new.headline):
        return []
    found = []
    before, after = list(map(str, old.details)), list(map(str, new.details))
    if new.kind in _TOLD_BY_THEIR_PARTS:
        was, now = _parts(old), _parts(new)
        found += [
            Altered(part, was.get(part, ""), now[part]) for part in now if was.get(part, "") != now[part]
        ]
    elif old.headline != new.headline:
        found.append(Altered("", old.headline, new.headline))
    if set(before) != set(after):
        found.append(Altered("effects", _only_in(before, after), _only_in(after, before)))
    return found
