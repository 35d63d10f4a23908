"""Games by the course's players, and ways to put them in a store."""

from functools import cache

from porch_widget import Deal, Game, Rules
from porch_widget.course.habits import BREAKERS, four_habits
from porch_widget.solver.steps import run_to_end
from porch_widget.storage import SavedGame, open_store
from porch_widget.trainer.analysis import analysis_steps


@cache
def _played(theme, number, rules):
    player = BREAKERS[theme] if theme else four_habits
    game = Game(Deal.numbered(number), rules)
    while move := player(game.view):
        game.play(move)
    return game


def games_of(theme=None, count=10, rules=None):
    """By the player who always breaks this habit, or else none."""
    return [_played(theme, number, rules or Rules()).copy() for number in range(1, count + 1)]


@cache
def quick_analyses(theme=None, count=10, rules=None):
    return [run_to_end(analysis_steps(game, quick=True)) for game in games_of(theme, count, rules)]


def save(games, store=None):
    """Keep each as a result, the first as the oldest."""
    store = store or open_store(lambda request: None)
    entries = [
        SavedGame(game).entry(None if game.won else "lost")._replace(played=1e9 + place)
        for place, game in enumerate(games)
    ]
    store.backend.write({entry.key: entry.to_json() for entry in entries})
    return entries
