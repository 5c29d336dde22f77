"""Making a character of an imported playbook with the browser's forms."""

from pathlib import Path

from cli.web.room import Room
from tests.web.phones import Newcomer, Phone


def test_a_newcomer_makes_a_pc_and_the_playbooks_choices(pbta, module):
    pbta("import seas")
    room = Room(Path("high-seas.pbta"), "gm", {})
    try:
        sam = Newcomer(room)
        sam.post("knock", name="Sam")
        sam.is_told("new")
        assert sam.post("tap", name="Ann", playbook="the-pilot")["done"]
        ann, menu = Phone(room, "Ann"), {"form": "menu", "who": "@2"}
        assert "Finish making Ann" in [
            link.label for group in ann.form(**menu).groups for link in group.links
        ]
        form = ann.form(form="making", who="@2", step="Moves")
        assert [option.label for option in form.controls[0].options] == ["Night Eyes", "Old Salt", "Hook"]
        assert ann.fill(form, **{form.controls[0].name: ["move old-salt", "kit 0"]})["done"]
        labels = [link.label for group in ann.form(**menu).groups for link in group.links]
        assert ("Old Salt" in labels, "Finish making Ann" in labels) == (True, False)
        ann.does(form="move", who="@2", move="old-salt", die0=4, die1=4)
    finally:
        room.file.close()
    assert pbta("show last")["roll"]["total"] == 7 and "Hook" in pbta.text("sheet Ann")
