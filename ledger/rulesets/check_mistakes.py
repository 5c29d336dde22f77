"""Faults that leave a ruleset playable, but not as its writer meant.

A file is refused for one. Rules that a campaign has stored are not, since they are what was played.
"""

from collections.abc import Iterator

from ledger.domain import names
from ledger.rulesets.check_creation import check_creation
from ledger.rulesets.check_ruleset import every_role
from ledger.rulesets.checking import Fault, Faults
from ledger.rulesets.dice_fields import can_be_rolled
from ledger.rulesets.model import Ruleset


def likely_mistakes(rules: Ruleset) -> Faults:
    """Yield a fault for each field that looks misspelt, or is rolled as dice and given something else."""
    yield from _misspelt(rules)
    yield from _several_on_one_box(rules)
    yield from check_creation(rules)
    for key, kind, name, words in _words_given(rules):
        if not can_be_rolled(rules, kind, name, words):
            yield Fault(key, f"{name} has to be dice that can be rolled", 'Give dice, such as "d6".')


def _misspelt(rules: Ruleset) -> Faults:
    """Yield the fields that look meant for a role, unless the role is expressly bound to its own id."""
    read = {rules.bound(role): role for role in every_role(rules)}
    for kind, fields in rules.fields.items():
        for name, role in read.items():
            if name in fields or rules.reads.get(role) == role:
                continue
            others = [other for other in fields if other not in read and other[:1] == name[:1]]
            if close := names.close_to(name, others):
                problem = f"the rules read '{name}', so this field counts for nothing there"
                advice = f'Add reads.{role} = "{close}" to use it'
                otherwise = f', or reads.{role} = "{role}" not to.' if name == role else ", or rename it."
                yield Fault(f"fields.{kind}.{close}", problem, advice + otherwise)


def _several_on_one_box(rules: Ruleset) -> Faults:
    """Yield each move that would put two marks in one box, where two fields must be meant."""
    for key, move in rules.moves.items():
        for effect in move.effects:
            if effect.do == "mark" and isinstance(effect.amount, int) and effect.amount > 1:
                sheet = rules.fields.get("pc", {}).items()
                among = [field for name, field in sheet if not {name, field.group}.isdisjoint(effect.among)]
                if among and all(field.type == "boxes" and field.boxes == 1 for field in among):
                    problem = f"no {names.either(effect.among)} has room for {effect.amount} marks"
                    advice = (
                        f"For that many different ones, write count = {effect.amount} in place of amount."
                    )
                    yield Fault(f"moves.{key}", problem, advice)


def _words_given(rules: Ruleset) -> Iterator[tuple[str, str, str, str]]:
    """Yield each place where the rules put words in a field: its key, kind of sheet, field and words."""
    for kind, fields in rules.fields.items():
        for name, field in fields.items():
            if field.type == "choice":
                yield from ((f"fields.{kind}.{name}.levels", kind, name, level) for level in field.levels)
            elif field.type == "text":
                yield f"fields.{kind}.{name}.default", kind, name, str(field.default or "")
    books = ((f"playbooks.{key}", "pc", book.set) for key, book in rules.playbooks.items())
    monsters = ((f"monsters.{key}", monster.kind, monster.set) for key, monster in rules.monsters.items())
    for key, kind, values in (*books, *monsters):
        for name, value in values.items():
            if (given := rules.fields.get(kind, {}).get(name)) and given.type == "text":
                yield f"{key}.set.{name}", kind, name, str(value)
    for key, move in rules.moves.items():
        for effect in (effect for effect in move.effects if effect.do == "set"):
            yield f"moves.{key}", rules.shared if effect.who == "shared" else "pc", effect.field, effect.text
