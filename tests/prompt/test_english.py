"""Lines in plain English. Before any `;;` are lines that set the scene, and `None` is a refusal."""

import pytest

ODO, TROLL, DOC = '"Brother Odo"', '"Marsh Troll"', '"Doc Crane"'

FANTASY = {
    # Dice, in each way that they are called out
    "ana fights 3 4": "move Ana fight --dice 3,4",
    "Ana fought, and rolled a 3 and a 4.": "move Ana fight --dice 3,4",
    "ana is fighting, 3/4": "move Ana fight --dice 3,4",
    "ana rolled 7 to resist": "move Ana resist --dice 7",
    "ana evades 34": "move Ana evade --dice 3,4",
    "ana evades, double sixes": "move Ana evade --dice 6,6",
    "ana evades 3,4-1": "move Ana evade --dice 3,4 --mod -1",
    "ana evades with adv 1 3 4": "move Ana evade --dice 1,3,4 --advantage",
    "d6 + 1 for the weather, got 4": "dice d6+1 --for weather --dice 4",
    "4d6 drop lowest": 'dice "4d6 drop lowest"',
    "2d6 + str": None,
    "2d6 3 goblins": None,
    "1d12 = 9": "dice 1d12 --dice 9",
    # Modifiers by their words, and never against them
    "ana fights 3,4 from the high ground": "move Ana fight --dice 3,4 --if ground",
    "ana fights 3,4 on the high ground": "move Ana fight --dice 3,4 --if ground",
    "ana fights 3 4, +1 for better armed": "move Ana fight --dice 3,4 --if armed",
    "ana fights 3 4 +1 armed": None,
    "ana fights 3,4 not armed": "move Ana fight --dice 3,4",
    "ana observes 3,4 not distracted": "move Ana observe --dice 3,4 --if undistracted",
    "ana observes 3,4 distracted": None,
    "ana fights 3,4 with the upper hand": "move Ana fight --dice 3,4 --if ground",
    "ana fights 3,4 troll is better armed": None,
    # What is no deed
    "ana doesn't fight": None,
    "ana will fight": None,
    "ana hates to fight": None,
    "does ana take 2 harm": "sheet Ana",
    "ana takes 2 harm?": "sheet Ana",
    "don't undo": None,
    "ana is dying to know": None,
    "ana takes cover": None,
    "time passes": None,
    "get ana 2 wealth": None,
    "ana kills the lights": None,
    "ana tries to kill the orc": None,
    "orc is dead wrong": None,
    "orc plays dead": None,
    "ana finds a wounded soldier": None,
    "probably ana takes 2 harm": None,
    "ana blocks 2 harm": None,
    "ana shrugs off 2 harm": None,
    "ana's horse takes 2 harm": None,
    "ana takes 1 harm per round": None,
    "orc promises ana 5 wealth": None,
    "ana is robbed of 2 wealth": None,
    "ana steals a kiss": None,
    "long winter stops advancing": None,
    "session 3 was great": None,
    # What a person could mean in two ways
    "ana and odo find 4 wealth": None,
    "everyone but ana marks xp": None,
    "ana fights alongside odo, rolled 8": None,
    "odo tells ana to evade, rolled 7": None,
    "ana fight 4,4 ;; defend or blow": None,
    "clear the long winter": None,
    "add npcs Hob and Nell": None,
    "We cut to the Old Mill.": None,
    "ana +2 wealth ;; undo the last two": None,
    "ana +2 wealth ;; undo the fight": None,
    "ana +2 wealth ;; cancel the wedding": None,
    "ana +2 wealth ;; make that 2 more": None,
    # Who does what to whom
    "will takes 2 harm": "harm Will 2",
    "ana is hit by the troll 1,2,3": f"hit {TROLL} Ana --dice 1,2,3",
    "ana gets hit by orc for 2": "harm Ana 2 --from Orc",
    "orc 2 harm to ana": "hit Orc Ana --dice 2",
    "ana does 2 harm": None,
    "manipulate ana 3,4": None,
    "ana 5 wealth to odo": f"give Ana {ODO} wealth 5",
    "ana gets 5 wealth from odo": f"give {ODO} Ana wealth 5",
    "give ana 2 xp": "gain Ana xp 2",
    "ana pays orc 3": 'spend Ana wealth 3 --for "to Orc"',
    "ana and odo mark xp": 'mark "Ana,Brother Odo" xp',
    "the party gets 9 wealth": "gain party wealth 9",
    "the party takes 1 harm": "harm everyone 1",
    "evade: ana 3,4 odo 2,6": None,
    # Answers reach their own choice, and nothing else does
    "ana fight 4,4 ;; odo evade 4,4 ;; ana defends": "pick defend --on 9",
    "ana fight 4,4 ;; odo evade 4,4 ;; ana picks 3": "pick 3 --on 9",
    "ana fight 4,4 ;; odo evade 4,4 ;; telling blow": "pick blow --on 9",
    "ana fight 4,4 ;; odo picks defend": None,
    "ana fight troll 4,4 ;; troll takes 2": f"harm {TROLL} 2",
    "ana fight 4,4 ;; ana takes 2": "harm Ana 2",
    "ana overcome 6,6 ;; quick but not quiet": "pick quick",
    "ana rest 4,4 ;; ana is roughed up": "mark Ana roughed-up",
    "orc hit ana 2,3,4 ;; troll hit odo 2,3,4 ;; ana loses her grip": "harm Ana --soak grip",
    "orc hit ana 2,3,4 ;; troll hit ana 2,3,4 ;; ana takes the hit from orc": "harm Ana --on 9",
    "orc hit ana 2,3,4 ;; ana soaks it": None,
    "ana fight 2,3 ;; note ouch ;; odo helps, marking patient": f"move {ODO} help --mark patient --on 9",
    # Sheets, goods and the world
    "ana isn't scared any more": "clear Ana scared",
    "ana takes 2 harm and is scared": "harm Ana 2; mark Ana scared",
    "the troll loses 2 hp": f"harm {TROLL} 2",
    "troll harm 1 ;; troll has 2 hp left": f"harm {TROLL} 3",
    "ana wealth 5": None,
    "ana supplies = 5": "set Ana supplies 5",
    "ana has 6 wealth now": "set Ana wealth 6",
    "ana was paid 2 wealth by the orc": 'gain Ana wealth 2 --for "by the orc"',
    "ana finds a tin cup out of the wreck": 'item add Ana "tin cup" --load 0',
    "ana fights, poorly armed, rolled 3 and 4": "move Ana fight --dice 3,4",
    "Note that the bridge is out.": 'note "the bridge is out"',
    "Nobody knows that the orc is dead.": 'note --secret "the orc is dead"',
    "ana spends 1 wealth and marks xp": "spend Ana wealth 1; mark Ana xp",
    "ana's player is sick": None,
    "ana's player has left": "session absent Ana",
    "note for ana only: run": "note --to ana run",
    "ana buys 2 lanterns for 4": "item buy Ana lantern 2 --cost 2",
    "ana finds a brass whistle": 'item add Ana "brass whistle" --load 0',
    "ana finds 2 suplies": "gain Ana supplies 2",
    "long winter goes back 2": 'tick "Long Winter" -2',
    "add npc Two Fingers": 'add npc "Two Fingers"',
    "add 3 wolves with 2 hp": 'add npc wolf --copies 3 --set "hp=2"',
    "new npc Hob, a nervous miller": 'add npc Hob --set "about=a nervous miller"',
    'key ana Bulwark "Stand between" ;; ana hits her Bulwark key, 1 xp': "mark Ana xp --for Bulwark",
    'key ana Bulwark "Stand between" ;; ana hits her Bulwark key and marks xp': "mark Ana xp --for Bulwark",
    "ana observe 4,4 ;; ana evades 3 4, acting on the answers": "move Ana evade --dice 3,4 --use observe",
    "gm secret: the orc is a spy": 'note --secret "the orc is a spy"',
    "deal 3 to the troll": f"harm {TROLL} 3",
    # Narration around a deed, and second halves that belong to the first
    "ana finds 4 wealth in the strongbox": 'gain Ana wealth 4 --for "in the strongbox"',
    "ana drops 4 wealth in the stash": None,
    "ana slips on the ice and takes 1 harm": "harm Ana 1",
    "ana fihgts and takes 1 harm": None,
    "ana gets singed for 2 damage": "harm Ana 2",
    "the blast does 2 harm to ana": "harm Ana 2",
    "ana wants to resist": None,
    "ana wants to resist, she rolls 3 and 6": "move Ana resist --dice 3,6",
    "ana resists; she is braced; 3+2": "move Ana resist --dice 3,2 --if braced",
    "ana fights 2 4, +1 better armed": "move Ana fight --dice 2,4 --if armed",
    "ana fight 4,4 ;; she wants the third option": "pick 3",
    "ana suffers 3 harm and taps steady to reduce it by 1": "harm Ana 3 --soak steady",
    "mark ana steady 2 ;; ana catches her breath and clears a steady mark": (
        "move Ana catch-your-breath --mark steady"
    ),
    "ana observe 4,4 ;; ana evades 3 4, using her +1 forward from observe": (
        "move Ana evade --dice 3,4 --use observe"
    ),
    "there's a new NPC called Gault, he has 3 hp": 'add npc Gault --set "hp=3"',
    "ana -2 wealth ;; make that 3 wealth": "fix 9 --amount 3",
    "Note to self, secret: the widow did it": 'note --secret "the widow did it"',
    "Secret note. The widow did it": 'note --secret "The widow did it"',
    "ana and odo each take 1 harm": 'harm "Ana,Brother Odo" 1',
    "ana pays 3 for a crossbow": "item buy Ana crossbow --cost 3",
    "ana pays 3 for the ferry": 'spend Ana wealth 3 --for "the ferry"',
    "next scene is Pump Station": 'scene "Pump Station"',
    "three days pass": 'time "3 days"',
    "ana +2 wealth ;; sorry, 3 not 2": "fix 9 --amount 3",
    "ana fight 3,3 protected ;; forgot she was better armed": "fix 9 --if protected --if armed",
}

APOCALYPSE = {
    "crane goes aggro on foster +cool 3,4": f"move {DOC} go-aggro --target Foster --dice 3,4 --stat cool",
    "crane seizes by force 3 4, +2 hard": f"move {DOC} seize-by-force --dice 3,4",
    "snow reads foster 3,4": "move Snow read-a-person --target Foster --dice 3,4",
    "snow reads 3,4": None,
    "snow is seduced by crane 3,4": f"move {DOC} seduce-or-manipulate --target Snow --dice 3,4",
    "snow acts": None,
    "harm snow 3 ;; snow gets 1 harm back after resting": "heal Snow 1",
    "foster goes aggro on snow 3,4": None,
    "snow shoots foster": "hit Snow Foster --with rifle",
    "snow takes 3 harm after armor": "harm Snow 3 --ap",
    "snow takes 2 harm, rolled 3 and 4": "harm Snow 2; move Snow suffer-harm --dice 3,4",
    "snow suffers harm 8": "move Snow suffer-harm --dice 8",
    "snow loses his cool": None,
    "crane cool +2": None,
    "crane's cool is +2": f"set {DOC} cool 2",
    "snow takes 3 harm minus 1 armor": None,
    "snow is down 2 barter": "spend Snow barter 2",
    "snow cool +1 hard -1": "set Snow cool 1; set Snow hard -1",
    "crane takes snow's rifle": f"item drop Snow rifle --to {DOC}",
    "drought is at 9": "set Drought ticks 9:00",
    "drought is at 6": None,
    "snow seize 5,5 ;; all but hold": None,
}

DUNGEON_WORLD = {
    "ava defies danger with dexterity 3,4": "move Ava defy-danger --dice 3,4 --stat dex",
    "ava attacks the ogre 3,4": "move Ava hack-and-slash --target Ogre --dice 3,4",
    "ava attacks the ogre, rolled 7 damage": "harm Ogre 7 --from Ava",
    "ava hack ogre 4,4 ;; ava deals 6": "harm Ogre 6 --from Ava",
    "ava hack ogre 4,4 ;; ogre hits back for 4": "harm Ava 4 --from Ogre",
    "ava hack ogre 4,4 ;; ava 6 damage": None,
    "wren aids ava 3,4": "move Wren aid-or-interfere --target Ava --dice 3,4 --pick aid",
    "the goblins take 3": "harm goblins 3",
    "ava hits goblin 4": None,
    "set ava armor 1 ;; ava loses 3 hp": "harm Ava 3 --ap",
    "harm ava 6 ;; ava heals fully": "heal Ava 6",
    "ava marks a ration": None,
    "ava discern realitys got a 6": "move Ava discern-realities --total 6",
    "ava hits the ogre for 7 total": "harm Ogre 7 --from Ava",
    "ava hits ogre d10+1 = 7": "harm Ogre 7 --from Ava",
    "ava hack ogre 9, 6 damage": "move Ava hack-and-slash --target Ogre --dice 9; harm Ogre 6 --from Ava",
    "ava rolls 6 damage": None,
    "ogre 6 damage": "harm Ogre 6",
    "ava loses 5 hp to the ogre": "harm Ava 5",
    "ava recovers 1 ammo": "gain Ava ammo 1",
    "ava buys 2 rations at 1 coin each": "gain Ava rations 2; spend Ava coin 2",
    "ava spends 5 gold": "spend Ava coin 5",
}


def check(prompt, case, meant):
    *before, line = case.split(" ;; ")
    for earlier in before:
        prompt.says(earlier)
    if meant is None:
        assert prompt.refuses(line)
    else:
        assert prompt.reads(line) == meant
        assert "Say which" not in prompt.answer(line)[1]


@pytest.mark.parametrize("case", FANTASY)
def test_fantasy(ford, case):
    check(ford, case, FANTASY[case])


@pytest.mark.parametrize("case", APOCALYPSE)
def test_apocalypse_world(dust, case):
    check(dust, case, APOCALYPSE[case])


@pytest.mark.parametrize("case", DUNGEON_WORLD)
def test_dungeon_world(delve, case):
    check(delve, case, DUNGEON_WORLD[case])


def test_several_things_are_one_entry_and_one_undo(pbta, ford):
    assert ford.says("ana +7 wealth +3 supplies and marks xp").startswith("#9 ")
    assert [pbta.get("Ana", field) for field in ("wealth", "xp")] == [27, 1]
    ford.says("undo")
    assert [pbta.get("Ana", field) for field in ("wealth", "xp")] == [20, 0]


def test_two_rolls_are_two_entries_and_land_together_or_not_at_all(pbta, ford):
    ford.refuses("ana resists 3,4, odo resists 2,2 and spends 99 wealth")
    ford.says("ana resists 3,4, odo resists 2,2")
    assert [(roll["entry"], roll["roll"]["total"]) for roll in pbta("rolls")] == [(9, 7), (10, 4)]


def test_colour_before_a_moves_dice_changes_nothing(pbta, dust):
    dust.says("snow sprints across, acting under fire 3,4")
    entry = pbta("show last")
    assert (entry["move"], entry["roll"]["total"]) == ("act-under-fire", 7)


def test_help_is_for_the_latest_roll_in_a_command_too(pbta, ford):
    pbta.play("roll Ana fight --dice 3,3 \n note ouch \n move Odo help --on last --mark steady")
    assert pbta("show 9")["roll"]["total"] == 7


def test_a_mistyped_undo_is_offered(ford):
    ford.says("ana +2 wealth")
    assert ford.doubts("undo thay")[0] == ["undo"]
