"""The GM's corrections from a page: any part of an entry, a run, a redo, and a late entry."""

import re
import shutil
from contextlib import suppress
from html.parser import HTMLParser
from random import Random

import pytest

from cli.commands import fix_flags
from ledger import requests
from ledger.domain.errors import Forbidden, Refusal
from ledger.resolving.fixing import fixable, kinds_in, part_named
from projections.table.forms import Asked
from projections.table.forms.parts import part_of
from tests.driver import ROOT
from tests.web.phones import forms_in, thumb


class Sent(HTMLParser):
    """The values that a browser would send for a form as it is drawn."""

    def __init__(self, html):
        super().__init__()
        self.values, self._within = {}, ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag in ("select", "textarea"):
            self._within, self.values[given["name"]] = given["name"], [""]
        elif tag == "option" and "selected" in given:
            self.values[self._within] = [given["value"]]
        elif tag == "input" and (given.get("type") not in ("radio", "checkbox") or "checked" in given):
            self.values.setdefault(given["name"], []).append(given.get("value", ""))

    def handle_data(self, text):
        if self._within and self.lasttag == "textarea":
            self.values[self._within][0] += text

    def handle_endtag(self, tag):
        self._within = "" if tag in ("select", "textarea") else self._within


def fix(gm, entry, ruling=(), **changes):
    """Change each control in turn, with the form drawn again after each, and send it."""
    values = {"form": "fix", "entry": entry}
    for name, value in (("", None), *changes.items()):
        values |= {f"new.{name.replace('__', '.')}": value} if name else {}
        values = Sent(gm.post("form", values)["form"]).values
    return gm.post("tap", values | {"do": "fix", "ruling": [*ruling]})


def seen_in(reply):
    return re.search(r'value="(seen-[^"]+)"', reply["html"])[1]


def test_who_and_on_whom(vale, phone):
    vale.play("move Bryn evade --dice 5,5 \n hit Ogre Bryn --dice 1,2,3")
    gm = phone(None)
    assert fix(gm, 6, who="@3")["done"] and vale("show 6")["who"] == "Ila"
    assert fix(gm, 7, target="*", target__other="bryn, ila")["done"]
    assert vale("show 7")["targets"] == ["Bryn", "Ila"]


def test_dice_modifiers_and_what_rests_on_them(vale, phone):
    vale.play("move Bryn fight --dice 3,4 --if armed \n pick blow")
    gm = phone(None)
    assert fix(gm, 6, mod="1")["done"] and vale("show 6")["roll"]["total"] == 9
    missed = {"dice": "1,2", "ifs": [], "mod": ""}
    assert "Take those back too" in fix(gm, 6, **missed)["html"]
    assert fix(gm, 6, ["cascade"], **missed)["done"]
    assert (vale("show 6")["roll"]["total"], vale("show 7")["undone"]) == (3, True)


def test_another_move_keeps_the_dice_and_drops_the_old_modifiers(vale, phone):
    vale("move Bryn fight --dice 3,4 --if armed")
    assert fix(phone(None), 6, move="evade")["done"]
    assert (vale("show 6")["move"], vale("show 6")["roll"]["total"]) == ("evade", 7)


def test_the_program_throws_again_only_when_it_is_asked_to(vale, phone):
    vale("move Bryn evade --dice 3,4")
    assert "Nothing has been changed" in fix(phone(None), 6, dice="")["html"]
    assert fix(phone(None), 6, dice="roll")["done"] and vale("show 6")["roll"]["source"] == "program"


def test_a_pick(ashfall, phone):
    ashfall.play("move Keeler seize-by-force --dice 3,3 \n pick 1 2")
    gm = phone(None)
    offered = next(one for one in gm.form(form="fix", entry=6).controls if one.name == "new.picks").options
    first, second = ashfall("show 6")["picked"]
    assert fix(gm, 6, picks=[offered[0].value, offered[2].value])["done"]
    assert first in ashfall("show 6")["picked"] and second not in ashfall("show 6")["picked"]


def test_amounts_fields_words_and_values(vale, phone):
    vale.play(
        "spend Bryn wealth 3 \n note The bridge is out \n add npc Wolf --set hp=2 \n gain everyone xp 1"
    )
    gm = phone(None)
    assert fix(gm, 6, verb="gain", field="supplies", amount="2")["done"]
    assert (vale.get("Bryn", "wealth"), vale.get("Bryn", "supplies")) == (20, 6)
    assert fix(gm, 7, text="The ford is out")["done"] and vale("show 7")["text"] == "The ford is out"
    assert fix(gm, 8, name="Warg", values__hp="5", values="size = large")["done"]
    assert (vale.get("Warg", "hp"), vale.get("Warg", "size")) == (5, "large")
    assert fix(gm, 9, amount="2")["done"] and (vale.get("Bryn", "xp"), vale.get("Ila", "xp")) == (2, 2)
    assert all("be left empty" in reply["html"] for reply in (fix(gm, 7, text=""), fix(gm, 5, date="")))


@pytest.mark.parametrize("file", sorted(ROOT.glob("tests/frozen/v[23]/*.pbta")), ids=lambda file: file.stem)
def test_every_entry_has_every_part_as_it_would_be_typed(file, phone):
    shutil.copy(file, "copy.pbta")
    gm = phone(None)
    campaign = gm.room.file.campaign
    for entry in list(gm.view.entries(1)):
        if entry.undone_by or not (parts := fixable(entry.command)) or entry.command.is_a_correction:
            continue
        assert "Nothing has been changed" in fix(gm, entry.number)["html"], entry.command
        if entry.original.format < 3 or entry.flagged or entry.overruled or entry.revised_by:
            continue
        for name, step in parts.items():
            part = part_of(step, name)
            if not part.was or name in ("values", "dice", "rolled", "currency"):
                continue
            as_typed = part.value(Asked(gm.view, gm.visitor.seat, {}))
            if not step.follows_from({part.stored_name: as_typed}):
                with pytest.raises(Refusal, match="as it is"):
                    campaign.submit(requests.Fix(entry.number, {name: as_typed}))


def test_it_has_every_part_that_the_shell_can_fix(vale, phone):
    vale.play("item add Bryn rope \n harm Bryn 1 \n hit Ogre Ila --dice 1,1,1 \n scene Ford \n dice 2d6")
    gm = phone(None)
    for entry in gm.view.entries(1):
        (kind,) = kinds_in(entry.command)
        flags = (flag for meanings in fix_flags.flags().values() for flag in meanings if flag.request is kind)
        form = gm.form(form="fix", entry=entry.number)
        names = {control.name for control in (*form.controls, *form.more)}
        assert {f"new.{part_named(kind, flag.parameter.name)}" for flag in flags} <= names and names


def test_a_run_is_shown_before_it_is_undone_and_can_be_redone(vale, phone):
    vale.play("gain Bryn xp 1 \n scene Ford \n gain Bryn xp 1 \n gain Ila xp 1")
    gm = phone(None)

    def undo(opened, **values):
        return gm.fill(opened, **values, do=opened.finish[0].options[0].value)

    opened = gm.form(form="undo-a-run", entry=6, last=8)
    assert [line.split()[0] for line in opened.outlook] == ["#6", "#7", "#8"]
    assert "not the entries that were shown" in undo(opened, last=9)["html"]
    assert undo(opened, last=8)["done"] and (vale.get("Bryn", "xp"), vale.get("Ila", "xp")) == (0, 1)
    gm.does(form="entry", entry=10, do="restore")
    assert undo(gm.form(form="undo-a-run", entry=9, run="scene"), run="scene")["done"]
    assert (vale.get("Bryn", "xp"), vale.get("Ila", "xp")) == (1, 0)
    assert "comes after" in gm.form(form="undo-a-run", entry=6, last=2).outlook[0]


def test_after_more_play_an_entry_comes_back_as_a_ruling(vale, phone):
    vale.play("gain Bryn xp 1 \n undo \n gain Ila xp 1")
    gm = phone(None)
    (back,) = gm.form(form="entry", entry=6).finish
    gm.does(form="entry", entry=6, **{back.name: back.options[0].value})
    assert (vale.get("Bryn", "xp"), vale.get("Ila", "xp")) == (1, 1)


def test_a_late_entry_is_made_from_the_table_as_it_stood(vale, phone):
    vale.play("item add Bryn lamp \n item drop Bryn lamp \n gain Bryn wealth 5 \n add pc Newt")
    gm = phone(None)
    assert {"form": "late", "after": 6} in [link.values for link in gm.form(form="entry", entry=6).links]
    assert "Newt" not in gm.post("form", {"form": "late", "after": 6})["form"]
    offered = [
        values
        for who in ("", "@2", "@4")
        for values in forms_in(gm.post("form", {"form": "late", "after": 6, "who": who})["form"])
    ]
    assert {"note", "move", "item", "fields"} <= {values["form"][0] for values in offered}
    for values in offered:
        drawn = gm.post("form", values)["form"]
        reached = (Sent(drawn).values, *forms_in(drawn))
        assert all(one.get("after") == ["6"] or one["form"] == ["tell"] for one in reached)
    wealth = {"form": "field", "who": "@2", "field": "wealth", "after": 6}
    assert "Now 20." in gm.form(**wealth).lead
    reply = gm.does(**wealth, do="spend", amount=2)
    assert (vale("show 10")["after"], vale.get("Bryn", "wealth")) == (6, 23)
    assert {"form": ["late"], "after": ["10"]} in forms_in(reply["html"])


def test_a_late_forms_remedy_is_late_too(vale, phone):
    vale("gain Bryn xp 1")
    gm, spend = phone(None), {"form": "field", "who": "@2", "field": "wealth", "after": 5}
    remedies = forms_in(gm.fill(gm.form(**spend), do="spend", amount=21)["html"])
    assert remedies and all(one["after"] == ["5"] for one in remedies)


def test_words_that_were_secret_then_stay_so_in_a_late_entry(vale, phone):
    vale.play("set Ogre about Zugzwang --secret \n set Ogre about Hungry")
    about = {"form": "field", "who": "@4", "field": "about", "after": 6}
    assert phone(None).form(**about).controls[0].default == ["Zugzwang"]
    phone(None).does(**about, value="Zugzwang, and worse", do="set", ruling="force")
    assert "Zugzwang" not in vale.text("log --players")


@pytest.mark.parametrize("game", ["fantasy", "apocalypse", "dungeon-world"])
def test_whatever_is_pressed_in_the_past_is_recorded_there_or_refused(pbta, phone, game):
    shutil.copy(ROOT / f"tests/frozen/v2/{game}.pbta", "copy.pbta")
    gm, luck, placed = phone(None), Random(game), 0
    for _ in range(40):
        after = luck.randint(8, 40)
        form = gm.form(form="late", after=after)
        values = {"form": "late", "after": after, "who": luck.choice(form.controls[0].options).value}
        with suppress(Refusal):
            while (form := gm.form(**values)).request is None:
                links = [*form.links, *(link for group in form.groups for link in group.links)]
                values = luck.choice(links).values
            reply = gm.fill(form, **thumb(form, luck), ruling="force")
            if reply.get("done") and values["form"] != "tell":
                assert pbta("show last")["after"] == after, values
                placed += 1
    assert placed > 10 and pbta("verify")["ok"]


def test_a_late_roll_is_recorded_as_its_replay_showed_it(vale, phone):
    vale.play("gain Bryn forward 1 \n move Bryn evade --dice 3,3")
    gm, late = phone(None), {"form": "move", "who": "@2", "move": "evade", "after": 6, "do": "roll"}
    opened = gm.form(**late)
    assert "Work them out again" in gm.fill(opened, **late)["html"]
    shown = [gm.fill(opened, **late, ruling="replay") for _ in range(6)]
    assert all(one == shown[0] for one in shown) and "done" not in shown[0]
    assert gm.fill(opened, **late, ruling=["replay", seen_in(shown[0])])["done"]
    assert "{}+{} +1 forward".format(*vale("show 8")["roll"]["dice"]) in shown[0]["html"]
    assert vale("show 7")["roll"]["total"] == 6


def test_a_preview_holds_through_other_taps_unless_they_change_it(vale, phone):
    vale.play("gain Bryn ongoing 1 \n move Bryn evade --dice 3,3")
    gm = phone(None)
    seen = seen_in(fix(gm, 6, ["replay"], amount="3"))
    vale("move Bryn evade --dice 5,4")
    seen = seen_in(fix(gm, 6, ["replay", seen], amount="3"))
    vale("gain Ila xp 1")
    assert fix(gm, 6, ["replay", seen], amount="3")["done"] and vale("show 8")["roll"]["total"] == 12


@pytest.mark.parametrize(
    "values", [{"form": "fix", "entry": 6}, {"form": "undo-a-run", "entry": 6}, {"form": "note", "after": 5}]
)
def test_they_are_the_gms_alone(vale, phone, values):
    vale("gain Bryn xp 1")
    with pytest.raises(Forbidden):
        phone("Bryn").form(**values)
