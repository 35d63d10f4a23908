"""Reading a game's record, by replaying it through the rules."""

import re

from ..text import listed, tr, tr_plural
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

_OPENINGS = [f"porch{version}-" for version in range(1, VERSION + 1)]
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
                tr(
                    "This record is of version {version}, from a newer release. "
                    "Upgrade porch-widget to read it.",
                    version=found.version,
                )
            )
        raise Unreadable(tr("This record is cut short or damaged before its first move."))
    try:
        game = _read_start(fields["start"], _read_rules(fields), SELECTIONS[fields["selection"]])
        replay(game, fields["moves"])
    except ValueError as error:
        raise Unreadable(_unplayable(str(error), sound, bool(fields["checksum"]))) from None
    if not sound:
        raise Unreadable(_unsound(game.move_count, bool(fields["checksum"])))
    game.help_used = found.help_used
    return game


def _unplayable(cause: str, sound: bool, has_checksum: bool) -> str:
    if sound:
        # Translators: The cause is a whole sentence.
        return tr("This record is not a legal game: {cause}", cause=cause)
    if has_checksum:
        return tr("This record is damaged: {cause}", cause=cause)
    return tr("This record is cut short or damaged: {cause}", cause=cause)


def _unsound(move_count: int, has_checksum: bool) -> str:
    if has_checksum:
        return tr(
            "This record is damaged: it plays as far as move {number}, "
            "but its checksum does not match. Copy the whole of it again.",
            number=str(move_count),
        )
    return tr(
        "This record is cut short or damaged: it plays as far as move {number}, "
        "but its checksum is missing. Copy the whole of it again.",
        number=str(move_count),
    )


def _only_record(text: str) -> FoundRecord:
    if not isinstance(text, str):
        raise Unreadable(f"A record is text, not {quoted(text)}.")
    if len(text) > MOST_CHARACTERS:
        raise Unreadable(
            tr_plural(
                "This is too long for a record: over {count} character.",
                "This is too long for a record: over {count} characters.",
                MOST_CHARACTERS,
            )
        )
    if STUDY_HEADING in text:
        raise Unreadable(tr("This is a study, not a game record. Open it with Replay."))
    found = list(records_in(text))
    if not found:
        raise Unreadable(
            tr(
                "{given} is not a game record, which begins {openings}.",
                given=quoted(text),
                openings=listed(_OPENINGS, "or"),
            )
        )
    legible = {fields.group("body", "checksum"): one for one in found if (fields := one.fields)}
    if len(legible) > 1:
        raise Unreadable(
            tr_plural(
                "There is {count} different record here: give one at a time.",
                "There are {count} different records here: give one at a time.",
                len(legible),
            )
        )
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
        raise Unreadable(tr("its start, {given}, is no deal or position.", given=quoted(start)))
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
        raise Unreadable(
            tr_plural(
                "it has more than {count} move, the most that a record holds.",
                "it has more than {count} moves, the most that a record holds.",
                MOST_MOVES,
            )
        )
    automatic = False
    for code in codes:
        if code == FINISH:
            automatic = not automatic
        elif code not in _MOVES:
            raise Unreadable(
                tr(
                    "move {number} is written {given}, which is no move.",
                    number=str(game.move_count + 1),
                    given=repr(code),
                )
            )
        else:
            try:
                game._advance(_MOVES[code], automatic)
            except IllegalMove as error:
                raise Unreadable(
                    # Translators: The move is in notation, 8H-4, and the reason is a sentence.
                    tr(
                        "move {number} ({move}) cannot be played. {reason}",
                        number=str(game.move_count + 1),
                        move=_MOVES[code],
                        reason=str(error),
                    )
                ) from None
