"""Lines of play, written out in full so that the page can step through them by itself.

`js/table/study/timeline.ts` reads them. A frame holds only the piles that changed, each as text of
two letters a card: "--" for one that is hidden, and small letters for one that is only revealed.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from .. import protocol
from ..english import counted
from ..klondike import COLUMNS, DECK, Card, Deal, Game, IllegalMove, Move, Position, View
from ..klondike.deals import DEALT_TO
from ..klondike.pictures import picture_html
from ..klondike.record import MOST_MOVES
from ..protocol import Board, Frame, Pile
from .snapshot import FIRST_COLUMN, STOCK, Note, board_of
from .wording import game_facts, what_happened

_WASTE = STOCK + 1


class Step(NamedTuple):
    """One board of a line, and the move that led to it in brief and in full."""

    board: Board
    label: str
    said: str
    facts: list[str]


def board_showing(position: Position, cards: Iterable[Card]) -> Board:
    """The board, on which these cards can be read even if they are hidden."""
    board, wanted = board_of(position.view), set(cards)
    whole_piles = {
        STOCK: position.stock[::-1],
        _WASTE: position.waste,
        **dict(enumerate(position.face_down, FIRST_COLUMN)),
    }
    board["revealed"] = []
    for pile, whole in whole_piles.items() if wanted else ():
        for depth, card in enumerate(whole):
            if card in wanted and board["piles"][pile][depth] is None:
                board["piles"][pile][depth] = card.code
                board["revealed"].append(card.code)
    return board


def packed(board: Board) -> list[str]:
    revealed = set(board.get("revealed", ()))
    return [
        "".join(code.lower() if code and code in revealed else code or "--" for code in pile)
        for pile in board["piles"]
    ]


class Line:
    """Moves played on from where a game stands. Step 0 is before the first of them."""

    unit = "move"

    def __init__(self, start: Game, moves: Iterable[Move | str], title: str = "") -> None:
        self.title = title
        self.notes: dict[int, Note] = {}
        self.always_shown: tuple[Card, ...] = ()
        self.game = start.copy()
        """The game at the end of the line."""
        self._first = start.move_count
        self._frames: dict[bool, list[Frame]] = {}
        for number, move in enumerate(moves, 1):
            if number > MOST_MOVES:
                raise ValueError(f"A replay holds at most {MOST_MOVES:,} moves.")
            try:
                self.game.play(move)
            except IllegalMove as error:
                raise IllegalMove(f"Move {number} cannot be played: {error}") from None

    @classmethod
    def of_game(cls, game: Game, title: str = "") -> Line:
        return cls(game.after(0), game.moves, title)

    def __len__(self) -> int:
        return self.game.move_count - self._first

    def game_at(self, step: int) -> Game:
        """A separate game at this step, or at the end of a line that is shorter."""
        return self.game.after(min(self._first + step, self.game.move_count))

    def picture(self, step: int) -> str:
        """A still picture of this step, with its note."""
        step = min(step, len(self))
        game, note = self.game_at(step), self.notes.get(step, Note(""))
        where = f"Move {step} of {len(self)}" if step else counted(len(self), "move")
        facts = " · ".join(filter(None, [self.title, *game_facts(game, moves=False), where]))
        return picture_html(game.view, note.cards, f"{facts}. {note.text}".strip())

    def annotate(self, notes: Mapping[int, str], lit: Mapping[int, Iterable[Card]]) -> None:
        for step in {*notes, *lit}:
            old = self.notes.get(step, Note(""))
            cards = tuple(lit.get(step, old.cards))
            self.notes[step] = Note(notes.get(step, old.text), old.title, old.tone, cards=cards)

    def as_json(self, face_down: bool) -> protocol.Line:
        if face_down not in self._frames:
            self._frames[face_down] = list(_frames(self._steps(face_down)))
        notes = {step: note.as_json() for step, note in self.notes.items()}
        return {"title": self.title, "frames": self._frames[face_down], "notes": notes}

    def _steps(self, face_down: bool) -> Iterator[Step]:
        game, shown = self.game_at(0), DECK if face_down else self.always_shown

        def step(label: str, said: str) -> Step:
            return Step(
                board_showing(game.position, shown), label, said, game_facts(game, moves=False)
            )

        yield step("Start", "The starting position.")
        for move in self.game.moves[self._first :]:
            before = game.view
            game.play(move)
            said = what_happened(before, move, game.view) + " The game is won." * game.won
            yield step(_in_brief(before, move), said)


class DealtLine(Line):
    """The dealing of the columns, a card at a time. Its game is the one that this lays out."""

    unit = "card"

    def __init__(self, deal: Deal, title: str = "") -> None:
        super().__init__(Game(deal), (), title)
        self._cards = deal.cards
        self._facts = [f"Deal {deal.number}"] if deal.number else []
        for row in range(COLUMNS):
            dealt_before = sum(range(COLUMNS, COLUMNS - row, -1))
            self.notes[dealt_before + 1] = Note(_row_in_words(row), f"Row {row + 1} of {COLUMNS}")

    def __len__(self) -> int:
        return len(DEALT_TO)

    def picture(self, step: int) -> str:
        caption = " · ".join(filter(None, [self.title, *self._facts, "Dealt by rows"]))
        return picture_html(self.game.view, caption=caption)

    def _steps(self, face_down: bool) -> Iterator[Step]:
        columns: list[list[str | None]] = [[] for _ in range(COLUMNS)]
        revealed: list[str] = []

        def step(label: str, said: str) -> Step:
            stock: Pile = [None] * (len(DECK) - sum(map(len, columns)))
            piles = [stock, *[[]] * (FIRST_COLUMN - 1), *columns]
            board: Board = {"piles": piles, "fan": 1, "revealed": revealed, "canTurn": True}
            return Step(board, label, said, self._facts)

        yield step("Start", "The deck is shuffled. Seven columns will be dealt, a row at a time.")
        for card, column in zip(self._cards, DEALT_TO, strict=False):
            face_up = len(columns[column]) == column
            columns[column].append(card.code if face_up or face_down else None)
            revealed += [card.code] * (face_down and not face_up)
            what = f"{card} goes face up" if face_up else "A card goes face down"
            label = f"{card if face_up else 'Down'} on {column + 1}"
            yield step(label, f"{what} on column {column + 1}.")


def _in_brief(view: View, move: Move) -> str:
    if move.is_turn:
        return "Turn" if view.stock_size else "Turn over"
    if move.column and not view.face_up[move.column - 1]:
        return f"{move.card} to gap {move.column}"
    return f"{move.card} {view.describe_place(move)}"


def _row_in_words(row: int) -> str:
    if row == COLUMNS - 1:
        return (
            "The last row is one card, face up. That makes 28 in the columns, 21 of them face "
            "down. The other 24 are the stock."
        )
    where = "one column further right" if row else "at the left"
    return (
        f"This row starts {where}. Its first card lies face up on column {row + 1}, and each "
        "column after it gets one face down."
    )


def _frames(steps: Iterable[Step]) -> Iterator[Frame]:
    earlier: Step | None = None
    piles: list[str] = []
    for step in steps:
        now = packed(step.board)
        changed = {pile: text for pile, text in enumerate(now) if not piles or piles[pile] != text}
        frame: Frame = {"label": step.label, "said": step.said, "piles": changed}
        if not earlier or earlier.facts != step.facts:
            frame["facts"] = step.facts
        if not earlier or earlier.board["canTurn"] != step.board["canTurn"]:
            frame["canTurn"] = step.board["canTurn"]
        yield frame
        piles, earlier = now, step
