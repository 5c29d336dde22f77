"""Who is in the campaign: `add pc Sister Agnes`, `new gang The Pale Riders, 3-harm`, `retire clover`."""

import re
from collections.abc import Iterator
from functools import partial

from cli.prompt.grammar import english, finders, vocabulary
from cli.prompt.grammar.finders import COUNT, NUMBER, SIGNED, joined
from cli.prompt.grammar.frames import Clause, Filled, Frame, Shape, Slot, saying
from cli.prompt.grammar.scope import Scope
from cli.prompt.grammar.terms import PART, SPAN, Finder, Found, Term, either, phrases
from cli.prompt.grammar.tokens import Token, Tokens
from cli.prompt.reading import Command
from ledger.domain import world
from ledger.domain.state import Character
from projections.words import nouns

_KINDS = {
    "pc": ("player character", "hero", "player"),
    "npc": ("monster", "enemy", "foe", "creature", "villain", "hireling"),
    "place": ("location", "town", "village", "city", "steading", "dungeon"),
    "clock": ("countdown", "countdown clock", "timer"),
    "faction": ("organization", "organisation", "guild", "cult"),
    "vehicle": ("car",),
}
_ADDING = "add, new, create, make, start, introduce, meet, enter, set up, spawn"
_RENAMING = "rename, called, real name be, name be, go by, known as"
_COMINGS = {
    "retire": "retire, leave the game, leave the campaign, leave for good, leave play, out of play",
    "session absent": """absent, away, not here, out tonight, missing tonight, session absent, player leave,
        player have to leave, player have left, player go home, out for, cannot make it""",
    "session present": "present, back at the table, session present, player arrive, player be back",
    "reveal": "reveal, unhide",
    "hide": "hide, conceal",
}
_OWNING = {"owns": "own, lead, take over, command", "belongs": "belong to, be"}


def _is_a_word(token: Token) -> bool:
    """The Two of Two Fingers is one, and so is a droid's D4."""
    return token.kind == "word" or (token.kind in ("number", "dice") and token.text.istitle())


def _find_name(scope: Scope, of_one: bool, tokens: Tokens, at: int) -> Iterator[Found]:
    """Words up to a pause. If the first has a capital, so have the others that matter."""
    first = tokens[at]
    if first.kind == "quoted":
        yield Found(at + 1, first.text, 1)
    is_no_name = first.text.islower() and (first.stem in english.PRONOUNS or first.text in ("a", "an", "to"))
    if not _is_a_word(first) or is_no_name:
        return
    has_capitals, words = first.text[0].isupper(), 0
    for end, token in enumerate(tokens[at:], at + 1):
        starts_a_word = end == at + 1 or scope.line[token.start - 1].isspace()
        is_glue = starts_a_word and token.stem in english.GLUE
        is_prose = starts_a_word and has_capitals and token.text[0].islower() and not is_glue
        ends_it = token.text in ("called", "named") or (of_one and token.stem == "and")
        if not (_is_a_word(token) or token.kind == "number") or is_prose or ends_it:
            return
        words += starts_a_word and not is_glue
        if not re.match(r"[^\s,;:.!?)]", scope.line[token.end :]) and not (is_glue and token.text.islower()):
            cost = SPAN + words * (2 if has_capitals else 8) + (0 if _is_a_word(token) else SPAN)
            yield Found(end, scope.text(tokens[at:end]), cost)


def _name(scope: Scope, *, of_one: bool = True) -> Finder:
    return Finder("a name", partial(_find_name, scope, of_one))


def _kinds(scope: Scope) -> Finder:
    kinds = dict.fromkeys((*scope.rules.fields, *world.KINDS))
    return scope.among("a kind", [Term(kind, (kind,), _KINDS.get(kind, ())) for kind in kinds], whole=True)


def _starting_value(scope: Scope, kind: str) -> Finder:
    """`hp=7`, `hp 7`, `7 hp`, `large`. For one who deals a fixed harm, `3-harm` is that."""
    rules, declared = scope.rules, scope.rules.fields.get(kind, {})
    field = vocabulary.field(scope, Character("", kind, "", ""))
    levels = vocabulary.levels(scope, declared)
    value = either("", NUMBER, SIGNED, finders.of_kind("", "dice", "quoted"), levels)
    size, weapon = rules.bound("size"), rules.bound("weapon")

    def before_its_field(amount: str, name: str) -> str:
        return f"{weapon if name == rules.bound('harm') and weapon in declared else name}={amount}"

    found = [
        joined(field, value, between="= : of", value="{}={}".format).dearer(-SPAN),
        joined(value, field, value=before_its_field),
        levels.only(lambda level: size in declared and level in declared[size].levels).giving(
            f"{size}={{}}".format
        ),
    ]
    if kind in world.COUNTDOWNS:
        found.append(
            NUMBER.where(lambda tokens, at: tokens[at].key.isdigit()).giving("segments={}".format).dearer(2)
        )
    return either("", *found).unlisted().called("a starting value, such as hp=4")


def _description(scope: Scope) -> Finder:
    def is_set_off(tokens: Tokens, at: int) -> bool:
        is_prose = tokens[at].text.islower() and all(t.kind in ("word", "pause", "flag") for t in tokens[at:])
        return is_prose and (tokens[at - 1].kind == "pause" or tokens[at].stem in english.ARTICLES)

    return (
        finders.text(scope, "", to_the_end=True).where(is_set_off).giving("about={}".format).costing(3 * SPAN)
    )


@Frame(saying(_ADDING), subject="none")
def _add(clause: Clause) -> Shape | None:
    """`make` and `start` have many senses, and so need the kind."""
    is_vague = clause.verb in ("make", "start", "set up") and clause.first(_kinds(clause.scope)) is None
    return None if is_vague else _adding(clause)


@Frame(subject="none")
def _kind_first(clause: Clause) -> Shape | None:
    """`NPC: Tum Tum`, `place Eel Market`."""
    is_a_label = any(token.key == ":" or token.text.istitle() for token in clause.own[1:2])
    return (
        _adding(clause)
        if is_a_label and not clause.start and clause.first(_kinds(clause.scope)) == clause.start
        else None
    )


def _adding(clause: Clause) -> Shape:
    scope, kinds = clause.scope, _kinds(clause.scope)
    at = clause.first(kinds)
    kind = "npc" if at is None else next(iter(kinds.find(clause.tokens, at))).value
    books = [Term(key, (key, book.name)) for key, book in scope.rules.playbooks.items() if kind == "pc"]
    copies = COUNT.where(lambda tokens, at: not _is_a_word(tokens[at]) and world.is_a_creature(kind))
    slots = [
        Slot("kind", kinds.only(lambda found: found == kind).costing(1), "as"),
        Slot("name", _name(scope, of_one=world.is_a_creature(kind)), "call name for", needed=True),
        Slot("--copies", copies.unlisted()),
        Slot("--set", _starting_value(scope, kind), "with have", many=True),
        Slot("about", _description(scope)),
        Slot("--playbook", scope.among("a playbook", books, whole=True), "as play playbook"),
        Slot("--owner", scope.character.unlisted().dearer(PART), "own by lead led", bare=False),
        Slot("--secret", phrases("", "secret, hidden", "--secret")),
    ]

    def build(filled: Filled) -> Iterator[Command]:
        name = filled.one("name")
        if "--copies" in filled:
            if not _is_counted_first(clause, name):
                return
            name = nouns.one_of(name)
        if "kind" in filled or (kind == "npc" and {"--copies", "--set"} & set(filled)):
            filled.setdefault("--set", []).extend(filled.get("about", ()))
            yield ("add", kind, name, *filled.flags())

    return Shape(slots, build, "new each")


def _is_counted_first(clause: Clause, name: str) -> bool:
    """`3 goblins` and `goblin x3` are copies, and `goblin 3` is a name."""
    place = clause.scope.line.rfind(name)
    return any(
        token.kind == "times" or (token.kind == "number" and token.start < place) for token in clause.own
    )


@Frame(saying(_RENAMING))
def _rename(clause: Clause) -> Shape:
    name = Slot("name", _name(clause.scope), "to as", needed=True)
    return Shape([name], lambda filled: [("rename", clause.who, filled.one("name"))], "rename actually")


@Frame(saying(_COMINGS), verb_anywhere=True)
def _coming_or_going(clause: Clause) -> Shape | None:
    """`the troll hides` is a thing that it does, and no order."""
    if clause.verb == "hide" and not clause.is_an_order:
        return None
    idle = "tonight today session week mark to from player take for rest of night evening"
    return Shape([], lambda filled: [(*clause.verb.split(), clause.who)], idle)


@Frame(saying(_OWNING))
def _own(clause: Clause) -> Shape:
    """`keeler owns the hyenas`, `the hyenas are keeler's gang`."""
    scope = clause.scope
    other = vocabulary.someone_else(scope, clause.sheet, scope.character).unlisted()

    def build(filled: Filled) -> Iterator[Command]:
        one = filled.one("other")
        owner, thing = (clause.who, one) if clause.verb == "owns" else (one, clause.who)
        is_said = clause.verb == "owns" or clause.has("belong") or "kind" in filled
        is_a_thing = scope.who(thing).sheet.kind not in ("pc", "npc") or not clause.has("lead command take")
        if is_said and is_a_thing and scope.who(owner).sheet.kind == "pc":
            yield ("own", owner, thing)

    return Shape([Slot("other", other, needed=True), Slot("kind", _kinds(scope).unlisted())], build)
