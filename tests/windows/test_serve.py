"""`porch serve` on Windows' Python, whose `select` takes only so many sockets."""

import asyncio
import socket
from contextlib import ExitStack

import pytest

from benchmarks.classroom import Visitor, hinted_moves
from tests.browser.commands import PORCH
from tests.browser.hosts import answers, free_port, wait_until
from tests.windows.wine import Wine

CONNECTIONS = 2100
"""Python's own build for Windows takes 512, and conda-forge's, which runs here, 2,048."""


@pytest.mark.slow
def test_a_visitor_plays_while_the_server_holds_more_connections_than_select_takes():
    async def play(url):
        visitor = Visitor(url, 815, hinted_moves(815, 2))
        await visitor.arrive()
        await visitor.play()
        await visitor.leave(politely=True)
        return visitor.moves_lost()

    import resource  # Not on Windows itself, where this file is still collected.

    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    port = free_port()
    url, command = f"http://127.0.0.1:{port}", [*PORCH[1:], "serve", "--no-browser"]
    with ExitStack() as stack:
        server = stack.enter_context(Wine().start(*command, f"--port={port}"))
        stack.callback(server.kill)
        wait_until(lambda: server.poll() is not None or answers(f"{url}/lessons/"), "it", 240)
        assert server.poll() is None, server.stderr.read().decode(errors="replace")
        for _ in range(CONNECTIONS):
            stack.enter_context(socket.create_connection(("127.0.0.1", port)))
        assert asyncio.run(play(url)) == 0
