"""Reading what a player pastes into a box, with refusals in a player's words."""

import re

from ..klondike import Game, Rules, Unreadable
from ..klondike.record_reader import MOST_CHARACTERS, has_record
from ..text import capitalised, sentences, tr, unstopped
from .entries import NoDeal
from .reading import SeveralDeals, read_game

_LINK = re.compile(r"https?://(?!(www\.)?greenfelt\.net)", re.IGNORECASE)
_RECORD = tr("Paste a game record, which begins with the word porch.")
_OR_NUMBER = sentences(_RECORD, tr("Or type a deal's number, such as 815."))


def read_paste(text: str, rules: Rules | None = None, *, played: bool = False) -> Game:
    """As `read_game`, but each `Unreadable` is a sentence for someone who has seen no Python.

    With `played`, only a game that has moves will do.
    """
    game = _read(text, rules, _RECORD if played else _OR_NUMBER)
    if played and not game.moves:
        raise Unreadable(sentences(tr("That game has no moves."), _RECORD))
    return game


def _read(text: str, rules: Rules | None, wanted: str) -> Game:
    if not text.strip():
        raise Unreadable(sentences(tr("The box is empty."), wanted))
    if len(text) > MOST_CHARACTERS:
        raise Unreadable(sentences(tr("That is too long to be one game."), wanted))
    if has_record(text):
        return read_game(text)
    if _LINK.search(text):
        raise Unreadable(tr("That is a link: open it in your browser's address bar."))
    try:
        return read_game(text, rules, remark=lambda _: None)
    except NoDeal:
        raise Unreadable(sentences(tr("That is not a game or a deal."), wanted)) from None
    except SeveralDeals:
        raise Unreadable(tr("There is more than one deal here. Paste one at a time.")) from None
    except Unreadable as error:
        cause = capitalised(error.cause if "\n" not in text.strip() else str(error))
        raise Unreadable(tr("That deal cannot be read. {cause}.", cause=unstopped(cause))) from None
