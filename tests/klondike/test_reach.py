import pytest

from porch_widget.klondike import Move
from porch_widget.klondike.reach import Reach, turned, turns_to_reach
from porch_widget.klondike.rules import EVERY_RULES
from tests.support import random_game


def found_by_turning(position):
    """Each card that comes to the top in three passes, and after how many turns it first does."""
    turns = {}
    for count in range(80):
        if position.waste:
            turns.setdefault(position.waste[-1], count)
        if not position.can_turn:
            break
        position = position.play(Move.TURN)
    return turns


@pytest.mark.parametrize("rules", EVERY_RULES, ids=str)
def test_counting_places_agrees_with_turning_the_stock(rules):
    game, plays = random_game(5, rules, moves=120), 0
    for count in range(game.move_count + 1):
        position = game.after(count).position
        cards, reach = position.waste + position.stock, Reach.of(position.view)
        turns = found_by_turning(position)
        assert list(turns_to_reach(position).items()) == list(turns.items())
        assert {cards[place] for place in reach.places} == set(turns)
        ready = {card: turned(position, turns[card]) for card in turns}
        now = {card for card in turns if ready[card].pass_number == position.pass_number}
        assert {cards[place] for place in reach.this_pass} == now
        for card in now:
            moves = [move for move in ready[card].legal_moves() if move.card is card]
            if moves:
                after = {cards[place] for place in reach.after_playing(cards.index(card))}
                assert after == set(found_by_turning(ready[card].play(moves[0])))
                plays += 1
    assert plays
