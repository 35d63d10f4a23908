"""Two whole lessons: one with `porch class`, and one from a plain file server."""

import csv
import re

import pytest
from playwright.sync_api import expect

from porch_widget.classroom import read_class
from porch_widget.classroom.handin_line import write_line
from porch_widget.course.habits import four_habits
from porch_widget.klondike import HelpUsed
from porch_widget.puzzles import puzzle
from tests.classroom.pupils import assignment, game_by, whole_class, work_of
from tests.hosting.classroom.live import porch_class
from tests.site_folder import file_server

from ..audit import violations
from .people import Student, Teacher, play

WON = game_by(four_habits, 217)
BY_HAND = WON.moves[: WON._finish_bounds()[0]]
PUZZLE = puzzle("dig-deep-1")
MARKUP = "<img src=x onerror=alert(1)>"


@pytest.mark.slow
def test_a_live_lesson_with_a_restart_and_a_lost_network(browser, tmp_path, site):
    quick = {"reduced_motion": "reduce"}
    with (
        Teacher(browser) as teacher,
        Student(browser, **quick) as ada,
        Student(browser, **quick) as twin,
    ):
        with porch_class(tmp_path) as live:
            teacher.page.goto(live.teachers)
            teacher.sees(live.students)
            assert live.key not in teacher.page.url
            ada.join(live.students, "Ada")
            expect(teacher.board_row("Ada")).to_contain_text("waiting")

            teacher.tab("Set work")
            teacher.page.get_by_label("Title").fill("Monday")
            teacher.add("deals", "217")
            teacher.add("puzzles", PUZZLE.name)
            teacher.button("Set for the class").dblclick()
            play(ada.begin("Deal 217"), BY_HAND[:4])
            twin.join(live.students, "Ada")
            expect(twin.task("Deal 217")).to_contain_text("not begun")
            twin.begin("Deal 217").sit_down().keys(*"d" * 50).settled()
            expect(teacher.board_row("Ada (2)")).to_contain_text("stuck Deal 217: only turning")
            live.process.kill()

        teacher.sees("cannot be reached")
        play(ada.player(), BY_HAND[4:8])
        ada.sees("your work will be sent by itself")
        with porch_class(tmp_path, live.port) as live:
            expect(ada.page.locator("body")).to_have_attribute("data-sent", "true")
            assert WON.after(8).record in live.ask("/api/works", live.key)[1][0]
            play(ada.reload(), BY_HAND[8:])
            expect(teacher.board_row("Ada")).to_contain_text("won")
            ada.press("Next task")
            ada.sees("Your move")
            ada.player().play_by_drag(PUZZLE.answer)
            expect(teacher.board_row("Ada")).to_contain_text("finished")

            ada.context.set_offline(True)
            assert read_class(ada.hand_in_line())["Ada"].record == WON.record
            ada.context.set_offline(False)
            ada.sees("Your teacher has your work", within="dialog")
            expect(teacher.board_row("Ada")).to_contain_text("handed in")

            twin.press("Tasks", "Change my name")
            twin.page.get_by_label("Your name").fill(MARKUP)
            twin.press("Start")
            twin.sees("Is this your own work")
            twin.press("Yes, only my name changes")
            teacher.board_row(MARKUP).get_by_role("button").first.click()
            teacher.sees("Deal 217, try 1 · 0 home · no help", within="dialog")
            teacher.press("Next")
            teacher.sees(f"Won in {WON.move_count} moves", within="dialog")
            teacher.press("Close")
            assert teacher.report_names() == [MARKUP, "Ada"]
            report, box = (
                teacher.page.locator(one).bounding_box() for one in ("#report", "#pasted")
            )
            assert report["y"] < box["y"]
            expect(teacher.page.locator("img[src=x]")).to_have_count(0)

            teacher.tab("Board")
            teacher.press(f"Remove {MARKUP}")
            teacher.sees("are erased", within="dialog")
            teacher.press("Remove")
            twin.sees("taken you off the class list")
            expect(teacher.page.locator("#board-rows tr")).to_have_count(1)
            teacher.press("Erase the class", "Erase everything")
            teacher.sees("Nobody has joined yet")
            ada.sees("This class has ended")
            expect(ada.page.get_by_text("has your work").filter(visible=True)).to_have_count(0)
            assert "Ada" not in ada.page.evaluate("JSON.stringify(localStorage)")


def test_a_lesson_with_no_server(browser, tmp_path, site):
    with file_server(site) as url, Teacher(browser) as teacher, Student(browser) as student:
        teacher.page.goto(f"{url}/class/")
        teacher.page.get_by_label("Title").fill("Monday")
        teacher.add("deals", "0")
        teacher.sees("A deal is a number from 1")
        teacher.add("deals", "217")
        teacher.add("puzzles", f"{url}/?puzzle={PUZZLE.name}")
        teacher.press("Pick deals")
        expect(teacher.page.locator("#plan-tasks li")).to_have_count(3)
        assert violations(teacher) == []
        teacher.page.locator("#plan-tasks button").last.click()
        teacher.page.locator("[value='lesson:1-rules']").check()
        set_work = assignment(f"217,{PUZZLE.name},lesson:1-rules", "draw=1&help=undo")
        link = f"{url}/work/#{set_work.query}"
        expect(teacher.page.get_by_role("textbox", name="The students' link")).to_have_value(link)

        student.join(link, "=Zoë")
        first, player = student.page, student.begin("Deal 217")
        expect(player.button("Hint")).to_have_count(0)
        play(player, BY_HAND[:3])
        student.page = student.context.new_page()
        student.page.goto(link)
        play(other := student.begin("Deal 217"), BY_HAND[3:6])
        expect(player.facts).to_contain_text("6 moves")
        other.page.close()
        student.page = first
        play(player.settled(), BY_HAND[6:7])
        player.press_button("Try again", "Yes, start again")
        play(player, BY_HAND[:2])
        student.press("Next task")
        student.sees("Your move")
        student.player().play_by_drag(PUZZLE.tempting)
        student.sees("Not that one")
        student.press("Next task")
        expect(student.task("Lesson")).to_contain_text(re.compile(r"0 of \d+ exercises"))
        student.press("I have finished it", "Tasks")
        student.sees("2 of 3 finished")
        assert violations(student) == []
        line = student.hand_in_line()
        student.sees("Copied")
        assert [game.record for game in read_class(line)] == [WON.after(n).record for n in (7, 2)]

        form = tmp_path / "form.csv"
        rows = [f"10:0{n};{write_line(work)}" for n, work in enumerate(whole_class(set_work, 6))]
        form.write_text("\n".join(["Time;Your work", *rows, "10:09;sorry miss"]), "utf-16")
        requests = []
        teacher.context.on("request", lambda request: requests.append(request))
        teacher.tab("Report")
        teacher.page.get_by_label("Choose files").set_input_files(form)
        helped = WON.copy()
        helped.help_used = HelpUsed(hints=2, undos=1)
        als = write_line(work_of("Al", set_work, helped, number=9))
        chat = f"[10:11] Zoe: here it is {line}\n{als}"
        teacher.page.get_by_label("Paste the chat").fill(chat)
        teacher.sees("8 students")
        expect(teacher.page.locator("#students").get_by_text(re.compile("^with "))).to_have_text(
            ["with 2 hints, 1 undo"]
        )
        teacher.sees("Not counted: 1")
        assert "=Zoë" in teacher.report_names()
        assert violations(teacher) == []
        with teacher.page.expect_download() as saved:
            teacher.press("Export CSV")
        sheet = saved.value.path().read_text("utf-8-sig").splitlines()
        assert "'=Zoë" in [row["name"] for row in csv.DictReader(sheet)]
        teacher.press("Project, with names hidden", "Show the answer")
        teacher.sees("went wrong", within="dialog")
        expect(teacher.page.locator("dialog")).not_to_contain_text("Pupil")
        teacher.press("Show names")
        teacher.sees("Pupil", within="dialog")
        assert not [one.url for one in requests if one.method != "GET" or "?" in one.url]
