"""The campaign as it stands: a container of frozen records, so that copying it is cheap."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import compress
from operator import attrgetter, countOf, is_not
from typing import Annotated, Literal, NamedTuple, TypeVar

from msgspec import Struct, field, structs

from ledger.dice.throws import Throw
from ledger.domain import ids, names
from ledger.domain.calendar import Calendar
from ledger.domain.errors import Refusal, remedy
from ledger.domain.lines import Label
from ledger.domain.marks import BOOKKEEPING
from ledger.domain.parts import Aid, Detail, InjuryState, Offer
from ledger.domain.withheld import Withheld
from ledger.rulesets.field import Field
from ledger.rulesets.habits import Habits
from ledger.rulesets.model import Item, Ruleset, Trait
from ledger.rulesets.move import Modifier, Move
from ledger.rulesets.table import Table
from ledger.rulesets.types import SettingValue, Value

_THE_PARTY = ("party", "the-party")
_START = attrgetter("start")
_LIST = attrgetter("list")


T = TypeVar("T")
Bookkeeping = Annotated[T, BOOKKEEPING]


def without(table: dict[str, T], key: str) -> dict[str, T]:
    """Return a copy of a record's table, less one key."""
    return {name: value for name, value in table.items() if name != key}


class Record(Struct, frozen=True, omit_defaults=True, gc=False):
    """A part of the state. It is replaced, and never changed."""


class Feature(Record, frozen=True):
    """A line of a sheet, such as a bond, a learned move or a ward."""

    id: str
    kind: str
    name: str = ""
    text: str = ""
    hold: str = ""
    subject: str = ""
    entry: int = 0
    secret: bool = False

    @property
    def label(self) -> Label:
        """Return what it is called."""
        return Label(self.name, self.subject, self.entry, self.kind)


class Injury(Record, frozen=True):
    """An injury that has yet to heal, with the harm box that it belongs to."""

    id: str
    text: str
    box: str
    state: InjuryState
    place: str = ""


class Blow(Record, frozen=True):
    """Harm on its way to `who`, from the blow in `entry`."""

    entry: int
    who: str
    harm: int
    by: str = ""
    dice: Throw | None = None
    tags: tuple[str, ...] = ()
    pierces: int = 0
    secret: bool = False


class Wound(Record, frozen=True):
    """What a blow came to, which a harm roll can still make worse or lighter."""

    entry: int
    harm: int
    by: str = ""
    tipped: bool = False
    overran: bool = False


class Edge(Record, frozen=True):
    """In blows linked to `entry`, `who` deals more harm (above zero) or takes less (below).

    One that `blunts` makes them deal less instead.
    """

    who: str
    entry: int
    amount: int
    blunts: bool = False

    @property
    def is_dealt(self) -> bool:
        """Say whether it is for a blow that they deal, rather than one that they take."""
        return self.amount > 0 or self.blunts


class Carried(Record, frozen=True):
    """How many of an item a character has. `spent` is how many uses are gone from the one in hand."""

    item: Item
    count: int
    stowed: bool = False
    marks: tuple[tuple[str, int], ...] = ()
    spent: int = 0


class Timer(Record, frozen=True):
    """What `entry` put on a sheet for a while: an `amount` of a `field`, or a `line`.

    It lasts `until` a scene or a session ends; or else it is `due` once so many minutes have elapsed.
    """

    entry: int
    until: str
    field: str = ""
    amount: int = 0
    line: str = ""
    due: int = 0
    left: int | None = None  # what the field's formula gave, if it was following one


class Character(Record, frozen=True):
    """Anyone or anything with a sheet. `lines` names all that was ever written on it, for the history."""

    id: str
    kind: str
    name: str
    key: str
    playbook: str = ""
    retired: bool = False
    former_names: Bookkeeping[tuple[str, ...]] = ()
    renamed_in: Bookkeeping[tuple[int, ...]] = ()  # the entry that ended each of them
    values: dict[str, Value] = {}
    traits: dict[str, Trait] = {}
    features: dict[str, Feature] = {}
    injuries: dict[str, Injury] = {}
    items: dict[str, Carried] = {}
    lines: Bookkeeping[dict[str, Label]] = {}
    aid: tuple[Aid, ...] = ()
    timers: Bookkeeping[tuple[Timer, ...]] = ()
    last_harm: Bookkeeping[Wound | None] = None
    since_harm: Bookkeeping[tuple[str, ...]] = ()  # the bare moves that they have made since then
    lowered: Bookkeeping[dict[str, int]] = {}  # how much of their stats has been taken, by the reason given
    full_hp: int = 0  # the most that their hit points have ever been set to
    only_named: bool = False  # the players know the name, and no value but those that open play has given
    told_fate: Literal["", "down", "dead"] | None = None  # what they saw harm come to, against their numbers

    @property
    def entry(self) -> int:
        """Return the entry that added them."""
        return ids.entry_of(self.id)

    @property
    def is_blank(self) -> bool:
        """Say whether nothing has ever been put on the sheet."""
        return not (self.values or self.lines or self.former_names)

    def knows(self, move: str) -> bool:
        """Say whether they have learned a move."""
        return ids.keyed_line("move", move) in self.features

    def is_offered(self, line: Modifier) -> bool:
        """Say whether a "+1 if" line is for them: it may need one of some moves."""
        return not line.needs or any(map(self.knows, line.needs))

    def features_of(self, kind: str) -> list[Feature]:
        """Return their features of one kind."""
        return [feature for feature in self.features.values() if feature.kind == kind]


class Taken(Record, frozen=True):
    """A pick that has been made."""

    list: str
    option: str
    detail: Detail = Detail()


class Choice(Record, frozen=True):
    """What one entry left to pick. `sessions` is how many had been started by then."""

    entry: int
    who: str
    move: str
    offers: tuple[Offer, ...]
    taken: tuple[Taken, ...] = ()
    target: str = ""
    goal: str = ""
    sessions: int = 0
    secret: bool = False

    def count(self, offer: Offer) -> int:
        """Return how many picks have been made from one list."""
        return countOf(map(_LIST, self.taken), offer.list)

    @property
    def picks(self) -> int:
        """Return the most that may still be picked. A target's reply is not a pick."""
        return sum(offer.most - self.count(offer) for offer in self.offers if not offer.reply)

    @property
    def owed(self) -> bool:
        """Say whether the table still has to answer, or at least has not begun to."""
        return any(self.count(offer) < max(offer.least, 1) for offer in self.offers)

    @property
    def lacks_a_pick(self) -> bool:
        """Say whether it has fewer picks than it must. An extra, as in `pick up to 1`, is not lacking."""
        return any(self.count(offer) < offer.least for offer in self.offers)

    @property
    def lasting(self) -> bool:
        """Say whether a pick is owed that bears on a sheet, so that it never lapses."""
        return any(offer.lasting and self.count(offer) < offer.least for offer in self.offers)


class Struck(Record, frozen=True):
    """That the blow in an entry was dealt `by` someone, or by no one, to `who`."""

    entry: int
    by: str
    who: str


class Need(Record, frozen=True):
    """Its `number` among its fellows is the same for every reader, so `parts` counts the secret ones too."""

    id: str
    text: str
    number: Bookkeeping[int] = 0
    parts: int = 0
    met: bool = False
    any: bool = False
    needs: "tuple[Need, ...]" = ()

    @property
    def done(self) -> bool:
        """Say whether it has been met, by itself or through its parts."""
        parts = [need.done for need in self.needs]
        return self.met or (bool(parts) and (any(parts) if self.any else all(parts)))

    def open_parts(self) -> "list[Need]":
        """Return the requirements still to do that have no parts of their own."""
        if self.done:
            return []
        return [leaf for part in self.needs for leaf in part.open_parts()] if self.needs else [self]

    def walk(self, path: str = "") -> "Iterator[tuple[str, Need]]":
        """Yield this need and all below it, each with the path that users type: 1, 1.1, 1.2."""
        yield path, self
        for need in self.needs:
            yield from need.walk(f"{path}.{need.number}")


class Goal(Record, frozen=True):
    """A character's goal, as a tree of requirements, with what has been put into it."""

    who: str
    root: Need
    invested: int = 0
    xp: int = 0
    progress: int = 0
    dropped: bool = False

    @property
    def is_open(self) -> bool:
        """Say whether it is neither reached nor given up."""
        return not (self.dropped or self.root.done)


class Written(Record, frozen=True):
    """A move that the table wrote, with any hold of its own, and the name of any playbook that offers it."""

    move: Move
    hold: Field | None = None
    playbook: str = ""


class Session(Record, frozen=True):
    """`start` and `end` are entries. One that was never ended lasts until the next starts."""

    number: int
    date: str
    title: str
    start: int
    end: int = 0


class Place(NamedTuple):
    """Where an entry stands in the story: `rank` places behind the entry `root`. Places sort in order."""

    root: int
    rank: int = 0


class State(Struct, omit_defaults=True):
    """The campaign after some entries. `evolve` changes it in place."""

    title: str = ""
    rules: Ruleset = Ruleset(name="")
    source_in: Bookkeeping[int] = 0  # the entry with the files that the rules came from, which may be large
    settings: dict[str, SettingValue] = {}
    habits: Habits = Habits()
    sessions: tuple[Session, ...] = ()
    scene: Bookkeeping[str] = ""
    scene_start: Bookkeeping[int] = 0  # the entry that last began a scene, or began or ended a session
    calendar: Calendar = Calendar()
    elapsed: int = 0  # minutes, in all the spans of time that have passed
    absent: Bookkeeping[tuple[str, ...]] = ()
    stirred: Bookkeeping[set[str]] = set()  # those whose sheets have changed in this scene
    rolled: Bookkeeping[
        dict[str, tuple[str, ...]]
    ] = {}  # each one's moves in this scene, since their latest trouble
    has_rolled: Bookkeeping[bool] = False  # whether anyone has, since a session last began or ended
    reviewed: tuple[str, ...] = ()  # who has made the end-of-session move since the last session started
    credited: tuple[tuple[str, str], ...] = ()  # who has had which of its shared options since then
    owing: tuple[str, ...] = ()  # who was there as the last session ended, and may yet make its last move
    characters: dict[str, Character] = {}
    in_play: tuple[str, ...] = ()  # those who have not retired; in a long campaign, a few among thousands
    named: Bookkeeping[dict[str, tuple[str, ...]]] = {}  # the same, by `key`, for a table that retires nobody
    choices: Bookkeeping[dict[int, Choice]] = {}
    blows: Bookkeeping[tuple[Blow, ...]] = ()
    struck: Bookkeeping[tuple[Struck, ...]] = ()  # the latest blows of this scene, settled or not
    edges: Bookkeeping[tuple[Edge, ...]] = ()
    unspent: Bookkeeping[
        tuple[Edge, ...]
    ] = ()  # those of the edges that wait for their character's next blow
    written: dict[str, Written] = {}
    tables: dict[str, Table] = {}  # those written in play, by the id of their entry
    goals: dict[str, Goal] = {}
    goals_set: int = 0  # secret ones too, so that a goal has one number for every reader
    late: dict[int, Place] = {}  # the entries that were added late, undone ones too
    withheld: Withheld = field(default_factory=Withheld)  # it is empty in the GM's state

    def copy(self) -> "State":
        """Return a state that can be changed apart from this one."""
        return structs.replace(self, **{name: getattr(self, name).copy() for name in _CONTAINERS})

    def settable(self) -> dict[str, Ruleset | Habits]:
        """Return the name of every setting, with what holds its value. The rules have first claim."""
        own: dict[str, Ruleset | Habits] = dict.fromkeys(self.rules.settings, self.rules)
        return own | {name: self.habits for name in Habits.settings if name not in own}

    # The story's order

    def place(self, entry: int) -> Place:
        """Return where an entry stands in the story."""
        return self.late.get(entry) or Place(entry)

    @property
    def session(self) -> int:
        """Return the number of the session under way, or 0."""
        return self.sessions[-1].number if self.sessions and not self.sessions[-1].end else 0

    def sessions_before(self, entry: int) -> int:
        """Return how many sessions had been started at an entry's place."""
        if not (late := self.late):
            return bisect_right(self.sessions, entry, key=_START)
        place: tuple[int, int] = self.place(entry)
        return bisect_right(self.sessions, place, key=lambda one: late.get(one.start) or (one.start, 0))

    def session_of(self, entry: int) -> Session | None:
        """Return the session that now surrounds an entry."""
        started = self.sessions_before(entry)
        session = self.sessions[started - 1] if started else None
        if not (session and session.end):
            return session
        is_over = self.place(session.end) < self.place(entry) if self.late else session.end < entry
        return None if is_over else session

    def session_number(self, entry: int) -> int:
        """Return the number of the session that surrounds an entry, or 0 between sessions."""
        session = self.session_of(entry)
        return session.number if session else 0

    def count_reviews_as_late(self) -> None:
        """Put what those who owed the last session its end-of-session move have had since down to that one.

        Play has gone on after it, so it was not the end of this one.
        """
        if self.owing and self.session and (self.reviewed or self.credited):
            late = {*self.reviewed, *(who for who, _ in self.credited)}.intersection(self.owing)
            self.owing = tuple(who for who in self.owing if who not in late)
            self.reviewed = tuple(who for who in self.reviewed if who not in late)
            self.credited = tuple(pair for pair in self.credited if pair[0] not in late)

    def last_of(self, session: Session) -> int:
        """Return the entry at which a session stops, or 0 if it is under way."""
        return session.end or (
            self.sessions[session.number].start if session.number < len(self.sessions) else 0
        )

    def find_session(self, number: int) -> Session:
        """Return the session with this number, or refuse."""
        if not 1 <= number <= len(self.sessions):
            so_far = f"So far there have been {len(self.sessions)}."
            raise Refusal("no-such-session", "There is no session {number}.", so_far, number=number)
        return self.sessions[number - 1]

    # Characters and their lines

    def active(self, kind: str = "") -> list[Character]:
        """Return the sheets that are in play, or those of one kind."""
        everyone = map(self.characters.__getitem__, self.in_play)
        return [character for character in everyone if character.kind == kind] if kind else list(everyone)

    def called(self, name: str) -> list[Character]:
        """Return those in play with just that name, oldest first.

        They are several only after a correction, or if a player has given their PC a hidden name.
        """
        found = self.named.get(names.fold(name), ())
        return [
            self.characters[who] for who in (sorted(found, key=self.in_play.index) if found[1:] else found)
        ]

    def changed_since(self, before: "State") -> Iterator[Character]:
        """Return those in play whose sheets may differ from that state's."""
        sheets = self.active()
        return compress(sheets, map(is_not, sheets, map(before.characters.get, self.in_play)))

    def party(self) -> list[Character]:
        """Return the party's own sheet, once anything has been put on it."""
        sheet = self.characters.get(ids.PARTY)
        is_used = sheet and (not sheet.is_blank or any(goal.who == ids.PARTY for goal in self.goals.values()))
        return [sheet] if sheet and is_used else []

    def all_ever(self) -> list[Character]:
        """Return every sheet, retired or not, in the order added."""
        return [*(sheet for who, sheet in self.characters.items() if who != ids.PARTY), *self.party()]

    def waiting_for(self, who: str, entry: int = 0) -> list[Blow]:
        """Return the blows that they have yet to take, oldest first; or only the one in that entry."""
        return [blow for blow in self.blows if blow.who == who and entry in (0, blow.entry)]

    def is_of_this_scene(self, entry: int) -> bool:
        """Say whether an entry comes after the start of the present scene."""
        return self.place(entry) > self.place(self.scene_start)

    def struck_since(self, entry: int) -> list[Struck]:
        """Return the blows of this scene that come after an entry in the story, oldest first."""
        return [blow for blow in self.struck if self.place(blow.entry) > self.place(entry)]

    def shared(self) -> Character | None:
        """Return the sheet that the whole table shares, if the rules have one."""
        return next(iter(self.active(self.rules.shared)), None) if self.rules.shared else None

    def owner(self, who: str) -> Character | None:
        """Return whoever owns this gang, vehicle or the like."""
        line = ids.keyed_line("owns", who)
        return next((sheet for sheet in (*self.active(), *self.party()) if line in sheet.features), None)

    def name(self, who: str) -> str:
        """Return a character's name, or `someone` for one whom this state lacks."""
        return self.characters[who].name if who in self.characters else "someone"

    def spell(self, label: Label) -> str:
        """Return a line's name, with its subject as this state knows them."""
        parts = (self.name(label.subject) if label.subject else "", label.name)
        return ": ".join(filter(None, parts)) or f"#{label.entry}"

    def feature_name(self, feature: Feature) -> str:
        """Return what a feature is called."""
        return self.spell(feature.label)

    def character(self, who: str) -> Character:
        """Return the sheet with this id, or refuse."""
        if who not in self.characters:
            template = "That character is not in the campaign at this point."
            raise Refusal("absent", template, remedy("see-party"), who=who)
        return self.characters[who]

    def find(self, typed: str) -> Character:
        """Return a character by id or name. An exact name wins; then party, prefix, old name, one word."""
        if ids.is_id(typed):
            return self.character(typed)
        if called := self.called(typed):
            if called[1:]:
                each = (f"{one.id} (the {one.kind} from #{one.entry})" for one in called)
                raise names.ambiguous(typed, each, f"Rename one of them first: rename {called[0].id} NAME")
            return called[0]
        key = names.fold(typed)
        for character in reversed(self.characters.values()):
            if character.key == key and character.id != ids.PARTY:
                return character
        party = self.characters.get(ids.PARTY)
        if party and key in _THE_PARTY:
            return party
        in_play = named = [(c.name, c.id) for c in self.active()]
        if not names.matches(typed, named):
            named = [(c.name, c.id) for c in self.characters.values() if c.id != ids.PARTY]
        if not names.matches(typed, named):
            if party and party.former_names and key and party.key.startswith(key):  # a name of its own
                return party
            renamed = [c.id for c in self.active() if key in map(names.fold, c.former_names)]
            found = renamed or names.by_any_word(typed, in_play) or names.by_any_word(typed, named)
            if found[1:]:
                raise names.ambiguous(typed, map(self.name, found[:12]), "Type more of the name.")
            if found:
                return self.characters[found[0]]
        return self.characters[names.match(typed, named, "character", remedy("add-character"))]

    # Goals

    def goal_of(self, need: str) -> Goal | None:
        """Return the goal with this id, or the one that the need with this id belongs to."""
        return self.goals.get(ids.goal_of(need))

    def need(self, wanted: str) -> Need | None:
        """Return the goal or requirement with this id, if there is one."""
        goal = self.goal_of(wanted)
        return next((need for _, need in goal.root.walk() if need.id == wanted), None) if goal else None

    def numbered_needs(self) -> Iterator[tuple[str, Goal, Need]]:
        """Yield every goal and requirement, with the number that users type for it."""
        for goal in self.goals.values():
            yield from ((path, goal, need) for path, need in goal.root.walk(str(goal.root.number)))

    def find_need(self, typed: str) -> tuple[Goal, Need]:
        """Return a goal and one of its needs, by id, by path (1.2) or by the goal's title."""
        need = self.need(typed) if ids.is_id(typed) else self._need_at(typed)
        if need is None and ids.is_id(typed):
            template = "That goal or requirement is not in the campaign at this point."
            raise Refusal("no-such-goal", template, remedy("see-goals"), typed=typed)
        if need is None:
            template = "There is no goal or requirement {typed}."
            raise Refusal("no-such-goal", template, remedy("see-goals"), typed=typed)
        return self.goals[ids.goal_of(need.id)], need

    def _need_at(self, typed: str) -> Need | None:
        numbered = {str(goal.root.number): goal for goal in self.goals.values()}
        number = typed.partition(".")[0]
        if not number.isdigit():
            titles = ((goal.root.text, index) for index, goal in numbered.items())
            return numbered[names.match(typed, titles, "goal", remedy("see-goals"))].root
        return dict(numbered[number].root.walk(number)).get(typed) if number in numbered else None


_CONTAINERS = [name for name, empty in structs.asdict(State()).items() if hasattr(empty, "copy")]
