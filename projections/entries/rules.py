"""Presenters for the start of a campaign, and for changes to its rules."""

from ledger.domain.state import State
from ledger.mechanics.rules.adopting import CampaignCreated, RulesetAdopted, SettingChanged
from ledger.mechanics.rules.custom_moves import MoveWritten
from ledger.rulesets import settings
from projections.entries.account import Account
from projections.entries.presenter import Passage, Presenter
from projections.words.prose import Clause, MoveName, quoted, sentence
from projections.words.wording import joined


class CampaignCreatedPresenter(Presenter[CampaignCreated]):
    """Tells the campaign's first entry."""

    def head(self, account: Account, state: State) -> bool:
        return account.head("campaign", f"{self.event.title} begins", self.event.title)


class RulesetAdoptedPresenter(Presenter[RulesetAdopted]):
    """Tells a change of ruleset, after whatever else heads its entry."""

    changes_every_sheet = is_routine = True

    def head(self, account: Account, state: State) -> bool:
        rules = self.event.rules
        headline = joined(" · ", account.headline, f"{rules.name} rules, v{rules.version}")
        return account.head(account.kind if account.headline else "rules", headline, account.text)

    def clause(self, passage: Passage) -> Clause:
        return sentence(f"The table adopts {self.event.rules.name}, version {self.event.rules.version}")


class SettingChangedPresenter(Presenter[SettingChanged]):
    """Tells a change to a setting."""

    kind = "rules"
    is_on_sheets = changes_every_sheet = is_routine = True

    def detail(self) -> Clause:
        return sentence(f"Setting {self.event.name} is {settings.shown(self.event.value)}")

    def clause(self, passage: Passage) -> Clause:
        value = settings.shown(self.event.value)
        return sentence(f"The table changes the setting {quoted(self.event.name)} to {value}")


class MoveWrittenPresenter(Presenter[MoveWritten]):
    """Tells a new house move."""

    is_routine = True

    def head(self, account: Account, state: State) -> bool:
        return account.head("rules", f"A new move: {self.event.move.name}", self.event.move.name)

    def clause(self, passage: Passage) -> Clause:
        return sentence("The table writes the move ", MoveName(self.event.move.name))
