import pytest

from porch_widget.art import row_picture, table_picture
from porch_widget.klondike import Card, Deal, Game, Rules, Unreadable
from porch_widget.klondike.pictures import cards_html, picture_html
from tests.support import cards, position

TABLE = position(
    "JH | KS QH", "", "KH", waste="JS TS QS", stock="TH", home="KC KD 9H 9S", rules=Rules(3)
)
IN_WORDS = (
    "A Klondike table. Stock: 1. Waste: J♠ 10♠ Q♠. Foundations: K♣ K♦ 9♥ 9♠. "
    "Column 1: 1 face down, K♠ Q♥. Column 2: empty. Column 3: K♥. Column 4: empty. "
    "Column 5: empty. Column 6: empty. Column 7: empty."
)


def test_a_table_is_drawn_and_described_as_it_shows():
    drawn = table_picture(
        stock_size=1,
        waste=["JS", "TS", "QS"],
        foundations=["KC", "KD", "9H", "9S"],
        face_down=[1, 0, 0, 0, 0, 0, 0],
        face_up=[["KS", "QH"], [], ["KH"], [], [], [], []],
        highlight=["QS", "KH"],
    )
    html = picture_html(TABLE.view, highlight=[Card("QS"), "kh"], caption="Your move")
    assert html == drawn.html(IN_WORDS, "Your move")


def test_a_hidden_card_cannot_be_found_by_lighting_it():
    assert picture_html(TABLE.view, highlight=["JH", "TH"]) == picture_html(TABLE.view)


def test_lighting_what_is_no_card_is_refused():
    with pytest.raises(Unreadable, match="'1H' is not a card"):
        picture_html(TABLE.view, highlight=["1H"])


def test_cards_draw_themselves():
    assert Card("TD")._repr_html_() == row_picture(["TD"]).html("10♦")
    assert cards_html(cards("AS 7H"), ["7H"]) == row_picture(["AS", "7H"], ["7H"]).html("A♠ 7♥")


def test_views_positions_and_deals_draw_themselves():
    assert TABLE._repr_html_() == TABLE.view._repr_html_() == picture_html(TABLE.view)
    deal = Deal.numbered(815)
    assert deal._repr_html_() == picture_html(deal.position().view, caption="Deal 815")


def test_a_game_draws_its_present_position():
    game = Game(Deal.numbered(815))
    game.play("AD-f")
    assert picture_html(game.view) in game._repr_html_()
