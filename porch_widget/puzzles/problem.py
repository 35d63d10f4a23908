"""One puzzle, and the judging of a try at it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce

from ..advice.habits import Theme
from ..advice.mistakes import spot_mistake
from ..analysis.effort import usual_effort
from ..analysis.findings import Judgement
from ..analysis.odds import Odds, compare_steps, is_aimless, why_worse
from ..analysis.reasons import fault_of
from ..english import capitalised
from ..klondike import Card, Deal, Game, Memory, Move, Position
from ..klondike.moves import alike
from ..solver import verdict_steps
from ..solver.steps import Steps, run_to_end
from .difficulty import Level
from .listing import NOTHING, Listing, Words, write_code
from .plans import Plan, fitted
from .wording import PRICES, Price, praise

Chances = tuple[tuple[Move, float], ...]


def shown_of(position: Position, shows_stock: bool) -> Memory:
    """What a puzzle shows: the table, perhaps the stock, and nothing of the moves before."""
    view = position.view
    if shows_stock:
        return Memory(view, position.stock, position.waste)
    return Memory.of_view(view)


def gains_nothing(shown: Memory, move: Move) -> bool:
    """Whether `move` plainly gets nowhere: it only puts the decision off, or frees no card."""
    mistake = spot_mistake(shown, move)
    fruitless = (Theme.IDLE_SHIFT, Theme.EMPTY_COLUMN, Theme.NEEDLESS_WASTE)
    return is_aimless(shown, move) or bool(mistake and (move.is_turn or mistake.kind in fruitless))


def listing_of(
    name: str,
    theme: Theme | None,
    game: Game,
    shows_stock: bool,
    rating: int,
    cost: Price,
    plan: Plan,
    tempting: Move,
    chances: Chances,
) -> Listing:
    return Listing(
        name,
        "ok",
        theme.value if theme else NOTHING,
        str(game.rules.draw),
        "shown" if shows_stock else "hidden",
        str(rating),
        cost,
        game.record,
        ",".join(map(str, plan)),
        str(tempting),
        ",".join(f"{move}:{100 * chance:.0f}" for move, chance in chances) or NOTHING,
    )


@dataclass(frozen=True, repr=False)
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
    """The answer, and a win after it if there is one."""
    tempting_line: tuple[Move, ...]
    """The tempting move, and what comes of it: a dead end, or a win all the same."""
    cost: Price
    cards: tuple[Card, ...]
    """The cards that the explanations are about."""
    why_right: str
    why_wrong: str
    rating: int = 1400
    """How hard small programs find it, from 400 to 2400."""
    plan_length: int = 1
    """How many moves of `answer_line` the player has to find."""
    chances: Chances = ()
    """After the answer, and after every clearly worse move. Without them a judge plays out."""

    @property
    def plan(self) -> Plan:
        """The answer, and any moves that must follow it to turn up a card."""
        return self.answer_line[: self.plan_length]

    @property
    def answer(self) -> Move:
        return self.plan[0]

    @property
    def tempting(self) -> Move:
        return self.tempting_line[0]

    @property
    def draw(self) -> int:
        return self.start.rules.draw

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
        return self._shown_at(self.position)

    def _shown_at(self, position: Position) -> Memory:
        return shown_of(position, self.shows_stock).dealt_from(self.deal)

    @property
    def code(self) -> str:
        """Text that fits in a link, and that `puzzle` turns back into this puzzle."""
        listing = listing_of(
            *(self.name, self.theme, self.game, self.shows_stock, self.rating, self.cost),
            *(self.plan, self.tempting, self.chances),
        )
        return write_code(listing, Words(self.question, self.why_right, self.why_wrong))

    def plan_after(self, moves: Sequence[Move]) -> Plan:
        """What is left to find after these moves; nothing if they leave the plan."""
        if not all(map(alike, moves, self.plan)):
            return ()
        position, rest = reduce(Position.play, moves, self.position), []
        for planned in self.plan[len(moves) :]:
            if not (move := fitted(planned, position)):
                return ()
            rest.append(move)
            position = position.play(move)
        return tuple(rest)

    def judge(self, move: Move | str, after: Sequence[Move | str] = ()) -> Judgement:
        """Whether `move` answers the puzzle, and why. Raises `IllegalMove` if it is illegal.

        For a later move of a plan, `after` holds the right moves that came before it.
        """
        return run_to_end(self.judge_steps(move, after))

    def judge_steps(self, move: Move | str, after: Sequence[Move | str] = ()) -> Steps[Judgement]:
        """`judge`, in steps."""
        if after:
            return self._judge_later(Move(move), list(map(Move, after)))
        return self._judge_first(Move(move))

    def _judge_first(self, move: Move) -> Steps[Judgement]:
        position, shown = self.position, self.shown
        position.play(move)
        if move is self.answer:
            return Judgement("right", self.why_right)
        if move is self.tempting:
            return Judgement("wrong", self.why_wrong)
        if alike(move, self.answer):
            plan = (move, *self.plan_after([move]))
            return Judgement(
                "right", f"{praise(shown, plan, self.theme, self.tempting)} Either place will do."
            )
        if alike(move, self.tempting):
            return Judgement("wrong", f"{fault_of(shown, move, self.answer)} {PRICES[self.cost]}")
        if self.chances:
            best = self.chances[0][1]
            chance = next((chance for one, chance in self.chances if alike(move, one)), best)
            odds = Odds(chance, best, best - chance)
        else:
            odds = yield from compare_steps(shown, move, self.answer, usual_effort())
        return (yield from self._beside(self.answer, move, position, odds))

    def _judge_later(self, move: Move, earlier: list[Move]) -> Steps[Judgement]:
        if not (rest := self.plan_after(earlier)):
            raise ValueError("No move is left to find after those: see this puzzle's plan.")
        position = reduce(Position.play, earlier, self.position)
        position.play(move)
        if alike(move, rest[0]):
            return Judgement("right", self.why_right)
        shown = self._shown_at(position)
        odds = yield from compare_steps(shown, move, rest[0], usual_effort())
        if move.is_turn and odds.gap == 0:
            return Judgement("playable", "That loses little, but there is a card to play first.")
        return (yield from self._beside(rest[0], move, position, odds))

    def _beside(self, best: Move, move: Move, position: Position, odds: Odds) -> Steps[Judgement]:
        """The verdict on a move that is neither the best one nor the tempting one."""
        shown, words = self._shown_at(position), capitalised(position.describe(move))
        if odds.gap > 0:
            return Judgement("wrong", why_worse(shown, move, best, odds))
        mistake = spot_mistake(shown, move)
        if odds.gap == 0 and gains_nothing(shown, move):
            fault = mistake.fault if mistake else f"{words}: that frees no card."
            return Judgement("playable", f"{fault} That loses little, but gains nothing.")
        text = f"{words}: on the cards shown, that is as good as {position.describe(best)}."
        if mistake:
            text += f" It costs nothing here, but mind the habit. {mistake.kind.habit.rule}"
        if self.cost != "odds" and (yield from verdict_steps(position.play(move))) == "lost":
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
