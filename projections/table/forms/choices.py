"""Answering an open choice, an option to a tap."""

from collections.abc import Iterator

from ledger import requests
from ledger.domain.state import Choice
from ledger.mechanics.moves.choices import NONE, on_offer
from ledger.mechanics.moves.commands import may_answer
from ledger.rulesets.move import Move
from ledger.rulesets.move import Option as RulesOption
from projections.sheets.choices import choice_view
from projections.table.forms import picks
from projections.table.forms.model import FORMS, Asked, Control, Form, Option, gone
from projections.words.untyped import untyped


@FORMS("choice")
def choice_form(asked: Asked) -> Form:
    """Return the form that settles an open choice."""
    state, number = asked.state, asked.number("entry")
    if not may_answer(asked.seat, state, number) or state.choices[number].move not in state.rules.moves:
        raise gone("That choice has been settled meanwhile, or taken back.")
    choice = state.choices[number]
    offer, shown = choice.offers[0], choice_view(state, choice, asked.view.known())
    taken = {option.id for option in shown.options if option.taken}
    options = [one for one in on_offer(state.rules.moves[choice.move], offer) if one.id not in taken]
    controls = list(_controls(asked, choice, options))
    if choice.count(offer) >= offer.least or not controls:
        label = "No more" if choice.count(offer) else "None of these"
        controls.append(Control("buttons", "pick", options=[Option(NONE, label)]))

    def request() -> requests.Pick:
        pressed = asked.one("pick")
        throws = any(one.id == pressed and one.rolls for one in options)
        dice = asked.one("faces") if throws else ""
        return requests.Pick([picks.written(asked, pressed) or pressed], number, dice or None)

    return Form(
        title=f"{shown.who} · {shown.move}",
        fixed={"entry": number},
        request=request,
        lead=[*_picked_so_far(state.rules.moves[choice.move], choice), f"{shown.prompt}:"],
        controls=controls,
        basis=f"{offer.list} {len(choice.taken)}",
        secret=shown.secret,
    )


def _picked_so_far(move: Move, choice: Choice) -> Iterator[str]:
    for taken in choice.taken:
        yield from (f"✓ {untyped(one.text)}" for one in move.options_in(taken.list) if one.id == taken.option)


def _controls(asked: Asked, choice: Choice, options: list[RulesOption]) -> Iterator[Control]:
    state, sheet = asked.state, asked.state.characters[choice.who]
    if asked.seat.own_dice and any(option.rolls for option in options):
        yield Control("text", "faces", "Your own dice, for an option that rolls")
    for option in options:
        if ways := picks.details(state, sheet, option, choice.target):
            yield Control("buttons", "pick", untyped(option.text), ways)
        elif parts := picks.writing(state, sheet, option):
            yield from (*parts, Control("buttons", "pick", options=[Option(option.id, "Pick that")]))
        elif not picks.needs_a_line(option):
            yield Control("buttons", "pick", options=[Option(option.id, untyped(option.text))])
