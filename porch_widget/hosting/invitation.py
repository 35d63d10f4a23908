"""What `porch serve` prints: where to go, and for a room a QR code and a warning."""

import ipaddress
import socket
import sys

import psutil
import segno

_EVERY_ADDRESS = {"0.0.0.0": "127.0.0.1", "::": "::1"}


def invite(host: str, port: int, seats: int) -> None:
    if host == "127.0.0.1":
        print(f"Porch Swing Solitaire is at {own_link(host, port)}")
    else:
        first, *others = room_links(host, port)
        print_qr_code(first)
        print(f"Porch Swing Solitaire is at {first}")
        for link in others:
            print(f"On another of this computer's networks it is at {link}")
        print(f"At most {seats} pages can be open at once; --kernels changes that.")
    if not is_loopback(host):
        print("Anyone on the network can open it: there is no password and no encryption.")
    print("Add ?deal=815&draw=3 to hand out a deal. Press Ctrl+C to stop.", flush=True)


def own_link(host: str, port: int) -> str:
    """The link for a browser on this computer."""
    return _link(_EVERY_ADDRESS.get(host, host), port)


def room_links(host: str, port: int, chosen: str | None = None) -> list[str]:
    """The links for others on the network: that of the chosen address, and then the likeliest."""
    addresses = dict.fromkeys(filter(None, [chosen, *_room_addresses(host)]))
    return [_link(address, port) for address in addresses]


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _room_addresses(host: str) -> list[str]:
    """The addresses at which others may find this computer, the likeliest first."""
    if host not in _EVERY_ADDRESS:
        return [host]
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    working = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        ipaddress.ip_address(entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in working and entry.family == family
    ]
    usable = [str(one) for one in found if not (one.is_loopback or one.is_link_local)]
    # To its containers and virtual machines a computer is the router, and takes the first address.
    return sorted(usable, key=lambda one: one.endswith(".1")) or [_EVERY_ADDRESS[host]]


def _link(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def print_qr_code(link: str) -> None:
    # Half blocks make it small enough to see whole, where the output's encoding has them.
    has_blocks = "▀".encode(sys.stdout.encoding or "ascii", "ignore") != b""
    segno.make_qr(link).terminal(compact=has_blocks)
