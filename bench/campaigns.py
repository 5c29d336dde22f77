"""Seeded campaigns of any length, played through the real engine.

Make one with `python -m bench.campaigns FILE.pbta ENTRIES`. A session is about a hundred entries.
"""

import sys
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta
from functools import partial
from pathlib import Path
from random import Random

from ledger import Campaign
from ledger import requests as r
from ledger.domain.errors import Refusal
from ledger.domain.state import State
from ledger.mechanics.characters.cast import Retire
from ledger.mechanics.goals.pursuit import AddGoal
from ledger.mechanics.inventory.getting import ItemRequest
from ledger.mechanics.inventory.handing import DropItem
from ledger.mechanics.moves.choices import on_offer
from ledger.mechanics.rules.adopting import New
from ledger.rulesets import loader
from ledger.store.log import Log

PARTY = ("Bryn", "Ila", "Corvo", "Maud")
EARLY_ENTRY = 6
"""In every campaign, a gain of Wealth that nothing rests on."""

_PLAYBOOKS = ("warden", "hedge-witch", "wayfarer", "warden")
_MOVES = ("observe", "manipulate", "fight", "evade", "resist", "overcome", "get-answers", "take-a-risk")
_FOES = ("Bandit", "Mudwight", "Reeve", "Hound", "Pilgrim", "Smuggler", "Ghoul", "Abbot")
_GOODS = ("torch", "chalk", "knife", "tinderbox", "bandages", "candle")
_PROSE = "the bell rings under the lake and a ferry drifts past the old spire while someone counts wet coin"
_BATCH = 1000

Secret = tuple[r.Request]
Play = Iterator[r.Request | Secret]
"""Requests in the order played. One wrapped in a tuple is recorded as secret."""


class _Table:
    """A party that plays for ever. Each step looks at the campaign as the last one left it."""

    def __init__(self, campaign: Campaign, random: Random) -> None:
        self.campaign, self.random = campaign, random

    @property
    def state(self) -> State:
        return self.campaign.view().state()

    def anyone(self) -> str:
        return self.random.choice(PARTY)

    def prose(self, most: int) -> str:
        return " ".join(self.random.choices(_PROSE.split(), k=self.random.randint(3, most))).capitalize()

    def play(self) -> Play:
        yield New("The Long Road", loader.builtin("fantasy"))
        for name, playbook in zip(PARTY, _PLAYBOOKS, strict=True):
            yield r.Add("pc", name, {"wealth": 50}, playbook)
        yield r.Change("gain", PARTY[0], "wealth", 1, "found in the road")
        day = date(2026, 1, 3)
        while True:
            yield r.StartSession(self.prose(4), day.isoformat())
            for _ in range(5):
                yield from self.scene()
            yield from self.downtime()
            yield r.EndSession()
            day += timedelta(weeks=1)

    def scene(self) -> Play:
        yield r.Scene(self.prose(5))
        if self.random.random() < 0.5:
            yield from self.fight()
        beats = (self.roll, self.note, self.trade, self.helped_roll, self.slip, self.secret)
        for beat in self.random.choices(beats, (40, 25, 15, 7, 7, 6), k=7):
            yield from beat()
        for choice in [choice for choice in self.state.choices.values() if choice.lasting]:
            yield from self.pick(choice.entry)

    def roll(self, move: str = "") -> Play:
        yield r.Move(self.anyone(), move or self.random.choice(_MOVES), mod=self.random.randint(0, 1))
        yield from self.pick()

    def pick(self, entry: int = 0) -> Play:
        if choice := self.state.choices.get(entry or self.campaign.view().head):
            options = on_offer(self.state.rules.moves[choice.move], choice.offers[0])
            yield r.Pick([self.random.choice(options).id], choice.entry)

    def note(self) -> Play:
        yield r.Note(self.prose(40))

    def trade(self) -> Play:
        who, item = self.anyone(), self.random.choice(_GOODS)
        yield r.Change("gain", who, "wealth", self.random.randint(2, 9), self.prose(4))
        carried = item in self.state.find(who).items
        yield DropItem(who, item) if carried else ItemRequest(who, item, buy=True)

    def helped_roll(self) -> Play:
        who, helper = self.random.sample(PARTY, 2)
        trait = next(iter(self.state.find(helper).traits))
        yield r.Move(who, self.random.choice(_MOVES))
        yield r.Move(helper, "help", target=who, on=self.campaign.view().head, mark=trait)
        yield r.Change("clear", helper, trait)

    def slip(self) -> Play:
        """A mistake, put right at once or a little later."""
        yield r.Move(self.anyone(), self.random.choice(_MOVES))
        wrong, luck = self.campaign.view().head, self.random.random()
        if luck < 0.5:
            yield r.Undo(why="wrong character")
            if luck < 0.1:
                yield r.Redo()
        else:
            yield from self.note()
            faces = f"{self.random.randint(1, 6)},{self.random.randint(1, 6)}"
            yield r.Fix(wrong, {"dice": faces}, "misread") if luck < 0.9 else r.Undo(wrong)

    def secret(self) -> Play:
        yield (r.Note(self.prose(20)),)
        if self.random.random() < 0.3:
            yield r.Reveal(self.campaign.view().head)

    def fight(self) -> Play:
        foe, who = f"{self.random.choice(_FOES)} {self.campaign.view().head}", self.anyone()
        yield r.Add("npc", foe, {"hp": 4})
        yield from self.roll("fight")
        yield r.Hit(who, foe)
        yield r.Hit(foe, who)
        yield r.Harm(who)
        yield Retire(foe)

    def downtime(self) -> Play:
        for who in PARTY:
            character = self.state.find(who)
            for name, field in self.state.rules.fields["pc"].items():
                if field.type == "boxes" and name != "xp" and character.values.get(name):
                    yield r.Change("clear", who, name)
        yield r.Change("mark", self.anyone(), "xp")
        goal = next(reversed(self.state.goals.values()), None)
        if goal is None or goal.root.done:
            yield AddGoal(self.anyone(), self.prose(5), (self.prose(6), self.prose(6), self.prose(6)))
        else:
            need = next(need for need in goal.root.needs if not need.done)
            yield r.Move(goal.who, "pursue-a-goal", goal=need.id, stake=10, currency="wealth")
            yield from self.pick()


def _record(campaign: Campaign, play: Play, upto: int) -> None:
    """As at a real table, a request that is refused is let go."""
    while campaign.view().head < upto:
        step = next(play)
        request, secret = (step[0], True) if isinstance(step, tuple) else (step, False)
        with suppress(Refusal):
            campaign.submit(request, secret=secret)


def build(path: Path, entries: int, seed: int = 1) -> None:
    """Make a new campaign of exactly that many entries. A seed fixes all but their times."""
    random = Random(seed)
    with Log.creating(path) as log:
        campaign = Campaign(log, author="gm", roller=partial(random.randint, 1))
        play = _Table(campaign, random).play()
        for upto in (*range(_BATCH, entries, _BATCH), entries):
            campaign.transaction(partial(_record, campaign, play, upto))


if __name__ == "__main__":
    build(Path(sys.argv[1]), int(sys.argv[2]))
