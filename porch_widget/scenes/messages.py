"""Messages from the page. Nothing in one is trusted: each field is checked as it is read."""

from __future__ import annotations

import datetime
import math
from collections.abc import Sequence
from typing import cast

from ..klondike import Card
from ..protocol import Envelope, Request

_LONGEST_WORD = 64
_MOST_SECONDS = 24 * 3600
_VIEWS_REMEMBERED = 16


class BadMessage(ValueError):
    """A message that no front end of ours would send."""


class Message:
    """What one view of a widget sent, with who sent it and what it was looking at."""

    def __init__(self, content: object) -> None:
        if not isinstance(content, dict):
            raise BadMessage("it is not an object")
        self._content = content
        self.type = cast(Request, self.text("type"))
        """One that is no `Request` finds no handler."""
        self.sender = self.text("sender")
        self.number = self.integer("number", 1, 2**53)
        self.revision = self.integer("revision", 0, 2**53)
        self.after = self.integer("after", 0, 2**53) if "after" in content else 0
        """The sender's previous message, if that was unanswered: this one must not overtake it."""

    def get(self, name: str) -> object:
        assert name in Envelope.__annotations__, f"protocol.py gives a message no {name}"
        return self._content.get(name)

    def text(self, name: str, longest: int = _LONGEST_WORD) -> str:
        value = self.get(name)
        if not isinstance(value, str) or len(value) > longest:
            raise BadMessage(f"{name} must be text of at most {longest:,} characters")
        return value

    def integer(self, name: str, lowest: int, highest: int) -> int:
        value = self.get(name)
        if type(value) is not int or not lowest <= value <= highest:
            raise BadMessage(f"{name} must be a whole number from {lowest} to {highest}")
        return value

    def choice(self, name: str, choices: Sequence[str]) -> str:
        value = self.text(name)
        if value not in choices:
            raise BadMessage(f"{name} must be one of {', '.join(choices)}")
        return value

    def card(self, name: str = "card") -> Card:
        return Card(self.text(name))

    @property
    def seconds(self) -> float:
        """The time spent at the table since this view's last message."""
        value = self.get("seconds")
        if isinstance(value, int | float) and 0 <= value <= _MOST_SECONDS and math.isfinite(value):
            return float(value)
        return 0.0

    @property
    def date(self) -> datetime.date | None:
        """The player's calendar date."""
        try:
            return datetime.date.fromisoformat(self.text("date"))
        except ValueError:
            return None


class MessageOrder:
    """Lets messages through once and in order, and tells a stale one from one that is early.

    A quick player sends several moves before the first is confirmed, so all of them name an old
    revision. They are sound as long as every change since that revision was the sender's own.
    """

    def __init__(self) -> None:
        self.revision = 0
        self.answered: dict[str, int] = {}
        self._author: str | None = None
        self._author_since = 0

    def admit(self, message: Message) -> bool:
        """Whether it is the message's turn. One that follows a lost one will be sent again."""
        if not message.after <= self.answered.get(message.sender, 0) < message.number:
            return False
        self.answered.pop(message.sender, None)
        self.answered[message.sender] = message.number
        if len(self.answered) > _VIEWS_REMEMBERED:
            del self.answered[next(iter(self.answered))]
        return True

    def is_stale(self, message: Message) -> bool:
        oldest = self._author_since if message.sender == self._author else self.revision
        return not oldest <= message.revision <= self.revision

    def advance(self, author: str | None) -> None:
        """Count a change to the cards. One with no author makes every message under way stale."""
        if author != self._author:
            self._author, self._author_since = author, self.revision
        self.revision += 1
