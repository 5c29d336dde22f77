"""The checks of what a new PC chooses."""

from ledger.rulesets.checking import Fault, Faults, known
from ledger.rulesets.model import Ruleset, StartingChoice


def check_creation(rules: Ruleset) -> Faults:
    """Yield the faults in a file's own choices.

    A built-in game's may name what the file has removed, which is then simply not offered.
    """
    from ledger.rulesets import loader  # which imports the checks

    inherited = loader.builtin(rules.base).creation if rules.base in loader.GAMES else {}
    for key, choice in rules.creation.items():
        if choice != inherited.get(key):
            yield from check_choice(f"creation.{key}", choice, rules)
    for key, book in rules.playbooks.items():
        for choice in book.choices:
            yield from check_choice(f"playbooks.{key}.choices", choice, rules)


def check_choice(key: str, choice: StartingChoice, rules: Ruleset) -> Faults:
    """Yield the faults in one choice."""
    sheet = {name: field for name, field in rules.fields.get("pc", {}).items() if not field.derive}
    counters = [name for name, field in sheet.items() if field.type == "counter" and not field.per]
    groups = [field.group for field in sheet.values() if field.group]
    for part, named, among, what in (
        ("playbooks", choice.playbooks, rules.playbooks, "playbook"),
        ("moves", choice.moves, [name for name, move in rules.moves.items() if move.learned], "learned move"),
        ("items", choice.items, rules.items, "item"),
        ("kits", [name for kit in choice.kits for name in kit], (*rules.items, *counters), "item or counter"),
        ("fields", choice.fields, (*sheet, *groups, "about", "pronouns"), "field or group"),
    ):
        for name in named:
            yield from known(f"{key}.{part}", name, among, what)
    if not all(kit and min(kit.values()) > 0 for kit in choice.kits):
        yield Fault(f"{key}.kits", "a kit has nothing of something", "Give 1 or more of each thing.")
    if sum(map(bool, (choice.moves or choice.items or choice.kits, choice.of, choice.fields))) > 1:
        yield Fault(key, "this is several choices in one", "Give `of`, or `fields`, or things to pick.")
    filled = [field for name, field in sheet.items() if not {name, field.group}.isdisjoint(choice.fields)]
    count = sum(not (field.holds_words or field.per) for field in filled)
    if any(len(array) != count for array in choice.arrays):
        yield Fault(f"{key}.arrays", "each needs one number for each field", f"Give {count} in each.")
