"""Making a new version of one entry, from its original command, the fixes that stand, and its late help."""

from collections.abc import Collection, Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from msgspec.structs import replace

from ledger.dice.notation import parse_expression
from ledger.dice.throws import Roller, Spares, Throw, throws_in
from ledger.domain.commands import Command, Play, steps
from ledger.domain.decide import Decision
from ledger.domain.errors import Notice, Refusal, remedy
from ledger.domain.objections import Objection
from ledger.entry import CurrentEntry, Entry, EntryRevised, with_secrecy
from ledger.history.corrections.fixes import parts_changed, patched, settled
from ledger.history.corrections.plan import Amenders, Plan
from ledger.history.corrections.replaying import Judge, Outcome, gives
from ledger.history.timeline import Timeline
from ledger.mechanics.corrections import Fix
from ledger.mechanics.moves.commands import move_in
from ledger.mechanics.together import with_move, with_steps


class Revision(NamedTuple):
    """`revised` is None if the entry is to stay as it is."""

    revised: EntryRevised | None
    kept_as_played: bool = False
    notices: tuple[Notice, ...] = ()


class Reviser:
    """`old` and `new` judge by the history as it stands and as it would be, at the entry's place."""

    def __init__(self, timeline: Timeline, plan: Plan, roller: Roller, old: Judge, new: Judge) -> None:
        self._timeline = timeline
        self._plan = plan
        self._roller = roller
        self._old = old
        self._new = new

    def still_fits(self, entry: CurrentEntry, command: Play) -> bool:
        """Say whether an undone entry could come back as it was."""
        number = entry.number
        if gives(self._new.decide(number, command, entry.overruled), entry.events):
            return True
        if entry.original.format > 1 or entry.flagged:
            return False
        then = Judge.as_of(self._timeline, number, entry.undone_by - 1).decide(number, command, force=True)
        return isinstance(then, Decision) and gives(
            self._new.decide(number, then.command, then.overruled), then.events
        )

    def revise(self, entry: CurrentEntry, amenders: Amenders | None, *, is_back: bool = False) -> Revision:
        """Return an entry's new version. One that `is_back` may have been a misfit only in the old one."""
        number, fix = entry.number, self._plan.fix
        amenders = amenders or amenders_of(entry)
        try:
            command = self._moved(entry, amenders)
        except Refusal:
            command = self._amended(entry, amenders)
        if fix and fix.on == number:
            return self._fix(entry, command, amenders.fixes, fix)
        outcome, is_kept = self._decide(entry, command, as_played=entry.flagged and not is_back)
        if isinstance(outcome, Refusal) and entry.flagged and is_back:
            outcome, is_kept = self._decide(entry, command, as_played=True)
        if isinstance(outcome, Decision):
            return self._revision(entry, command, outcome, amenders.fixes, is_kept)
        if self._plan.policy != "keep":
            raise _unplayable(number, outcome)
        if command == entry.original.command != entry.command:
            return Revision(as_recorded(entry.original), kept_as_played=True)
        notice = Notice("unchanged", "#{number} can't be decided again, and stays as played.", number=number)
        return Revision(None, kept_as_played=True, notices=(notice,))

    def replay(self, entry: CurrentEntry, amenders: Amenders | None) -> Revision | Refusal:
        """Return an entry's version in the new history, with no die thrown and no new ruling."""
        amenders = amenders or amenders_of(entry)
        try:
            command = self._moved(entry, amenders)
        except Refusal as refusal:
            return refusal
        outcome = self._attempt(self._new, entry, command, self._spares(entry, command))
        if isinstance(outcome, Refusal):
            return outcome
        return self._revision(entry, command, outcome, amenders.fixes, is_kept=False, replayed=True)

    def _amended(self, entry: CurrentEntry, amenders: Amenders) -> Play:
        stored: list[Any] = [self._timeline.log.entry(number).command for number in amenders.fixes]
        command = patched(_play(entry.original.command), *(fix.changes for fix in stored))
        return with_move(command, aid=amenders.aid)

    def _moved(self, entry: CurrentEntry, amenders: Amenders) -> Play:
        """Return the amended command, for whomever a blow has moved it to, unless a fix now says who."""
        wanted, present = self._amended(entry, amenders), amenders_of(entry)
        was = wanted if amenders == present else self._amended(entry, present)
        moved = []
        for step, before, now in zip(*map(steps, (wanted, was, entry.command)), strict=False):
            who = now.moved_to(self._old.state, self._new.state) or getattr(now, "who", "")
            is_as_before = getattr(step, "who", "") == getattr(before, "who", "")
            moved.append(replace(step, who=who) if who and is_as_before else step)
        return with_steps(wanted, moved)

    def _spares(self, entry: CurrentEntry, command: Play) -> Spares:
        """Return the dice just given for an entry, and those that came with any version but by its fixes."""
        versions = self._timeline.versions(entry)
        own, found = throws_in((command, entry.original.command)), []
        for was, now in pairwise(versions):
            by = self._timeline.overlay(entry.number - 1).correctors[now.by].command
            if not (isinstance(by, Fix) and by.on == entry.number and "dice" in parts_changed(by.changes)):
                found += [throw for throw in throws_in(now.command) if throw not in throws_in(was.command)]
        sides: dict[Throw, list[set[int]]] = {}
        for throw, dice in filter(None, (event.thrown() for one in versions for event in one.events)):
            sides.setdefault(throw, []).append(parse_expression(dice).sides)
        given = self._plan.dice.get(entry.number, [])
        return Spares([*given, *(throw for throw in found if throw not in own)], sides)

    def _fix(self, entry: CurrentEntry, unfixed: Play, fixes: tuple[int, ...], fix: Fix) -> Revision:
        command = patched(unfixed, fix.changes)
        outcome, is_kept = self._decide(entry, command, as_played=False, fixed=parts_changed(fix.changes))
        if isinstance(outcome, Refusal):
            raise _unplayable(fix.on, outcome)
        if outcome.command == entry.command and gives(outcome, entry.events):
            see = remedy("see-entry", entry=fix.on)
            raise Refusal("no-change", "That would leave #{number} as it is.", see, number=fix.on)
        self._plan.fix = replace(fix, changes=settled(fix.changes, outcome.command, asked=command))
        return self._revision(entry, command, outcome, (*fixes, self._timeline.head + 1), is_kept)

    def _revision(
        self,
        entry: CurrentEntry,
        asked: Play,
        decision: Decision,
        fixes: tuple[int, ...],
        is_kept: bool,
        *,
        replayed: bool = False,
    ) -> Revision:
        number = entry.number
        events = with_secrecy(decision.events, entry.original.secret)
        revised = EntryRevised(number, decision.command, events, decision.overruled, fixes, replayed)
        if _count_picks(decision.command) < _count_picks(asked):
            template = "#{number} no longer offers all that was picked with it."
            return Revision(revised, is_kept, (Notice("picks-dropped", template, number=number),))
        return Revision(revised, is_kept)

    def _decide(
        self, entry: CurrentEntry, command: Play, *, as_played: bool, fixed: Collection[str] = ()
    ) -> tuple[Outcome, bool]:
        """The outcome, and whether it is that of the sheet that the entry was played on rather than today's.

        An entry that is kept as played stays on that sheet, so a change in its help changes nothing else.
        """
        number, forced = entry.number, self._plan.policy == "keep"
        spares = replace(self._spares(entry, command), roller=self._roller, replaces="dice" not in fixed)

        def on(judge: Judge) -> Outcome:
            outcome = self._attempt(judge, entry, command, spares, keep_picks="picks" in fixed)
            if isinstance(outcome, Refusal) and forced:
                overruled = judge.decide(number, command, force=True, roller=_afresh(spares))
                return overruled if isinstance(overruled, Decision) else outcome
            return outcome

        outcome = None if as_played else on(self._new)
        if outcome is None or (isinstance(outcome, Refusal) and forced):
            past = self._judge_as_played(entry)
            if past and isinstance(kept := on(past), Decision):
                return kept, not gives(self._new.decide(number, kept.command, kept.overruled), kept.events)
        return outcome or on(self._new), False

    def _attempt(
        self, judge: Judge, entry: CurrentEntry, command: Play, spares: Spares, *, keep_picks: bool = False
    ) -> Outcome:
        """Return the first decision, with fewer picks each time; or else why the whole command is refused."""
        rulings, refusals = self._rulings(entry), []
        for attempt in [command] if keep_picks else _with_fewer_picks(command):
            outcome = judge.decide(entry.number, attempt, rulings, roller=_afresh(spares))
            if isinstance(outcome, Decision) or outcome.code == "needs-dice":
                return outcome
            refusals.append(outcome)
        return refusals[0]

    def _rulings(self, current: CurrentEntry) -> tuple[Objection, ...]:
        """Those of the entry as it stands, and of the original, to which undoing a fix may return it."""
        number, entry = current.number, current.original
        present = self._old.rulings(number, _play(current.command), current.overruled)
        original = self._old.rulings(number, _play(entry.command), entry.overruled)
        return (*present, *(ruling for ruling in (*original, *self._plan.rulings) if ruling not in present))

    def _judge_as_played(self, entry: CurrentEntry) -> Judge | None:
        """By the latest past history in which the entry comes out as it stands, if there is one."""
        number, command = entry.number, _play(entry.command)
        for as_of in (*reversed(entry.revised_by), number):
            judge = Judge.as_of(self._timeline, number, min(as_of, self._timeline.head))
            if gives(judge.decide(number, command, force=True), entry.events):
                return judge
        return judge if entry.original.format == 1 else None


def amenders_of(entry: CurrentEntry) -> Amenders:
    """Return the fixes and the late help that an entry now has."""
    move = move_in(entry.command)
    return Amenders(entry.fixes, move.aid if move else ())


def _afresh(spares: Spares) -> Spares:
    return replace(spares, throws=list(spares.throws))


def as_recorded(entry: Entry) -> EntryRevised:
    """Return the correction that puts an entry back as it was first recorded."""
    return EntryRevised(entry.number, _play(entry.command), entry.events, entry.overruled)


def _play(command: Command) -> Play:
    assert isinstance(command, Play), "only play is decided"
    return command


def _count_picks(command: Play) -> int:
    move = move_in(command)
    return len(move.picks) if move else 0


def _with_fewer_picks(command: Play) -> Iterator[Play]:
    """Picks made with a roll are dropped, last first, where its new band no longer offers them."""
    yield command
    if move := move_in(command):
        for count in reversed(range(len(move.picks))):
            yield with_move(command, picks=move.picks[:count])


def _unplayable(number: int, why: Refusal) -> Refusal:
    template = "#{number} can't be played that way. {reason}"
    return Refusal("unplayable", template, *why.remedies, number=number, reason=why.message, cause=why.code)
