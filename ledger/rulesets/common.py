"""Rules that most games have, and that one from elsewhere may lack. Each is added as a house file."""

from collections.abc import Callable
from typing import Any, NamedTuple

from ledger.rulesets.field import Field, Rollover
from ledger.rulesets.model import Ruleset

_House = dict[str, Any]
_USUAL_HARM = 6
_USUAL_XP = 5


class CommonRule(NamedTuple):
    """What a rule does, whether a game has it, and what adds it. That is given a number, or else 0."""

    text: str
    is_in: Callable[[Ruleset], bool]
    house_file: Callable[[Ruleset, int], _House]


def _xp(rules: Ruleset) -> Field:
    return rules.fields["pc"].get(rules.rolls.xp, Field(name="XP", group="purse"))


def _miss_xp(rules: Ruleset, amount: int) -> _House:
    return {"rolls": {"miss_xp": amount or 1}, "fields": {"pc": {rules.rolls.xp: _xp(rules)}}}


def _improvement(rules: Ruleset, full: int) -> _House:
    xp, earned = _xp(rules), rules.improvements.field
    room = xp.boxes if xp.type == "boxes" else xp.max
    at = full or (room if isinstance(room, int) and room > 1 else _USUAL_XP)
    held = rules.fields["pc"].get(earned, Field())
    if held.holds_words or held.type == "boxes":  # it only has that name
        earned, held = "improvements-earned", Field()
    track = Field(name=xp.name, group=xp.group, rollover=(Rollover(at=at, to=0, gain=earned),))
    return {"improvements": {"field": earned}, "fields": {"pc": {rules.rolls.xp: track, earned: held}}}


def _harm_track(rules: Ruleset, boxes: int) -> _House:
    key, sheets = rules.bound("harm"), {kind: rules.fields.get(kind, {}) for kind in ("pc", "npc")}
    if any(key in sheet and sheet[key].holds_words for sheet in sheets.values()):
        key = "harm-track"
    fields = {}
    for kind, sheet in sheets.items():
        had = sheet.get(key, Field())
        count = boxes or (had.boxes if had.type == "boxes" else _USUAL_HARM)
        fields[kind] = {key: Field(type="boxes", boxes=count, name=had.name or "Harm", group="harm")}
    return {"harm": {"style": "clock"}, "fields": fields, "reads": {"harm": key} if key != "harm" else {}}


COMMON = {
    "miss-xp": CommonRule("mark XP on a miss", lambda rules: rules.rolls.miss_xp > 0, _miss_xp),
    "harm-track": CommonRule(
        "a track of boxes that blows and other harm fill", lambda rules: bool(rules.harm.style), _harm_track
    ),
    "improvement": CommonRule(
        "an improvement when XP is full",
        lambda rules: bool(_xp(rules).rollover) or rules.improvements.field == rules.rolls.xp,
        _improvement,
    ),
}


def lacking(rules: Ruleset) -> list[str]:
    """Return the common rules that a game lacks, if it is not built in and so may want them."""
    return [] if rules.base else [key for key, rule in COMMON.items() if not rule.is_in(rules)]
