"""What a seat can do now. Tab, the reader, the prompt's hints and the browser's forms all ask here.

Give it the state in that seat's view, and it can offer nothing that the seat does not know.
"""

from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from ledger.dice.throws import Roller
from ledger.domain import fields, ids, names
from ledger.domain.commands import Play
from ledger.domain.decide import Circumstances, Decision, decide
from ledger.domain.seats import GM, Seat
from ledger.domain.state import Character, State
from ledger.history.timeline import Timeline
from ledger.mechanics.bonds import printed_keys
from ledger.mechanics.characters.advances import advances_of, open_ways
from ledger.mechanics.harm.debilities import debilities
from ledger.mechanics.moves import effects
from ledger.mechanics.moves.choices import NONE, on_offer
from ledger.mechanics.moves.commands import may_answer
from ledger.mechanics.spells import casting, spellbook
from ledger.requests import Request
from ledger.resolving.resolve import resolve
from ledger.rulesets.model import Item, Ruleset
from ledger.rulesets.move import Effect, Move, Option, flattened
from projections.sheets.choices import BlowView, ChoiceView, blow_view, open_choices


class Bonus(NamedTuple):
    """A bonus or penalty for a character's coming rolls: a field's, or help `by` someone."""

    amount: int
    field: str = ""
    by: str = ""


class Offered(NamedTuple):
    """Those for whom the seat acts, and what waits for it to answer."""

    actors: list[Character]
    choices: list[ChoiceView]
    blows: list[BlowView]


def offered(state: State, seat: Seat = GM) -> Offered:
    """Return whom a seat plays, and the choices and blows that wait for it."""
    return Offered(
        [character for character in state.active() if seat.plays(character.id)],
        [choice for choice in open_choices(state) if may_answer(seat, state, choice.entry)],
        [blow_view(state, blow) for blow in state.blows if seat.plays(blow.who)],
    )


def characters(state: State) -> list[str]:
    """Return the names of those in play."""
    return [character.name for character in state.active()]


def moves(state: State, character: Character) -> dict[str, Move]:
    """Return the moves that a character makes as moves, and not by a request of their own."""
    return {
        key: state.rules.move(key)
        for key, move in state.rules.moves.items()
        if character.kind == "pc" and not move.command
    }


def advances(state: State, character: Character) -> list[str]:
    """Return the ids of the moves, fields and other advances that a PC's next improvement may be."""
    if advances_of(state, character):
        return [way.what for way in open_ways(state, character) if way.what]
    book = state.rules.playbook(character.playbook)
    moves = (key for key, move in state.rules.moves.items() if move.learned and not character.knows(key))
    every = fields.every(state, character).items()
    return [
        *(key for key in moves if key in book.offers or not book.offers),
        *(name for name, f in every if not f.derive and (f.group in ("stat", "score") or f.per == "move")),
    ]


def spells(state: State, character: Character, move: str) -> list[str]:
    """Return the spells that a character could name with a move; or, with no move, could learn."""
    made = state.rules.move(move)
    if listed := casting.list_prepared_by(state.rules, move):
        return list(spellbook.can_prepare(state, character, listed))
    if made.takes_spells:
        return list((casting.ongoing if made.can("end-spell") else casting.ready)(state, character))
    if made.spell and not made.spell.id:
        own = spellbook.levels(state, character, made.spell.list)
        return [key for key in state.rules.spells if made.spell.foreign or own.get(key)]
    return [] if move else list(spellbook.can_inscribe(state, character))


def is_aimed(rules: Ruleset, move: Move) -> bool:
    """Say whether a target changes what the move does."""
    held_on_one = {name for name, field in rules.fields["pc"].items() if field.is_aimed}
    on_someone = any(
        effect.who == "target" or effect.field in held_on_one or "target." in str(effect.amount)
        for effect in move.effects
    )
    on_someone = on_someone or move.can("cast-spell")
    return on_someone or move.target != "optional" or bool(move.against_pc) or "target" in move.stat


def is_a_weapon(item: Item) -> bool:
    """Say whether an item has tags, and gives no armor, gear or pack."""
    return bool(item.tags) and not (item.armor or item.gear or item.pack)


def bonuses(state: State, character: Character) -> list[Bonus]:
    """Return the bonuses and penalties that wait for a character's coming rolls."""
    found = [Bonus(aid.amount, by=state.name(aid.by)) for aid in character.aid]
    for name, field in fields.declared(state, character).items():
        adds_to_rolls = field.bonus or field.type in ("forward", "ongoing")
        if adds_to_rolls and (held := fields.number(state, character, name)):
            found.append(Bonus(field.bonus or held, name))
    return found


def trial(
    view: Timeline, request: Request, *, force: bool = False, roller: Roller = lambda sides: 1
) -> Decision | None:
    """Return what a request would come to, with dice that mean nothing. It is None for a correction."""
    command = resolve(request, view, date.today())
    if not isinstance(command, Play):
        return None
    anyhow = Circumstances(view.head + 1, roller=roller, force=force, entry=view.cited)
    return decide(view.state(), command, anyhow)


def field_names(state: State, character: Character, *types: str) -> list[str]:
    """Return the fields of these types, or of any, that can be changed, as a user would type them."""
    every = fields.every(state, character).items()
    return [
        fields.typed_id(state, name) for name, f in every if not f.derive and (not types or f.type in types)
    ]


def holds(state: State, character: Character) -> list[str]:
    """Return the names of the holds that a character has to spend."""
    every = fields.every(state, character).items()
    held = [name for name, field in every if field.type == "hold" and fields.number(state, character, name)]
    return list(
        dict.fromkeys(ids.field_name(name).family if ids.character_in(name) else name for name in held)
    )


def items(state: State, character: Character | None) -> list[str]:
    """Return the ids of what a character carries, and then of the items in the rules."""
    return list(dict.fromkeys((*(character.items if character else ()), *state.rules.items)))


def free_keys(state: State) -> list[tuple[str, str]]:
    """Return the name and the text of each printed key that no PC in play has."""
    in_play = {line for pc in state.active("pc") for line in pc.features}
    printed = printed_keys(state.rules).items()
    return [(name, text) for name, text in printed if ids.named_line("key", name) not in in_play]


def soaks(state: State, character: Character) -> list[str]:
    """Return the ways in which a character can soak harm."""
    harm = state.rules.harm
    if character.kind != "pc":
        return [*harm.npc_soaks, state.rules.bound("armor")] if harm.npc_soaks else []
    return [*harm.soaks, *fields.among(state, character, harm.soak_fields), *fields.paying(state, character)]


def harm_marks(state: State, character: Character) -> list[str]:
    """Return the boxes and debilities on which a character can take harm."""
    return [*state.rules.harm.order, *state.rules.harm.by_name, *debilities(state, character)]


def free_debilities(state: State, character: Character) -> list[str]:
    """Return the debilities that a character has yet to take."""
    return [name for name in debilities(state, character) if fields.free_boxes(state, character, name) > 0]


def _markable(state: State, character: Character, chosen: Iterable[Effect]) -> list[str]:
    """The fields that these effects let the user name."""
    named = (
        name
        for effect in flattened(chosen)
        if effect.chooses_among
        for name in effects.candidates(state, character, effect)
    )
    return list(dict.fromkeys(fields.typed_id(state, name) for name in named))


def move_marks(state: State, character: Character, move: Move) -> list[str]:
    """Return the fields that a move lets its maker choose to mark, clear or spend."""
    direct = (*move.costs, *(effect for result in move.results.values() for effect in result.effects))
    return _markable(
        state, character, (effect for effect in direct if effect.do in ("mark", "clear", "spend"))
    )


def option_words(state: State, character: Character, options: Iterable[Option]) -> list[str]:
    """Return the options' ids, and the fields that stand for one: `scared` for `condition:scared`."""
    options = list(options)
    details = _markable(state, character, (effect for option in options for effect in option.effects))
    return list(dict.fromkeys((*(option.id for option in options), *details, *([NONE] if options else ()))))


def answers(state: State) -> list[str]:
    """Return the words that settle the latest open choice."""
    choice = state.choices[max(state.choices)] if state.choices else None
    if choice is None or choice.move not in state.rules.moves:
        return []
    move = state.rules.moves[choice.move]
    options = [option for offer in choice.offers for option in on_offer(move, offer)]
    return option_words(state, state.characters[choice.who], options)


def starting_with(typed: str, words: Iterable[str]) -> list[str]:
    """Return the distinct words that start with what is typed, in any case."""
    return [word for word in dict.fromkeys(words) if names.fold(word).startswith(names.fold(typed))]
