"""The parts of a snapshot, as `protocol.py` types them.

Cards come from a `View` unless they are asked for by name, so a hidden card cannot reach the page
by accident.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import compress
from typing import Unpack

from .. import protocol
from ..advice import best_column
from ..klondike import COLUMNS, DECK, KING, Card, Move, Position, Suit, View
from ..klondike.cards import HOLDERS, RIDERS, twin
from ..protocol import Action, Board, Details, Landing, Look, PageAct, Pile, Request, Tone
from ..storage import Settings
from ..text import full_stop, labelled, sentences, tr_in
from .messages import Message

STOCK, WASTE, FIRST_FOUNDATION, FIRST_COLUMN = 0, 1, 2, 6
LAST_PILE = FIRST_COLUMN + COLUMNS - 1

_SUIT_CODES: list[Pile] = [[card.code for card in DECK[KING * suit :][:KING]] for suit in Suit]
_LANDS_ON = {  # A King has one kind of place, and "" never shows.
    card.code: [holder.code for holder in HOLDERS[card.index]] or ["gap", ""] for card in DECK
}

UNDEALT: Board = {"piles": [[None] * len(DECK), *[[]] * LAST_PILE], "fan": 1, "canTurn": False}


def board_of(view: View) -> Board:
    """The 13 piles, deepest card first, with None for each card that cannot be read."""
    piles: list[Pile] = [
        [None] * view.stock_size,
        _pile(view.waste_size - len(view.waste), view.waste),
        *(codes[:height] for codes, height in zip(_SUIT_CODES, view.foundations, strict=True)),
        *map(_pile, view.face_down, view.face_up),
    ]
    return {"piles": piles, "fan": view.rules.draw, "canTurn": view.can_turn}


def board_showing(
    position: Position, cards: Iterable[Card], unknown: Collection[Card] = ()
) -> Board:
    """The board, on which `cards` can be read even if hidden, and `unknown` not even if face up."""
    board, wanted = board_of(position.view), set(cards)
    if blanked := {card.code for card in unknown}:
        board["piles"] = [[None if c in blanked else c for c in pile] for pile in board["piles"]]
    whole_piles = {
        STOCK: position.stock[::-1],
        WASTE: position.waste,
        **dict(enumerate(position.face_down, FIRST_COLUMN)),
    }
    board["revealed"] = []
    for pile, whole in whole_piles.items() if wanted else ():
        for depth, card in enumerate(whole):
            if card in wanted and board["piles"][pile][depth] is None:
                board["piles"][pile][depth] = card.code
                board["revealed"].append(card.code)
    return board


def _pile(hidden: int, readable: Iterable[Card]) -> list[str | None]:
    return [None] * hidden + [card.code for card in readable]


def landings_of(view: View, board: Board) -> dict[str, Landing]:
    """What each card on the board could land on, so that the page can glow without asking."""
    showing = {"gap", None}.union(*board["piles"])
    landings = {
        code: _landing(code, one in showing, other in showing)
        for code, (one, other) in _LANDS_ON.items()
        if code in showing
    }
    for card in _with_two_places(view):
        if column := best_column(view, card):
            landings[card.code] = {**landings[card.code], "best": FIRST_COLUMN + column - 1}
    return landings


@cache
def _landing(code: str, *shows: bool) -> Landing:
    """Given which of the card's two places are showing. The other must not be named."""
    card = Card(code)
    home = FIRST_FOUNDATION + card.suit, card.rank - 1
    return {"on": list(compress(_LANDS_ON[code], shows)), "home": home}


EVERY_LANDING = {card.code: _landing(card.code, True, True) for card in DECK}
"""For a scene in which the page may be at any position. It is the same for every deal."""


def _with_two_places(view: View) -> list[Card]:
    """The cards that could go on either of two cards. A King's gaps are all alike."""
    tops = [run[-1] for run in view.face_up if run]
    riders = [
        rider
        for place, top in enumerate(tops)
        if twin(top) in tops[place:]
        for rider in RIDERS[top.index]
    ]
    return [
        card
        for card in riders
        if card in view.waste[-1:] or view.column_of(card) or card in view.foundation_tops
    ]


def move_in(message: Message) -> Move:
    """The move that the page means by putting a card on a foundation or a column."""
    card, pile = message.card(), message.integer("to", FIRST_FOUNDATION, LAST_PILE)
    return Move.home(card) if pile < FIRST_COLUMN else Move.to_column(card, pile - FIRST_COLUMN + 1)


def pile_of(move: Move) -> int:
    """The pile that a move is aimed at."""
    if move.card is None:
        return STOCK
    return FIRST_COLUMN + move.column - 1 if move.column else FIRST_FOUNDATION + move.card.suit


def action(
    label: str, intent: Request | PageAct, *, dim: bool = False, **details: Unpack[Details]
) -> Action:
    """A button, and the message that pressing it sends."""
    return {"label": label, "intent": {"type": intent, **details}, "dim": dim}


def look_of(settings: Settings, height: int | None = None) -> Look:
    return {
        "oneTap": settings.one_tap,
        "leftHanded": settings.left_handed,
        "reducedMotion": settings.reduced_motion,
        "deck": settings.deck,
        "back": settings.back,
        "felt": settings.felt,
        "largeCards": settings.large_cards,
        "sound": settings.sound,
        "height": height,
    }


@dataclass(frozen=True)
class Note:
    """What the bench says, with the cards and the place to light."""

    text: str
    title: str = ""
    tone: Tone = "plain"
    move: Move | None = None
    """A move whose card and place are lit."""
    cards: Sequence[Card] = ()
    odds: protocol.Odds | None = None
    actions: Sequence[Action] = ()
    goal: Move | None = None
    """The move that `move` leads to, which is lit too."""
    is_verdict: bool = False

    def __str__(self) -> str:
        title = self.title and tr_in("a heading that is read out", "{title}:", title=self.title)
        odds = (
            full_stop(labelled(row["label"], row["figure"]))
            for row in (self.odds["rows"] if self.odds else ())
        )
        return sentences(title, self.text, *odds)

    def as_json(self) -> protocol.Note:
        moves = [move for move in dict.fromkeys((self.move, self.goal)) if move]
        moved = [move.card for move in moves if move.card]
        return {
            "tone": self.tone,
            "title": self.title,
            "text": self.text,
            "cards": [card.code for card in (*moved, *self.cards)],
            "places": list(map(pile_of, moves)),
            "odds": self.odds,
            "actions": self.actions,
        }
