"""One puzzle, and the judging of a try at it."""

from dataclasses import dataclass
from typing import Literal

from ..advice.mistakes import spot_mistake
from ..analysis.findings import Judgement
from ..english import capitalised
from ..klondike import Card, Deal, Game, Memory, Move, Position
from ..klondike.moves import alike
from ..solver import verdict_steps
from ..solver.steps import Steps, run_to_end
from .themes import Theme

Level = Literal["easy", "medium", "hard"]
LEVELS: tuple[Level, ...] = ("easy", "medium", "hard")


def shown_of(position: Position, shows_stock: bool) -> Memory:
    """What a puzzle shows: the table, perhaps the stock, and nothing of the moves before."""
    view = position.view
    if shows_stock:
        return Memory(view, position.stock, position.waste)
    return Memory.of_view(view)


@dataclass(frozen=True, slots=True, repr=False)
class Problem:
    """A position and one decision in it, with a proved answer and a move that tempts."""

    name: str
    theme: Theme | None
    level: Level
    question: str
    deal: Deal | None
    """None where the moves start from a position that is no fresh deal."""
    start: Position
    moves: tuple[Move, ...]
    """The moves that lead from `start` to the decision."""
    shows_stock: bool
    """Whether the player is shown the stock and the waste in their order."""
    answer_line: tuple[Move, ...]
    """The answer, and a win after it."""
    tempting_line: tuple[Move, ...]
    """The tempting move, and what comes of it: a dead end, or a longer win."""
    cost: Literal["game", "moves"]
    cards: tuple[Card, ...]
    """The cards that the explanations are about."""
    why_right: str
    why_wrong: str

    @property
    def answer(self) -> Move:
        return self.answer_line[0]

    @property
    def tempting(self) -> Move:
        return self.tempting_line[0]

    @property
    def game(self) -> Game:
        """A new game that stands at the decision."""
        game = Game(self.deal, self.start.rules) if self.deal else Game.from_position(self.start)
        for move in self.moves:
            game.play(move)
        return game

    @property
    def position(self) -> Position:
        return self.game.position

    def judge(self, move: Move | str) -> Judgement:
        """Whether `move` answers the puzzle, and why. Raises `IllegalMove` if it is illegal."""
        return run_to_end(self.judge_steps(move))

    def judge_steps(self, move: Move | str) -> Steps[Judgement]:
        """`judge`, in steps."""
        move, position = Move(move), self.position
        after = position.play(move)
        if alike(move, self.answer):
            return Judgement("right", self.why_right)
        if alike(move, self.tempting):
            return Judgement("wrong", self.why_wrong)
        mistake = spot_mistake(shown_of(position, self.shows_stock), move)
        verdict = yield from verdict_steps(after)
        outlook = _OUTLOOKS[verdict]
        if mistake:
            return Judgement("wrong", f"{mistake.fault} {outlook}")
        words = capitalised(position.describe(move))
        if verdict == "lost":
            return Judgement("wrong", f"{words}: that is not the answer. {outlook}")
        return Judgement(
            "playable", f"{words}: that is playable, but not what the puzzle asks. {outlook}"
        )

    def __str__(self) -> str:
        position = self.position
        lines = [f"{self.name} ({position.rules}, {self.level}): {self.question}", str(position)]
        if self.shows_stock:
            piles = {"waste, top card last": position.waste, "stock, next first": position.stock}
            lines += [f"{name}: {' '.join(map(str, pile)) or '·'}" for name, pile in piles.items()]
        return "\n".join(lines)

    def __repr__(self) -> str:
        return f"<Problem {self.name}: {self.start.rules}, {self.level}>"


_OUTLOOKS = {
    "winnable": "The game can still be won after it.",
    "lost": "The solver, which sees every card, proves that the game cannot be won after it.",
    "undecided": "The solver could not settle whether the game can be won after it.",
}
