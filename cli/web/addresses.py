"""Web addresses, spelt as a browser sends them, so that one way of typing a name equals another."""

import re
from ipaddress import IPv6Address
from posixpath import normpath
from urllib.parse import quote, unquote, urlsplit

import idna

_USUAL_PORTS = {"http": 80, "https": 443}


def host_in(authority: str) -> str:
    """Return the host in `host:port`: a name in ASCII, or an address. Raise `ValueError` if it has none."""
    host = urlsplit(f"//{authority}").hostname or ""
    if authority.startswith("[") and "%" not in host:
        return f"[{IPv6Address(host)}]"
    # Python's own codec has the rules of 2003, which spell ß otherwise than browsers do.
    host = host if host.isascii() else idna.encode(host, uts46=True).decode()
    if "@" in authority or not re.fullmatch(r"[\w.-]+", host):
        raise ValueError(f"{authority} is no host")
    return host


def origin_of(url: str) -> str:
    """Return an address's scheme, host and any unusual port. Raise `ValueError` if it is not of the web."""
    parts = urlsplit(url)
    if parts.scheme not in _USUAL_PORTS:
        raise ValueError(f"{url} is not of the web")
    port = "" if parts.port in (None, _USUAL_PORTS[parts.scheme]) else f":{parts.port}"
    return f"{parts.scheme}://{host_in(parts.netloc)}{port}"


def base_of(url: str) -> str:
    """Return an address to which a seat's path can be added. Raise `ValueError` if none can."""
    parts = urlsplit(url.strip())
    if parts.query or parts.fragment:
        raise ValueError(f"{url} goes on after its path")
    path = normpath("/" + unquote(parts.path, errors="strict").lstrip("/")).rstrip("/")
    return origin_of(url.strip()) + quote(path, safe="/:@!$&+,;=")
