"""`Task`: something to do on a live table, which answers every move."""

from __future__ import annotations

import random
from collections.abc import Mapping

from ..formats.positions import read_sketch
from ..klondike import Deal, Game, IllegalMove, Memory, Move, Position, Rules
from ..klondike.errors import quoted
from ..klondike.record_reader import has_record, read_record
from ..klondike.rules import require_choice
from ..puzzles.tasks import Brief, Goal, Moves, Replies, moves_in
from ..reporting.formulas import FORMULA, plain_words
from ..scenes.task import TaskScene
from ..studies import Setup
from ..studies.filling import filled_for
from .exercise_widget import Exercise, words_among

Start = int | str | Deal | Game | Position | Memory

_HEIGHT, _STRIP_HEIGHT = 480, 70


class Task(Exercise):
    """A position, and something to do there. Its game counts towards no statistics.

    With only a `line`, the student must find its moves in order. With a `goal`, any way there
    counts. The judge answers each move for which you have no reply.

    Args:
        at: A deal's number, a `Deal`, a `Game` as it stands or its record, a `Position`, or a
            `Memory` or text for `read_position`. Cards that are not named are filled in to suit the
            moves.
        question: What to do, in plain text.
        line: The moves, as in "d 7H-3". **Show me** gives the next one.
        goal: A move to make, such as "3S-f"; or a function that is given the `Game`, and says
            whether the task is done.
        right: What to say when it is done; or replies by the moves of the line, as in
            `{"7H-3": "Good."}`.
        wrong: Replies by wrong move, each for the first point at which it can be made. For a later
            point, put the move before it in the key too. Or one reply for them all.
        after, rules: Moves to make before the task begins; and the `Rules` for a deal.
        seen_cards: Whether to show the stock cards that have gone by.
        name: Under which it is marked as done. With none, new words make it a new task.
        height: As for `Table`.

    Attributes:
        status: A read-only trait: "open", "on the way", "astray" from the line, "wrong" or "right".
        play(move): As if by hand, in place of a wrong move. An illegal one raises `IllegalMove`.
        game: A new `Game` that stands where the task begins.
    """

    def __init__(
        self,
        at: Start,
        question: str,
        *,
        line: Moves = (),
        goal: Move | str | Goal | None = None,
        right: Replies = "",
        wrong: Replies = "",
        after: Moves = (),
        rules: Rules | None = None,
        seen_cards: bool = False,
        name: str | None = None,
        height: int | None = None,
    ) -> None:
        for words in words_among(question, right, wrong):
            if formula := FORMULA.search(plain_words(words)):
                raise ValueError(
                    f"A task's words are plain text. Put {formula[0]} in the prose or a Question."
                )
        question, right, wrong = plain_words(question), _plain(right), _plain(wrong)
        require_choice("seen_cards", seen_cards, (True, False))
        aim = goal if goal is None or callable(goal) else Move(goal)
        self._game = game_for(at, rules, moves_in(after), moves_in(line), wrong)
        self._brief = brief = Brief(
            as_shown(self._game, seen_cards), question, moves_in(line), aim, right, wrong
        )
        self._set_up(
            lambda stage: TaskScene(stage, brief, seen_cards),
            question,
            name,
            brief.start.record,
            height or _HEIGHT + _STRIP_HEIGHT * seen_cards,
        )

    @property
    def game(self) -> Game:
        return self._game.copy()

    def play(self, move: Move | str) -> None:
        with self._stage.changing():
            if not self._stage.scenes:
                raise IllegalMove("This task is closed.")
            self._scene.play(move)

    @property
    def _scene(self) -> TaskScene:
        assert isinstance(self._exercising, TaskScene)
        return self._exercising


def _plain(replies: Replies) -> Replies:
    if isinstance(replies, str):
        return plain_words(replies)
    return {moves: plain_words(reply) for moves, reply in replies.items()}


def game_for(
    at: Start,
    rules: Rules | None,
    after: tuple[Move, ...],
    line: tuple[Move, ...] = (),
    wrong: Replies = "",
) -> Game:
    """The game as it stands when the task begins."""
    if isinstance(at, str) and has_record(at):
        at = read_record(at)
    elif isinstance(at, str):
        at = read_sketch(at, rules).with_idle_tops(random.Random(0)).memory()
    if isinstance(at, int | Deal):
        game = Game(at if isinstance(at, Deal) else Deal.numbered(at), rules)
    elif isinstance(at, Memory):
        slips = map(moves_in, wrong) if isinstance(wrong, Mapping) else ()
        lines = [after + moves for moves in (line, *slips)]
        game = next(filled_for(Setup.of(at), lines).fillings()).game
    elif isinstance(at, Game | Position):
        game = at.copy() if isinstance(at, Game) else Game.from_position(at)
    else:
        raise TypeError(
            f"A task starts from a deal's number, a game or a position, not {quoted(at)}."
        )
    if rules not in (None, game.rules):
        raise ValueError(f"That game has its own rules, {game.rules}; they cannot be changed.")
    for number, move in enumerate(after, 1):
        if refusal := game.position.why_illegal(move):
            raise IllegalMove(f"Move {number} of after, {move}, cannot be played. {refusal}")
        game.play(move)
    return game


def as_shown(game: Game, seen_cards: bool) -> Game:
    """A game from there, for one who has not seen the moves before. The judge goes by that."""
    memory = game.memory if seen_cards else Memory.of_view(game.position.view)
    return Setup.where(game, memory).game
