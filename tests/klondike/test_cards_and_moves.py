import copy
import pickle

import pytest

from porch_widget.klondike import DECK, Card, IllegalMove, Move, Rules, Suit, Unreadable
from tests.klondike.endgames import EVERY_MOVE


@pytest.mark.parametrize("spelling", ["TD", "td", "10D", "10♦", "T♦", " 10d\n", Card("TD")])
def test_every_spelling_gives_the_one_card(spelling):
    assert Card(spelling) is Card.of(10, Suit.DIAMONDS)


@pytest.mark.parametrize("text", ["", "7", "H7", "1H", "11H", "7X", "7H 8H", None, 7])
def test_what_is_no_card_is_refused(text):
    with pytest.raises(Unreadable, match="is not a card: write rank and suit"):
        Card(text)


@pytest.mark.parametrize(("rank", "suit"), [(0, 0), (14, 0), (1, -1), (1, 4)])
def test_no_card_lies_outside_the_ranks_and_suits(rank, suit):
    with pytest.raises(Unreadable, match=f"no card of rank {rank} and suit {suit}"):
        Card.of(rank, suit)


def test_a_refusal_quotes_only_the_start_of_long_input():
    with pytest.raises(Unreadable) as refusal:
        Card("x\n" * 10_000)
    assert len(str(refusal.value)) < 100
    assert "\n" not in str(refusal.value)


def test_a_card_prints_with_its_symbol():
    assert [str(Card(code)) for code in ("AC", "TD", "7H", "KS")] == ["A♣", "10♦", "7♥", "K♠"]
    assert repr(Card("10d")) == "Card('TD')"


def test_a_card_fits_on_the_next_rank_of_the_other_colour():
    assert [under.code for under in DECK if Card("7H").fits_on(under)] == ["8C", "8S"]
    assert [under.code for under in DECK if Card("AS").fits_on(under)] == ["2D", "2H"]
    assert not any(map(Card("KS").fits_on, DECK))


@pytest.mark.parametrize("thing", [Card("7H"), Move("7H-3"), Move("7H-f"), Move.TURN])
def test_cards_and_moves_stay_themselves_across_processes(thing):
    assert pickle.loads(pickle.dumps(thing)) is thing
    assert copy.deepcopy(thing) is thing


@pytest.mark.parametrize(("thing", "field"), [(Card("7H"), "rank"), (Move("7H-3"), "column")])
def test_cards_and_moves_cannot_be_changed(thing, field):
    with pytest.raises(AttributeError, match="cannot be changed"):
        setattr(thing, field, 1)


def test_every_move_reads_back_from_its_notation():
    assert len(set(EVERY_MOVE)) == 52 * 8 + 1
    assert all(Move(str(move)) is move for move in EVERY_MOVE)


def test_notation_names_the_card_and_its_place():
    assert Move(" 10d-3 ") is Move.to_column(Card("TD"), 3)
    assert Move("7h-F") is Move.home(Card("7H"))
    assert Move("D") is Move.TURN
    kinds = [(move.is_turn, move.is_home) for move in map(Move, ["d", "7H-f", "7H-3"])]
    assert kinds == [(True, False), (False, True), (False, False)]


@pytest.mark.parametrize("text", ["", "7H", "7H-", "7H-0", "7H-8", "7H-12", "dd", "d-", None, 3])
def test_what_is_no_move_is_refused_with_the_notation(text):
    with pytest.raises(IllegalMove, match="is not a move: write d to turn the stock"):
        Move(text)


@pytest.mark.parametrize("column", [-1, 0, 8])
def test_columns_are_numbered_one_to_seven(column):
    with pytest.raises(IllegalMove, match=f"There is no column {column}"):
        Move.to_column(Card("7H"), column)


@pytest.mark.parametrize(
    ("choice", "message"),
    [
        ({"draw": 2}, "draw must be 1 or 3, not 2."),
        ({"draw": True}, "draw must be 1 or 3, not True."),
        ({"draw": "3"}, "draw must be 1 or 3, not '3'."),
        ({"passes": 0}, "passes must be None, 1 or 3, not 0."),
        ({"scoring": "Vegas"}, "scoring must be None, 'windows' or 'vegas', not 'Vegas'."),
    ],
)
def test_rules_refuse_a_choice_that_the_game_lacks(choice, message):
    with pytest.raises(ValueError) as refusal:
        Rules(**choice)
    assert str(refusal.value) == message


def test_rules_print_in_words():
    assert str(Rules()) == "Draw 1"
    assert str(Rules(3, 3, "vegas")) == "Draw 3, three passes, Vegas scoring"
    assert str(Rules(1, 1, "windows")) == "Draw 1, one pass, Windows scoring"


def test_a_cards_code_stands_for_the_card():
    assert Card("7H").fits_on("8S")
    assert (Move.home("7H"), Move.to_column("7H", 3)) == (Move("7H-f"), Move("7H-3"))
