import random

import pytest

from porch_widget.storage import BrowserStore, Settings
from tests.storage.tries import begun, notices, outcomes, won

EMPTY = {"type": "opening", "entries": {}}


def test_it_is_ready_once_the_browsers_save_has_arrived():
    sent, loaded = [], []
    store = BrowserStore(sent.append)
    store.when_ready(lambda: loaded.append(store.load("main").id))
    assert (store.ready, loaded) == (False, [])
    for name in ("first view", "second view"):
        store.receive({"type": "opening", "entries": {"game:main": begun(id=name).to_json()}})
    assert (store.ready, loaded, sent) == (True, ["first view"], [])
    assert store.load("main").id == "first view"


def test_what_is_asked_before_the_browser_speaks_waits_for_it(browser):
    browser.open().abandon(begun(id="reset"))
    sent, answers = [], []
    store = BrowserStore(sent.append)
    store.reset_results()
    store.abandon(begun(id="early"))
    store.results(answers.append)
    assert sent == []
    store.receive(browser.call("opening"))
    for request in sent:
        store.receive(browser.call("answer", request))
    assert [[result.id for result in results] for results in answers] == [["early"]]


def test_opening_ships_neither_results_nor_what_other_pages_stored(browser):
    browser.call("fill", {"jupyter:theme": "dark"})
    store = browser.open()
    store.save("main", won())
    assert set(browser.call("opening")["entries"]) == {"game:main", "settings"}
    store.reset_results()
    assert set(browser.entries()) == {"jupyter:theme", "version", "game:main"}


@pytest.mark.parametrize("fault", ["full", "blocked"])
def test_storage_that_fails_gives_one_notice_and_is_tried_again(browser, fault):
    browser.call("fail", fault)
    store = browser.open()
    store.save_settings(Settings(draw=3))
    store.save("main", won(id="held"))
    assert (store.load("main").id, outcomes(store)) == ("held", [("held", True)])
    (notice,) = store.take_notices()
    assert fault in notice.text
    browser.call("fail", None)
    store.save("main", begun())
    later = browser.open()
    assert (outcomes(later), later.load_settings().draw) == ([("held", True)], 3)


def test_a_late_failure_does_not_bring_back_an_earlier_move():
    sent = []
    store = BrowserStore(sent.append)
    store.receive(EMPTY)
    store.save("main", begun(moves=1))
    store.save("main", begun(moves=2))
    store.receive({"type": "unwritten", "entries": sent[0]["entries"], "fault": "full"})
    assert store.load("main").game.move_count == 2


def test_a_large_import_that_does_not_fit_is_not_sent_again_with_each_move():
    sent = []
    store = BrowserStore(sent.append)
    store.receive(EMPTY)
    unwritten = {f"result:{number}:won": "[]" for number in range(500)}
    store.receive({"type": "unwritten", "entries": unwritten, "fault": "full"})
    store.save("main", begun())
    assert [list(request["entries"]) for request in sent] == [["game:main"]]


def test_a_channel_that_fails_gives_a_notice():
    def send(request):
        raise RuntimeError("closed")

    store = BrowserStore(send)
    store.receive(EMPTY)
    store.save("main", begun(id="held"))
    assert (store.load("main").id, notices(store)) == ("held", ["unsaved"])


@pytest.mark.parametrize("seed", range(30))
def test_nothing_that_a_browser_sends_stops_play(seed):
    chance = random.Random(seed)
    junk = [None, True, 1, -1e400, "", "\ud800", "null", "{}", "[[]]", [], [{}], {"a": []}]
    keys = ["settings", "game:main", "result:x", "\ud800", 3]
    store = BrowserStore(lambda request: None)
    store.receive(chance.choice(junk))
    for ticket in range(1, 20):
        store.statistics(lambda statistics: None)
        entries = {key: chance.choice(junk) for key in chance.sample(keys, 3)}
        store.receive(
            {
                "type": chance.choice(["opening", "results", "unwritten", chance.choice(junk)]),
                "entries": chance.choice([entries, entries, chance.choice(junk)]),
                "ticket": chance.choice([ticket, chance.choice(junk)]),
                "fault": chance.choice(junk),
            }
        )
        assert (store.load("main"), store.load_settings()) == (None, Settings())
    store.save("main", begun(id="sound"))
    assert store.load("main").id == "sound"
