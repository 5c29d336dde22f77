"""Whatever a player's seat sends, it changes only what it may, and learns no secret."""

import os
from contextlib import suppress
from pathlib import Path

import pytest

from cli.usage import Misuse
from cli.web import lines
from cli.web.guards import Rejected
from cli.web.room import Room
from ledger import Refusal
from ledger import requests as r
from ledger.mechanics.bonds import AddBond, AddKey
from ledger.mechanics.goals.pursuit import AddGoal
from ledger.mechanics.harm.injuries import NoteInjury
from ledger.mechanics.inventory.getting import ItemRequest
from ledger.mechanics.traits import TraitRequest
from tests.history.properties import check_a_players_entry
from tests.history.random_play import GAMES, RandomPlay
from tests.web.phones import Newcomer, Phone, as_values, forms_in, thumb

SECRET = "Zugzwang"
WORDS = """
    ash bo cy everyone party foe zug zugz @2 @3 @6 @7 #6 #7 #9 last 1 2 3,4 +1 -1 xp harm wealth
    barter coin hx.zug mark gain spend set give hit heal item drop add sell all note pick undo fix reveal hide
    goal done remove help fight takes gives to from and --secret --force --after
    --on --target --to --about --soak --pick --for
""".split()  # noqa: SIM905


def keep_secrets(table):
    """Each names the secret word, on every sort of line that a sheet can have."""
    who = table.random.choice(table.party)
    for request in table.random.sample(
        [
            r.Add("npc", f"{SECRET} {table.view.head}", owner=who),
            r.Add("clock", f"{SECRET} {table.view.head}"),
            r.Note(f"{who} is {SECRET}", about=who),
            r.Note(SECRET, to="Bo"),
            ItemRequest(who, SECRET, load=1),
            NoteInjury(who, SECRET),
            TraitRequest(who, SECRET, 2, questions=[SECRET]),
            AddBond(who, SECRET, SECRET),
            AddKey(who, SECRET, SECRET),
            AddGoal(who, SECRET, [SECRET]),
            r.Set(who, "about", SECRET),
            r.Change("gain", who, "xp", 1, SECRET),
        ],
        3,
    ):
        table.attempt(request, secret=True)


def innocent(table):
    """A random request that neither says the secret word nor reveals it."""
    while isinstance(request := table.request(), r.Reveal) or SECRET.lower() in repr(request).lower():
        pass
    return request


def tampered(values, luck):
    hostile = {
        "who": luck.choice(("@3", "@4", "@6", "@0", "Bo")),
        "entry": luck.randint(1, 60),
        "target": luck.choice((f"@{luck.randint(2, 30)}", luck.randint(1, 60))),
        "field": luck.choice(("player", "zug", "hx.@6")),
        "form": luck.choice(("entry", "fix", "choice", "blow", "goal", "menu")),
        "goal": luck.randint(1, 3),
        "do": luck.choice(("hide", "reveal", "undo", "restore", "give @6", "set")),
        "pick": luck.randint(1, 3),
        "secret": "yes",
        "ruling": "force",
        "to": "@3",
    }
    return values | dict(luck.sample(sorted(hostile.items()), 2))


def anything(ash, table):
    """One request from Ash's seat, and all that it is told."""
    luck, campaign, seat = table.random, table.campaign, ash.visitor.seat
    sort = luck.choice(("form", "form", "tampered", "line", "request", "read"))
    if sort == "request":
        return campaign.submit(innocent(table), seat=seat).warnings
    if sort == "line":
        line = " ".join(luck.choices(WORDS, k=luck.randint(2, 5)))
        said = [ash.post("hint", {"line": line}), ash.post("line", {"line": line})]
        return said if said[1].get("done") else [*said, lines.follow(campaign, seat, line, "").data]
    if sort == "read":
        return [
            ash.read("lookup", words=luck.choice(WORDS)),
            ash.read("earlier", before=table.recent(40)),
            ash.read("sheet", who=luck.choice(list(table.state.characters))),
        ]
    choices = [{"form": "choice", "entry": number} for number in ash.view.state().choices]
    values = luck.choice([*forms_in(ash.board()), *choices * 5])
    values |= thumb(ash.form(**values), luck)
    values = as_values(tampered(values, luck) if sort == "tampered" else values)
    with suppress(Refusal):
        values["basis"] = [ash.form(**values).basis]
    return [ash.post("form", values), ash.post("tap", values)]


@pytest.mark.parametrize("seed", range(int(os.environ.get("PBTA_SEEDS", "2"))))
@pytest.mark.parametrize("game", GAMES)
def test_no_request_from_a_players_seat_oversteps_or_reveals_a_secret(tmp_path, game, seed):
    table = RandomPlay.start(tmp_path / "test.pbta", game, seed)
    table.campaign.close()
    room = Room(tmp_path / "test.pbta", "gm", {})
    table = RandomPlay(room.file.campaign, f"{game}{seed}")
    ash, recorded = Phone(room, "Ash"), 0
    for turn in range(300):
        if turn % 30 == 0:
            keep_secrets(table)
        if turn % 2:
            table.attempt(innocent(table), secret=table.random.random() < 0.2)
        before, head = table.state, table.view.head
        try:
            told = anything(ash, table)
        except (Refusal, Misuse) as refusal:
            told = (refusal.message, refusal.facts, refusal.remedies)
        assert SECRET.lower() not in f"{told} {ash.board() if turn % 5 == 0 else ''}".lower()
        for entry in table.view.entries(head):
            recorded += 1
            if undone := check_a_players_entry(entry, "@2", before, table.state):
                assert table.view.entry(undone).original.seat == ("@2",)
    assert recorded > 25
    room.file.close()


def join_blindly(sam, luck):
    """One request by the table's link, and all that it is told."""
    values = {"name": luck.choice(("Sam", "", "@2", "Ash")), "form": luck.choice(("note", "new-pc", "field"))}
    route = luck.choice(("knock", "tap", "withdraw", "form", "line", "arrange", "record"))
    with suppress(Rejected):
        return sam.post(route, **tampered(values, luck), line="note hello", verdict="new"), sam.page()
    return sam.page()


@pytest.mark.parametrize("game", GAMES)
def test_a_newcomer_learns_only_the_title_and_records_nothing_until_let_in(tmp_path, game):
    RandomPlay.start(tmp_path / "test.pbta", game, 0).campaign.close()
    room = Room(tmp_path / "test.pbta", "gm", {})
    table, sam = RandomPlay(room.file.campaign, game), Newcomer(room)
    sam.post("knock", name="Sam")
    for turn in range(100):
        was = sam.page()
        keep_secrets(table) if turn % 20 == 0 else table.attempt(innocent(table))
        assert sam.page() == was
        if turn % 30 == 29:
            sam.is_told("no")
        head, told = table.view.head, str(join_blindly(sam, table.random))
        assert table.view.head == head and sam.door.guest().status in ("waiting", "refused")
        assert not any(word in told for word in (SECRET, *(place.path for place in room.places())))
    room.file.close()


@pytest.mark.parametrize(
    "hidden", ["add npc {} --secret", "add npc {}", "add pc {} --secret", "add threat {}"]
)
def test_a_new_character_with_a_secret_name_is_made_just_as_any_other(pbta, hidden):
    seen = []
    for secret in (SECRET, "Otherwise"):
        for line in ("new Test --game apocalypse", hidden.format(secret), "session start"):
            pbta(f"-c {secret}.pbta {line}")
        room = Room(Path(f"{secret}.pbta"), "gm", {})
        sam = Newcomer(room)
        sam.post("knock", name=SECRET)
        sam.is_told("new")
        told = [sam.page(), sam.post("tap", name=SECRET)["done"]]
        gm, own = Phone(room, None), Phone(room, SECRET)
        assert gm.post("line", {"line": f"note {SECRET} walks in"})["done"]
        assert ("Two are called" in gm.board()) == (secret == SECRET)
        seen.append([*told, own.board(), own.read("lookup", words=SECRET)])
        room.file.close()
    assert seen[0] == seen[1]


def test_what_the_gm_says_of_a_hidden_name_does_not_fall_on_the_pc_who_has_taken_it(pbta, phone):
    pbta.play("new Test --game fantasy \n add npc Vex \n session start")
    gm = phone(None)
    sam = Newcomer(gm.room)
    sam.post("knock", name="Sam")
    sam.is_told("new")
    sam.post("tap", name="Vex", playbook="warden")
    for line in (
        f"set Vex about {SECRET}",
        f"note {SECRET} --about vex",
        "reveal Vex --all",
        "bond @4 Vex Kin",
    ):
        assert "@2 (the npc from #2) or @4 (the pc from #4)" in pbta.refused(line)
    for line in ("Vex takes 2 harm", "vex marks xp"):
        assert not gm.post("line", {"line": line}).get("done")
    assert phone("Vex").post("line", {"line": "Vex marks xp"})["done"]
    assert gm.post("line", {"line": "rename @2 Rex"})["done"]
    pbta.play(f"set Rex about {SECRET} \n mark Vex xp")
    assert pbta.get("Vex", "xp") == 2 and SECRET not in phone("Vex").board()


def test_to_reveal_all_of_a_pc_leaves_the_notes_on_whoever_had_their_name(pbta, phone):
    pbta.play(f"new Test --game apocalypse \n add npc Vex \n note 'Vex is the {SECRET}' \n session start")
    sam = Newcomer(phone(None).room)
    sam.post("knock", name="Sam")
    sam.is_told("new")
    sam.post("tap", name="Vex")
    pbta.play("rename @2 Rex \n set Vex about Scarred --secret \n reveal Vex --all")
    assert "Scarred" in phone("Vex").board() and SECRET not in phone("Vex").board()


def test_a_seat_that_has_taken_back_its_own_pc_can_add_no_others(pbta, phone):
    pbta.play("new Test --game apocalypse \n session start")
    sam = Newcomer(phone(None).room)
    sam.post("knock", name="Sam")
    sam.is_told("new")
    sam.post("tap", name="Vex")
    vex = phone("Vex")
    assert vex.post("line", {"line": "undo"})["done"]
    with pytest.raises(Refusal, match="not this seat's"):
        vex.room.file.campaign.submit(r.Add("pc", "Two"), seat=vex.visitor.seat)
