"""A class on `porch serve`, beside a bare anywidget on Voila: `python -m benchmarks.classroom`.

Each visitor is a light client that fetches the page and then says over the kernel's websocket what
a browser would say. Times are elapsed, so this needs a quiet machine.
"""

import argparse
import asyncio
import datetime
import json
import random
import re
import sys
import tempfile
import time
import uuid
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median, quantiles
from typing import Any

import nbformat
import psutil
from tornado.httpclient import AsyncHTTPClient
from tornado.websocket import websocket_connect

from porch_widget import Deal, Game, Move
from porch_widget.advice import hinted_move
from porch_widget.scenes.snapshot import pile_of
from porch_widget.storage import Entry
from tests.browser.commands import porch_serve
from tests.browser.hosts import free_port, server

SECONDS_A_MOVE = 1.0
HINT_EVERY = 8
PATIENCE = 300
BARE_PAGE = """import anywidget, traitlets

class Bare(anywidget.AnyWidget):
    _esm = "export default { render() {} }"
    _snapshot = traitlets.Unicode('{"revision": 0, "answered": {}}').tag(sync=True)

bare = Bare()
answer = '{"revision": 0, "answered": {"visitor": %d}}'
bare.on_msg(lambda _, said, __: bare.set_trait("_snapshot", answer % said["number"]))
bare"""


@dataclass
class Visitor:
    url: str
    deal: int
    moves: list[Move]
    delays: list[float] = field(default_factory=list)
    saves: dict[str, str | None] = field(default_factory=dict)
    sent_at: dict[int, float] = field(default_factory=dict)
    sent: int = 0

    async def arrive(self) -> float:
        """Open the page and wait for the cards. Returns the seconds that it took."""
        start = time.perf_counter()
        address = f"{self.url}/?deal={self.deal}"
        page = await AsyncHTTPClient().fetch(address, request_timeout=PATIENCE)
        while b'http-equiv="refresh"' in page.body:
            page = await AsyncHTTPClient().fetch(address, request_timeout=PATIENCE)
        self.kernel = re.findall(r'"kernelId": "([^"]+)"', page.body.decode())[0]
        channels = f"{self.url}/api/kernels/{self.kernel}/channels?session_id={self.kernel}"
        self.socket = await websocket_connect(channels.replace("http", "ws", 1))
        control = {"comm_id": str(uuid.uuid4()), "target_name": "jupyter.widget.control"}
        self.send("comm_open", {**control, "data": {}})
        self.send("comm_msg", {**control, "data": {"method": "request_states"}})
        while "states" not in (data := await self._next()):
            pass
        states = {comm: model["state"] for comm, model in data["states"].items()}
        self.comm = next(comm for comm, state in states.items() if "_snapshot" in state)
        self.snapshot = json.loads(states[self.comm]["_snapshot"])
        self.listening = asyncio.create_task(self._listen())
        self._ask({"type": "storage", "body": {"type": "opening"}})
        await self._answered()
        return time.perf_counter() - start

    async def play(self) -> None:
        """Play at a pace of their own, never waiting for an answer, as a person does."""
        pace = random.Random(self.deal)
        for count, move in enumerate(self.moves, 1):
            await asyncio.sleep(pace.uniform(0.2, 1.8) * SECONDS_A_MOVE)
            if count % HINT_EVERY == 0:
                self._ask({"type": "hint"})
            self.sent_at[self._ask(intent_of(move))] = time.perf_counter()
        await self._answered()

    async def leave(self, politely: bool) -> None:
        """A closing tab says goodbye; a tablet that is put away only drops the line."""
        self.listening.cancel()
        self.socket.close()
        if politely:
            token = uuid.uuid4().hex
            headers = {"Cookie": f"_xsrf={token}", "X-XSRFToken": token}
            address = f"{self.url}/voila/api/shutdown/{self.kernel}"
            await AsyncHTTPClient().fetch(address, method="POST", body="", headers=headers)

    def moves_lost(self) -> int:
        """How many of the moves sent are missing from the save that came back."""
        (text,) = (text for key, text in self.saves.items() if text and key.startswith("playing:"))
        saved = Entry(*json.loads(text)).game.moves
        return len(self.moves) - sum(a == b for a, b in zip(self.moves, saved, strict=False))

    def _ask(self, intent: dict[str, Any]) -> int:
        self.sent += 1
        envelope = {"sender": "visitor", "number": self.sent, "revision": self.snapshot["revision"]}
        content = {**intent, **envelope, "date": datetime.date.today().isoformat()}
        data = {"method": "custom", "content": content}
        self.send("comm_msg", {"comm_id": self.comm, "data": data})
        return self.sent

    def send(self, kind: str, content: dict[str, Any]) -> None:
        header = {"msg_id": str(uuid.uuid4()), "msg_type": kind, "session": self.kernel}
        message = {"header": {**header, "version": "5.3"}, "parent_header": {}, "content": content}
        routing = {"channel": "shell", "metadata": {"version": "1.0.0"}}
        self.socket.write_message(json.dumps({**message, **routing}))

    async def _next(self) -> dict[str, Any]:
        message = await self.socket.read_message()
        if message is None:
            raise ConnectionError("The server closed a visitor's socket.")
        return json.loads(message)["content"].get("data", {})

    async def _listen(self) -> None:
        while True:
            data = await self._next()
            if request := data.get("content", {}).get("body"):
                self.saves |= request["changes"]
                answer = {"type": "answer", "ticket": request["ticket"]}
                self._ask({"type": "storage", "body": answer})
            if snapshot := data.get("state", {}).get("_snapshot"):
                self.snapshot = json.loads(snapshot)
                for number in [n for n in self.sent_at if n <= self._last_answered()]:
                    self.delays.append(time.perf_counter() - self.sent_at.pop(number))

    def _last_answered(self) -> int:
        return self.snapshot["answered"].get("visitor", 0)

    async def _answered(self) -> None:
        async with asyncio.timeout(PATIENCE):
            while self._last_answered() < self.sent:
                await asyncio.sleep(0.02)


def intent_of(move: Move) -> dict[str, Any]:
    if move.card is None:
        return {"type": "turn"}
    return {"type": "move", "card": move.card.code, "to": pile_of(move)}


def hinted_moves(deal: int, count: int) -> list[Move]:
    game = Game(Deal.numbered(deal))
    while game.move_count < count and any(game.view.face_down) and (move := hinted_move(game.view)):
        game.play(move)
    return list(game.moves)


def megabytes(process: psutil.Process) -> float:
    """A server and its kernels, with shared pages counted once where the system can tell."""
    total = 0
    for one in (process, *process.children(recursive=True)):
        with suppress(psutil.Error):
            memory = one.memory_full_info()
            total += getattr(memory, "pss", memory.uss)
    return total / 2**20


async def kernels_ended(process: psutil.Process) -> float:
    start = time.perf_counter()
    async with asyncio.timeout(PATIENCE):
        while process.children():
            await asyncio.sleep(0.2)
    return time.perf_counter() - start


async def measure(url: str, visitors: int, moves: int, ours: bool) -> dict[str, float]:
    (process,) = psutil.Process().children()
    # The first page makes the server load what it needs, which is no visitor's share.
    first = Visitor(url, 815, [])
    await first.arrive()
    await first.leave(politely=True)
    await kernels_ended(process)
    empty = megabytes(process)

    room = [Visitor(url, deal, hinted_moves(deal, moves)) for deal in range(1, visitors + 1)]
    waits = await asyncio.gather(*(visitor.arrive() for visitor in room))
    await asyncio.gather(*(visitor.play() for visitor in room))
    delays = [1000 * delay for visitor in room for delay in visitor.delays]
    figures = {
        "seconds until all have their cards": max(waits),
        "moves confirmed": len(delays),
        "ms to confirm a move, median": median(delays),
        "ms to confirm a move, p95": quantiles(delays, n=20, method="inclusive")[-1],
        "ms to confirm a move, worst": max(delays),
        "MB a visitor": (megabytes(process) - empty) / visitors,
    }
    # Plain Voila would keep the kernel of a page that vanished.
    await asyncio.gather(*(one.leave(politely=not ours or one.deal % 2 == 0) for one in room))
    ended = await kernels_ended(process)
    figures |= {"MB before they came": empty, "MB after they left": megabytes(process)}
    if ours:
        figures["seconds until the last kernel ends"] = ended
        figures["moves lost"] = sum(visitor.moves_lost() for visitor in room)
    return figures


def measure_bare_page(folder: Path, visitors: int, moves: int) -> dict[str, float]:
    cells = [nbformat.v4.new_code_cell(BARE_PAGE)]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), folder / "bare.ipynb")
    port = free_port()
    options = ["--no-browser", f"--port={port}", "--Voila.ip=127.0.0.1"]
    command = [sys.executable, "-m", "voila", "bare.ipynb", *options]
    url = f"http://127.0.0.1:{port}"
    with server(command, f"{url}/voila/static/voila.js", folder):
        return asyncio.run(measure(url, visitors, moves, ours=False))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--visitors", type=int, default=30)
    parser.add_argument("--moves", type=int, default=24, help="for each visitor")
    arguments = parser.parse_args()
    AsyncHTTPClient.configure(None, max_clients=arguments.visitors)
    with tempfile.TemporaryDirectory() as folder:
        # One seat more, since that of the first page is kept for a while after it closes.
        with porch_serve(Path(folder), f"--kernels={arguments.visitors + 1}") as url:
            ours = asyncio.run(measure(url, arguments.visitors, arguments.moves, ours=True))
        bare = measure_bare_page(Path(folder), arguments.visitors, arguments.moves // 2)
    print(f"| {arguments.visitors} visitors | `porch serve` | a bare anywidget |")
    print("| --- | ---: | ---: |")
    for name, figure in ours.items():
        print(f"| {name} | {figure:.0f} | {f'{bare[name]:.0f}' if name in bare else ''} |")
    print(f"\nMemory a visitor: {ours['MB a visitor'] / bare['MB a visitor']:.2f}× the bare page's")


if __name__ == "__main__":
    main()
