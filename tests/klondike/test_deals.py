from collections import Counter
from hashlib import sha256
from itertools import accumulate, islice

import pytest

from porch_widget import Move, Position, solve
from porch_widget.klondike import DECK, LAST_DEAL_NUMBER, Deal, Game, Rules, Unreadable
from porch_widget.klondike.deals import splitmix64
from tests.support import cards, known_rows, known_shuffles

# A deal number is a promise. If one of these fails, mend the shuffle and not the test.
PINNED = {
    1: "7D 9C 4D 8H 8D 5S JD 6D 9S JC 5D KD 3C 2D JH 5H 7H 4H 2C AD 6S KC KH TH TS JS "
    "TD 8S QC 4S 6C 7C AS 5C AH KS 6H QS QH QD 9D 3D 3S AC 4C 2H 8C TC 3H 2S 9H 7S",
    815: "KD TH 8D 2C 6D 9C 2S AD 7C JS JH 6C JC 4D TD 2D 9D 5H 2H 8H KH 4H QS TS 3H QD "
    "6S 7S QH 4S 3D 9S TC AC KC 3S 4C 5C 8C 3C AH 8S 5D AS JD KS 7D 7H 5S QC 9H 6H",
    LAST_DEAL_NUMBER: "8S TS 4D KD JD QH 2H 3D 5S 9H 9S 4C QC KS 6C JC KH AH TD 2D 8H 7H TH 7C "
    "2C 9C 7S TC 3S 8D 3C 2S QS 6S 5H JS 5C AS 3H 7D 8C JH 9D AC 5D QD AD 4S 4H 6D KC 6H",
}
FIRST_THOUSAND = "14c91ee24904674b2eaace191914644f0620fe1fab96c507ae81ba5882774c06"


@pytest.fixture(scope="module")
def first_thousand():
    return [Deal.numbered(number) for number in range(1, 1001)]


@pytest.mark.parametrize("number", PINNED)
def test_a_number_always_gives_the_same_cards(number):
    deal = Deal.numbered(number)
    assert (str(deal), deal.number) == (PINNED[number], number)


def test_the_first_thousand_deals_never_change(first_thousand):
    assert sha256("\n".join(map(str, first_thousand)).encode()).hexdigest() == FIRST_THOUSAND


def test_the_generator_is_splitmix64():
    assert list(islice(splitmix64(0), 2)) == [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4]


def test_neighbouring_numbers_put_every_card_everywhere_about_equally(first_thousand):
    counts = Counter(pair for deal in first_thousand for pair in enumerate(deal.cards))
    expected = len(first_thousand) / 52
    chi_squared = sum(
        (counts[place, card] - expected) ** 2 / expected for place in range(52) for card in DECK
    )
    # A fair shuffle gives 52 * 51, with a standard deviation of about 74.
    assert abs(chi_squared - 52 * 51) < 4 * 74


@pytest.mark.parametrize("number", [0, -1, 2**31, 1.0, True, "815", None])
def test_a_deal_number_is_whole_and_in_range(number):
    with pytest.raises(Unreadable, match="a whole number from 1 to 2147483647"):
        Deal.numbered(number)


def test_cards_are_dealt_by_rows_and_the_rest_is_the_stock():
    start = Deal(DECK).position()
    assert start.face_up == tuple((card,) for card in cards("AC 8C AD 6D TD KD 2H"))
    assert start.face_down[:3] == ((), cards("2C"), cards("3C 9C"))
    assert start.face_down[6] == cards("7C KC 5D 9D QD AH")
    assert start.stock == DECK[28:]


def test_a_deal_is_its_cards_whatever_its_number():
    copied = Deal(PINNED[815].split())
    assert copied == Deal.numbered(815)
    assert copied.number is None
    assert repr(copied) == f"Deal('{PINNED[815]}'.split())"
    assert repr(Deal.numbered(815)) == "Deal.numbered(815)"


@pytest.mark.parametrize(
    ("given", "message"),
    [
        (DECK[1:], "^51 cards, not 52; missing: AC$"),
        ((*DECK[1:], "KS"), "^more than once: KS; missing: AC$"),
        ((*DECK, "KS"), "^53 cards, not 52; more than once: KS$"),
        (815, "use Deal.numbered for a number"),
        (PINNED[815], "read_deal for text"),
    ],
)
def test_a_deal_needs_each_card_once(given, message):
    with pytest.raises(Unreadable, match=message):
        Deal(given)


@pytest.mark.parametrize("draw", [1, 3])
def test_a_winning_line_that_is_written_out_replays_to_a_win(draw):
    own = [(deal, solve(deal.position(Rules(draw))).moves) for deal in map(Deal.numbered, (3, 11))]
    lines = [(deal, " ".join(map(str, moves))) for deal, moves in own]
    for deal, row in zip(known_shuffles(), known_rows(f"random-draw{draw}.tsv"), strict=True):
        lines += [(deal, [*row.values()][3])] * (row["verdict"] == "winnable")
    for deal, line in lines:
        game = Game(deal, Rules(draw))
        for move in line.split():
            game.play(move)
        assert game.won, deal


def test_the_deals_that_start_stuck_in_draw_3_are_those_in_which_no_card_ever_moves():
    def moves_no_card(deal):
        passed = accumulate([Move.TURN] * 8, Position.play, initial=deal.position(Rules(3)))
        return all(position.legal_moves() == [Move.TURN] for position in passed)

    deals = [*map(Deal.numbered, range(1, 1001)), *known_shuffles()]
    stuck = [deal for deal in deals if Game(deal, Rules(3)).stuck]
    assert [deal.number for deal in stuck if deal.number] == [2, 782, 830]
    assert stuck == list(filter(moves_no_card, deals))
