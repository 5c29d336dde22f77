"""A whole evening of each game in two phones' browsers, from the table's link to the recap."""

from typing import NamedTuple

import pytest
from playwright.sync_api import expect

from tests.foundry.conftest import module  # noqa: F401
from tests.web.hands import Hand

WIDTH = 360
SCREEN = """() => [location.search, ...[...document.querySelectorAll("dialog[open] h2, .door h2")].map(
    (title) => title.textContent), document.querySelector("dialog[open] .entry .by")?.textContent].join()"""
OVERFLOW = """() => [document.documentElement, ...document.querySelectorAll("dialog[open], .column")]
    .filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.tagName)"""


class Critic(Hand):
    """Checks each screen that it leaves for the first time, with axe-core and for its width."""

    def __init__(self, page, link):
        super().__init__(page, link)
        self.screens = set()

    def look(self):
        self.screens.add(screen := self.page.evaluate(SCREEN))
        assert (self.faults(), self.page.evaluate(OVERFLOW)) == ([], []), screen

    def glance(self):
        if self.page.evaluate(SCREEN) not in self.screens:
            self.look()

    def tap(self, *names, role="button"):
        for name in names:
            self.pause()
            expect(self.find(name, role)).to_be_visible()
            self.glance()
            super().tap(name, role=role)

    def close(self):
        self.glance()
        super().close()

    def put_down(self):
        """Wait for the answer to a tap, and close it if it is more than a toast."""
        self.pause()
        if self.page.evaluate("dialog.open"):
            self.sees("Recorded", "dialog h2")
            self.close()

    def finish(self, button):
        self.tap(button)
        self.put_down()


class Game(NamedTuple):
    """What is entered, and the numbers that the rules make of it. The roll is always a 3 and a 4."""

    start: str
    scheme: str
    playbook: str
    steps: dict
    made: dict
    foe: dict
    move: str
    total: int
    picks: tuple
    blow: tuple | None
    foe_left: dict
    attack: tuple
    taking: tuple
    left: dict
    regretted: str = ""


def each(labels, numbers):
    return {label: [number] for label, number in zip(labels.split(), numbers.split(), strict=True)}


def dice(*faces):
    """All but the last die are ticked, and the last is pressed."""
    places = zip(("First die", "Second die"), faces[:-1], strict=False)
    return {place: [face] for place, face in places}, faces[-1]


BOND = {"With Bo": "I owe him my life"}
GAMES = {
    "fantasy": Game(
        start="new Vale --game fantasy",
        scheme="light",
        regretted="Wayfarer",
        playbook="Warden",
        steps={"Keys": {"Your keys": ["Oathkeeper", "Bulwark"]}, "Bonds": BOND},
        made={"wealth": 3, "supplies": 2, "harm-die": "best"},
        foe={"HP": "6"},
        move="Fight",
        total=7,
        picks=("Strike home",),
        blow=dice("1", "2", "4"),
        foe_left={"harm": 4},  # a Warden's is the best die
        attack=dice("1", "2", "4"),
        taking=("harm to take", "Take it"),
        left={"roughed-up": 2},  # and most others' the middle one
    ),
    "apocalypse": Game(
        start="new Vale --game apocalypse",
        scheme="dark",
        playbook="",
        steps={
            "Stats": each("Cool Hard Hot Sharp Weird", "+1 +2 +0 +1 −1"),
            "Gear": {"Your weapon": ["Shotgun"]},
            "Hx": {"Hx with Bo": ["+2"]},
            "Highlights": {"Your highlighted stats": ["Cool", "Weird"]},
        },
        made={"hard": 2, "weird": -1, "hx.Bo": 2},
        foe={"Armor": "1", "Usual weapon harm": "5"},
        move="Seize by Force",
        total=7 + 2,
        picks=("firmly yours", "deal 1 more harm"),
        blow=({}, "Record it"),
        foe_left={"harm": 3 + 1 - 1},
        attack=({}, "Record it"),
        taking=("Take a debility instead?", "Crippled"),
        left={"harm": 3, "hard": 2 - 1},  # the debility stops it at 9:00
    ),
    "dungeon-world": Game(
        start="new Vale --game dungeon-world",
        scheme="light",
        playbook="Fighter",
        steps={
            "Scores": each("Strength Dexterity Constitution Intelligence Wisdom Charisma", "16 13 15 8 9 12"),
            "Race and alignment": {"Your race": ["Dwarf"], "Alignment": ["Good"]},
            "Gear": {"Your protection": ["Scale mail"], "And besides": ["Shield", "22 coin"]},
            "Bonds": BOND,
        },
        made={"hp": 10 + 15, "str": 2, "armor": 2 + 1, "coin": 22, "bonds.Bo": 1},
        foe={"HP": "12", "Armor": "1", "Damage": "d8"},
        move="Hack and Slash",
        total=7 + 2,
        picks=(),
        blow=dice("9"),
        foe_left={"hp": 12 - (9 - 1)},
        attack=dice("7"),
        taking=(),
        left={"hp": 25 - (7 - 3)},
    ),
    "imported": Game(
        start="import seas",
        scheme="dark",
        playbook="The Pilot",
        steps={
            "Stats": {"Grit": ["+0"]},
            "Moves": {"Tricks": ["Old Salt", "Hook"]},
            "Details": {"Look": "Tall"},
        },
        made={"grit": -1 + 1, "wits": 2, "look": "Tall"},
        foe={},
        move="Row Hard",
        total=7,
        picks=("Lose an oar",),
        blow=None,
        foe_left={"harm": 0},
        attack=({"Harm, besides": "2"}, "Record it"),
        taking=(),
        left={"harm": 2},
    ),
}


def set_the_table(gm, game):
    """The GM makes a PC for Ann to know, and returns the table's link."""
    if game.start.startswith("import"):
        gm.go("Sessions")
        gm.tap("House rulings", "Harm track")
        gm.finish("Play by it")
    gm.go("Table")
    gm.tap("Make a character yourself")
    gm.answers({"The character's name": "Bo"})
    gm.tap("Begin")
    gm.sees("Bo · ", "dialog")
    gm.close()
    gm.tap("Invite the players")
    link = gm.page.locator("dialog code").inner_text()
    gm.close()
    return link


def join(gm, sam, game):
    sam.answers({"Your own name": "Sam"})
    sam.tap("Ask to join")
    sam.sees("You are waiting", "main")
    gm.sees("Sam asks to join", ".knocks")
    sam.look()
    gm.look()
    gm.tap("To make a character")
    first = game.regretted or game.playbook
    sam.answers({"The character's name": "Ann"} | ({"Playbook": [first]} if first else {}))
    sam.tap("Begin")
    sam.sees("Ann · ", "dialog")
    if game.regretted:
        sam.tap("Choose another playbook")
        sam.answers({"In place of": [game.playbook]})
        sam.tap("Start again")
    for step, answers in game.steps.items():
        sam.sees(f"Ann · {step}", "dialog")
        sam.answers(answers)
        sam.tap("Save, and")
    sam.put_down()
    sam.look()


def bring_in_a_foe(gm, sam, game):
    gm.go("Prep")
    gm.tap("Add", "NPC")
    gm.answers({"Name": "Ogre", "Description": "In the Abbot's pay"} | game.foe)
    gm.finish("Add")
    gm.sees("Ogre", "main")
    gm.look()
    gm.go("Sessions")
    gm.tap("Start session 1")
    gm.answers({"Its title": "The Bridge"})
    gm.finish("Start the session")
    sam.go("Story")
    sam.sees("The Bridge")
    assert "Ogre" not in sam.page.content()
    gm.go("Play")
    gm.tap("Bring in", "Ogre")
    gm.sees("by name alone", "dialog")
    gm.close()
    sam.sees("Ogre")


def roll_through_an_outage(gm, sam, game, server, serve):
    """The server stores the roll, and dies before its answer arrives."""
    sam.go("Moves")
    sam.tap(game.move)
    sam.answers({"First die": ["3"]})
    sam.page.route("**/tap", lambda route: (route.fetch(), server.stop(), route.abort()), times=1)
    sam.tap("4")
    sam.sees("No answer", "dialog")
    expect(gm.page.locator("#offline")).to_be_visible()
    sam.look()
    gm.look()
    serve("--play", port=server.port)
    sam.sees("7–9", "dialog .entry")
    expect(gm.page.locator("#offline")).to_be_hidden()


def trade_blows(gm, sam, game):
    sam.tap(*game.picks)
    if game.blow:
        answers, last = game.blow
        sam.tap("Ann · Deal")
        sam.answers({"To whom?": ["Ogre"]} | answers)
        sam.tap(last)
    sam.put_down()
    sam.go("Sheet")

    answers, last = game.attack
    gm.tap("Attack with Ogre")
    gm.answers({"To whom?": ["Ann"]} | answers)
    gm.finish(last)
    sam.sees("Ogre hits Ann")
    sam.tap(*game.taking)
    sam.put_down()
    sam.look()


def end_the_session(gm, sam, game):
    gm.go("Sessions")
    gm.tap("End session 1")
    gm.finish("End the session")
    gm.sees("Between sessions", ".now")
    gm.tap("To read out", role="link")
    gm.until("document.querySelector('.recap') && !document.querySelector('.briefing')")
    gm.sees("Ogre", ".recap")
    expect(gm.page.locator(".recap")).not_to_contain_text("Abbot")
    gm.look()
    sam.go("Story")
    sam.sees("Session 1 ends")
    sam.look()


@pytest.mark.usefixtures("module")
@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_an_evening_without_the_terminal(pbta, serve, new_page, game):
    def holds(who, wanted):
        assert {name: pbta.get(who, name) for name in wanted} == wanted

    pbta(game.start)
    server = serve("--play")
    gm = Critic(new_page(WIDTH, color_scheme=game.scheme), server.address + server.home)
    sam = Critic(new_page(WIDTH, color_scheme=game.scheme), set_the_table(gm, game))
    join(gm, sam, game)
    holds("Ann", game.made)

    bring_in_a_foe(gm, sam, game)
    roll_through_an_outage(gm, sam, game, server, serve)
    rolls = [(entry["author"], entry["roll"]["total"]) for entry in pbta("log --kind move")]
    assert rolls == [("Sam", game.total)]

    trade_blows(gm, sam, game)
    end_the_session(gm, sam, game)
    assert len(pbta("log --kind pick")) == len(game.picks)
    holds("Ogre", game.foe_left)
    holds("Ann", game.left)
    assert pbta("verify")["ok"] and "Abbot" not in sam.page.content()
    assert all(url.startswith(server.address) for url in gm.asked + sam.asked)
