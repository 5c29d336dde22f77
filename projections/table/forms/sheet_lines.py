"""Writing a line on a sheet outright, and taking one off: bonds, keys, traits, moves and highlights."""

from ledger.domain import fields, ids, limits
from ledger.domain.state import Character, State
from ledger.mechanics.bonds import AddBond, AddKey
from ledger.mechanics.characters.improvements import Highlight
from ledger.mechanics.characters.playbooks import TakePlaybook
from ledger.mechanics.features import Remove
from ledger.mechanics.moves.learning import Learn
from ledger.mechanics.traits import TraitRequest
from projections.table import offers
from projections.table.forms import picks
from projections.table.forms.model import SHEET_FORMS, Asked, Control, Form, Link, Option, buttons, links_for
from projections.words import wording


def links(state: State, sheet: Character) -> list[Link]:
    """Return links to those of these forms that a sheet has a use for in this game."""
    rules, is_a_pc = state.rules, sheet.kind == "pc"
    offered = (
        ("Write a bond", "bond", is_a_pc and "bonds" in rules.modules),
        ("Take a key", "key", is_a_pc and any(move.can("swap-key") for move in rules.moves.values())),
        ("Add a trait", "trait", is_a_pc and "traits" in rules.modules),
        ("Learn a move", "learn", is_a_pc and any(move.learned for move in rules.moves.values())),
        ("Highlight stats", "highlight", is_a_pc and rules.rolls.highlight),
        ("Take a line off", "remove", sheet.features or sheet.traits),
    )
    return links_for(sheet, *offered)


@SHEET_FORMS("bond")
def bond_form(asked: Asked) -> Form:
    """Return the form that writes a bond."""
    sheet = asked.sheet
    return Form(
        title=f"A bond for {sheet.name}",
        request=lambda: AddBond(
            sheet.id, asked.one("other") or asked.needed("with", "With whom?"), asked.one("text")
        ),
        controls=[
            Control("one", "with", "With", asked.others(only_pcs=True)),
            Control("text", "other", "Or with someone or something else"),
            Control("text", "text", "What it says"),
        ],
        finish=[buttons(write="Write it")],
    )


@SHEET_FORMS("key")
def key_form(asked: Asked) -> Form:
    """Return the form that takes a printed key, or one of the table's own."""
    sheet, own = asked.sheet, asked.one("name")
    printed = [Option(name, name, text) for name, text in offers.free_keys(asked.state)]
    return Form(
        title=f"A key for {sheet.name}",
        request=lambda: AddKey(sheet.id, own or asked.needed("key", "Which key?"), asked.one("text")),
        controls=[
            Control("one", "key", "From the playbooks", printed),
            Control("text", "name", "Or one of your own"),
            Control("text", "text", "What your own rewards"),
        ],
        finish=[buttons(take="Take it")],
    )


@SHEET_FORMS("trait")
def trait_form(asked: Asked) -> Form:
    """Return the form that adds a trait, or adds to one."""
    sheet = asked.sheet
    return Form(
        title=f"A trait for {sheet.name}",
        request=lambda: TraitRequest(
            sheet.id,
            asked.one("name"),
            asked.number("boxes"),
            asked.lines("qualities"),
            asked.lines("questions"),
        ),
        controls=[
            Control("text", "name", "A new trait, or one to add to"),
            Control("number", "boxes", "How many boxes, if not the usual"),
            Control("lines", "qualities", "Its qualities, one to a line"),
            Control("lines", "questions", "Its questions, one to a line"),
        ],
        finish=[buttons(add="Add it")],
    )


@SHEET_FORMS("learn")
def learn_form(asked: Asked) -> Form:
    """Return the form that gives a PC a move, with no improvement spent."""
    sheet, rules = asked.sheet, asked.state.rules
    own = rules.playbook(sheet.playbook).all_moves
    unknown = (key for key, move in rules.moves.items() if move.learned and not sheet.knows(key))
    moves = [
        Option(key, rules.moves[key].name, rules.moves[key].group)
        for key in sorted(unknown, key=lambda key: (key not in own, rules.moves[key].name))
    ]
    return Form(
        title=f"{sheet.name} learns a move",
        request=lambda: Learn(sheet.id, asked.needed("move", "Which move?")),
        lead=["This spends no improvement."],
        controls=[Control("one", "move", "Which move?", moves)],
        finish=[buttons(learn="Learn it")],
    )


@SHEET_FORMS("highlight")
def highlight_form(asked: Asked) -> Form:
    """Return the form that highlights some stats, and no others."""
    state, sheet = asked.state, asked.sheet
    stats = fields.stats(state, sheet)
    now = [s for s in stats if fields.number(state, sheet, ids.member_field(state.rules.rolls.highlight, s))]
    return Form(
        title=f"{sheet.name}'s highlighted stats",
        request=lambda: Highlight(sheet.id, tuple(asked.many("stat"))),
        controls=[Control("any", "stat", "Rolling these marks XP", picks.labelled(state, sheet, stats), now)],
        finish=[buttons(save="Save")],
    )


@SHEET_FORMS("remove")
def remove_form(asked: Asked) -> Form:
    """Return the form that takes a line or a trait off a sheet."""
    state, sheet = asked.state, asked.sheet
    lines = [
        *(Option(key, state.feature_name(line), line.kind) for key, line in sheet.features.items()),
        *(Option(key, trait.name, wording.trait_kind(trait)) for key, trait in sheet.traits.items()),
    ]
    return Form(
        title=f"Take a line off {sheet.name}'s sheet",
        request=lambda: Remove(sheet.id, asked.needed("line", "Which line?")),
        controls=[Control("one", "line", "Which?", lines[-limits.LIST :])],
        finish=[buttons(remove="Take it off")],
    )


@SHEET_FORMS("playbook")
def playbook_form(asked: Asked) -> Form:
    """Return the form that gives a PC another playbook."""
    sheet = asked.for_the_gm().sheet
    books = [Option(key, book.name) for key, book in asked.state.rules.playbooks.items()]
    return Form(
        title=f"{sheet.name}'s playbook",
        request=lambda: TakePlaybook(sheet.id, asked.one("name") or asked.needed("book", "Which playbook?")),
        lead=["What is on the sheet already stays."],
        controls=[Control("one", "book", "From the rules", books), Control("text", "name", "Or only a name")],
        finish=[buttons(take="Take it")],
    )
