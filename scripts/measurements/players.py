"""What each player does on a few deals. A measurement is out of date when that has changed.

Play is compared, and not source, so that a rename or a speed-up asks for no new measurement.
"""

from collections.abc import Callable, Iterator
from hashlib import sha256

from porch_widget.advice import hinted_move
from porch_widget.advice.coaching import coached_move, trials_steps, weights
from porch_widget.advice.deductions import Deductions
from porch_widget.advice.habits import Theme
from porch_widget.course import draw_three, habits
from porch_widget.klondike import Deal, Game, Memory
from porch_widget.klondike.rules import EVERY_RULES
from porch_widget.klondike.scoring import USUAL_VEGAS
from porch_widget.solver import verdict_of
from porch_widget.solver.steps import run_to_end
from porch_widget.trainer.tallies import count_steps

from .worth import played

DEALS = [Deal.numbered(number) for number in range(1, 13)]
GUESSES = 8
"""So few that the kernels need not be compiled."""


def _games(player: habits.Player, count: int = len(DEALS)) -> Iterator[Game]:
    return (played(player, rules, deal) for rules in EVERY_RULES for deal in DEALS[:count])


def _positions(apart: int) -> Iterator[Memory]:
    for game in _games(habits.four_habits):
        yield from [memory for memory, _ in game.decisions()][:120:apart]


def _course() -> object:
    players = habits.four_habits, *habits.BREAKERS.values()
    return [game.moves for player in players for game in _games(player)]


def _stock_rules() -> object:
    players = draw_three.KEEPER, *draw_three.LAPSES.values()
    return [player.play(deal).moves for player in players for deal in DEALS]


def _hint() -> object:
    return [game.moves for game in _games(hinted_move)]


def _habits() -> object:
    return [
        (theme.value, move, lapse.better)
        for deductions in map(Deductions.of, _positions(apart=2))
        for move in deductions.position.legal_moves()
        for theme in Theme
        if (lapse := theme.habit.test(deductions, move))
    ]


def _where_habits_apply() -> object:
    return [theme.habit.applies(rules) for theme in Theme for rules in EVERY_RULES]


def _trainer() -> object:
    games = (game for player in habits.BREAKERS.values() for game in _games(player, 3))
    return [list(map(tuple, run_to_end(count_steps(game))[0].tallies.values())) for game in games]


def _playouts() -> object:
    trials = (
        run_to_end(trials_steps(memory, memory.view.legal_moves()[:1], GUESSES))
        for memory in _positions(apart=60)
    )
    wins = [trial.wins for each in trials for trial in each.values()]
    return wins, [weights.weights_for(rules).tolist() for rules in EVERY_RULES]


def _odds() -> object:
    return [weights.calibration_for(rules) for rules in EVERY_RULES]


def _coach() -> object:
    return [coached_move(memory, GUESSES) for memory in _positions(apart=60)]


def _vegas_coach() -> object:
    games = (played(habits.four_habits, rules, deal) for rules in USUAL_VEGAS for deal in DEALS)
    memories = [game.after(count).memory for game in games for count in (0, game.move_count // 2)]
    moves = [coached_move(memory, GUESSES) for memory in memories]
    return moves, [weights.weights_for(rules).tolist() for rules in USUAL_VEGAS]


def _solver() -> object:
    deals = map(Deal.numbered, range(1, 21))
    return [verdict_of(deal.position(rules), 120) for deal in deals for rules in EVERY_RULES]


PLAYERS: dict[str, Callable[[], object]] = {
    "course": _course,
    "stock rules": _stock_rules,
    "hint": _hint,
    "habits": _habits,
    "where habits apply": _where_habits_apply,
    "trainer": _trainer,
    "playouts": _playouts,
    "odds": _odds,
    "coach": _coach,
    "vegas coach": _vegas_coach,
    "solver": _solver,
}


def fingerprint(player: str) -> str:
    return sha256(repr(PLAYERS[player]()).encode()).hexdigest()[:12]
