"""The part of a campaign that an export or a query covers."""

from itertools import takewhile

from msgspec.structs import replace

from ledger.domain import ids, world
from ledger.domain.caching import cached_property
from ledger.domain.state import Character, Session, State
from ledger.entry import CurrentEntry
from ledger.history.timeline import Timeline
from projections.entries.narrator import Narrator
from projections.index import history, labels
from projections.sheets import sheets
from projections.sheets.goals import GoalView, goal_view
from projections.sheets.lore import Gatherer
from projections.story.highlights import Steps, as_told
from projections.words import wording


class Selection:
    """The sessions, and perhaps the one character, that an export or a recap covers.

    The timeline alone decides what is secret. `who`, an id, and `sessions` only narrow what it shows,
    and so does `only_story`, which leaves the chronicle its notes, scenes and turning points.
    """

    def __init__(
        self,
        timeline: Timeline,
        who: str = "",
        sessions: frozenset[int] = frozenset(),
        *,
        only_story: bool = False,
    ) -> None:
        self.only_story = only_story
        self.timeline, self.who = timeline, who
        self.filter = history.Filter(who=who, sessions=sessions)
        self.now = timeline.state()
        self.narrator = Narrator(timeline)
        self._drawn = 0

    @cached_property
    def sessions(self) -> list[Session]:
        """Return the chosen sessions."""
        return [session for session in self.now.sessions if self.in_session(session.number)]

    @cached_property
    def lore(self) -> Gatherer:
        """Return what gathers the notes on each character as the chronicle is read."""
        return Gatherer(self.narrator)

    def in_session(self, number: int) -> bool:
        """Say whether a session is among those chosen."""
        return not self.filter.sessions or number in self.filter.sessions

    def concerns(self, entry: CurrentEntry) -> bool:
        """Say whether an entry belongs to the chosen character's part."""
        return not self.who or self.who in labels.concerned(self.narrator, entry)

    @property
    def span(self) -> tuple[int, int]:
        """Return the first and the last entry in the story's order. A last of 0 is the end of the story."""
        if self.filter.sessions and self.sessions:
            return self.sessions[0].start, self.now.last_of(self.sessions[-1])
        return 1, 0

    def steps(self, *, to_the_end: bool = False) -> Steps:
        """Return the entries of the span, undone ones too, each with the state after it."""
        (first, last), place = self.span, self.now.place
        steps = self.timeline.steps(first, with_mending=False)
        return (
            steps if to_the_end or not last else takewhile(lambda s: place(s[0].number) <= place(last), steps)
        )

    @cached_property
    def state(self) -> State:
        """Return the sheets as the last chosen session left them, under the names that they have now."""
        return self._as_left(self.timeline)

    @cached_property
    def known(self) -> State | None:
        """Return the same sheets as the players know them, to mark the secrets in the GM's copy."""
        return None if self.timeline.players else self._as_left(self.timeline.for_players)

    def _as_left(self, timeline: Timeline) -> State:
        now, last = timeline.state(), self.span[1]
        if not last:
            return now
        state = timeline.state_at(last, including=True)
        for who, character in state.characters.items():
            state.characters[who] = replace(character, name=now.name(who))
        return state

    def sheet(self, character: Character) -> sheets.Sheet:
        """Return a character's sheet, with the notes from as much of the chronicle as has been read."""
        self._drawn += 1
        if self.timeline.progress and self._drawn % 100 == 0:
            self.timeline.progress(min(self._drawn, len(self.cast)), len(self.cast))
        lore = self.lore.of(character.id)
        if self.filter.sessions and character.kind != "pc":
            lore = replace(self._lore_from_the_start.of(character.id), notes=lore.notes)
        return sheets.sheet(self.state, character, self.known, lore)

    @cached_property
    def _lore_from_the_start(self) -> Gatherer:
        """Someone may have been met in a session that is not among those chosen."""
        lore, story = Gatherer(self.narrator), self.timeline.story(1, self.span[1])
        for moment in as_told(self.timeline, 1, ((entry, ()) for entry in story)):
            lore.see(moment.current, moment.told_at)
        return lore

    def has_a_sheet_for(self, who: str) -> bool:
        """Say whether someone is in the cast."""
        is_there = bool(self.state.party()) if who == ids.PARTY else who in self.state.characters
        return is_there and self.who in ("", who)

    @cached_property
    def cast(self) -> list[Character]:
        """Return the chosen characters: PCs first, and those in play before the retired."""
        chosen = (c for c in self.state.all_ever() if self.who in ("", c.id))
        return sorted(chosen, key=lambda c: (c.kind != "pc", c.id != ids.PARTY, c.retired))

    @cached_property
    def parts(self) -> dict[str, list[Character]]:
        """Return the cast by heading, without the empty headings."""
        found: dict[str, list[Character]] = {"Characters": [], "Places": [], "Factions": [], "Threats": []}
        for character in self.cast:
            found[self.part_of(character)].append(character)
        return {title: members for title, members in found.items() if members}

    @staticmethod
    def part_of(character: Character) -> str:
        """Return the heading that a character goes under."""
        if character.kind in world.COUNTDOWNS:
            return "Threats"
        return {"place": "Places", "faction": "Factions"}.get(character.kind, "Characters")

    @cached_property
    def goals(self) -> dict[str, GoalView]:
        """Return the chosen characters' goals, by id."""
        return {
            key: goal_view(self.state, goal, self.known)
            for key, goal in self.state.goals.items()
            if self.who in ("", goal.who)
        }

    @property
    def caption(self) -> list[str]:
        """Return what a reader should know about what is and isn't here."""
        numbers = [session.number for session in self.sessions]
        parts = [self.now.rules.name]
        if self.filter.sessions and numbers:
            run = len(numbers) > 1 and numbers[-1] - numbers[0] == len(numbers) - 1
            listed = f"{numbers[0]}–{numbers[-1]}" if run else ", ".join(map(str, numbers))
            parts.append(f"Sessions {listed}" if len(numbers) > 1 else f"Session {listed}")
        elif numbers:
            parts.append(wording.plural(len(numbers), "session"))
        if self.only_story:
            parts.append("The story alone")
        if self.who:
            parts.append(f"{self.now.name(self.who)}’s part")
        if not self.timeline.players:
            parts.append(f"{self.now.rules.gm_title}’s copy, with secrets")
        return parts
