"""What a form is made of, and the values that come back from one."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Literal, NamedTuple, Self

from msgspec import Struct

from ledger.domain import ids, limits, status, world
from ledger.domain.errors import Refusal
from ledger.domain.events import Event
from ledger.domain.registry import Registry
from ledger.domain.seats import Seat
from ledger.domain.state import Character, State
from ledger.history.timeline import Timeline
from ledger.requests import Request
from ledger.resolving import seats
from projections.table import offers


class Option(NamedTuple):
    """One of the things among which a control chooses."""

    value: str
    label: str
    note: str = ""


class Control(NamedTuple):
    """The user chooses `one` of its options, or `any`; or presses one of its `buttons`, which records.

    A `die` is one of its faces, and the `last-die` is pressed. `text` is a line, and `lines` several.
    """

    kind: Literal["one", "any", "buttons", "die", "last-die", "number", "text", "lines"]
    name: str
    label: str = ""
    options: Sequence[Option] = ()
    default: Sequence[str] = ()

    @property
    def is_usable(self) -> bool:
        """Say whether it is typed into, or has something to choose from."""
        return self.kind in ("number", "text", "lines") or any(option.value for option in self.options)


class Link(NamedTuple):
    """To the form that these values call up; or, if it names one, to a part that is only `read`."""

    label: str
    values: Mapping[str, object]
    note: str = ""
    read: str = ""


class Group(NamedTuple):
    """Some links under a title. Those that are seldom wanted are `folded` away."""

    title: str
    links: Sequence[Link]
    folded: bool = False


class Chance(NamedTuple):
    """How likely one band of a roll is."""

    band: str
    tone: str
    share: float


class Form(Struct, kw_only=True):
    """What a page draws to ask for a request, and the function that makes it of the values given.

    `fixed` are the values that say which form this is, to which `form_for` adds its name and its sheet.
    `more` are rarely wanted, and `finish` come last. `outlook` and `odds` say what would come of it. The
    `basis` changes with whatever would make an earlier drawing of the form misleading. One that is drawn with
    words that the players lack has their `secrecy`, and its entry keeps it. One that is `never_secret`
    does not offer to be.
    """

    title: str
    fixed: Mapping[str, object] = {}
    request: Callable[[], Request] | None = None
    lead: Sequence[str] = ()
    controls: Sequence[Control] = ()
    more: Sequence[Control] = ()
    outlook: Sequence[str] = ()
    odds: Sequence[Chance] = ()
    finish: Sequence[Control] = ()
    links: Sequence[Link] = ()
    groups: Sequence[Group] = ()
    basis: str = ""
    secret: bool = False
    secrecy: str = ""
    never_secret: bool = False


class Asked(NamedTuple):
    """The values in a form, from a seat that has this view."""

    view: Timeline
    seat: Seat
    values: Mapping[str, Sequence[str]]

    @property
    def state(self) -> State:
        """Return the state in the seat's view."""
        return self.view.state()

    @property
    def sheet(self) -> Character:
        """Return the sheet of whoever acts."""
        who = self.one("who")
        if not self.seat.plays(who):
            raise seats.forbidden()
        if who not in self.state.characters:
            raise gone("That character is no longer in the campaign.")
        return self.state.characters[who]

    @property
    def known(self) -> State:
        """Return the players' state, at the place where the form's entry goes."""
        return self.state if self.view.players else self.view.known_here()

    def for_the_gm(self) -> Self:
        """Return the same values, and refuse any seat but the GM's."""
        if not self.seat.is_gm:
            raise seats.forbidden()
        return self

    def needed(self, name: str, question: str) -> str:
        """Return the first value given for a control, or refuse with this question."""
        if not self.one(name):
            raise Refusal("needs-value", "{question}", "Fill that in first.", question=question)
        return self.one(name)

    def many(self, name: str) -> list[str]:
        """Return the values given for a control, without the blank ones."""
        return [value.strip() for value in self.values.get(name, ()) if value.strip()]

    def one(self, name: str, default: str = "") -> str:
        """Return the first value given for a control, or the default."""
        return next(iter(self.many(name)), default)

    def lines(self, name: str) -> tuple[str, ...]:
        """Return the lines typed in a control, without the blank ones."""
        return tuple(filter(None, map(str.strip, self.one(name).splitlines())))

    def number(self, name: str, default: int = 0) -> int:
        """Return the whole number given for a control, or the default."""
        return limits.integer(self.one(name), f"The {name}") if self.one(name) else default

    def trial(self, request: Request) -> Sequence[Event]:
        """Return the events that a request would come to, with dice that mean nothing."""
        decision = offers.trial(self.view, request)
        return decision.events if decision else ()

    def others(self, *, only_pcs: bool = False) -> list[Option]:
        """Return the other creatures in play: the PCs, the rest from the newest, then the fallen."""
        creatures = [
            c for c in self.state.active() if world.is_a_creature(c.kind) and c.id != self.one("who")
        ]
        rest = [] if only_pcs else [other for other in reversed(creatures) if other.kind != "pc"]
        listed = [*(other for other in creatures if other.kind == "pc"), *rest[: limits.LIST]]
        found = [Option(other.id, other.name, status.fate(self.state, other)) for other in listed]
        return sorted(found, key=lambda option: bool(option.note))

    def takers(self) -> list[Character]:
        """Return those to whom goods can be given: the PCs and the party, but for whoever acts."""
        everyone = (*self.state.active("pc"), self.state.characters[ids.PARTY])
        return [other for other in everyone if other.id != self.one("who")]


FORMS: Registry[str, Callable[[Asked], Form]] = Registry()
SHEET_FORMS: Registry[str, Callable[[Asked], Form]] = Registry()
"""Those that are about one sheet, which the value `who` names."""

NO_ONE = Option("", "No one")
UNTIL = Control("text", "until", "If it wears off: scene, session, or a time such as 2 days")


def gone(what: str) -> Refusal:
    """Return the refusal for a form that another's entry has overtaken."""
    return Refusal("stale", "{what}", "Nothing was recorded.", what=what)


def link_to_why(sheet: Character, **what: str) -> Link:
    """Return the link to the entries that made a `field` or an `item` what it is."""
    return Link("Why is it so?", {"who": sheet.id, **what}, read="why")


def links_for(sheet: Character, *offered: tuple[str, str, object]) -> list[Link]:
    """Return links to some of a sheet's forms. Each has a label, a name and whether it is offered."""
    return [Link(label, {"form": form, "who": sheet.id}) for label, form, is_offered in offered if is_offered]


def named(characters: Iterable[Character]) -> list[Option]:
    """Return the characters as options."""
    return [Option(character.id, character.name) for character in characters]


def in_play(state: State) -> list[Option]:
    """Return the PCs as options, and then the newest of the rest."""
    others = [one for one in reversed(state.active()) if one.kind != "pc"]
    return named((*state.active("pc"), *others[: limits.LIST]))


def buttons(**labels: str) -> Control:
    """Return a row of the buttons that have a label. The one that is pressed gives `do`."""
    options = [Option(value, label) for value, label in labels.items() if label]
    return Control("buttons", "do", options=options)
