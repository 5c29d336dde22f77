"""Comparing a campaign with one in which the same things were played, in order, with no mistake."""

import json
import re
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import to_builtins
from msgspec.structs import replace

from ledger import Campaign
from ledger.dice.throws import no_roller
from ledger.history.corrections.proposal import Options
from ledger.history.corrections.propose import propose
from ledger.history.merge.renumbering import renumbered
from ledger.mechanics.moves.commands import MakeMove, move_in
from ledger.mechanics.rules.adopting import New, RulesetAdopted
from ledger.mechanics.together import Several
from ledger.store.log import Log
from projections.sheets.goals import goals
from projections.sheets.sheet_data import sheet_data


def outcome(state):
    """All that play has led to, without the numbers or the secrecy of entries."""
    everything = {
        "sheets": [sheet_data(state, character) for character in state.characters.values()],
        "goals": goals(state),
        "sessions": [(session.date, bool(session.end)) for session in state.sessions],
        "scene": state.scene,
        "calendar": str(state.calendar),
        "settings": state.settings,
    }
    text = re.sub(r'"(entry|secret)": \w+|#\d+', "", json.dumps(to_builtins(everything), indent=1))
    return sorted(text.replace(",", "").splitlines())


def helped_by(command):
    """The roll that it gives late help to, or 0."""
    move = move_in(command)
    return move.on if move else 0


def _without_help(command):
    if isinstance(command, Several):
        return replace(command, steps=tuple(map(_without_help, command.steps)))
    return replace(command, aid=(), on=0) if isinstance(command, MakeMove) else command


def standing_play(view):
    """The entries that stand, in the story's order; but late help comes before its roll."""
    order = []
    for entry in view.story():
        if entry.undone_by or not entry.events or entry.number == 1:
            continue
        numbers = [other.number for other in order]
        helped = helped_by(entry.command)
        order.insert(numbers.index(helped) if helped else len(order), entry)
    return order


@contextmanager
def fresh_twin(view):
    rules = view.entry(1).first(RulesetAdopted).rules
    with TemporaryDirectory() as folder, Log.creating(Path(folder, "twin.pbta")) as log:
        twin = Campaign(log)
        twin.submit(New("Test", rules))
        yield twin


def played_right(view):
    """The state of a new campaign in which only those entries are played, each once and at the end."""
    numbers = {}

    def play():
        for entry in standing_play(view):
            numbers[entry.number] = twin.view().head + 1
            command = renumbered(_without_help(entry.command), numbers.__getitem__)
            options = Options(secret=entry.original.secret, force=bool(entry.overruled))
            twin.stage(propose(twin.view(), command, options, no_roller), twin.signature())
        return twin.view().state()

    with fresh_twin(view) as twin:
        return twin.transaction(play, dry_run=True)
