"""One puzzle, and the judging of a try at it."""

from dataclasses import dataclass
from typing import Literal

from ..advice.habits import Theme
from ..advice.mistakes import spot_mistake
from ..analysis.effort import usual_effort
from ..analysis.findings import Judgement
from ..analysis.odds import compare_steps, is_aimless, why_worse
from ..analysis.reasons import fault_of, purpose
from ..english import capitalised
from ..klondike import Card, Deal, Game, Memory, Move, Position
from ..klondike.moves import alike
from ..solver import verdict_steps
from ..solver.steps import Steps, run_to_end

Level = Literal["easy", "medium", "hard"]
LEVELS: tuple[Level, ...] = ("easy", "medium", "hard")


Price = Literal["game", "chances", "moves"]
PRICES: dict[Price, str] = {
    "game": "In this deal it loses the game, which could still have been won.",
    "chances": "This deal forgives it, but on the cards shown it wins clearly less often.",
    "moves": "It does not lose, but it gains nothing.",
}


def shown_of(position: Position, shows_stock: bool) -> Memory:
    """What a puzzle shows: the table, perhaps the stock, and nothing of the moves before."""
    view = position.view
    if shows_stock:
        return Memory(view, position.stock, position.waste)
    return Memory.of_view(view)


def praise(shown: Memory, move: Move, theme: Theme | None) -> str:
    """What a good move does, and the habit that it keeps."""
    words, aim = capitalised(shown.view.describe(move)), purpose(shown, move)
    return " ".join(
        [f"{words}: that {aim}." if aim else f"{words}.", *([theme.habit.rule] if theme else [])]
    )


def gains_nothing(shown: Memory, move: Move) -> bool:
    """Whether `move` plainly gets nowhere: it only puts the decision off, or frees no card."""
    mistake = spot_mistake(shown, move)
    fruitless = (Theme.IDLE_SHIFT, Theme.EMPTY_COLUMN, Theme.NEEDLESS_WASTE)
    return is_aimless(shown, move) or bool(mistake and (move.is_turn or mistake.kind in fruitless))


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
    """The tempting move, and what comes of it: a dead end, or a win all the same."""
    cost: Price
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

    @property
    def shown(self) -> Memory:
        return shown_of(self.position, self.shows_stock)

    def judge(self, move: Move | str) -> Judgement:
        """Whether `move` answers the puzzle, and why. Raises `IllegalMove` if it is illegal."""
        return run_to_end(self.judge_steps(move))

    def judge_steps(self, move: Move | str) -> Steps[Judgement]:
        """`judge`, in steps."""
        move, position = Move(move), self.position
        after = position.play(move)
        if move in (self.answer, self.tempting):
            right = move is self.answer
            return (
                Judgement("right", self.why_right) if right else Judgement("wrong", self.why_wrong)
            )
        shown, words = self.shown, capitalised(position.describe(move))
        if alike(move, self.answer):
            return Judgement("right", f"{praise(shown, move, self.theme)} Either place will do.")
        mistake = spot_mistake(shown, move)
        if alike(move, self.tempting):
            fault = fault_of(shown, move, self.answer)
            return Judgement("wrong", f"{fault} {PRICES[self.cost]}")
        odds = yield from compare_steps(shown, move, self.answer, usual_effort())
        if odds.gap > 0:
            return Judgement("wrong", why_worse(shown, move, self.answer, odds))
        if odds.gap == 0 and gains_nothing(shown, move):
            fault = mistake.fault if mistake else f"{words} frees no card."
            return Judgement("playable", f"{fault} That loses little, but gains nothing.")
        text = f"{words}: on the cards shown, that is as good as {position.describe(self.answer)}."
        if mistake:
            text += f" It costs nothing here, but mind the habit. {mistake.kind.habit.rule}"
        if (yield from verdict_steps(after)) == "lost":
            text += " By bad luck it loses this deal."
        return Judgement("right", text)

    def __str__(self) -> str:
        position = self.position
        lines = [f"{self.name} ({position.rules}, {self.level}): {self.question}", str(position)]
        if self.shows_stock:
            piles = {"waste, top card last": position.waste, "stock, next first": position.stock}
            lines += [f"{name}: {' '.join(map(str, pile)) or '·'}" for name, pile in piles.items()]
        return "\n".join(lines)

    def __repr__(self) -> str:
        return f"<Problem {self.name}: {self.start.rules}, {self.level}>"
