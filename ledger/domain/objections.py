"""What the rules can have against an entry that the GM may overrule, and how each is said."""

from ledger.domain import fields
from ledger.domain.entry import Objection
from ledger.domain.names import plural
from ledger.domain.state import State

TEMPLATES = {
    "retired": "{who} has retired.",
    "out-of-range": "{who}'s {field} can't be {found}.",
    "no-room": "{who} has no free box of {field}.",
    "little-room": "{who} has only {boxes} of {field}.",
    "not-enough": "{who} has {found} {field}, and that takes {amount}.",
    "nothing-to-clear": "{who} has no {field} to clear.",
    "little-to-clear": "{who} has {found} {field} to clear.",
    "not-a-pc": "{who} is not a PC, and only PCs make moves.",
    "made-already": "{who} has made {name} this session.",
    "helps-twice": "{who} has already weighed in on that roll.",
    "too-few-picks": "{name} takes {found} or more picks before the roll.",
    "pick-too-many": "That is a pick too many: {name} allows {found} here.",
    "no-picks-left": "That is a pick too many: {name} has no picks left.",
    "picked-already": "'{name}' has been picked already.",
    "does-not-apply": "'{name}' applies by itself, and doesn't now.",
    "counts-once": "Only one {field} counts on a roll.",
    "stake-too-high": "{name} takes at most {found} {field}.",
    "marks-first": "{who} marks {field} before any other.",
    "rules-lack-field": "These rules have no place for {who}'s {field}.",
    "too-many-needs": "A level holds at most {found} requirements.",
    "goal-dropped": "'{goal}' was given up.",
    "need-done": "'{goal}' is already done.",
    "need-has-parts": "'{goal}' has several parts.",
    "trait-too-small": "{who} has {found} marks of {field}.",
    "bond-exists": "{who} already has a bond with {line}.",
    "key-taken": "{who} already has the key {line}.",
    "soak-limit": "At most {found} harm can be soaked.",
    "soaks-once": "'{name}' soaks only once.",
    "npc-soak-limit": "An NPC soaks with one of {name}, and 1 armor.",
    "pierced": "The blow pierces what armor {who} has left.",
    "too-many-marks": "That marks {amount} boxes for {found} harm.",
    "needless-debility": "That blow doesn't pass the danger line, so it needs no debility.",
    "not-mundane": "'{name}' is not mundane gear.",
    "not-burdened": "'{name}' is burdensome, and {who} is not burdened.",
    "held-on-another": "{who}'s {field} is not on this target.",
    "harm-rolled": "{who} has made {name} for that blow already.",
    "like-a-playbook": "There is no playbook '{name}'.",
    "like-a-tag": "There is no tag '{name}'.",
    "like-a-key": "No playbook has a key called '{name}'.",
    "like-a-form": "{who} has mastered no form called '{name}'.",
    "unread-number": "No rule reads the tag '{name}', so its number would count for nothing.",
    "idle-tag": "The tag '{name}' would count for nothing in this blow.",
    "oversoaked": "That soaks {amount} from a blow of {found} harm.",
    "edge-late": "That pick is for the blow of {who}'s {name}, which has been struck without it.",
    "edge-stale": "That pick is for the blow of {who}'s {name}, whose scene is over.",
    "harm-late": "That pick is for a blow that {who} took before their latest.",
    "not-rollable": "{who}'s {field} has to be dice that can be rolled.",
    "no-side": "Neither side is known to fight for {who}, so nothing from {name} would count.",
    "undisclosed": "The GM ruled it so.",
}


def facts(state: State, objection: Objection) -> dict[str, object]:
    """Its facts, with each reference looked up."""
    character = state.characters.get(objection.who)
    label = character.lines.get(objection.line) if character else None
    need = state.need(objection.goal)
    return {
        "who": state.name(objection.who),
        "field": fields.label(state, character, objection.field),
        "line": state.spell(label) if label else "that",
        "goal": need.text if need else "a goal",
        "name": objection.name,
        "amount": objection.amount,
        "found": objection.found,
        "boxes": plural(objection.found, "free box", "free boxes"),
    }


def sentence(state: State, objection: Objection) -> str:
    template = TEMPLATES.get(objection.code)
    return template.format_map(facts(state, objection)) if template else objection.said or objection.code
