"""`porch serve`, as visitors meet it."""

import datetime

import pytest
from playwright.sync_api import expect

from porch_widget.dealer import daily_deal
from porch_widget.hosting.lessons import lessons_in
from porch_widget.hosting.tutorials import shipped_folder
from porch_widget.scenes.snapshot import board_of

from ..commands import fetch, turned
from ..hosts import wait_until
from ..lab import PATIENCE_MS
from ..slow_network import Line

PHONE = {"width": 360, "height": 700}
BLOCKED_STORAGE = """Object.defineProperty(window, "localStorage", {
  get() { throw new DOMException("Access is denied", "SecurityError") },
})"""
CUT_OFF = """(parts) =>
  parts.filter((part) => part.scrollWidth > part.clientWidth).map((part) => part.textContent)"""
LESSONS = lessons_in(shipped_folder())


@pytest.mark.slow
def test_each_visitor_has_their_own_game_and_settings_which_a_reload_keeps(url, folder, visit):
    ada, ben = visit(), visit()
    player = ada.open(url)
    piles = turned(player, 3)
    player.press_button("Menu", "Settings").choose("Draw", "Draw 3")

    other = ben.open(url)
    expect(other.facts).to_contain_text("0 moves")
    assert turned(other, 1) != piles
    other.press_button("Menu", "Settings")
    expect(other.dialog.get_by_role("radio", name="Draw 1")).to_be_checked()

    left_behind = ada.kernel_process()
    player = ada.reload()
    assert player.piles() == piles
    expect(player.press_button("Undo").facts).to_contain_text("2 moves")
    player.press_button("Menu", "Settings")
    expect(player.dialog.get_by_role("radio", name="Draw 3")).to_be_checked()
    wait_until(lambda: not left_behind.is_running(), "the old page's kernel to end", seconds=30)
    assert not (folder / ".porch_home").exists()


def test_a_link_opens_its_game_and_every_tab_works_on_a_phone(url, visit):
    visitor = visit(viewport=PHONE, has_touch=True)
    page = visitor.page
    player = visitor.open(f"{url}/?deal=815&draw=3&scoring=vegas&help=peek")
    for fact in ("Deal 815", "Draw 3", "52"):
        expect(player.facts).to_contain_text(fact)
    expect(player.button("Hint")).to_have_count(0)
    expect(player.root).to_be_in_viewport(ratio=1)
    player.play_by_taps("d")
    piles, kernel = player.piles(), visitor.kernel_id()
    expect(player.press_button("Menu", "Statistics").dialog).to_contain_text("Played")

    visitor.go_to("Puzzles")
    expect(player.facts).not_to_contain_text("Deal 815")
    assert visitor.player().piles() != piles
    visitor.go_to("Review")
    page.get_by_label("Game record").fill("<b>porch</b>")
    page.get_by_role("button", name="Review this record").click()
    expect(player.dialog.get_by_role("status").first).not_to_be_empty()
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    page.get_by_role("button", name="Review my game").click()
    expect(visitor.player().root).to_contain_text("Score to expect")

    page.go_back()
    page.go_back()
    expect(page.get_by_role("link", name="Play")).to_have_attribute("aria-current", "page")
    expect(player.button("Menu")).to_be_visible()
    assert (visitor.player().piles(), visitor.kernel_id()) == (piles, kernel)


@pytest.mark.slow
def test_a_tab_chosen_while_the_page_loads_or_in_a_cut_is_the_one_shown(url, visit):
    visitor = visit()
    page = visitor.page
    with Line(url) as line:
        with line.stalled():
            page.goto(f"{line.url}/?deal=815")
            visitor.go_to("Puzzles")
            expect(page).to_have_url(f"{line.url}/?deal=815&tab=puzzles")
        expect(visitor.player().facts).to_contain_text("Puzzle")
        line.delay = 5
        visitor.go_to("Play")
        line.delay = 0
        line.cut()
        expect(page.locator(".porch-facts")).to_contain_text("Deal 815")
        visitor.go_to("Review")
        expect(page.get_by_label("Game record")).to_be_visible()
        expect(visitor.page.locator(".site-opening")).to_be_empty()


def test_a_game_a_review_and_a_puzzle_each_fit_a_laptops_window(url, visit):
    visitor = visit()
    player = visitor.open(f"{url}/?deal=815")
    turned(player, 1)
    expect(player.root).to_be_in_viewport(ratio=1)
    expect(player.press_button("Menu", "Review this game").root).to_contain_text("Chance of")
    expect(player.root).to_be_in_viewport(ratio=1)
    visitor.go_to("Review")
    visitor.page.get_by_role("button", name="Review my game").click()
    expect(visitor.player().root).to_contain_text("Chance of")
    expect(player.root).to_be_in_viewport(ratio=1)
    visitor.go_to("Puzzles")
    expect(player.facts).to_contain_text("Puzzle")
    expect(player.root).to_be_in_viewport(ratio=1)


def test_a_bad_link_and_blocked_storage_are_each_told_of_and_play_goes_on(url, visit):
    visitor = visit()
    visitor.context.add_init_script(BLOCKED_STORAGE)
    player = visitor.open(f"{url}/?deal=815&draw=<i>2")
    told = ["draw must be 1 or 3, not '<i>2'", "storage is blocked"]
    expect(visitor.page.get_by_role("alert")).to_contain_text(told)
    turned(player, 2)
    expect(visitor.page.get_by_role("alert")).to_contain_text(told)
    expect(player.facts).to_contain_text("2 moves")
    expect(player.root).not_to_contain_text("Deal 815")


def test_todays_deal_is_the_visitors_and_a_damaged_save_does_not_stop_it(url, visit):
    # At every hour, at least one of these two is on another date than the server.
    zones = {"Etc/GMT-14": 14, "Etc/GMT+12": -12}
    now = datetime.datetime.now(datetime.UTC)
    dates = {zone: (now + datetime.timedelta(hours=hours)).date() for zone, hours in zones.items()}
    zone = next(zone for zone, date in dates.items() if date != datetime.date.today())
    visitor = visit(timezone_id=zone)
    visitor.context.add_init_script("localStorage['porch-widget:game:today'] = '{\"version\": 1'")
    player = visitor.open(f"{url}/?deal=today")
    expect(player.facts).to_contain_text("Today")
    expect(player.note).to_contain_text("Saving")
    assert player.piles() == board_of(daily_deal(dates[zone]).position().view)["piles"]


def test_nothing_is_served_but_the_dashboard_and_the_lessons(url):
    for path in ("teachers.ipynb", "lessons/teachers", "voila/render/play.ipynb", "voila/tree"):
        assert fetch(f"{url}/{path}")[0] == 404
    assert fetch(f"{url}/api/kernels")[0] == 404
    assert fetch(f"{url}/lessons/")[0] == 200
    assert fetch(f"{url}/lessons/", Host="elsewhere.example")[0] == 403


@pytest.mark.parametrize(
    "lesson",
    [*LESSONS[:1], *(pytest.param(lesson, marks=pytest.mark.slow) for lesson in LESSONS[1:])],
    ids=lambda lesson: lesson.name,
)
def test_a_lesson_is_served_with_its_widgets_live(url, visit, lesson):
    page = visit(viewport=PHONE).page
    page.goto(f"{url}/lessons/")
    page.get_by_role("link", name=lesson.title).click()
    expect(page.get_by_role("heading", level=1)).to_contain_text(lesson.title)
    expect(page.locator(".site-waiting")).to_be_hidden(timeout=2 * PATIENCE_MS)
    expect(page.locator(".site-output > script")).to_have_count(0)
    for widget in page.locator(".site-widget").all():
        expect(widget.locator(".porch-card, .porch-answers button").first).to_be_attached()
    expect(page.locator(".site-notice, .jupyter-widgets-error-widget")).to_have_count(0)
    assert page.locator(".site-lesson table, .site-output pre").evaluate_all(CUT_OFF) == []
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_a_class_link_holds_through_the_lessons_and_back(url, visit):
    visitor = visit()
    piles = turned(visitor.open(f"{url}/?deal=815&help=coach,peek"), 2)
    visitor.go_to("Lessons")
    visitor.page.get_by_role("link", name=LESSONS[1].title).click()
    expect(visitor.page.get_by_role("heading", level=1)).to_contain_text(LESSONS[1].title)
    visitor.go_to("Play")
    expect(visitor.page).to_have_url(f"{url}/?deal=815&help=coach,peek", timeout=PATIENCE_MS)
    player = visitor.player()
    assert player.piles() == piles
    expect(player.button("Hint")).to_have_count(0)
