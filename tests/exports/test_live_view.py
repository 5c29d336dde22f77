"""Each test talks only to a server that it started, on 127.0.0.1."""

import http.client
import os
import re
import shutil
import signal
import socket
import subprocess
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import pytest
from playwright.sync_api import expect

from cli.web import network
from tests.driver import PROGRAM, ROOT
from tests.exports.hostile import NAMES, SECRET
from tests.exports.reading import Page, files_in


class Server(NamedTuple):
    process: subprocess.Popen
    said: str
    host: str
    port: int
    home: str

    def ask(self, path, method="GET", **headers):
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=30)) as connection:
            connection.request(method, path, headers={k.replace("_", "-"): v for k, v in headers.items()})
            response = connection.getresponse()
            return response.status, response.headers, response.read().decode()


@pytest.fixture
def serve():
    started = []

    def start(*flags):
        process = subprocess.Popen(
            [*PROGRAM, "serve", "--port", "0", *flags],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            env=os.environ | {"PYTHONPATH": str(ROOT), "PYTHONIOENCODING": "utf-8"},
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
        )
        started.append(process)
        said = ""
        while "Ctrl-C" not in said:
            line = process.stdout.readline()
            assert line, process.stderr.read()
            said += line
        host, port, home = re.search(r"http://(\S+):(\d+)(/\S*)", said).groups()
        return Server(process, said, host, int(port), home)

    yield start
    for process in started:
        process.kill()
        process.communicate()


def test_it_is_local_and_read_only_checks_the_host_and_stops_cleanly(tale, serve):
    before, server = files_in(), serve()
    assert (server.host, server.home) == ("127.0.0.1", "/")
    status, headers, html = server.ask("/")
    assert (status, Page(html).texts("h3")) == (200, ["Bryn", "Ila", "Build a boat"])
    assert "default-src 'none'" in headers["Content-Security-Policy"]
    assert Page(server.ask("/?sheet=3")[2]).texts("h3") == ["Ila"]
    assert server.ask("/", Host=f"localhost:{server.port}")[0] == 200
    assert {server.ask("/", Host=host)[0] for host in ("rebound.invalid", "127.0.0.1.invalid", "")} == {400}
    assert {server.ask("/", method)[0] for method in ("POST", "PUT", "DELETE")} == {405}
    assert {server.ask(path)[0] for path in ("/vale.pbta", "/../vale.pbta", "/%ff")} == {404}
    server.process.send_signal(signal.SIGINT)
    assert (server.process.communicate(timeout=30)[1], server.process.returncode) == ("", 0)
    assert files_in() == before


def test_secrets_never_leave_the_server_nor_does_the_fact_of_one(hostile, serve):
    mole = hostile(f"add pc {SECRET} --secret")["entry"]
    server = serve()
    for path in ("/", "/board", "/?sheet=2", f"/board?sheet={mole}", "/?gm=1"):
        html = server.ask(path)[2]
        assert (SECRET in html, "7777" in html, "Bryn" in html) == (False, False, True)
    version = server.ask("/board")[1]["ETag"]
    hostile("move Bryn evade --dice 1,1 --secret")
    assert server.ask("/board", If_None_Match=version)[0] == 304
    hostile("reveal last")
    assert "Evade" in server.ask("/board", If_None_Match=version)[2]


def test_the_gm_may_ask_for_secrets(hostile, serve):
    assert f"{SECRET} the Spy" in Page(serve("--gm").ask("/")[2]).texts("h3")


def test_on_the_local_network_it_needs_the_link(tale, serve):
    server = serve("--lan")
    assert re.fullmatch(r"/[\w-]{22}/", server.home)
    assert sum(set(line) <= set("█▀▄ ") for line in server.said.splitlines()) > 15
    assert {server.ask(path)[0] for path in ("/", "/board", f"/{'a' * 22}/", server.home[:-2] + "/")} == {404}
    assert {server.ask(server.home + path)[0] for path in ("", "board")} == {200}
    assert server.ask(server.home[:-1])[1]["Location"] == server.home
    assert server.ask(server.home, Host="rebound.invalid")[0] == 400


def test_the_address_offered_to_phones_is_the_likeliest():
    listed = [
        ("lo", "127.0.0.1"),
        ("docker0", "172.17.0.1"),
        ("en1", "169.254.3.3"),
        ("wlan0", "192.168.1.9"),
    ]
    assert network.lan_addresses(listed) == ["192.168.1.9", "172.17.0.1"]


def test_it_outlives_a_missing_file_and_follows_a_restored_one(tale, serve):
    shutil.copy("vale.pbta", "spare")
    tale("rename Ila Ilse")
    server = serve()
    assert "Ilse" in server.ask("/board")[2]
    Path("vale.pbta").rename("away")
    assert server.ask("/board")[0] == 503
    Path("spare").rename("vale.pbta")
    assert "Ila" in Page(server.ask("/board")[2]).texts("h3")


def test_a_port_that_is_taken_or_impossible(tale):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is already in use" in tale.refused(f"serve --port {port}")
    assert "no port 70000" in tale.refused("serve --port 70000")


def test_in_a_browser_it_follows_play_without_a_reload(page, hostile, serve):
    server, asked = serve(), []
    home = f"http://127.0.0.1:{server.port}/"
    page.on("request", lambda request: asked.append(request.url))
    page.goto(home)
    assert page.locator(".sheet h3").all_inner_texts() == ["Bryn", *NAMES]
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.get_by_role("link", name="Bryn", exact=True).click()
    expect(page.locator(".sheet h3")).to_have_text(["Bryn"])

    hostile.play("move Bryn fight --dice 6,5\nmark Bryn scared")
    expect(page.locator(".latest li").first).to_contain_text("Bryn Fight", timeout=30_000)
    expect(page.locator(".marked")).to_have_text(["scared"], timeout=30_000)
    hostile("undo")
    expect(page.locator(".marked")).to_have_count(0, timeout=30_000)
    assert all(url.startswith(home) for url in asked)

    expect(page.get_by_role("status")).to_be_hidden()
    server.process.kill()
    expect(page.get_by_role("status")).to_be_visible(timeout=30_000)
