import pytest
from playwright.sync_api import expect

from porch_widget.cli import main
from porch_widget.hosting.lessons import all_lessons
from tests.course.notebooks import tasks
from tests.site_folder import file_server, write_lesson

from ..commands import Visitor, porch_serve, turned
from ..player import Player

PHONE = {"width": 390, "height": 844}
ANSWERS = """
from porch_widget import Deal, Game, Rules, coach, hint, solve
from porch_widget.solver import COMPILED

answers = [COMPILED]
for number, draw in ((1, 1), (2, 3), (3, 3), (815, 1)):
    game = Game(Deal.numbered(number), Rules(draw))
    found, coached = solve(game.position, 20_000), coach(game, guesses=60)
    answers += [found.verdict, found.nodes, *found.moves, coached.reduced, coached, hint(game.view)]
answers = " ".join(map(str, answers))
"""
STORED_EXERCISES = """async () => {
  const done = (asked) => new Promise((resolve) => (asked.onsuccess = () => resolve(asked.result)));
  const table = (await done(indexedDB.open("porch-widget"))).transaction("entries");
  return done(table.objectStore("entries").getAll(IDBKeyRange.bound("exercise:", "exercise;")));
}"""


def ran(page):
    expect(page.locator("main[data-ran]")).to_be_attached(timeout=180_000)


def test_a_lessons_exercise_is_done_and_remembered(url, visitor):
    page = visitor.page
    page.goto(f"{url}/lessons/?deal=815")
    page.get_by_role("link", name=all_lessons()[0].title).click()
    ran(page)
    player = Player(page.locator(".site-cell[data-source*='name=\"home\"'] .porch-table"))
    player.root.scroll_into_view_if_needed()
    for move in tasks()["home"].solution:
        player.settled().play_by_drag(move)
    expect(player.note).to_contain_text("Right!")
    expect(player.facts).to_contain_text("✓ Done")
    assert page.evaluate(STORED_EXERCISES) == [{"key": "exercise:home", "text": '{"version":1}'}]
    expect(page.locator(".site-notice")).to_have_count(0)
    expect(page.locator(".site-output > * > img")).to_have_attribute("alt", "A♥ 2♥ 3♥ 4♥ 5♥")
    visitor.go_to("Lessons")
    lessons = page.locator("ol.site-contents > li")
    expect(lessons.first).to_contain_text("1 of 10 exercises done")
    expect(lessons.nth(1)).to_contain_text("0 of 4 exercises done")
    visitor.go_to("Play")
    expect(page).to_have_url(f"{url}/?deal=815", timeout=90_000)
    player = visitor.player().press_button("Menu", "My progress")
    expect(player.dialog.get_by_role("group", name="Lessons")).to_contain_text("1 of 10")


def test_a_teachers_lesson_runs_and_gets_the_same_answers_as_native_python(visitor, tmp_path):
    lesson = write_lesson(
        tmp_path / "Week 1.ipynb",
        "# Our week\n\nPlay this.",
        f"{ANSWERS}\nprint(answers)",
        "from porch_widget import Table\nTable(deal=7, save='week-1')",
        "import calendar\ncalendar.isleap(2028)",
        "1 / 0",
        "import numpy\nnumpy.pi",
    )
    assert main(["site", str(tmp_path / "site"), "--lesson", str(lesson)]) == 0
    native, page = {}, visitor.page
    exec(ANSWERS, native)
    assert native["answers"].startswith("True")
    with file_server(tmp_path / "site") as url:
        page.goto(f"{url}/lessons/Week-1")
        ran(page)
    expect(page.locator(".site-output > pre")).to_have_text([native["answers"], "True"])
    failed, missing = page.locator(".site-notice").all_inner_texts()
    assert "ZeroDivisionError" in failed and "needs numpy" in missing
    player = visitor.player()
    player.root.scroll_into_view_if_needed()
    turned(player, 1)
    expect(player.facts).to_contain_text("1 move")


@pytest.mark.slow
def test_porch_serve_takes_a_teachers_lesson_too(visitor, tmp_path):
    cells = ["# Our week\n\nPlay this.", "1 / 0", "from porch_widget import Table\nTable(deal=7)"]
    with porch_serve(
        tmp_path, f"--lesson={write_lesson(tmp_path / 'Week 1.ipynb', *cells)}"
    ) as url:
        visitor.page.goto(f"{url}/lessons/")
        visitor.page.get_by_role("link", name="Our week").click()
        expect(visitor.player().facts).to_contain_text("Deal 7")
        visitor.page.goto("about:blank")
    visitor.errors[:] = [error for error in visitor.errors if "blob:" in error]


@pytest.mark.slow
def test_every_lesson_runs_and_fits_a_phone(url, browser):
    with Visitor(browser, viewport=PHONE, reduced_motion="reduce") as visitor:
        for lesson in all_lessons():
            visitor.page.goto(f"{url}/lessons/{lesson.name}/")
            ran(visitor.page)
            assert visitor.page.locator(".site-notice").all_inner_texts() == [], lesson.name
            assert visitor.page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    assert (visitor.elsewhere, visitor.errors) == ([], [])
