"""Finding the puzzles in a game: the decisions at which another move was clearly better."""

from typing import NamedTuple

from ..advice.coaching import trials_steps
from ..advice.habits import Theme
from ..advice.judging.odds import coach_plays_steps, compare_steps
from ..advice.mistakes import spot_mistake
from ..advice.purposes import purpose
from ..advice.terms import can_be_undone
from ..analysis.effort import Effort, usual_effort
from ..klondike import Game, Memory, Move, Position
from ..klondike.errors import quoted
from ..klondike.record import HelpUsed
from ..klondike.record_reader import read_record
from ..solver import verdict_steps
from ..solver.steps import Steps, run_to_end
from .difficulty import rating_of
from .listing import Listing
from .plans import distinct_moves
from .problem import Chances, Problem, listing_of
from .proof import gains_nothing, shown_of
from .wording import Price

_LEAST_GAP = 0.05
"""More than a judge asks, so that the move played is never a close call."""
_SCREENS = (32, 128)
_MOST_CHOICES = 400
"""A game can hold 20,000 moves, and nobody would wait for them all."""


class _Found(NamedTuple):
    gap: float
    listing: Listing


def find_puzzles(game: Game | str) -> list[Problem]:
    """The mistakes of a game or its record as puzzles, the costliest first.

    In each, the move played is the tempting one, and is clearly worse than the answer both by
    what the player had seen and by what the puzzle shows.
    """
    if isinstance(game, str):
        game = read_record(game)
    if not isinstance(game, Game):
        raise TypeError(f"Puzzles are found in a Game or its record, not {quoted(game)}.")
    return list(map(Problem, run_to_end(listings_steps(game))))


def listings_steps(game: Game) -> Steps[list[Listing]]:
    """`find_puzzles`, in steps."""
    effort, choices = usual_effort(), 0
    found: dict[tuple[object, ...], _Found] = {}
    for index, (memory, played) in enumerate(game.decisions()):
        yield None
        rivals = _rivals(memory, played, effort)
        choices += bool(rivals)
        if choices > _MOST_CHOICES:
            break
        better = yield from _better_steps(memory, played, rivals, effort)
        # The same chance is often missed again and again, and makes one puzzle.
        chance = better and (better.card, played.card, memory.view.face_down)
        if better and chance and chance not in found:
            puzzle = yield from _puzzle_steps(game.after(index), better, played, effort)
            found |= {chance: puzzle} if puzzle else {}
    return [puzzle.listing for puzzle in sorted(found.values(), key=lambda one: -one.gap)]


def _rivals(memory: Memory, played: Move, effort: Effort) -> list[Move]:
    if can_be_undone(memory.view, played):
        return []
    others = distinct_moves(memory.view, played)[1:]
    if others and effort.reduced:
        mistake = spot_mistake(memory, played)
        return [mistake.better] if mistake else []
    return [move for move in others if not _is_idle(memory, move)]


def _is_idle(memory: Memory, move: Move) -> bool:
    to_and_fro = move.card and (memory.view.is_home(move.card) or memory.view.card_under(move.card))
    return bool(to_and_fro and move.column) and not purpose(memory, move)


def _better_steps(
    memory: Memory, played: Move, rivals: list[Move], effort: Effort
) -> Steps[Move | None]:
    """The rival that looks best, if at a glance any looks well ahead and breaks no habit."""
    for guesses in _SCREENS if rivals else ():
        trials = yield from trials_steps(memory, (played, *rivals), min(guesses, effort.glance))
        chances = {move: trial.chance for move, trial in trials.items()}
        rivals = [move for move in rivals if chances[move] - chances[played] >= _LEAST_GAP / 2]
        # A turn often keeps every chance only because the right move can still be played after it.
        rivals.sort(key=lambda move: _LEAST_GAP * move.is_turn - chances[move])
        if not rivals:
            return None
    return next((move for move in rivals if not spot_mistake(memory, move)), None)


def _puzzle_steps(game: Game, answer: Move, played: Move, effort: Effort) -> Steps[_Found | None]:
    memory, position = game.memory, game.position
    known = yield from compare_steps(memory, played, answer, effort.scrutiny)
    if known.gap < _LEAST_GAP or (yield from coach_plays_steps(memory, played)):
        return None
    # The stock is shown only if the table alone does not tell, and the player had seen it all.
    for shows_stock in (False, True)[: 1 + memory.has_seen_stock]:
        shown = shown_of(position, shows_stock).dealt_from(game.deal)
        odds = yield from compare_steps(shown, played, answer, effort.scrutiny)
        if odds.gap >= _LEAST_GAP and not gains_nothing(shown, answer):
            break
    else:
        return None
    if not (chances := (yield from _chances_steps(shown, answer, effort))):
        return None
    trials = yield from trials_steps(shown, [move for move, _ in chances], effort.scrutiny)
    rating = rating_of(position, (answer,), trials)
    cost = yield from _cost_steps(position, answer, played, effort)
    mistake = spot_mistake(shown, played, beside=answer)
    theme: Theme | None = mistake.kind if mistake else None
    # The same decision is then the same puzzle, whatever help the rest of its game had.
    game.help_used = HelpUsed()
    name = f"move-{game.move_count + 1}"
    listing = listing_of(name, theme, game, shows_stock, rating, cost, (answer,), played, chances)
    return _Found(odds.gap, listing)


def _chances_steps(shown: Memory, answer: Move, effort: Effort) -> Steps[Chances]:
    """After the answer and each clearly worse move; none if a move is clearly better."""
    worse, best = [], 0.0
    for move in distinct_moves(shown.view, answer)[1:]:
        odds = yield from compare_steps(shown, move, answer, effort.scrutiny)
        if odds.gap < 0:
            return ()
        best = odds.rival.chance
        worse += [(move, odds.own.chance)] * (odds.gap > 0)
    return ((answer, best), *worse)


def _cost_steps(position: Position, answer: Move, played: Move, effort: Effort) -> Steps[Price]:
    if (yield from verdict_steps(position.play(answer), effort.proof_nodes)) != "winnable":
        return "odds"
    costs: dict[str, Price] = {"lost": "game", "winnable": "chances", "undecided": "odds"}
    return costs[(yield from verdict_steps(position.play(played), effort.proof_nodes))]
