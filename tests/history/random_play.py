"""Seeded random play in either game. Many of its commands are refused, as many at a table would be."""

import random

from ledger import commands as c
from ledger import fields
from ledger.campaign import Campaign
from ledger.dice import Throw
from ledger.errors import Refusal
from ledger.history.corrections import Options
from ledger.rules import loader

PARTY = ("Ash", "Bo", "Cy")
STARTS = {"fantasy": (("wealth", "9"), ("supplies", "5")), "apocalypse": (("barter", "5"), ("hard", "1"))}


class RandomPlay:
    def __init__(self, path, game, seed):
        self.random = random.Random(f"{game}{seed}")
        Campaign.create(path, c.New("Test", loader.builtin(game)))
        self.campaign = Campaign.open(path)
        self.campaign.roller = lambda sides: self.random.randint(1, sides)
        self.starts = STARTS[game]
        self.fill_party()

    def fill_party(self):
        """An undo can take a PC away, and play would dry up without them."""
        for name in PARTY:
            self.attempt(c.Add("pc", name, self.starts))

    @property
    def state(self):
        return self.campaign.gm.state()

    def attempt(self, command, **options):
        """What was recorded, or None if it was refused."""
        try:
            return self.campaign.record(command, Options(**options))
        except Refusal:
            return None

    def recent(self, span=12):
        head = self.campaign.gm.head
        return self.random.randint(max(head - span, 2), head)

    def who(self):
        return self.random.choice([*PARTY, *PARTY, *(character.id for character in self.state.active())])

    def dice(self):
        return Throw((self.random.randint(1, 6), self.random.randint(1, 6)))

    def field(self):
        character = self.random.choice(list(self.state.characters.values()) or [None])
        held = [name for name, value in character.values.items() if value] if character else []
        return self.random.choice(
            [*held, *held, *(fields.every(self.state, character) if character else ["xp"])]
        )

    def picks(self):
        detail = self.random.choice(("", "", "steady", "scared"))
        return (c.Picked(str(self.random.randint(1, 4)), detail),)

    def move(self):
        pick = self.random.choice
        name, move = pick(list(self.state.rules.moves.items()))
        rarely = lambda value, otherwise: value if self.random.random() < 0.25 else otherwise  # noqa: E731
        return c.MakeMove(
            self.who(),
            name,
            pick((self.dice(), None)) if move.roll else None,
            ifs=rarely((pick(move.modifiers).id,), ()) if move.modifiers else (),
            uses=rarely((self.field(),), ()),
            picks=(c.Picked("1"), c.Picked("2")) if move.choose_first else rarely(self.picks(), ()),
            target=self.who() if move.target != "optional" else rarely(self.who(), ""),
            field="steady" if any(effect.among for effect in move.costs) else "",
            amount=pick((0, 2, 5)) if move.stake else 0,
            goal=pick(("1.1", "1.2", "2.1")) if move.goal else "",
        )

    def late_help(self):
        name = self.random.choice(
            ("help", "help", "hinder" if "hinder" in self.state.rules.moves else "interfere")
        )
        rolls = self.state.rules.moves[name].roll
        return c.MakeMove(
            self.who(),
            name,
            self.dice() if rolls else None,
            on=self.recent(4),
            field="" if rolls else "steady",
        )

    def play(self, cascade=True):
        self.fill_party()
        pick, number = self.random.choice, self.random.randint
        makers = (
            *[self.move] * 8,
            *[self.late_help] * 4,
            *[lambda: c.Pick(self.picks(), pick((0, 0, self.recent())))] * 4,
            *[lambda: c.Change(pick(("gain", "spend", "clear")), self.who(), self.field(), number(1, 2))] * 4,
            lambda: c.Change("clear", self.who(), "steady"),
            lambda: c.Set(self.who(), self.field(), str(number(-2, 3))),
            lambda: c.Give(self.who(), self.who(), self.field(), 1),
            lambda: c.Hit(self.who(), self.who(), mod=1, on=pick((0, self.recent()))),
            lambda: c.Harm(
                self.who(), pick(("", "", "1", "2")), by=pick(("", self.who())), text=pick(("", "cut"))
            ),
            lambda: c.Add("npc", f"Foe {number(1, 4)}"),
            lambda: pick((c.Retire(f"Foe {number(1, 4)}"), c.Rename(f"Foe {number(1, 4)}", "Gone"))),
            lambda: pick((c.Scene(), c.StartSession("2026-01-01"), c.EndSession())),
            lambda: pick((c.GetItem(self.who(), "knife", buy=True), c.DropItem(self.who(), "knife"))),
            lambda: c.AddGoal(self.who(), "A tower", ("stone", "masons")),
            lambda: c.ChangeSetting("miss-xp", pick("01")),
            lambda: c.Reveal(self.recent()),
        )
        return self.attempt(
            pick(makers)(), secret=self.random.random() < 0.1, cascade=cascade and self.random.random() < 0.5
        )

    def correct(self, policies=("", "cascade", "force")):
        pick = self.random.choice
        changes = pick(
            ({"dice": self.dice()}, {"dice": self.dice()}, {"who": self.who()}, {"amount": "2"}, {"mod": 1})
        )
        command = pick(
            (
                c.Undo(),
                c.Undo(self.recent(30)),
                c.Redo(),
                c.Fix(self.recent(), changes),
                c.Fix(self.recent(), changes),
            )
        )
        return self.attempt(command, **{policy: True for policy in [pick(policies)] if policy})
