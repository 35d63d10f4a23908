"""Reading what a player pastes into a box, with refusals in a player's words."""

import re

from ..english import capitalised
from ..klondike import Game, Rules, Unreadable
from ..klondike.record_reader import MOST_CHARACTERS, has_record
from .entries import NoDeal
from .reading import SeveralDeals, read_game

_LINK = re.compile(r"https?://(?!(www\.)?greenfelt\.net)", re.IGNORECASE)
_WANTED = "Paste a game record, which begins porch1-, or type a deal's number, such as 815."


def read_paste(text: str, rules: Rules | None = None) -> Game:
    """As `read_game`, but each `Unreadable` is a sentence for someone who has seen no Python."""
    if not text.strip():
        raise Unreadable(f"The box is empty. {_WANTED}")
    if len(text) > MOST_CHARACTERS:
        raise Unreadable(f"That is too long to be one game. {_WANTED}")
    if has_record(text):
        return read_game(text)
    if _LINK.search(text):
        raise Unreadable("That is a link: open it in your browser's address bar.")
    try:
        return read_game(text, rules, remark=lambda _: None)
    except NoDeal:
        raise Unreadable(f"That is not a game or a deal. {_WANTED}") from None
    except SeveralDeals:
        raise Unreadable("There is more than one deal here. Paste one at a time.") from None
    except Unreadable as error:
        cause = capitalised(error.cause if "\n" not in text.strip() else str(error))
        raise Unreadable(f"That deal cannot be read. {cause.removesuffix('.')}.") from None
