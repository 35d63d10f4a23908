"""`porch class`: the static site, and beside it the routes of the live board."""

import asyncio
import errno
import gc
import logging
import signal
import socket
import sys
import threading
import webbrowser
from pathlib import Path
from typing import NamedTuple

from tornado import httpserver, netutil, web

from ..invitation import is_loopback, own_link, print_qr_code, room_links
from ..sockets import lift_socket_limit, prepare_system
from .api import LARGEST_MESSAGE, routes
from .class_file import ClassFile
from .live_class import MOST_STUDENTS, LiveClass

_SOCKETS_A_STUDENT = 8
"""A browser opens up to six while it loads."""
_SECONDS_FOR_A_REQUEST = 30
_NEW_OBJECTS_A_COLLECTION = 20_000


class Listening(NamedTuple):
    host: str
    ports: range
    """The first that is free is taken."""
    address: str | None
    """For the students' link, if the teacher has chosen one."""


def serve(site: Path, class_file: ClassFile, listening: Listening, open_browser: bool) -> None:
    """Serve until Ctrl+C."""
    prepare_system(_SOCKETS_A_STUDENT * MOST_STUDENTS)
    logging.getLogger("tornado.general").setLevel(logging.ERROR)
    # So that the caller's folders are cleared away when the system stops this, too.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    asyncio.set_event_loop(asyncio.new_event_loop())
    lift_socket_limit()
    with asyncio.Runner(loop_factory=asyncio.get_event_loop) as runner:
        runner.run(_serve(site, class_file, listening, open_browser))


def application(
    site: Path, live_class: LiveClass, class_file: ClassFile, links: list[str]
) -> web.Application:
    files = (r"/(.*)", _Files, {"path": site, "default_filename": "index.html"})
    return web.Application(
        [*routes(live_class, class_file, links), files],
        # No log is kept of who asked for what.
        log_function=lambda _request: None,
        told_of_disk=False,
    )


async def _serve(
    site: Path, class_file: ClassFile, listening: Listening, open_browser: bool
) -> None:
    live_class, (host, ports, address) = LiveClass(class_file), listening
    await class_file.flush()
    sockets = _listen(host, ports)
    port = sockets[0].getsockname()[1]
    links = [f"{link}work/" for link in room_links(host, port, address)]
    teachers = f"{own_link(host, port)}class/#key={live_class.key}"
    server = httpserver.HTTPServer(
        application(site, live_class, class_file, links),
        max_body_size=LARGEST_MESSAGE,
        body_timeout=_SECONDS_FOR_A_REQUEST,
        idle_connection_timeout=_SECONDS_FOR_A_REQUEST,
    )
    server.add_sockets(sockets)
    _invite(host, links, teachers, class_file.path)
    if open_browser:
        threading.Thread(target=webbrowser.open, args=[teachers], daemon=True).start()
    # A full collection stops the whole room, so it is made rare, and spared what lives for ever.
    gc.freeze()
    gc.set_threshold(_NEW_OBJECTS_A_COLLECTION)
    await asyncio.Event().wait()


def _listen(host: str, ports: range) -> list[socket.socket]:
    for port in ports[:-1]:
        try:
            return netutil.bind_sockets(port, host, backlog=MOST_STUDENTS)
        except OSError as error:
            if error.errno not in (errno.EADDRINUSE, errno.EACCES):
                raise
    return netutil.bind_sockets(ports[-1], host, backlog=MOST_STUDENTS)


def _invite(host: str, links: list[str], teachers: str, file: Path) -> None:
    if not is_loopback(host):
        print_qr_code(links[0])
    print(f"Students' link: {links[0]}")
    for link in links[1:]:
        print(f"  or, on another of this computer's networks: {link}")
    print(f"Teacher's link: {teachers}")
    print("Keep the teacher's link to yourself: it opens everyone's work.")
    if is_loopback(host):
        print("Only this computer can join. For a room, add --host 0.0.0.0")
    else:
        print("Anyone on the network can join, and nothing is encrypted.")
        print("If students cannot open their link, the board says what to try.")
    print(f"Names and work are kept in {file}, until you erase the class.")
    print("Press Ctrl+C to stop.", flush=True)


class _Files(web.StaticFileHandler):
    def set_extra_headers(self, path: str) -> None:
        lasting = path.startswith(("app-", "runtime-"))
        self.set_header("Cache-Control", "max-age=31536000, immutable" if lasting else "no-cache")
