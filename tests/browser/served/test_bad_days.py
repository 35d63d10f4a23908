"""`porch serve` with a full room, a bad network, and kernels that go."""

import time
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from ..commands import fetch, porch_after, porch_serve, printed, turned
from ..hosts import free_port, wait_until
from ..lab import PATIENCE_MS
from ..player import STOCK, Player, column, foundation
from ..slow_network import Line

QUICK_PINGS = porch_after(
    "import porch_widget.hosting.voila.server as server; server._PING_MS = 1000"
)
# Each message gets through, and then the server finds the line closed.
CUT_IN_MID_MESSAGE = porch_after("""
from tornado.websocket import WebSocketClosedError
from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection
send = ZMQChannelsWebsocketConnection._on_zmq_reply
def send_and_fail(*arguments):
    send(*arguments)
    raise WebSocketClosedError
ZMQChannelsWebsocketConnection._on_zmq_reply = send_and_fail
""")
# Jupyter's widget manager looks for a model for two seconds. This slows its last look, as a
# loaded machine does, so that the models come just too late for it.
LATE_MODELS = """{
  const later = setTimeout;
  window.setTimeout = (work, delay, ...rest) => later(work, delay === 100 ? 3000 : delay, ...rest);
}"""


def expect_every_table(page, patience=2 * PATIENCE_MS):
    expect(page.locator(".site-waiting")).to_be_hidden(timeout=patience)
    outputs = page.locator(".site-widget")
    expect(outputs).to_have_count(12)
    expect(outputs.filter(has=page.locator(".porch-quiz"))).to_have_count(2, timeout=patience)
    expect(outputs.filter(has=page.locator(".porch-card"))).to_have_count(10, timeout=patience)


def expect_an_answer(page):
    """The last table of lesson 1 is a whole game."""
    player = Player(page.locator(".porch-table").last)
    player.root.scroll_into_view_if_needed()
    player.settled().play_by_drag("d")
    expect(player.facts).to_contain_text("1 move")


def open_until_connected(page, line, path):
    before = line.websockets
    page.goto(line.url + path)
    wait_until(lambda: page.evaluate("true") and line.websockets > before, "a connection")


@pytest.mark.slow
def test_a_lessons_tables_arrive_when_their_state_comes_late(url, visit):
    page = visit().page
    page.add_init_script(LATE_MODELS)
    with Line(url) as line:
        with line.stalled():
            open_until_connected(page, line, "/lessons/1-rules")
            expect(page.locator(".site-waiting")).to_be_visible()
        expect_every_table(page)
        expect_an_answer(page)


@pytest.mark.slow
def test_six_visitors_open_a_lesson_at_once(url, visit):
    pages = [visit().page for _ in range(6)]
    for page in pages:
        page.evaluate("(address) => { location.href = address }", f"{url}/lessons/1-rules")
    for page in pages:
        page.wait_for_url("**/1-rules", timeout=6 * PATIENCE_MS)
        expect_every_table(page, 6 * PATIENCE_MS)
    for page in pages:
        expect_an_answer(page)


@pytest.mark.slow
def test_a_page_starts_by_itself_after_a_cut_at_any_stage_of_loading(url, visit):
    visitor = visit()
    page = visitor.page
    with Line(url) as line:
        page.goto(line.url, wait_until="commit")
        expect(page.locator(".site-waiting")).to_be_visible()
        with page.expect_event("load", timeout=2 * PATIENCE_MS):
            line.cut()
        turned(visitor.player(), 1)

        page.route("**/anywidget/**", lambda route: route.abort(), times=1)
        turned(visitor.reload(), 1)

        with line.stalled():
            open_until_connected(page, line, "/")
            line.cut()
        expect(visitor.player().facts).to_contain_text("2 moves")


@pytest.mark.parametrize(
    ("seconds", "options"),
    [(6, {"command": QUICK_PINGS}), pytest.param(70, {}, marks=pytest.mark.slow)],
    ids=["quick pings", "over a minute"],
)
def test_steady_play_through_a_delay_and_a_cut_loses_no_move(tmp_path, visit, seconds, options):
    visitor = visit()
    with porch_serve(tmp_path, **options) as url, Line(url) as line:
        player = visitor.open(f"{line.url}/?deal=815")
        line.delay, kernel, taps = 0.06, visitor.kernel_id(), 0
        for share, connections in ((0.9, 1), (0.1, 2)):
            end = time.monotonic() + share * seconds
            while time.monotonic() < end:
                visitor.page.mouse.click(*player.point(STOCK), delay=100)
                taps += 1
            if connections == 1:
                assert line.websockets == 1, "a healthy connection was cut"
                line.cut()
        expect(player.settled().facts).to_contain_text(f"{taps} moves")
        assert (line.websockets, visitor.kernel_id()) == (2, kernel)
        assert len(printed(tmp_path).splitlines()) == 2
        line.delay = 0
        expect(visitor.reload().facts).to_contain_text(f"{taps} moves")


def test_a_line_that_is_cut_as_the_kernel_speaks_alarms_nobody(tmp_path, visit):
    with porch_serve(tmp_path, command=CUT_IN_MID_MESSAGE) as url:
        turned(visit().open(url), 2)
        assert len(printed(tmp_path).splitlines()) == 2


@pytest.mark.slow
def test_with_every_seat_taken_a_visitor_keeps_theirs_from_page_to_page(tmp_path, visit):
    visitor = visit()
    page = visitor.page
    with porch_serve(tmp_path, "--kernels=1") as url:
        piles = turned(visitor.open(url), 2)
        assert page.reload().status == 200
        assert visitor.player().piles() == piles
        assert visitor.context.new_page().goto(url).status == 503
        visitor.context.pages[-1].close()

        visitor.go_to("Lessons")
        expect(page.get_by_role("heading", name="Lessons")).to_be_visible()
        assert fetch(url)[0] == 503
        visitor.go_to("Play")
        assert visitor.player().piles() == piles


@pytest.mark.slow
def test_the_page_resumes_by_itself_after_a_server_restart_or_a_crash(tmp_path, visit):
    visitor, port = visit(), free_port()
    page = visitor.page
    with porch_serve(tmp_path, port=port) as url:
        piles = turned(visitor.open(url), 2)
        kernel = visitor.kernel_process()
    assert not kernel.is_running()
    expect(page.locator(".site-banner")).to_contain_text("cannot be reached")
    with ExitStack() as running:
        with page.expect_event("load", timeout=2 * PATIENCE_MS):
            running.enter_context(porch_serve(tmp_path, port=port))
        assert visitor.player().piles() == piles
        piles = turned(visitor.player(), 1)
        with page.expect_event("load"):
            visitor.kernel_process().kill()
        assert visitor.player().piles() == piles


@pytest.mark.slow
def test_moves_taken_while_the_server_is_down_are_made_once_it_is_back(tmp_path, visit):
    visitor, port = visit(), free_port()
    page = visitor.page
    with porch_serve(tmp_path, port=port) as url:
        player = visitor.open(f"{url}/?deal=815")
        turned(player, 1)
        puzzle = visitor.context.new_page()
        puzzle.goto(f"{url}/?puzzle=dig-deep-1")
        solver = Player(puzzle.locator(".porch-table"))
        expect(solver.facts).to_contain_text("Your rating")
    expect(solver.note).to_contain_text("The cards can be moved again")
    piles = solver.piles()
    solver.drag("QD", column(4))
    assert solver.piles() == piles
    puzzle.close()
    player.drag("AD", foundation("D"))
    expect(player.note).to_contain_text("your moves will be made as soon as")
    player.keys("d", "d", "u")
    with ExitStack() as running:
        with page.expect_event("load", timeout=2 * PATIENCE_MS):
            running.enter_context(porch_serve(tmp_path, port=port))
        expect(visitor.player().facts).to_contain_text("3 moves")
        assert visitor.reload().piles()[foundation("D")] == ["AD"]
        expect(visitor.player().facts).to_contain_text("3 moves")


@pytest.mark.slow
def test_an_idle_page_gives_up_its_seat_and_waits_for_a_touch(tmp_path, visit):
    visitor = visit()
    page = visitor.page
    with porch_serve(tmp_path, "--kernels=1", "--idle=12") as url:
        piles = visitor.open(url).piles()
        kernel = visitor.kernel_process()
        expect(page.locator(".site-banner")).to_contain_text("Tap to go on", timeout=PATIENCE_MS)
        wait_until(lambda: not kernel.is_running(), "the kernel to end")
        with page.expect_event("load"):
            page.locator(".site-banner").click()
        assert visitor.player().piles() == piles
