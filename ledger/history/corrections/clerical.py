"""Proposing the entries that only act on others: undo, redo, fix and hide."""

from itertools import takewhile

from msgspec.structs import replace

from ledger.dice.throws import Roller
from ledger.domain.commands import Command, Play, RulesChange
from ledger.domain.errors import Refusal, leave_out, remedy
from ledger.domain.events import Event
from ledger.entry import (
    Correction,
    CurrentEntry,
    EntryFlagged,
    EntryPlaced,
    EntryRestored,
    EntryRevealed,
    EntryRevised,
    EntryUndone,
)
from ledger.history.corrections import disclosing
from ledger.history.corrections.plan import Plan, Reworked
from ledger.history.corrections.proposal import Options, Proposal
from ledger.history.corrections.revising import as_recorded
from ledger.history.corrections.rework import rework
from ledger.history.timeline import Timeline
from ledger.history.visibility.wording import typed_words, words_in
from ledger.mechanics.corrections import Fix, Hide, Merge, Redo, Reveal, Undo
from ledger.mechanics.moves.commands import MakeMove, move_in
from ledger.mechanics.sheets.events import FeatureWritten, FieldSet
from ledger.mechanics.story.notes import Note


def propose(timeline: Timeline, command: Command, options: Options, roller: Roller, plan: Plan) -> Proposal:
    """Return the entry that any command but one of play comes to."""
    match command:
        case Undo():
            return _undo(timeline, command, options, plan, roller)
        case Redo():
            return _redo(timeline, options)
        case Fix():
            return _fix(timeline, command, options, plan, roller)
        case Hide():
            return _hide(timeline, command, options, plan, roller)
    return Proposal(command, secret=options.secret)


def target_of(timeline: Timeline, number: int, change: str) -> CurrentEntry:
    """Return an entry that stands and may be changed, or refuse."""
    target = timeline.cited(number)
    if number == 1:
        raise Refusal(
            "first-entry",
            "Can't {change} #1: it created the campaign.",
            remedy("new-campaign"),
            change=change,
        )
    if target.undone_by:
        template = "#{number} was already undone, by #{by}."
        raise Refusal("undone", template, remedy("see-log"), number=number, by=target.undone_by)
    return target


def _proposal(command: Command, reworked: Reworked) -> Proposal:
    corrections, notices = tuple(reworked.corrections), tuple(reworked.notices)
    return Proposal(command, corrections=corrections, notices=notices, state=reworked.state)


def _as_secret_as(target: CurrentEntry, options: Options, proposal: Proposal) -> Proposal:
    """A correction is no more open than its entry."""
    is_prep = options.prep or (target.prep and not options.secret)
    return proposal._replace(secret=options.secret or target.secret, prep=is_prep)


def _is_undo_or_redo(entry: CurrentEntry) -> bool:
    return isinstance(entry.command, Undo | Redo)


def _undo(timeline: Timeline, command: Undo, options: Options, plan: Plan, roller: Roller) -> Proposal:
    options.check_one_policy()
    if command.others:
        return _undo_a_run(timeline, command, options, plan, roller)
    target = target_of(timeline, command.on or timeline.last_standing(), "undo")
    if _is_undo_or_redo(target) and not (options.force or plan.restore_misfits):
        usual = remedy("redo") if isinstance(target.command, Undo) else remedy("undo")
        template = "#{number} is itself an undo or a redo."
        raise Refusal("undoes-an-undo", template, usual, remedy("overrule"), number=target.number)
    command = Undo(command.why, on=target.number)
    if target.number == timeline.head and not (target.original.placed or isinstance(target.command, Merge)):
        return _as_secret_as(target, options, Proposal(command, corrections=_reversal(timeline, target)))
    plan.restore_misfits = _is_undo_or_redo(target) or isinstance(target.command, Merge)
    _plan_undo(timeline, plan, [target])
    return _as_secret_as(
        target, options, _proposal(command, rework(timeline, plan, roller, "undo", target.number))
    )


def _undo_a_run(timeline: Timeline, command: Undo, options: Options, plan: Plan, roller: Roller) -> Proposal:
    """It is filed under the most open of its entries, and is as secret as that one."""
    asked = map(timeline.cited, filter(None, (command.on, *command.others)))
    going = [target_of(timeline, one.number, "undo") for one in asked if not one.undone_by]
    going = going or [target_of(timeline, command.on, "undo")]
    first = min(going, key=lambda one: (one.secret, not one.prep))
    command = Undo(command.why, first.number, tuple(one.number for one in going if one is not first))
    plan.restore_misfits |= any(isinstance(one.command, Merge) for one in going)
    _plan_undo(timeline, plan, going)
    reworked = rework(timeline, plan, roller, "undo-a-run", going[0].number)
    return _as_secret_as(first, options, _proposal(command, reworked))


def _plan_undo(timeline: Timeline, plan: Plan, targets: list[CurrentEntry]) -> None:
    """What an entry took back comes back with its going, and what it brought back goes again.

    What it worked out anew is worked out once more.
    """
    merges = (target.command for target in targets if isinstance(target.command, Merge))
    going = {*(target.number for target in targets), *(n for merge in merges for n in merge.brought)}
    stands: dict[int, bool] = {}
    for entry in map(timeline.log.entry, sorted(going, reverse=True)):
        for correction in entry.corrections:
            if isinstance(correction, EntryRevised):
                plan.agreed.setdefault(correction.entry, "replay")
            elif isinstance(correction, EntryUndone | EntryRestored) and _is_last_word(
                timeline, correction, going
            ):
                stands[correction.entry] = isinstance(correction, EntryUndone)
    stands |= dict.fromkeys(going, False)
    for number, is_to_stand in stands.items():
        if is_to_stand == bool(timeline.entry(number).undone_by):
            (plan.restore if is_to_stand else plan.undo).add(number)


def _is_last_word(timeline: Timeline, correction: EntryUndone | EntryRestored, going: set[int]) -> bool:
    """An entry that came back and was undone anew is not this one's to bring back.

    Taking back whatever had brought it back is not undoing it anew.
    """
    undone_by = timeline.entry(correction.entry).undone_by
    if not undone_by or undone_by in going:
        return True
    by = timeline.log.entry(undone_by).command
    turned_back = timeline.log.entry(by.on).command if isinstance(by, Undo) else by
    return isinstance(turned_back, Undo | Redo | Merge) or timeline.entry(undone_by).undone_by > 0


def undo_to_redo(timeline: Timeline) -> CurrentEntry | None:
    """Return the undo that a redo would reverse: the latest that stands, if no play has followed it."""
    latest = takewhile(_is_undo_or_redo, timeline.newest_first())
    return next((one for one in latest if isinstance(one.command, Undo) and not one.undone_by), None)


def _redo(timeline: Timeline, options: Options) -> Proposal:
    undo = undo_to_redo(timeline)
    if not (undo and isinstance(undo.command, Undo)):
        advice = "An undo can be redone only until new play is recorded."
        raise Refusal("nothing-to-redo", "There is nothing to redo.", advice)
    redo = Proposal(Redo(on=undo.command.on), corrections=_reversal(timeline, undo))
    return _as_secret_as(undo, options, redo)


def _reversal(timeline: Timeline, latest: CurrentEntry) -> tuple[Correction, ...]:
    """Take back the latest standing entry, and put all that it touched exactly as it was before."""
    reversal: list[Correction] = [EntryUndone(latest.number)]
    done = [
        correction for correction in latest.original.corrections if not isinstance(correction, EntryPlaced)
    ]
    before = timeline.overlay(
        min((c.entry for c in done), default=latest.number) - 1, as_of=latest.number - 1
    )
    for correction in done:
        was = before.current(timeline.log.entry(correction.entry))
        if isinstance(correction, EntryRevised):
            earlier = before.amendments[was.number].revisions if was.revised_by else ()
            back = earlier[-1] if earlier else as_recorded(was.original)
            reversal.append(replace(back, replayed=correction.replayed))
        elif isinstance(correction, EntryFlagged):
            reversal.append(EntryFlagged(was.number, was.flagged))
        elif isinstance(correction, EntryRevealed):
            reversal.append(was.disclosure)
        else:
            reversal.append((EntryUndone if was.undone_by else EntryRestored)(was.number))
    return tuple(reversal)


def _fix(timeline: Timeline, command: Fix, options: Options, plan: Plan, roller: Roller) -> Proposal:
    """Words that are given in secret make their entry a secret, since it has no other wording to show."""
    target = target_of(timeline, command.on, "fix")
    if options.secret and isinstance(target.command, RulesChange):
        raise Refusal("secret-rules", "The rules can't be secret.", leave_out("secret"))
    if options.secret and isinstance(target.command, MakeMove) and "text" in command.changes:
        is_announced = target.secret and not target.command.covert and target.first(FeatureWritten)
        command = replace(command, changes=command.changes | {"covert": True}) if is_announced else command
    plan.fix = command
    reworked = rework(timeline, plan, roller, "fix", target.number)
    assert reworked.fix
    proposal = _as_secret_as(target, options, _proposal(reworked.fix, reworked))
    now = next(r for r in reworked.corrections if isinstance(r, EntryRevised) and r.entry == target.number)
    is_told_in_secret = proposal.secret and _says_more(target, now)
    is_hidden_already = (
        target.secret and target.original.secret and not (options.secret and _is_half_open(target))
    )
    if (is_told_in_secret and not is_hidden_already) or _has_become_secret(timeline, target, now.command):
        hidden = disclosing.hidden(timeline, target.number, as_prep=proposal.prep)
        return proposal._replace(corrections=(*proposal.corrections, *hidden), secret=True)
    return proposal


def _is_half_open(entry: CurrentEntry) -> bool:
    """Whether the players know a name that it gives, or could come to."""
    return entry.prep or bool(entry.named)


def _says_more(was: CurrentEntry, now: EntryRevised) -> bool:
    """Whether the new version has words, or a value for a sheet, that the old one lacked."""

    def values(events: tuple[Event, ...]) -> set[object]:
        return {(event.field, event.value) for event in events if isinstance(event, FieldSet)}

    new_words = set(typed_words(now.command, now.events)) - set(words_in(was.events))
    return bool(new_words or values(now.events) - values(was.events))


def _has_become_secret(timeline: Timeline, target: CurrentEntry, now: Play) -> bool:
    """A fix can make it a move that is rolled in secret, or a note to one player."""
    if target.secret:
        return False
    if isinstance(now, Note) and isinstance(target.command, Note):
        return now.to not in ("", target.command.to)
    old, new, moves = move_in(target.command), move_in(now), timeline.state().rules.moves
    return bool(old and new and old.move != new.move and new.move in moves and moves[new.move].secret)


def _hide(timeline: Timeline, command: Hide, options: Options, plan: Plan, roller: Roller) -> Proposal:
    """What was revealed with the entry is hidden with it, and what was gained by that is taken back."""
    target = timeline.entry(command.on)
    if isinstance(target.command, RulesChange):
        raise Refusal("secret-rules", "The rules can't be secret.", "Hide an entry of play.")
    if target.secret and any(isinstance(event, FeatureWritten) for event in timeline.screen.events(target)):
        # It was rolled in secret, but the line that it left is in the open.
        return _fix(timeline, Fix({"covert": True}, on=command.on), options, plan, roller)
    if target.secret and not _is_half_open(target):
        raise Refusal(
            "secret-already", "#{number} is secret already.", remedy("see-secrets"), number=command.on
        )
    reveals = disclosing.reveals_of(timeline, command.on)
    others = (
        other for reveal in reveals if isinstance(reveal.command, Reveal) for other in reveal.command.others
    )
    hidden = disclosing.hidden(timeline, command.on, *others)
    if not (rewarded := [reveal.number for reveal in reveals if reveal.events]):
        return Proposal(command, corrections=hidden, secret=True)
    options.check_one_policy()
    plan.undo.update(rewarded)
    reworked = rework(timeline, plan, roller, "hide", command.on)
    kept = (correction for correction in reworked.corrections if not isinstance(correction, EntryRevealed))
    corrections = (*kept, *hidden, *(EntryRevealed(number, False) for number in rewarded))
    return Proposal(command, corrections=corrections, secret=True, notices=tuple(reworked.notices))
