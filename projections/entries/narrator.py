"""Drawing up the account of an entry. It needs only events, so it serves any view."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from functools import lru_cache
from itertools import pairwise

from ledger.domain import objections
from ledger.domain.commands import cites
from ledger.domain.errors import Refusal
from ledger.domain.events import Event
from ledger.entry import (
    CurrentEntry,
    EntryFlagged,
    EntryRestored,
    EntryRevealed,
    EntryRevised,
    EntryUndone,
    is_replay,
)
from ledger.history.timeline import Timeline, Version
from ledger.mechanics.characters.events import CharacterAdded
from ledger.mechanics.corrections import Fix, Hide, Merge, Redo, Reveal, Undo
from ledger.mechanics.story.notes import NoteWritten
from ledger.mechanics.story.sessions import SceneStarted
from projections.entries import revisions
from projections.entries.account import Account, Revised
from projections.entries.lookup import Lookup
from projections.entries.presenter import Deed, deeds_of, present
from projections.entries.sheets import added_up
from projections.words import secrecy
from projections.words.prose import Clause, run_together, sentence
from projections.words.wording import joined, plural

_CORRECTIONS = {EntryUndone: "takes back", EntryRestored: "brings back", EntryRevised: "changes"}
_CLERICAL = {Undo: "undo", Redo: "redo", Fix: "fix", Hide: "hide", Reveal: "reveal"}


def local_day(at: str) -> str:
    """Return the day, by this computer's clock, of a time that is stored in UTC."""
    return _day_of_minute(at[:16])


@lru_cache(maxsize=64)
def _day_of_minute(minute: str) -> str:
    try:
        return datetime.fromisoformat(f"{minute}Z").astimezone().date().isoformat()
    except (ValueError, OverflowError, OSError):
        return minute[:10]


def _told_once(details: list[Clause], first: str, others: Sequence[str]) -> list[Clause]:
    """The details of copies that arrive together, if each has just what the first has."""
    own = details[: len(details) // (len(others) + 1)]
    alike = [str(told).replace(first, who, 1) for who in (first, *others) for told in own]
    if not own or alike != list(map(str, details)):
        return details
    return [*own, sentence("the others are the same" if others[1:] else f"{others[0]} is the same")]


class Narrator(Lookup):
    """Gives the accounts of one view. Marking what is partly secret costs a fold of the players' state."""

    def __init__(self, timeline: Timeline, *, marks_secrets: bool = True) -> None:
        super().__init__(timeline)
        self._marks_secrets = marks_secrets and not timeline.players

    def account(self, entry: CurrentEntry) -> Account:
        """Return the whole account of an entry as it now stands."""
        return self.completed(self.told(entry.number, entry.events), entry)

    def deeds(self, events: Iterable[Event]) -> list[Deed]:
        """Return an entry's events in their presenters."""
        return present(self, events)

    def told(self, number: int, events: tuple[Event, ...]) -> Account:
        """Return what these events say by themselves, without the entry's time or corrections."""
        account = Account(number, deeds=present(self, events))
        for deed in added_up(account.deeds):
            if not deed.head(account, self.state) and (detail := deed.detail()):
                account.details.append(detail)
        if added := [deed.who for deed in deeds_of(account.deeds, CharacterAdded)][1:]:
            account.details = _told_once(account.details, account.deeds[0].who, added)
        if not account.headline and events:
            account.kind = next((deed.kind for deed in account.deeds if deed.kind != "change"), "change")
            account.who = str(account.deeds[0].who)
            account.headline = run_together(account.details) or "Waiting holds or help run out"
            account.details = []
        return account

    def completed(self, account: Account, current: CurrentEntry) -> Account:
        """Return what `told` gave, with the entry's time and corrections filled in."""
        entry = current.original
        session = self.state.session_of(entry.number)
        account.at = entry.at
        account.date = session.date if session else local_day(entry.at)
        account.session = session.number if session else 0
        account.author = entry.author
        account.undone = bool(current.undone_by)
        account.undone_by = current.undone_by
        account.flagged = current.flagged
        account.secret = current.secret
        account.prep = current.prep
        account.secrecy = self.secrecy(current, account.deeds)
        if current.overruled:
            account.rulings = tuple(objections.sentence(self.state, ruling) for ruling in current.overruled)
        if choice := self.state.choices.get(account.on if account.kind == "pick" else entry.number):
            account.picks = choice.picks
        if entry.corrections or not current.events:
            self._tell_corrections(account, current)
        if current.revised_by:
            self._tell_revisions(account, current)
        return account

    def gist(self, entry: CurrentEntry) -> Account:
        """Return enough for the chronicle's prose: the deeds, their secrecy, and a note's or scene's text."""
        deeds = present(self, entry.events)
        account = Account(entry.number, deeds=deeds, secrecy=self.secrecy(entry, deeds))
        if deeds and deeds[0].kind in ("note", "scene"):
            deeds[0].head(account, self.state)
        return account

    def named_in(self, entry: CurrentEntry) -> list[str]:
        """Return the ids of those whom a note or a scene's title is linked to."""
        event = entry.events[0] if entry.events else None
        if type(event) is NoteWritten:
            found, text = [event.about, event.to], event.text
        elif type(event) is SceneStarted:
            found, text = [], event.title
        else:
            return []
        found += [link.who for link in self.linker.links(text, entry.number)]
        return list(dict.fromkeys(filter(None, found)))

    def secrecy(self, entry: CurrentEntry, deeds: Iterable[Deed]) -> str:
        """Return the mark for how much of an entry the players lack, or nothing."""
        if entry.secret:
            return secrecy.of_secret_entry(entry, self.mention)
        if not self._marks_secrets or entry.undone_by:
            return ""
        return secrecy.of_open_entry(self.timeline, entry, (who for d in deeds for who in d.mentions()))

    def _tell_corrections(self, account: Account, entry: CurrentEntry) -> None:
        command, placed = entry.command, entry.original.placed
        account.after = placed.after if placed else 0
        if isinstance(command, Reveal) and account.headline:
            account.details.append(sentence(account.headline))
        for correction in entry.original.corrections:
            if isinstance(correction, EntryFlagged) and correction.flagged:
                account.details.append(sentence(f"keeps #{correction.entry} as played"))
            elif type(correction) in _CORRECTIONS and correction.entry != (account.on or cites(command)):
                does = "replays" if is_replay(correction) else _CORRECTIONS[type(correction)]
                account.details.append(sentence(f"{does} #{correction.entry}"))
            elif isinstance(correction, EntryRevealed) and isinstance(command, Fix):
                account.details.append(sentence(f"hides #{correction.entry}"))
        if isinstance(command, Merge):
            brought = plural(len(command.brought), "entry", "entries")
            account.head("merge", f"Merge of {command.source}: {brought}")
        elif kind := _CLERICAL.get(type(command)):
            why = command.why if isinstance(command, Undo | Fix) else ""
            account.on = cites(command)
            more = f" and {len(command.others)} more" if isinstance(command, Undo) and command.others else ""
            account.head(kind, joined(": ", f"{kind.title()} #{account.on}{more}", why), why)
        if isinstance(command, Fix):
            account.revisions = self._made_by(entry.number, command.on)

    def _made_by(self, fix: int, target: int) -> list[Revised]:
        try:
            steps = self._steps(self.timeline.entry(target))
        except Refusal:  # the players may not see that entry
            return []
        return [step for _, step in steps if step.by == fix]

    def _steps(self, entry: CurrentEntry) -> list[tuple[Version, Revised]]:
        """Each revision of an entry, with what it changed."""
        number = entry.number
        told = [(version, self.told(number, version.events)) for version in self.timeline.versions(entry)]
        return [
            (now, Revised(number, now.by, now.why, revisions.compare(old, new) or revisions.unseen(was, now)))
            for (was, old), (now, new) in pairwise(told)
        ]

    def _tell_revisions(self, account: Account, entry: CurrentEntry) -> None:
        account.revisions = revisions.chain(self._steps(entry))
        account.changed_by = tuple(step.by for step in account.revisions)
        if account.revisions and entry.events != entry.original.events:
            original = self.told(entry.number, entry.original.events)
            if original.summary != account.summary:
                account.was = original.summary
            else:
                parts = revisions.compare(original, account)
                account.was = "; ".join(f"{p.part} {p.old or 'none'}" for p in parts)
