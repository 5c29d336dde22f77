"""Presenters for what lasts only for a while."""

from ledger.mechanics.timers import TimerSet, WoreOff
from projections.entries.lookup import Lookup
from projections.entries.presenter import Deed, Passage, Presenter
from projections.entries.sheets import FieldPresenter, TallyPresenter
from projections.words.prose import Clause, quoted, sentence
from projections.words.wording import is_one_box, joined, lasts, signed


class TimerSetPresenter(Presenter[TimerSet]):
    """Tells how long `what` lasts."""

    is_routine = True

    def look_up(self, names: Lookup) -> None:
        who, line = self.event.who, self.event.line
        self.what = _called(names, who, line) if line else names.field(who, self.event.field).label

    def join(self, earlier: list[Deed]) -> None:
        gain = earlier[-1] if earlier else None
        if isinstance(gain, TallyPresenter) and isinstance(earlier[0], TallyPresenter):  # as by hand
            gain.why = joined(", ", gain.why, lasts(self.event.until))
        else:
            earlier.append(self)

    def detail(self) -> Clause:
        return sentence(f"{self.who}'s {self.what} lasts {lasts(self.event.until)}")

    def clause(self, passage: Passage) -> Clause:
        return sentence(self.who, f"’s {self.what} lasts {lasts(self.event.until)}")


def _called(names: Lookup, who: str, line: str) -> str:
    label = names.label(who, line)
    if label is None:
        return "line"
    return f"{label.kind} {quoted(names.spell(label))}" if label.name or label.subject else label.kind


class WoreOffPresenter(FieldPresenter[WoreOff]):
    """Tells the end of a bonus, a penalty or a condition."""

    is_routine = True
    is_on_sheets = False  # a sheet doesn't say why it changed

    def detail(self) -> Clause:
        return self._told("'s")

    def clause(self, passage: Passage) -> Clause:
        return self._told("’s")

    def _told(self, possessive: str) -> Clause:
        if is_one_box(self.field):
            return self.does(*self._box(is_marked=False))
        return sentence(self.who, f"{possessive} {signed(self.event.amount)} {self.what} wears off")
