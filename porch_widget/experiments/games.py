"""One strategy playing one deal, and the ways in which that can end."""

import traceback
import unicodedata
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from ..formats import read_deal, read_game
from ..klondike import Deal, Game, IllegalMove, Move, Position, Rules
from ..klondike.errors import quoted
from .random_numbers import chance_seeded_by
from .strategies import AnyStrategy, Unfit, strategy_of, wants_memory

MOST_IDLE_MOVES = 200
"""A game ends after this many moves with no card turned up, taken from the waste or newly home."""

_LONGEST_MESSAGE = 300

OnMove = Callable[[Move], None]


class Ending(StrEnum):
    WON = "won"
    GAVE_UP = "gave up"
    STUCK = "stuck"
    WANDERED = "wandered"
    # The faults:
    RAISED = "raised"
    ILLEGAL = "illegal move"
    CIRCLES = "circles"
    TIMED_OUT = "timed out"
    CRASHED = "crashed"


class Played(NamedTuple):
    game: Game
    ending: Ending
    fault: str = ""
    """What the strategy did wrong, in words that follow its name."""


@dataclass(frozen=True, slots=True)
class Fault:
    """A game that a strategy lost by doing something wrong.

    Attributes:
        strategy, deal, kind, text, position, game: The kind is the game's ending.
    """

    strategy: str
    deal: Deal
    kind: str
    """"raised", "illegal move", "circles", "timed out" or "crashed"."""
    text: str
    record: str
    """The game as far as the fault."""

    @property
    def game(self) -> Game:
        return read_game(self.record)

    @property
    def position(self) -> Position:
        """Where the strategy went wrong."""
        return self.game.position

    def __str__(self) -> str:
        return f"{self.strategy}, {fault_report(self.game, self.text)}"

    def __repr__(self) -> str:
        return f"<Fault: {self.strategy} on {_deal_name(self.deal)}, {self.kind}>"


def fault_report(game: Game, text: str) -> str:
    place = f"on {_deal_name(game.deal)} at move {game.move_count + 1}"
    return f"{place}, {text}\n{game.position}"


def _deal_name(deal: Deal | None) -> str:
    return f"deal {deal.number}" if deal and deal.number else f"the deal {str(deal)[:11]}…"


def play(strategy: str | AnyStrategy, deal: int | str | Deal, rules: Rules | None = None) -> Game:
    """Let a strategy play one deal to its end, here in this process, and return the game.

    What the strategy raises is passed on, and so is `IllegalMove`, with the position as a note.
    Going round in circles gives a warning.
    """
    deal = read_deal(deal)
    game = Game(deal, rules)
    chooser = strategy_of(strategy)
    with chance_seeded_by(deal):
        try:
            played = play_on(game, chooser)
        except Exception as error:
            error.add_note(fault_report(game, "in this position:"))
            raise
    if played.fault:
        warnings.warn(f"The strategy, {fault_report(played.game, played.fault)}", stacklevel=2)
    return played.game


def play_guarded(
    strategy: AnyStrategy, deal: Deal, rules: Rules, on_move: OnMove | None = None
) -> Played:
    """Play a deal to its end, whatever the strategy does wrong."""
    game = Game(deal, rules)
    with chance_seeded_by(deal):
        try:
            return play_on(game, strategy, on_move)
        except _BadChoice as error:
            return Played(game, Ending.ILLEGAL, str(error))
        except (Exception, SystemExit) as error:
            return Played(game, Ending.RAISED, plain(_describe(error)))


class _BadChoice(IllegalMove):
    """The strategy's answer was refused, as against an `IllegalMove` raised inside it."""


def play_on(game: Game, strategy: AnyStrategy, on_move: OnMove | None = None) -> Played:
    """Let a strategy finish a game. What it raises is passed on."""
    remembers = wants_memory(strategy)
    most_home = waited = 0
    while not (before := game.position).won:
        if not before.can_turn and not before.legal_moves():
            return Played(game, Ending.STUCK)
        answer = strategy(game.memory if remembers else game.view)
        choice = getattr(answer, "move", answer)
        if choice is None:
            return Played(game, Ending.GAVE_UP)
        if not isinstance(choice, Move | str):
            raise _BadChoice(f"returned a {type(choice).__name__}, not a move or None.")
        try:
            game.play(choice)
        except IllegalMove as error:
            raise _BadChoice(f"played {quoted(str(choice))}, which is illegal. {error}") from None
        if on_move:
            on_move(choice if isinstance(choice, Move) else game.moves[-1])
        after = game.position
        got_on = (
            after.cards_home > most_home
            or after.face_down != before.face_down
            or len(after.stock) + len(after.waste) < len(before.stock) + len(before.waste)
        )
        most_home = max(most_home, after.cards_home)
        waited = 0 if got_on else waited + 1
        if waited == MOST_IDLE_MOVES:
            return _getting_nowhere(game)
    return Played(game, Ending.WON)


def _getting_nowhere(game: Game) -> Played:
    """Tell a game with nothing left to do from aimless play, and that from a loop."""
    moves = game.moves
    period = _period(moves[-MOST_IDLE_MOVES * 3 // 4 :])
    if period is None:
        return Played(game, Ending.STUCK if game.stuck else Ending.WANDERED)
    end = len(moves)
    while end > period and moves[end - 1] is moves[end - 1 - period]:
        end -= 1
    loop = moves[end - period : end]
    only_turns = loop == [Move.TURN]
    # One round of the loop is kept, for a replay to show.
    kept = game.after(end)
    if only_turns and game.stuck:
        return Played(kept, Ending.STUCK)
    if only_turns:
        how = "from here it only turns the stock. Return None to give a game up."
    else:
        how = f"from here it repeats {' '.join(map(str, loop))}."
    return Played(kept, Ending.CIRCLES, f"went round in circles: {how}")


def _period(moves: list[Move]) -> int | None:
    return next((n for n in range(1, len(moves) // 2 + 1) if moves[n:] == moves[:-n]), None)


def plain(text: str) -> str:
    """Someone's text, less what a terminal would obey and what no file could hold."""
    return "".join(" " if unicodedata.category(sign) in ("Cc", "Cs") else sign for sign in text)


def _describe(error: BaseException) -> str:
    if isinstance(error, Unfit):
        return str(error)[:_LONGEST_MESSAGE]
    message = traceback.format_exception_only(error)[0].strip().partition("\n")[0]
    frames = [
        (frame.f_code.co_name, line)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if not str(frame.f_globals.get("__name__")).startswith("porch_widget.")
    ]
    place = " (in {}, line {})".format(*frames[-1]) if frames else ""
    return f"raised {message[:_LONGEST_MESSAGE]}{place}."
