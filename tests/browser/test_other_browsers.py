"""A short game on a served page and on the site, in Firefox and in WebKit, by real input."""

import pytest

from porch_widget import Deal, Game, hint
from porch_widget.scenes.snapshot import board_of
from tests.site_folder import built_site, file_server

from .commands import porch_serve
from .hosts import wait_until
from .player import PILES_SHOWN, STOCK, aim_of
from .webdrivers import firefox, webkit

pytestmark = pytest.mark.slow

_TABLE = "document.querySelector('.porch-table:has([data-card])')"
_NOTE = "(root) => root.querySelector('.porch-note').textContent"
_RESTING = """(root) => root?.dataset.pending === "0" && !root.getAnimations({ subtree: true })
  .some((animation) => animation.playState === "running")"""


class Guest:
    """A player who has only a WebDriver session."""

    def __init__(self, session):
        self.session = session

    def read(self, function):
        return self.session.value(f"({function})({_TABLE})")

    def sees(self, game):
        piles = board_of(game.view)["piles"]
        try:
            wait_until(lambda: self.read(_RESTING) and self.read(PILES_SHOWN) == piles, "the cards")
        except TimeoutError:
            shown, is_resting, note = map(self.read, (PILES_SHOWN, _RESTING, _NOTE))
            pytest.fail(f"{shown} should be {piles}. At rest: {is_resting}. The note: {note}")

    def is_told(self, words):
        wait_until(lambda: words in self.read(_NOTE), words)

    def _point(self, finder):
        box = self.read(f"(root) => {finder}.getBoundingClientRect().toJSON()")
        x, y = box["x"] + box["width"] / 2, box["y"] + 12
        return {"type": "pointerMove", "x": round(x), "y": round(y), "duration": 100}

    def _stroke(self, first, *later):
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        actions = [self._point(first), down, *map(self._point, later), up]
        self.session.perform({"type": "pointer", "id": "mouse", "actions": actions})

    def drag(self, move):
        place = f"root.querySelectorAll('.porch-place')[{STOCK if move.is_turn else aim_of(move)}]"
        cards = (
            [] if move.is_turn else [f"""root.querySelector("[data-card='{move.card.code}']")"""]
        )
        self._stroke(*cards, place)

    def press(self, label):
        controls = "[...root.querySelectorAll('button,label')]"
        self._stroke(f"{controls}.findLast((control) => control.textContent === {label!r})")

    def type(self, keys):
        actions = [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")]
        self.session.perform({"type": "key", "id": "keyboard", "actions": actions})


@pytest.fixture(scope="module", params=["serve", "site"])
def url(request, tmp_path_factory):
    if request.param == "site":
        server = file_server(built_site(tmp_path_factory))
    else:
        server = porch_serve(tmp_path_factory.mktemp("served"))
    with server as served:
        yield f"{served}/?deal=815"


@pytest.mark.parametrize("start", [firefox, webkit])
def test_drags_keys_help_and_resuming(start, url, tmp_path):
    game = Game(Deal.numbered(815))
    with start(tmp_path) as session:
        guest = Guest(session)
        session.open(url)
        guest.sees(game)
        for _ in range(5):
            move = hint(game.view).move
            guest.drag(move)
            game.play(move)
            guest.sees(game)

        guest.type("dduh")
        game.play("d")
        guest.sees(game)
        guest.is_told(hint(game.view).text)
        guest.press("Menu")
        guest.press("Ask the coach")
        guest.is_told("%")

        session.open(url)
        guest.sees(game)
