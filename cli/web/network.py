"""Listening on a port, and finding the address that phones can reach, without sending anything."""

import errno
import socket
import struct
import sys
from contextlib import suppress
from ipaddress import IPv4Address

from ledger.domain.errors import Refusal

_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "wg", "tailscale", "bridge")


def listen(port: int, *, lan: bool) -> socket.socket:
    """Return a socket that listens on this machine alone, or on the `lan` too."""
    if not 0 <= port <= 65535:
        raise Refusal(
            "bad-port",
            "There is no port {port}.",
            "Give one from 1024 to 65535, or 0 for any that is free.",
            port=port,
        )
    try:
        return socket.create_server(("0.0.0.0" if lan else "127.0.0.1", port))
    except OSError as error:
        why = "is already in use" if error.errno == errno.EADDRINUSE else f"can't be used: {error.strerror}"
        raise Refusal(
            "bad-port",
            "Port {port} {why}.",
            "Choose another with --port N, or any free one: --port 0",
            port=port,
            why=why,
        ) from None


def own_names() -> list[str]:
    """Return what this machine may be called. The last is its name on a home network."""
    name = socket.gethostname().lower()
    return ["localhost", name, f"{name.partition('.')[0]}.local"]


def lan_addresses(interfaces: list[tuple[str, str]]) -> list[str]:
    """Return the addresses in these (name, address) pairs that others could reach, the likeliest first."""
    ranked = sorted(
        (name.startswith(_VIRTUAL), not address.startswith("192.168."), not ip.is_private, address)
        for name, address in interfaces
        if not ((ip := IPv4Address(address)).is_loopback or ip.is_link_local)
    )
    return [address for *_, address in ranked]


def interfaces() -> list[tuple[str, str]]:
    """Return the name and IPv4 address of each network interface that has one."""
    found = []
    if sys.platform == "win32":
        with suppress(OSError):
            found = [("", address) for address in socket.gethostbyname_ex(socket.gethostname())[2]]
    else:
        import fcntl

        get_address = 0x8915 if sys.platform == "linux" else 0xC0206921  # SIOCGIFADDR
        with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as handle:
            for _, name in socket.if_nameindex():
                with suppress(OSError):
                    reply = fcntl.ioctl(handle, get_address, struct.pack("256s", name.encode()))
                    found.append((name, socket.inet_ntoa(reply[20:24])))
    return found
