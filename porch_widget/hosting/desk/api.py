"""What the pages of a live class ask of its server. Each secret travels as a bearer token."""

import hmac
import json
import logging
import re
from typing import Any

from tornado import web

from ...classroom.work import MOST_BYTES
from ...klondike import Unreadable
from .ledger import Ledger, NotSaved
from .qr import qr_picture
from .roll import Refused, Roll

LARGEST_MESSAGE = MOST_BYTES + 50_000

_SECRET = re.compile("Bearer ([0-9a-f]{32})")
_STATUS = {"ended": 410, "removed": 403, "locked": 403, "full": 403, "busy": 429}
_log = logging.getLogger("porch_widget")


def routes(roll: Roll, ledger: Ledger, links: list[str]) -> list[Any]:
    """`links` are the students', the likeliest first."""
    shared = {"roll": roll, "ledger": ledger, "invitation": [(a, qr_picture(a)) for a in links]}
    handlers = {"class": _Class, "board": _Board, "works": _Works, "invitation": _Invitation}
    return [(f"/api/{name}", handler, shared) for name, handler in handlers.items()]


@web.stream_request_body
class _Api(web.RequestHandler):
    """Whatever can be refused from its headers is, before its body is read."""

    def initialize(
        self, roll: Roll, ledger: Ledger, invitation: list[tuple[str, str | None]]
    ) -> None:
        self.roll, self.ledger, self.invitation = roll, ledger, invitation
        self._body = bytearray()
        found = _SECRET.fullmatch(self.request.headers.get("Authorization", ""))
        self.secret = found[1] if found else ""

    def lacks_secret(self) -> str | None:
        """Why not, if the sender may not ask this."""
        if hmac.compare_digest(self.secret, self.roll.key):
            return None
        return "The board opens only with the teacher's link, which porch class prints."

    def prepare(self) -> None:
        length = self.request.headers.get("Content-Length", "0")
        if why := self.lacks_secret():
            self.refuse(403, "secret", why)
        elif not (length.isdecimal() and len(length) < 20 and int(length) <= LARGEST_MESSAGE):
            self.refuse(413, "large", f"A message may have at most {LARGEST_MESSAGE:,} bytes.")

    def data_received(self, chunk: bytes) -> None:
        self._body += chunk

    async def post(self) -> None:
        try:
            answer = self.take(self._message())
            await self.ledger.flush()
        except Refused as refusal:
            self.refuse(_STATUS[refusal.cause], refusal.cause, str(refusal))
        except Unreadable as error:
            self.refuse(400, "unreadable", str(error))
        except NotSaved as error:
            if not self.settings["told_of_disk"]:
                _log.error("Work is not being saved: %s. Pages will go on sending it.", error)
            self.settings["told_of_disk"] = True
            self.refuse(503, "unsaved", "The teacher's computer cannot write to its disk.")
        else:
            self.settings["told_of_disk"] = False
            self.answer(answer)

    def take(self, message: object) -> object:
        raise web.HTTPError(405)

    def answer(self, content: object) -> None:
        self.set_header("Content-Type", "application/json")
        self.set_header("Cache-Control", "no-store")
        self.set_header("X-Content-Type-Options", "nosniff")
        self.finish(json.dumps(content, separators=(",", ":")))

    def refuse(self, status: int, cause: str, words: str) -> None:
        self.set_status(status)
        self.answer({"cause": cause, "words": words})

    def compute_etag(self) -> None:
        return None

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
        self.answer(self.roll.notice())

    def take(self, message: object) -> object:
        return self.roll.hear(self.secret, message, self.request.remote_ip or "")


class _Board(_Api):
    def get(self) -> None:
        board = self.roll.board(self.get_query_argument("assignment", ""))
        self.answer({**board, "unsaved": self.settings["told_of_disk"]})

    def take(self, message: object) -> object:
        match message:
            case {"set": str(query)}:
                self.roll.set_work(query.encode(errors="replace").decode())
            case {"lock": bool(locked)}:
                self.roll.lock(locked)
            case {"remove": str(student)}:
                self.roll.remove(student)
            case {"erase": str(class_id)}:
                # Named, so that a request that comes twice cannot erase the next class too.
                if class_id == self.roll.id:
                    self.roll.erase()
            case _:
                raise Unreadable("The board can set, lock, remove and erase.")
        return {}


class _Works(_Api):
    def get(self) -> None:
        works = self.roll.works(self.get_query_argument("assignment", ""))
        self.answer([work.to_json() for work in works])


class _Invitation(_Api):
    def get(self) -> None:
        self.answer([{"link": link, "qr": qr} for link, qr in self.invitation])
