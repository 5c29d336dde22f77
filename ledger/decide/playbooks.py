"""What makes one PC unlike another: their playbook, their improvements and their highlighted stats."""

from ledger.decide import tally
from ledger.decide.draft import Draft, decides
from ledger.decide.stats import swap_line
from ledger.domain import fields, ids, names
from ledger.domain.commands import AddTrait, GetItem, Highlight, Improve, Learn, TakePlaybook
from ledger.domain.entry import Objection
from ledger.domain.errors import Refusal, give, remedy
from ledger.domain.events import FeatureWritten, PlaybookTaken, Removed
from ledger.domain.state import Character, State
from ledger.rulesets.model import Playbook


def find(draft: Draft, typed: str) -> tuple[str, Playbook]:
    """One of the rules' playbooks, with its id; or one that is only a name."""
    books = draft.rules.playbooks
    named = [(name, key) for key, book in books.items() for name in (key, book.name)]
    if names.matches(typed, named):
        key = names.match(typed, named, "playbook")
        return key, books[key]
    name = names.checked_name(typed, "playbook")
    if close := names.close_to(name, books):
        draft.object(Objection("like-a-playbook", name=name), f"Did you mean {close}?")
    return name, Playbook(name=name)


def start(draft: Draft, who: str, book: Playbook) -> None:
    """Give what the playbook starts with. What the character has already stays as it is."""
    had = draft.sheet(who)
    for trait in book.traits:
        if names.fold(trait.name) not in had.traits:
            draft.do(AddTrait(who, trait))
    for typed, value in book.set.items():
        if (name := fields.resolve(draft.state, draft.sheet(who), typed)) not in had.values:
            tally.assign(draft, who, name, str(value))
    for item in book.items:
        if item not in had.items:
            draft.do(GetItem(who, item))
    for move in book.moves:
        if not knows(had, move):
            draft.do(Learn(who, move))
    swap_stats(draft, who, book.swaps)


def knows(character: Character, move: str) -> bool:
    return ids.keyed_line("move", move) in character.features


def swap_stats(draft: Draft, who: str, swaps: dict[str, str]) -> None:
    """From now on, they roll each of these moves with that stat."""
    for move, stat in swaps.items():
        draft.emit(FeatureWritten(who, swap_line(move), "swap", draft.rules.moves[move].name, stat))


def end_swaps(draft: Draft, who: str, swaps: dict[str, str]) -> None:
    """End the swaps of a playbook or a move that they no longer have, but none that has been changed since.

    One that their playbook or another of their moves gives takes its place.
    """
    sheet = draft.sheet(who)
    still_given = dict(_book_of(draft, sheet).swaps)
    for key, learned in draft.rules.moves.items():
        if knows(sheet, key):
            still_given |= learned.swaps
    for move, stat in swaps.items():
        line = sheet.features.get(swap_line(move))
        if line is None or line.text != stat:
            continue
        if move not in still_given:
            draft.emit(Removed(who, line.id))
        elif still_given[move] != stat:
            swap_stats(draft, who, {move: still_given[move]})


def _book_of(draft: Draft, sheet: Character) -> Playbook:
    books = draft.rules.playbooks.values()
    return next((book for book in books if book.name == sheet.playbook), Playbook(name=sheet.playbook))


def _a_pc(draft: Draft, who: str, what: str) -> Character:
    sheet = draft.sheet(draft.in_play(who))
    if sheet.kind != "pc":
        raise Refusal("only-a-pc", "Only a PC has {what}.", "Name a PC.", what=what)
    return sheet


@decides(TakePlaybook)
def take_playbook(draft: Draft, command: TakePlaybook) -> TakePlaybook:
    sheet = _a_pc(draft, command.who, "a playbook")
    key, book = find(draft, command.playbook)
    if book.name == sheet.playbook:
        raise Refusal("known-already", "{who} has that playbook.", draft.see_sheet(sheet.id), who=sheet.name)
    draft.emit(PlaybookTaken(sheet.id, book.name))
    start(draft, sheet.id, book)
    old = _book_of(draft, sheet)
    end_swaps(draft, sheet.id, old.swaps)
    if key in draft.rules.playbooks:  # one that is only a name has nothing to put in their place
        _refit(draft, sheet, old, book)
    return TakePlaybook(sheet.id, key)


def _refit(draft: Draft, was: Character, old: Playbook, new: Playbook) -> None:
    """Replace the words and the unseen numbers that the old playbook set, unless they have changed since.

    Those say what a playbook is, as a damage die does. Stats, marks and goods are the character's own.
    """
    for name, given in old.set.items():
        field, held = fields.define(draft.state, was, name), was.values.get(name)
        if not field or str(held) != str(given):
            continue
        if field.holds_words or (field.quiet and field.type == "counter"):
            usual = (
                field.default or "" if field.holds_words else fields.work_out(draft.state, was, field.start)
            )
            if str(wanted := new.set.get(name, usual)) != str(held):
                tally.assign(draft, was.id, name, str(wanted))


def unspent(state: State, character: Character) -> int:
    """How many improvements the character could take at today's cost."""
    rules = state.rules.improvements
    cost = fields.work_out(state, character, rules.cost)
    return max(fields.number(state, character, rules.field), 0) // cost if cost > 0 else 0


def improvable(state: State, character: Character) -> list[tuple[str, str]]:
    """What a user may type for each move that can be learned and each field that can be raised."""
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
def improve(draft: Draft, command: Improve) -> Improve:
    sheet, rules = _a_pc(draft, command.who, "improvements"), draft.rules.improvements
    who = sheet.id
    if not draft.has(who, rules.field):
        template = "These rules of {game} have no improvements."
        raise Refusal("no-improvements", template, remedy("update-rules"), game=draft.rules.name)
    if not (command.what or command.text.strip()):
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
    if command.text.strip():
        line = ids.lasting_line("improvement", draft.number, "")
        draft.emit(FeatureWritten(who, line, "improvement", command.text, entry=draft.number))
    return Improve(who, what, command.text)


@decides(Highlight)
def highlight(draft: Draft, command: Highlight) -> Highlight:
    sheet, family = _a_pc(draft, command.who, "highlights"), draft.rules.rolls.highlight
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
