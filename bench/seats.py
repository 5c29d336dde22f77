"""Eight phones at one `serve --play`, each following the table and tapping now and then."""

import json
import re
import subprocess
from bisect import bisect_left
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from random import Random
from threading import Event
from time import perf_counter, sleep
from typing import Any, NamedTuple

from bench.measure import Words, environment

SEATS, TAPS = 8, 40
_MOVES = ("overcome", "evade", "take-a-risk", "observe")
_LATEST = re.compile(rb'<ol class="story"[^>]*>\s*<li data-key="(\d+)"')


class Tap(NamedTuple):
    """One request that a seat sends."""

    path: str
    entry: int
    sent: float
    answered: float


class Times(NamedTuple):
    """The seconds from the sending of each tap until it is answered, and until the others see it."""

    answered: list[float]
    seen: list[float]


def _post(connection: HTTPConnection, address: str, values: dict[str, str], key: str = "") -> Any:
    body = json.dumps({"values": {name: [value] for name, value in values.items()}, "key": key})
    connection.request("POST", address, body, {"Content-Type": "application/json"})
    return json.loads(connection.getresponse().read())


def _tap(port: int, path: str) -> list[Tap]:
    """About once a second, it opens a move's form and has the program roll."""
    luck, taps = Random(len(path) + sum(path.encode())), []
    with closing(HTTPConnection("127.0.0.1", port)) as connection:
        connection.request("GET", path)
        (who,) = re.findall(r'class="paper [^"]*" data-key="(.*?)"', connection.getresponse().read().decode())
        for count in range(TAPS):
            values = {"form": "move", "who": who, "move": luck.choice(_MOVES)}
            (basis,) = re.findall(
                r'name="basis" value="(.*?)"', _post(connection, f"{path}form", values)["form"]
            )
            sleep(luck.uniform(0.5, 1.5))
            sent = perf_counter()
            reply = _post(connection, f"{path}tap", values | {"basis": basis, "do": "roll"}, str(count))
            taps.append(Tap(path, int(re.findall(r"entry=(\d+)", reply["said"])[0]), sent, perf_counter()))
    return taps


def _follow(port: int, path: str, is_over: Event) -> list[tuple[int, float]]:
    """The latest entry on each new version of the page, and when that came."""
    version, seen = "", []
    with closing(HTTPConnection("127.0.0.1", port)) as connection:
        while not is_over.is_set():
            connection.request("GET", f"{path}news?version={version}")
            response = connection.getresponse()
            if latest := _LATEST.search(response.read()):
                version = response.headers["X-Version"]
                seen.append((int(latest[1]), perf_counter()))
    return seen


def play(pbta: Words, folder: Path) -> Times:
    """Serve the campaign, tap at each seat in turn, and return the times."""
    env = environment(folder)

    def seats() -> list[str]:
        listed = subprocess.run([*pbta, "seats", "--json"], env=env, capture_output=True, check=True)
        return [seat["path"] for seat in json.loads(listed.stdout)]

    for number in range(len(seats()) - 1, SEATS):
        more = ["add", "pc", f"Guest {number}", "--playbook", "warden"]
        subprocess.run([*pbta, *more], env=env, capture_output=True, check=True)
    paths, is_over = seats(), Event()
    with subprocess.Popen(
        [*pbta, "serve", "--play", "--port", "0"], env=env, stdout=subprocess.PIPE
    ) as server:
        assert server.stdout
        port = int(re.findall(rb":(\d+)/", server.stdout.readline() + server.stdout.readline())[0])
        with ThreadPoolExecutor(2 * len(paths)) as threads:
            following = {path: threads.submit(_follow, port, path, is_over) for path in paths}
            try:
                taps = [tap for own in threads.map(lambda path: _tap(port, path), paths[1:]) for tap in own]
            finally:
                sleep(1)
                is_over.set()
        server.terminate()
    seen = [
        pages[bisect_left(pages, (tap.entry, 0))][1] - tap.sent
        for path, future in following.items()
        for pages in [future.result()]
        for tap in taps
        if tap.path != path
    ]
    return Times([tap.answered - tap.sent for tap in taps], seen)
