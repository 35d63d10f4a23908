"""The server where `select` takes only so many sockets, as on Windows."""

import asyncio
import selectors
import socket
from contextlib import ExitStack

import pytest

from benchmarks.classroom import Visitor, hinted_moves
from porch_widget.hosting import sockets
from tests.browser.commands import porch_after, porch_serve
from tests.hosting import small_select


def test_a_socket_in_any_batch_is_heard_and_silence_times_out(monkeypatch):
    small_select.limit_select(monkeypatch.setattr)
    with ExitStack() as stack, sockets.BatchSelector() as selector:
        pairs = [[stack.enter_context(end) for end in socket.socketpair()] for _ in range(30)]
        keys = [selector.register(near, selectors.EVENT_READ) for near, _ in pairs]
        assert selector.select(0.01) == []
        for key, (near, far) in zip(keys, pairs, strict=True):
            far.send(b"x")
            assert selector.select() == [(key, selectors.EVENT_READ)]
            near.recv(1)
        writer = selector.modify(pairs[-1][0], selectors.EVENT_READ | selectors.EVENT_WRITE)
        assert selector.select() == [(writer, selectors.EVENT_WRITE)]


@pytest.mark.slow
def test_visitors_play_on_more_sockets_than_select_takes(tmp_path):
    async def play(url):
        room = [Visitor(url, deal, hinted_moves(deal, 2)) for deal in (1, 2)]
        await asyncio.gather(*(visitor.arrive() for visitor in room))
        await asyncio.gather(*(visitor.play() for visitor in room))
        await asyncio.gather(*(visitor.leave(politely=True) for visitor in room))
        return [len(visitor.delays) for visitor in room]

    command = porch_after(f"exec(open({small_select.__file__!r}).read()); limit_select()")
    with porch_serve(tmp_path, command=command) as url:
        assert asyncio.run(play(url)) == [2, 2]
