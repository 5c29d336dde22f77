"""The answer to a request: what was recorded, what it changed, and what is now open."""

from itertools import groupby
from typing import Any, Literal, NamedTuple

from ledger.application import Receipt
from ledger.domain import fields, names
from ledger.domain.errors import Notice
from ledger.domain.state import State
from ledger.entry import (
    Correction,
    CurrentEntry,
    EntryFlagged,
    EntryPlaced,
    EntryRestored,
    EntryRevealed,
    EntryUndone,
    is_replay,
)
from ledger.history.timeline import Timeline
from ledger.mechanics.corrections import Fix, Reveal
from ledger.mechanics.moves.events import MoveMade
from projections.entries.account import Account
from projections.entries.linking import Linker
from projections.entries.narrator import Narrator
from projections.sheets.choices import BlowView, ChoiceView, blow_view, choice_view
from projections.sheets.differences import Difference, between
from projections.table import reminders
from projections.table.replays import Replay, replay_in
from projections.words import wording

LISTED = 10
"""How many of the entries that a correction touched are told one by one."""

Treatment = Literal["undone", "restored", "revised", "kept", "revealed", "named", "hidden", "prepared"]

_ONLY_TREATS = ("undo", "redo", "hide", "reveal")
_TREATMENTS: dict[Treatment, str] = {
    "undone": "Took back",
    "restored": "Brought back",
    "revised": "Changed",
    "kept": "Kept as played",
    "revealed": "The players can now see",
    "named": "The players now know the name from",
    "hidden": "Hidden from the players",
    "prepared": "Now prep",
}


class Touched(NamedTuple):
    """An entry that a correction touched, and what it did to it."""

    treatment: Treatment
    account: Account


class UnusedHold(NamedTuple):
    """A hold that could have helped the roll, and was not spent."""

    field: str
    amount: int


class Answer(NamedTuple):
    """What a seat is told of an entry that it has recorded.

    `fixed` is the entry that a fix was for. `untold` counts those touched beyond the first few. `named` are
    those whom a note is linked to, and `disclosed` those whose names alone it reveals. `hints` tell the GM
    who can see what.

    It holds no state, since even the players' remembers what is withheld from them.
    """

    account: Account
    changes: list[Difference]
    warnings: tuple[Notice, ...]
    corrected: list[int]
    touched: list[Touched]
    untold: int
    replay: Replay
    fixed: Account | None
    choices: list[ChoiceView]
    blows: list[BlowView]
    named: list[str]
    disclosed: list[str]
    unused: list[UnusedHold]
    hints: list[Notice]

    def in_a_line(self) -> str:
        """Return who did what, and all that came of it, as the story tells it."""
        account = self.account
        if account.kind in _ONLY_TREATS and self.touched:
            gained = account.particulars() if account.kind == "reveal" else []
            return "; ".join((*self.treatments(), *gained))
        revised = (step.text for step in account.revisions if step.by == account.entry and step.parts)
        others = (
            f"#{one.account.entry} {one.account.headline}"
            for one in self.touched
            if one.account.entry != account.on or account.kind != "fix"
        )
        more = [*account.particulars(), *(one for one in (*revised, *others) if one not in account.headline)]
        if account.kind == "harm" and not account.details:
            more += (f"{change.who}'s {change.text}" for change in self.changes if change.before is not None)
        if self.untold:
            more.append(f"and {self.untold} more")
        return wording.joined(": ", account.headline, "; ".join(more))

    def treatments(self) -> list[str]:
        """Return what an undo, a redo, a hide or a reveal did, as in `Took back: Ann gains 1 XP`."""
        if self.account.kind not in _ONLY_TREATS:
            return []
        if self.disclosed:
            return [f"The players now know of {names.either(self.disclosed, 'and')}, by name alone"]
        told = [
            f"{_TREATMENTS[treatment]}: {'; '.join(one.account.headline for one in same)}"
            for treatment, same in groupby(self.touched, key=lambda one: one.treatment)
        ]
        return [*told, *([f"and {self.untold} more"] if self.untold else [])]

    def data(self) -> dict[str, Any]:
        """Return it for JSON, but for the warnings and hints, which a front end words."""
        data: dict[str, Any] = self.account.data() | {"changes": self.changes}
        if self.corrected:
            data["corrected"] = self.corrected
        if self.replay:
            data["replayed"] = self.replay.data()
        if self.fixed and self.fixed.roll:
            data |= {"roll": self.fixed.roll, "picks": self.fixed.picks}
        return data


def answer(timeline: Timeline, receipt: Receipt) -> Answer:
    """Return the answer in the view of the seat that asked. A player may see nothing of their own entry."""
    narrator = Narrator(timeline, marks_secrets=False)
    entry = next(timeline.entries(receipt.entry - 1, receipt.entry), None)
    account = narrator.account(entry) if entry else Account(receipt.entry, headline="Recorded in secret")
    corrections = [c for c in entry.original.corrections if not isinstance(c, EntryPlaced)] if entry else []
    # A redo's first correction takes back the undo itself, which is not worth telling.
    told = corrections[1:] if account.kind == "redo" else corrections
    treatments = [
        (treatment, correction.entry) for correction in told if (treatment := _treatment(correction))
    ]
    if choice := receipt.there.choices.get(account.on if account.kind == "pick" else account.entry):
        account.picks = choice.picks
    replay = replay_in(narrator, corrections)
    command = entry and entry.command
    warnings, hints = receipt.warnings, []
    if entry and not timeline.players:
        warnings = reminders.with_secret_lines_marked(timeline, entry, warnings)
        hints = list(reminders.hints(timeline, receipt, entry))
    return Answer(
        account,
        changes=between(receipt.before, receipt.after),
        warnings=warnings,
        hints=hints,
        corrected=sorted({correction.entry for correction in corrections}),
        touched=[
            Touched(treatment, found)
            for treatment, number in treatments[:LISTED]
            for found in _seen(narrator, number)
        ],
        untold=max(len(treatments) - LISTED, 0),
        replay=replay,
        fixed=next(iter(_seen(narrator, account.on)), None) if isinstance(command, Fix) else None,
        choices=_opened(receipt, account, replay),
        blows=_waiting(receipt, account, bool(corrections)),
        named=_named(receipt.there, account) if account.kind == "note" else [],
        disclosed=[narrator.mention(who) for who in command.named] if isinstance(command, Reveal) else [],
        unused=_unused(receipt, entry) if entry and not account.after else [],
    )


def _named(state: State, note: Account) -> list[str]:
    links = Linker(state, state.active()).links(note.text, note.entry)
    return list(dict.fromkeys(state.name(link.who) for link in links))


def _seen(narrator: Narrator, number: int) -> list[Account]:
    return list(map(narrator.account, narrator.timeline.entries(number - 1, number)))


def _treatment(correction: Correction) -> Treatment | None:
    match correction:
        case EntryUndone():
            return "undone"
        case EntryRestored():
            return "restored"
        case EntryFlagged():
            return "kept" if correction.flagged else None
        case EntryRevealed(named=()):
            return "revealed" if correction.revealed else "prepared" if correction.prep else "hidden"
        case EntryRevealed():
            return "named"
    return None if is_replay(correction) else "revised"


def _opened(receipt: Receipt, account: Account, replay: Replay) -> list[ChoiceView]:
    state = receipt.after if replay else receipt.there
    numbers = (account.on, account.entry, *(one.entry for one in replay.retold))
    choices = map(state.choices.get, dict.fromkeys(numbers))
    return [
        choice_view(state, choice)
        for choice in choices
        if choice and choice != receipt.before.choices.get(choice.entry)
    ]


def _waiting(receipt: Receipt, account: Account, corrects: bool) -> list[BlowView]:
    """The entry's own blows, or those that its corrections have left to settle."""
    state, waited = receipt.after if corrects else receipt.there, receipt.before.blows
    new = (blow for blow in state.blows if all((blow.entry, blow.who) != (b.entry, b.who) for b in waited))
    return [blow_view(state, blow) for blow in new if corrects or blow.entry == account.entry]


def _unused(receipt: Receipt, entry: CurrentEntry) -> list[UnusedHold]:
    made = entry.first(MoveMade)
    if not (made and made.roll and made.who in receipt.before.characters):
        return []
    if receipt.before.rules.is_bare(made.move):
        return []
    was, now = receipt.before.characters[made.who], receipt.after.characters[made.who]
    return [
        UnusedHold(name, field.bonus)
        for name, field in fields.declared(receipt.after, now).items()
        if field.bonus
        and 0 < fields.number(receipt.after, now, name) == fields.number(receipt.before, was, name)
    ]
