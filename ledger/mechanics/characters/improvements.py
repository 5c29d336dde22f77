"""How a PC grows: improvements, and the highlighted stats that earn them."""

from collections.abc import Iterator
from typing import Annotated

import msgspec

from ledger.domain import fields, ids, names, policy
from ledger.domain.advice import Played, adviser
from ledger.domain.commands import Step
from ledger.domain.decide import Draft, decides
from ledger.domain.errors import Notice, Refusal, give, remedy
from ledger.domain.ids import CharacterId, FieldId
from ledger.domain.marks import LISTED
from ledger.domain.state import Character, State
from ledger.mechanics.moves.learning import Learn
from ledger.mechanics.sheets import tally
from ledger.mechanics.sheets.events import FeatureWritten


class Improve(Step, frozen=True, tag="improve.v1"):
    """Take an improvement: `what` is a field or a move, and `reason` is written on the sheet."""

    who: CharacterId
    what: FieldId = ""
    reason: str = msgspec.field(default="", name="text")

    may_be_sent_by = policy.own_player
    counts_in_a_merge = policy.each_time
    is_prep = policy.never


class Highlight(Step, frozen=True, tag="highlight.v1"):
    """Highlight these stats, and no others."""

    who: CharacterId
    stats: Annotated[tuple[str, ...], LISTED]

    may_be_sent_by = policy.own_player
    counts_in_a_merge = policy.each_time
    is_prep = policy.never


def unspent(state: State, character: Character) -> int:
    """Return how many improvements a character could take at today's cost."""
    rules = state.rules.improvements
    cost = fields.work_out(state, character, rules.cost)
    return max(fields.number(state, character, rules.field), 0) // cost if cost > 0 else 0


def improvable(state: State, character: Character) -> list[tuple[str, str]]:
    """Return what a user may type for each move that can be learned and each field that can be raised."""
    moves = state.rules.moves.items()
    found = [(name, key) for key, move in moves if move.learned for name in (key, move.name)]
    spent = (state.rules.improvements.field, state.rules.rolls.xp, state.rules.rolls.highlight)
    raised = [
        name
        for name, field in fields.every(state, character).items()
        if not (field.derive or field.holds_words or ids.field_name(name).family in spent)
    ]
    return [*found, *fields.spellings(state, character, raised), *zip(raised, raised, strict=True)]


@decides(Improve)
def _improve(draft: Draft, command: Improve) -> Improve:
    sheet, rules = draft.require_a_pc(draft.in_play(command.who), "improvements"), draft.rules.improvements
    who = sheet.id
    if not draft.has(who, rules.field):
        template = "These rules of {game} have no improvements."
        raise Refusal("no-improvements", template, remedy("update-rules"), game=draft.rules.name)
    if not (command.what or command.reason.strip()):
        advice = "Name a stat or a move."
        raise Refusal(
            "which-improvement", "What does {who} take?", advice, give("reason", "TEXT"), who=sheet.name
        )
    with draft.paying():
        tally.spend(draft, who, rules.field, max(fields.work_out(draft.state, sheet, rules.cost), 0))
    what = command.what and names.match(
        command.what.removeprefix("+"),
        improvable(draft.state, sheet),
        "stat or move to improve called",
        give("reason", command.what),
    )
    if what in draft.rules.moves and draft.rules.moves[what].learned:
        draft.do(Learn(who, what))
    elif what:
        also = rules.also.get(what, "")
        is_set = also in sheet.values  # otherwise its start follows by itself
        tally.gain(draft, who, what, 1)
        if is_set:
            tally.nudge(draft, who, also, 1)
    if command.reason.strip():
        line = ids.lasting_line("improvement", draft.number, "")
        draft.emit(FeatureWritten(who, line, "improvement", command.reason, entry=draft.number))
    return Improve(who, what, command.reason)


@decides(Highlight)
def _highlight(draft: Draft, command: Highlight) -> Highlight:
    sheet, family = draft.require_a_pc(draft.in_play(command.who), "highlights"), draft.rules.rolls.highlight
    if not family:
        advice = "A ruleset adds them with rolls.highlight."
        raise Refusal("no-highlights", "{game} has no highlighted stats.", advice, game=draft.rules.name)
    stats = fields.stats(draft.state, sheet)
    typed = () if command.stats == ("none",) else command.stats
    wanted = tuple(dict.fromkeys(names.match_id(word, stats, "stat") for word in typed))
    for stat in stats:
        if stat not in wanted:
            tally.lose(draft, sheet.id, ids.member_field(family, stat))
    for stat in wanted:
        tally.nudge(draft, sheet.id, ids.member_field(family, stat), 1)
    if not draft.events:
        template = "Those are {who}'s highlights already."
        raise Refusal("no-change", template, draft.see_sheet(sheet.id), who=sheet.name)
    return Highlight(sheet.id, wanted)


@adviser
def _from_another_playbook(played: Played) -> Iterator[Notice]:
    command, books = played.command, played.after.rules.playbooks.values()
    if isinstance(command, Improve):
        sheet = played.after.characters[command.who]
        homes = [book.name for book in books if command.what in (*book.moves, *book.offers)]
        if homes and sheet.playbook not in homes:
            yield Notice("other-playbook", "That move is the {books}'s.", books=names.either(homes))
