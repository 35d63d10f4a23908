"""A class on `porch class`, beside a server that only answers: `python -m benchmarks.live_class`.

Each student is a light client that sends what a student's page would: all of their work, with one
more move, every second. A teacher asks for the board as the Class page does. At the end the server
is killed and started again, and must have every move. Then five new students each send the
largest message allowed, while the others play. Times are elapsed, so this needs a quiet
machine.
"""

import argparse
import asyncio
import json
import os
import random
import sys
import tempfile
import time
from dataclasses import replace
from itertools import cycle, takewhile
from pathlib import Path
from statistics import median, quantiles
from typing import Any

import psutil

from porch_widget import Deal, Game
from porch_widget.classroom.assignment import MOST_DEALS
from porch_widget.classroom.work import MOST_BYTES, MOST_MOVES, MOST_TRIES, Try, Work
from porch_widget.course.habits import four_habits
from porch_widget.hosting.site.folder import write_site
from tests.browser.hosts import free_port, server
from tests.classroom.pupils import assignment, game_by, whole_class
from tests.hosting.classroom.live import porch_class

SET = assignment("217,14,1")
MOVES_ALREADY = 100
SECONDS_BETWEEN_LOOKS = 0.25
LARGEST_SENT = 5
BARE_SERVER = """
import asyncio, json, sys
from tornado import web

class Bare(web.RequestHandler):
    def get(self):
        self.write({"class": "", "students": []})

    def post(self):
        json.loads(self.request.body)
        self.write({"student": "0" * 16})

async def main():
    application = web.Application([(".*", Bare)], log_function=id)
    application.listen(int(sys.argv[1]), "127.0.0.1", backlog=500)
    await asyncio.Event().wait()

asyncio.run(main())
"""


class Client:
    """One connection that is kept open, as a browser's is."""

    def __init__(self, port: int, secret: str) -> None:
        self.port, self.secret = port, secret
        self.streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def ask(self, route: str, message: object = None) -> Any:
        """Asks again while the server says that it is busy."""
        self.streams = self.streams or await asyncio.open_connection("127.0.0.1", self.port)
        (reader, writer), body = self.streams, json.dumps(message) if message else ""
        writer.write(
            f"{'POST' if body else 'GET'} /api/{route} HTTP/1.1\r\nHost: 127.0.0.1\r\n"
            f"Authorization: Bearer {self.secret}\r\n"
            f"Content-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        head = (await reader.readuntil(b"\r\n\r\n")).decode()
        answer = await reader.readexactly(int(head.split("Content-Length: ")[1].split()[0]))
        if (status := head.split()[1]) == "429":
            await asyncio.sleep(0.5 + random.random())
            return await self.ask(route, message)
        assert status == "200", answer
        return json.loads(answer)


class Student:
    """Has played two deals twice, and is well into a third. Their name counts their moves."""

    def __init__(self, port: int, number: int, done: Work, records: list[str]) -> None:
        self.client, self.number = Client(port, os.urandom(16).hex()), number
        self.work, self.records = done, records
        self.moved: list[float] = []
        self.acknowledged: list[float] = []
        self.on_board: list[float] = []

    async def join(self, class_id: str) -> None:
        self.message = {"class": class_id, "name": f"{self.number} 0", "work": None, "rename": True}
        student = (await self.client.ask("class", self.message))["student"]
        self.work = replace(self.work, student=student, assignment=SET, at=2)
        await self.send(0)

    async def play(self, start: float) -> None:
        for move in range(1, len(self.records)):
            self.moved.append(due := start + move)
            await asyncio.sleep(due - time.perf_counter())
            await self.send(move)
            self.acknowledged.append(time.perf_counter() - due)

    async def send(self, move: int) -> None:
        tries = {**self.work.tries, SET.tasks[2]: (Try(1, self.records[move]),)}
        name, revision = f"{self.number} {move}", self.work.revision + 1
        self.work = replace(self.work, revision=revision, tries=tries, name=name)
        message = {**self.message, "name": self.work.name, "work": self.work.to_json()}
        await self.client.ask("class", message)


async def watch(teacher: Client, room: list[Student], moves: int) -> None:
    while any(len(student.on_board) < moves for student in room):
        board, now = await teacher.ask("board"), time.perf_counter()
        for row in board["students"]:
            number, move = map(int, row["name"].split())
            student = room[number]
            student.on_board += [now - at for at in student.moved[len(student.on_board) : move]]
        await asyncio.sleep(SECONDS_BETWEEN_LOOKS)


async def lesson(
    process: psutil.Process, port: int, key: str, size: int, moves: int
) -> tuple[dict[str, float], list[Student]]:
    """With no key, the server has no board."""
    done, game = whole_class(assignment("217,14"), 9), game_by(four_habits, 1, slips=0.2)
    records = [game.after(MOVES_ALREADY + move).record for move in range(moves + 1)]
    room = [Student(port, number, done[number % len(done)], records) for number in range(size)]
    teacher = Client(port, key)
    await teacher.ask("board", {"set": SET.query})
    class_id, empty = (await teacher.ask("class"))["class"], process.memory_info().rss
    began = time.perf_counter()
    await asyncio.gather(*(student.join(class_id) for student in room))
    joined, cpu = time.perf_counter(), sum(process.cpu_times()[:2])
    teacher = Client(port, key)
    for student in room:  # A page's heartbeat would have kept its connection open meanwhile.
        student.client.streams = None
    playing = [student.play(joined + random.random()) for student in room]
    await asyncio.gather(*playing, *([watch(teacher, room, moves)] if key else []))
    figures = {
        "seconds until all have joined": joined - began,
        **_spread("acknowledged", [wait for one in room for wait in one.acknowledged]),
        "ms of the server's CPU a move": 1000 * (sum(process.cpu_times()[:2]) - cpu) / moves / size,
        "MB before they came": empty / 2**20,
        "MB a student": (process.memory_info().rss - empty) / 2**20 / size,
    }
    if key:
        figures |= _spread("on the board", [wait for one in room for wait in one.on_board])
    return figures, room


async def beside_the_largest(port: int, key: str, room: list[Student]) -> dict[str, float]:
    """The longest that a move waits, while new secrets send the most moves allowed, and without."""
    largest = assignment(",".join(map(str, range(1, MOST_DEALS + 1))))
    tries = {}
    for task in largest.tasks:
        game = Game(Deal.numbered(int(task.name)))
        for _ in range(MOST_MOVES):
            game.play("d")
        tries[task] = tuple(
            Try(n + 1, game.after(MOST_MOVES - n).record) for n in range(MOST_TRIES)
        )
    await Client(port, key).ask("board", {"set": largest.query})

    async def send_largest() -> None:
        for _ in range(LARGEST_SENT):
            client = Client(port, os.urandom(16).hex())
            student = (await client.ask("class", room[0].message))["student"]
            text = Work(largest, student, "Large", 1, tries=tries).to_json().ljust(MOST_BYTES)
            await client.ask("class", {**room[0].message, "work": text})

    waits: dict[str, list[float]] = {"alone": [], "beside the largest message": []}
    for one in room:
        one.client.streams = None
        await one.client.ask("class", one.message)
    for kept, other in zip(waits.values(), (asyncio.sleep(3), send_largest()), strict=True):
        meanwhile = asyncio.create_task(other)
        for one in takewhile(lambda _, task=meanwhile: not task.done(), cycle(room)):
            began = time.perf_counter()
            await one.send(len(one.records) - 1)
            kept.append(time.perf_counter() - began)
            await asyncio.sleep(0.01)
        await meanwhile
    return {f"ms for a move {name}, worst": 1000 * max(kept) for name, kept in waits.items()}


def _spread(what: str, waits: list[float]) -> dict[str, float]:
    figures = {"median": median(waits), "p95": quantiles(waits, n=20)[-1], "worst": max(waits)}
    return {f"ms until a move is {what}, {name}": 1000 * wait for name, wait in figures.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=500)
    parser.add_argument("--moves", type=int, default=20, help="for each student")
    arguments = parser.parse_args()
    size = arguments.students, arguments.moves
    with tempfile.TemporaryDirectory() as name:
        write_site(Path(name, "site"))  # Fills the cache, however long that takes.
        with porch_class(folder := Path(name)) as live:
            process = psutil.Process(live.process.pid)
            ours, room = asyncio.run(lesson(process, live.port, live.key, *size))
            process.kill()
        with porch_class(folder, live.port) as live:
            kept = set(live.ask("/api/works", live.key)[1])
            ours["students who lost any work"] = sum(one.work.to_json() not in kept for one in room)
            for row in live.ask("/api/board", live.key)[1]["students"][-LARGEST_SENT:]:
                live.ask("/api/board", live.key, {"remove": row["id"]})
                room = [one for one in room if one.work.student != row["id"]]
            ours |= asyncio.run(beside_the_largest(live.port, live.key, room))
        command = [sys.executable, "-c", BARE_SERVER, str(port := free_port())]
        with server(command, f"http://127.0.0.1:{port}/", folder) as process:
            bare, _ = asyncio.run(lesson(psutil.Process(process.pid), port, "", *size))
    print(f"| {arguments.students} students | `porch class` | a server that only answers |")
    print("| --- | ---: | ---: |")
    for name, figure in ours.items():
        print(f"| {name} | {figure:.2f} | {f'{bare[name]:.2f}' if name in bare else ''} |")


if __name__ == "__main__":
    main()
