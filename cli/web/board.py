"""What the live view shows, drawn again only when the campaign has changed."""

import hashlib
from collections import deque
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from markupsafe import Markup

from ledger import ids, world
from ledger.campaign import Campaign
from ledger.history.timeline import Timeline
from projections import history
from projections.account import Account
from projections.exports import templates
from projections.exports.text import printable
from projections.goals import goals
from projections.sheets import on_the_screen, sheet

ROLLS = 10
OTHERS = 24
_LOOK_BACK = (100, 2000)
"""How many entries are searched for rolls: few at first, and never so many that an update is late."""


class Drawn(NamedTuple):
    """`version` depends on the text alone, so players can't tell that a secret has been recorded."""

    title: str
    html: str
    version: str


class Board:
    def __init__(self, path: Path, *, gm: bool) -> None:
        self._path, self._gm = path, gm
        self._campaign = Campaign.open(path, read_only=True)
        self._file = path.stat().st_ino
        self._templates = templates.environment("cli.web")
        self._assets = templates.assets(self._templates, "live.js")
        self._assets["policy"] += "; connect-src 'self'"
        self._lock = Lock()
        self._head = ""
        self._drawn: dict[str, Drawn] = {}

    @property
    def policy(self) -> str:
        return self._assets["policy"]

    def draw(self, entry: str = "") -> Drawn:
        """Everyone's sheets, or those of the PC whom this entry added."""
        with self._lock:
            self._follow_the_file()
            timeline = self._campaign.view(players=not self._gm)
            if self._head != self._campaign.fingerprint:
                self._head, self._drawn = self._campaign.fingerprint, {}
            who = next((pc.id for pc in timeline.state().active("pc") if str(ids.serial(pc.id)) == entry), "")
            if who not in self._drawn:
                self._drawn[who] = self._render(timeline, who)
            return self._drawn[who]

    def page(self, entry: str = "") -> str:
        title, html, version = self.draw(entry)
        return self._templates.get_template("live.html").render(
            **self._assets, title=printable(title), board=Markup(html), version=version
        )

    def _follow_the_file(self) -> None:
        """A backup that is moved into place is another file under the same name."""
        if (file := self._path.stat().st_ino) != self._file:
            old, self._campaign = self._campaign, Campaign.open(self._path, read_only=True)
            self._file = file
            old.log.close()

    def _render(self, timeline: Timeline, who: str) -> Drawn:
        state, known = timeline.state(), timeline.known()
        others = [c for c in on_the_screen(state) if self._gm or c.kind in world.COUNTDOWNS]
        shown = [state.characters[who]] if who else [*state.active("pc"), *state.party(), *others[-OTHERS:]]
        html = self._templates.get_template("board.html").render(
            state=state,
            who=who,
            gm=self._gm,
            rolls=reversed(_latest_rolls(timeline)),
            sheets=[sheet(state, character, known) for character in shown],
            goals=goals(state, who, unfinished=True, known=known),
        )
        html = printable(html)
        return Drawn(state.title, html, f'"{hashlib.sha256(html.encode()).hexdigest()[:24]}"')

    def close(self) -> None:
        with self._lock:
            self._campaign.log.close()


def _latest_rolls(timeline: Timeline) -> deque[Account]:
    for span in _LOOK_BACK:
        after = max(timeline.head - span, 0)
        found = deque(history.log(timeline, history.Filter(), rolls_only=True, after=after), maxlen=ROLLS)
        if len(found) == ROLLS or not after:
            break
    return found
