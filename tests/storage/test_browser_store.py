import random

import pytest

from porch_widget.storage import Settings, Store, results
from porch_widget.storage.backend import NotWritten
from porch_widget.storage.browser import Browser
from porch_widget.storage.coroutines import finish, start
from tests.storage.tries import begun, keep, listed, notices, outcomes, settings, shown, won


class Line:
    """A store whose requests wait until the test delivers or drops them."""

    def __init__(self, browser):
        self.browser, self.requests = browser, []
        self.store = Store(Browser(self.requests.append))

    def greet(self):
        self.store.backend.receive(self.browser.call("opening"))

    def deliver(self, lose=lambda reply: False):
        while self.requests:
            for reply in self.browser.call("answer", self.requests.pop(0)):
                if not lose(reply):
                    self.store.backend.receive(reply)


def test_what_is_asked_before_the_browser_speaks_waits_for_it(browser):
    keep(browser.open(), won(id="before"))
    line, answers = Line(browser), []
    keep(line.store, begun(id="early"))
    start(line.store.history(), answers.extend)
    assert line.requests == []
    line.greet()
    line.deliver()
    assert [entry.id for entry in answers] == ["early", "before"]


def test_opening_ships_neither_games_nor_what_other_pages_stored(browser):
    browser.call("local", {"jupyter:theme": "dark"})
    keep(browser.open(), won())
    opening = browser.call("opening")
    assert (list(opening["rows"]), opening["old"]) == (["slot:main"], {})
    assert browser.call("local") == {"jupyter:theme": "dark", "porch-widget:version": "3"}


@pytest.mark.parametrize("then", ["another move", "the line comes back"])
def test_a_save_that_goes_astray_is_made_later_and_leaves_one_line(browser, then):
    line, saved = Line(browser), begun(moves=1)
    line.greet()
    keep(line.store, saved)
    line.deliver()
    saved.game.play("d")
    keep(line.store, saved)
    line.requests.clear()
    if then == "another move":
        saved.game.play("d")
        keep(line.store, saved)
    else:
        line.greet()
    line.deliver()
    assert [entry.record for entry in listed(browser.open())] == [saved.game.record]
    assert notices(line.store) == []


def test_an_answer_that_lacks_a_part_is_asked_for_again(browser):
    entries = [won().entry() for _ in range(450)]
    browser.open().backend.write({entry.key: entry.to_json() for entry in entries})
    line, answers = Line(browser), []
    line.greet()
    start(line.store.history(), answers.extend)
    line.deliver(lose=lambda reply: (reply["type"], reply["ticket"]) == ("part", 1))
    assert sorted(answers) == sorted(entries)


@pytest.mark.parametrize("fault", ["full", "blocked"])
def test_storage_that_fails_gives_one_notice_and_is_tried_again(browser, fault):
    browser.call("fail", fault)
    store = browser.open()
    store.save_settings({"draw": 3})
    keep(store, won(id="held"))
    with pytest.raises(NotWritten, match=fault):
        finish(results.reset(store))
    assert (shown(store).id, outcomes(store)) == ("held", [("held", "won")])
    assert fault in store.backend.unsaved
    browser.call("fail", None)
    keep(store, begun(moves=0))
    assert store.backend.unsaved is None
    later = browser.open()
    assert (outcomes(later), settings(later).draw) == ([("held", "won")], 3)


def test_the_browser_is_asked_to_keep_the_games_once_one_is_finished(browser):
    browser.chromium.evaluate("""() => {
      window.asked = 0;
      navigator.storage.persist = async () => void asked++;
    }""")
    keep(browser.open(), begun())
    assert browser.chromium.evaluate("asked") == 0
    keep(browser.open(), won())
    assert browser.chromium.evaluate("asked") == 1


def test_a_channel_that_fails_gives_a_notice():
    def send(request):
        raise RuntimeError("closed")

    store = Store(Browser(send))
    store.backend.receive({"type": "opening"})
    keep(store, begun(id="held"))
    assert (shown(store).id, notices(store)) == ("held", ["unsaved"])


@pytest.mark.parametrize("seed", range(30))
def test_nothing_that_a_browser_sends_stops_play(seed):
    chance = random.Random(seed)
    junk = [None, True, 1, -1e400, "", "\ud800", "null", "{}", "[[]]", [], [{}], {"a": []}]
    keys = ["settings", "game:main", "result:x", "slot:main", "finished:x", "reset:", "\ud800", 3]
    keys.append("1-rules")
    requests, opened = [], []
    store = Store(Browser(requests.append))
    start(store.open(), opened.append)

    def rows():
        return chance.choice([{key: chance.choice(junk) for key in keys}] * 12 + junk)

    store.backend.receive(chance.choice(junk))
    for kind in ["opening", *chance.choices(["opening", "answer", "answer", "part", None], k=30)]:
        start(results.statistics(store))
        start(store.load_pointed_at("slot:main"))
        ticket = chance.choice([*(request["ticket"] for request in requests[-3:]), junk])
        fields = {name: rows() for name in ("rows", "own", "old", "marks")}
        store.backend.receive(
            {"type": kind, "ticket": ticket, "fault": chance.choice(junk), **fields}
        )
    assert (opened[0].settings, opened[0].pointers("main")) == (Settings(), [])
