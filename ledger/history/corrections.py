"""Proposing the entries that only act on others: undo, redo, fix and hide."""

from ledger import commands as c
from ledger.dice import Roller
from ledger.entry import (
    Correction,
    EntryFlagged,
    EntryPlaced,
    EntryRestored,
    EntryRevealed,
    EntryRevised,
    EntryUndone,
    Standing,
)
from ledger.errors import Refusal, remedy
from ledger.events import FeatureWritten
from ledger.history import playing
from ledger.history.plan import Plan, Reworked
from ledger.history.proposal import Options, Proposal
from ledger.history.revising import as_recorded
from ledger.history.rework import rework
from ledger.history.timeline import Timeline


def propose(
    timeline: Timeline, command: c.Command, options: Options, roller: Roller, plan: Plan | None = None
) -> Proposal:
    """The entry that any command comes to."""
    plan = plan or Plan(options.policy)
    match command:
        case c.Undo():
            return _undo(timeline, command, options, plan, roller)
        case c.Redo():
            return _redo(timeline, options)
        case c.Fix():
            return _fix(timeline, command, options, plan, roller)
        case c.Hide():
            return _hide(timeline, command, options, plan, roller)
        case c.Merge():
            return Proposal(command, secret=options.secret)
    return playing.play(timeline, command, options, roller, plan=plan)


def target_of(timeline: Timeline, number: int, change: str) -> Standing:
    """An entry that stands, and may be changed."""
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


def _proposal(command: c.Command, reworked: Reworked, secret: bool) -> Proposal:
    corrections, notices = tuple(reworked.corrections), tuple(reworked.notices)
    return Proposal(command, corrections=corrections, secret=secret, notices=notices, state=reworked.state)


def _is_undo_or_redo(standing: Standing) -> bool:
    return isinstance(standing.command, c.Undo | c.Redo)


def _undo(timeline: Timeline, command: c.Undo, options: Options, plan: Plan, roller: Roller) -> Proposal:
    options.check_one_policy()
    target = target_of(timeline, command.on or timeline.last_standing(), "undo")
    if _is_undo_or_redo(target) and not (options.force or plan.restore_misfits):
        usual = remedy("redo") if isinstance(target.command, c.Undo) else remedy("undo")
        template = "#{number} is itself an undo or a redo."
        raise Refusal("undoes-an-undo", template, usual, remedy("overrule"), number=target.number)
    command = c.Undo(command.why, on=target.number)
    secret = options.secret or target.secret
    if target.number == timeline.head and not (target.entry.placed or isinstance(target.command, c.Merge)):
        return Proposal(command, corrections=_reversal(timeline, target), secret=secret)
    plan.restore_misfits = _is_undo_or_redo(target) or isinstance(target.command, c.Merge)
    _plan_undo(timeline, plan, target)
    return _proposal(command, rework(timeline, plan, roller, "undo", target.number), secret)


def _plan_undo(timeline: Timeline, plan: Plan, target: Standing) -> None:
    """What an entry took back comes back with its going, and what it brought back goes again."""
    going = [target.number, *(target.command.brought if isinstance(target.command, c.Merge) else ())]
    stands: dict[int, bool] = {}
    for entry in map(timeline.log.entry, sorted(going, reverse=True)):
        for correction in entry.corrections:
            if isinstance(correction, EntryUndone | EntryRestored) and _is_last_word(
                timeline, correction, going
            ):
                stands[correction.entry] = isinstance(correction, EntryUndone)
    stands |= dict.fromkeys(going, False)
    for number, is_to_stand in stands.items():
        if is_to_stand == bool(timeline.entry(number).undone_by):
            (plan.restore if is_to_stand else plan.undo).add(number)


def _is_last_word(timeline: Timeline, correction: EntryUndone | EntryRestored, going: list[int]) -> bool:
    """An entry that came back and was undone anew is not this one's to bring back.

    Taking back whatever had brought it back is not undoing it anew.
    """
    undone_by = timeline.entry(correction.entry).undone_by
    if not undone_by or undone_by in going:
        return True
    by = timeline.log.entry(undone_by).command
    turned_back = timeline.log.entry(by.on).command if isinstance(by, c.Undo) else by
    return isinstance(turned_back, c.Undo | c.Redo | c.Merge) or timeline.entry(undone_by).undone_by > 0


def _redo(timeline: Timeline, options: Options) -> Proposal:
    for standing in timeline.newest_first():
        if not _is_undo_or_redo(standing):
            break
        if isinstance(standing.command, c.Undo) and not standing.undone_by:
            secret = options.secret or standing.secret
            return Proposal(
                c.Redo(on=standing.command.on), corrections=_reversal(timeline, standing), secret=secret
            )
    advice = "An undo can be redone only until new play is recorded."
    raise Refusal("nothing-to-redo", "There is nothing to redo.", advice)


def _reversal(timeline: Timeline, latest: Standing) -> tuple[Correction, ...]:
    """Take back the latest standing entry, and put all that it touched exactly as it was before."""
    reversal: list[Correction] = [EntryUndone(latest.number)]
    done = [correction for correction in latest.entry.corrections if not isinstance(correction, EntryPlaced)]
    before = timeline.overlay(
        min((c.entry for c in done), default=latest.number) - 1, as_of=latest.number - 1
    )
    for correction in done:
        was = before.standing(timeline.log.entry(correction.entry))
        if isinstance(correction, EntryRevised):
            earlier = before.amendments.get(was.number)
            reversal.append((earlier and earlier.revision) or as_recorded(was.entry))
        elif isinstance(correction, EntryFlagged):
            reversal.append(EntryFlagged(was.number, was.flagged))
        elif isinstance(correction, EntryRevealed):
            reversal.append(EntryRevealed(was.number, revealed=not was.secret))
        else:
            reversal.append((EntryUndone if was.undone_by else EntryRestored)(was.number))
    return tuple(reversal)


def _fix(timeline: Timeline, command: c.Fix, options: Options, plan: Plan, roller: Roller) -> Proposal:
    target = target_of(timeline, command.on, "fix")
    plan.fix = command
    reworked = rework(timeline, plan, roller, "fix", target.number)
    assert reworked.fix
    proposal = _proposal(reworked.fix, reworked, options.secret or target.secret)
    if not target.secret and _has_become_secret(timeline, target, reworked):
        hidden = (*proposal.corrections, *_hidden(timeline, target.number))
        return proposal._replace(corrections=hidden, secret=True)
    return proposal


def _has_become_secret(timeline: Timeline, target: Standing, reworked: Reworked) -> bool:
    """A fix can make it a move that is rolled in secret, or a note to one player."""
    now = next(
        r.command for r in reworked.corrections if isinstance(r, EntryRevised) and r.entry == target.number
    )
    if isinstance(now, c.Note) and isinstance(target.command, c.Note):
        return now.to not in ("", target.command.to)
    old, new, moves = c.move_in(target.command), c.move_in(now), timeline.state().rules.moves
    return bool(old and new and old.move != new.move and new.move in moves and moves[new.move].secret)


def _hide(timeline: Timeline, command: c.Hide, options: Options, plan: Plan, roller: Roller) -> Proposal:
    target = timeline.entry(command.on)
    if isinstance(target.command, c.RulesChange):
        raise Refusal("secret-rules", "The rules can't be secret.", "Hide an entry of play.")
    if target.secret and any(
        isinstance(e, FeatureWritten) for e in timeline.screen.events(target, target.events)
    ):
        # It was rolled in secret, but the line that it left is in the open.
        return _fix(timeline, c.Fix({"covert": True}, on=command.on), options, plan, roller)
    if target.secret:
        raise Refusal(
            "secret-already", "#{number} is secret already.", remedy("see-secrets"), number=command.on
        )
    return Proposal(command, corrections=_hidden(timeline, command.on), secret=True)


def _hidden(timeline: Timeline, number: int) -> tuple[Correction, ...]:
    going = (standing for standing in playing.with_answers(timeline, number) if not standing.secret)
    return tuple(EntryRevealed(standing.number, revealed=False) for standing in going)
