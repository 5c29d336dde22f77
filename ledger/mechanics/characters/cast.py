"""Who is in the campaign: adding, renaming and retiring."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, Any, Self

import msgspec
from msgspec.structs import replace

from ledger.domain import fields, ids, limits, names, policy, targets, world
from ledger.domain.advice import Played, adviser
from ledger.domain.commands import Request, Step
from ledger.domain.decide import Draft, decides
from ledger.domain.errors import Notice, Refusal, leave_out, remedy
from ledger.domain.ids import CharacterId, FieldId
from ledger.domain.marks import SETTLED, VALUES
from ledger.domain.seats import Seat
from ledger.domain.state import Character, State
from ledger.mechanics.characters import playbooks
from ledger.mechanics.characters.events import CharacterAdded, CharacterRenamed, CharacterRetired
from ledger.mechanics.sheets import tally
from ledger.mechanics.sheets.events import FeatureWritten, Removed
from ledger.rulesets.model import Monster, Playbook


class Add(Step, frozen=True, tag="add.v1"):
    """Add a character called `text`, or any other sheet. Any `copies` are numbered from `first`.

    One who `is_made` already, at another table, gets nothing from their playbook but its name. A player's own
    is added `despite_strangers` of that name, since a refusal would give them away.
    """

    kind: str
    text: str
    values: tuple[tuple[FieldId, str], ...] = ()
    playbook: str = ""
    owner: CharacterId = ""
    copies: int | None = None
    first: int = 0
    like: str = ""
    is_made: bool = False
    despite_strangers: Annotated[bool, SETTLED] = False

    counts_in_a_merge = policy.once

    def may_be_sent_by(self, seat: Seat, state: State) -> bool:
        """A seat whose character is yet to come may add them, with one of the rules' playbooks."""
        is_to_come = all(who not in state.characters for who in seat.characters or (ids.PARTY,))
        books, given = state.rules.playbooks, dict(self.values)
        return (
            is_to_come
            and self == Add("pc", self.text, self.values, self.playbook)
            and (not books or self.playbook in books)
            and given.keys() <= {"player", "pronouns", "about"}
            and given.get("player", seat.name) == seat.name
        )

    def as_a_player_meant(self) -> Self:
        return replace(self, despite_strangers=True)

    def follows_from(self, changes: dict[str, Any]) -> dict[str, Any]:
        return {"despite_strangers": False} if "text" in changes and self.despite_strangers else {}

    def is_prep(self, views: policy.Views) -> bool:
        return self.kind in world.ALWAYS_PREP or (self.kind != "pc" and not views.gm().session)


class AddRequest(Request, frozen=True):
    """Add a character, or any other sheet, with these starting `values`."""

    command = Add

    kind: str
    name: str = msgspec.field(name="text")
    values: Annotated[Mapping[str, int | str], VALUES] | None = None
    playbook: str = ""
    owner: CharacterId = ""
    copies: int | None = None
    like: str = ""
    is_made: bool = False


class Rename(Step, frozen=True, tag="rename.v1"):
    """Give a character another name."""

    who: CharacterId
    name: str = msgspec.field(name="text")

    for_each_of = ()
    may_be_sent_by = policy.gm_alone
    counts_in_a_merge = policy.once

    def is_prep(self, views: policy.Views) -> bool:
        """A new name for someone whom the players know is news."""
        return self.who not in views.players().characters and policy.if_describing_prep(self, views)


class Retire(Step, frozen=True, tag="retire.v1"):
    """Take a character out of play."""

    who: CharacterId

    may_be_sent_by = policy.gm_alone
    counts_in_a_merge = policy.once
    is_prep = policy.never


class Own(Step, frozen=True, tag="own.v1"):
    """Make a gang, a vehicle or the like belong to `who`."""

    who: CharacterId
    target: CharacterId

    may_be_sent_by = policy.gm_alone
    counts_in_a_merge = policy.once

    def is_prep(self, views: policy.Views) -> bool:
        """It is news if it takes the thing from an owner whom the players know of."""
        is_taken = self.who in views.gm().characters and views.players().owner(self.target)
        return not is_taken and policy.if_describing_prep(self, views)


def _free_name(draft: Draft, typed: str, owner: str = "") -> str:
    name = names.checked_name(typed, "character")
    for other in draft.state.called(name):
        if other.id != owner:
            template = "There is already a character called {name}."
            raise Refusal("name-taken", template, "Choose another name.", name=other.name)
    return name


def _kind(draft: Draft, command: Add) -> tuple[str, str]:
    """The kind of sheet, and any monster that it is like. A monster's id will do for its kind."""
    rules, like, typed = draft.rules, command.like, command.kind
    kinds = [*rules.fields, *world.KINDS]
    if names.fold(typed) in rules.monsters and names.fold(typed) not in kinds:
        like, typed = like or typed, rules.monsters[names.fold(typed)].kind
    kind = names.match_id(typed, kinds, f"kind of character in {rules.name} called")
    named = [(name, key) for key, one in rules.monsters.items() for name in (key, one.name) if like and name]
    if like and not names.matches(like, named):
        named += [(like, key) for key in names.by_any_word(like, named)]
    like = like and names.match(like, named, "monster", remedy("look-up", topic="monsters"))
    if like and (own := rules.monsters[like].kind) != kind:
        template = "A sheet like {like} is of the kind {kind}."
        raise Refusal("other-kind", template, leave_out("like"), like=like, kind=own)
    return kind, like


@decides(Add)
def _add(draft: Draft, command: Add) -> Add:
    if command.copies is None:
        return _add_one(draft, command)
    if not 1 <= command.copies <= limits.LIST:
        advice = f"Give 1 to {limits.LIST}."
        raise Refusal("bad-amount", "There can't be {amount} copies.", advice, amount=command.copies)
    name = names.checked_name(command.text, "character")
    first = command.first or targets.next_copy(draft.state, name)
    for number in range(first, first + command.copies):
        added = _add_one(draft, replace(command, text=f"{name} {number}"))
    return replace(added, text=name, copies=command.copies, first=first)


def _add_one(draft: Draft, command: Add) -> Add:
    kind, like = _kind(draft, command)
    name = names.checked_name(command.text, "character")
    if not command.despite_strangers:
        _free_name(draft, name)
    who = ids.made_in(draft.number, draft.state.characters)
    if kind == draft.rules.shared and (shared := draft.state.shared()):
        raise Refusal("shared-already", "There is one {kind} sheet.", draft.see_sheet(shared.id), kind=kind)
    if command.playbook and kind != "pc":
        raise Refusal("no-playbook", "Only a PC has a playbook.", leave_out("playbook"))
    key, book = playbooks.find(draft, command.playbook) if command.playbook else ("", Playbook(name=""))
    monster = draft.rules.monsters.get(like, Monster())
    draft.emit(CharacterAdded(who, kind, name, book.name or monster.called(like)))
    if not command.is_made:
        playbooks.start(draft, who, book)
    if command.owner:
        draft.do(Own(command.owner, who))
    given = _by_field(draft.state, draft.sheet(who), command.values)
    for field, usual in monster.set.items():
        if field not in given:
            tally.assign(draft, who, field, str(usual))
    values = tuple((field, str(tally.assign(draft, who, field, value))) for field, value in given.items())
    return replace(
        command, kind=kind, text=name, values=values, playbook=key, copies=None, first=0, like=like
    )


def _by_field(state: State, sheet: Character, values: Iterable[tuple[str, str]]) -> dict[str, str]:
    """A value given again counts in its later place. A countdown's lines go by the length given before."""
    given: dict[str, str] = {}
    for typed, value in values:
        field = fields.resolve(state, sheet, typed)
        given.pop(field, None)
        given[field] = value
        if field == "segments" and value.isdecimal():
            length = min(limits.integer(value, "The segments"), limits.BOXES)
            sheet = replace(sheet, values={**sheet.values, field: length})
    return given


def add_shared_sheet(draft: Draft) -> None:
    """Add the sheet that the whole table shares, if the rules have one and it is not there."""
    state = draft.state
    if state.rules.shared and not state.shared():
        name = state.rules.shared.replace("-", " ").capitalize()
        is_taken = state.called(name)
        draft.emit(
            CharacterAdded(ids.made_in(draft.number), state.rules.shared, f"The {name}" if is_taken else name)
        )


@decides(Own)
def _own(draft: Draft, command: Own) -> Own:
    who, thing = draft.in_play(command.who), draft.sheet(draft.in_play(command.target))
    if thing.kind == "pc" or thing.id in (who, ids.PARTY):
        template = "{thing} can't belong to {who}."
        raise Refusal("not-ownable", template, "Name the owner first.", thing=thing.name, who=draft.name(who))
    line, former = ids.keyed_line("owns", thing.id), draft.state.owner(thing.id)
    if former and former.id == who:
        raise Refusal("themself", "{who} has it already.", "Name someone else.", who=former.name)
    if former:
        draft.emit(Removed(former.id, line))
    draft.emit(FeatureWritten(who, line, "owns", subject=thing.id))
    return command


@decides(Rename)
def _rename(draft: Draft, command: Rename) -> Rename:
    who = draft.sheet(command.who).id
    name = _free_name(draft, command.name, who)
    draft.emit(CharacterRenamed(who, name))
    return Rename(who, name)


@decides(Retire)
def _retire(draft: Draft, command: Retire) -> Retire:
    character = draft.sheet(command.who)
    if character.id == ids.PARTY:
        raise Refusal("the-party", "The party's own sheet stays.", "To retire each PC, say everyone.")
    if character.retired:
        raise Refusal("retired", "{who} has already retired.", remedy("see-party"), who=character.name)
    draft.emit(CharacterRetired(character.id))
    return command


@adviser
def _only_a_name(played: Played) -> Iterator[Notice]:
    command, books = played.command, played.after.rules.playbooks
    if isinstance(command, Add | playbooks.TakePlaybook) and books and command.playbook not in ("", *books):
        yield Notice("only-a-name", "The rules have no such playbook, so it is only a name.")
