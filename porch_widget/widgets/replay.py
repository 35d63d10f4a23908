"""`Replay`: the widget that steps through a game."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeVar

from ..english import counted
from ..klondike import Card, Deal, Game, Move, Position
from ..klondike.errors import is_whole, quoted
from ..puzzles import Problem
from ..scenes.help import KINDS_OF_HELP, checked_names
from ..scenes.lines import DealtLine, Line
from ..scenes.play import play_on
from ..scenes.replay import ReplayScene, lines_of
from ..scenes.stage import Stage
from .base import SceneWidget

Moves = Iterable[Move | str] | str | Game
Notes = Mapping[int, str]
Highlights = Mapping[int, Iterable[Card | str] | str]
_Value = TypeVar("_Value")


class Replay(SceneWidget):
    """A game to step through, with notes, or two lines of play side by side.

    Stepping happens in the page, so it works while a cell runs, and Python does not know which move
    is showing. Hidden cards that never turn up are sent only while Face-down is on.

    Args:
        start: A `Game` or its record, a `Position`, a `Deal` or a puzzle's `Problem`. Alone, a game
            shows its moves, a deal its dealing, and a problem both of its lines.
        moves: Up to 20,000, to play on from `start`: `Move`s, or text such as "d 7H-3".
        versus: A second line: more moves, or a game with the same start and rules.
        titles: A title, or one for each line.
        notes, highlights: By move, with 0 for the start: `{3: "text"}` and `{3: "7H 8S"}`. For two
            lines, a pair of each.
        at: The move to open on.
        face_down: Whether to open with the hidden cards shown.
        help, height, layout: As for `Table`. Without "peek" there is no Face-down switch.

    Attributes:
        go_to(move): Shows the position after so many moves.
        game: A copy of the game at the end of the first line.
    """

    def __init__(
        self,
        start: Game | str | Position | Deal | Problem,
        moves: Moves | None = None,
        versus: Moves | None = None,
        *,
        titles: str | Sequence[str] = (),
        notes: Notes | Sequence[Notes] | None = None,
        highlights: Highlights | Sequence[Highlights] | None = None,
        at: int | None = None,
        face_down: bool = False,
        help: Iterable[str] = KINDS_OF_HELP,
        height: int | None = None,
        layout: Any = None,
    ) -> None:
        help = checked_names("help", help, KINDS_OF_HELP)
        if face_down and "peek" not in help:
            raise ValueError('Showing the face-down cards is a peek, so help must hold "peek".')
        lines = _lines(start, moves, versus)
        _name(lines, titles)
        all_notes = _for_each_line("notes", notes, lines)
        all_lit = _for_each_line("highlights", highlights, lines)
        for line, texts, lit in zip(lines, all_notes, all_lit, strict=True):
            line.annotate(
                {step: str(text) for step, text in texts.items()},
                {step: list(map(Card, _listed(cards))) for step, cards in lit.items()},
            )
        if at is None:
            at = 1 if isinstance(start, Problem) else 0
        stage = Stage(self, height)
        self._scene = ReplayScene(
            stage, lines, play_on, help, _step("at", at, max(map(len, lines)))
        )
        self._scene.face_down = bool(face_down)
        self._start(stage, self._scene, **({} if layout is None else {"layout": layout}))

    @property
    def game(self) -> Game:
        """A copy of the game at the end of the line, or of the first line of two."""
        return self._scene.lines[0].game.copy()

    def go_to(self, move: int) -> None:
        """Show the position after this many moves."""
        step = _step("move", move, self._scene.last_step)
        with self._stage.changing():
            self._scene.go_to(step)
            if self._stage.scenes:
                self._stage.go_back(to=self._scene)

    def __repr__(self) -> str:
        first, *others = self._scene.lines
        deal = first.game.deal
        parts = [f"deal {deal.number}"] if deal and deal.number else []
        if isinstance(first, DealtLine):
            parts.append("dealt by rows")
        else:
            beside = "".join(f" beside {len(other)}" for other in others)
            parts += [str(first.game.rules), counted(len(first), "move") + beside]
        return f"<Replay: {', '.join(parts)}>"


def game_in(source: object, widget: str) -> Game:
    """The game that a `Game`, or the text of its record, stands for."""
    if isinstance(source, Game):
        return source
    if not isinstance(source, str):
        raise TypeError(f"{widget} needs a Game or its record, not {quoted(source)}.")
    from ..formats import read_game

    return read_game(source)


def _lines(start: object, moves: Moves | None, versus: Moves | None) -> list[Line]:
    alone = moves is None and versus is None
    if isinstance(start, Problem):
        if alone:
            return lines_of(start)
        start = start.game
    elif isinstance(start, Deal):
        if alone:
            return [DealtLine(start)]
        start = Game(start)
    elif isinstance(start, Position):
        start = Game.from_position(start)
    elif not isinstance(start, Game | str):
        raise TypeError(
            "A replay starts from a Game, a record, a Position, a Deal or a Problem, "
            f"not {quoted(start)}."
        )
    game = game_in(start, "A replay")
    if moves is None:
        game, moves = game.after(0), game.moves
    return [_line(game, each) for each in (moves, versus) if each is not None]


def _line(start: Game, moves: Moves) -> Line:
    from ..klondike.record_reader import has_record

    if isinstance(moves, Game) or (isinstance(moves, str) and has_record(moves)):
        game = game_in(moves, "A replay")
        if game.start != start.position:
            raise ValueError("The games of a replay must share their start and their rules.")
        return Line.of_game(game)
    if not isinstance(moves, Iterable):
        raise TypeError(f'Moves are a list, or text such as "d 7H-3"; not {quoted(moves)}.')
    return Line(start, _listed(moves))


def _listed(items: Iterable[_Value] | str) -> Iterable[_Value | str]:
    if isinstance(items, str):
        return items.split()
    return items if isinstance(items, Iterable) else [items]


def _name(lines: list[Line], titles: str | Sequence[str]) -> None:
    if not isinstance(titles, Iterable):
        raise TypeError(f"titles must be text, or a pair of texts, not {quoted(titles)}.")
    titles = [titles] if isinstance(titles, str) else list(titles)
    if len(titles) not in (0, len(lines)):
        raise ValueError(f"titles must name each line: there are {len(lines)}, not {len(titles)}.")
    for line, title in zip(lines, titles, strict=False):
        line.title = str(title)


def _for_each_line(
    name: str,
    given: Mapping[int, _Value] | Sequence[Mapping[int, _Value]] | None,
    lines: list[Line],
) -> list[dict[int, _Value]]:
    if given is None:
        return [{} for _ in lines]
    each = list(given) if isinstance(given, Sequence) else [given]
    if len(each) != len(lines) or not all(isinstance(one, Mapping) for one in each):
        wanted = "a pair of dictionaries, one a line" if len(lines) > 1 else "a dictionary"
        raise ValueError(f"{name} must be {wanted}, by the number of the move.")
    return [
        {_step(f"A key of {name}", step, len(line)): value for step, value in one.items()}
        for one, line in zip(each, lines, strict=True)
    ]


def _step(name: str, value: int, last: int) -> int:
    if not is_whole(value, 0, last):
        raise ValueError(f"{name} must be a move's number from 0 to {last}, not {quoted(value)}.")
    return int(value)
