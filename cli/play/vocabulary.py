"""The words that make sense at this point of a campaign. The shorthand and both completions share them."""

from collections.abc import Iterable

from ledger import fields, names
from ledger.decide import effects
from ledger.decide.choices import NONE, on_offer
from ledger.decide.draft import Circumstances, Draft
from ledger.dice import no_roller
from ledger.rules.model import Effect, Move, Option
from ledger.state import Character, State


def characters(state: State) -> list[str]:
    return [character.name for character in state.active()]


def field_names(state: State, character: Character, *types: str) -> list[str]:
    every = fields.every(state, character).items()
    return [
        fields.typed_id(state, name) for name, f in every if not f.derive and (not types or f.type in types)
    ]


def holds(state: State, character: Character) -> list[str]:
    every = fields.every(state, character).items()
    return [name for name, field in every if field.type == "hold" and fields.number(state, character, name)]


def items(state: State, character: Character | None) -> list[str]:
    return list(dict.fromkeys((*(character.items if character else ()), *state.rules.items)))


def soaks(state: State, character: Character) -> list[str]:
    harm = state.rules.harm
    if character.kind != "pc":
        return [*harm.npc_soaks, "armor"] if harm.npc_soaks else []
    paying = [
        name
        for name in holds(state, character)
        if getattr(fields.define(state, character, name), "pays", False)
    ]
    return [*harm.soaks, *fields.among(state, character, harm.soak_fields), *paying]


def harm_marks(state: State, character: Character) -> list[str]:
    debilities = [name for name, field in fields.declared(state, character).items() if field.lowers]
    return [*state.rules.harm.order, *state.rules.harm.by_name, *debilities]


def markable(state: State, character: Character, chosen: Iterable[Effect]) -> list[str]:
    """The fields that these effects let the user name."""
    draft = Draft(state, Circumstances(0, no_roller))
    return list(
        dict.fromkeys(name for effect in chosen for name in effects.candidates(draft, character.id, effect))
    )


def move_marks(state: State, character: Character, move: Move) -> list[str]:
    direct = (*move.costs, *(effect for result in move.results.values() for effect in result.effects))
    return markable(
        state, character, (effect for effect in direct if effect.do in ("mark", "clear", "spend"))
    )


def option_words(state: State, character: Character, options: Iterable[Option]) -> list[str]:
    """Option ids, and the fields that stand for one: `scared` for `condition:scared`."""
    options = list(options)
    details = markable(state, character, (effect for option in options for effect in option.effects))
    return list(dict.fromkeys((*(option.id for option in options), *details, *([NONE] if options else ()))))


def move_options(move: Move) -> list[Option]:
    return [*move.options, *(option for listed in move.lists.values() for option in listed)]


def answers(state: State) -> list[str]:
    """What settles the latest open choice."""
    choice = state.choices[max(state.choices)] if state.choices else None
    if choice is None or choice.move not in state.rules.moves:
        return []
    options = [
        option for offer in choice.offers for option in on_offer(state.rules.moves[choice.move], offer)
    ]
    return option_words(state, state.characters[choice.who], options)


def starting_with(typed: str, words: Iterable[str]) -> list[str]:
    return [word for word in dict.fromkeys(words) if names.fold(word).startswith(names.fold(typed))]
