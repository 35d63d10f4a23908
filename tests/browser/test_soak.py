"""A long, careless game, after which the page and Python must agree on every card."""

import random
from collections import Counter

import pytest

from porch_widget.scenes.snapshot import board_of
from porch_widget.storage import Entry

from .commands import Visitor, porch_serve
from .hosts import wait_until

KEYS = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Enter", " ", "Escape", *"1234567ddffuh"]
SIZES = [(360, 700), (700, 360), (600, 800), (900, 600)]
ACTIONS, CHECK_EVERY, RELOAD_EVERY = 5000, 100, 650
# Cards are taken where they are this instant, in mid-glide too, but not over the page's tabs.
_POINTS = """(root) => Object.fromEntries(Object.entries({
  card: ".porch-card[data-card]", place: ".porch-place", glow: ".porch-glow",
}).map(([kind, selector]) => [kind, [...root.querySelectorAll(selector)].map((one) => {
  const { x, y, width, height } = one.getBoundingClientRect();
  return [x + width / 2, y + height / 10];
}).filter(([, y]) => y > root.getBoundingClientRect().top)]))"""
_SAVE = """async () => {
  const done = (asked) => new Promise((resolve) => (asked.onsuccess = () => resolve(asked.result)));
  const database = await done(indexedDB.open("porch-widget"));
  const rows = await done(database.transaction("entries").objectStore("entries").getAll());
  const [shown] = JSON.parse(rows.find(({ key }) => key.startsWith("slot:link")).text);
  return JSON.parse(rows.find(({ key }) => key.endsWith(shown.join(":"))).text);
}"""


class Fidget:
    """Someone who does things at random, and waits for none of them."""

    def __init__(self, visitor, url, seed):
        self.visitor, self.page, self.rng = visitor, visitor.page, random.Random(seed)
        self.player = visitor.open(f"{url}/?deal=815&draw=3").sit_down()
        self.touch = visitor.context.new_cdp_session(self.page)

    def point(self, *kinds):
        points = self.player.root.evaluate(_POINTS)
        x, y = self.rng.choice(next(points[kind] for kind in (*kinds, "place") if points[kind]))
        return x + self.rng.uniform(-8, 8), y + self.rng.uniform(-2, 8)

    def lift(self):
        self.page.mouse.move(*self.point("card"))
        self.page.mouse.down()
        self.page.mouse.move(*self.point("place"))

    def key(self):
        self.page.keyboard.press(self.rng.choice(KEYS))

    def tap(self):
        self.page.touchscreen.tap(*self.point(self.rng.choice(["card", "glow", "place"])))

    def double_click(self):
        self.page.mouse.dblclick(*self.point("card"))

    def drag(self):
        self.lift()
        self.page.mouse.move(*self.point("glow"))
        self.page.mouse.up()

    def interrupted_drag(self):
        self.lift()
        self.rng.choice([self.key, self.key, self.tap, self.resize, self.stray])()
        self.page.mouse.up()

    def cancelled_touch(self):
        for kind, where in (("touchStart", "card"), ("touchMove", "place"), ("touchCancel", None)):
            points = [dict(zip("xy", self.point(where), strict=True))] if where else []
            self.touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def stray(self):
        self.page.mouse.move(1, 1)

    def resize(self):
        width, height = self.rng.choice(SIZES)
        self.page.set_viewport_size({"width": width, "height": height})

    def reload(self):
        self.lift()
        self.player = self.visitor.reload()
        self.page.mouse.up()

    def act(self):
        weights = {
            self.key: 50,
            self.tap: 18,
            self.double_click: 8,
            self.drag: 14,
            self.interrupted_drag: 6,
            self.cancelled_touch: 3,
            self.resize: 1,
        }
        (action,) = self.rng.choices(list(weights), list(weights.values()))
        action()
        return action.__name__

    def game_agreed_on(self):
        """Python's game, as it last saved it, once the page is seen to show the same."""
        player = self.player.settled()
        # A stray tap may have opened the menu, or the review of a game that was stuck.
        while player.dialog.count():
            player.keys("Escape").settled()
        while player.button("Back").count():
            player.press_button("Back")
        player.sit_down()

        def saved_as_shown():
            game = Entry(*self.page.evaluate(_SAVE)).game
            return player.settled().piles() == board_of(game.view)["piles"] and game

        # A save is a message of its own, and a stray press may have set the hint turning.
        game = wait_until(saved_as_shown, "the page to show the game that is saved", seconds=20)
        assert "went wrong" not in player.heard.text_content()
        return game


@pytest.mark.slow
def test_the_page_and_python_agree_after_random_play(browser, tmp_path):
    # Few pixels, since drawing them is most of what this costs.
    screen = {"has_touch": True, "device_scale_factor": 0.25}
    with porch_serve(tmp_path) as url, Visitor(browser, **screen) as visitor:
        errors = visitor.errors
        visitor.page.on("console", lambda line: line.type == "error" and errors.append(line.text))
        fidget = Fidget(visitor, url, seed=ACTIONS)
        fidget.resize()
        done, records = Counter(), set()
        for count in range(1, ACTIONS + 1):
            done[fidget.act()] += 1
            if count % RELOAD_EVERY == 0:
                fidget.reload()
            if count % CHECK_EVERY == 0:
                game = fidget.game_agreed_on()
                records.add(game.record)
        assert not errors
    assert len(records) > ACTIONS / CHECK_EVERY / 2, "the table had stopped taking moves"
    assert done["interrupted_drag"] and done["cancelled_touch"]
