"""Students who share computers and change seats, and the teacher who sorts out who is who."""

import csv
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from porch_widget.classroom import read_class
from porch_widget.classroom.handin_line import write_line
from porch_widget.course.habits import four_habits
from tests.classroom.pupils import assignment, game_by, work_of
from tests.classroom.test_downloads import notebook, workbook, zipped
from tests.course.notebooks import tasks
from tests.hosting.classroom.live import porch_class
from tests.site_folder import file_server

from ..audit import violations
from ..hosts import ROOM
from .people import Student, Teacher, play

WON = game_by(four_habits, 217)
SIX_TASKS = assignment("217,14,11,dig-deep-1,right-king-2,lesson:1-rules")
QUICK = {"reduced_motion": "reduce"}


def do_the_first_exercise(student):
    student.task("Lesson").click()
    lesson = student.page.frame_locator("iframe")
    lesson.locator("main[data-ran]").wait_for()
    tables = lesson.locator(".porch-table").filter(has_text="Exercise")
    expect(tables.first).not_to_contain_text("✓ Done")
    for move in tasks()["home"].solution:
        tables.first.locator(f".porch-card[data-card='{move.card.code}']").dblclick()
    expect(tables.first).to_contain_text("Right!")
    student.press("Tasks")


def test_with_no_server_each_student_at_one_computer_keeps_their_own_work(browser, site):
    set_work = assignment("217,lesson:1-rules")
    with file_server(site) as url, Student(browser, **QUICK) as desk:
        link = f"{url}/work/#{set_work.query}"
        desk.join(link, "Ben")
        play(desk.begin("Deal 217"), WON.moves[:3])
        desk.press("Tasks")
        do_the_first_exercise(desk)
        expect(desk.task("Lesson")).to_contain_text("1 of 10")
        code = desk.leave_the_computer()

        desk.come_back("BBB-BBB")
        desk.sees("no work under that code")
        assert violations(desk) == []
        desk.page.get_by_label("Your name").fill("Cara")
        desk.press("Start")
        desk.task("Lesson").click()
        desk.page.frame_locator("iframe").locator("main[data-ran]").wait_for()
        expect(desk.page.frame_locator("iframe").get_by_text("✓ Done")).to_have_count(0)
        desk.press("Tasks")
        expect(desk.task("Lesson")).to_contain_text("0 of 10")
        lines = [desk.hand_in_line()]

        desk.press("Close", "Change my name")
        desk.page.get_by_label("Your name").fill("Dee")
        desk.press("Start")
        desk.sees("Is this your own work")
        desk.press("No, I am somebody else")
        expect(desk.task("Lesson")).to_contain_text("not begun")
        play(desk.begin("Deal 217"), WON.moves[:1])

        desk.page.close()
        desk.page = desk.context.new_page()
        desk.page.goto(link)
        desk.sees("Are you Dee?")
        desk.press("No, somebody else")
        desk.come_back(code.lower())
        desk.task("Lesson").click()
        expect(desk.page.frame_locator("iframe").get_by_text("✓ Done")).to_have_count(1)
        desk.press("Tasks")
        lines.append(desk.hand_in_line())
        desk.press("Close")
        desk.leave_the_computer()
        desk.page.get_by_label("Your name").fill("dee")
        desk.press("Start")
        desk.sees("Was that you")
        desk.press("Yes, go on with it")
        expect(desk.begin("Deal 217").facts).to_contain_text("1 move")

        with Student(browser, **QUICK) as home:
            home.page.goto(link)
            home.come_back(lines[1])
            play(home.begin("Deal 217"), WON.moves[3:5])
            lines.append(home.hand_in_line())
    results = read_class("\n".join(lines))
    assert [(game.name, game.moves) for game in results] == [("Ben", 5)]
    done = {work.name: work.readings[set_work.tasks[1]].done for work in results.works}
    assert done == {"Cara": 0, "Ben": 1}


def test_a_long_line_is_offered_as_a_file_before_it_is_copied(browser, site):
    games = [game_by(four_habits, deal, slips=0.5, seed=n) for deal in range(1, 11) for n in (1, 2)]
    set_work = assignment("1,2,3,4,5,6,7,8,9,10")
    with file_server(site) as url, Student(browser) as student:
        student.page.goto(f"{url}/work/#{set_work.query}")
        student.come_back(write_line(work_of("Ada", set_work, *games)))
        assert len(line := student.hand_in_line()) > 4000
        student.sees("may cut it short")
        expect(student.page.locator("#copied")).to_be_hidden()
        with student.page.expect_download() as saved:
            student.press("Save as a file")
        assert saved.value.path().read_text("utf-8") == f"{line}\n"


def test_the_teacher_reads_downloads_corrects_names_and_exports_them(browser, tmp_path, site):
    weeks = [replace(assignment("217"), title=title) for title in ("Monday", "Friday")]
    won, begun, later = (
        write_line(work_of("Ada", weeks[n // 3], game, number=n))
        for n, game in enumerate([WON, WON.after(9), WON.after(30)], 1)
    )
    (tmp_path / "1.xlsx").write_bytes(workbook([["Name", "Line"], ["Ada", won], ["Ada", begun]]))
    (tmp_path / "2.zip").write_bytes(zipped({"form.csv": f"Name,Line\nAda,{later}"}))
    for name in ("Bo", "Cy"):
        (folder := tmp_path / "notebooks" / name / "ps1").mkdir(parents=True)
        (folder / "cards.ipynb").write_text(notebook(WON.after(len(name)).record))
    with file_server(site) as url, Teacher(browser) as teacher:
        page, rows = teacher.page, teacher.page.locator("#students th bdi")
        page.goto(f"{url}/class/#report")
        page.get_by_label("Choose files").set_input_files([tmp_path / "1.xlsx", tmp_path / "2.zip"])
        expect(rows).to_have_text(["Ada (2)", "Ada"])
        teacher.correct("Ada (2)", "Rename", name="Ada King")
        expect(rows).to_have_text(["Ada King", "Ada"])
        page.get_by_label("Choose a folder").set_input_files(tmp_path / "notebooks")
        page.locator("#which-report").select_option(label="Games handed in one by one (2)")
        expect(rows).to_have_text(["Bo", "Cy"])
        teacher.correct("Cy", "Merge", same="Bo")
        expect(rows).to_have_text(["Bo"])
        page.locator("#which-report").select_option(label="The term")
        expect(rows).to_have_text(["Ada King", "Ada", "Ada (3)"])
        teacher.correct("Ada (3)", "Split", part="Friday", name="ada king")
        expect(rows).to_have_text(["Ada King", "Ada"])
        assert violations(teacher) == []
        with page.expect_download() as saved:
            teacher.press("Export CSV")
        sheet = list(csv.reader(saved.value.path().read_text("utf-8-sig").splitlines()))
        assert [row[:3] for row in sheet[1:]] == [
            ["Ada", "1 of 1 done", ""],
            ["Ada King", "0 of 1 done", "0 of 1 done"],
        ]


@pytest.mark.slow
def test_a_room_on_plain_http_in_which_students_change_seats(browser, tmp_path, site):
    with (
        porch_class(tmp_path, None, f"--address={ROOM}") as live,
        Teacher(browser, viewport={"width": 1280, "height": 720}) as teacher,
        Student(browser, **QUICK) as left,
        Student(browser, **QUICK) as right,
    ):
        live.ask("/api/board", live.key, {"set": SIX_TASKS.query})
        teacher.page.goto(live.teachers)
        teacher.sees(f"http://{ROOM}:{live.port}/work/")
        left.join(live.students, "Benedict Featherstonehaugh")
        assert not left.page.evaluate("isSecureContext")
        play(left.begin("Deal 14"), ["d"])
        left.press("Tasks")
        play(left.begin("Deal 217"), WON.moves[:3])
        left.press("Tasks")
        do_the_first_exercise(left)
        teacher.correct("Benedict Featherstonehaugh", "Rename", name="Ben Featherstonehaugh")
        left.sees("You are Ben Featherstonehaugh")
        expect(teacher.board_row("Ben Featherstonehaugh")).to_contain_text("1 of 10")
        assert teacher.page.locator("#board-table").evaluate("e => e.scrollWidth <= e.clientWidth")

        teacher.correct("Ben Featherstonehaugh", "Rename", name="Ben")
        teacher.press("Ben")
        teacher.sees("Deal 217, try 1", within="dialog")
        teacher.page.go_back()
        expect(teacher.page.locator("dialog")).to_have_count(0)
        assert teacher.report_names() == ["Ben"]
        teacher.tab("Board")
        teacher.page.get_by_label("Show codes").check()
        code = teacher.board_row("Ben").locator(".classroom-code").inner_text()

        right.page.goto(live.students)
        right.come_back("BBB-BBB")
        right.sees("Nobody in this class has that code")
        right.come_back(code)
        play(right.begin("Deal 217"), WON.moves[3:6])
        expect(left.begin("Deal 217").facts).to_contain_text("6 moves")
        left.press("Tasks")
        expect(left.page.locator("body")).to_have_attribute("data-sent", "true")
        assert left.leave_the_computer() == code
        left.page.get_by_label("Your name").wait_for()
        assert "Ben" not in left.page.evaluate("JSON.stringify(localStorage)")

        friday = replace(assignment("14"), title="Friday")
        live.ask("/api/board", live.key, {"set": friday.query})
        left.join(live.students, "Ben")
        teacher.sees("Ben (2)")
        teacher.press("Remove Ben")
        teacher.sees("That on Monday is kept", within="dialog")
        teacher.press("Cancel")
        teacher.tab("Report")
        teacher.page.locator("#which-report").select_option(label="Monday (1)")
        teacher.sees("Deal 217: unfinished after 6 moves")
        teacher.tab("Board")
        teacher.correct("Ben (2)", "Merge", same="Ben")
        expect(teacher.page.locator("#board-rows tr")).to_have_count(1)
        expect(teacher.board_row("Ben")).to_contain_text("not begun")


@pytest.mark.slow
def test_work_left_behind_in_an_outage_arrives_and_a_merge_offers_it(browser, tmp_path, site):
    with Student(browser, **QUICK) as desk, porch_class(tmp_path) as live:
        live.ask("/api/board", live.key, {"set": assignment("217,14").query})
        desk.join(live.students, "Eve")
        player = desk.begin("Deal 217")
        desk.context.route("**/api/class", lambda route: route.abort())
        play(player, WON.moves[:4])
        desk.press("Tasks")
        desk.leave_the_computer()
        desk.page.wait_for_function("Object.keys(localStorage).some(k => k.includes('away'))")
        desk.context.unroute("**/api/class")
        desk.page.wait_for_function("!JSON.stringify(localStorage).includes('Eve')")
        assert WON.after(4).record in live.ask("/api/works", live.key)[1][0]

        desk.join(live.students, "Eve")
        play(desk.begin("Deal 14"), ["d"])
        desk.press("Tasks")
        first, second = (row["id"] for row in live.ask("/api/board", live.key)[1]["students"])
        live.ask("/api/board", live.key, {"merge": second, "into": first})
        desk.press("It is mine: bring it here")
        expect(desk.task("Deal 217")).to_contain_text("home")
        expect(desk.page.locator("#more-work")).to_be_hidden()
