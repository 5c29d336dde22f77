"""Recording one command, and answering with its arithmetic, what changed and what is still open."""

from collections.abc import Iterator

from cli.render import entries as render
from cli.render.layout import styled, wrap
from cli.table import Answer, Table
from ledger import fields
from ledger.campaign import Recorded
from ledger.commands import Command, Fix, Redo
from ledger.entry import Entry, EntryFlagged, EntryRestored, EntryRevealed, EntryRevised, EntryUndone
from ledger.errors import Refusal
from ledger.events import MoveMade
from ledger.history.corrections import Options, RestsOn
from ledger.names import word
from projections import wording
from projections.choices import choice_view
from projections.differences import between
from projections.entries import EntryView
from projections.narrate import Narrator

_CORRECTED = {
    EntryUndone: "Took back",
    EntryRestored: "Brought back",
    EntryRevised: "Now",
    EntryFlagged: "Kept as played",
    EntryRevealed: "Revealed",
}
_LISTED = 10
_SAYS_IT_ALL = ("character", "goal", "sheet")  # their headlines leave no change to add


def record(table: Table, command: Command, *, cascade: bool = False, dry_run: bool = False) -> Answer:
    campaign, options = table.campaign, Options(table.flags.secret, table.flags.force, cascade)
    if dry_run and table.scripted:
        raise Refusal(
            "A line of a script can't be a dry run.", "Check the whole script: pbta run SCRIPT --dry-run"
        )

    def work() -> Answer:
        recorded = campaign.record(command, options)
        if table.quiet:
            return Answer({"warnings": recorded.warnings}, ())
        return describe(Narrator(campaign.gm), recorded, dry_run)

    try:
        return campaign.transaction(work, dry_run=dry_run)
    except RestsOn as refusal:
        raise _explained(Narrator(campaign.gm), refusal) from None


def _explained(narrator: Narrator, refusal: RestsOn) -> Refusal:
    number, count = refusal.target.number, len(refusal.dependents)
    resting = ", ".join(f"#{dependent.standing.number}" for dependent in refusal.dependents[:_LISTED])
    resting += f" and {count - _LISTED} more" * (count > _LISTED)
    again = f"pbta undo {number}" if refusal.verb == "undo" else "the same command, with"
    target = f"#{number} ({narrator.view(refusal.target).headline})"
    return Refusal(
        f"Can't {refusal.verb} {target}: {resting} rest{'s' * (count == 1)} on it.",
        *(
            f"#{d.standing.number} {narrator.view(d.standing).headline}: {d.reason}"
            for d in refusal.dependents[:_LISTED]
        ),
        f"take {'that' if count == 1 else 'those'} back too:  {again} --cascade",
        f"keep {'it' if count == 1 else 'them'} as played:  {again} --force",
    )


def describe(narrator: Narrator, recorded: Recorded, dry_run: bool = False) -> Answer:
    entry, timeline = recorded.entry, narrator.timeline
    view = narrator.view(timeline.entry(entry.number))
    changes = between(recorded.before, recorded.after)
    data = view.data() | {"changes": changes, "warnings": recorded.warnings}
    if entry.corrections:
        data["corrected"] = sorted({correction.entry for correction in entry.corrections})
    if isinstance(entry.command, Fix) and (fixed := narrator.view(timeline.entry(view.on))).roll:
        data |= {"roll": fixed.roll, "picks": fixed.picks}
    lines = [*render.headline(view, fresh=True), *render.story(view), *_corrections(narrator, entry)]
    lines += render.differences(changes) if view.kind not in _SAYS_IT_ALL else ()
    lines += _still_open(narrator, recorded, view)
    for note in (*(f"Ruling: {ruling}" for ruling in entry.rulings), *recorded.warnings):
        lines += styled(wrap(note, render.INDENT + "! "), "warn")
    if dry_run:
        data["dry_run"] = True
        lines.append("That was a dry run: nothing was recorded.")
    return Answer(data, lines)


def _corrections(narrator: Narrator, entry: Entry) -> Iterator[str]:
    """A redo's first correction takes back the undo itself, which is not worth a line."""
    corrections = entry.corrections[1:] if isinstance(entry.command, Redo) else entry.corrections
    touched = [c for c in corrections if getattr(c, "flagged", True) and getattr(c, "revealed", True)]
    for correction in touched[:_LISTED]:
        view = narrator.view(narrator.timeline.entry(correction.entry))
        yield from wrap(f"{_CORRECTED[type(correction)]} #{view.entry}  {view.summary}", render.INDENT, 7)
    if len(touched) > _LISTED:
        yield f"{render.INDENT}and {len(touched) - _LISTED} more: see pbta log"


def _still_open(narrator: Narrator, recorded: Recorded, view: EntryView) -> Iterator[str]:
    state, before = recorded.after, recorded.before
    for number in dict.fromkeys((view.on, view.entry)):
        choice = state.choices.get(number)
        if choice and choice != before.choices.get(number):
            yield from render.choice(choice_view(state, choice), brief=True)
    if blow := state.blows.get(view.entry):
        settle = f"pbta harm {word(state.name(blow.who))} [--soak OPTION]... [--mark BOX]..."
        yield f"{render.INDENT}Settle it: {settle}"
    made = next(
        (event for event in recorded.entry.events if isinstance(event, MoveMade) and event.roll), None
    )
    if made and (was := before.characters.get(made.who)):
        now = state.characters[made.who]
        for name, field in fields.declared(state, now).items():
            if field.bonus and 0 < fields.number(state, now, name) == fields.number(before, was, name):
                yield from styled(
                    [f"{render.INDENT}Unused: {wording.signed(field.bonus)} with --use {name}"], "dim"
                )
