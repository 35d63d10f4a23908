"""Sounds, backs, felts and large cards."""

from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.support import position

from .layouts import CHOICES, LONGEST, moves_played, table_on

LONG = position("| 3D", "| KS QH JS TH 9S 8H 7S 6H 5S 4H", "| 3H", "| 9C", "| 9D", "| 2C", "| 2D")

# Keeps the loudest sample that has gone to the speaker since `peak` was last set to 0.
_LISTEN = """() => {
  window.peak = 0;
  window.soundsStarted = 0;
  const { connect } = (window.plainAudio ??= { connect: AudioNode.prototype.connect });
  AudioNode.prototype.connect = function (target) {
    if (target instanceof AudioDestinationNode) {
      soundsStarted++;
      const meter = new AnalyserNode(this.context, { fftSize: 32768 });
      const samples = new Float32Array(meter.fftSize);
      connect.call(this, meter);
      const timer = setInterval(() => {
        meter.getFloatTimeDomainData(samples);
        peak = samples.reduce((most, sample) => Math.max(most, sample), peak);
      }, 50);
      setTimeout(() => clearInterval(timer), 5000);
    }
    return connect.call(this, target);
  };
}"""
_LOOKS = """(root) => [".porch-felt", ".porch-back"]
  .map((part) => getComputedStyle(root.querySelector(part)).background)"""


def set_up(player, choices):
    player.press_button("Menu", "Settings")
    for setting, option in choices.items():
        player.choose(setting, option)
    return player.press_button("Close")


def card_width(player):
    return player.place(0).bounding_box()["width"]


def test_cards_are_silent_until_sound_is_turned_on_and_then_quiet(notebook):
    page = notebook.page
    page.evaluate(_LISTEN)
    player = table_on(notebook, CHOICES)
    player.play_by_drag("7H-3")
    assert page.evaluate("soundsStarted") == 0
    set_up(player, {"Sound": "On"})
    for count, move in enumerate(["d", "AS-f", "KD-7"], start=2):
        player.play_by_drag(move)
        assert page.evaluate("soundsStarted") == count
    page.wait_for_function("peak > 0.005")
    assert page.evaluate("peak") < 0.25


def test_each_back_and_felt_differs_and_the_choices_are_saved(notebook):
    player = notebook.show("Table()")
    seen = [player.root.evaluate(_LOOKS)]
    for back, felt in [("Lattice", "Blue"), ("Waves", "Red"), ("Stars", "Slate")]:
        seen.append(set_up(player, {"Card backs": back, "Felt": felt}).root.evaluate(_LOOKS))
    assert [len(set(looks)) for looks in zip(*seen, strict=True)] == [4, 4]
    width = card_width(set_up(player, {"Card size": "Large", "Sound": "On"}))

    notebook.run("table.close()")
    player = notebook.show("Table()")
    assert (player.root.evaluate(_LOOKS), card_width(player)) == (seen[-1], width)
    expect(
        player.press_button("Menu", "Settings").dialog.get_by_label("Sound").get_by_label("On")
    ).to_be_checked()


def test_large_cards_fill_a_laptops_felt_and_can_be_played(notebook):
    player = table_on(notebook, CHOICES)
    standard = card_width(player)
    set_up(player, {"Card size": "Large"})
    assert card_width(player) > 1.2 * standard
    player.play_by_drag("KD-7")
    assert moves_played(notebook) == "KD-7"


@pytest.mark.parametrize("start", [LONG, LONGEST], ids=["long", "longest"])
def test_a_long_column_of_large_cards_is_squeezed_but_readable(notebook, start):
    player = table_on(notebook, start)
    standard = card_width(player)
    set_up(player, {"Card size": "Large"})
    boxes = [player.card(card.code).bounding_box() for card in max(start.face_up, key=len)]
    felt = player.root.locator(".porch-felt").bounding_box()
    assert card_width(player) > 1.1 * standard
    assert min(b["y"] - a["y"] for a, b in pairwise(boxes)) >= 0.21 * card_width(player) - 1
    assert boxes[-1]["y"] + boxes[-1]["height"] <= felt["y"] + felt["height"]
