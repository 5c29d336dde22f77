"""What is still open: choices to be picked and blows to be settled."""

from msgspec import Struct

from ledger.decide.choices import on_offer
from ledger.state import Choice, State


class OptionView(Struct):
    number: int
    id: str
    text: str
    taken: bool


class ChoiceView(Struct):
    """The list now on offer in one entry. `prompt` reads like "Pick 2" or "GM picks 1"."""

    entry: int
    who: str
    move: str
    prompt: str
    options: list[OptionView]


class BlowView(Struct):
    entry: int
    who: str
    harm: int
    by: str


def choice_view(state: State, choice: Choice) -> ChoiceView:
    offer, move = choice.offers[0], state.rules.moves.get(choice.move)
    taken = {option for listed, option, _ in choice.taken if listed == offer.list}
    options = [
        OptionView(number, option.id, option.text, option.id in taken and option.repeat == "never")
        for number, option in enumerate(on_offer(move, offer) if move else [], 1)
    ]
    made = choice.count(offer)
    most, least = offer.most - made, max(offer.least - made, 0)
    count = str(most) if least == most else f"{least} or {most}" if least else f"up to {most}"
    if most > len(options):
        count = "any"
    target = state.name(choice.target) if choice.target else ""
    if offer.reply:
        prompt = f"{target or 'Their'} answer{'s' * bool(target)}"
    else:
        verb = {"": "Pick", "target": f"{target} picks" if target else "They pick"}.get(
            offer.by, f"{offer.by} picks"
        )
        prompt = f"{verb} {count}{' more' * bool(made)}"
    return ChoiceView(
        choice.entry, state.name(choice.who), move.name if move else choice.move, prompt, options
    )


def open_choices(state: State, who: str = "") -> list[ChoiceView]:
    """Those still owed an answer, oldest first."""
    choices = (state.choices[number] for number in sorted(state.choices))
    return [choice_view(state, choice) for choice in choices if choice.owed and who in ("", choice.who)]


def waiting_blows(state: State, who: str = "") -> list[BlowView]:
    return [
        BlowView(blow.entry, state.name(blow.who), blow.harm, state.name(blow.by))
        for blow in state.blows.values()
        if who in ("", blow.who)
    ]
