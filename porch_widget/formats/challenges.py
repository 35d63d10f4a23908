"""A challenge: a finished game, packed for a link so that a friend can play the same cards."""

import re
from typing import NamedTuple

from ..klondike import Game, HelpUsed, Unreadable
from ..klondike.record import NewerFormat
from ..klondike.record_reader import read_record
from ..packing import pack, unpack
from ..text import tr

VERSION = 1

_CODE = re.compile(r"(?:^\s*|\bchallenge=|\s)c(\d{1,4})_([\w-]{20,})", re.ASCII)
_LONGEST = 100_000


class Challenge(NamedTuple):
    game: Game
    answer: Game | None = None
    """The friend's, when it is sent back."""

    @property
    def code(self) -> str:
        return f"c{VERSION}_{pack(' '.join(game.record for game in self if game))}"

    @property
    def fresh_game(self) -> Game:
        game = self.game.after(0)
        game.help_used = HelpUsed()
        return game


def has_challenge(text: str) -> bool:
    return bool(_CODE.search(text, 0, _LONGEST))


def read_challenge(text: str) -> Challenge:
    """From its code or its link, replayed through the rules. Raises `Unreadable`."""
    code = _CODE.search(text, 0, _LONGEST)
    if code and int(code[1]) > VERSION:
        raise NewerFormat(
            tr("This challenge comes from a newer release. Upgrade porch-widget first.")
        )
    records = ((code and unpack(code[2], _LONGEST)) or "").split()
    games = list(map(read_record, records[:3]))
    if len(games) not in (1, 2) or games[0].start != games[-1].start:
        raise Unreadable(tr("This challenge is cut short or damaged. Copy the whole of it again."))
    return Challenge(*games)
