"""How a game went, once it is over: beside the player's best, the coach, and a friend's game."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Protocol

from ..klondike import Game, HelpUsed
from ..klondike.status import Status
from ..protocol import Action, Comparison, Sharing
from ..solver.steps import Steps
from ..storage.coroutines import start
from ..storage.results import standing_results
from ..text import day_of, facts, joined, tr, tr_in, tr_plural
from .runner import Job
from .snapshot import action
from .stage import Stage
from .table_games import TableGames
from .wording import moves_fact, score_of

if TYPE_CHECKING:
    from ..analysis.findings import Finding
    from ..formats.challenges import Challenge

_ROWS = {
    "best": tr("Your best before"),
    "coach": tr("The coach"),
    "shortest": tr("Shortest win found"),
    # Translators: a row's heading, beside the move that is most worth a second look.
    "moment": tr("Look at"),
}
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
        found: dict[str, str] = {}
        self._found = found
        self._wins = [game.move_count] * game.won
        start(self._best_before(game), lambda words: found.update(best=words))
        searches: list[tuple[Steps[Any], Callable[[Any], None]]] = [
            (_shortest_steps(game), self._take_shortest),
            (_coach_steps(game), self._take_coachs),
            (_moment_steps(game), self._take_moment),
        ]
        self._jobs = [table.stage.think(steps, done) for steps, done in searches]

    def comparisons(self) -> list[Comparison]:
        """Every row is there from the start, so that no button moves as they fill in."""
        found = dict(self._found or {})
        if "shortest" in found and self._wins:
            found["shortest"] = moves_fact(min(self._wins))
        rows: list[Comparison] = [
            {"label": label, "words": found.get(row, "…")} for row, label in _ROWS.items()
        ]
        if self.moment:
            rows[-1]["intent"] = {"type": "review-moment"}
        if rival := self.rival:
            rows.insert(0, {"label": tr("Your friend"), "words": result_of(rival)})
        return rows

    def offers(self) -> list[Action]:
        if self.rival:
            return [
                action(tr("Both games"), "compare"),
                action(tr("Send yours"), "dialog", name="share"),
            ]
        return [action(tr("Challenge a friend"), "dialog", name="share")]

    async def sharing(self) -> Sharing:
        from ..formats.challenges import Challenge

        game, games, rival = self._table.game, self._table.games, self.rival
        challenge = Challenge(rival, game) if rival else Challenge(game)
        result, day = facts(result_of(game), help_in(game)), games.current.daily
        # Translators: the result is such as "won in 97 moves, with no help".
        words = tr(
            "Porch Swing Solitaire, {rules}: {result}. Can you do better?",
            rules=game.rules.words,
            result=result,
        )
        if rival:
            # Translators: the result is such as "won in 97 moves, with no help".
            words = tr("I took your challenge: {result}. Here are both games.", result=result)
        daily = None
        if day:
            date = day_of(day, with_year=True)
            heading = tr("Porch Swing Solitaire, {date}", date=date)
            if day != games.date:
                heading = tr("Porch Swing Solitaire, {date} (played late)", date=date)
            daily = joined("\n", [heading, joined(" ", [_bar(game), result])])
        return {"words": words, "code": challenge.code, "isAnswer": bool(rival), "daily": daily}

    async def _best_before(self, game: Game) -> str:
        games = self._table.games
        results = await standing_results(games.store)
        own = [one for one in results if one.draw == game.rules.draw and one.id != games.current.id]
        if not (best := min(own, key=lambda one: (-one.home, one.moves), default=None)):
            return tr_in("no earlier result", "none in Draw {draw}", draw=game.rules.draw)
        return _won_in(best.moves) if best.won else _home(best.home)

    def _take_shortest(self, found: int | str) -> None:
        assert self._found is not None
        self._wins += [found] if isinstance(found, int) else []
        self._found["shortest"] = str(found)

    def _take_coachs(self, game: Game) -> None:
        assert self._found is not None
        self._wins += [game.move_count] * game.won
        self._found["coach"] = result_of(game)

    def _take_moment(self, moment: Finding | None) -> None:
        assert self._found is not None
        self.moment = moment
        is_led = self._table.game.help_used.may_be_led
        nothing = tr("not judged after so many peeks") if is_led else tr("no move stands out")
        self._found["moment"] = moment.title if moment else nothing


def result_of(game: Game) -> str:
    if game.rules.for_money:
        return tr("a score of {score}", score=score_of(game))
    if game.won:
        return _won_in(game.move_count)
    return _home(game.position.cards_home)


def help_in(game: Game) -> str:
    used = game.help_used
    if used != HelpUsed(undos=used.undos):
        return tr("with help")
    if used.undos:
        return tr_plural("with {count} undo", "with {count} undos", used.undos)
    return tr("with no help")


def _won_in(moves: int) -> str:
    return tr_plural("won in {count} move", "won in {count} moves", moves)


def _home(cards: int) -> str:
    return tr_plural("{count} card home", "{count} cards home", cards)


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
    if solution.verdict == "lost":
        return tr_in("no win exists", "there is none")
    return tr_in("no win was found", "none")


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
