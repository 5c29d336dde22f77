"""Presenters for the written lines of a sheet: bonds, keys, learned moves, forms and lasting magic."""

from msgspec.structs import replace

from ledger.domain import ids
from ledger.domain.lines import Label
from ledger.domain.state import State
from ledger.mechanics.moves.events import MoveMade, OptionPicked
from ledger.mechanics.sheets.events import FeatureAmended, FeatureWritten, Removed
from projections.entries.lookup import Lookup
from projections.entries.presenter import Deed, Depth, E, Passage, Presenter
from projections.words import nouns
from projections.words.prose import Clause, MoveName, quoted, sentence
from projections.words.wording import aside, joined

_LASTING = {"curse": "lays", "ward": "sets", "spirit": "has power over"}
_OF_SPELLS = {"spell": "learns", "prepared": "prepares", "lost": "loses", "ongoing": "keeps up"}
_PASSING = ("prepared", "lost", "ongoing", "swap", "chosen")
_OF_THE_RULES = (*_PASSING, "move", "spell", "key", "improvement")


class LinePresenter(Presenter[E]):
    """Tells of the line `what`, of the kind `sort`, which may be about an `other`."""

    is_on_sheets = True

    def _name(self, names: Lookup, label: Label | None) -> None:
        self.what, self.sort = (names.spell(label), label.kind) if label else ("something", "line")
        if label and not (label.name or label.subject):  # it goes by its entry's number
            self.what = ""
        self.other = names.mention(label.subject if label else "")

    def depth(self, state: State) -> Depth:
        if self.sort in _OF_THE_RULES:
            return Depth.BOOKKEEPING if self.is_routine or self.sort in _PASSING else Depth.PLAY
        return Depth.STORY

    def _reads(self, text: str) -> Clause:
        return sentence(joined(": ", joined(", ", f"{self.who}'s {self.sort}", self.what), text))

    def _called(self) -> str:
        """`the ward “the steps”`, or `a ward` if it has no name."""
        return f"the {self.sort} {quoted(self.what)}" if self.what else nouns.with_article(self.sort)

    def _gained(self, text: str) -> Clause:
        subject = self.other if self.other == self.what else self.what
        match self.sort:
            case "move":
                return self.does("learns", MoveName(self.what))
            case "bond":
                return self.does("has", "a bond with ", subject, f" ({quoted(text)})" if text else "")
            case "ally":
                return self.does("wins", *([subject, " as "] if subject else []), "an ally")
            case "form":
                return self.does("masters", f"the form {self.what}")
            case "improvement":
                return self.does("gains", quoted(self.what))
            case "key":
                return self.does("takes", f"the key {self.what}")
        verb = _LASTING.get(self.sort, "gains")
        if subject is self.other and subject:
            return self.does(verb, f"{nouns.with_article(self.sort)} on ", subject, aside("", text))
        return self.does(verb, aside(self._called(), text))


class FeatureWrittenPresenter(LinePresenter[FeatureWritten]):
    """Tells a new line."""

    kind = "sheet"
    is_setup = True

    def look_up(self, names: Lookup) -> None:
        self._name(names, self.event.lines()[self.event.id])

    def detail(self) -> Clause:
        match self.event.kind:
            case "move":
                return self.does("learns", self.what)
            case "swap":
                return self.does("rolls", f"{self.what} with {self.event.text}")
            case "chosen":
                return self.does("chooses", f"{self.event.text.replace('-', ' ')} for {self.what}")
            case kind if kind in _OF_SPELLS:
                return self.does(_OF_SPELLS[kind], f"the spell {self.event.name}")
            case "owns":
                return self.does("has", self.what)
        return self._reads(self.event.text) if self.what else self._gained(self.event.text)

    def matters(self, state: State) -> bool:
        return self.sort not in _PASSING

    def clause(self, passage: Passage) -> Clause | None:
        if self.sort in ("prepared", "ongoing") and passage.has(MoveMade):  # which names its spells
            return None
        is_plain = self.event.kind in ("swap", "chosen", *_OF_SPELLS)
        if self.sort == "bond" and passage.has(OptionPicked):
            return replace(self._gained(self.event.text), verb="forms")
        if self.sort == "owns":
            return self.does("takes charge of", self.other or self.what)
        return self.detail() if is_plain else self._gained(self.event.text)


class FeatureAmendedPresenter(LinePresenter[FeatureAmended]):
    """Tells a change to a line. One that is written and amended in one entry is told once, as it ends up."""

    def look_up(self, names: Lookup) -> None:
        self._name(names, names.label(self.event.who, self.event.id))

    def join(self, earlier: list[Deed]) -> None:
        if self.event.kind and earlier and type(earlier[-1].event) is FeatureWritten:
            earlier[-1].sort = self.event.kind
        else:
            earlier.append(self)

    def detail(self) -> Clause:
        return self._reads(self.event.text or self.event.note)

    def clause(self, passage: Passage) -> Clause | None:
        text = self.event.text
        if not text and passage.has(OptionPicked):  # the pick says as much
            return None
        if self.sort == "bond":
            return self.does("rewrites", "the bond with ", self.other or self.what, f" as {quoted(text)}")
        return self._gained(text) if text else sentence(f"In that {self.sort}, {self.event.note}")


class RemovedPresenter(LinePresenter[Removed]):
    """Tells a line or a trait that leaves a sheet."""

    kind = "sheet"
    is_routine = True

    def look_up(self, names: Lookup) -> None:
        line = self.event.id
        self._name(names, names.label(self.event.who, ids.line_behind(line) if ids.is_trait(line) else line))

    def _spell(self) -> str:
        return joined(" on ", self.what.removeprefix(f"{self.other}: "), self.other)

    def detail(self) -> Clause | None:
        if self.sort in ("prepared", "lost"):
            return None
        if self.sort == "swap":
            return self.does("rolls", f"{self.what} as in the rules")
        if self.sort == "ongoing":
            return self.does("ends", f"the spell {self._spell()}")
        return sentence(f"{self.what or f'The {self.sort}'} leaves {self.who}'s sheet")

    def clause(self, passage: Passage) -> Clause | None:
        is_plain = self.sort in ("swap", "prepared", "lost", "ongoing")
        if is_plain:
            return self.detail()
        if self.sort == "bond":
            return self.does("lets go of", "the bond with ", self.other or self.what)
        if self.sort in ("line", "owns", "trait", "improvement", ""):
            return self.does("no longer has", self.what if self.sort == "owns" else quoted(self.what))
        return self.does("no longer has", self._called() if self.what else f"the {self.sort}")
