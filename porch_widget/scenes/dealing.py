"""The scene that deals the columns a card at a time, and leads on to a study of that deal."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ..klondike import COLUMNS, DECK, Card, Deal, Game
from ..klondike.deals import DEALT_TO
from ..klondike.pictures import picture_html
from ..protocol import Board, Frame, Goal, Pile, ScenePart, Timeline
from ..studies import Study
from ..text import joined, sentences, tr, tr_in
from .frames import Still
from .messages import Message
from .snapshot import FIRST_COLUMN, Note, action, board_of
from .stage import Handlers, Scene, Stage
from .study import StudyScene
from .wording import deal_fact, face_down_switched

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
        self._facts = [deal_fact(deal.number)] if deal.number else []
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
        play = action(tr("Play this deal"), "play-on")
        return {
            "dealing": "study",
            "board": board_of(self._deal.position().view),
            "facts": [],
            "buttons": [play],
            "keys": {"p": play["intent"]},
            "timeline": timeline,
        }

    def picture(self) -> str:
        caption = joined(" · ", [self._title, *self._facts, tr("Dealt by rows")])
        return picture_html(self._deal.position().view, caption=caption)

    def _look(self, message: Message) -> None:
        self._goal = {**self._goal, "at": message.integer("at", 0, CARDS_DEALT)}

    def _switch(self) -> None:
        self.face_down = not self.face_down
        self.stage.say(face_down_switched(self.face_down))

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

        opening = tr("The deck is shuffled. Seven columns will be dealt, a row at a time.")
        yield still().frame(None, 0, -1, tr_in("the position before any move", "Start"), opening)
        for count, (card, column) in enumerate(zip(self._deal.cards, DEALT_TO, strict=False)):
            before, face_up = still(), len(columns[column]) == column
            columns[column].append(card.code if face_up or self.face_down else None)
            revealed += [card.code] * (self.face_down and not face_up)
            words = _card_dealt(card if face_up else None, column + 1)
            yield still().frame(before, count + 1, count, *words)


def _card_dealt(card: Card | None, column: int) -> tuple[str, str]:
    """A label and a sentence. A card that goes face down is None."""
    if card:
        # Translators: short for a card dealt face up on the column of this number.
        label = tr("{card} on {column}", card=card, column=column)
        return label, tr("{card} goes face up on column {column}.", card=card, column=column)
    # Translators: short for a card dealt face down on the column of this number.
    label = tr("Down on {column}", column=column)
    return label, tr("A card goes face down on column {column}.", column=column)


def _note_on(row: int) -> Note:
    text = sentences(
        tr("This row starts one column further right.")
        if row
        else tr("This row starts at the left."),
        tr(
            "Its first card lies face up on column {column}, and each column after it gets one "
            "face down.",
            column=row + 1,
        ),
    )
    if row == COLUMNS - 1:
        text = tr(
            "The last row is one card, face up. That makes 28 in the columns, 21 of them face "
            "down. The other 24 are the stock."
        )
    return Note(text, tr("Row {number} of {total}", number=row + 1, total=COLUMNS))
