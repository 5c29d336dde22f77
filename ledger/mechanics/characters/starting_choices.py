"""What a playbook leaves a new PC to choose."""

from collections.abc import Iterator

from ledger.domain import names
from ledger.domain.advice import Played, adviser
from ledger.domain.errors import Notice, remedy
from ledger.domain.state import Character
from ledger.mechanics.characters.cast import Add
from ledger.mechanics.characters.events import CharacterAdded
from ledger.mechanics.characters.playbooks import PlaybookTaken
from ledger.rulesets.checking import Faults, Sheets, checks, known
from ledger.rulesets.model import Ruleset, StartingChoice


def choices_of(rules: Ruleset, sheet: Character) -> tuple[StartingChoice, ...]:
    """Return all the choices that a PC's playbook gives."""
    return rules.playbook(sheet.playbook).choices if sheet.kind == "pc" else ()


@adviser
def _left_to_choose(played: Played) -> Iterator[Notice]:
    if isinstance(played.command, Add) and played.command.is_made:
        return
    for event in (*played.all(CharacterAdded), *played.all(PlaybookTaken)):
        sheet = played.after.characters[event.who]
        for choice in choices_of(played.after.rules, sheet):
            ways = [remedy("learn", who=sheet.name, move="MOVE")] if choice.moves else []
            ways += [remedy("get-item", who=sheet.name)] if choice.items else []
            among = names.either((*choice.moves, *choice.items))
            yield Notice(
                "to-choose", "{text}: {among}." if ways else "{text}", *ways, text=choice.text, among=among
            )


@checks
def _check_choices(sheets: Sheets) -> Faults:
    rules = sheets.rules
    for key, book in rules.playbooks.items():
        for choice in book.choices:
            for move in choice.moves:
                yield from known(f"playbooks.{key}.choices", move, book.offers, "move in its offers called")
            for item in choice.items:
                yield from known(f"playbooks.{key}.choices", item, rules.items, "item")
