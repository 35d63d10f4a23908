import json
from pathlib import Path

import pytest

from porch_widget.classroom import read_class
from porch_widget.classroom.handin_line import read_line, write_line
from porch_widget.classroom.task_progress import marks_of
from porch_widget.classroom.work import Reading, Response, read_work
from porch_widget.klondike import Unreadable
from tests.classroom.pupils import assignment, work_of

SET = assignment("lesson:11-odds")
ODDS = "What is your name for the chance?"


def work(name, number, *answers):
    responses = tuple(Response(1, ODDS, answer, answer == "6/45") for answer in answers)
    readings = {SET.tasks[0]: Reading(1, 4, False, (1,), responses)}
    return work_of(name, SET, number=number, readings=readings)


def test_the_report_shows_how_the_class_answered_and_its_sheet_reads_back(tmp_path):
    given = {"Ada": "0.1154", "Ben": "6/45", "Cy": "0.1154", "Di": "=1+1"}
    works = [work(name, n, answer) for n, (name, answer) in enumerate(given.items())]
    (report,) = read_class("\n".join(map(write_line, works))).reports
    (table,) = report.tables()
    assert table.rows == [
        [f"1. {ODDS}", "6/45", "right", 1],
        ["", "0.1154", "wrong", 2],
        ["", "=1+1", "wrong", 1],
    ]
    assert report.students[0].reasons == ["Lesson 11: 0 of 1 right first time."]
    report.to_csv(path := tmp_path / "sheet.csv")
    assert "wrong: 0.1154" in path.read_text("utf-8")
    assert read_class(path).reports[0].tables() == [table]


def test_a_later_answer_never_replaces_the_first():
    first, later = (work("Ada", 1, answer).readings[SET.tasks[0]] for answer in ("0.5", "6/45"))
    assert (first | later).responses == first.responses


def test_a_finished_lesson_stays_finished_when_it_gains_questions():
    reading = Reading(8, 8, False, tuple(range(8))) | Reading(0, 10, False)
    (mark,) = marks_of(work_of("Ada", SET, readings={SET.tasks[0]: reading}), {})
    assert (mark.state, mark.words) == ("done", "finished, 8 of 10 exercises")


def with_responses(responses):
    fields = json.loads(work("Ada", 1).to_json())
    fields["results"][0][-1] = responses
    return read_work(json.dumps(fields))


def test_a_students_words_are_short_and_plain():
    (reading,) = with_responses([[1, "\x1b[2J" + "x" * 5000, "a\nb\ud83d", True]]).readings.values()
    ((_, question, answer, _),) = reading.responses
    assert len(question) == 90 and question.isprintable() and answer == "a b?"


@pytest.mark.parametrize("responses", [None, [[0, "", "", True]], [[1, "", 5, True]], [[1]], "ab"])
def test_damaged_answers_are_refused(responses):
    with pytest.raises(Unreadable, match="damaged"):
        with_responses(responses)


def test_a_work_of_version_3_is_read_for_ever():
    line = (Path(__file__).parent / "fixtures" / "hand-in-3.txt").read_text("utf-8")
    assert read_line(line) == work("Ada", 1, "0.1154")
