"""How a game went, once it is over: beside the player's best, the coach, and a friend's game."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Protocol

from ..english import counted
from ..klondike import Game, HelpUsed
from ..klondike.status import Status
from ..protocol import Action, Comparison, Sharing
from ..solver.steps import Steps
from ..storage.coroutines import start
from ..storage.results import standing_results
from .runner import Job
from .snapshot import action
from .stage import Stage
from .table_games import TableGames
from .wording import score_of

if TYPE_CHECKING:
    from ..analysis.findings import Finding
    from ..formats.challenges import Challenge

_BEST, _COACH, _SHORTEST, _MOMENT = "Your best before", "The coach", "Shortest win found", "Look at"
_MOST_MOVES = 1_000


class _Table(Protocol):
    """What this needs of the table's scene."""

    stage: Stage
    games: TableGames
    game: Game
    status: Status


class Ending:
    def __init__(self, table: _Table) -> None:
        self._table = table
        self.challenge: Challenge | None = None
        self.moment: Finding | None = None
        self._found: dict[str, str] | None = None
        """None until a page has asked, since the searches take seconds."""
        self._jobs: list[Job] = []
        self._wins: list[int] = []

    @property
    def rival(self) -> Game | None:
        """The game of the friend who set this deal."""
        game = self.challenge and self.challenge.game
        return game if game and game.start == self._table.game.start else None

    @property
    def is_asked(self) -> bool:
        return self._found is not None

    def forget(self) -> None:
        while self._jobs:
            self._jobs.pop().cancel()
        self._found = self.moment = None

    def work_out(self) -> None:
        table, game = self._table, self._table.game.copy()
        if table.status == "playing" or self._found is not None:
            return
        self._found = found = {}
        self._wins = [game.move_count] * game.won
        start(self._best_before(game), lambda words: found.update({_BEST: words}))
        searches: list[tuple[Steps[Any], Callable[[Any], None]]] = [
            (_shortest_steps(game), self._take_shortest),
            (_coach_steps(game), self._take_coachs),
            (_moment_steps(game), self._take_moment),
        ]
        self._jobs = [table.stage.think(steps, done) for steps, done in searches]

    def comparisons(self) -> list[Comparison]:
        """Every row is there from the start, so that no button moves as they fill in."""
        found = dict(self._found or {})
        if _SHORTEST in found and self._wins:
            found[_SHORTEST] = counted(min(self._wins), "move")
        rows: list[Comparison] = [
            {"label": label, "words": found.get(label, "…")}
            for label in (_BEST, _COACH, _SHORTEST, _MOMENT)
        ]
        if self.moment:
            rows[-1]["intent"] = {"type": "review-moment"}
        if rival := self.rival:
            rows.insert(0, {"label": "Your friend", "words": result_of(rival)})
        return rows

    def offers(self) -> list[Action]:
        if self.rival:
            return [action("Both games", "compare"), action("Send yours", "dialog", name="share")]
        return [action("Challenge a friend", "dialog", name="share")]

    async def sharing(self) -> Sharing:
        from ..formats.challenges import Challenge

        game, games, rival = self._table.game, self._table.games, self.rival
        challenge = Challenge(rival, game) if rival else Challenge(game)
        result, day = f"{result_of(game)}, {help_in(game)}", games.current.daily
        words = f"Porch Swing Solitaire, {game.rules}: {result}. Can you do better?"
        if rival:
            words = f"I took your challenge: {result}. Here are both games."
        late = " (played late)" * (day != games.date)
        daily = None
        if day:
            daily = f"Porch Swing Solitaire, {day.day} {day:%B %Y}{late}\n{_bar(game)} {result}"
        return {"words": words, "code": challenge.code, "isAnswer": bool(rival), "daily": daily}

    async def _best_before(self, game: Game) -> str:
        games = self._table.games
        results = await standing_results(games.store)
        own = [one for one in results if one.draw == game.rules.draw and one.id != games.current.id]
        if not (best := min(own, key=lambda one: (-one.home, one.moves), default=None)):
            return f"none in Draw {game.rules.draw}"
        return f"won in {counted(best.moves, 'move')}" if best.won else _home(best.home)

    def _take_shortest(self, found: int | str) -> None:
        assert self._found is not None
        self._wins += [found] if isinstance(found, int) else []
        self._found[_SHORTEST] = str(found)

    def _take_coachs(self, game: Game) -> None:
        assert self._found is not None
        self._wins += [game.move_count] * game.won
        self._found[_COACH] = result_of(game)

    def _take_moment(self, moment: Finding | None) -> None:
        assert self._found is not None
        self.moment = moment
        is_led = self._table.game.help_used.may_be_led
        nothing = "not judged after so many peeks" if is_led else "no move stands out"
        self._found[_MOMENT] = moment.title if moment else nothing


def result_of(game: Game) -> str:
    if game.rules.for_money:
        return f"a score of {score_of(game)}"
    if game.won:
        return f"won in {counted(game.move_count, 'move')}"
    return _home(game.position.cards_home)


def help_in(game: Game) -> str:
    used = game.help_used
    if used != HelpUsed(undos=used.undos):
        return "with help"
    return f"with {counted(used.undos, 'undo')}" if used.undos else "with no help"


def _home(cards: int) -> str:
    return f"{counted(cards, 'card')} home"


def _bar(game: Game) -> str:
    """A square for each tenth of the cards home. It tells nothing of where they lay."""
    filled = 10 * game.position.cards_home // 52
    return "🟩" * filled + "⬜" * (10 - filled)


def _shortest_steps(game: Game) -> Steps[int | str]:
    from ..analysis.effort import usual_effort
    from ..solver import solve_steps

    solution = yield from solve_steps(game.start, usual_effort().verdict_nodes)
    if solution.verdict == "winnable":
        return len(solution.moves)
    return "there is none" if solution.verdict == "lost" else "none"


def _coach_steps(played: Game) -> Steps[Game]:
    from ..advice.coaching.choice import coached_move_steps

    game = played.after(0)
    while not game.won and game.move_count < _MOST_MOVES:
        if not (move := (yield from coached_move_steps(game.memory))):
            break
        game.play(move)
        if game.rules.scoring != "windows":
            game.finish()
        yield None
    return game


def _moment_steps(game: Game) -> Steps[Finding | None]:
    """The player's worst move; or if there was none, whatever mattered."""
    from ..analysis.review import review_steps

    if game.help_used.may_be_led:
        return None
    review = yield from review_steps(game)
    mistakes = (one for one in review.key_findings if one.nature == "mistake")
    return next(mistakes, None) or next(iter(review.moments), None)
