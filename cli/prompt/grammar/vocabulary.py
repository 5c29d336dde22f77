"""Finders of what the rules and the sheets offer."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache, wraps
from typing import Concatenate, ParamSpec

from cli.prompt.grammar import english, finders
from cli.prompt.grammar.scope import Scope
from cli.prompt.grammar.terms import LATER_WORD, SPAN, Finder, Found, Term, either
from cli.prompt.grammar.tokens import Token, Tokens
from ledger.domain import fields, ids, names, world
from ledger.domain.errors import Refusal
from ledger.domain.state import Character
from ledger.mechanics.bonds import printed_keys
from ledger.rulesets.field import Field
from ledger.rulesets.model import Item
from ledger.rulesets.move import Move, Option
from projections.table import offers

P = ParamSpec("P")

_BY_ROLE = {
    "xp": ("xp", "exp", "experience", "experience points"),
    "money": ("money", "gold", "coins", "gp", "cash", "gold pieces"),
    "forward": ("fwd", "next roll", "next move"),
    "hp": ("hit points", "health"),
}
_AMOUNTS = english.Words(
    "harm damage dmg wound ap armor piercing load weight hold segment tick level roll",
    *(word for words in _BY_ROLE.values() for word in words if " " not in word),
)


def once(
    make: Callable[Concatenate[Scope, Character, P], Finder],
) -> Callable[Concatenate[Scope, Character, P], Finder]:
    """For a finder that many frames ask for. It is made once for a line."""

    @wraps(make)
    def find(scope: Scope, sheet: Character, /, *more: P.args, **named: P.kwargs) -> Finder:
        key = (make, sheet.id, sheet.kind, *more, *named.items())
        if key not in scope.finders:
            scope.finders[key] = make(scope, sheet, *more, **named)
        return scope.finders[key]

    return find


def _term(scope: Scope, part: str, key: str, name: str, *aliases: str) -> Term:
    """Return a move, field or item, which goes by its id, its name and the table's other words for it."""
    return Term(key, (key, name) if name else (key,), (*scope.also(f"{part}.{key}"), *aliases))


def _role_words(scope: Scope, name: str, field: Field) -> tuple[str, ...]:
    rules = scope.rules
    roles = {rules.rolls.xp: "xp", rules.inventory.money: "money", rules.bound("hp"): "hp"}
    return _BY_ROLE.get(roles.get(name, field.type), ())


@once
def field(scope: Scope, sheet: Character, *types: str) -> Finder:
    """A field that can be changed, of any of those types, as a user would type its id."""
    state = scope.state
    declared = {
        name: f
        for name, f in fields.declared(state, sheet).items()
        if not f.derive and (f.type in types or not types)
    }
    members = [
        name
        for family, f in declared.items()
        if f.per and f.per != "character"
        for name in fields.members(state, sheet, family, f)
    ]
    terms = [
        _term(scope, "fields", name, f.name, *_role_words(scope, name, f))
        for name, f in declared.items()
        if not f.per or f.is_aimed
    ]
    terms += (Term(name, (), (typed,)) for typed, name in fields.spellings(state, sheet, members))
    of_people = [name for name, f in declared.items() if f.per == "character"]
    family = named_fields(scope, sheet, "a field", of_people)
    other = scope.character.only(lambda name: name != sheet.name)
    return either(
        "a field",
        scope.among("a field", terms, whole=True),
        finders.joined(family, other, between="with to for on toward", value=ids.member_field),
        finders.joined(other, family, value=lambda who, name: ids.member_field(name, who)),
    )


@once
def counted_field(scope: Scope, sheet: Character) -> Finder:
    """One that holds a number; or `hold`, for whichever they have."""
    named = field(scope, sheet, "counter", "stat", "boxes", "hold", "forward", "ongoing")
    any_hold = scope.among("", [Term(name, aliases=("hold",)) for name in offers.holds(scope.state, sheet)])
    return either("a field", named, any_hold.dearer(1), finders.joined(named, word(scope, "hold")))


def takes_a_number(scope: Scope, stem: str) -> bool:
    """Whether digits that are joined to this word are an amount: `2xp`, `hp7`, `3-harm`, `flood-1`."""
    rules = scope.rules
    declared = {name for kind in rules.fields.values() for name in kind}
    named = (*declared, *(alias for name in declared for alias in scope.also(f"fields.{name}")))
    clocks = (sheet.name for sheet in scope.state.active() if sheet.kind in world.COUNTDOWNS)
    last_words = (word for name in (*named, *clocks) for word in english.words_of(name)[-1:])
    return stem in _AMOUNTS or stem in map(english.stem, last_words)


def keys(scope: Scope, sheet: Character) -> Finder:
    """Their own, and the playbooks'."""
    named = (*(key.name for key in sheet.features_of("key")), *printed_keys(scope.rules))
    return scope.among("a key", dict.fromkeys(named))


def terse_field(scope: Scope, sheet: Character, word: str) -> str:
    """The number field that one word means to any command, or nothing."""
    with suppress(Refusal):
        name = fields.resolve(scope.state, sheet, word)
        found = fields.define(scope.state, sheet, name)
        return fields.typed_id(scope.state, name) if found and not found.holds_words else ""
    return ""


def define(scope: Scope, sheet: Character, typed: str) -> Field:
    """Of what `field` has found."""
    return fields.define(scope.state, sheet, typed) or Field()


def named_fields(
    scope: Scope, sheet: Character, what: str, wanted: Iterable[str], *, whole: bool = True
) -> Finder:
    """Return a finder of the wanted fields, by id, name or a table's other words."""
    terms = [_term(scope, "fields", name, define(scope, sheet, name).name) for name in wanted]
    return scope.among(what, terms, whole=whole)


@once
def stat(scope: Scope, sheet: Character, *offered: str) -> Finder:
    """`cool` or `+cool`; and in plain English, a field that only one stat is worked out from: dexterity."""
    stats = list(dict.fromkeys((*offered, *fields.stats(scope.state, sheet))))

    def find_terse(tokens: Tokens, at: int) -> Iterator[Found]:
        word = tokens[at].key.removeprefix("+")
        signed = names.matching_ids(word, stats) if word != tokens[at].key else []
        yield from (Found(at + 1, name, LATER_WORD) for name in stats if name == word or [name] == signed)

    if scope.terse:
        return Finder("a stat", find_terse, lambda: stats)
    declared = fields.declared(scope.state, sheet)
    terms = []
    for name in stats:
        sources = (n for n in declared if n.startswith(name) and n in define(scope, sheet, name).derive)
        terms.append(_term(scope, "fields", name, "", *sources))
    return scope.among("a stat", terms, whole=True)


@lru_cache(maxsize=2048)
def _initials(name: str) -> tuple[str, ...]:
    """`sbf`, `h&s`, `dd`."""
    words = english.words_of(name)
    letters = "".join("&" if word == "and" else word[0] for word in words)
    return (letters,) if len(words) > 1 and letters not in english.COMMON else ()


@once
def moves(scope: Scope, sheet: Character) -> Finder:
    """A move that they would have to learn is known only by its whole name, until they have."""
    terms = []
    for key, move in offers.moves(scope.state, sheet).items():
        if scope.terse or not move.learned or ids.keyed_line("move", key) in sheet.features:
            terms.append(_term(scope, "moves", key, move.name, *_initials(move.name)))
        else:
            terms.append(Term(key, (), (key, move.name, *scope.also(f"moves.{key}"))))
    return scope.among("a move", terms)


def modifiers(scope: Scope, key: str, move: Move) -> Finder:
    """Return a finder of a move's modifiers."""
    terms = [Term(m.id, (m.id,), hints=(m.text, *scope.also(f"moves.{key}.{m.id}"))) for m in move.modifiers]
    return scope.among("a modifier", terms)


def options(scope: Scope, sheet: Character, key: str, listed: Iterable[Option]) -> Finder:
    """By id or by what they say; or by the field that one would change: `scared` for `condition:scared`."""
    listed = list({option.id: option for option in reversed(list(listed))}.values())[::-1]
    texts = {option.id: option.text for option in listed}
    terms = [
        Term(word, (word,), hints=(texts[word], *scope.also(f"moves.{key}.{word}")))
        if word in texts
        else Term(word, (word,), ("neither", "nothing else", "nothing") if word == "none" else ())
        for word in offers.option_words(scope.state, sheet, listed)
    ]
    return scope.among("an option", terms)


def tidied_picks(scope: Scope, sheet: Character, move: Move, picked: list[str], *, twice: bool) -> list[str]:
    """An option that is said twice over, or along with the field that stands for it, is picked once.

    One that stands alone is picked `twice` if the line has that word.
    """
    by_id = {option.id: option for option in move.all_options()}
    details = {word for word in picked if word not in by_id} - {"none"}
    kept: list[str] = []
    for word in picked:
        option = by_id.get(word)
        is_said_already = option and option.repeat != "freely" and word in kept
        is_stood_for = option and details & {*offers.option_words(scope.state, sheet, [option])}
        if not (is_said_already or is_stood_for):
            kept.append(word)
    return kept * 2 if twice and len(kept) == 1 else kept


def _items(scope: Scope, what: str, items: dict[str, Item]) -> Finder:
    return scope.among(what, [_term(scope, "items", key, item.name) for key, item in items.items()])


def listed(scope: Scope) -> Finder:
    """Return a finder of the items in the rules."""
    return _items(scope, "an item", scope.rules.items)


@once
def carried(scope: Scope, sheet: Character) -> Finder:
    """Return a finder of the items that this character carries."""
    return _items(scope, "something carried", {key: held.item for key, held in sheet.items.items()})


@once
def weapon(scope: Scope, sheet: Character) -> Finder:
    """What they carry goes first, even by part of its name."""
    if scope.terse:
        items = {key: held.item for key, held in sheet.items.items()} | scope.rules.items
        return _items(scope, "a weapon", items)
    return either("a weapon", carried(scope, sheet), listed(scope).dearer(SPAN // 2))


def levels(scope: Scope, declared: dict[str, Field]) -> Finder:
    """Return a finder of the words that these fields can hold, such as `large`."""
    return scope.among("", [level for f in declared.values() for level in f.levels], whole=True)


def word(scope: Scope, value: str, *spellings: str) -> Finder:
    """One set word, which a terse line may cut short."""
    return scope.among("", [Term(value, spellings or (value,))], whole=True)


def someone_else(scope: Scope, sheet: Character, finder: Finder, *, source: bool = False) -> Finder:
    """Anyone but the subject, where the name starts no clause. After `from` or `by` it is a `source`."""

    def find(tokens: Tokens, at: int) -> Iterator[Found]:
        before = next((token for token in reversed(tokens[:at]) if token.stem not in english.ARTICLES), None)
        if before and before.key in ("from", "by") and not (source or scope.terse):
            return
        for found in finder.find(tokens, at):
            following = tokens[found.end] if found.end < len(tokens) else None
            if found.value != sheet.name and (scope.terse or not _starts_a_clause(before, following)):
                yield found

    def others() -> Iterator[str]:
        return (
            one.name for one in scope.state.active() if one is not sheet and world.is_a_creature(one.kind)
        )

    return finder._replace(find=find, offers=others)


def _starts_a_clause(before: Token | None, following: Token | None) -> bool:
    if not (before and following):
        return False
    is_set_off = before.is_a_joiner or before.kind in ("number", "faces")
    has_a_verb = following.stem in ("be", "have") or following.starts_a_deed
    return is_set_off and (has_a_verb or (before.is_a_joiner and following.kind in ("word", "signed")))
