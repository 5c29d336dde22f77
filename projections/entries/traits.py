"""The presenter for traits."""

from ledger.mechanics.traits import TraitAdded
from projections.entries.presenter import Passage, Presenter
from projections.words.prose import Clause
from projections.words.wording import aside, plural


class TraitAddedPresenter(Presenter[TraitAdded]):
    """Tells a new trait, or what is added to one."""

    kind = "sheet"
    is_on_sheets = is_routine = is_setup = True

    def detail(self) -> Clause:
        trait = self.event.trait
        return self.does("has", aside(f"the trait {trait.name}", ", ".join(trait.qualities)))

    def particulars(self) -> list[str]:
        return [plural(self.event.trait.boxes, "box", "boxes"), *self.event.trait.questions]

    def clause(self, passage: Passage) -> Clause:
        return self.does("gains", f"the trait {self.event.trait.name}")
