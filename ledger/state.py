"""The campaign as it stands: a container of frozen records, so that copying it is cheap."""

from collections.abc import Iterator
from itertools import chain

from msgspec import Struct, structs

from ledger import names
from ledger.commands import Aid
from ledger.errors import Refusal
from ledger.events import BlowStruck, EdgeGained, FeatureWritten, HarmSuffered, InjuryNoted, Offer
from ledger.rules.model import Item, Ruleset, SettingValue, Trait, Value


class Record(Struct, frozen=True, omit_defaults=True, gc=False):
    pass


class Carried(Record, frozen=True):
    item: Item
    count: int


class Character(Record, frozen=True):
    """Anyone or anything with a sheet. The id is `@` and the number of the entry that added them."""

    id: str
    kind: str
    name: str
    key: str
    playbook: str = ""
    retired: bool = False
    values: dict[str, Value] = {}
    traits: dict[str, Trait] = {}
    features: dict[str, FeatureWritten] = {}
    injuries: dict[str, InjuryNoted] = {}
    items: dict[str, Carried] = {}
    aid: tuple[Aid, ...] = ()
    last_harm: HarmSuffered | None = None

    def features_of(self, kind: str) -> list[FeatureWritten]:
        return [feature for feature in self.features.values() if feature.kind == kind]


class Choice(Record, frozen=True):
    """What one entry left to pick. `taken` is every (list, option, detail) picked so far."""

    entry: int
    who: str
    move: str
    offers: tuple[Offer, ...]
    taken: tuple[tuple[str, str, str], ...] = ()
    target: str = ""
    goal: str = ""
    secret: bool = False

    def count(self, offer: Offer) -> int:
        return sum(listed == offer.list for listed, _, _ in self.taken)

    @property
    def picks(self) -> int:
        """The most that may still be picked. A target's reply is not a pick."""
        return sum(offer.most - self.count(offer) for offer in self.offers if not offer.reply)

    @property
    def owed(self) -> bool:
        """Whether the table still has to answer, or at least has not begun to."""
        return any(self.count(offer) < max(offer.least, 1) for offer in self.offers)

    @property
    def lasting(self) -> bool:
        return any(offer.lasting and self.count(offer) < offer.least for offer in self.offers)


class Need(Record, frozen=True):
    id: str
    text: str
    met: bool = False
    any: bool = False
    needs: "tuple[Need, ...]" = ()

    @property
    def done(self) -> bool:
        parts = [need.done for need in self.needs]
        return self.met or (bool(parts) and (any(parts) if self.any else all(parts)))

    def walk(self, path: str) -> "Iterator[tuple[str, Need]]":
        """This need and all below it, each with the path that users type: 1, 1.1, 1.2."""
        yield path, self
        for index, need in enumerate(self.needs, 1):
            yield from need.walk(f"{path}.{index}")


class Goal(Record, frozen=True):
    who: str
    root: Need
    invested: int = 0
    xp: int = 0
    progress: int = 0
    dropped: bool = False


class Session(Record, frozen=True):
    number: int
    date: str
    title: str
    start: int
    end: int = 0


class State(Struct, omit_defaults=True):
    title: str = ""
    rules: Ruleset = Ruleset(name="")
    source: str = ""
    settings: dict[str, SettingValue] = {}
    sessions: tuple[Session, ...] = ()
    scene: str = ""
    reviewed: tuple[str, ...] = ()  # who has made the end-of-session move since the last session started
    characters: dict[str, Character] = {}
    in_play: tuple[str, ...] = ()  # those who have not retired; in a long campaign, a few among thousands
    choices: dict[int, Choice] = {}
    blows: dict[int, BlowStruck] = {}
    edges: tuple[EdgeGained, ...] = ()
    goals: dict[str, Goal] = {}

    def copy(self) -> "State":
        return structs.replace(
            self,
            characters=self.characters.copy(),
            goals=self.goals.copy(),
            choices=self.choices.copy(),
            blows=self.blows.copy(),
        )

    @property
    def session(self) -> int:
        """The number of the session under way, or 0."""
        return self.sessions[-1].number if self.sessions and not self.sessions[-1].end else 0

    def active(self, kind: str = "") -> list[Character]:
        return [c for who in self.in_play if kind in ("", (c := self.characters[who]).kind)]

    def name(self, who: str) -> str:
        return self.characters[who].name if who in self.characters else "someone"

    def feature_name(self, feature: FeatureWritten) -> str:
        """A line about a character is filed under their id, and so follows them through a rename."""
        subject = self.characters.get(feature.id.partition(":")[2])
        return subject.name if subject else feature.name

    def find(self, typed: str) -> Character:
        """A character by id or name. An exact name wins, then the active before the retired."""
        if typed.startswith("@"):
            if typed not in self.characters:
                raise Refusal(
                    "That character is not in the campaign at this point.", "See who is: pbta sheet"
                )
            return self.characters[typed]
        key = names.fold(typed)
        for character in chain(reversed(self.active()), reversed(self.characters.values())):
            if character.key == key:
                return character
        named = [(c.name, c.id) for c in self.active()]
        if not names.matches(typed, named):
            named = [(c.name, c.id) for c in self.characters.values()]
        return self.characters[names.match(typed, named, "character", "Add one: pbta add pc NAME")]

    def find_session(self, number: int) -> Session:
        for session in self.sessions:
            if session.number == number:
                return session
        raise Refusal(f"There is no session {number}.", f"So far there have been {len(self.sessions)}.")

    def goal_of(self, need: str) -> Goal | None:
        """The goal with this id, or the one that the need with this id belongs to."""
        return self.goals.get(need.partition("/")[0])

    def find_need(self, typed: str) -> tuple[Goal, Need]:
        """A goal or one of its needs, by id, by path (1.2) or by the goal's title."""
        if goal := self.goal_of(typed):
            found = [need for _, need in goal.root.walk("") if need.id == typed]
        else:
            number = typed.partition(".")[0]
            numbered = {str(index): goal for index, goal in enumerate(self.goals.values(), 1)}
            if not (number.isdigit() or typed.startswith("@")):
                titles = ((goal.root.text, index) for index, goal in numbered.items())
                number = typed = names.match(typed, titles, "goal", "See them all: pbta goal show")
            goal = numbered.get(number)
            found = [need for path, need in goal.root.walk(number) if path == typed] if goal else []
        if not goal or not found:
            raise Refusal(f"There is no goal or requirement {typed}.", "See them all: pbta goal show")
        return goal, found[0]
