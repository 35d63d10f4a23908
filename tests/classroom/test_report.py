import csv
import io
import json
from dataclasses import replace

import pytest

from porch_widget.classroom import read_class
from porch_widget.classroom.handin_line import write_line
from porch_widget.classroom.work import Answer
from porch_widget.course import game_of
from porch_widget.course.habits import LAPSES, four_habits
from porch_widget.klondike import HelpUsed
from porch_widget.puzzles import puzzle
from tests.classroom.pupils import assignment, game_by, whole_class, work_of

SET = assignment("14")
WON, BEGUN = game_by(four_habits, 14), game_by(four_habits, 14, moves=20)
ADA, BO = work_of("Ada", SET, BEGUN, WON), work_of("Bo", SET, BEGUN, number=2)


def report_on(*works):
    return read_class("\n".join(map(write_line, works))).reports[0]


def form(rows, separator=","):
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows(rows)
    return file.getvalue()


A, B = write_line(ADA), write_line(BO)
SOURCES = {
    "lines": f"{A}\n{B}",
    "a form": form([["Time", "Your name", "Paste"], ["10:01", "ada l", A], ["10:02", "bo", B]]),
    "a form from Excel": form([["Name", "Work"], ["", A], ["", B]], ";").encode("utf-16"),
    "a chat": f"[10:01] Ada L: here miss {A}\n[10:02] Bo: {B} thanks",
    "a chat that lost the names": f"{A.split()[1]}\n{B.split()[1]}",
    "a chat's export": json.dumps([{"name": "Ada", "text": A}, {"name": "Bo", "text": B}]),
    "a web page": f"<html><p>{A}</p><p>{B}</p>",
    "the same twice": f"{A}\n{B}\n{A}",
}


@pytest.mark.parametrize("source", SOURCES.values(), ids=SOURCES)
def test_read_class_finds_hand_ins(source):
    results = read_class(source)
    assert (results.works, results.bad_rows) == ([ADA, BO], [])
    assert [(game.name, game.won) for game in results] == [
        ("Ada", False),
        ("Ada", True),
        ("Bo", False),
    ]


def test_the_later_hand_in_counts_in_whatever_order_they_come():
    earlier = write_line(work_of("Ada", SET, BEGUN, revision=0))
    for lines in ([earlier, A], [A, earlier]):
        results = read_class("\n".join(lines))
        assert results.works == [ADA]
        assert "handed in again" in results.notes[0]


def test_a_borrowed_line_counts_for_its_maker_and_the_teacher_is_told():
    results = read_class(form([["Name", "Work"], ["Ada", A], ["Carl", A], ["Dee", ""]]))
    assert results.works == [ADA]
    assert 'row 3 is counted for "Ada", not "Carl"' in results.notes[0]
    assert [row.name for row in results.bad_rows] == ["Dee"]


def test_a_column_of_names_can_overrule_the_lines():
    results = read_class(form([["Name", "Work"], ["Lovelace", A]]), names_from="Name")
    assert [work.name for work in results.works] == ["Lovelace"]


def test_two_students_of_one_name_stay_two():
    results = read_class(f"{A}\n{write_line(replace(BO, name='Ada'))}")
    assert [student.name for student in results.reports[0].students] == ["Ada (2)", "Ada"]
    assert results["Ada (2)"].record == BEGUN.record


def test_each_assignment_has_its_own_report_and_so_have_single_games():
    other = work_of("Cy", replace(SET, title="Friday"), WON)
    singles = f"Dee: {BEGUN.record}\nDee: {WON.record}"
    reports = read_class(f"{write_line(other)}\n{A}\n{B}\n{singles}").reports
    assert [(one.title, len(one.students)) for one in reports] == [
        ("Monday", 2),
        ("Friday", 1),
        ("Games handed in one by one", 1),
    ]
    assert [played.number for played in reports[2].students[0].games] == [1, 2]


def test_those_who_need_help_come_first_with_the_reason():
    helped = WON.copy()
    helped.help_used = HelpUsed(hints=60, seen_cards=1)
    works = ADA, work_of("Cy", SET, helped, number=3), BO, work_of("Dee", SET, number=4)
    students = report_on(*works).students
    assert [(one.name, one.needs_help, one.reasons[:1]) for one in students[:3]] == [
        ("Dee", True, ["Has not begun."]),
        ("Bo", True, ["Deal 14: unfinished after 20 moves. It was won by 2 of the 4 students."]),
        ("Cy", True, ["Deal 14: won with 60 hints, Seen cards."]),
    ]
    assert (students[3].name, students[3].needs_help) == ("Ada", False)


def test_a_game_under_way_is_no_reason_for_help_but_going_round_the_stock_is():
    circling = BEGUN.copy()
    for _ in range(50):
        circling.play("d")
    students = report_on(ADA, BO, work_of("Cy", SET, circling, number=3)).students
    home = f"with {BEGUN.position.cards_home} cards home"
    assert [(one.name, one.needs_help, one.reasons[0]) for one in students[:2]] == [
        ("Cy", True, f"Deal 14: only turning the stock {home}. There is still a way to win."),
        ("Bo", False, "Deal 14: unfinished after 20 moves."),
    ]


def test_a_task_that_nobody_came_to_counts_against_nobody():
    (student,) = report_on(work_of("Ada", assignment("14,15,lesson:1-rules"), WON)).students
    assert student.need == 0


def test_a_lost_game_names_the_move_that_lost_it_and_the_class_sees_what_each_played():
    before = game_of("dig-deep")
    wrong, right = before.copy(), before.copy()
    wrong.play("JH-6")
    right.play("JD-6")
    set_work, games = assignment(before.deal.number), {"A": wrong, "B": right, "C": wrong}
    report = report_on(*(work_of(n, set_work, g, number=ord(n)) for n, g in games.items()))
    move = f"move {wrong.move_count}"
    assert f"lost at {move} (J♥ onto Q" in report.students[0].reasons[0]
    common_mistake = next(one for one in report.common_mistakes if one.title.endswith(move))
    assert common_mistake.view == before.view
    assert [(play.words[:2], bool(play.fault), play.names) for play in common_mistake.plays] == [
        ("J♥", True, ["A", "C"]),
        ("J♦", False, ["B"]),
    ]
    assert common_mistake.advice.startswith("Better: J♦")


def test_a_puzzle_can_be_where_most_went_wrong_and_a_forged_move_spoils_nothing():
    set_work, problem = assignment("dig-deep-1,no-such-puzzle"), puzzle("dig-deep-1")
    known, unknown = set_work.tasks
    works = [
        work_of(
            f"P{n}", set_work, number=n, answers={known: Answer(str(move), min(n, 1), "solved")}
        )
        for n, move in enumerate([problem.answer, problem.tempting, problem.tempting, "KS-f"])
    ]
    works.append(work_of("Q", set_work, number=9, answers={unknown: Answer("d", 1, "open")}))
    report = report_on(*works)
    assert [(one.title, one.erred, one.reached) for one in report.common_mistakes] == [
        ("Puzzle 1", 2, 3)
    ]
    assert report.tables()[-1].rows == [["Puzzle 1", 4, 1, 3], ["Puzzle 2", 1, 0, 0]]


def test_second_tries_are_set_beside_the_same_students_first():
    first_won = work_of("Cy", SET, WON, number=3)
    table = next(t for t in report_on(ADA, BO, first_won).tables() if t.headings[1] == "try")
    assert [row[1:4] for row in table.rows] == [
        ["everyone's first", 3, 1],
        ["first, of those who tried again", 1, 0],
        ["second", 1, 1],
    ]


def test_with_no_second_try_no_table_speaks_of_one():
    table = report_on(BO, work_of("Cy", SET, WON, number=3)).tables()[-1]
    assert (table.title, table.headings[:3]) == ("The deals", ["deal", "students", "won"])
    assert [row[:3] for row in table.rows] == [["Deal 14", 2, 1]]


def test_a_lapse_that_the_class_shares_is_named_as_its_costliest():
    set_work, player = assignment("1,2,3,4,5,6,7,8"), LAPSES["plays every waste card"]
    works = [
        work_of(
            f"P{n}", set_work, *(game_by(player, d, None, 0.01, n) for d in range(1, 9)), number=n
        )
        for n in range(2)
    ]
    table = report_on(*works).tables()[0]
    assert table.title == "The costliest habits"
    assert table.rows[0][:2] == ["Playing a waste card that frees nothing", 2]


def test_the_exported_sheet_is_read_back_as_the_same_class():
    works = whole_class(assignment("14,dig-deep-1"), 3)
    headings, rows = report_on(*works).sheet()
    assert headings[:2] == ["name", "may need help"]
    read = read_class(form([headings, *rows]))
    assert (sorted(read.works, key=lambda work: work.name), read.bad_rows) == (works, [])


def test_names_stay_text_in_a_notebook():
    page = read_class(write_line(replace(ADA, name="<img src=x>")))._repr_html_()
    assert "<img" not in page
    assert "&lt;img src=x&gt;" in page
