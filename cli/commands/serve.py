"""The live view for the table."""

import io
import secrets
import sys
from collections.abc import Iterator
from contextlib import closing, suppress
from typing import Annotated

from cli import console
from cli.params import option, switch
from cli.table import Table

PORT = 8266


def serve(
    table: Table,
    port: Annotated[int, option("--port", "N", f"The port, if not {PORT}; 0 takes any that is free.")] = PORT,
    gm: Annotated[bool, switch("--gm", "Include the secrets.")] = False,
    lan: Annotated[bool, switch("--lan", "Let phones on this network in, by a private link.")] = False,
) -> None:
    """Show sheets, rolls and goals live in a browser.

    It is read-only, shows the players' view unless --gm is given, and runs until Ctrl-C.

    Example: pbta serve --lan
    """
    from cli.web import network, server
    from cli.web.board import Board

    with closing(Board(table.path, gm=gm)) as board, network.listen(port, lan=lan) as listener:
        title, token = board.draw().title, secrets.token_urlsafe(16) if lan else ""
        hosts = ["127.0.0.1"]
        if lan:
            hosts = network.lan_addresses(network.interfaces()) or network.own_names()[-1:]
        links = [f"http://{host}:{listener.getsockname()[1]}/{token and f'{token}/'}" for host in hosts]
        with suppress(KeyboardInterrupt):
            console.say(_welcome(title, links, gm, lan))
            server.run(server.application(board, token), listener)


def _welcome(title: str, links: list[str], gm: bool, lan: bool) -> Iterator[str]:
    yield f"{title}, " + ("secrets included:" if gm else "as the players see it:")
    yield f"  {links[0]}"
    yield from (f"  or {link}" for link in links[1:])
    if lan:
        yield from _qr_code(links[0])
        yield "Anyone on this network who has the link can read it. Ctrl-C stops it."
    else:
        yield "Only this computer can open it: for phones, add --lan. Ctrl-C stops it."


def _qr_code(link: str) -> list[str]:
    """Nothing, on a terminal that has no block characters to draw it with."""
    import segno

    drawing = io.StringIO()
    segno.make_qr(link).terminal(drawing, compact=True)
    try:
        drawing.getvalue().encode(sys.stdout.encoding or "utf-8")
    except UnicodeEncodeError:
        return []
    return drawing.getvalue().splitlines()
