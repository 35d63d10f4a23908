"""Browsers that need care, as far as Chromium can pass for them."""

import pytest
from playwright.sync_api import expect

from porch_widget import Deal, Game, coach

from ..commands import IPAD, Visitor

# Goes before the worker's script, and counts the small modules that have an instruction of wasm-gc.
_WATCH = """{
  const note = (bytes) => bytes.byteLength < 9999 && new Uint8Array(bytes).includes(0xfb) &&
    (self.withGc = (self.withGc ?? 0) + 1);
  const { compile, Module } = WebAssembly;
  WebAssembly.compile = (bytes) => (note(bytes), compile(bytes));
  WebAssembly.Module = new Proxy(Module, {
    construct: (_, [bytes]) => (note(bytes), new Module(bytes)),
  });
}"""


@pytest.mark.parametrize(("agent", "modules"), [(IPAD, 0), (None, 2)], ids=["iPad", "Chromium"])
def test_an_ipad_is_given_no_wasm_gc_and_plays_all_the_same(browser, url, agent, modules):
    def watched(route):
        answer = route.fetch()
        route.fulfill(response=answer, body=_WATCH + answer.text())

    with Visitor(browser, user_agent=agent, reduced_motion="reduce") as visitor:
        visitor.context.route("**/worker.js", watched)
        player = visitor.open(f"{url}/?deal=815").press_button("Menu", "Ask the coach")
        expect(player.note).to_contain_text(coach(Game(Deal.numbered(815))).text)
        assert visitor.page.workers[0].evaluate("self.withGc ?? 0") == modules


@pytest.mark.parametrize("page", ["", "lessons/1-rules/", "class/", "work/#deals=1"])
@pytest.mark.parametrize(
    ("lacks", "words"), [("DecompressionStream", "too old"), ("WebAssembly", "turned off")]
)
def test_a_browser_that_cannot_run_it_is_told_and_downloads_no_python(
    visitor, url, page, lacks, words
):
    visitor.context.add_init_script(f"delete window.{lacks}")
    visitor.page.goto(f"{url}/{page}")
    expect(said := visitor.page.locator(".site-waiting")).to_contain_text(words)
    expect(said).to_be_in_viewport(ratio=1)
    assert visitor.page.workers == []
