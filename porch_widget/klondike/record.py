"""A game as one line of text: `porch1-5-d3-h1u2-mt70h3-e7a62ff0`.

The fields are the version, start, rules, what the player was told, moves and a checksum;
docs/formats.md spells them out. A record holds only letters, digits and single hyphens, which
Markdown, smart punctuation, URLs and spreadsheets all leave alone.
"""

from collections.abc import Iterable
from dataclasses import astuple, dataclass
from string import ascii_lowercase, ascii_uppercase
from zlib import crc32

from .cards import DECK, Card
from .deals import Deal, Selection
from .errors import Unreadable
from .moves import COLUMNS, Move
from .position import Position
from .rules import Rules, Scoring

VERSION = 3
"""The latest. Version 2 added Seen cards, and 3 how the deal was picked."""
MOST_MOVES = 20_000
STUDY_HEADING = "porch-study"
"""A study's text holds a record of its start, which must not pass for the whole."""

_LETTERS = ascii_uppercase + ascii_lowercase
CARDS = dict(zip(_LETTERS, DECK, strict=True))
CODES = {Move.TURN: "0"} | {
    Move.to_column(card, column) if column else Move.home(card): f"{letter}{column or ''}"
    for letter, card in CARDS.items()
    for column in range(COLUMNS + 1)
}
FINISH = "9"
"""Stands where the moves played by `Game.finish` begin, and where they end if others follow."""
PILE_END = "0"
SCORINGS: dict[str, Scoring | None] = {"": None, "w": "windows", "v": "vegas"}
_SCORING_CODES = {scoring: code for code, scoring in SCORINGS.items()}
SELECTIONS: dict[str, Selection | None] = {
    "": None,
    "W": "winnable",
    "D": "daily",
    "G": "gentle",
    "T": "tricky",
    "H": "hard",
}
_SELECTION_CODES = {selection: code for code, selection in SELECTIONS.items()}
_PEEKS_THAT_ONLY_ASK = 3


class NewerFormat(Unreadable):
    """Something written by a later release. It may well be sound, so it must not be replaced."""


@dataclass(frozen=True, slots=True)
class HelpUsed:
    """How often the player had each kind of help. Undo takes none of it back."""

    hints: int = 0
    coach: int = 0
    peeks: int = 0
    undos: int = 0
    seen_cards: int = 0
    """1 if the strip of seen cards was on at any time after the first move."""

    @property
    def may_be_led(self) -> bool:
        """Each move that Peek plays is a peek, and a record does not say which moves those were."""
        return self.peeks > _PEEKS_THAT_ONLY_ASK

    def __or__(self, other: "HelpUsed") -> "HelpUsed":
        """The help of one game that was counted in two places: the greater of each count."""
        return HelpUsed(*map(max, astuple(self), astuple(other)))


def write_record(
    start: Deal | Position,
    rules: Rules,
    used: HelpUsed,
    moves: str,
) -> str:
    """What `game.record` gives. The moves are already spelled, in `CODES` and `FINISH`."""
    passes = f"p{rules.passes}" if rules.passes else ""
    selection = start.selection_under(rules) if isinstance(start, Deal) else None
    setup = f"{_write_start(start)}-d{rules.draw}{passes}{_SCORING_CODES[rules.scoring]}"
    return record_of(setup, selection, used, moves)


def record_of(setup: str, selection: Selection | None, used: HelpUsed, moves: str) -> str:
    """A record from its parts, where `setup` is its start and its rules."""
    counts = (("h", used.hints), ("c", used.coach), ("p", used.peeks), ("s", used.seen_cards))
    helps = "".join(f"{letter}{count}" for letter, count in counts if count)
    body = f"{setup}-{_SELECTION_CODES[selection]}{helps}u{used.undos}-m{moves}"
    # The earliest version that can hold it, so that the most releases can read it.
    version = 3 if selection else 2 if used.seen_cards else 1
    return f"porch{version}-{body}-{checksum(body)}"


def checksum(body: str) -> str:
    return f"{crc32(body.encode('ascii')):08x}"


def _write_start(start: Deal | Position) -> str:
    if isinstance(start, Deal):
        return str(start.number or _write_cards(start.cards))
    piles = (*start.face_down, *start.face_up, start.stock, start.waste)
    return f"{start.pass_number}x" + "".join(_write_cards(pile) + PILE_END for pile in piles)


def _write_cards(cards: Iterable[Card]) -> str:
    return "".join(_LETTERS[card.index] for card in cards)
