"""What the frames for dealing, taking and healing harm have in common."""

from collections.abc import Iterator

from cli.prompt.grammar import finders, vocabulary
from cli.prompt.grammar.finders import NUMBER, SIGNED, joined
from cli.prompt.grammar.frames import Clause, Filled, Slot
from cli.prompt.grammar.scope import Scope
from cli.prompt.grammar.terms import NOTHING, Finder, Term, either, phrases
from cli.prompt.reading import Command, Commands
from ledger.dice.notation import looks_like_dice
from ledger.domain import fields, world
from ledger.domain.state import Character
from ledger.mechanics.harm import blows
from projections.table import offers

UNIT = phrases("", "harm, damage, dmg, wound, point of harm, point of damage, more harm, more damage")
AMOUNT = either("how much harm", NUMBER, finders.of_kind("", "dice"))
_MORE = SIGNED.only(lambda amount: amount.startswith("+")).giving(lambda amount: amount[1:])
SOME_HARM = joined(either("", AMOUNT, _MORE), UNIT).called("how much harm")

_PIERCING = """ap, armor piercing, piercing, ignores armor, no armor, through armor, past armor,
    bypasses armor, after armor"""


def can_be_hurt(clause: Clause) -> bool:
    """A terse line is left to be refused in the rules' own words."""
    return clause.scope.terse or world.is_a_creature(clause.sheet.kind)


def piercing(scope: Scope) -> Slot:
    """Return the slot for words that say armor doesn't help."""
    return Slot(
        "--ap",
        vocabulary.word(scope, "--ap", "ap") if scope.terse else phrases("", _PIERCING, "--ap"),
        terse=True,
    )


def common_slots(scope: Scope) -> list[Slot]:
    """Return the slots that the clauses about harm share."""
    last = vocabulary.word(scope, "last").in_full()
    return [
        Slot("--on", either("", finders.ENTRY, last if scope.terse else NOTHING), "on from", terse=True),
        Slot("--secret", vocabulary.word(scope, "--secret", "secret"), many=True, terse=True),
    ]


@vocabulary.once
def soaks(scope: Scope, sheet: Character) -> Finder:
    """Return a finder of the ways in which this character can soak harm."""
    rules = scope.rules.harm
    texts = rules.soaks if sheet.kind == "pc" else rules.npc_soaks
    terms = [
        Term(name, (name,), hints=(texts[name], *scope.also(f"harm.{name}")) if name in texts else ())
        for name in offers.soaks(scope.state, sheet)
    ]
    return scope.among("a way to soak it", terms)


def taking(scope: Scope, who: str, filled: Filled) -> Iterator[Commands]:
    """Harm of a given amount. Any dice are those of that amount, or else of the harm roll that follows."""
    amount, victim = filled.one("amount"), scope.who(who)
    faces = [] if looks_like_dice(amount) or scope.terse else filled.pop("--dice", [])
    taken = ("harm", who, *filter(None, [amount]), *filled.flags())
    if not faces:
        yield (taken,)
    elif not victim.crowd:
        harm_rolls = filter(scope.rules.answers_a_blow, offers.moves(scope.state, victim.sheet))
        if move := next(harm_rolls, ""):
            yield (taken, ("move", who, move, "--dice", *faces))


def is_healed_by_a_move(scope: Scope) -> bool:
    """Say whether the game heals by a move, and not by a command."""
    style = blows.styles.get(scope.rules.harm.style)
    return bool(style and not style.heal)


def healing(scope: Scope, who: str, amount: str) -> Command:
    """Where healing is a move, harm still comes off a count of it."""
    count = scope.rules.bound("harm")
    if is_healed_by_a_move(scope) and fields.define(scope.state, scope.who(who).sheet, count):
        return ("clear", who, count, amount)
    return ("heal", who, amount)
