"""What a position must pass to be a stored puzzle. The cheap checks come first."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial

from porch_widget.advice import hinted_move
from porch_widget.advice.coaching import Trial, coached_move, playouts, trials_steps
from porch_widget.advice.coaching.chances import calibrated, steps_open_after
from porch_widget.advice.deductions import Deductions
from porch_widget.advice.mistakes import breaks_habit, spot_mistake
from porch_widget.advice.prospects import Prospect
from porch_widget.advice.terms import can_be_undone
from porch_widget.klondike import KING, Deal, Game, Memory, Move, Position, Rules
from porch_widget.klondike.moves import alike
from porch_widget.puzzles import Problem, Theme
from porch_widget.puzzles.difficulty import rating_of
from porch_widget.puzzles.listing import Listing
from porch_widget.puzzles.plans import Plan, distinct_moves, plan_from
from porch_widget.puzzles.problem import listing_of
from porch_widget.puzzles.proof import LINE_BUDGET, gains_nothing, lead_over, shown_of
from porch_widget.puzzles.wording import Price, cards_for
from porch_widget.solver import verdict_of
from porch_widget.solver.steps import run_to_end

NODES = 5_000
"""Few, so that an install with no compiled solver still finds each puzzle's two lines."""
SCREENS = ((32, 0.03), (128, 0.06))
"""So many guesses, and the share of them by which the answer must lead to be worth more."""
SCREENED = SCREENS[-1][0]
CONFIRMATIONS = (256, 512, 1024)
"""Guesses that had no part in the screening, lest its luck pass for merit."""
RECHECKS, UNUSED = (256, 512, 1024, 2048, 4096), 1_000_000
"""How many guesses check a stored puzzle again, and the number of the first."""
_BLOCK = 256
WIDE_GAP, SURE_GAP, STANDARD_ERRORS = 0.06, 0.03, 2.5
"""A new puzzle's answer leads by the first, and by the second even after so much bad luck."""
OF_GOING_HOME = (Theme.EVEN_FOUNDATIONS, Theme.RUSHED_HOME)
STRICTNESS = {
    **dict.fromkeys((*OF_GOING_HOME, Theme.NEEDLESS_WASTE, Theme.EMPTY_COLUMN), 0.8),
    Theme.EARLY_TURN: 0.5,
}
"""These lapses seldom cost much at once, so a share of both gaps will do."""


class Unfit(Exception):
    """The message names the check that failed."""


@dataclass(frozen=True)
class Decision:
    deal: Deal
    moves: tuple[Move, ...]
    position: Position
    theme: Theme
    answer: Move
    tempting: Move
    shows_stock: bool

    @cached_property
    def game(self) -> Game:
        game = Game(self.deal, self.position.rules)
        for move in self.moves:
            game.play(move)
        return game

    @cached_property
    def shown(self) -> Memory:
        return shown_of(self.position, self.shows_stock)


def require(passed: object, check: str) -> None:
    if not passed:
        raise Unfit(check)


def listed(decision: Decision) -> Listing:
    """A new puzzle, with no number yet, if its answer is clearly the best. Raises `Unfit`."""
    position, shown, theme = decision.position, decision.shown, decision.theme
    answer, tempting = decision.answer, decision.tempting
    costly = [] if theme.habit.costs_only_moves else [tempting]
    strictness = STRICTNESS.get(theme, 1)
    screen(shown, answer, costly, *SCREENS[0])
    cost = cost_of(decision)
    others = distinct_moves(position, answer, tempting)[2:]
    rivals = costly + [move for move in others if not is_idle(shown, move)]
    require(rivals, "no real choice")
    for guesses, lead in SCREENS:
        screen(shown, answer, rivals, guesses, strictness * lead)
    require_the_habit(decision)
    require_the_teachers(decision, partial(alike, answer))
    trials = {rival: confirmed(shown, answer, rival, strictness) for rival in rivals}
    rules = position.rules
    if (
        position.can_turn
        and Move.TURN not in (answer, *rivals)
        and (rules.draw > 1 or rules.passes)
    ):
        # Here even an idle turn can bury a card that matters.
        with suppress(Unfit):
            trials[Move.TURN] = confirmed(shown, answer, Move.TURN)
    rivals = list(trials)
    trials[answer] = trial_of(shown, answer, SCREENED, max(one.guesses for one in trials.values()))
    # The playouts seldom bring a card back from home, so the solver must miss it too.
    if theme in OF_GOING_HOME:
        require(lead_over(shown, answer, tempting, 1, NODES) >= 1, "reshuffles")
    plan = sound_plan(decision)
    chances = tuple((move, trials[move].chance) for move in (answer, *lasting(shown, rivals)))
    return listing_of(
        *(f"{theme}-0", theme, decision.game, decision.shows_stock),
        *(rating_of(position, plan, trials), cost, plan, tempting, chances),
    )


def rechecked(listing: Listing) -> Listing:
    """A stored puzzle with today's chances, from guesses that no mining used. Raises `Unfit`."""
    problem = Problem(listing)
    decision = decision_of(problem)
    require_the_habit(decision)
    require_the_teachers(decision, partial(allows, problem))
    require(cost_of(decision, LINE_BUDGET) == problem.cost, "what the tempting move costs")
    shown, answer = decision.shown, decision.answer
    least = STRICTNESS.get(decision.theme, 1) * SURE_GAP
    worse = lasting(shown, [move for move, _ in problem.chances[1:]])
    for guesses in RECHECKS if problem.chances else ():
        trials = {move: trial_of(shown, move, UNUSED, guesses) for move in (answer, *worse)}
        best = trials[answer]
        gaps = [
            (gap_between(best, trials[move]), best.noise_against(trials[move])) for move in worse
        ]
        if all(gap - noise >= least for gap, noise in gaps):
            chances = ",".join(f"{move}:{100 * one.chance:.0f}" for move, one in trials.items())
            return listing._replace(chances=chances)
    require(not worse, "fresh guesses")
    return listing


def lasting(shown: Memory, moves: list[Move]) -> list[Move]:
    """A player is told of no loss by a move that can be undone."""
    return [move for move in moves if not can_be_undone(shown.view, move)]


def allows(problem: Problem, advice: Move) -> bool:
    """The coach may first turn to a card that it remembers, and that the puzzle does not show."""
    looks = advice.is_turn and not problem.shows_stock
    outcome = problem.judge(advice).outcome
    return outcome == "right" or (looks and outcome == "playable")


def decision_of(problem: Problem) -> Decision:
    assert problem.deal and problem.theme
    return Decision(
        *(problem.deal, problem.moves, problem.position, problem.theme),
        *(problem.answer, problem.tempting, problem.shows_stock),
    )


def is_idle(shown: Memory, move: Move) -> bool:
    """Whether `move` plainly gains nothing: a turn past a good move, or a card moved to and fro."""
    view, card = shown.view, move.card
    if card is None or view.is_home(card):
        return gains_nothing(shown, move)
    shifted = view.card_under(card) or (card.rank == KING and view.stands_alone(card))
    return bool(move.column and shifted) and gains_nothing(shown, move)


def screen(shown: Memory, answer: Move, rivals: list[Move], guesses: int, lead: float) -> None:
    for rival in rivals:
        trials = run_to_end(trials_steps(shown, (answer, rival), guesses))
        require(share(trials[answer]) - share(trials[rival]) >= lead, f"screen of {guesses}")


def cost_of(decision: Decision, nodes: int = NODES) -> Price:
    position, answer, tempting = decision.position, decision.answer, decision.tempting
    require(verdict_of(position.play(answer), nodes) == "winnable", "the answer's win")
    verdict = verdict_of(position.play(tempting), nodes)
    require(verdict != "undecided", "the tempting move's verdict")
    idle = decision.theme.habit.costs_only_moves
    require(idle or not can_be_undone(position.view, tempting), "a tempting move that lasts")
    if verdict == "lost":
        return "game"
    return "moves" if idle else "chances"


def require_the_habit(decision: Decision) -> None:
    for memory in (decision.shown, decision.game.memory):
        require(breaks_habit(memory, decision.tempting, decision.theme), "the habit")
        lapse = decision.theme.habit.test(Deductions.of(memory), decision.tempting)
        require(lapse and not lapse.true_of(decision.answer), "an answer that keeps the habit")
        require(not spot_mistake(memory, decision.answer), "the habit")


def require_the_teachers(decision: Decision, accepts: Callable[[Move], bool]) -> None:
    # The hint cannot see the stock that such a puzzle shows.
    for view in () if decision.shows_stock else (decision.game.view, decision.shown.view):
        require((move := hinted_move(view)) and accepts(move), "the hint")
    require((move := coached_move(decision.game.memory)) and accepts(move), "the coach")


def share(trial: Trial) -> float:
    return trial.wins.bit_count() / trial.guesses


def gap_between(best: Trial, other: Trial) -> float:
    """In the playouts won or in the chances that the player is told, whichever is less."""
    return min(share(best) - share(other), best.chance - other.chance)


def trial_of(shown: Memory, move: Move, first: int, guesses: int) -> Trial:
    """Playouts on the guesses from number `first`. The coach's own always begin at 0."""
    view, table = shown.view, playouts.table_of(shown)
    trials = []
    for step in steps_open_after(view, move):
        start = table if step == playouts.STAY else playouts.turned_to(table, view), step
        blocks = range(first, first + guesses, _BLOCK)
        endings = b"".join(_endings(*start, view.rules, block) for block in blocks)
        chance = calibrated(endings.count(playouts.ALL_HOME) / guesses, shown)
        trials.append(Trial(Prospect(chance), endings, start))
    return max(trials, key=share)


@lru_cache(maxsize=256)
def _endings(table: playouts.KernelTable, step: int, rules: Rules, first: int) -> bytes:
    player = playouts.player_at(table, rules)
    return bytes(player.cards_home(step, first + place) for place in range(_BLOCK))


def confirmed(shown: Memory, answer: Move, rival: Move, strictness: float = 1) -> Trial:
    """The rival's trial, once it is surely well behind."""
    for guesses in CONFIRMATIONS:
        best, other = (trial_of(shown, move, SCREENED, guesses) for move in (answer, rival))
        gap = gap_between(best, other)
        noise = best.noise_against(other)
        if gap >= max(strictness * WIDE_GAP, strictness * SURE_GAP + STANDARD_ERRORS * noise):
            return other
        require(gap + noise / 2 >= strictness * WIDE_GAP, "fresh guesses")
    raise Unfit("fresh guesses")


def keeps_to_the_point(decision: Decision, plan: Plan) -> bool:
    """A plan about the stock's order must use the card that the puzzle's words are about."""
    if decision.theme is not Theme.STOCK_ORDER:
        return True
    _, needed = cards_for(decision.shown, decision.theme, decision.answer, decision.tempting)
    return any(move.card is needed for move in plan)


def sound_plan(decision: Decision) -> Plan:
    """The answer's plan, unless it loses this deal or another move outdoes a step of it."""
    answer = decision.answer
    plan = plan_from(decision.shown, answer)
    if not keeps_to_the_point(decision, plan):
        return (answer,)
    position = decision.position.play(answer)
    for step in plan[1:]:
        shown = shown_of(position, decision.shows_stock)
        others = [move for move in distinct_moves(position, step)[1:] if not is_idle(shown, move)]
        trials = run_to_end(trials_steps(shown, (step, *others) if others else (), SCREENED))
        leads = (share(trials[move]) - share(trials[step]) for move in others)
        if spot_mistake(shown, step) or max(leads, default=0) > SURE_GAP:
            return (answer,)
        position = position.play(step)
    return plan if verdict_of(position, NODES) == "winnable" else (answer,)
