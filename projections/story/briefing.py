"""What tonight needs, for the GM alone: each topic is a few lines, of the campaign as it stands now."""

from collections.abc import Iterable, Iterator
from itertools import islice
from math import ceil

from msgspec import Struct

from ledger.domain import ids, status, targets, world
from ledger.domain.state import Character, State
from ledger.history.timeline import Timeline
from ledger.mechanics.characters.events import CharacterAdded
from ledger.mechanics.story.notes import NoteWritten
from projections.entries.narrator import Narrator
from projections.entries.presenter import Depth
from projections.sheets import listing
from projections.sheets.bonds import bonds
from projections.sheets.clocks import clocks
from projections.sheets.goals import goal_view
from projections.sheets.lore import Gatherer
from projections.story.sentences import tell
from projections.story.spotlight import Spotlight
from projections.words import secrecy, wording

MOST = 8
"""How many lines a topic can have."""

A_WHILE = 2
"""Someone has not been seen for a while if they have been in none of this many sessions."""

_LOOKING_BACK = 10  # sessions


class Item(Struct):
    """One line. It may have the `name` and `id` of whom it is about, and the `entry` that it tells."""

    name: str
    text: str
    secrecy: str = ""
    id: str = ""
    entry: int | None = None


class Topic(Struct):
    """Some lines under a title. If it `has_more`, the list of its `topic` has the rest."""

    topic: str
    title: str
    items: list[Item]
    has_more: bool


def briefing(timeline: Timeline, spotlight: Spotlight) -> list[Topic]:
    """Return the topics that have anything to say. The players get none."""
    state, known = timeline.state(), timeline.known()
    if known is None:
        return []
    narrator = Narrator(timeline)
    topics = (
        _topic("clocks", "Clocks near their end", _clocks(state, known)),
        _topic("goals", "Goals in play", _goals(state, known)),
        _topic("bonds", "Bonds in play", _bonds(state, known)),
        _topic("prep", "Prep not yet met", _prep(narrator, known)),
        _topic("secrets", "Secrets not yet revealed", _secrets(narrator)),
        _topic("cast", "Not seen for a while", _unseen(narrator, known)),
        Topic("spotlight", "The spotlight, least first", list(_spotlight(state, known, spotlight)), False),
    )
    return [topic for topic in topics if topic.items]


def _topic(topic: str, title: str, items: Iterable[Item]) -> Topic:
    found = list(islice(items, MOST + 1))
    return Topic(topic, title, found[:MOST], has_more=len(found) > MOST)


def _clocks(state: State, known: State) -> Iterator[Item]:
    """One is near its end when it has begun, and has no more than a third to go."""
    for clock in clocks(state, known):
        if clock.ticks and 0 < clock.left <= ceil((clock.segments or 0) / 3):
            yield Item(clock.name, clock.text, clock.secrecy, clock.id)


def _goals(state: State, known: State) -> Iterator[Item]:
    for goal in reversed(state.goals.values()):
        owner = state.characters[goal.who]
        if goal.is_open and not (owner.retired or status.is_dead(state, owner)):
            view = goal_view(state, goal, known)
            to_do = [need for need in goal.root.open_parts() if need is not goal.root]
            needs = [wording.marked(need.text, _mark(known, need.id, view.secrecy)) for need in to_do]
            text = wording.aside(view.text, f"still to do: {'; '.join(needs)}" if needs else "")
            yield Item(owner.name, text, view.secrecy, owner.id)


def _mark(known: State, need: str, of_the_goal: str) -> str:
    return "" if of_the_goal or known.need(need) else secrecy.SECRET


def _bonds(state: State, known: State) -> Iterator[Item]:
    for bond in bonds(state, known):
        if bond.value is None:
            yield Item(f"{bond.who}, with {bond.subject}", bond.text, bond.secrecy)


def _prep(narrator: Narrator, known: State) -> Iterator[Item]:
    """Those whom play has not met, with copies as one, and then the notes. The latest come first."""
    waves: dict[tuple[int, str], list[Character]] = {}
    for sheet in reversed(narrator.state.active()):
        if sheet.id in known.withheld.unmet:
            waves.setdefault((sheet.entry, targets.copied_from(sheet.name) or sheet.id), []).append(sheet)
    for *others, sheet in waves.values():
        called = wording.times(sheet.name.rpartition(" ")[0], len(others) + 1) if others else sheet.name
        about = sheet.values.get("about") or sheet.values.get("impulse") or ""
        text = wording.joined(": ", wording.capital(wording.kind(sheet.kind)), str(about))
        yield Item(called, text, id=sheet.id, entry=sheet.entry)
    for entry in listing.withheld_entries(narrator.timeline, prep=True, latest_first=True):
        if (note := entry.first(NoteWritten)) and note.about not in known.withheld.unmet:
            yield Item(str(narrator.mention(note.about)), note.text, id=note.about, entry=entry.number)


def _secrets(narrator: Narrator) -> Iterator[Item]:
    """The latest first, less the bookkeeping, and less anyone whose name is out or who has left."""
    state = narrator.state
    for entry in listing.withheld_entries(narrator.timeline, prep=False, latest_first=True):
        added = entry.first(CharacterAdded)
        if added and (entry.named or added.who not in state.in_play):
            continue
        gist = narrator.gist(entry)
        is_story = gist.kind == "note" or any(deed.matters(state) for deed in gist.deeds)
        if gist.secrecy and is_story and not gist.deeds[0].is_an_answer:
            text = "".join(tell(narrator, entry.number, gist.deeds, depth=Depth.PLAY))
            mark = "" if gist.secrecy == secrecy.SECRET else gist.secrecy
            yield from [Item("", text, mark, entry=entry.number)] if text else ()


def _unseen(narrator: Narrator, known: State) -> Iterator[Item]:
    """Those whom the party has met, and who are still about. The most talked of come first."""
    state, timeline = narrator.state, narrator.timeline
    played = state.sessions[:-1] if state.session else state.sessions
    if len(played) <= A_WHILE:
        return
    first, recent = played[-_LOOKING_BACK:][0], played[-A_WHILE]
    lore = Gatherer(narrator)
    for entry in timeline.story(first.start):
        if not entry.undone_by:
            lore.see(entry)
    found: list[tuple[tuple[int, int], Item]] = []
    for sheet in filter(lambda sheet: _may_come_back(state, sheet), state.active()):
        theirs = lore.of(sheet.id)
        met_at = known.withheld.met.get(sheet.id, sheet.entry)
        last = state.sessions_before(theirs.last_met.entry if theirs.last_met else met_at)
        if sheet.id in known.characters and last < recent.number and (last or first.number > 1):
            when = f"in session {last}" if theirs.last_met else f"before session {first.number}"
            if theirs.last_met or last < first.number:
                item = Item(sheet.name, f"last seen {when}", secrecy.of_name(sheet, known), sheet.id)
                found.append(((-len(theirs.notes), -last), item))
    yield from (item for _, item in sorted(found, key=lambda pair: pair[0]))


def _may_come_back(state: State, sheet: Character) -> bool:
    is_someone = sheet.kind == "faction" or (world.is_a_creature(sheet.kind) and sheet.kind != "pc")
    is_an_extra = sheet.id == ids.PARTY or targets.copied_from(sheet.name) or state.owner(sheet.id)
    return is_someone and not is_an_extra and not status.fate(state, sheet)


def _spotlight(state: State, known: State, spotlight: Spotlight) -> Iterator[Item]:
    moves, overlooked = spotlight.moves, spotlight.overlooked
    texts = dict.fromkeys(spotlight.away, "was away")
    for who in sorted(moves, key=spotlight.pace) if any(moves.values()) else ():
        made = wording.plural(moves[who], "move") if moves[who] else "no moves"
        texts[who] = f"{made}, and is due a turn" if who in overlooked else made
    for who, text in texts.items():
        sheet = state.characters[who]
        if not (sheet.retired or status.is_dead(state, sheet)):
            yield Item(sheet.name, text, secrecy.of_name(sheet, known), who)
