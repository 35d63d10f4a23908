import pytest

from porch_widget.klondike.position import surfacing
from porch_widget.klondike.reach import Reach
from tests.support import EVERY_RULES, random_game


@pytest.mark.parametrize("rules", EVERY_RULES, ids=str)
def test_counting_places_agrees_with_turning_the_stock(rules):
    game, plays = random_game(5, rules, moves=120), 0
    for count in range(game.move_count + 1):
        position = game.after(count).position
        cards, reach = position.waste + position.stock, Reach.of(position.view)
        ways = surfacing(position)
        assert {cards[place] for place in reach.places} == set(ways)
        now = {card for card, way in ways.items() if way[-1].pass_number == position.pass_number}
        assert {cards[place] for place in reach.this_pass} == now
        for card in now:
            way = ways[card]
            moves = [move for move in way[-1].legal_moves() if move.card is card]
            if moves:
                after = {cards[place] for place in reach.after_playing(cards.index(card))}
                assert after == set(surfacing(way[-1].play(moves[0])))
                plays += 1
    assert plays
