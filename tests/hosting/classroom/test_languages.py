"""The class's pages in another language, and the language that a teacher sets."""

import asyncio
import json
from dataclasses import replace

import pytest
from tornado import httpclient, httpserver, netutil

from porch_widget import Rules
from porch_widget.classroom import read_class
from porch_widget.classroom.assignment import AssignedTask, read_assignment
from porch_widget.classroom.handin_line import read_line, write_line
from porch_widget.classroom.reading.forms import NEEDS_HELP
from porch_widget.classroom.responses import as_shown
from porch_widget.classroom.work import Reading, Response, in_brief
from porch_widget.course.habits import four_habits
from porch_widget.hosting.classroom import assignment_page, report_page, student_page
from porch_widget.hosting.classroom.server import application
from porch_widget.hosting.site.worker import calls
from porch_widget.reporting.rates import WinRate
from porch_widget.solver.steps import run_to_end
from porch_widget.text import in_language, language, tr
from porch_widget.trainer.lessons import course
from tests.classroom.pupils import assignment, game_by, whole_class, work_of
from tests.hosting.classroom.room import BEGUN, SET, WON
from tests.made_up import english_in, made_up_language

NOBODY = {"students": [], "removed": []}
IDS = {"state", "status", "record", "last", "picture", "key", "showing", "word", "kind", "id"}
IDS |= {"link", "query", "qr", "text", "class"}


@pytest.fixture
def code():
    with made_up_language() as made_up:
        yield made_up


def english(value):
    """What is left of it in all that a page would show of this JSON."""
    if isinstance(value, dict):
        value = [item for key, item in value.items() if key not in IDS]
    if isinstance(value, list):
        return [word for item in value for word in english(item)]
    return english_in(value) if isinstance(value, str) else []


@pytest.fixture(scope="module")
def pasted():
    """Names and titles have no plain words."""
    set_work = assignment("14,dig-deep-1,lesson:1-rules")
    readings = {set_work.tasks[2]: Reading(1, 2, False, (0,), (Response(1, "?", "7♥", False),))}
    works = [
        replace(work, assignment=replace(set_work, title=title), name=f"P{n}", readings=readings)
        for title in ("W1", "")
        for n, work in enumerate(whole_class(set_work, 3))
    ]
    again = replace(works[0], revision=2)
    single = game_by(four_habits, 14, Rules(draw=3), moves=30)
    lines = [*map(write_line, [*works, again]), f"Q: {single.record}", write_line(again)[:-30]]
    return "\n".join(lines)


def test_the_report_has_no_english(code, pasted, monkeypatch):
    monkeypatch.setattr(report_page, "_pile", report_page.Pile())
    report_page.add_file("1.CSV", f"NAME,GAME\nR,{WON.record}\nS,{WON.record}x\nT,".encode())
    report_page.add_file("2.PDF", b"%PDF")
    report_page.gather(pasted, [], NOBODY)
    choices = run_to_end(report_page.report("", id))["choices"]
    assert len(choices) == 4
    for which, title in choices:
        found = run_to_end(report_page.report(which, id))
        assert english(in_language({**found, "choices": title}, code)) == []
    for name in ("P0", "Q"):
        about = in_language(report_page.about(name), code)
        assert english(about) == []


def test_a_sheet_in_one_language_is_read_back_in_another(code, pasted, tmp_path):
    results, path = read_class(pasted), tmp_path / "sheet.csv"
    results.rename("P1", "Z")
    report = results.reports[0]
    with language(code):
        headings, rows = report.sheet()
        assert english([*headings[2:], *(row[:-1] for row in rows)]) == []
        assert headings[:2] == ["name", NEEDS_HELP]
        assert english_in(repr(report) + repr(results.term)) == []
    for saved in (report, results.term):
        with language(code):
            saved.to_csv(path)
        assert sorted(read_class(path).roster) == ["P0", "P2", "Z"]


def test_a_sheet_of_one_student_is_not_taken_to_be_named_after_them(tmp_path):
    (report,) = read_class(write_line(work_of("Jürgen", SET, WON))).reports
    report.to_csv(path := tmp_path / "初三 2 班.csv")
    results = read_class(path)
    assert (list(results.roster), list(results.notes)) == (["Jürgen"], [])


def test_a_question_that_was_stored_cut_short_is_translated_in_a_report():
    lesson = AssignedTask("lesson", "2-draw-and-scoring")
    questions = [one["question"] for one in course()[lesson.name].exercises.values()]
    assert any(in_brief(question) != question for question in questions)
    for question in questions:
        shown = in_language(as_shown(lesson, in_brief(question)), "es")
        assert shown == in_language(tr(question), "es") != question


def test_what_is_handed_in_and_how_it_is_known_are_the_same_in_every_language(code, pasted):
    def stored():
        results = read_class(pasted)
        return [*map(write_line, results.works)], [
            piece.key for pieces in results.roster.values() for piece in pieces
        ]

    in_english = stored()
    with language(code):
        assert stored() == in_english


def plan(**more):
    draft = {"title": "W1", "tasks": ["14", "dig-deep-1"], "rules": {}, "help": ["undo", "seen"]}
    return run_to_end(assignment_page.plan(draft | more, "work/"))


def test_an_assignments_language_is_in_its_link_and_changes_nothing_else(code):
    plain, spoken = plan(language=""), plan(language=code)
    assert english(in_language(spoken, code)) == []
    assert spoken["link"] == plain["link"].replace("&v=1", f"&lang={code}&v=1")
    assert len({student_page.describe(one["query"])["id"] for one in (plain, spoken)}) == 1
    assert student_page.describe(spoken["query"])["language"] == code
    for query in (plain["query"], f"lang=tlh&{plain['query']}"):
        assert student_page.describe(query)["language"] is None
    works = [work_of("P", read_assignment(one["query"]), WON) for one in (plain, spoken)]
    assert write_line(works[0]) == write_line(works[1])
    assert read_line(write_line(works[1])) == works[1]


def test_a_live_class_keeps_the_language_and_the_work_that_was_begun(code, room):
    room.play("a", "P", BEGUN)
    room.live_class.set_work(replace(SET, language=code).link_query)
    room.restart()
    assert student_page.describe(room.live_class.notice()["assignment"])["language"] == code
    assert room.records() == [[BEGUN.record]]
    room.class_file.close()


def test_the_server_answers_each_request_in_its_own_language(code, room, tmp_path):
    room.play("a", "P", WON)

    async def ask(*requests):
        (socket,) = netutil.bind_sockets(0, "127.0.0.1")
        server = httpserver.HTTPServer(application(tmp_path, room.live_class, room.class_file, []))
        server.add_socket(socket)
        client, answers = httpclient.AsyncHTTPClient(force_instance=True), []
        address = f"http://127.0.0.1:{socket.getsockname()[1]}/api/board"
        for tags, secret in requests:
            headers = {"Accept-Language": tags, "Authorization": f"Bearer {secret}"}
            response = await client.fetch(address, headers=headers, raise_error=False)
            answers.append(json.loads(response.body))
        client.close()
        server.stop()
        await server.close_all_connections()
        return answers

    key = room.live_class.key
    board, plain, refusal = asyncio.run(ask((f"tlh, {code}-YY;q=0.8", key), ("*", key), (code, "")))
    assert english([board["tasks"], board["students"][0]["marks"][0][1], refusal["words"]]) == []
    assert (plain["tasks"], plain["students"][0]["marks"]) == (["Deal 14"], [["done", "won", 1]])


def test_a_page_is_told_results_and_errors_in_its_language(code, monkeypatch):
    told = []
    monkeypatch.setattr(calls.Widget, "post", told.append, raising=False)
    with language(code):
        calls._call(1, f"{student_page.__name__}:describe", ["tasks=14"])
        calls._call(2, f"{assignment_page.__name__}:themes", [{}])
    assert [one["type"] for one in told] == ["error", "result"]
    assert english([told[0]["text"], *(theme["label"] for theme in told[1]["value"])]) == []


def test_a_students_page_has_no_english(code):
    set_work = replace(assignment("14,15", "help=hint,coach-me"), title="")
    book = student_page.Workbook(work_of("P", set_work, WON, BEGUN), id)
    scene = book.open_task(0).scene
    words = [book.state, scene.name(), scene.note.text, [one["label"] for one in scene.buttons()]]
    book.close_task()
    assert english(in_language(words, code)) == []


def test_a_lesson_prints_a_rate_in_its_language(code):
    with language(code):
        assert english_in(f"{WinRate(83, 150)}") == []
    assert f"{WinRate(83, 150)}" == "55.3% (83 of 150; 95% interval 47.3% to 63.1%)"
