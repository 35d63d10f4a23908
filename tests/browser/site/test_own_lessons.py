"""A teacher's own lesson, as a student meets it: on the site, served, and in an assignment."""

import pytest
from playwright.sync_api import expect

from porch_widget.classroom import read_class
from porch_widget.cli import main
from tests.classroom.pupils import assignment
from tests.hosting.faulty_lessons import sound_lesson
from tests.site_folder import file_server

from ..audit import violations
from ..classroom.people import Student
from ..commands import porch_serve, printed
from ..player import Player

PATIENCE = {"timeout": 180_000}
SIZES = "(pictures) => pictures.map((one) => one.naturalWidth)"


@pytest.fixture(scope="module")
def own_site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("own")
    assert main(["site", str(folder / "site"), f"--lesson={sound_lesson(folder)}"]) == 0
    with file_server(folder / "site") as url:
        yield url


def parts_of(page):
    odds, colour = (page.locator(".porch-quiz").nth(place) for place in (0, 1))
    expect(colour).to_be_visible(**PATIENCE)
    return odds, colour, Player(page.locator(".porch-table:not(.porch-quiz)"))


def type_in(question, answer):
    question.get_by_label("Your answer").fill(answer)
    question.get_by_label("Your answer").press("Enter")


def take_the_lesson(visitor, url):
    page = visitor.page
    page.goto(f"{url}/lessons/")
    expect(page.locator("ol > li").last).to_contain_text("Mr. Lee sets p for $5. 0 of 3")
    page.get_by_role("link", name="Odds with Mr. Lee").click()
    odds, colour, player = parts_of(page)
    expect(page.locator("main math")).to_have_count(5)
    expect(page.locator("main strong")).to_have_text(["Live", "Saved"])
    expect(pictures := page.locator("main img")).to_have_count(3)
    assert pictures.evaluate_all(SIZES) == [192] * 3
    expect(page.locator(".site-notice")).to_have_count(0)
    assert page.evaluate("document.fonts.load('1em \"Porch Math\"').then((all) => all.length)") == 1
    assert "Divide" not in "".join(page.locator(".site-code").all_text_contents())

    for typed, reply in (("lots", "Type a number"), ("6%", "Divide by 45"), ("2/15", "Just so")):
        type_in(odds, typed)
        expect(odds.get_by_role("status")).to_contain_text(reply)
    colour.get_by_role("button", name="8♦").dblclick()
    expect(colour.get_by_role("status")).to_contain_text("Both are red")
    assert violations(Player(colour)) == violations(Player(odds)) == []
    player.root.scroll_into_view_if_needed()
    player.settled().play_by_drag("6S-5")
    expect(player.note).to_contain_text("Shallow.")
    player.press_button("Try again").play_by_drag("6C-5")
    expect(player.facts).to_contain_text("✓ Done")

    page.reload()
    odds, colour, _ = parts_of(page)
    expect(odds.get_by_text("✓ Done")).to_be_visible()
    expect(colour.get_by_text("✓ Done")).to_be_hidden()
    visitor.go_to("Lessons")
    expect(page.locator("ol > li").last).to_contain_text("2 of 3 exercises done")


def test_on_the_site(own_site, visitor):
    take_the_lesson(visitor, own_site)


@pytest.mark.slow
def test_under_porch_serve(visitor, tmp_path):
    with porch_serve(tmp_path, f"--lesson={sound_lesson(tmp_path)}") as url:
        take_the_lesson(visitor, url)
        visitor.page.goto("about:blank")
    assert "porch:" not in printed(tmp_path)
    visitor.errors[:] = [error for error in visitor.errors if "blob:" in error]


@pytest.mark.slow
def test_in_an_assignment_the_first_answers_outlast_a_reload(own_site, browser):
    with Student(browser, reduced_motion="reduce") as student:
        student.join(f"{own_site}/work/#{assignment('lesson:week-1').query}", "Ben")
        student.task("Lesson").click()
        lesson = student.page.frame_locator("iframe")
        lesson.locator("main[data-ran]").wait_for()
        odds, colour, _ = parts_of(lesson)
        colour.get_by_role("button", name="8♦").click()
        type_in(odds, "13%")
        expect(student.task("Lesson")).to_contain_text("1 of 3")
        student.page.reload()
        lesson.locator("main[data-ran]").wait_for()
        expect(odds.get_by_text("✓ Done")).to_be_visible()
        colour.get_by_role("button", name="8♣").click()
        expect(student.task("Lesson")).to_contain_text("2 of 3")
        (table,) = read_class(student.hand_in_line()).reports[0].tables()
    assert table.rows == [
        ["1. What is 6/45 as a percentage?", "13.3%", "right", 1],
        ["3. Which fits on 9♥?", "8♦", "wrong", 1],
    ]
