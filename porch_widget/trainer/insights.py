"""`insights()`: what to practise, from the player's own games or from any others."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from ..klondike import Game, Unreadable
from ..klondike.errors import quoted
from ..solver.steps import run_to_end
from ..storage import Entry
from ..storage.coroutines import finish
from ..storage.history import local_store
from .analysis import analysis_steps
from .history import History, entry_steps
from .summary import Insights

Played = Game | Entry | str
_Game = TypeVar("_Game", Game, Entry)
_WORTH_A_BAR = 10


def insights(games: Iterable[Played] | Played | None = None) -> Insights:
    """The habits that cost most games, and how wins and skill have gone. It draws itself.

    `games` are `Game`s, records or entries of `history()`, the oldest first; each is taken to have
    ended. By default they are the results saved on this computer, each analysed only once.
    """
    if games is None:
        return _of_history()
    return Insights([run_to_end(analysis_steps(game)) for game in _with_bar(_games_in(games))])


def _of_history() -> Insights:
    with local_store("My progress") as store:
        history = finish(History.load(store))
        for entry in _with_bar(history.waiting):
            history.keep(entry, run_to_end(entry_steps(entry)))
        return history.insights


def _games_in(games: Iterable[Played] | Played) -> list[Game]:
    """All are read before any is analysed, so that a bad one is refused at once."""
    if isinstance(games, str):
        games = [line for line in games.splitlines() if line.strip()]
    elif isinstance(games, Game | Entry) or not isinstance(games, Iterable):
        games = [games]
    given = list(games)
    if entries := [one for one in given if isinstance(one, Entry)]:
        # `history()` puts the newest first, and lists games that may yet be won.
        ended = sorted(entry for entry in entries if entry.record and entry.status != "playing")
        given = [*ended, *(one for one in given if not isinstance(one, Entry))]
    return [_game_of(one, number) for number, one in enumerate(given, 1)]


def _game_of(played: object, number: int) -> Game:
    from ..formats import read_game

    text = played.record if isinstance(played, Entry) else played
    if isinstance(text, Game):
        return text
    if not isinstance(text, str):
        raise TypeError(f"Game {number} must be a Game or its record, not {quoted(played)}.")
    try:
        return read_game(text)
    except Unreadable as error:
        raise type(error)(f"Game {number}: {error}") from None


def _with_bar(games: list[_Game]) -> Iterator[_Game]:
    if len(games) < _WORTH_A_BAR:
        yield from games
        return
    from ..reporting.progress_bars import progress_bar

    with progress_bar(len(games), "games", shown=True) as bar:
        for game in games:
            yield game
            bar.update()
