"""A study as a notebook's cell, which makes a replay, a task or a puzzle of it."""

import json
import textwrap
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ..klondike import Game, Move
from ..text import ENGLISH, in_language, tr, tr_plural
from .text import write_study
from .tree import Node, Study

_WIDTH, _ROOM_FOR_QUOTING, _INDENT = 100, 12, "    "
_Options = Mapping[str, str | Mapping[str, str]]
_QUESTION = "What will you play?"


class Cell(NamedTuple):
    source: str
    words: str
    """A sentence on what it makes, for whoever has asked."""


class Decision(NamedTuple):
    """What `make_puzzle` is to be given."""

    at: str
    answer: str
    tempting: str
    question: str
    explanation: str


def replay_cell(study: Study) -> Cell:
    """In a study's text each note follows its move, so a move can be added anywhere."""
    text = write_study(study).replace("\\", "\\\\").replace('"""', '\\"\\"\\"')
    source = f'from porch_widget import Replay\n\nReplay("""\n{text}""")'
    return Cell(source, tr("This cell makes a replay, with every line and note."))


def task_cell(study: Study, end: Node) -> Cell:
    """From the move that is showing, if any follows on the line to `end`, up to its last note."""
    start = study.root if study.at is end else study.at
    line = end.path[start.depth + 1 :]
    if not line:
        raise ValueError(tr("First play the moves that the student is to find."))
    line = line[: max((n for n, node in enumerate(line, 1) if node.note), default=len(line))]
    moves = [node.move for node in line]
    right = {_key(moves, n, node.move): node.note for n, node in enumerate(line) if node.note}
    wrong = {
        _spelled([*moves[:n], other.move]): other.note
        for n, node in enumerate(line)
        for other in (node.parent.children if node.parent else ())
        if other.move is not node.move and other.note
    }
    options: _Options = {"line": _spelled(moves), "right": right, "wrong": wrong}
    call = call_of("Task", [_game_at(study, start).record, start.note or _QUESTION], options)
    if start.parent:
        words = tr_plural(
            "This cell makes a task that begins after move {number}, with {count} move to find.",
            "This cell makes a task that begins after move {number}, with {count} moves to find.",
            len(line),
            number=str(start.depth),
        )
    else:
        words = tr_plural(
            "This cell makes a task that begins at the start, with {count} move to find.",
            "This cell makes a task that begins at the start, with {count} moves to find.",
            len(line),
        )
    return Cell(f"from porch_widget.course import Task\n\n{call}", words)


def decision_in(study: Study, end: Node) -> Decision:
    """At the nearest fork, where the main line is the answer and the other one tempts."""
    path, at = end.path, study.at.depth
    near = (*path[at::-1], *path[at + 1 :])
    if not (fork := next((node for node in near if len(node.children) > 1), None)):
        raise ValueError(tr("First play the answer; then go back, and play the move that tempts."))
    answer, *others = fork.children
    tempting = next((other for other in others if other in path), others[0])
    game = fork.game
    start = str(game.memory) if study.unknown else game.record
    return Decision(start, str(answer.move), str(tempting.move), fork.note, answer.note)


def puzzle_cell(decision: Decision) -> Cell:
    start, *options = decision._asdict().items()
    call = call_of("make_puzzle", [start[1]], dict(options))
    imports = "from porch_widget import Puzzle\nfrom porch_widget.puzzles import make_puzzle"
    words = tr(
        "This cell makes a puzzle whose answer is {answer}, where {tempting} tempts.",
        answer=decision.answer,
        tempting=decision.tempting,
    )
    return Cell(f"{imports}\n\nproblem = {call}\nPuzzle(problem)", words)


def call_of(name: str, texts: list[str], options: _Options) -> str:
    """With an argument on each line, and without the options that are empty."""
    lines = [f"{name}("]
    for text in texts:
        lines += _wrapped("", text, _INDENT)
    for option, value in options.items():
        if value and isinstance(value, str):
            lines += _wrapped(f"{option}=", value, _INDENT)
        elif value and isinstance(value, Mapping):
            lines.append(f"{_INDENT}{option}={{")
            for key, text in value.items():
                lines += _wrapped(f"{_quoted(key)}: ", text, 2 * _INDENT)
            lines.append(f"{_INDENT}}},")
    return "\n".join([*lines, ")"])


def _wrapped(lead: str, text: str, indent: str) -> Iterator[str]:
    room = max(40, _WIDTH - len(indent + lead) - _ROOM_FOR_QUOTING)
    parts = [
        part
        for line in in_language(text, ENGLISH).splitlines(keepends=True)
        for part in textwrap.wrap(
            line, room, drop_whitespace=False, replace_whitespace=False, break_on_hyphens=False
        )
    ]
    for place, part in enumerate(parts):
        yield f"{indent}{lead * (not place)}{_quoted(part)}{',' * (place == len(parts) - 1)}"


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _key(moves: list[Move], place: int, move: Move) -> str:
    """The move alone; or, if the line has had it before, with all that lead to it."""
    return _spelled(moves[: place + 1] if move in moves[:place] else [move])


def _spelled(moves: list[Move]) -> str:
    return " ".join(map(str, moves))


def _game_at(study: Study, node: Node) -> Game:
    """With the cards that nobody has named in an order of no meaning."""
    game = next(study.setup.fillings()).game if study.setup else study.root.game
    for move in node.game.moves:
        game.play(move)
    return game
