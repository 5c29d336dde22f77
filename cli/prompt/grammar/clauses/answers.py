"""Answering an open choice: `blow defend`, `dremmer caves`, `kesh picks quick and quiet`."""

from collections.abc import Iterator
from typing import NamedTuple

from cli.prompt.grammar import english, finders, vocabulary
from cli.prompt.grammar.frames import Clause, Filled, Frame, Shape, Slot
from cli.prompt.grammar.terms import Finder, Found, either, phrases
from cli.prompt.grammar.tokens import Tokens
from cli.prompt.reading import Command
from ledger.domain.state import Choice
from ledger.mechanics.moves.choices import on_offer, recent_choices
from ledger.rulesets.move import Move, Option

_PICKING = "pick choose select opt answer ask option question want"
_IDLE = f"{_PICKING} take go with for get give have gm mc to of in on at what about should"
_DETAIL = finders.of_kind("", "detail")
_OWN, _ANYONES = 12, 4
"""How many open choices an answer can reach back over: its own character's, or with no name."""


class _Open(NamedTuple):
    choice: Choice
    move: Move

    def options(self) -> list[Option]:
        """Those on offer, and then those that a pick could open."""
        offered = [option for offer in self.choice.offers for option in on_offer(self.move, offer)]
        opened = (
            effect.list for option in offered for effect in option.effects if effect.do in ("offer", "ask")
        )
        return [*offered, *(option for name in opened for option in self.move.options_in(name))]


def _open_to(clause: Clause) -> list[_Open]:
    """The latest first. Only `ila picks …` reaches back beyond the start or end of a session."""
    state = clause.scope.state
    every = [state.choices[number] for number in sorted(state.choices)]
    choices = (every if clause.who and clause.has(_PICKING) else recent_choices(state))[::-1]
    found = (
        [one for one in choices if _has_a_say(clause.sheet.id, one)][:_OWN]
        if clause.who
        else choices[:_ANYONES]
    )
    return [
        _Open(choice, state.rules.moves[choice.move]) for choice in found if choice.move in state.rules.moves
    ]


def _has_a_say(who: str, choice: Choice) -> bool:
    is_theirs_to_answer = any(offer.reply or offer.by == "target" for offer in choice.offers)
    return who == choice.who or (who == choice.target and is_theirs_to_answer)


def _options(clause: Clause, open_choice: _Open, age: int) -> Finder:
    """`ila is scared` is about her sheet, whatever is open. `ila picks scared` is about the choice."""
    scope, choice = clause.scope, open_choice.choice
    sheet = scope.state.characters[choice.who]
    is_about_the_choice = not clause.who or clause.has(_PICKING)

    own_fields = vocabulary.field(scope, sheet)

    def find(tokens: Tokens, at: int) -> Iterator[Found]:
        as_fields = (
            () if is_about_the_choice else {(found.end, found.value) for found in own_fields.find(tokens, at)}
        )
        for found in (*named.find(tokens, at), *_DETAIL.find(tokens, at)):
            if (found.end, found.value) not in as_fields:
                yield Found(found.end, f"{choice.entry} {found.value}", found.cost + age)

    named = vocabulary.options(scope, sheet, choice.move, open_choice.options())
    return named._replace(find=find)


@Frame(subject="optional", to="for")
def _answer(clause: Clause) -> Shape | None:
    scope, choices = clause.scope, _open_to(clause)
    if not choices or (clause.who and clause.subject.crowd):
        return None
    options = either("an option", *(_options(clause, one, age) for age, one in enumerate(choices)))
    slots = [
        Slot("picks", options, "mark clear use tap lose off", many=True),
        Slot("twice", phrases("", "twice")),
    ]
    if clause.has("option") or not clause.has("take get give go have"):  # `troll takes 2` is harm
        numbers = finders.of_kind(
            "", "number", "faces", value=lambda t: str(english.NUMBERS.get(t.key, t.key))
        )
        slots.append(Slot("numbers", numbers, many=True))
    slots.append(Slot("numbers", finders.ORDINAL, many=True))
    if any(effect.rolls for one in choices for effect in one.move.effects):
        slots.append(Slot("--dice", finders.dice(scope).unlisted(), finders.ROLLED, bare=False))

    def build(filled: Filled) -> Iterator[Command]:
        entries = {pick.partition(" ")[0] for pick in filled.get("picks", ())}
        if "numbers" in filled:
            if not (entries or filled.passed):
                yield _pick(clause, choices[0].choice, filled["numbers"], filled)
        elif len(entries) == 1 and _is_mostly_the_answer(clause, filled):
            choice, move = next(one for one in choices if {str(one.choice.entry)} == entries)
            picks = [pick.partition(" ")[2] for pick in filled["picks"]]
            sheet = scope.state.characters[choice.who]
            picks = vocabulary.tidied_picks(scope, sheet, move, picks, twice="twice" in filled)
            yield _pick(clause, choice, picks, filled)

    return Shape(slots, build, _IDLE, colour=lambda at: True)


def _is_mostly_the_answer(clause: Clause, filled: Filled) -> bool:
    """One stray word in a sentence about something else picks nothing."""
    words = [token for token in clause.own if token.kind == "word" and not token.is_idle]
    return 2 * filled.passed <= sum(word.stem not in english.GLUE for word in words) - clause.named.is_said


def _pick(clause: Clause, choice: Choice, picks: list[str], filled: Filled) -> Command:
    is_understood = not clause.who and choice is recent_choices(clause.scope.state)[-1]
    return ("pick", *picks, *(() if is_understood else ("--on", str(choice.entry))), *filled.flags())
