"""What the GM is told of who can now see what, so that prep never comes as a surprise."""

from collections.abc import Iterator

from ledger.application import Receipt
from ledger.domain import names
from ledger.domain.errors import Notice, remedy
from ledger.domain.state import State
from ledger.entry import CurrentEntry
from ledger.history.timeline import Timeline
from ledger.history.visibility.strangers import hidden_names_in, named_by
from ledger.history.visibility.wording import typed_words, words_in
from ledger.mechanics.characters.events import CharacterAdded
from ledger.mechanics.corrections import Hide
from ledger.mechanics.moves.events import MoveMade
from ledger.mechanics.sheets.events import FieldChanged, FieldSet
from ledger.rulesets.move import Move
from projections.words import secrecy, wording

NO_SESSION = "No session is under way, so notes and new NPCs are prep, which the players don't see."

_LISTED = 10


def is_a_first_roll(state: State, move: Move | None) -> bool:
    """Say whether this move would be the first that is rolled since a session was last under way."""
    return bool(move and move.roll and not (move.ends_session or state.session or state.has_rolled))


def hints(timeline: Timeline, receipt: Receipt, current: CurrentEntry) -> Iterator[Notice]:
    """Yield them for the entry just recorded."""
    made = current.first(MoveMade)
    if current.prep and current.events:
        yield _of_prep(timeline.known_here(), current)
    elif current.original.corrections and not current.original.placed:
        yield from _of_a_correction(timeline, current)
    elif not current.secret and _may_name_someone(receipt.there, current):
        known = timeline.known_here()
        yield from _now_known(
            known, [who for who, entry in known.withheld.met.items() if entry == current.number]
        )
    if (
        made
        and not current.original.placed
        and is_a_first_roll(receipt.before, receipt.before.rules.find_move(made.move))
    ):
        yield Notice("no-session", NO_SESSION, remedy("start-session"))


def _now_known(known: State, met: list[str]) -> Iterator[Notice]:
    if met:
        who = names.either(map(known.name, met), "and")
        yield Notice("met", "The players now know of {who}, by name alone.", who=who)


def _of_a_correction(timeline: Timeline, entry: CurrentEntry) -> Iterator[Notice]:
    if isinstance(entry.command, Hide):
        yield from _still_named(timeline, timeline.entry(entry.command.on))
    before = timeline.for_players.state(as_of=entry.number - 1)
    if not any(_bears_on_prep(before, timeline.entry(one.entry)) for one in entry.original.corrections):
        return  # which spares a correction far back a second replay
    now = timeline.known_today()
    yield from _now_known(now, [who for who in now.withheld.met if who not in before.characters])
    still_known = before.characters.keys() & now.characters.keys() if entry.secret else ()
    if renamed := sorted(now.name(who) for who in still_known if now.name(who) != before.name(who)):
        template = "The players know of them, and so see the corrected name: {who}."
        yield Notice("name-known", template, who=names.either(renamed, "and"))
    if lost := [timeline.state().name(who) for who in before.withheld.met if who in now.withheld.unmet]:
        yield Notice(
            "unmet", "Open play no longer names {who}, so that is prep again.", who=names.either(lost, "and")
        )


def _bears_on_prep(known: State, corrected: CurrentEntry) -> bool:
    withheld = known.withheld
    if corrected.number in withheld.met.values() or corrected.original.prep or corrected.named:
        return True
    return bool(withheld.unmet) and not withheld.unmet.isdisjoint(
        named_by(known, corrected, corrected.events)
    )


def _still_named(timeline: Timeline, hidden: CurrentEntry) -> Iterator[Notice]:
    """Hiding someone can't reword the open entries that spell out their name."""
    if not (cast := {event.who for event in hidden.all(CharacterAdded)}):
        return
    known = timeline.known_today()

    def names_them(seen: CurrentEntry) -> bool:
        found = (name for text in words_in(seen.events) for name, _ in hidden_names_in(known, text))
        return any(name.who in cast for name in found)

    if naming := [
        f"#{seen.number}" for seen in filter(names_them, timeline.for_players.entries(hidden.number))
    ]:
        entries = names.either([*naming[:_LISTED], *(["more"] if naming[_LISTED:] else [])], "and")
        yield Notice(
            "still-named", "The name is still in the words of {entries}: hide or fix those.", entries=entries
        )


def _of_prep(known: State, entry: CurrentEntry) -> Notice:
    show_it = remedy("reveal", entry=entry.number)
    if entry.first(CharacterAdded):
        return Notice("prep", "Prep: unknown to the players until play names it.", show_it)
    if any(line.field in known.withheld.waiting.get(line.who, ()) for line in entry.all(FieldSet)):
        return Notice("prep", "Prep: the players see it when the countdown gets there.", show_it)
    return Notice("prep", "Prep: the players don't see it.", show_it)


def _may_name_someone(state: State, entry: CurrentEntry) -> bool:
    """Say whether an entry could name prep, which spares a PC's plain roll a look at the players' view."""
    sheets = map(state.characters.get, named_by(state, entry, entry.events))
    has_words = bool(typed_words(entry.command, entry.events))
    return has_words or any(sheet and sheet.kind != "pc" for sheet in sheets)


def with_secret_lines_marked(
    timeline: Timeline, entry: CurrentEntry, warnings: tuple[Notice, ...]
) -> tuple[Notice, ...]:
    """Return the warnings, with a mark on each line of a countdown that is not to be read aloud."""
    ticked = {event.who for event in entry.all(FieldChanged)}

    def mark(notice: Notice) -> Notice:
        line, known = str(notice.facts["text"]), timeline.known_here()
        is_secret = all(secrecy.of_line_reached(known, who, line) for who in ticked)
        text = wording.marked(line, "" if not is_secret else secrecy.PREP if entry.prep else secrecy.SECRET)
        return Notice("segment", "{who}: {text}", who=notice.facts["who"], text=text)

    return tuple(mark(notice) if notice.code == "segment" else notice for notice in warnings)
