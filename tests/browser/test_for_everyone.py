"""Screen readers, colour, motion and every size of screen."""

import re
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from .audit import small_controls, violations
from .layouts import CHOICES, LONGEST, ONE_TO_UNCOVER, STUCK_AFTER_A_PASS, moves_played, table_on
from .player import WASTE, column

PAGES = ["New game…", "Statistics", "Settings", "Copy or load a game", "Rules and keys"]
PHONE = "layout={'width': '360px'}"


@pytest.fixture(params=[("light", ""), ("dark", PHONE)], ids=["light-wide", "dark-narrow"])
def looks(request, notebook):
    theme, arguments = request.param
    if theme == "dark":
        notebook.use_theme("dark")
    yield theme, arguments
    if theme == "dark":
        notebook.use_theme("light")


def test_the_table_and_every_dialog_pass_axe_and_have_large_controls(notebook, looks):
    theme, arguments = looks
    player = table_on(notebook, CHOICES, arguments)
    assert ("porch-dark" in player.root.get_attribute("class")) == (theme == "dark")
    for buttons in [["Hint"], ["Menu"], [PAGES[0]], *(["Back", page] for page in PAGES[1:])]:
        player.press_button(*buttons)
        assert violations(player) + small_controls(player) == [], buttons
    for start, keys in [(STUCK_AFTER_A_PASS, "ddd"), (ONE_TO_UNCOVER, "13")]:
        player = table_on(notebook, start, f"reduced_motion=True, {arguments}")
        player.sit_down().keys(*keys)
        expect(player.settled().banner).to_be_visible()
        assert violations(player) + small_controls(player) == []


@pytest.mark.parametrize("count", [4, 7])
def test_every_button_of_a_crowded_bench_is_inside_a_phones_table(notebook, count):
    controls = ["undo", "hint", "statistics", "menu", "redo", "coach", "peek"][:count]
    player = notebook.show(f"Table(deal=815, controls={controls}, {PHONE})")
    table = player.root.bounding_box()
    for name in controls:
        box = player.button(name.title()).bounding_box()
        assert box["x"] + box["width"] <= table["x"] + table["width"]
        assert box["y"] + box["height"] <= table["y"] + table["height"]


def test_piles_are_named_and_all_that_happens_is_announced(notebook):
    player = table_on(notebook, CHOICES).sit_down()
    expect(player.place(column(4))).to_have_accessible_name(
        "Column 4: 6 face down, 10 of clubs, 9 of diamonds"
    )
    expect(player.place(WASTE)).to_have_accessible_name("Waste: Jack of hearts; 1 card")
    for key, words in [
        ("1", re.compile(r"Picked up 7 of hearts. Places: column [23], column [23].")),
        ("4", "7 of hearts cannot go on 9 of diamonds"),
        ("1", "Picked up"),
        ("2", r"7 of hearts onto 8 of spades."),
        ("d", "Turned 2 of spades."),
        ("u", "Took back: turn the stock."),
        ("h", "Hint"),
    ]:
        player.keys(key)
        expect(player.heard.locator("div").last).to_contain_text(words)
    expect(player.heard).to_contain_text("turns up in column 1")


def test_a_screen_readers_bare_click_picks_up_and_puts_down(notebook):
    player = table_on(notebook, CHOICES)
    for pile in (column(1), column(3), 0):
        player.place(pile).dispatch_event("click")
    player.settled()
    assert moves_played(notebook) == "7H-3 d"


def test_a_dialog_takes_focus_keeps_it_and_gives_it_back(notebook):
    player = notebook.show("Table(deal=815)")
    player.button("Menu").focus()
    player.keys("Enter")
    expect(player.button("New game…")).to_be_focused()
    for page in (None, "Settings"):
        if page:
            player.button(page).press("Enter")
        for key in ["Tab"] * 14 + ["Shift+Tab"] * 14 + ["d"]:
            player.keys(key)
            assert player.dialog.locator(":focus").count() == 1
    player.keys("Escape")
    expect(player.button("Menu")).to_be_focused()
    assert moves_played(notebook) == ""


def test_the_distinct_deck_draws_red_suits_in_another_way(notebook):
    faces = {}
    for deck in ("classic", "distinct"):
        player = table_on(notebook, CHOICES, f"deck={deck!r}")
        faces[deck] = [player.card(code).locator("svg").inner_html() for code in ("7H", "8S")]
    assert faces["classic"][0] != faces["distinct"][0]
    assert faces["classic"][1] == faces["distinct"][1]


@pytest.mark.parametrize(
    ("system", "setting", "moves"),
    [("no-preference", False, True), ("reduce", False, False), ("no-preference", True, False)],
)
def test_cards_glide_and_flip_unless_motion_is_reduced(notebook, system, setting, moves):
    notebook.page.emulate_media(reduced_motion=system)
    player = notebook.show(f"Table(deal=815, reduced_motion={setting})")
    player.root.evaluate(
        """(root) => new MutationObserver(() => {
          root.moved ||= root.getAnimations({ subtree: true }).length > 0;
        }).observe(root, { attributes: true })"""
    )
    player.sit_down().keys("d").settled()
    assert player.root.evaluate("(root) => root.moved") is moves


@pytest.mark.parametrize(
    ("window", "arguments", "wide", "least_card"),
    [((1366, 768), "", True, 72), ((1366, 768), PHONE, False, 45), ((3840, 2160), "", True, 240)],
)
def test_the_longest_column_is_readable_and_the_table_fits(
    notebook, window, arguments, wide, least_card
):
    notebook.page.set_viewport_size({"width": window[0], "height": window[1]})
    player = table_on(notebook, LONGEST, arguments)
    boxes = [player.card(card.code).bounding_box() for card in LONGEST.face_up[0]]
    felt = player.root.locator(".porch-felt").bounding_box()
    width = boxes[0]["width"]
    assert width >= least_card
    assert min(b["y"] - a["y"] for a, b in pairwise(boxes)) >= 0.27 * width - 1
    assert boxes[-1]["y"] + boxes[-1]["height"] <= felt["y"] + felt["height"]
    assert (player.button("Hint").bounding_box()["x"] > felt["x"] + felt["width"]) == wide
    expect(player.root).to_be_in_viewport(ratio=1)
