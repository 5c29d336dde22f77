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

from ledger import commands as c
from ledger.campaign import Campaign
from ledger.decide.choices import on_offer
from ledger.errors import Refusal
from ledger.history.corrections import Options
from ledger.rules import loader
from ledger.state import State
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

Secret = tuple[c.Command]
Play = Iterator[c.Command | Secret]
"""Commands in the order played. One wrapped in a tuple is recorded as secret."""


class _Table:
    """A party that plays for ever. Each step looks at the campaign as the last one left it."""

    def __init__(self, campaign: Campaign, random: Random) -> None:
        self.campaign, self.random = campaign, random

    @property
    def state(self) -> State:
        return self.campaign.gm.state()

    def anyone(self) -> str:
        return self.random.choice(PARTY)

    def prose(self, most: int) -> str:
        return " ".join(self.random.choices(_PROSE.split(), k=self.random.randint(3, most))).capitalize()

    def play(self) -> Play:
        yield c.New("The Long Road", loader.builtin("fantasy"))
        for name, playbook in zip(PARTY, _PLAYBOOKS, strict=True):
            yield c.Add("pc", name, (("wealth", "50"),), playbook)
        yield c.Change("gain", PARTY[0], "wealth", 1, "found in the road")
        day = date(2026, 1, 3)
        while True:
            yield c.StartSession(day.isoformat(), self.prose(4))
            for _ in range(5):
                yield from self.scene()
            yield from self.downtime()
            yield c.EndSession()
            day += timedelta(weeks=1)

    def scene(self) -> Play:
        yield c.Scene(self.prose(5))
        if self.random.random() < 0.5:
            yield from self.fight()
        beats = (self.roll, self.note, self.trade, self.helped_roll, self.slip, self.secret)
        for beat in self.random.choices(beats, (40, 25, 15, 7, 7, 6), k=7):
            yield from beat()
        for choice in [choice for choice in self.state.choices.values() if choice.lasting]:
            yield from self.pick(choice.entry)

    def roll(self, move: str = "") -> Play:
        yield c.MakeMove(self.anyone(), move or self.random.choice(_MOVES), mod=self.random.randint(0, 1))
        yield from self.pick()

    def pick(self, entry: int = 0) -> Play:
        if choice := self.state.choices.get(entry or self.campaign.gm.head):
            options = on_offer(self.state.rules.moves[choice.move], choice.offers[0])
            yield c.Pick((c.Picked(self.random.choice(options).id),), choice.entry)

    def note(self) -> Play:
        yield c.Note(self.prose(40))

    def trade(self) -> Play:
        who, item = self.anyone(), self.random.choice(_GOODS)
        yield c.Change("gain", who, "wealth", self.random.randint(2, 9), self.prose(4))
        carried = item in self.state.find(who).items
        yield c.DropItem(who, item) if carried else c.GetItem(who, item, buy=True)

    def helped_roll(self) -> Play:
        who, helper = self.random.sample(PARTY, 2)
        trait = next(iter(self.state.find(helper).traits))
        yield c.MakeMove(who, self.random.choice(_MOVES))
        yield c.MakeMove(helper, "help", target=who, on=self.campaign.gm.head, field=trait)
        yield c.Change("clear", helper, trait)

    def slip(self) -> Play:
        """A mistake, put right at once or a little later."""
        yield c.MakeMove(self.anyone(), self.random.choice(_MOVES))
        wrong, luck = self.campaign.gm.head, self.random.random()
        if luck < 0.5:
            yield c.Undo(why="wrong character")
            if luck < 0.1:
                yield c.Redo()
        else:
            yield from self.note()
            faces = [self.random.randint(1, 6), self.random.randint(1, 6)]
            yield c.Fix(wrong, {"dice": {"faces": faces}}, "misread") if luck < 0.9 else c.Undo(wrong)

    def secret(self) -> Play:
        yield (c.Note(self.prose(20)),)
        if self.random.random() < 0.3:
            yield c.Reveal(self.campaign.gm.head)

    def fight(self) -> Play:
        foe, who = f"{self.random.choice(_FOES)} {self.campaign.gm.head}", self.anyone()
        yield c.Add("npc", foe, (("hp", "4"),))
        yield from self.roll("fight")
        yield c.Hit(who, foe)
        yield c.Hit(foe, who)
        yield c.Harm(who)
        yield c.Retire(foe)

    def downtime(self) -> Play:
        for who in PARTY:
            character = self.state.find(who)
            for name, field in self.state.rules.fields["pc"].items():
                if field.type == "boxes" and name != "xp" and character.values.get(name):
                    yield c.Change("clear", who, name)
        yield c.Change("mark", self.anyone(), "xp")
        goal = next(reversed(self.state.goals.values()), None)
        if goal is None or goal.root.done:
            yield c.AddGoal(self.anyone(), self.prose(5), (self.prose(6), self.prose(6), self.prose(6)))
        else:
            need = next(need for need in goal.root.needs if not need.done)
            yield c.MakeMove(goal.who, "pursue-a-goal", goal=need.id, amount=10, currency="wealth")
            yield from self.pick()


def _record(campaign: Campaign, play: Play, upto: int) -> None:
    """As at a real table, a command that is refused is let go."""
    while campaign.gm.head < upto:
        step = next(play)
        command, secret = (step[0], True) if isinstance(step, tuple) else (step, False)
        with suppress(Refusal):
            campaign.record(command, Options(secret=secret))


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
