"""The live view over HTTP: two addresses, both read-only."""

import secrets
import socket

import uvicorn
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response
from starlette.routing import Route

from cli.web.board import Board
from cli.web.network import own_names
from ledger.errors import LedgerError


def application(board: Board, token: str) -> Starlette:
    """The page is at `/`, or at `/TOKEN/` if there is a token."""
    home, names = f"/{token}/" if token else "/", own_names()

    def answer(request: Request) -> Response:
        # A stranger's page can point its own name at this machine, but it can't change the Host it sends.
        host = request.headers.get("host", "").lower().partition(":")[0]
        if host not in names and host != request.scope["server"][0]:
            return PlainTextResponse("Use the address that pbta serve printed.", 400)
        path = request.scope["path"].encode(errors="replace")
        who = request.query_params.get("sheet", "")
        if secrets.compare_digest(path, home.encode()):
            return HTMLResponse(board.page(who))
        if secrets.compare_digest(path + b"/", home.encode()):
            return RedirectResponse(home)
        if not secrets.compare_digest(path, f"{home}board".encode()):
            return PlainTextResponse("Nothing is here. Ask for the link that pbta serve printed.", 404)
        _, html, version = board.draw(who)
        if request.headers.get("if-none-match") == version:
            return Response(status_code=304, headers={"ETag": version})
        return HTMLResponse(html, headers={"ETag": version})

    def guarded(request: Request) -> Response:
        try:
            response = answer(request)
        except (LedgerError, OSError):  # its message is for the GM, who will meet it at the terminal
            response = PlainTextResponse("The campaign can't be read just now.", 503)
        response.headers.update(
            {
                "Content-Security-Policy": f"{board.policy}; frame-ancestors 'none'",
                "Cache-Control": "no-store",
                "Referrer-Policy": "no-referrer",
                "X-Content-Type-Options": "nosniff",
            }
        )
        return response

    return Starlette(routes=[Route("/{path:path}", guarded, methods=["GET"])])


def run(app: Starlette, listener: socket.socket) -> None:
    """Until Ctrl-C, which uvicorn raises again once it has stopped."""
    config = uvicorn.Config(
        app,
        log_level="error",
        access_log=False,
        lifespan="off",
        ws="none",
        workers=1,
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=2,
    )
    uvicorn.Server(config).run([listener])
