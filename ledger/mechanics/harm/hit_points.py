"""Hit points: how anyone but a PC takes a blow, in a game of harm boxes."""

from msgspec.structs import replace

from ledger.domain import fields, names
from ledger.domain.decide import Draft
from ledger.domain.errors import Refusal, leave_out
from ledger.domain.objections import objection
from ledger.domain.parts import Term
from ledger.domain.state import Blow, Character, State
from ledger.mechanics.harm.commands import Harm
from ledger.mechanics.harm.events import HarmSuffered
from ledger.mechanics.sheets import tally
from ledger.rulesets.checking import Faults, Sheets, checks, known, roles
from ledger.rulesets.model import Ruleset

_ROLES = ("harm", "hp")

_PIERCED = objection("pierced", "The blow pierces what armor {who} has left.")
_OVERSOAKED = objection("oversoaked", "That soaks {amount} from a blow of {found} harm.")
_NPC_SOAK_LIMIT = objection("npc-soak-limit", "An NPC soaks with one of {name}, and 1 armor.")


def is_out(state: State, character: Character) -> bool:
    """Say whether a character has taken as much harm as they have hit points."""
    harm, hp = (fields.stored_number(state, character, state.rules.bound(role)) for role in _ROLES)
    return harm >= max(hp, 1)


fields.facts["out"] = fields.Fact(is_out, _ROLES)


def check_pierced(draft: Draft, blow: Blow, armor_left: int) -> None:
    """Object to soaking with armor that the blow pierces."""
    if 0 < armor_left <= blow.pierces:
        draft.object(_PIERCED(blow.who), "Soak it another way.")


def needed(draft: Draft, blow: Blow, soaks: tuple[str, ...]) -> tuple[str, ...]:
    """Return the soaks to pay for, objecting to more than the harm unless the program just rolled it.

    To refuse then would throw its dice again, so those that are too many are left unused.
    """
    if blow.entry == draft.number and blow.dice and blow.dice.by_program:
        return soaks[: blow.harm]
    if len(soaks) > blow.harm:
        draft.object(_OVERSOAKED(blow.who, amount=len(soaks), found=blow.harm), "Soak less.")
    return soaks


def record_soaked(draft: Draft, blow: Blow, terms: list[Term]) -> int:
    """Record what is left of a blow once each of these has taken 1 off, and return it."""
    left = max(blow.harm - len(terms), 0)
    draft.emit(HarmSuffered(blow.who, blow.entry, left, blow.by, tuple(terms)))
    return left


def suffer(draft: Draft, blow: Blow, command: Harm) -> Harm:
    """Take a blow off hit points, and return the command with its soaks settled."""
    who = blow.who
    if command.marks or command.text:
        template = "{who} has hit points, not boxes."
        raise Refusal("has-hit-points", template, leave_out("marks", "injury"), who=draft.name(who))
    ways, armor = draft.rules.harm.npc_soaks, draft.rules.bound("armor")
    soaks = tuple(
        names.match_id(word, (*ways, armor), "way for an NPC to soak harm called") for word in command.soaks
    )
    if soaks.count(armor) > 1 or len(soaks) - soaks.count(armor) > 1:
        draft.object(_NPC_SOAK_LIMIT(name=names.either(ways), amount=len(soaks)), "Soak less.")
    used = needed(draft, blow, soaks)
    for _ in range(used.count(armor)):
        check_pierced(draft, blow, draft.value(who, armor))
        tally.spend(draft, who, armor, 1)
    left = record_soaked(draft, blow, [Term(-1, draft.label(who, soak)) for soak in used])
    tally.gain(draft, who, draft.rules.bound("harm"), left)
    return replace(command, soaks=soaks)


@roles
def _roles(rules: Ruleset) -> tuple[str, ...]:
    return _ROLES if rules.harm.style == "boxes" or rules.derives("out") else ()


@checks
def _check_out(sheets: Sheets) -> Faults:
    for key, sheet in sheets.deriving("out"):
        for role in _ROLES:
            yield from known(key, sheets.rules.bound(role), sheet.writable, "number field called")
