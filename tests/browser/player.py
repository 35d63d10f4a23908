"""Someone at a table, who has only what the page shows and real pointer and key events."""

from playwright.sync_api import expect

from porch_widget import Move

STOCK, WASTE = 0, 1

# A spinner never ends, so only animations with an end are waited for.
_AT_REST = """(root) => new Promise((resolve) => {
  const ends = (animation) => animation.effect.getTiming().iterations !== Infinity;
  const resting = () => root.dataset.pending === "0" && root.offsetHeight > 0
    && !root.querySelector("[data-pending]:not([data-pending='0'])")
    && !root.getAnimations({ subtree: true }).some(ends);
  const deadline = performance.now() + 40000;
  const check = () => {
    if (resting() || performance.now() > deadline) resolve(resting());
    else requestAnimationFrame(check);
  };
  requestAnimationFrame(check);
})"""
PILES_SHOWN = """(root) => {
  const piles = Array.from({ length: 13 }, () => []);
  const cards = [...root.querySelector(".porch-cards").children];
  cards.sort((a, b) => a.style.zIndex - b.style.zIndex);
  for (const card of cards) piles[card.dataset.pile].push(card.dataset.card ?? null);
  return piles;
}"""


def column(number):
    return 5 + number


def foundation(suit):
    return 2 + "CDHS".index(suit)


def aim_of(move):
    return column(move.column) if move.column else foundation(move.card.code[1])


class Player:
    def __init__(self, root):
        self.root, self.page = root, root.page
        self.note = root.locator(".porch-note")
        self.facts = root.locator(".porch-facts")
        self.banner = root.locator(".porch-banner")
        self.dialog = root.get_by_role("dialog")
        self.heard = root.get_by_role("log")

    def settled(self):
        """Wait until Python has answered everything and the cards lie still."""
        expect(self.root.locator(".porch-card[data-pile]").first).to_be_attached()
        assert self.root.evaluate(_AT_REST), "the table did not come to rest"
        return self

    def card(self, code):
        return self.root.locator(f".porch-card[data-card='{code}']")

    def place(self, pile):
        return self.root.locator(f".porch-place[data-pile='{pile}']")

    def button(self, name):
        scope = self.dialog if self.dialog.count() else self.root
        return scope.get_by_role("button", name=name, exact=True)

    def press_button(self, *names):
        for name in names:
            self.button(name).click()
        return self.settled()

    def choose(self, group, option):
        choices = self.dialog.get_by_role("radiogroup", name=group, exact=True)
        choices.get_by_role("radio", name=option, exact=True).check()
        return self.settled()

    def piles(self):
        return self.root.evaluate(PILES_SHOWN)

    def marked(self, mark):
        """The piles that carry a mark, such as "glow"."""
        script = "(found) => found.map((one) => +one.dataset.pile)"
        return set(self.root.locator(f".porch-{mark}").evaluate_all(script))

    def point(self, target):
        """Where to touch a card (on its index, which always shows) or a pile."""
        box = (self.place(target) if isinstance(target, int) else self.card(target)).bounding_box()
        down = 0.5 if isinstance(target, int) else 0.08
        return box["x"] + box["width"] / 2, box["y"] + box["height"] * down

    def click(self, target):
        self.page.mouse.click(*self.point(target))

    def tap(self, target):
        self.page.touchscreen.tap(*self.point(target))

    def lift(self, card, to, steps=3):
        """Start a drag, and hold the card over a pile or a point."""
        self.page.mouse.move(*self.point(card))
        self.page.mouse.down()
        if isinstance(to, int):
            x, y = self.point(to)
            to = x, y - 0.4 * self.place(to).bounding_box()["height"]
        self.page.mouse.move(*to, steps=steps)

    def drag(self, card, to):
        self.lift(card, to)
        self.page.mouse.up()

    def sit_down(self):
        """Take the keys, by a click on bare felt."""
        box = self.root.locator(".porch-felt").first.bounding_box()
        self.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + 3)
        return self

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        return self

    def play_by_drag(self, move):
        move = Move(move)
        if move.is_turn:
            self.click(STOCK)
        else:
            self.drag(move.card.code, aim_of(move))
        self.settled()

    def play_by_taps(self, move):
        move = Move(move)
        for target in [STOCK] if move.is_turn else [move.card.code, aim_of(move)]:
            self.tap(target)
        self.settled()

    def play_by_keys(self, move):
        move = Move(move)
        if move.is_turn:
            self.keys("d")
        else:
            self.go_to_card(move.card.code)
            self.keys(*(["f"] if move.is_home else ["Enter", str(move.column)]))
        self.settled()

    def go_to_card(self, code, modifier=""):
        piles = self.piles()
        pile = next(index for index, cards in enumerate(piles) if code in cards)
        steps = pile - int(self.root.locator(".porch-place:focus").get_attribute("data-pile"))
        self.keys(*[modifier + ("ArrowRight" if steps > 0 else "ArrowLeft")] * abs(steps))
        self.keys(*["ArrowUp"] * piles[pile][::-1].index(code))
