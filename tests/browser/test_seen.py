"""The strip of seen cards."""

from playwright.sync_api import expect

from .audit import violations
from .player import STOCK

SECOND_PASS = "for _ in range(10): table.play('d')"


def cards_with(strip, mark):
    script = "(found) => found.map((one) => one.dataset.seen).join(' ')"
    return strip.locator(f".porch-seen-card[{mark}]").evaluate_all(script)


def test_a_player_turns_the_strip_on_and_it_follows_their_moves(notebook):
    player = notebook.show("Table(deal=2454, draw=3, reduced_motion=True)")
    strip = player.root.get_by_role("img", name="Seen cards")
    expect(strip).to_have_count(0)
    setting = player.press_button("Menu", "Settings").dialog.get_by_label("Seen cards")
    expect(setting).to_contain_text("counts as help")
    player.choose("Seen cards", "On").keys("Escape")
    expect(strip).to_contain_text("They show here as you turn the stock")
    felt = player.settled().place(STOCK).bounding_box()
    player.play_by_drag("d")
    assert cards_with(strip, "data-seen") == "9S 6H 5C"
    waste, stock = strip.locator(".porch-seen-pile").all()
    assert (cards_with(waste, "data-seen"), cards_with(stock, "data-seen")) == ("9S 6H 5C", "")
    expect(strip.locator(".porch-seen-name")).to_have_text(["Waste", "Stock"])
    player.keys(*"d" * 9).settled()
    expect(strip).to_contain_text("If you play 5♣:")
    assert "AS" in cards_with(strip, "data-change=gained")
    player.play_by_drag("5C-6")
    assert cards_with(strip, "data-reach=next") == "8D AS 4C TC QH 3S 5S"
    assert player.place(STOCK).bounding_box() == felt
    player.keys("s")
    expect(player.heard).to_contain_text("In the next pass: 8 of diamonds, Ace of spades")
    assert violations(player) == []
    assert notebook.value("table.game.record").startswith("porch2-2454-d3-s1u0-")


def test_the_longest_strip_fits_a_small_phone(notebook):
    player = notebook.show("Table(deal=2505, draw=3, seen_cards=True, layout={'width': '320px'})")
    notebook.run(f"{SECOND_PASS}\ntable.play('2H-2'); table.play('d')")
    expect(player.facts).to_contain_text("12 moves")
    expect(player.root).to_contain_text("If you play 10♣:into reachout of reach")
    outside = """(root) => {
      const { left, right } = root.getBoundingClientRect();
      return [...root.querySelectorAll(".porch-seen *")].filter((part) => {
        const box = part.getBoundingClientRect();
        return box.width && (box.left < left || box.right > right);
      }).length;
    }"""
    assert player.settled().root.evaluate(outside) == 0
    assert violations(player) == []
