"""The scene that deals the columns a card at a time, and leads on to a study of that deal."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ..klondike import COLUMNS, DECK, Deal, Game
from ..klondike.deals import DEALT_TO
from ..klondike.pictures import picture_html
from ..protocol import Board, Frame, Goal, Pile, ScenePart, Timeline
from ..studies import Study
from .frames import Still
from .messages import Message
from .snapshot import FIRST_COLUMN, Note, action, board_of
from .stage import Handlers, Scene, Stage
from .study import StudyScene

CARDS_DEALT = len(DEALT_TO)


class DealingScene(Scene):
    timeless = ("look",)

    def __init__(self, stage: Stage, deal: Deal, help: Sequence[str], title: str) -> None:
        super().__init__(stage)
        self.face_down = False
        self.notes = {
            sum(range(COLUMNS, COLUMNS - row, -1)) + 1: _note_on(row) for row in range(COLUMNS)
        }
        self._deal, self._help, self._title = deal, help, title
        self._facts = [f"Deal {deal.number}"] if deal.number else []
        self._goal: Goal = {"count": 0, "at": 0, "line": CARDS_DEALT}

    @property
    def step(self) -> int:
        return self._goal["at"]

    def go_to_step(self, step: int) -> None:
        self._goal = {**self._goal, "count": self._goal["count"] + 1, "at": step}

    def handlers(self) -> Handlers:
        peeking: Handlers = {"face-down": lambda _: self._switch()} if "peek" in self._help else {}
        return {"look": self._look, "play-on": lambda _: self._study(), **peeking}

    def snapshot(self) -> ScenePart:
        timeline: Timeline = {
            "id": -1,
            "version": self.face_down,
            "title": self._title,
            "unit": "Card",
            "goal": self._goal,
            "frames": list(self._frames()),
            "notes": {step: note.as_json() for step, note in self.notes.items()},
            "faceDown": self.face_down if "peek" in self._help else None,
        }
        play = action("Play this deal", "play-on")
        return {
            "dealing": "study",
            "board": board_of(self._deal.position().view),
            "facts": [],
            "buttons": [play],
            "keys": {"p": play["intent"]},
            "timeline": timeline,
        }

    def picture(self) -> str:
        caption = " · ".join(filter(None, [self._title, *self._facts, "Dealt by rows"]))
        return picture_html(self._deal.position().view, caption=caption)

    def _look(self, message: Message) -> None:
        self._goal = {**self._goal, "at": message.integer("at", 0, CARDS_DEALT)}

    def _switch(self) -> None:
        self.face_down = not self.face_down
        self.stage.say(f"The face-down cards are {'shown' if self.face_down else 'hidden'}.")

    def _study(self) -> None:
        self.stage.open(StudyScene(self.stage, Study(Game(self._deal)), self._help))

    def _frames(self) -> Iterator[Frame]:
        columns: list[list[str | None]] = [[] for _ in range(COLUMNS)]
        revealed: list[str] = []

        def still() -> Still:
            stock: Pile = [None] * (len(DECK) - sum(map(len, columns)))
            piles = [stock, *[[]] * (FIRST_COLUMN - 1), *columns]
            board: Board = {"piles": piles, "fan": 1, "revealed": revealed, "canTurn": True}
            return Still.of(board, self._facts)

        opening = "The deck is shuffled. Seven columns will be dealt, a row at a time."
        yield still().frame(None, 0, -1, "Start", opening)
        for count, (card, column) in enumerate(zip(self._deal.cards, DEALT_TO, strict=False)):
            before, face_up = still(), len(columns[column]) == column
            columns[column].append(card.code if face_up or self.face_down else None)
            revealed += [card.code] * (self.face_down and not face_up)
            what = f"{card} goes face up" if face_up else "A card goes face down"
            label = f"{card if face_up else 'Down'} on {column + 1}"
            yield still().frame(before, count + 1, count, label, f"{what} on column {column + 1}.")


def _note_on(row: int) -> Note:
    where = "one column further right" if row else "at the left"
    text = (
        f"This row starts {where}. Its first card lies face up on column {row + 1}, and each "
        "column after it gets one face down."
    )
    if row == COLUMNS - 1:
        text = (
            "The last row is one card, face up. That makes 28 in the columns, 21 of them face "
            "down. The other 24 are the stock."
        )
    return Note(text, f"Row {row + 1} of {COLUMNS}")
