"""Who is in the campaign: adding, renaming and retiring."""

from ledger import fields, ids, names
from ledger.commands import Add, AddTrait, GetItem, Learn, Rename, Retire
from ledger.decide import tally
from ledger.decide.draft import Draft, decides
from ledger.errors import Refusal, leave_out, remedy
from ledger.events import CharacterAdded, CharacterRenamed, CharacterRetired
from ledger.rules.model import Playbook


def _free_name(draft: Draft, typed: str, owner: str = "") -> str:
    name = names.checked_name(typed, "character")
    key = names.fold(name)
    for other in draft.state.active():
        if other.key == key and other.id != owner:
            template = "There is already a character called {name}."
            raise Refusal("name-taken", template, "Choose another name.", name=other.name)
    return name


@decides(Add)
def add(draft: Draft, command: Add) -> Add:
    kind = names.match_id(command.kind, draft.rules.fields, f"kind of character in {draft.rules.name} called")
    name = _free_name(draft, command.text)
    who = ids.made_in(draft.number)
    book = command.playbook and names.match_id(command.playbook, draft.rules.playbooks, "playbook")
    if book and kind != "pc":
        raise Refusal("no-playbook", "Only a PC has a playbook.", leave_out("playbook"))
    draft.emit(CharacterAdded(who, kind, name, draft.rules.playbooks[book].name if book else ""))
    if book:
        _apply_playbook(draft, who, draft.rules.playbooks[book])
    given: dict[str, str] = {}
    for typed, value in command.values:
        field = fields.resolve(draft.state, draft.sheet(who), typed)
        given.pop(field, None)  # a value given again counts in its later place
        given[field] = value
    values = tuple((field, str(tally.assign(draft, who, field, value))) for field, value in given.items())
    return Add(kind, name, values, book)


def _apply_playbook(draft: Draft, who: str, book: Playbook) -> None:
    for trait in book.traits:
        draft.do(AddTrait(who, trait))
    for name, value in book.set.items():
        tally.assign(draft, who, fields.resolve(draft.state, draft.sheet(who), name), str(value))
    for item in book.items:
        draft.do(GetItem(who, item))
    for move in book.moves:
        draft.do(Learn(who, move))


@decides(Rename)
def rename(draft: Draft, command: Rename) -> Rename:
    who = draft.sheet(command.who).id
    name = _free_name(draft, command.text, who)
    draft.emit(CharacterRenamed(who, name))
    return Rename(who, name)


@decides(Retire)
def retire(draft: Draft, command: Retire) -> Retire:
    character = draft.sheet(command.who)
    if character.retired:
        raise Refusal("retired", "{who} has already retired.", remedy("see-party"), who=character.name)
    draft.emit(CharacterRetired(character.id))
    return command
