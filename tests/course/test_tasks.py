import pytest

from porch_widget import Deal, Game, IllegalMove, Move, Rules, judge
from porch_widget.course import Task, both_lines
from porch_widget.storage.disk import data_folder
from tests.storage.places import Folder, Tab
from tests.widgets.remote import Remote, snapshot, wait_for_searches

RUN = {"line": "AH-f 2H-f"}
"""In deal 1069."""


def said(task):
    wait_for_searches()
    note = snapshot(task)["note"]
    return note["title"], note["text"]


def test_a_line_is_answered_move_by_move_in_its_authors_words():
    task = Task(1069, "Send two home.", **RUN, right={"AH-f": "One.", "2H-f": "Two."})
    assert (task.status, said(task)) == ("open", ("Your task", "Send two home."))
    task.play("AH-f")
    assert (task.status, said(task)) == ("on the way", ("Good, go on", "One."))
    task.play("2H-f")
    assert (task.status, said(task)) == ("right", ("Right!", "Two."))
    task.play("d")
    assert (task.status, task.first_answer.right) == ("right", True)


def test_a_wrong_move_gets_its_reply_and_stops_the_table_until_it_is_taken_back():
    task = Task(3331, "Which 6?", line="6C-5", wrong={"6S-5": "Too shallow."})
    page = Remote(task)
    page.send("move", card="6S", to=10)
    page.send_blind("turn")
    assert (task.status, said(task)) == ("wrong", ("Not that one", "Too shallow."))
    assert snapshot(task)["landings"] is None and "1 move" in snapshot(task)["facts"]
    assert page.send("undo")["landings"]
    page.send("move", card="6C", to=10)
    assert (task.status, task.first_answer) == ("right", ("6♠ onto 7♦", False))


def test_a_reply_is_for_one_point_of_the_line():
    task = Task(1069, "Two home.", **RUN, wrong={"d": "Look first.", "AH-f d": "One more."})
    task.play("d")
    assert said(task)[1] == "Look first."
    task.play("AH-f")
    task.play("d")
    assert said(task)[1] == "One more."
    task.play("2H-f")
    assert task.status == "right"


def test_a_reply_stays_with_its_move_when_the_line_grows():
    task = Task(1069, "Two home.", line="d AH-f 2H-f", right={"AH-f": "The Ace."})
    task.play("d")
    assert said(task)[1] == "Two home."
    task.play("AH-f")
    assert said(task)[1] == "The Ace."


def test_the_judge_answers_the_rest_and_does_not_give_the_line_away():
    task = Task(3331, "Which 6?", line="6C-5")
    task.play("d")
    title, text = said(task)
    assert task.status == "wrong" and title in ("Not that one", "Not the one")
    task.play("6S-5")
    fault = judge(task.game, "6S-5").fault
    assert fault and fault in said(task)[1] and "Better" not in said(task)[1] + text


def test_a_move_that_is_as_good_is_not_called_a_mistake():
    task = Task(3331, "Play the 6♠.", line="6S-5")
    task.play("6C-5")
    assert said(task)[1].startswith("Nothing is wrong with that move")


def test_a_twin_will_do_unless_the_author_has_a_word_against_it():
    table = "1: 8S / 2: 1 down 8C / 3: 2 down 7H / 4: 4 down / 5: 5 down / 6: 6 down / 7: 7 down"
    either = Task(table, "Move 7♥.", line="7H-1")
    either.play("7H-2")
    only = Task(table, "Move 7♥.", line="7H-1", wrong={"7H-2": "That covers 8♣."})
    only.play("7H-2")
    assert (either.status, only.status) == ("right", "wrong")


def test_a_goal_may_be_a_function_with_no_line():
    task = Task(3331, "Dig in column 7.", goal=lambda game: game.view.face_down[6] < 6)
    assert "Show me" not in [button["label"] for button in snapshot(task)["buttons"]]
    task.play("d")
    assert task.status == "astray"
    task.play("6C-5")
    assert task.status == "right"
    Remote(task).send("undo")
    assert task.status == "astray"


def test_the_judge_knows_no_more_of_the_stock_than_the_student_is_shown():
    seen = {"after": "d " * 24, "line": "6C-5"}
    assert not any(Task(3331, "Dig.", **seen)._scene.game.memory.waste[:-1])
    assert Task(3331, "Dig.", **seen, seen_cards=True)._scene.game.memory.has_seen_stock


def test_unnamed_cards_are_filled_in_to_suit_the_line():
    task = Task("KD 8S 4S 2C 10H QD 7H", "Dig twice.", line="7H-2 AS-f")
    task.play("7H-2")
    task.play("AS-f")
    assert task.status == "right"


def test_being_shown_is_not_being_right_first_time():
    task = Task(1069, "Two home.", **RUN)
    assert Remote(task).send("hint")["note"]["cards"] == ["AH"]
    for move in RUN["line"].split():
        task.play(move)
    assert (task.status, task.first_answer.right) == ("right", False)


def test_a_teachers_task_stays_marked_and_counts_in_my_progress():
    Task(3331, "Which 6?", line="6C-5").play("6C-5")
    assert snapshot(Task(3331, "Which 6?", line="6C-5"))["done"]
    assert not snapshot(Task(3331, "Which six?", line="6C-5"))["done"]
    title, done, _ = Tab(Folder(data_folder())).ask("progress")["lessons"][-1]
    assert (title, done) == ("Other lessons", 1)


def test_both_lines_of_a_teachers_task_have_her_words():
    task = Task(3331, "Which 6?", line="6C-5", right="Deep.", wrong={"6S-5": "Shallow."})
    notes = snapshot(both_lines(task))["timeline"]["notes"].values()
    assert {"Deep.", "Shallow."} <= {note["text"] for note in notes}


def test_an_illegal_move_leaves_a_wrong_one_where_it_is():
    task = Task(3331, "Which 6?", line="6C-5", wrong="No.")
    task.play("d")
    with pytest.raises(IllegalMove):
        task.play("QD-1")
    assert task._scene.game.moves == [Move.TURN]


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({}, "needs a line of moves to find, or a goal"),
        ({"line": "6C-5 QD-1"}, "Move 2 of the line, QD-1, cannot be played"),
        ({"line": "6C-5", "after": "QD-1"}, "Move 1 of after"),
        ({"line": "d", "goal": "6C-5"}, "does not reach its goal"),
        ({"goal": lambda game: True}, "reached before any move"),
        ({"line": "6C-5", "right": {"6S-5": "Yes."}}, "'6S-5', which is not in the line"),
        ({"line": "6C-5", "wrong": {"6C-5": "No."}}, "'6C-5', which is a move of the line"),
        ({"line": "6C-5", "wrong": {"QD-1": "No."}}, "wrong move 'QD-1'"),
        ({"line": "6C-5", "right": r"It is $x^2$."}, "plain text"),
        ({"line": "6C-5", "name": "a b"}, "letters, digits and hyphens"),
        ({"line": "6C-5", "wrong": ["6S-5"]}, "a reply is text"),
    ],
)
def test_a_faulty_task_is_refused_when_it_is_made(given, cause):
    with pytest.raises((ValueError, TypeError), match=cause):
        Task(3331, "Which 6?", **given)


def test_a_games_own_rules_cannot_be_changed():
    with pytest.raises(ValueError, match="has its own rules"):
        Task(Game(Deal.numbered(3331)), "Which 6?", line="6C-5", rules=Rules(draw=3))
