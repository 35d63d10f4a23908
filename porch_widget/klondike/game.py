"""A game: a start and the moves that stand, with undo and redo."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from ..text import ENGLISH, facts, in_language, tr, tr_in, tr_plural
from .deals import Deal, Selection
from .errors import IllegalMove, is_whole, quoted
from .finishing import finishing_moves
from .memory import Memory
from .moves import Move
from .pictures import picture_html
from .piles import Pile
from .position import Position
from .record import CODES, FINISH, HelpUsed, write_record
from .rules import Rules
from .scoring import opening_score, score_after
from .stuck import is_stuck
from .view import View


class _Step(NamedTuple):
    """A position, and all that the way to it decided."""

    move: Move | None
    position: Position
    score: int | None
    idle_passes: int
    played_this_pass: bool
    passed_a_card: bool
    seen: int
    """One bit, by `Card.index`, for each card that has been readable on the waste."""
    automatic: bool = False
    """Played by `finish`, and so undone together with the move before."""

    @property
    def view(self) -> View:
        return self.position.view_after(self.idle_passes, self.played_this_pass, self.passed_a_card)

    @property
    def memory(self) -> Memory:
        seen, position = self.seen, self.position
        stock = [card if seen >> card.index & 1 else None for card in position.stock]
        waste = [card if seen >> card.index & 1 else None for card in position.waste]
        return Memory(self.view, tuple(stock), tuple(waste))


class Game:
    """A `deal` under some `rules`, and the moves that stand: `Game(Deal.numbered(815))`.

    Attributes:
        from_position(position): A game that starts there.
        play(move), undo(), redo(), legal_moves(), copy(): An illegal move raises `IllegalMove`.
        finish(): Sends every card home, where moves home and turns are enough.
        after(move_count): A copy, as it stood after so many moves.
        deal, rules, start, moves, move_count, score, won, stuck: How it began and how it stands.
        position, view, memory: Every card; what is showing; and that, with the stock cards seen.
        selection: How the deal was picked: "winnable", "daily", a grade, or None.
        record: The game as one line, for `read_game`.
        help_used: Its `hints`, `coach`, `peeks`, `undos` and `seen_cards`.
    """

    _stuck: tuple[Position, bool] | None = None
    _spelled: tuple[int, _Step | None, str] = 0, None, ""
    """The move count, the last step and the moves of the record that was last written."""

    def __init__(self, deal: Deal, rules: Rules | None = None) -> None:
        if not isinstance(deal, Deal):
            raise TypeError(f"A game needs a Deal, such as Deal.numbered(815), not {quoted(deal)}.")
        self._begin(deal, deal.position(rules))

    @classmethod
    def from_position(cls, position: Position) -> Game:
        """A game that starts from any position. Its `deal` is None."""
        if not isinstance(position, Position):
            raise TypeError(f"A Position is needed, such as game.position, not {quoted(position)}.")
        game = cls.__new__(cls)
        game._begin(None, position)
        return game

    @classmethod
    def _remembering(cls, memory: Memory, position: Position, score: int | None) -> Game:
        """A game from `position`, for a player who comes to it with this memory and score."""
        game, view = cls.from_position(position), memory.view
        first = game._steps[0]
        game._steps[0] = first._replace(
            score=first.score if None in (score, first.score) else score,
            idle_passes=view.idle_passes,
            played_this_pass=view.played_this_pass,
            passed_a_card=view.passed_a_card,
            seen=first.seen | _bits(tuple(filter(None, memory.stock + memory.waste))),
        )
        return game

    def _begin(self, deal: Deal | None, start: Position) -> None:
        self._deal = deal
        # A pass joined part-way is not a whole one, so it must not count as idle.
        joined_late = bool(start.waste)
        score = opening_score(start)
        self._steps = [_Step(None, start, score, 0, joined_late, False, _readable(start))]
        self._undone: list[list[_Step]] = []
        self.help_used = HelpUsed()
        self._watchers: list[Callable[[], None]] = []
        """Called after each change, so that a table follows a game that is played from a cell."""

    def __getstate__(self) -> dict[str, object]:
        return {**self.__dict__, "_watchers": []}

    def _changed(self) -> None:
        for watcher in tuple(self._watchers):
            watcher()

    @property
    def deal(self) -> Deal | None:
        return self._deal

    @property
    def selection(self) -> Selection | None:
        """How the deal was picked: "winnable", "daily" or a grade. None for any shuffle."""
        return self._deal.selection_under(self.rules) if self._deal else None

    @property
    def start(self) -> Position:
        return self._steps[0].position

    @property
    def position(self) -> Position:
        return self._steps[-1].position

    @property
    def rules(self) -> Rules:
        return self.start.rules

    @property
    def moves(self) -> list[Move]:
        """The moves that stand, in order."""
        return [step.move for step in self._steps if step.move is not None]

    @property
    def move_count(self) -> int:
        return len(self._steps) - 1

    @property
    def score(self) -> int | None:
        """None where the rules keep no score."""
        return self._steps[-1].score

    @property
    def won(self) -> bool:
        return self.position.won

    @property
    def stuck(self) -> bool:
        """Whether no run of moves can turn up a card, play from the waste or get more home."""
        # The table and its save both ask after every move.
        position, known = self.position, self._stuck
        if known is None or known[0] is not position:
            known = self._stuck = position, is_stuck(position)
        return known[1]

    @property
    def view(self) -> View:
        """What is showing, and how the latest passes went."""
        return self._steps[-1].view

    @property
    def memory(self) -> Memory:
        """The view, and the stock cards that have gone by in the moves that stand."""
        return self._steps[-1].memory.dealt_from(self._deal)

    def _has_seen(self, pile: Pile) -> bool:
        """Whether all these cards have been readable on the waste."""
        return not _bits(pile) & ~self._steps[-1].seen

    def decisions(self, first: int = 0) -> Iterator[tuple[Memory, Move]]:
        """Each move from this index on, with what the player knew before it."""
        for before, step in pairwise(self._steps[first:]):
            assert step.move is not None
            yield before.memory.dealt_from(self._deal), step.move

    def _positions(self) -> list[Position]:
        """The one before each move. For where `decisions` would be too slow."""
        return [step.position for step in self._steps[:-1]]

    @property
    def record(self) -> str:
        """The start, rules, moves and help used, as one line that `read_game` reads."""
        start = self.deal or self.start
        return write_record(start, self.rules, self.help_used, self._spell_moves())

    def _spell_moves(self) -> str:
        """A table saves after every move, so only the moves since the last record are spelled."""
        count, last, spelling = self._spelled
        steps = self._steps[count:]  # Read once, as a table may be playing on another thread.
        if not steps or steps[0] is not last:
            count, steps, spelling = 0, self._steps[:], ""
        for before, step in pairwise(steps):
            assert step.move is not None
            spelling += FINISH * (before.automatic != step.automatic) + CODES[step.move]
        self._spelled = count + len(steps) - 1, steps[-1], spelling
        return spelling

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def legal_moves(self) -> list[Move]:
        return self.position.legal_moves()

    def play(self, move: Move | str) -> None:
        """Play a move. An illegal one raises `IllegalMove`, saying why, and changes nothing."""
        self._advance(Move(move), automatic=False)
        self._changed()

    def _advance(self, move: Move, automatic: bool) -> None:
        self._steps.append(_following(self._steps[-1], move, automatic))
        self._undone.clear()

    def finish(self) -> list[Move]:
        """Complete the game if moves home and turns are enough, and return those moves.

        One undo takes back the finish together with the move before it.
        """
        moves = finishing_moves(self.position) or []
        for move in moves:
            self._advance(move, automatic=True)
        if moves:
            self._changed()
        return moves

    def _finish_bounds(self) -> list[int]:
        """The indexes into `moves` at which play passes from the player to `finish`, or back."""
        pairs = enumerate(pairwise(self._steps))
        return [index for index, (one, other) in pairs if one.automatic != other.automatic]

    def undo(self) -> None:
        """Take back the last move, and its points. Raises `IllegalMove` if there is none."""
        if not self.move_count:
            raise IllegalMove(tr("There is no move to undo."))
        first = self.move_count
        while first > 1 and self._steps[first].automatic:
            first -= 1
        self._undone.append(self._steps[first:])
        del self._steps[first:]
        self.help_used = replace(self.help_used, undos=self.help_used.undos + 1)
        self._changed()

    def redo(self) -> None:
        """Play again what `undo` last took back. Raises `IllegalMove` if there is nothing."""
        if not self._undone:
            raise IllegalMove(tr("There is no move to redo."))
        self._steps += self._undone.pop()
        self._changed()

    def after(self, move_count: int) -> Game:
        """A separate game: this one as it stood after that many moves."""
        if not is_whole(move_count, 0, self.move_count):
            raise ValueError(
                f"This game has moves 0 to {self.move_count}, not {quoted(move_count)}."
            )
        game = Game.from_position(self.start)
        game._deal, game._steps = self._deal, self._steps[: move_count + 1]
        game.help_used = self.help_used
        return game

    def copy(self) -> Game:
        """A separate game with the same moves."""
        return self.after(self.move_count)

    def __str__(self) -> str:
        # A table prints its pass only where passes are limited.
        number = self.position.pass_number
        passes = f", pass {number}" * (number > 1 and not self.rules.passes)
        return f"{in_language(self.summary, ENGLISH)}{passes}\n{self.position}"

    def __repr__(self) -> str:
        return f"<Game: {in_language(self.summary, ENGLISH)}>"

    def _repr_html_(self) -> str:
        return picture_html(self.view, caption=self.summary)

    @property
    def summary(self) -> str:
        """The game in a few words: "deal 815, Draw 1, 3 moves, 1 home"."""
        number = self.deal.number if self.deal else None
        # Translators: How many cards are on the foundations.
        home = tr_plural("{count} home", "{count} home", self.position.cards_home)
        return facts(
            tr("deal {number}", number=str(number)) if number else None,
            self.rules.words,
            tr_plural("{count} move", "{count} moves", self.move_count),
            None if self.score is None else tr("score {score}", score=str(self.score)),
            tr_in("a game", "won") if self.won else home,
        )


def _following(step: _Step, move: Move, automatic: bool) -> _Step:
    before = step.position
    after = before.play(move)
    score = None if step.score is None else score_after(step.score, before, move, after)
    if move.card is not None:
        idle, played, passed = 0, True, step.passed_a_card
    elif before.stock:
        idle, played = step.idle_passes, step.played_this_pass
        passed = step.passed_a_card or any(map(before.has_a_place, before.waste[-1:]))
    else:
        idle, played, passed = 0 if step.played_this_pass else step.idle_passes + 1, False, False
    return _Step(move, after, score, idle, played, passed, step.seen | _readable(after), automatic)


def _readable(position: Position) -> int:
    return _bits(position.waste[-position.rules.draw :])


def _bits(pile: Pile) -> int:
    bits = 0
    for card in pile:
        bits |= 1 << card.index
    return bits
