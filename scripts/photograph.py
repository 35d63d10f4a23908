"""Take the manual's pictures, in a real browser: python -m scripts.photograph"""

import re
import tempfile
from pathlib import Path

from playwright.sync_api import Browser, expect, sync_playwright

from porch_widget import Deal, Game, hint
from porch_widget.course import play_draw_3
from porch_widget.course.habits import BREAKERS
from porch_widget.experiments import play
from tests.browser.classroom.people import Student, Teacher
from tests.browser.commands import Visitor, plain_voila
from tests.browser.hosts import launch_chromium
from tests.browser.lab import Notebook, running_lab
from tests.hosting.classroom.live import porch_class

PICTURES = Path(__file__).resolve().parents[1] / "docs" / "pictures"
WINDOW = {"width": 1100, "height": 660}
TALL_WINDOW = {"width": 1000, "height": 900}
STUDY = f"""porch-study 1 game {{{Game(Deal.numbered(1102)).record}}} title {{Which Jack?}}
AS-f 7C-1 JH-6 ( JD-6 note {{This Jack covers six cards, and the other only three.}} lit {{JD JH}}
here d d d ) JC-4 4H-2 QC-3 ( d d ) d d d end"""


def part_way() -> str:
    """The hint's game, stopped in its middle where it is about to uncover a card."""
    game = Game(Deal.numbered(815))
    while (advice := hint(game.view)).move and (game.move_count < 45 or advice.reason != "uncover"):
        game.play(advice.move)
    return game.record


def in_a_notebook(browser: Browser, folder: Path) -> None:
    with running_lab(folder) as lab:
        notebook = Notebook(browser, lab)
        notebook.run("from porch_widget import Replay, Review")
        player = notebook.show(f"Table(deal={part_way()!r})")
        player.press_button("Hint").root.screenshot(path=PICTURES / "table.png")
        player = notebook.show(
            f"Table(deal={play_draw_3(815).after(14).record!r}, seen_cards=True)"
        )
        player.root.screenshot(path=PICTURES / "seen-cards.png")
        notebook.show(f"Review({play(BREAKERS['dig-deep'], 1102).record!r})")
        notebook.run("table.wait()")
        notebook.player().root.screenshot(path=PICTURES / "review.png")
        player = notebook.show(f"Replay({STUDY!r})")
        expect(player.note).to_contain_text("Coach:")
        player.settled().root.screenshot(path=PICTURES / "study.png")


def in_a_class(browser: Browser, folder: Path) -> None:
    with porch_class(folder) as live, Teacher(browser, viewport=WINDOW) as teacher:
        teacher.page.goto(live.teachers)
        teacher.tab("Set work")
        teacher.page.get_by_label("Title").fill("Monday")
        teacher.add("deals", "217")
        teacher.add("puzzles", "dig-deep-1")
        teacher.press("Set for the class")
        for name, turns in (("Student 1", 5), ("Student 2", 50)):
            with Student(browser, reduced_motion="reduce") as student:
                student.join(live.students, name)
                student.begin("Deal 217").sit_down().keys(*"d" * turns).settled()
                if turns < 50:
                    continue
                expect(teacher.board_row(name)).to_contain_text("stuck", timeout=60_000)
                teacher.page.screenshot(path=PICTURES / "board.png", full_page=True)
                student.page.set_viewport_size(WINDOW)
                student.open(f"http://127.0.0.1:{live.port}/?deal=815")
                student.page.screenshot(path=PICTURES / "site.png")


def in_a_dashboard(browser: Browser, folder: Path) -> None:
    with plain_voila(folder) as url, Visitor(browser, viewport=TALL_WINDOW) as visitor:
        player, page = visitor.open(url), visitor.page
        player.press_button("Menu", "New game…").dialog.get_by_label("Or a deal number").fill("815")
        page.keyboard.press("Enter")
        expect(player.facts).to_contain_text("Deal 815")
        for moves in range(1, 37):
            page.get_by_role("button", name="Play for me").click()
            points = re.compile(rf"^\S+( \S+){{{moves - 1},{moves}}}$")
            expect(page.locator("polyline")).to_have_attribute("points", points)
        player.press_button("Hint")
        page.locator(".seaside").screenshot(path=PICTURES / "dashboard.png")


def in_other_languages(browser: Browser, folder: Path) -> None:
    with running_lab(folder) as lab:
        notebook = Notebook(browser, lab)
        player = notebook.show(f"Table(deal={part_way()!r}, language='es')")
        player.press_button("Pista").root.screenshot(path=PICTURES / "spanish.png")


def main() -> None:
    with sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        for take in (in_a_notebook, in_a_class, in_a_dashboard, in_other_languages):
            with tempfile.TemporaryDirectory() as folder:
                take(browser, Path(folder))


if __name__ == "__main__":
    main()
