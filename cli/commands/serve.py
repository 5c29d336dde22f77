"""The table in a browser, and its seats."""

import io
import sys
from collections.abc import Iterator
from contextlib import closing, suppress
from typing import TYPE_CHECKING, Annotated

from cli.output import console, layout
from cli.params import option, switch
from cli.registry import answers, command
from cli.table import Answer, Table
from cli.usage import Misuse
from ledger.domain import names, targets
from ledger.domain.errors import Refusal
from ledger.domain.seats import GM

if TYPE_CHECKING:
    from cli.web.links import SeatLink

PORT = 8266


@command("serve", "Share")
def serve(
    table: Table,
    port: Annotated[int, option("--port", "N", f"The port, if not {PORT}; 0 takes any that is free.")] = PORT,
    gm: Annotated[bool, switch("--gm", "Include the secrets, at a private link.")] = False,
    lan: Annotated[bool, switch("--lan", "Let phones on this network in, by a private link.")] = False,
    play: Annotated[bool, switch("--play", "Let everyone record, each from a seat of their own.")] = False,
    url: Annotated[str, option("--url", "URL", "With --play, the address of your HTTPS proxy.")] = "",
) -> None:
    """Show the table live in a browser; or with --play, play from it.

    Without --play it is read-only, and shows the players' view unless --gm is given. It runs until Ctrl-C.

    Example: pbta serve --play --lan
    """
    from cli.web import links, network, server
    from cli.web.room import SPECTATOR, Room

    if (url and (lan or not play)) or (gm and play):
        advice = "It goes: serve [--gm] [--lan], or serve --play [--lan | --url URL]"
        raise Misuse("usage", "Those flags don't go together.", advice)
    url = url and _proxy(url)
    # A page that is left open must never be given the secrets by a later server, so their path is always new.
    home = links.new_path() if gm or lan else "/"
    watching = {} if play else {home: GM if gm else SPECTATOR}
    room = Room(table.path, table.given_author, watching)
    with closing(room.file), network.listen(port, lan=lan) as listener:
        hosts = ["127.0.0.1"]
        if lan:
            hosts = network.lan_addresses(network.interfaces()) or network.own_names()[-1:]
        addresses = [f"http://{host}:{listener.getsockname()[1]}" for host in hosts]
        running = server.Server(room, table.path, url)
        title = room.file.view(SPECTATOR).state().title
        if play:
            room.links.address = url or addresses[0]
            said = _at_the_seats(title, room.places(), room.links.table, addresses, url, lan)
        else:
            said = _to_watch(title, [address + home for address in addresses], gm, lan)
        with suppress(KeyboardInterrupt):
            console.say(said)
            running.run(listener)


def _proxy(url: str) -> str:
    from cli.web.addresses import base_of

    with suppress(ValueError):
        return base_of(url)
    raise Misuse(
        "usage", "'{url}' is no address for a proxy.", "Give one such as https://table.example.org", url=url
    )


def _to_watch(title: str, links: list[str], gm: bool, lan: bool) -> Iterator[str]:
    yield f"{title}, " + ("secrets included:" if gm else "as the players see it:")
    yield f"  {links[0]}"
    yield from (f"  or {link}" for link in links[1:])
    if lan:
        yield from _qr_code(links[0])
        yield "Anyone on this network who has the link can read it. Ctrl-C stops it."
    else:
        yield "Only this computer can open it: for phones, add --lan. Ctrl-C stops it."


def _at_the_seats(
    title: str, places: "list[SeatLink]", table: str, addresses: list[str], url: str, lan: bool
) -> Iterator[str]:
    yield f"{title}. Open the GM's link. Players join by the table's, and you let them in."
    yield from _listed(places, table, url or addresses[0])
    if url or lan:
        yield from _qr_code((url or addresses[0]) + table)
    yield from (f"If a phone can't reach that address, try {other}" for other in addresses[1:])
    if url:
        if not url.startswith("https:"):
            yield "That is plain HTTP: anyone on the way can take a seat."
        yield f"Have the proxy pass its requests to {addresses[0]}. Ctrl-C stops it."
    elif lan:
        yield "Whoever has a seat's link has that seat, and this is plain HTTP. Ctrl-C stops it."
    else:
        yield "Only this computer can open them: for phones, add --lan. Ctrl-C stops it."


def _listed(places: "list[SeatLink]", table: str, address: str) -> Iterator[str]:
    """A link is never wrapped, or it could not be clicked."""
    links = [*((place.pc.name if place.pc else "GM", place.path) for place in places), ("The table", table)]
    widest = max(layout.columns(name) for name, _ in links)
    return (f"  {layout.pad(name, widest)}  {address}{path}" for name, path in links)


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


@answers("seats", "Share")
def seats(
    table: Table,
    reset: Annotated[
        str | None,
        option(
            "--reset", "WHO", "Give this PC, player, `gm` or `table` a new link. The old one dies.", "who"
        ),
    ] = None,
) -> Answer:
    """List the links for `serve --play`: the GM's, one for each PC, and the table's for joining.

    They last until they are reset, and are kept in your state folder, never in the campaign.

    Example: pbta seats --reset Bryn
    """
    from cli.web.links import TABLE, Links

    view = table.campaign.view()
    links, state = Links(view), view.state()
    said = []
    if reset is not None:
        is_the_gm = names.fold(reset) in ("gm", names.fold(state.rules.gm_title))
        is_a_pc = any(pc.key == names.fold(reset) for pc in state.active("pc"))
        if is_the_gm and not is_a_pc:
            links.reset(view, None)
        elif names.fold(reset).removeprefix("the-") == TABLE and not is_a_pc:
            links.reset_table()
        else:
            seated = {place.pc.id for place in links.places(view) if place.pc}
            theirs = [pc for pc in targets.pcs_of(state, reset) if pc.id in seated]
            if not theirs:
                raise Refusal(
                    "no-seat",
                    "{who} has no seat.",
                    "Only PCs in play whom the players know have one.",
                    who=reset,
                )
            for pc in theirs:
                links.reset(view, pc)
        said = ["The old link is dead. Hand out the new one."]
    places = links.places(view)
    if not links.address:
        said.append("They work once you run: pbta serve --play --lan")
    data = [{"who": place.pc.name if place.pc else None, "path": place.path} for place in places]
    return Answer(data, [*_listed(places, links.table, links.address), *said])
