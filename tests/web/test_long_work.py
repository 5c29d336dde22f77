"""A deep correction or a backup holds up the table: every seat is told, and no tap is lost or doubled."""

import json
from pathlib import Path
from threading import Event, Thread
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from cli.web import network, server
from cli.web.room import Room
from ledger.backups import keeping
from ledger.history.corrections import clerical
from ledger.history.timeline import Timeline
from tests.web.conftest import Server
from tests.web.hands import Hand

AS_A_PAGE_DOES = {"Prefer": "respond-async", "Content_Type": "application/json"}


@pytest.fixture
def slow(vale, monkeypatch):
    """A server in this process, whose corrections and backups last until `may_end` is set."""
    vale.play("gain Bryn ongoing 1 \n move Bryn evade --dice 3,3")
    begun, may_end, runs = Event(), Event(), []

    def held(work):
        def wait_and_work(*arguments):
            runs.append(work)
            begun.set()
            may_end.wait(60)
            return work(*arguments)

        return wait_and_work

    monkeypatch.delenv("PBTA_BACKUPS", raising=False)
    monkeypatch.setattr(clerical, "rework", held(clerical.rework))
    monkeypatch.setattr(keeping, "keep", held(keeping.keep))
    path = next(Path().glob("*.pbta"))
    room = Room(path, "gm", {})
    with network.listen(0, lan=False) as listener:
        running = server.Server(room, path)
        thread = Thread(target=running.run, args=[listener])
        thread.start()
        client = Server(None, "", listener.getsockname()[1], "")
        yield SimpleNamespace(client=client, begun=begun, may_end=may_end, runs=runs)
        may_end.set()
        running.stop()
        thread.join()
    room.file.close()


def send(slow, path, line):
    body = json.dumps({"values": {"line": [line]}, "key": line})
    status, _, text = slow.client.ask(f"{path}line", "POST", body, **AS_A_PAGE_DOES)
    return None if status == 202 else json.loads(text)


def answer_to(slow, path, line):
    return next(filter(None, (send(slow, path, line) for _ in range(100))))


@pytest.mark.parametrize("long_work", ["undo 6 --force", "session end"])
def test_every_seat_is_told_and_each_tap_counts_once(vale, slow, paths, long_work):
    seats = paths()
    assert send(slow, seats[None], long_work) is None and slow.begun.wait(30)
    for path in seats.values():
        status, _, why = slow.client.ask(f"{path}news?version=0", **AS_A_PAGE_DOES)
        assert status == 202 and "being worked out again" in why
    assert [send(slow, seats["Ila"], "gain Ila wealth 2") for _ in range(2)] == [None, None]
    assert send(slow, seats["Ila"], "gain Ila xp 1") is None  # and then her phone goes to sleep
    slow.may_end.set()
    assert answer_to(slow, seats[None], long_work)["done"]
    assert answer_to(slow, seats["Ila"], "gain Ila wealth 2")["done"]
    assert answer_to(slow, seats["Ila"], "gain Ila wealth 2")["done"]
    assert (vale("status")["entries"], vale.get("Ila", "xp")) == (10, 1)


def test_long_work_that_records_nothing_is_not_begun_again(slow, paths):
    gm = paths()[None]
    assert [send(slow, gm, "undo 6") for _ in range(3)] == [None] * 3
    slow.may_end.set()
    assert "rests on it" in answer_to(slow, gm, "undo 6")["html"] and len(slow.runs) == 1


def test_a_long_read_holds_up_no_tap_and_no_players_read(slow, paths, monkeypatch):
    seats, project = paths(), Timeline._project

    def held_for_the_gms_reader(timeline, *arguments):
        if timeline.log.database.read_only and not timeline.players:
            slow.begun.set()
            slow.may_end.wait(60)
        return project(timeline, *arguments)

    monkeypatch.setattr(Timeline, "_project", held_for_the_gms_reader)
    status = slow.client.ask(f"{seats[None]}tab?tab=audit", **AS_A_PAGE_DOES)[0]
    assert status == 202 and slow.begun.wait(30)
    assert slow.client.record(seats["Ila"], "gain Ila xp 1")[0] == 200
    assert "gains 1 XP" in slow.client.ask(f"{seats['Ila']}why?who=@3&field=xp")[2]


def test_a_browser_waits_past_its_time_limit_and_keeps_its_taps(vale, slow, paths, new_page):
    seats, page = paths(), new_page(width=360, height=640)
    shorter = "(work, ms) => usual(work, ms === 15000 ? 3000 : ms)"
    page.add_init_script(f"window.setTimeout = ((usual) => {shorter})(setTimeout)")
    ila = Hand(page, slow.client.address + seats["Ila"])
    send(slow, seats[None], "undo 6 --force")
    ila.sees("being worked out again", "#notices")
    for field in ("scared", "scared", "confused"):  # the second is impatience
        ila.until("performance.now() > calmAt")
        page.locator(f"[data-tap*='field={field}']").first.click(force=True)
    newcomer = Hand(new_page(width=360, height=640), slow.client.address + seats["Bryn"])
    newcomer.sees("being worked out again", "body")  # which it is told only after longer than that limit
    expect(page.locator("#offline")).to_be_hidden()
    expect(page.locator("#toast")).to_be_empty()
    slow.may_end.set()
    ila.pause()
    assert (vale("status")["entries"], vale.get("Ila", "scared"), vale.get("Ila", "confused")) == (10, 1, 1)
    expect(page.locator("#notices")).not_to_contain_text("being worked out again")
    newcomer.sees("Bryn", "h1")
