from collections import Counter, deque
from dataclasses import replace

import pytest

from porch_widget.klondike import Game, Rules
from porch_widget.klondike.rules import EVERY_RULES
from porch_widget.klondike.stuck import is_stuck
from tests.klondike.endgames import gets_on, layout, quiet_position
from tests.support import position, random_game


def card_moves_to_get_on(start, most_positions):
    """By brute force: how many cards must move to get on; 0 if stuck, None if too big to tell."""
    seen, waiting = {layout(start)}, deque([(start, 0)])
    while waiting:
        table, card_moves = waiting.popleft()
        for move in table.legal_moves():
            if gets_on(table, move, start.cards_home):
                return card_moves + 1
            after = table.play(move)
            if layout(after) not in seen:
                seen.add(layout(after))
                waiting.append((after, card_moves + (not move.is_turn)))
        if len(seen) > most_positions:
            return None
    return 0


def checked_against_brute_force(tables, most_positions):
    """How many of the tables needed each number of card moves."""
    needed = Counter()
    for table in tables:
        card_moves = card_moves_to_get_on(table, most_positions)
        if card_moves is not None:
            assert is_stuck(table) == (card_moves == 0), f"\n{table}\n{table.waste}{table.stock}"
        needed[card_moves] += 1
    return needed


def near_the_edge(seeds, rules):
    """Quiet positions and, for the stuck ones, their neighbours with one more card in reach.

    The neighbours ask of each face-down card whether a place could be made for it.
    """
    for seed in seeds:
        yield (table := quiet_position(seed, rules))
        if is_stuck(table) and table.cards_home > 12:
            yield from (with_card_on_waste(table, card) for card in sum(table.face_down, ()))


def with_card_on_waste(table, card):
    face_down = [[other for other in pile if other is not card] for pile in table.face_down]
    return replace(table, face_down=face_down, waste=(*table.waste, card))


@pytest.mark.parametrize(
    ("count", "most_positions"), [(200, 1000), pytest.param(800, 4000, marks=pytest.mark.slow)]
)
@pytest.mark.parametrize("rules", EVERY_RULES, ids=str)
def test_stuck_agrees_with_brute_force_both_ways(rules, count, most_positions):
    first = 10_000 * EVERY_RULES.index(rules)
    tables = near_the_edge(range(first, first + count), rules)
    needed = checked_against_brute_force(tables, most_positions)
    assert needed[0] > needed.total() / 10
    assert sum(needed[card_moves] for card_moves in range(2, 52)) > needed.total() / 10
    assert needed[None] < needed.total() / 20


@pytest.mark.parametrize("rules", EVERY_RULES, ids=str)
def test_stuck_agrees_with_brute_force_in_games_played_from_a_deal(rules):
    tables = (random_game(seed, rules, moves=10 * seed).position for seed in range(1, 41))
    needed = checked_against_brute_force(tables, most_positions=5000)
    assert needed[0] and needed[1] and not needed[None]


def test_a_won_game_is_not_stuck():
    assert not Game.from_position(position(home="KC KD KH KS")).stuck


def test_a_card_back_from_home_can_be_the_way_on():
    columns = ("AC | 7C", "| 9C", "| 3C", "| 5C", "| JC", "| KC", "| KS")
    assert not is_stuck(position(*columns, home="8H AD"))
    assert is_stuck(position(*columns, home="7H AD"))


def test_each_king_back_from_home_takes_up_an_empty_column():
    # J♣ needs Q♥, which is under K♥ and needs K♠ to land on.
    columns = ("AC AD | JC", "| 9C", "| 7C", "| 5C", "| 3C")
    assert not is_stuck(position(*columns, home="KH KS"))
    assert is_stuck(position(*columns, "| 2C", home="KH KS"))


def test_a_playable_stock_card_counts_only_if_turning_can_reach_it():
    columns = ("AD | 3D", "| 5D", "| 7D", "| 9D", "| 3H", "| 5H", "| 7H")
    table = position(*columns, stock="JD AH JH", home="AC AS")
    assert not is_stuck(table)
    assert is_stuck(replace(table, rules=Rules(3)))
    passed_by = replace(table, waste=table.stock, stock=())
    assert not is_stuck(passed_by)
    assert is_stuck(replace(passed_by, rules=Rules(1, passes=1)))
