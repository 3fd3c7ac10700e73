"""Finds this machine's address on the local network, without sending anything."""

import socket
import sys
from contextlib import suppress
from ipaddress import IPv4Address

_GET_INTERFACE_ADDRESS = 0x8915
# Containers and virtual machines make networks that a room cannot reach.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "tun", "wg")


def _own_addresses() -> list[str]:
    found = []
    if sys.platform == "linux":
        # There the machine's own name usually resolves to loopback.
        import fcntl

        with socket.socket(type=socket.SOCK_DGRAM) as handle:
            for _, name in socket.if_nameindex():
                if not name.startswith(_VIRTUAL):
                    with suppress(OSError):
                        asked = name.encode().ljust(256, b"\0")
                        answer = fcntl.ioctl(handle, _GET_INTERFACE_ADDRESS, asked)
                        found.append(socket.inet_ntoa(answer[20:24]))
    else:
        with suppress(OSError):
            found = socket.gethostbyname_ex(socket.gethostname())[2]
    return found


def likeliest(addresses: list[str]) -> str | None:
    """Routers hand out 192.168 or 10 addresses; virtual networks favour 172."""
    usable = [a for a in map(IPv4Address, addresses) if not (a.is_loopback or a.is_link_local)]
    best = min(usable, key=lambda a: {192: 0, 10: 1, 172: 3}.get(a.packed[0], 2), default=None)
    return None if best is None else str(best)


def network_host() -> str | None:
    return likeliest(_own_addresses())
