"""Voila ends a page's kernel as soon as the browser sets out for another page."""

import pytest
from playwright.sync_api import expect

from ..commands import turned
from ..hosts import wait_until
from ..slow_network import Line


def set_out_for_a_slow_page(visitor):
    """Click on Lessons, and give that request, unanswered, once the page has missed its kernel."""
    page, held, misses, reloads = visitor.page, [], [], []
    # Playwright hears of nothing unless it is called, and a page that is leaving may not answer.
    bystander = visitor.context.new_page()
    page.bring_to_front()
    page.route("**/lessons/", lambda route: held.append(route))
    page.on("response", lambda answer: answer.status == 404 and misses.append(answer.url))
    page.on("request", lambda asked: asked.url == page.url and reloads.append(asked))
    page.get_by_role("link", name="Lessons").click(no_wait_after=True)

    def has_had_its_chance_to_reload():
        bystander.evaluate("true")
        return reloads or sum("/api/kernels/" in url for url in misses) >= 2

    wait_until(has_had_its_chance_to_reload, "two checks for the kernel")
    assert not reloads
    return held[0]


def test_a_slow_next_page_is_reached(url, visit):
    visitor = visit()
    visitor.open(url)
    set_out_for_a_slow_page(visitor).continue_()
    expect(visitor.page.get_by_role("heading", name="Lessons")).to_be_visible()


@pytest.mark.slow
def test_it_is_also_reached_from_a_page_that_was_still_starting(url, visit):
    visitor = visit()
    with Line(url) as line, line.stalled():
        visitor.page.goto(line.url)
        visitor.page.wait_for_function("window.jupyterapp?.widgetManager")
        set_out_for_a_slow_page(visitor).continue_()
        expect(visitor.page.get_by_role("heading", name="Lessons")).to_be_visible()


@pytest.mark.slow
def test_if_the_next_page_never_comes_a_touch_resumes_the_game(url, visit):
    visitor = visit()
    page = visitor.page
    piles = turned(visitor.open(url), 2)
    set_out_for_a_slow_page(visitor).abort("aborted")
    expect(page.locator(".site-banner")).to_contain_text("Tap to go on")
    with page.expect_event("load"):
        page.locator(".site-banner").click()
    assert visitor.player().piles() == piles
