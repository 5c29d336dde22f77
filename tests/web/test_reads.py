"""Every tab, read and form, asked for about everyone by those who may not know the secrets."""

import re
from contextlib import closing
from itertools import product
from pathlib import Path

from cli.web import pages, tabs
from cli.web.guards import Rejected
from cli.web.room import SPECTATOR, Room, Visitor
from ledger import Refusal
from projections.table.forms.model import FORMS, SHEET_FORMS
from tests.web.phones import Phone

TALE = """
    new Test --game fantasy
    add pc Ann
    add pc Bo
    add npc Abbot --set about={word}-about --set armor={n}
    add npc {word}
    add threat Tide --set segments={length} --set 1=Fog --set 3={word}-line
    add place {word}-place
    table add {word}-table {word}-row Dust
    note {word}-prep --about Abbot
    session start
    note "The Abbot waits"
    tick Tide
    add npc {word}-spy --owner Ann --secret
    add pc {word}-pc --secret
    add npc Monk
    rename Monk {word}-monk --secret
    set Ann about {word}-looks --secret
    gain Ann xp {n} --for {word}-reason --secret
    item add Ann {word}-gem --tag odd --secret
    item add Ann rope
    item add Ann rope {n} --secret
    bond Ann {word}-spy {word}-bond --secret
    goal add Ann {word}-goal --secret
    goal add Bo Tower
    goal need 2 {word}-need --secret
    injury Ann {word}-cut --secret
    note {word}-whisper --to Bo
    note {word}-slip --about Ann
    hide last
    note {word}-typo
    fix last --text Rain
    gain Ann xp 1 --for {word}-undone
    undo
    scene {word}-scene --secret
    session end
    set Abbot about {word}-later
    session start
    note {word}-late --after 11 --secret
    mark Ann xp
"""


def attempt(ask, *arguments):
    try:
        return str(ask(*arguments))
    except (Refusal, Rejected) as refusal:
        return refusal.message


def reads(room, visitor, everyone):
    view, drawn = room.file.view(visitor.seat), pages.Pages(room)
    every_tab = sorted({tab.name for role in ("gm", "player", "watcher") for tab in tabs.tabs_of(role)})
    yield from (drawn.board(visitor, {"tab": name, "sheet": "2"}).html for name in every_tab)
    parts = [*({"field": name} for name in ("xp", "about", "armor", "segments")), {"item": "rope"}]
    for who, part in product(everyone, parts):
        yield attempt(pages.read, view, visitor, "why", {"who": who, **part})
    anything = {"session": "2", "since": "1", "as": "gm", "before": "99", "words": "abbot"}
    for name, who in product(tabs.read, everyone):
        yield attempt(pages.read, view, visitor, name, {"who": who, **anything})
    yield from (attempt(pages.read, view, visitor, "tab", {"tab": name}) for name in every_tab)


def forms(phone, everyone):
    subjects = [{"who": who} for who in everyone]
    subjects += [{"who": "@2", "target": who, "about": who, "copy": who} for who in everyone]
    subjects += [{"who": "@2", "after": 11}, {"table": "@8"}, {"goal": "1"}, {"goal": "2"}]
    for name, subject in product((*FORMS, *SHEET_FORMS), subjects):
        yield attempt(phone.post, "form", {"form": name, **subject})
    yield from (attempt(phone.post, "form", {"form": "entry", "entry": n}) for n in range(phone.view.head))


def test_a_player_and_a_watcher_are_told_the_same_whatever_the_secrets_are(pbta):
    told = []
    for word, n in (("Zugzwang", 1), ("Fianchetto", 2)):
        for line in TALE.format(word=word, n=n, length=n + 5).strip().splitlines():
            pbta(f"-c {word}.pbta {line}")
        room = Room(Path(f"{word}.pbta"), "gm", {})
        with closing(room.file):
            ann, everyone = Phone(room, "Ann"), list(room.file.campaign.view().state().characters)
            found = [
                *reads(room, ann.visitor, everyone),
                *reads(room, Visitor("/", SPECTATOR), everyone),
                *forms(ann, everyone),
            ]
            assert f"{word}-whisper" in Phone(room, "Bo").board()
        assert [text for text in found if word.lower() in text.lower()] == []
        told.append([re.sub(r"\d\d:\d\d(:\d\d)?", "", text) for text in found])
    for one, other in zip(*told, strict=True):
        assert one == other
