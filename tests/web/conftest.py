"""Each test talks only to a server that it started, on 127.0.0.1."""

import http.client
import json
import os
import re
import signal
import subprocess
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import pytest

from cli.web.room import Room
from tests.driver import PROGRAM, ROOT
from tests.exports.conftest import _hostile_file, _tale_file, hostile, tale  # noqa: F401
from tests.web.hands import Hand
from tests.web.phones import Phone


class Server(NamedTuple):
    process: subprocess.Popen
    said: str
    port: int
    home: str

    @property
    def address(self):
        return f"http://127.0.0.1:{self.port}"

    def ask(self, path, method="GET", body=None, **headers):
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=30)) as connection:
            connection.request(method, path, body, {k.replace("_", "-"): v for k, v in headers.items()})
            response = connection.getresponse()
            return response.status, response.headers, response.read().decode()

    def post(self, path, data, **headers):
        status, _, text = self.ask(
            path, "POST", json.dumps(data), **{"Content_Type": "application/json"} | headers
        )
        return status, json.loads(text)

    def record(self, path, line, key=None, **headers):
        return self.post(f"{path}record", {"line": line, "key": key or os.urandom(8).hex()}, **headers)

    def stop(self):
        self.process.kill()
        self.process.wait()


def _heed_ctrl_c():
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def serve():
    started = []

    def start(*flags, port=0):
        process = subprocess.Popen(
            [*PROGRAM, "serve", "--port", str(port), *flags],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            env=os.environ | {"PYTHONPATH": str(ROOT), "PYTHONIOENCODING": "utf-8"},
            preexec_fn=None if os.name == "nt" else _heed_ctrl_c,
        )
        started.append(process)
        said = ""
        while "Ctrl-C" not in said:
            line = process.stdout.readline()
            assert line, process.stderr.read()
            said += line
        port, home = re.search(r"http://[\w.-]+:(\d+)(/\S*)?", said).groups()
        return Server(process, said, int(port), home)

    yield start
    for process in started:
        process.kill()
        assert "Traceback" not in (process.communicate()[1] or "")


@pytest.fixture
def paths(pbta):
    """Each seat's path, by its PC's name. The GM's is under None."""
    return lambda: {seat["who"]: seat["path"] for seat in pbta("seats")}


@pytest.fixture
def phone():
    rooms = []

    def sit(who):
        if not rooms:
            rooms.append(Room(next(Path().glob("*.pbta")), "gm", {}))
        return Phone(rooms[0], who)

    yield sit
    rooms[0].file.close()


@pytest.fixture
def sit(new_page, paths):
    def take(server, who, **more):
        size = {"width": 320, "height": 640} if who else {"width": 1300, "height": 800}
        return Hand(new_page(**size, **more), server.address + paths()[who])

    return take
