"""Reading a game's record, by replaying it through the rules."""

import re

from .cards import DECK, Suit
from .deals import Deal, Selection
from .errors import IllegalMove, Unreadable, quoted
from .game import Game
from .moves import COLUMNS
from .piles import Pile
from .position import Position
from .record import (
    CARDS,
    CODES,
    FINISH,
    MOST_MOVES,
    PILE_END,
    SCORINGS,
    SELECTIONS,
    STUDY_HEADING,
    VERSION,
    NewerFormat,
)
from .record_finder import FoundRecord, records_in
from .rules import Rules

MOST_CHARACTERS = 100_000
"""Of the text that holds a record, with its line breaks and whatever surrounds it."""

_MOVES = {code: move for move, code in CODES.items()}
_POSITION = re.compile(rf"([1-9]\d{{0,8}})x((?:[A-Za-z]*{PILE_END}){{{2 * COLUMNS + 2}}})")


def has_record(text: str) -> bool:
    """Whether `text` holds the beginning of a record, sound or not."""
    return any(records_in(text[:MOST_CHARACTERS]))


def read_record(text: str) -> Game:
    """The game whose record is in `text`, replayed through the rules.

    The record may be wrapped, quoted and surrounded by other words. Raises `Unreadable`, naming
    the cause and the move at which it fails, or `NewerFormat`.
    """
    found = _only_record(text)
    fields, sound = found.fields, found.sound
    if fields is None:
        if found.version > VERSION:
            raise NewerFormat(
                f"This record is of version {found.version}, from a newer release. "
                "Upgrade porch-widget to read it."
            )
        raise Unreadable("This record is cut short or damaged before its first move.")
    if fields["checksum"]:
        fault = "is not a legal game" if sound else "is damaged"
    else:
        fault = "is cut short or damaged"
    try:
        game = _read_start(fields["start"], _read_rules(fields), SELECTIONS[fields["selection"]])
        replay(game, fields["moves"])
    except ValueError as error:
        raise Unreadable(f"This record {fault}: {error}") from None
    if not sound:
        problem = "does not match" if fields["checksum"] else "is missing"
        raise Unreadable(
            f"This record {fault}: it plays as far as move {game.move_count}, "
            f"but its checksum {problem}. Copy the whole of it again."
        )
    game.help_used = found.help_used
    return game


def _only_record(text: str) -> FoundRecord:
    if not isinstance(text, str):
        raise Unreadable(f"A record is text, not {quoted(text)}.")
    if len(text) > MOST_CHARACTERS:
        raise Unreadable(f"This is too long for a record: over {MOST_CHARACTERS:,} characters.")
    if STUDY_HEADING in text:
        raise Unreadable("This is a study, not a game record. Open it with Replay.")
    found = list(records_in(text))
    if not found:
        raise Unreadable(
            f"{quoted(text)} is not a game record, which begins porch1-, porch2- or porch3-."
        )
    legible = {fields.group("body", "checksum"): one for one in found if (fields := one.fields)}
    if len(legible) > 1:
        raise Unreadable(f"There are {len(legible)} different records here: give one at a time.")
    return next(iter(legible.values()), found[0])


def _read_rules(fields: re.Match[str]) -> Rules:
    passes = int(fields["passes"]) if fields["passes"] else None
    return Rules(int(fields["draw"]), passes, SCORINGS[fields["scoring"]])


def _read_start(start: str, rules: Rules, selection: Selection | None) -> Game:
    if start.isalpha() or (start.isdigit() and len(start) < len(DECK)):
        deal = Deal(_read_cards(start)) if start.isalpha() else Deal.numbered(int(start))
        return Game(deal.selected(selection, rules) if selection else deal, rules)
    layout = _POSITION.fullmatch(start)
    if layout is None:
        raise Unreadable(f"its start, {quoted(start)}, is no deal or position.")
    *columns, stock, waste = piles = list(map(_read_cards, layout[2].split(PILE_END)[:-1]))
    in_play = {card for pile in piles for card in pile}
    home = tuple(sum(card.suit == suit for card in set(DECK) - in_play) for suit in Suit)
    face_down, face_up = tuple(columns[:COLUMNS]), tuple(columns[COLUMNS:])
    position = Position(face_up, face_down, stock, waste, home, rules, int(layout[1]))
    return Game.from_position(position)


def _read_cards(letters: str) -> Pile:
    return tuple(CARDS[letter] for letter in letters)


def replay(game: Game, moves: str) -> None:
    """Play on by moves as a record spells them. Raises `Unreadable` at the first that fails."""
    codes = re.findall("[A-Za-z][1-7]?|.", moves)
    if len(codes) - codes.count(FINISH) > MOST_MOVES:
        raise Unreadable(f"it has more than {MOST_MOVES:,} moves, the most that a record holds.")
    automatic = False
    for code in codes:
        if code == FINISH:
            automatic = not automatic
        elif code not in _MOVES:
            raise Unreadable(f"move {game.move_count + 1} is written {code!r}, which is no move.")
        else:
            try:
                game._advance(_MOVES[code], automatic)
            except IllegalMove as error:
                raise Unreadable(
                    f"move {game.move_count + 1} ({_MOVES[code]}) cannot be played. {error}"
                ) from None
