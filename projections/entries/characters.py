"""Presenters for characters who arrive, change their name or playbook, and leave."""

import re
from collections.abc import Iterator
from itertools import pairwise

from ledger.domain import world
from ledger.domain.names import either
from ledger.domain.state import State
from ledger.mechanics.characters.events import CharacterAdded, CharacterRenamed, CharacterRetired
from ledger.mechanics.characters.playbooks import PlaybookTaken
from ledger.mechanics.rules.adopting import RulesetAdopted
from projections.entries.account import Account
from projections.entries.lookup import Lookup
from projections.entries.presenter import Passage, Presenter, deeds_of
from projections.words import wording
from projections.words.prose import Clause, Mention, Prose, named, sentence, together

_ARRIVALS = {
    "clock": "A clock starts to run: ",
    "place": "There is a place called ",
    "faction": "A faction is at work: ",
    "threat": "A threat looms: ",
    "front": "A threat looms: ",
}


class CharacterAddedPresenter(Presenter[CharacterAdded]):
    """Tells an arrival, with its description. The chronicle leaves out the rest of their sheet."""

    rank = -1

    def head(self, account: Account, state: State) -> bool:
        if account.headline:
            return False
        added = either([deed.event.name for deed in deeds_of(account.deeds, CharacterAdded)], "and")
        account.who = self.event.name
        kind = self.event.playbook or wording.kind(self.event.kind)
        return account.head("character", f"{added} added ({kind})")

    def sentences(self, passage: Passage) -> Iterator[Prose]:
        if not passage.has(RulesetAdopted):  # new rules may bring the party's sheet with them
            beyond_sheets = (deed.clause(passage) for deed in passage.deeds if deed.beyond_sheets())
            passage.clauses = list(filter(None, beyond_sheets))
            yield self._arrival(passage)
            yield from filter(
                None, (deed.description() for deed in passage.deeds if deed.who.id == self.who.id)
            )

    def _arrival(self, passage: Passage) -> Prose:
        added, everyone = self.event, [deed.who for deed in passage.all(CharacterAdded)]
        story = f"the story as {added.name}" if added.name != self.who and not everyone[1:] else "the story"
        if passage.entrance == "described":
            return ["More comes out about ", *named(everyone)]
        if added.kind in _ARRIVALS:
            return [_ARRIVALS[added.kind], *named(everyone)]
        if passage.entrance == "unmasked":
            return together(passage.state, everyone, "is unmasked")
        if added.kind == "pc" and added.playbook and not everyone[1:]:
            return [self.who, f" the {_without_the(added.playbook)} joins {story}"]
        return together(passage.state, everyone, "joins" if added.kind == "pc" else "enters", story)

    def matters(self, state: State) -> bool:
        return True


class CharacterRenamedPresenter(Presenter[CharacterRenamed]):
    """Tells a new name. `what` is the one before it; or, if the rename doesn't stand, the one they keep."""

    kind = "character"

    def look_up(self, names: Lookup) -> None:
        self.what = "someone"
        if character := names.state.characters.get(self.event.who):
            renames = pairwise((*character.former_names, character.name))
            self.what = next((old for old, new in renames if new == self.event.name), character.name)

    def detail(self) -> Clause:
        return sentence(f"{self.what} is now called {self.event.name}")

    def clause(self, passage: Passage) -> Clause:
        return sentence(f"{self.what} is now known as ", Mention(self.event.name, self.who.id))


class PlaybookTakenPresenter(Presenter[PlaybookTaken]):
    """Tells a change of playbook."""

    kind = "character"
    is_on_sheets = True

    def detail(self) -> Clause:
        return self.does("takes", f"the playbook {self.event.playbook}")

    def clause(self, passage: Passage) -> Clause:
        return self.does("becomes", f"the {_without_the(self.event.playbook)}")


class CharacterRetiredPresenter(Presenter[CharacterRetired]):
    """Tells a departure, unless the chronicle has told of their fall."""

    kind = "character"
    is_on_sheets = True

    def detail(self) -> Clause:
        return self.does("leaves", "play")

    def clause(self, passage: Passage) -> Clause | None:
        if self.who.id in passage.fallen:
            return None
        sheet = passage.state.characters.get(self.who.id)
        if sheet and not world.is_a_creature(sheet.kind):
            return self.does("plays", "no further part in the story")
        return self.does("leaves", "the story")


def _without_the(playbook: str) -> str:
    return re.sub("(?i)^the ", "", playbook)
