"""Checking what a `Replay` is given, and making a study of it."""

from __future__ import annotations

import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import TypeVar

from ..formats import read_game
from ..formats.positions import is_position, read_sketch
from ..klondike import Card, Deal, Game, IllegalMove, Memory, Move, Position
from ..klondike.errors import is_whole, quoted
from ..klondike.record import MOST_MOVES
from ..klondike.record_reader import has_record
from ..puzzles import Problem
from ..scenes.puzzle_lines import GivenLines, lines_of
from ..scenes.snapshot import Note
from ..scenes.studying import Side
from ..studies import Node, Setup, Study, is_study, read_study
from ..studies.filling import filled_for

Moves = Iterable[Move | str] | str | Game
Notes = Mapping[int, str]
Highlights = Mapping[int, Iterable[Card | str] | str]
_Value = TypeVar("_Value")
_Written = dict[int, tuple[str | None, list[Card] | None]]
"""By step, a note and the cards to light; None for one that is left as it is."""


def game_in(source: object, widget: str) -> Game:
    """The game that a `Game`, or the text of its record, stands for."""
    if isinstance(source, Game):
        return source
    if not isinstance(source, str):
        raise TypeError(f"{widget} needs a Game or its record, not {quoted(source)}.")
    return read_game(source)


def given_lines(start: object, moves: Moves | None, versus: Moves | None) -> GivenLines:
    alone = moves is None and versus is None
    if isinstance(start, str) and is_study(start):
        if not alone:
            raise ValueError("A study has its own moves, and takes no others.")
        study = read_study(start)
        return GivenLines(study, [study.root.end], study.root.end.game)
    if isinstance(start, Problem) and alone:
        return lines_of(start)
    if isinstance(start, str) and is_position(start):
        sketch = read_sketch(start)
        start = (sketch if alone else sketch.with_idle_tops(random.Random(0))).memory()
    if isinstance(start, Memory):
        lines = [_moves_in(each) for each in (moves or (), versus) if each is not None]
        study = Study(filled_for(Setup.of(start), lines))
        ends = [_line(study, line) for line in lines]
        return GivenLines(study, ends, ends[0].game)
    game = _game_at(start)
    if moves is None:
        game, moves = game.after(0), game
    lines = [_moves_from(game, each) for each in (moves, versus) if each is not None]
    study = Study.from_here(game)
    ends = [_line(study, line) for line in lines]
    game = game.copy()
    for move in lines[0]:
        game.play(move)
    return GivenLines(study, ends, game)


def _game_at(start: object) -> Game:
    if isinstance(start, Problem):
        return start.game
    if isinstance(start, Deal):
        return Game(start)
    if isinstance(start, Position):
        return Game.from_position(start)
    if not isinstance(start, Game | str):
        raise TypeError(
            "A replay starts from a Game, a record, a study, a Memory, a Position, a Deal or a "
            f"Problem, not {quoted(start)}."
        )
    return game_in(start, "A replay")


def _moves_from(start: Game, moves: Moves) -> list[Move]:
    if isinstance(moves, Game) or (isinstance(moves, str) and has_record(moves)):
        game = game_in(moves, "A replay")
        if game.start != start.position:
            raise ValueError("The games of a replay must share their start and their rules.")
        return game.moves
    return _moves_in(moves)


def _moves_in(moves: Moves) -> list[Move]:
    if not isinstance(moves, Iterable):
        raise TypeError(f'Moves are a list, or text such as "d 7H-3"; not {quoted(moves)}.')
    line: list[Move] = []
    for move in _listed(moves):
        if len(line) == MOST_MOVES:
            raise ValueError(f"A replay holds at most {MOST_MOVES:,} moves.")
        with _at_move(len(line) + 1):
            line.append(Move(move))
    return line


def _line(study: Study, moves: list[Move]) -> Node:
    """Each line has nodes of its own, for its own notes, even where it begins as the other does."""
    node = study.root
    for move in moves:
        with _at_move(node.depth + 1):
            node = study.play(node, move, apart=True)
    return node


@contextmanager
def _at_move(number: int) -> Iterator[None]:
    try:
        yield
    except IllegalMove as error:
        raise IllegalMove(f"Move {number} cannot be played: {error}") from None


def annotated(
    given: GivenLines, names: list[str | None], written: list[_Written]
) -> tuple[Side, Side] | None:
    """Put titles and notes in the study. Of two lines, each has its own note for the start."""
    study, sides = given.study, []
    is_pair = len(given.ends) > 1
    for place, (end, name, own) in enumerate(zip(given.ends, names, written, strict=True)):
        path, side = end.path, given.sides[place] if given.sides else Side("", end)
        for step, (text, lit) in own.items():
            if step or not place:
                study.annotate(path[step], text, lit)
        if len(path) > is_pair:
            study.annotate(path[is_pair], title=name)
        opening = changed_note(side.opening, *own[0]) if 0 in own else side.opening
        sides.append(Side(side.title if name is None else name, end, opening))
    return (sides[0], sides[1]) if is_pair else None


def changed_note(note: Note | None, text: str | None, lit: list[Card] | None) -> Note:
    note = note or Note("")
    return replace(note, text=note.text if text is None else text, cards=lit or note.cards)


def _listed(items: Iterable[_Value] | str) -> Iterable[_Value | str]:
    if isinstance(items, str):
        return items.split()
    return items if isinstance(items, Iterable) else [items]


def checked_titles(titles: str | Sequence[str], lines: int) -> list[str | None]:
    if not isinstance(titles, Iterable):
        raise TypeError(f"titles must be text, or a pair of texts, not {quoted(titles)}.")
    titles = [titles] if isinstance(titles, str) else list(titles)
    if len(titles) not in (0, lines):
        raise ValueError(f"titles must name each line: there are {lines}, not {len(titles)}.")
    return [str(title) for title in titles] if titles else [None] * lines


def checked_notes(
    notes: Notes | Sequence[Notes] | None,
    highlights: Highlights | Sequence[Highlights] | None,
    lengths: list[int],
) -> list[_Written]:
    all_texts = _for_each_line("notes", notes, lengths)
    all_lit = _for_each_line("highlights", highlights, lengths)
    return [
        {
            step: (
                str(texts[step]) if step in texts else None,
                list(map(Card, _listed(lit[step]))) if step in lit else None,
            )
            for step in {*texts, *lit}
        }
        for texts, lit in zip(all_texts, all_lit, strict=True)
    ]


def _for_each_line(
    name: str,
    given: Mapping[int, _Value] | Sequence[Mapping[int, _Value]] | None,
    lengths: list[int],
) -> list[dict[int, _Value]]:
    if given is None:
        return [{} for _ in lengths]
    each = list(given) if isinstance(given, Sequence) else [given]
    if len(each) != len(lengths) or not all(isinstance(one, Mapping) for one in each):
        wanted = "a pair of dictionaries, one a line" if len(lengths) > 1 else "a dictionary"
        raise ValueError(f"{name} must be {wanted}, by the number of the move.")
    return [
        {checked_step(f"A key of {name}", step, length): value for step, value in one.items()}
        for one, length in zip(each, lengths, strict=True)
    ]


def checked_step(name: str, value: int, last: int) -> int:
    if not is_whole(value, 0, last):
        raise ValueError(f"{name} must be a move's number from 0 to {last}, not {quoted(value)}.")
    return int(value)
