"""The table over HTTP. Every address starts with the path that lets its visitor in."""

import asyncio
import socket
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from time import monotonic
from typing import Annotated, Any
from urllib.parse import quote

import msgspec
import uvicorn
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response
from starlette.routing import Route

from cli.output import console, remedies
from cli.usage import Misuse
from cli.web import drawing, guards, joining, lines, pages, replies
from cli.web.downloads import Downloads
from cli.web.guards import Guards, Rejected
from cli.web.room import CampaignFile, Room, Visitor
from cli.web.waiting import SOON_SECONDS, Unanswered, Worker
from ledger.domain.errors import Forbidden, LedgerError, Refusal
from ledger.resolving import seats

_HOLD_SECONDS = 10
_LOOK_SECONDS = 0.15  # between looks at the file, for what a terminal has recorded
_PAGE_SECONDS = 4  # for which a browser waits for a whole page before it is told why
_HELD_UP = "The table is being worked out again, or backed up. Any tap will count as soon as that is done."
_READING = "Reading through the campaign…"
_HEADERS = {
    "Content-Security-Policy": f"{drawing.POLICY}; frame-ancestors 'none'",
    "Cache-Control": "no-store",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
Key = Annotated[str, msgspec.Meta(max_length=200)]


class Line(msgspec.Struct, forbid_unknown_fields=True):
    """The body of a request that records a line."""

    line: str
    key: Key = ""


class Filled(msgspec.Struct):
    """The body of a request that sends a form's values."""

    values: dict[str, list[str]]
    key: Key


def _json(data: Any, status: int = 200) -> Response:
    return Response(msgspec.json.encode(data, enc_hook=str), status, media_type="application/json")


class Server:
    """One thread has the room, so that requests take turns.

    The GM's reads have another, with its own copy of the campaign, and so have the players', who then never
    wait for an audit.
    """

    def __init__(self, room: Room, path: Path, url: str = "") -> None:
        self._room = room
        self._pages = pages.Pages(room)
        self._guards = Guards(url)
        self._readers = {is_gm: (Worker(), CampaignFile(path, read_only=True)) for is_gm in (True, False)}
        self._downloads = Downloads(path)
        self._worker, self._packer = Worker(), Worker()
        self._work = self._worker.do
        self._unanswered: Unanswered[Response] = Unanswered()
        self._drawing = asyncio.Lock()  # so that a tap waits for one page at most
        self._changed = asyncio.Event()
        self._listening: Counter[str] = Counter()
        self._uvicorn = uvicorn.Server(
            uvicorn.Config(
                Starlette(routes=[Route("/{path:path}", self._respond, methods=["GET", "POST"])]),
                log_level="error",
                access_log=False,
                lifespan="off",
                ws="none",
                workers=1,
                proxy_headers=False,
                server_header=False,
                timeout_graceful_shutdown=2,
            )
        )

    def run(self, listener: socket.socket) -> None:
        """Serve until Ctrl-C, which uvicorn raises again once it has stopped."""
        try:
            self._uvicorn.run([listener])
        finally:
            self._worker.stop()
            self._packer.stop()
            for reader, file in self._readers.values():
                reader.stop()
                file.close()

    def stop(self) -> None:
        """Have `run` return, from another thread."""
        self._uvicorn.should_exit = True

    async def _respond(self, request: Request) -> Response:
        """A bot waits for as long as it takes. A browser is told why it waits, and asks again."""
        path, body, asked_at = request.scope["path"], await guards.body_in(request), monotonic()
        is_a_page = path.endswith("/") and "text/html" in request.headers.get("accept", "")
        is_a_script = request.headers.get("prefer") == "respond-async"

        def is_overdue() -> bool:
            if path.endswith("/news"):  # which is meant to wait
                return self._worker.is_held_up
            return monotonic() - asked_at > (SOON_SECONDS if is_a_script else _PAGE_SECONDS)

        if is_a_script or is_a_page:
            cookie = request.cookies.get(joining.COOKIE)
            ticket = request.method, path, request.scope["query_string"], is_a_script, body, cookie
            answer = await self._unanswered.answer(ticket, lambda: self._answer(request, body), is_overdue)
            response = answer or self._ask_again(is_a_script)
        else:
            response = await self._answer(request, body)
        response.headers.update(_HEADERS)
        return response

    def _ask_again(self, is_a_script: bool) -> Response:
        why = _HELD_UP if self._worker.is_held_up else _READING
        if is_a_script:
            return PlainTextResponse(why, 202)
        return HTMLResponse(
            drawing.whole("pbta", drawing.part("forms.html", "notice", why)), 202, {"Refresh": "1"}
        )

    async def _answer(self, request: Request, body: bytes) -> Response:
        try:
            response = await self._route(request, body)
        except Rejected as rejected:
            response = self._turn_away(request, rejected)
        except (Refusal, Misuse) as refusal:
            status = 403 if isinstance(refusal, Forbidden) else 422
            more = {"readings": refusal.facts["readings"]} if refusal.code == "in-doubt" else {}
            response = self._turn_away(request, Rejected(status, refusal.code, refusal.message, **more))
        except (LedgerError, OSError) as error:  # its words are for the GM, at the terminal
            if request.method == "POST":
                console.complain(*remedies.lines(error) if isinstance(error, LedgerError) else [str(error)])
            response = self._turn_away(
                request, Rejected(503, "unavailable", "The campaign can't be reached just now.")
            )
        return response

    def _turn_away(self, request: Request, rejected: Rejected) -> Response:
        if request.method == "POST":
            data = {"code": rejected.code, "message": rejected.message, **rejected.more}
            response = _json(data, rejected.status)
        else:
            notice = drawing.part("forms.html", "notice", rejected.message)
            is_a_part = "x-part" in request.headers
            response = HTMLResponse(notice if is_a_part else drawing.whole("pbta", notice), rejected.status)
        if rejected.status == 429:
            response.headers["Retry-After"] = "1"
        if rejected.code == "dead-link":  # which a proxy's own 404 is not
            response.headers["X-Dead-Link"] = "yes"
        return response

    async def _route(self, request: Request, body: bytes) -> Response:
        self._guards.check_host(request)
        start, _, name = self._guards.path(request).rpartition("/")
        with suppress(Rejected):
            if request.method != "POST" and name and not start:  # a link that has lost its last slash
                await self._work(lambda: self._admit(f"/{name}/"))
                return RedirectResponse(f"{name}/")
        visitor = await self._work(lambda: self._admit(f"{start}/"))
        if visitor is None:
            return await self._at_the_door(request, f"{start}/", name, body)
        if request.method == "POST":
            return await self._post(request, visitor, name, body)
        if name == "news":
            return await self._news(request, visitor.path, lambda: self._board(request, visitor.path))
        self._guards.check_rate(visitor.path)
        if name in ("file", "download"):
            return await self._file(visitor, _asked(request), is_fetched=name == "download")
        return HTMLResponse(await self._get(request, visitor, name))

    def _admit(self, path: str) -> Visitor | None:
        """The table's own link has no visitor."""
        return None if self._room.is_the_door(path) else self._room.admit(path)

    async def _at_the_door(self, request: Request, home: str, name: str, body: bytes) -> Response:
        door = joining.Door(self._room, request.cookies.get(joining.COOKIE, ""))

        def draw() -> drawing.Drawn:
            self._admit(home)  # which rejects a link that has been reset meanwhile
            return door.page()

        if name == "news" and request.method != "POST":
            return await self._news(request, home, draw)
        self._guards.check_rate(home)
        if request.method == "POST":
            self._guards.check_origin(request)
            filled = guards.decoded(request, body, Filled)
            data, cookie = await self._work(lambda: door.reply(name, filled.values, filled.key))
            response = _json(data)
            if cookie:  # with no path of its own it goes to this link alone, under any proxy's prefix
                response.set_cookie(joining.COOKIE, cookie, joining.COOKIE_SECONDS, path=None, httponly=True)
                self._announce()
            return response
        if name:
            raise guards.nothing_here()
        seat = await self._work(door.seat)
        return RedirectResponse(seat, 303) if seat else HTMLResponse(drawing.whole(*await self._work(draw)))

    # Reading

    async def _get(self, request: Request, visitor: Visitor, name: str) -> str:
        asked = _asked(request)
        if not name:
            return drawing.whole(*await self._work(lambda: self._pages.board(visitor, asked)))
        if name == "invitation":
            return await self._work(lambda: pages.invitation(self._room, visitor, asked.get("who", "")))
        reader, file = self._readers[visitor.seat.is_gm]
        return await reader.do(lambda: pages.read(file.view(visitor.seat), visitor, name, asked))

    async def _file(self, visitor: Visitor, asked: dict[str, str], *, is_fetched: bool) -> Response:
        """A page first has the file made and told of, and then fetches it."""
        if not visitor.is_gm:
            raise seats.forbidden()
        title = await self._work(lambda: self._room.file.view(visitor.seat).state().title)
        make = self._downloads.fetch if is_fetched else self._downloads.prepare
        file = await self._packer.do(lambda: make(title, asked))
        if not is_fetched:
            return HTMLResponse(drawing.part("files.html", "ready", file, asked))
        saved_as = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(file.name)}"}
        return Response(file.data, headers=saved_as, media_type="application/octet-stream")

    def _board(self, request: Request, home: str) -> drawing.Drawn:
        visitor = self._room.admit(home)
        self._room.note_presence(visitor)
        return self._pages.board(visitor, _asked(request))

    async def _news(self, request: Request, home: str, draw: Callable[[], drawing.Drawn]) -> Response:
        """The page as soon as it differs from the version that the browser has; or in time, nothing."""
        until = monotonic() + _HOLD_SECONDS
        self._listening[home] += 1
        try:
            while True:
                changed = self._changed
                async with self._drawing:
                    drawn = await self._work(draw)
                if drawn.version != request.query_params.get("version"):
                    return HTMLResponse(drawn.html, headers={"X-Version": drawn.version})
                is_over = monotonic() > until or self._uvicorn.should_exit or "now" in request.query_params
                if is_over or self._listening[home] > guards.LISTENERS or await request.is_disconnected():
                    return Response(status_code=204)
                with suppress(TimeoutError):
                    await asyncio.wait_for(changed.wait(), _LOOK_SECONDS)
        finally:
            self._listening[home] -= 1

    # Recording

    async def _post(self, request: Request, visitor: Visitor, name: str, body: bytes) -> Response:
        if not visitor.seated:
            raise Rejected(405, "read-only", "This view is read-only.")
        self._guards.check_origin(request)
        self._guards.check_rate(visitor.path)
        room = self._room
        if name == "record":
            sent = guards.decoded(request, body, Line)
            answer = await self._work(
                lambda: lines.follow(room.file.campaign, visitor.seat, sent.line, sent.key)
            )
            data = answer.data
        elif name in replies.ROUTES:
            filled = guards.decoded(request, body, Filled)
            data = await self._work(lambda: replies.reply(name, room, visitor, filled.values, filled.key))
        else:
            raise guards.nothing_here()
        if name == "record" or data.get("done"):
            self._announce()
        return _json(data)

    def _announce(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()


def _asked(request: Request) -> dict[str, str]:
    return {name: value for name, value in request.query_params.items() if name not in ("version", "now")}
