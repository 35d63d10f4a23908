"""Options of the commands that start a server."""

import argparse

from ..klondike.errors import quoted


def add_host(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--host",
        default="127.0.0.1",
        help="the address to listen on; 0.0.0.0 lets in everyone on your network "
        "(default: 127.0.0.1, this computer alone)",
    )


def add_listening(parser: argparse.ArgumentParser, usual_port: int) -> None:
    parser.add_argument(
        "--port", type=_port, help=f"the port (default: {usual_port}, or a free one near it)"
    )
    parser.add_argument(
        "--no-browser", dest="browser", action="store_false", help="only print the address"
    )


def require_free_port(host: str, port: int | None) -> None:
    """Fail now and in one line, where a server would fail later and at length."""
    import socket

    try:
        family, *_, address = socket.getaddrinfo(host, port or 0, type=socket.SOCK_STREAM)[0]
        socket.create_server(address, family=family).close()
    except (OSError, UnicodeError) as error:
        place = f"{host}, port {port}" if port else host
        cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        raise OSError(f"cannot listen on {place}: {cause}") from None


def _port(text: str) -> int:
    if text.isascii() and text.isdigit() and len(text) <= 5 and 1 <= int(text) <= 65535:
        return int(text)
    raise argparse.ArgumentTypeError(f"a port is a number from 1 to 65535, not {quoted(text)}")
