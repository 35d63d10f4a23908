"""The cells that the study board copies, run as a notebook would run them."""

import ast

import pytest

from porch_widget import Deal, Game, Replay
from tests.widgets.remote import Remote, snapshot, wait_for_searches

START = f"porch-study 1 game {{{Game(Deal.numbered(3331)).record}}}"
ODD = r'Say "so", \\ or """ \{this\}. ' + "Long words go on. " * 12
SIXES = f"""{START} note {{Which 6?}} 6C-5 note {{{ODD}}} ( 6S-5 note {{Too shallow.}} ) d
d note {{Twice.}} d end"""


def copied(replay, kind, at=0):
    replies = []
    replay.send = replies.append
    line = snapshot(replay)["timeline"]["goal"]["line"]
    Remote(replay).send("study-cell", name=kind, line=line, at=at)
    wait_for_searches()
    return replies[-1]["data"]["value"]


def run(cell):
    *statements, last = ast.parse(cell["source"]).body
    names = {}
    exec(compile(ast.Module(statements, []), "cell", "exec"), names)
    return eval(compile(ast.Expression(last.value), "cell", "eval"), names)


def test_a_replays_cell_has_every_line_and_its_notes_stay_when_a_move_is_added():
    replay = Replay(SIXES, save=False)
    cell = copied(replay, "replay")
    assert run(cell).text == replay.text
    longer = run({"source": cell["source"].replace("note {Which 6?}", "note {Which 6?} d")})
    assert "6S-5 note {Too shallow.}" in " ".join(longer.text.split())


def test_a_tasks_cell_has_the_line_up_to_its_last_note_and_replies_to_the_variations():
    cell = copied(Replay(SIXES, save=False), "task")
    assert cell["words"] == "This cell makes a task that begins at the start, with 3 moves to find."
    assert max(map(len, cell["source"].splitlines())) <= 100
    task, words = run(cell), []
    for move in ["6S-5", "6C-5", "d", "d"]:
        task.play(move)
        words.append(snapshot(task)["note"]["text"])
    note = ODD.replace("\\\\", "\\").replace("\\{", "{").replace("\\}", "}").strip()
    assert (words, task.status) == (["Too shallow.", note, "Which 6?", "Twice."], "right")


def test_a_task_begins_at_the_move_that_is_showing_and_keeps_the_cards_that_were_named():
    replay = Replay("KD 8S 4S 2C 10H QD 7H", "7H-2 AS-f", save=False)
    task = run(copied(replay, "task", at=1))
    task.play("AS-f")
    assert task.status == "right"


def test_a_puzzles_cell_is_given_only_if_it_makes_a_puzzle():
    jacks = f"porch-study 1 game {{{Game(Deal.numbered(1102)).record}}} AS-f 7C-1"
    study = f"{jacks} note {{Which Jack?}} JD-6 note {{Deep.}} ( JH-6 ) end"
    problem = run(copied(Replay(study, save=False), "puzzle")).problem
    assert (str(problem.answer), problem.question) == ("JD-6", "Which Jack?")
    refusal = copied(Replay(f"{jacks} JH-6 ( JD-6 ) end", save=False), "puzzle")
    assert refusal.startswith("That makes no puzzle. The answer, J♥ onto Q♣, loses")


@pytest.mark.parametrize("kind", ["task", "puzzle"])
def test_a_study_with_no_moves_says_what_to_do_first(kind):
    assert copied(Replay(f"{START} end", save=False), kind).startswith("First play the")
