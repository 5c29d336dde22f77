"""What the rules now call for from a PC: damage after a hit, an improvement, a move that has come due."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from ledger.domain import fields, status
from ledger.domain.events import whose
from ledger.domain.seats import Seat
from ledger.domain.state import Character, State
from ledger.entry import CurrentEntry
from ledger.history.timeline import Timeline
from ledger.mechanics.characters.improvements import unspent
from ledger.mechanics.harm.debilities import can_be_averted
from ledger.mechanics.harm.events import HarmSuffered
from ledger.mechanics.moves.events import MoveMade, OptionPicked
from ledger.mechanics.sheets.events import FieldChanged
from ledger.rulesets.move import Move, Option, Result
from projections.table import feed, offers
from projections.table.answer import Answer
from projections.table.forms import Link, goals, improving, making, spells
from projections.table.forms.starting_choices import is_new
from projections.table.review import reviews

_TELLS_OF_A_BLOW = re.compile(r"(?i)\b(deal|inflict)\w*\b(?! no )[^.]*\b(harm|damage)")


def due(state: State, seat: Seat, recent: Sequence[CurrentEntry]) -> list[Link]:
    """Return the steps that are due from a seat's PCs. The `recent` entries come newest first."""
    standing = [entry for entry in recent if not entry.undone_by]
    is_downtime = bool(state.sessions) and not state.session
    last_moves = list(reviews(state, state)) if is_downtime else []
    found: list[Link] = []
    for pc in state.active("pc"):
        if not seat.plays(pc.id):
            continue
        own = [*_debility(state, pc, standing), *_harm_roll(state, pc, standing)]
        if not status.is_dead(state, pc):
            own += [*_come_due(state, pc, standing), *_damage(state, pc, standing), *_growth(state, pc)]
            own += goals.pursuits(state, pc) if is_downtime and not seat.is_gm else ()
        own += (_to_move(state, pc, one.move_id) for one in last_moves if one.character.id == pc.id)
        found += (link._replace(label=f"{pc.name} · {link.label}") for link in own)
        found += _namesakes(state, pc) if seat.is_gm else ()
        found += making.links(state, pc) if is_new(state, pc) and not seat.is_gm else ()
    return found


def _namesakes(state: State, pc: Character) -> Iterator[Link]:
    """A player may have given their PC the name of someone whom they don't know of."""
    for other in state.called(pc.name):
        if other.entry < pc.entry:
            yield Link(f"Two are called {pc.name}", {"form": "rename", "who": other.id}, "Rename the first")


def _to_move(state: State, pc: Character, key: str) -> Link:
    return Link(state.rules.moves[key].name, {"form": "move", "who": pc.id, "move": key})


def _debility(state: State, pc: Character, recent: Sequence[CurrentEntry]) -> Iterator[Link]:
    last = pc.last_harm
    blow = next((entry for entry in recent if last and entry.number == last.entry), None)
    if blow and can_be_averted(state, pc, blow) and offers.free_debilities(state, pc):
        yield Link("Take a debility instead?", {"form": "debility", "who": pc.id, "entry": blow.number})


def _harm_roll(state: State, pc: Character, recent: Sequence[CurrentEntry]) -> Iterator[Link]:
    was_hurt = any(event.who == pc.id for entry in recent for event in entry.all(HarmSuffered))
    if was_hurt and pc.last_harm and not pc.since_harm:
        yield from (_to_move(state, pc, key) for key in state.rules.moves if state.rules.answers_a_blow(key))


def _come_due(state: State, pc: Character, recent: Sequence[CurrentEntry]) -> Iterator[Link]:
    for key, move in state.rules.moves.items():
        is_theirs = move.due and not move.command and (not move.learned or pc.knows(key))
        if is_theirs and fields.work_out(state, pc, move.due) and not _is_answered(state, pc, key, recent):
            yield _to_move(state, pc, key)


def _is_answered(state: State, pc: Character, key: str, recent: Sequence[CurrentEntry]) -> bool:
    """A move with no cost may leave its condition true. It is due again after harm, or a change."""
    move = state.rules.moves[key]
    if move.costs:
        return False
    read = set(re.findall(r"[\w-]+", move.due))
    for event in (event for entry in recent for event in reversed(entry.events) if whose(event) == pc.id):
        if isinstance(event, MoveMade) and event.move == key:
            return True
        if (isinstance(event, HarmSuffered) and event.harm) or (
            isinstance(event, FieldChanged) and event.field in read
        ):
            return False
    return key in (*pc.since_harm, *state.rolled.get(pc.id, ()))


def _damage(state: State, pc: Character, recent: Sequence[CurrentEntry]) -> Iterator[Link]:
    """The blow that their latest roll has earned, until they strike one or the scene ends.

    It waits for any pick that may add to it.
    """
    rolls = (
        (entry.number, made)
        for entry in recent
        for made in entry.all(MoveMade)
        if made.who == pc.id and not (made.elsewhere or state.rules.is_bare(made.move))
    )
    number, made = next(rolls, (0, None))
    move = made and state.rules.find_move(made.move)
    if not (made and move and state.rules.harm.style and state.is_of_this_scene(number)):
        return
    choice = state.choices.get(number)
    must_pick = choice and choice.lacks_a_pick
    may_change_it = any(
        one.do in ("edge", "blunt") for option in move.all_options() for one in option.effects
    )
    if (must_pick and may_change_it) or any(blow.by == pc.id for blow in state.struck_since(number - 1)):
        return
    picked = {one.option for entry in recent for one in entry.all(OptionPicked) if one.entry == number}
    target = state.characters.get(made.target)
    band, against_pc = made.roll.band if made.roll else None, bool(target and target.kind == "pc")
    parts: list[Result | Option] = [option for option in move.all_options() if option.id in picked]
    if any(_deals(state, part) for part in parts + move.results_at(band, against_pc=against_pc)):
        label = "Deal damage" if state.rules.harm.style == "points" else "Deal harm"
        at = {"target": target.id} if target else {}
        yield Link(label, {"form": "hit", "who": pc.id, **at}, move.name)


def _deals(state: State, part: Result | Option) -> bool:
    """Rules that never say which results deal harm, as imported ones don't, have only their words."""
    if part.deals or not _TELLS_OF_A_BLOW.search(part.text):
        return part.deals
    return not any(map(_says_what_deals, state.rules.moves.values()))


def _says_what_deals(move: Move) -> bool:
    return any(one.deals for one in move.results.values()) or any(one.deals for one in move.all_options())


def _growth(state: State, pc: Character) -> Iterator[Link]:
    if unspent(state, pc):
        yield improving.link(state, pc)
    book_is_being_made = is_new(state, pc) and not pc.features_of("spell")
    for link in spells.links(state, pc):
        if link.values["form"] == "spell" and ("move" in link.values or not book_is_being_made):
            yield link


def after(view: Timeline, seat: Seat, answer: Answer, before: State) -> list[Link]:
    """Return the steps that an entry has brought on, which were not due `before` it."""
    state, account = view.state(), answer.account
    involved = {who.id for deed in account.deeds for who in (deed.who, deed.other)}
    own = [pc for pc in state.active("pc") if pc.id in involved and seat.plays(pc.id)]
    if not own:
        return []
    if account.after:  # of all that was due in the past, only the blow belongs with the entry
        then = view.state_at(account.entry, including=True)
        return [link for pc in own for link in _damage(then, pc, [view.entry(account.entry)])]
    theirs = Seat(tuple(pc.id for pc in own))
    recent = list(islice(view.newest_first(), feed.PAGE))
    earlier = due(before, theirs, [entry for entry in recent if entry.number < account.entry])
    was_being_made = [link.values["who"] for link in earlier if link.values["form"] == "making"]
    return [
        link
        for link in due(state, theirs, recent)
        if link not in earlier
        and not (link.values["form"] == "making" and link.values["who"] in was_being_made)
    ]
