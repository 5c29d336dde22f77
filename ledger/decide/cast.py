"""Who is in the campaign: adding, renaming and retiring."""

from msgspec.structs import replace

from ledger import fields, names
from ledger.commands import Add, AddTrait, GetItem, Learn, Rename, Retire
from ledger.decide import features, inventory, tally
from ledger.decide.draft import Draft
from ledger.errors import Refusal
from ledger.events import CharacterAdded, CharacterRenamed, CharacterRetired
from ledger.rules.model import Playbook


def _free_name(draft: Draft, typed: str, owner: str = "") -> str:
    name = names.checked_name(typed, "character")
    key = names.fold(name)
    for other in draft.state.active():
        if other.key == key and other.id != owner:
            raise Refusal(f"There is already a character called {other.name}.", "Choose another name.")
    return name


def add(draft: Draft, command: Add) -> Add:
    kind = names.match_id(command.kind, draft.rules.fields, f"kind of character in {draft.rules.name} called")
    name, who = _free_name(draft, command.text), f"@{draft.number}"
    book = command.playbook and names.match_id(command.playbook, draft.rules.playbooks, "playbook")
    if book and kind != "pc":
        raise Refusal("Only a PC has a playbook.", "Leave out --playbook.")
    draft.emit(CharacterAdded(who, kind, name, draft.rules.playbooks[book].name if book else ""))
    if book:
        _apply_playbook(draft, who, draft.rules.playbooks[book])
    values = []
    for typed, value in command.values:
        field = fields.resolve(draft.state, draft.sheet(who), typed)
        values.append((field, str(tally.assign(draft, who, field, value))))
    return Add(kind, name, tuple(values), book)


def _apply_playbook(draft: Draft, who: str, book: Playbook) -> None:
    for trait in book.traits:
        features.add_trait(draft, AddTrait(who, trait))
    for name, value in book.set.items():
        tally.assign(draft, who, fields.resolve(draft.state, draft.sheet(who), name), str(value))
    for item in book.items:
        inventory.get_item(draft, GetItem(who, item))
    for move in book.moves:
        features.learn(draft, Learn(who, move))


def rename(draft: Draft, command: Rename) -> Rename:
    who = draft.state.find(command.who).id
    name = _free_name(draft, command.text, who)
    draft.emit(CharacterRenamed(who, name))
    return Rename(who, name)


def retire(draft: Draft, command: Retire) -> Retire:
    character = draft.state.find(command.who)
    if character.retired:
        raise Refusal(f"{character.name} has already retired.", "See who is in play: pbta sheet")
    draft.emit(CharacterRetired(character.id))
    return replace(command, who=character.id)
