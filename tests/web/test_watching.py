"""The read-only live view."""

import os
import re
import shutil
import signal
import socket
from pathlib import Path

from playwright.sync_api import expect

from cli.web import network
from tests.driver import not_on_windows
from tests.exports.hostile import NAMES, SECRET
from tests.exports.reading import Page, files_in


def test_it_is_local_and_read_only_checks_the_host_and_stops_cleanly(tale, serve):
    before, server = files_in(), serve()
    assert "http://127.0.0.1" in server.said and server.home == "/"
    status, headers, html = server.ask("/")
    assert (status, Page(html).texts("h3")) == (200, ["Bryn", "Ila"])
    assert "default-src 'none'" in headers["Content-Security-Policy"]
    assert Page(server.ask("/?sheet=3")[2]).texts("h2")[-2] == "Ila"
    assert server.ask("/", Host=f"localhost:{server.port}")[0] == 200
    assert {server.ask("/", Host=host)[0] for host in ("rebound.invalid", "127.0.0.1.invalid", "")} == {400}
    assert {server.ask("/", method)[0] for method in ("POST", "PUT", "DELETE")} == {405}
    assert server.record("/", "bryn xp")[0] == 405
    assert {server.ask(path)[0] for path in ("/vale.pbta", "/../vale.pbta", "/%ff")} == {404}
    if os.name != "nt":  # where Ctrl-C can't be sent to just one process
        server.process.send_signal(signal.SIGINT)
        assert (server.process.wait(timeout=30), server.process.stderr.read()) == (0, "")
    assert files_in() == before


def test_secrets_never_leave_the_server_nor_does_the_fact_of_one(hostile, serve):
    mole = hostile(f"add pc {SECRET} --secret")["entry"]
    hostile(f"note 'For Bryn, {SECRET}' --to Bryn")
    server = serve()
    for path in (
        "/",
        "/news",
        "/?sheet=2",
        f"/news?sheet={mole}",
        "/?gm=1",
        "/earlier?before=999",
        "/sheet?who=@2",
    ):
        html = server.ask(path)[2]
        assert (SECRET in html, "7777" in html, "Bryn" in html) == (False, False, True)
    assert SECRET not in server.ask("/lookup?words=zug")[2] + server.ask(f"/sheet?who=@{mole}")[2]
    version = server.ask("/news")[1]["X-Version"]
    hostile("move Bryn evade --dice 1,1 --secret")
    assert server.ask(f"/news?now=yes&version={version}")[0] == 204
    hostile("reveal last")
    assert "Evade" in server.ask(f"/news?version={version}")[2]


def test_the_secrets_are_never_where_a_players_page_was(hostile, serve):
    first, second = serve("--gm"), serve("--gm")
    assert f"{SECRET} the Spy" in first.ask(first.home)[2]
    assert first.home != second.home
    assert {first.ask(path)[0] for path in ("/", "/news", second.home)} == {404}


def test_on_the_local_network_it_needs_the_link(tale, serve):
    server = serve("--lan")
    assert re.fullmatch(r"/[\w-]{22}/", server.home)
    assert sum(set(line) <= set("█▀▄ ") for line in server.said.splitlines()) > 15
    assert {server.ask(path)[0] for path in ("/", "/news", f"/{'a' * 22}/", server.home[:-2] + "/")} == {404}
    assert {server.ask(server.home + path)[0] for path in ("", "news")} == {200}
    assert server.ask(server.home[:-1])[1]["Location"] == server.home[1:]
    assert server.ask(server.home, Host="rebound.invalid")[0] == 400


def test_the_address_offered_to_phones_is_the_likeliest():
    listed = [
        ("lo", "127.0.0.1"),
        ("docker0", "172.17.0.1"),
        ("en1", "169.254.3.3"),
        ("wlan0", "192.168.1.9"),
    ]
    assert network.lan_addresses(listed) == ["192.168.1.9", "172.17.0.1"]


@not_on_windows("Windows lets nobody move an open campaign")
def test_it_outlives_a_missing_file_and_follows_a_restored_one(tale, serve):
    shutil.copy("vale.pbta", "spare")
    tale("rename Ila Ilse")
    server = serve()
    assert "Ilse" in server.ask("/news")[2]
    Path("vale.pbta").rename("away")
    assert server.ask("/news")[0] == 503
    Path("spare").rename("vale.pbta")
    assert "Ila" in Page(server.ask("/news")[2]).texts("h3")


def test_a_port_that_is_taken_or_impossible(tale):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is already in use" in tale.refused(f"serve --port {port}")
    assert "no port 70000" in tale.refused("serve --port 70000")


def test_it_tells_notes_arrivals_and_blows_and_what_was_just_revealed(vale, serve):
    vale.play("""
        note "The rope is cut"
        add npc Lurker --secret --set hp=9
        hit Bryn Lurker --dice 2,4,5
    """)
    server = serve()
    assert ("The rope is cut" in (html := server.ask("/")[2]), "Ogre" in html, "Lurker" in html) == (
        True,
        True,
        False,
    )
    vale("reveal Lurker")
    story = Page(server.ask("/")[2]).texts("li")
    assert "Revealed" in story[0] and "Lurker added" in story[0]
    assert "Bryn hits Lurker" in story[1]


def test_a_seduced_pcs_answer_is_on_their_own_tab_and_a_highlight_is_explained(ashfall, serve):
    ashfall.play("highlight Keeler hard \n move Keeler seduce --target Marie --dice 4,4 --pick carrot")
    server = serve()
    keeler, marie = (server.ask(f"/?sheet={entry}")[2] for entry in (2, 3))
    assert ("They go along" in keeler, "They go along" in marie) == (False, True)
    assert ("* highlighted" in keeler, "* highlighted" in marie) == (True, False)


def test_in_a_browser_it_follows_play_without_a_reload(new_page, hostile, serve):
    hostile.play("add clock Siege --set segments=24 \n" + "move Bryn evade --dice 1,2 \n" * 6)
    server, asked, page = serve(), [], new_page(320)
    page.on("request", lambda request: asked.append(request.url))
    page.goto(server.address)
    assert page.locator(".glance h3").all_inner_texts()[: len(NAMES) + 1] == ["Bryn", *NAMES]
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    for tab in page.locator(".people a").all():
        box = tab.bounding_box()
        assert min(box["width"], box["height"]) >= 44 and 0 <= box["x"] <= 320 - box["width"]
    page.get_by_role("link", name="Bryn", exact=True).click()
    expect(page.locator(".paper h2").first).to_have_text("Bryn")
    assert page.locator(".story .roll").count() >= 6

    hostile.play("move Bryn fight --dice 6,5\nmark Bryn scared")
    expect(page.locator(".story li").nth(1)).to_contain_text("Bryn · Fight", timeout=30_000)
    expect(page.locator(".paper .part-condition .marked")).to_have_text(["scared"], timeout=30_000)
    hostile("undo")
    expect(page.locator(".paper .part-condition .marked")).to_have_count(0, timeout=30_000)
    assert all(url.startswith(server.address) for url in asked)

    expect(page.locator("#offline")).to_be_hidden()
    server.stop()
    expect(page.locator("#offline")).to_be_visible(timeout=30_000)
