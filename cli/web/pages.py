"""Drawing pages and their parts. A seat's page is drawn again only when something has changed."""

import hashlib
from collections.abc import Callable, Hashable
from contextlib import suppress
from typing import Any, NamedTuple
from urllib.parse import urlencode

import segno
from markupsafe import Markup

from cli.web.room import Room, Visitor
from ledger.domain.errors import Refusal
from ledger.domain.seats import Seat
from ledger.domain.state import Character
from ledger.entry import CurrentEntry
from ledger.history.timeline import Timeline
from ledger.resolving import seats
from projections.exports import templates
from projections.exports.text import printable
from projections.index import notes, search
from projections.rulebook import rulebook
from projections.rulebook.rule_words import effects_told, results_told
from projections.sheets.sheets import sheet
from projections.table import board, feed
from projections.table.forms.moves import moves_of
from projections.table.forms.sheet import deeds_of
from projections.words import wording
from projections.words.untyped import untyped

_FOUND = 30
_CARDS = 512

_templates = templates.environment("cli.web.templates")
_templates.filters.update(
    query=urlencode, untyped=untyped, modifier=wording.modifier, capital=wording.capital, kind=wording.kind
)
_templates.globals.update(
    moves_of=moves_of,
    deeds_of=deeds_of,
    glance=board.glance,
    tiled_parts=board.tiled_parts,
    effects_told=effects_told,
    results_told=results_told,
    item_notes=wording.item_notes,
)
_ASSETS = templates.assets(_templates, ["style.css", "live.css"], ["patch.js", "forms.js", "live.js"])
POLICY = f"{_ASSETS['policy']}; connect-src 'self'"


def part(template: str, macro: str, /, *arguments: Any, **named: Any) -> Markup:
    """Return what one macro of a template draws."""
    return Markup(printable(getattr(_templates.get_template(template).module, macro)(*arguments, **named)))


def whole(title: str, body: str, version: str = "") -> str:
    """Return a whole page around this body."""
    page = _templates.get_template("live.html")
    return page.render(_ASSETS, policy=POLICY, title=printable(title), body=Markup(body), version=version)


class Drawn(NamedTuple):
    """A drawn page.

    Its `version` depends on the text alone, so players can't tell when a secret is recorded.
    """

    title: str
    html: str
    version: str


class Pages:
    """Draws each visitor's page, and shares the parts that several have in common."""

    def __init__(self, room: Room) -> None:
        self._room = room
        self._head = ""
        self._kept: dict[Hashable, Any] = {}
        self._cards: dict[Hashable, tuple[object, Markup]] = {}

    def _once(self, key: Hashable, make: Callable[[], Any]) -> Any:
        if key not in self._kept:
            self._kept[key] = make()
        return self._kept[key]

    def board(self, visitor: Visitor, tab: str = "") -> Drawn:
        """Return a visitor's page. A spectator's `tab` is a PC's id, or nothing for everyone."""
        room, view = self._room, self._room.file.view(visitor.seat)
        if view.head_hash != self._head:
            self._head, self._kept = view.head_hash, {}
        if visitor.seated or tab not in (pc.id for pc in view.state().active("pc")):
            tab = ""
        places = room.places()[1:] if visitor.is_gm else []
        connected = tuple((place.pc.id, room.is_connected(place)) for place in places if place.pc)
        program_rolls = visitor.seated and room.links.program_rolls
        drawn: Drawn = self._once(
            (visitor, tab, connected, program_rolls),
            lambda: self._draw(view, visitor, tab, connected=dict(connected), program_rolls=program_rolls),
        )
        return drawn

    def _draw(self, view: Timeline, visitor: Visitor, tab: str, **more: object) -> Drawn:
        state, seat = view.state(), visitor.seat
        own = state.characters[seat.characters[0]] if seat.characters else state.characters.get(tab)
        recent = self._once((view.players, view.reader, "recent"), lambda: feed.page(view))
        shown = self._once((view.players, "table"), lambda: board.on_the_table(state, with_foes=seat.is_gm))

        def card(character: Character) -> Markup:
            is_theirs = visitor.seated and seat.plays(character.id)
            return self._card(view, character, "full" if character is own else "brief", is_theirs=is_theirs)

        html = _templates.get_template("board.html").render(
            more,
            state=state,
            own=own,
            gm=seat.is_gm,
            seated=visitor.seated,
            waiting=board.waiting(view, Seat((tab,)) if tab else seat, recent)
            if visitor.seated or tab
            else None,
            card=card,
            shown=shown,
            met=self._once((view.players, "met"), lambda: part("sheets.html", "met", board.met(view, shown))),
            story=self._once((view.players, *(one.number for one in recent)), lambda: _story(view, recent)),
            offers=board.offers_on(state, seat, recent),
        )
        html = printable(html)
        title = f"{own.name} · {state.title}" if own else state.title
        return Drawn(title, html, hashlib.sha256(html.encode()).hexdigest()[:24])

    def _card(self, view: Timeline, character: Character, style: str, *, is_theirs: bool) -> Markup:
        """An entry leaves most sheets as they were, and drawing one costs more than comparing it."""
        state, key = view.state(), (view.players, character.id, is_theirs, style)
        shown = self._once((view.players, character.id), lambda: sheet(state, character, view.known()))
        has_moves = is_theirs and style == "full"
        contents = shown, has_moves and (moves_of(state, character), list(deeds_of(state, character)))
        if key not in self._cards or self._cards[key][0] != contents:
            if len(self._cards) >= _CARDS:
                self._cards.clear()
            self._cards[key] = contents, part("sheets.html", "sheet", shown, state, is_theirs, style)
        return self._cards[key][1]


def _story(view: Timeline, entries: list[CurrentEntry]) -> list[tuple[feed.Told, Markup]]:
    return [(told, part("story.html", "entry", *told)) for told in feed.told(view, entries)]


# What is read on demand


def one_sheet(view: Timeline, visitor: Visitor, who: str) -> str:
    """Return one character's sheet in full."""
    state = view.state()
    character = state.character(who)
    shown = sheet(state, character, view.known(), notes.lore_of(view, character))
    return part("sheets.html", "sheet", shown, state, visitor.seated and visitor.seat.plays(who), "alone")


def earlier(view: Timeline, visitor: Visitor, before: int) -> str:
    """Return the page of the story that comes before an entry."""
    story = _story(view, feed.page(view, before))
    return part("story.html", "earlier", story, can_correct=visitor.is_gm)


def looked_up(view: Timeline, visitor: Visitor, words: str) -> str:
    """Return what the rules and the campaign have for these words; with none, a list of the moves."""
    rules, topics, found = view.state().rules, [rulebook.Topic("list", "moves")], search.Found([], [])
    if words.strip():
        topics = []
        with suppress(Refusal):
            topics = rulebook.find_topics(rules, words)
        with suppress(Refusal):
            found = search.find(view, words, last=_FOUND)
    names, entries = found.names[-_FOUND:], found.entries[::-1]
    return part("lookup.html", "found", rules, words, topics, names, entries, found.total, visitor.is_gm)


def invitation(room: Room, visitor: Visitor, who: str) -> str:
    """Return one seat's link and its QR code, for the GM to hand out."""
    if not visitor.is_gm:
        raise seats.forbidden()
    place = next((place for place in room.places() if (place.pc.id if place.pc else "") == who), None)
    if place is None:
        raise Refusal("no-seat", "That PC has no seat now.", "Only PCs whom the players know have one.")
    link = room.links.address + place.path
    code = segno.make_qr(link).svg_inline(omitsize=True, light="#fff", border=3, title=f"QR code for {link}")
    return part("seats.html", "invitation", place, link, Markup(code))
