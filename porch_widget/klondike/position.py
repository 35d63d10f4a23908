"""A position: where every card lies, and what a move makes of it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise
from math import inf

from ..text import tr, tr_plural
from .cards import DECK, KING, Card, Suit, require_whole_deck
from .errors import IllegalMove, Unreadable, is_whole, quoted
from .legality import Showing, why_not_on
from .moves import COLUMNS, Move
from .piles import Pile, replaced
from .rules import Rules
from .view import View

STOCK_SIZE = 24


@dataclass(frozen=True, slots=True, repr=False)
class Position(Showing):
    """Every card's place. It never changes, and it prints and draws only what a player would see.

    Attributes:
        face_up, face_down, stock, waste, rules, pass_number: Column 1 is `face_up[0]`, deepest card
            first.
        foundations: The top ranks of ♣ ♦ ♥ ♠.
        play(move), view: The next position; and what is showing.
        legal_moves(), why_illegal(move), describe(move), column_of(card), is_home(card),
            is_safe(card), cards_home, can_turn, won: A `View` has these too.
        covering: Each card that lies straight on face-down ones, with their number.
    """

    face_up: tuple[Pile, ...]
    """The face-up cards of each column, deepest first. Column 1 is `face_up[0]`."""
    face_down: tuple[Pile, ...] = ((),) * COLUMNS
    """The face-down cards of each column, deepest first."""
    stock: Pile = ()
    """The next card to be drawn first."""
    waste: Pile = ()
    """The top card last."""
    foundations: tuple[int, ...] = (0, 0, 0, 0)
    """The top rank on each suit's foundation, ♣ ♦ ♥ ♠; 0 while it is empty."""
    rules: Rules = field(default_factory=Rules)
    pass_number: int = 1
    """1 at first, and one more each time that the waste is turned over."""

    def __post_init__(self) -> None:
        for name in ("face_up", "face_down"):
            object.__setattr__(self, name, tuple(map(_pile, getattr(self, name))))
        for name in ("stock", "waste"):
            object.__setattr__(self, name, _pile(getattr(self, name)))
        object.__setattr__(self, "foundations", tuple(self.foundations))
        if not isinstance(self.rules, Rules):
            raise TypeError(
                f"rules must be Rules, such as Rules(draw=3), not {quoted(self.rules)}."
            )
        self._check_piles()
        self._check_columns()

    def _check_piles(self) -> None:
        if len(self.face_up) != COLUMNS or len(self.face_down) != COLUMNS:
            count = len(self.face_down if len(self.face_up) == COLUMNS else self.face_up)
            raise Unreadable(tr_plural("{count} column, not 7", "{count} columns, not 7", count))
        in_range = all(is_whole(height, 0, KING) for height in self.foundations)
        if len(self.foundations) != len(Suit) or not in_range:
            raise Unreadable(tr("the foundations must be four heights, each from 0 to 13"))
        home = [card for card in DECK if self.is_home(card)]
        require_whole_deck(sum(self.face_up + self.face_down, (*home, *self.stock, *self.waste)))
        if (size := len(self.stock) + len(self.waste)) > STOCK_SIZE:
            raise Unreadable(
                tr_plural(
                    "{count} card in the stock and waste; a deal leaves only 24",
                    "{count} cards in the stock and waste; a deal leaves only 24",
                    size,
                )
            )
        if not is_whole(self.pass_number, 1, self.rules.passes or inf):
            raise Unreadable(
                tr(
                    "there is no pass {number} in {rules}",
                    number=quoted(self.pass_number),
                    rules=self.rules.words,
                )
            )

    def _check_columns(self) -> None:
        for number, (hidden, run) in enumerate(zip(self.face_down, self.face_up, strict=True), 1):
            if hidden and not run:
                raise Unreadable(tr("column {column} ends in a face-down card", column=number))
            if len(hidden) >= COLUMNS:
                raise Unreadable(
                    tr_plural(
                        "column {column} has {count} card face down; 6 is the most",
                        "column {column} has {count} cards face down; 6 is the most",
                        len(hidden),
                        column=number,
                    )
                )
            for under, card in pairwise(run):
                if reason := why_not_on(card, under):
                    # Translators: The reason is a whole sentence.
                    raise Unreadable(
                        tr("column {column} is no run: {reason}", column=number, reason=reason)
                    )

    def _hidden_counts(self) -> tuple[int, ...]:
        return tuple(map(len, self.face_down))

    def _stock_is_empty(self) -> bool:
        return not self.stock

    @property
    def view(self) -> View:
        """What is showing. `Game.view` adds how the latest passes went."""
        return self.view_after(idle_passes=0, played_this_pass=bool(self.waste))

    def view_after(
        self, idle_passes: int, played_this_pass: bool, passed_a_card: bool = False
    ) -> View:
        """What is showing, for a player whose latest passes went this way."""
        return View(
            self.face_up,
            self._hidden_counts(),
            self.foundations,
            self.waste[-self.rules.draw :],
            len(self.waste),
            len(self.stock),
            self.rules,
            self.pass_number,
            idle_passes,
            played_this_pass,
            passed_a_card,
        )

    def play(self, move: Move | str) -> Position:
        """The position after `move`. Raises `IllegalMove`, saying why, if it cannot be played."""
        move = Move(move)
        if reason := self.why_illegal(move):
            raise IllegalMove(reason)
        face_up, face_down, foundations = self.face_up, self.face_down, self.foundations
        stock, waste, pass_number = self.stock, self.waste, self.pass_number
        card = move.card

        if card is None and stock:
            stock, waste = stock[self.rules.draw :], waste + stock[: self.rules.draw]
        elif card is None:
            stock, waste, pass_number = waste, (), pass_number + 1
        else:
            lifted: Pile = (card,)
            if source := self.column_of(card):
                run, hidden = face_up[source - 1], face_down[source - 1]
                depth = run.index(card)
                run, lifted = run[:depth], run[depth:]
                if hidden and not run:
                    run, face_down = hidden[-1:], replaced(face_down, source - 1, hidden[:-1])
                face_up = replaced(face_up, source - 1, run)
            elif self.is_home(card):
                foundations = replaced(foundations, card.suit, card.rank - 1)
            else:
                waste = waste[:-1]
            if move.column is None:
                foundations = replaced(foundations, card.suit, card.rank)
            else:
                face_up = replaced(face_up, move.column - 1, face_up[move.column - 1] + lifted)

        return unchecked(face_up, face_down, stock, waste, foundations, self.rules, pass_number)

    def __str__(self) -> str:
        return str(self.view)

    def __repr__(self) -> str:
        hidden = sum(map(len, self.face_down))
        return f"<Position: {self.rules}, {self.cards_home} home, {hidden} face down>"

    def _repr_html_(self) -> str:
        return self.view._repr_html_()


def unchecked(
    face_up: tuple[Pile, ...],
    face_down: tuple[Pile, ...],
    stock: Pile,
    waste: Pile,
    foundations: tuple[int, ...],
    rules: Rules,
    pass_number: int,
) -> Position:
    """For a position that is known to be whole. The checks cost ten times as much as a move."""
    made = object.__new__(Position)
    assign = object.__setattr__
    assign(made, "face_up", face_up)
    assign(made, "face_down", face_down)
    assign(made, "stock", stock)
    assign(made, "waste", waste)
    assign(made, "foundations", foundations)
    assign(made, "rules", rules)
    assign(made, "pass_number", pass_number)
    return made


def _pile(cards: Iterable[Card | str]) -> Pile:
    return tuple(map(Card, cards))
