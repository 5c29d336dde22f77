"""What a request must pass before it is looked at: its host, its origin, its size and its rate."""

from contextlib import suppress
from time import monotonic
from typing import TypeVar
from urllib.parse import unquote, urlsplit

import msgspec
from starlette.requests import ClientDisconnect, Request

from cli.web.addresses import host_in, origin_of
from cli.web.network import own_names

T = TypeVar("T")

BODY_BYTES = 131_072
BURST, PER_SECOND = 300, 30
"""Requests by one link, other than its waiting for news."""

LISTENERS = 16
"""Pages that may wait for news by one link at once. Any more are answered without waiting."""


class Rejected(Exception):
    """A request that is turned away, with its HTTP status."""

    def __init__(self, status: int, code: str, message: str, **more: object) -> None:
        self.more = more
        self.status = status
        self.code = code
        self.message = message


def nothing_here() -> Rejected:
    """Return the rejection of an address that leads nowhere."""
    return Rejected(404, "nothing-here", "Nothing is here.")


class Guards:
    """The checks on each request. `url` is the address of a proxy in front of the server, if there is one."""

    def __init__(self, url: str = "") -> None:
        self._prefix = unquote(urlsplit(url).path)
        self._origins = [origin_of(url)] if url else []
        self._names = [*own_names(), *([host_in(urlsplit(url).netloc)] if url else ())]
        self._allowance: dict[str, tuple[float, float]] = {}

    def path(self, request: Request) -> str:
        """Return the request's path, without the proxy's own prefix if it has left that on."""
        path: str = request.scope["path"]
        return path.removeprefix(self._prefix) if path.startswith(f"{self._prefix}/") else path

    def check_host(self, request: Request) -> None:
        """Reject a request for a host that is not this server.

        A stranger's page can point its own name at this machine, but it can't change the Host it sends.
        """
        with suppress(ValueError):
            if host_in(request.headers.get("host", "")) in (*self._names, request.scope["server"][0]):
                return
        raise Rejected(400, "wrong-host", "Use the address that pbta serve printed.")

    def check_origin(self, request: Request) -> None:
        """Reject a request from another site. A browser says which it is from, and a bot says nothing."""
        origin, host = request.headers.get("origin"), request.headers.get("host", "")
        with suppress(ValueError):
            is_own = not origin or origin_of(origin) in (*self._origins, origin_of(f"http://{host}"))
            if is_own and request.headers.get("sec-fetch-site", "same-origin") == "same-origin":
                return
        raise Rejected(403, "other-site", "Other sites can't record here.")

    def check_rate(self, link: str) -> None:
        """Reject a request from a link that has sent too many."""
        now = monotonic()
        left, since = self._allowance.get(link, (BURST, now))
        left = min(left + (now - since) * PER_SECOND, BURST)
        if left < 1:
            raise Rejected(429, "too-fast", "That is too much at once. Wait a moment, and try again.")
        self._allowance[link] = left - 1, now


async def body_in(request: Request) -> bytes:
    """Return a request's body, but stop reading one that has passed the limit."""
    body = b""
    with suppress(ClientDisconnect):
        async for chunk in request.stream():
            body += chunk
            if len(body) > BODY_BYTES:
                break
    return body


def decoded(request: Request, body: bytes, shape: type[T]) -> T:
    """Return the JSON in a request's body, or reject one that is too large or of another shape."""
    if request.headers.get("content-type", "").partition(";")[0].strip().lower() != "application/json":
        raise Rejected(415, "not-json", "Send JSON, with Content-Type: application/json.")
    if len(body) > BODY_BYTES:
        raise Rejected(413, "too-large", f"That is too large: the limit is {BODY_BYTES:,} bytes.")
    try:
        return msgspec.json.decode(body, type=shape)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Rejected(422, "malformed", f"The request is malformed: {error}.") from None
