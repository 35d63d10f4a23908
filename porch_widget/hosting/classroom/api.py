"""What the pages of a live class ask of its server. Each secret travels as a bearer token."""

import asyncio
import hmac
import json
import logging
import re
import time
from typing import Any

from tornado import web

from ...classroom.work import MOST_BYTES
from ...klondike import Unreadable
from ...solver.steps import Steps
from ...text import ENGLISH, in_language, tr, tr_plural
from ...text.languages import best_language
from ..accept_language import tags_in
from .class_file import ClassFile, NotSaved
from .live_class import LiveClass, Refused
from .qr import qr_picture

LARGEST_MESSAGE = MOST_BYTES + 50_000

_SECRET = re.compile("Bearer ([0-9a-f]{32})")
_STATUS = {"ended": 410, "removed": 403, "locked": 403, "full": 403, "code": 403, "busy": 429}
_SECONDS_A_TURN = 0.001
_SMALL_MESSAGE = 20_000
_log = logging.getLogger("porch_widget")


def routes(live_class: LiveClass, class_file: ClassFile, links: list[str]) -> list[Any]:
    """`links` are the students', the likeliest first."""
    invitation = [(link, qr_picture(link)) for link in links]
    shared = {
        "live_class": live_class,
        "class_file": class_file,
        "invitation": invitation,
        "turns": asyncio.Lock(),
    }
    handlers = {
        "class": _Class,
        "board": _Board,
        "works": _Works,
        "students": _Students,
        "invitation": _Invitation,
    }
    return [(f"/api/{name}", handler, shared) for name, handler in handlers.items()]


@web.stream_request_body
class _Api(web.RequestHandler):
    """Whatever can be refused from its headers is, before its body is read."""

    def initialize(
        self,
        live_class: LiveClass,
        class_file: ClassFile,
        invitation: list[tuple[str, str | None]],
        turns: asyncio.Lock,
    ) -> None:
        self.live_class, self.class_file, self.invitation, self.turns = (
            live_class,
            class_file,
            invitation,
            turns,
        )
        self._body = bytearray()
        found = _SECRET.fullmatch(self.request.headers.get("Authorization", ""))
        self.secret = found[1] if found else ""

    def lacks_secret(self) -> str | None:
        """Why not, if the sender may not ask this."""
        if hmac.compare_digest(self.secret, self.live_class.key):
            return None
        return tr("The board opens only with the teacher's link, which porch class prints.")

    def prepare(self) -> None:
        length = self.request.headers.get("Content-Length", "0")
        if why := self.lacks_secret():
            self.refuse(403, "secret", why)
        elif not (length.isdecimal() and len(length) < 20 and int(length) <= LARGEST_MESSAGE):
            self.refuse(
                413,
                "large",
                tr_plural(
                    "A message may have at most {count} byte.",
                    "A message may have at most {count} bytes.",
                    LARGEST_MESSAGE,
                ),
            )

    def data_received(self, chunk: bytes) -> None:
        self._body += chunk

    async def post(self) -> None:
        try:
            answer = await self.take()
            await self.class_file.flush()
        except Refused as refusal:
            self.refuse(_STATUS[refusal.cause], refusal.cause, str(refusal))
        except Unreadable as error:
            self.refuse(400, "unreadable", str(error))
        except NotSaved as error:
            if not self.settings["told_of_disk"]:
                _log.error("Work is not being saved: %s. Pages will go on sending it.", error)
            self.settings["told_of_disk"] = True
            self.refuse(503, "unsaved", tr("The teacher's computer cannot write to its disk."))
        else:
            self.settings["told_of_disk"] = False
            self.answer(answer)

    async def take(self) -> object:
        raise web.HTTPError(405)

    def answer(self, content: object) -> None:
        self.set_header("Content-Type", "application/json")
        self.set_header("Cache-Control", "no-store")
        self.set_header("X-Content-Type-Options", "nosniff")
        self.finish(json.dumps(in_language(content, self._language()), separators=(",", ":")))

    def refuse(self, status: int, cause: str, words: str) -> None:
        self.set_status(status)
        self.answer({"cause": cause, "words": words})

    def compute_etag(self) -> None:
        return None

    def _language(self) -> str:
        return best_language(tags_in(self.request.headers.get("Accept-Language", ""))) or ENGLISH

    def _message(self) -> object:
        try:
            return json.loads(self._body)
        except (ValueError, RecursionError):
            raise Unreadable("The message is not JSON.") from None


class _Class(_Api):
    """The one route for students."""

    def lacks_secret(self) -> str | None:
        allowed = self.secret or self.request.method == "GET"
        return None if allowed else "A student's message needs their secret."

    def get(self) -> None:
        self.answer(self.live_class.notice())

    async def take(self) -> object:
        """Whatever is long is done a little at a time, and in turns, so that it holds nobody up."""
        steps = self._hearing()
        try:
            if len(self._body) <= _SMALL_MESSAGE:
                _take_a_turn(steps)
            while True:
                async with self.turns:
                    await asyncio.sleep(_SECONDS_A_TURN)
                    _take_a_turn(steps)
        except StopIteration as done:
            return done.value

    def _hearing(self) -> Steps[object]:
        address = self.request.remote_ip or ""
        return (yield from self.live_class.hear_steps(self.secret, self._message(), address))


def _take_a_turn(steps: Steps[object]) -> None:
    until = time.perf_counter() + _SECONDS_A_TURN
    while time.perf_counter() < until:
        next(steps)


class _Board(_Api):
    def get(self) -> None:
        board = self.live_class.board(self.get_query_argument("assignment", ""))
        self.answer({**board, "unsaved": self.settings["told_of_disk"]})

    async def take(self) -> object:
        register, set_now = self.live_class.register, self.live_class.assignment
        match self._message():
            case {"set": str(query)}:
                self.live_class.set_work(query.encode(errors="replace").decode())
            case {"lock": bool(locked)}:
                self.live_class.lock(locked)
            case {"rename": str(student), "name": str(name)}:
                register.rename(register.find(student), name)
            case {"merge": str(other), "into": str(student)}:
                register.merge(register.find(other), register.find(student))
            case {"split": list(parts), "name": str(name)}:
                pairs = [str(part).partition(":")[::2] for part in parts]
                register.split(pairs, name, set_now.id if set_now else None)
            case {"recode": str(student)}:
                register.recode(register.find(student))
            case {"remove": str(student), **rest}:
                if member := register.members.get(student):
                    register.remove(member, str(rest["only"]) if rest.get("only") else None)
            case {"erase": str(class_id)}:
                # Named, so that a request that comes twice cannot erase the next class too.
                if class_id == self.live_class.id:
                    self.live_class.erase()
            case _:
                raise Unreadable("The board takes no such order.")
        return {}


class _Works(_Api):
    def get(self) -> None:
        self.answer([work.to_json() for work in self.live_class.works()])


class _Students(_Api):
    def get(self) -> None:
        self.answer(self.live_class.students())


class _Invitation(_Api):
    def get(self) -> None:
        self.answer([{"link": link, "qr": qr} for link, qr in self.invitation])
