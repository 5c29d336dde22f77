"""The end-of-session move, asked at a terminal one PC at a time."""

from collections.abc import Iterator

from cli import console
from cli.render import layout
from cli.table import Table
from ledger import fields
from ledger.commands import MakeMove, Picked
from ledger.errors import Refusal
from ledger.rules.model import Move
from ledger.state import Character, State


def _ask(question: str) -> str:
    try:
        return input(console.harmless(f"  {question} ")).strip()
    except EOFError:
        console.say([""])
        raise Refusal(
            "The session is still under way, and no answers were recorded.",
            "To end it without the questions: pbta session end --quick",
        ) from None


def ask_everyone(table: Table) -> list[MakeMove]:
    """The moves to record. Each has been tried, after those before it, so none will be refused."""
    state, campaign = table.state(), table.campaign
    answered: list[MakeMove] = []
    for name, move in state.rules.moves.items():
        for character in state.active("pc") if move.ends_session else ():
            while character.id not in state.reviewed and (
                command := _interview(state, character, name, move)
            ):
                trial = [*answered, command]
                try:
                    campaign.transaction(lambda: list(map(campaign.record, trial)), dry_run=True)  # noqa: B023
                except Refusal as refusal:
                    console.complain(refusal.message, *refusal.hints[:1], "Once more:")
                else:
                    answered.append(command)
                    break
    return answered


def _has_something_to_review(state: State, character: Character, move: Move) -> bool:
    """Bonds or keys; or, with neither, the price of a first bond."""
    prices = (effect.field for effect in move.effects() if effect.do == "new-bond")
    written = character.features_of("bond") + character.features_of("key")
    return bool(written) or any(fields.number(state, character, price) > 0 for price in prices)


def _interview(state: State, character: Character, name: str, move: Move) -> MakeMove | None:
    bonds = any(effect.do == "act-on-bond" for effect in move.effects())
    if (move.target == "other-pc" and len(state.active("pc")) < 2) or (
        bonds and not _has_something_to_review(state, character, move)
    ):
        return None
    console.say([console.Styled(f"{character.name} · {move.name}   (Enter skips a question)", "bold")])
    target = _ask("Which PC do they name?") if move.target == "other-pc" else ""
    if move.target == "other-pc" and not target:
        return None
    picks = tuple(_bonds_and_keys(state, character, move) if bonds else _plain_options(move))
    return MakeMove(character.id, name, picks=picks, target=target) if picks else None


def _plain_options(move: Move) -> Iterator[Picked]:
    console.say(f"    {number} {option.text}" for number, option in enumerate(move.options, 1))
    yield from map(Picked, _ask("Which?").split())


def _bonds_and_keys(state: State, character: Character, move: Move) -> Iterator[Picked]:
    option = {effect.do: option.id for option in move.options for effect in option.effects}
    for bond in character.features_of("bond"):
        console.say(layout.wrap(f"{bond.name}: “{bond.text}”", "  "))
        if _ask("Acted on it? [y/N]").lower().startswith("y"):
            yield Picked(option["act-on-bond"], bond.name)
        if "rewrite-bond" in option and (text := _ask("New wording, if it no longer fits:")):
            yield Picked(option["rewrite-bond"], f"{bond.name}={text}")
    if "new-bond" in option and (subject := _ask("A new bond, for 1 XP. With whom or what?")):
        yield Picked(option["new-bond"], f"{subject}={_ask('What does it say?')}")
    keys = ", ".join(key.name for key in character.features_of("key"))
    if "swap-key" in option and keys and (old := _ask(f"Trade a key ({keys})? Which?")):
        taken = {key.name for pc in state.active("pc") for key in pc.features_of("key")}
        printed = (line for book in state.rules.playbooks.values() for line in book.keys.items())
        console.say(layout.table((line for line in printed if line[0] not in taken), "    "))
        yield Picked(option["swap-key"], f"{old}={_ask('For which?')}")
