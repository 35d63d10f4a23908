import gc
import random
from dataclasses import replace
from itertools import islice

import pytest

from porch_widget.klondike import DECK, Card, Deal, Game, Position, Rules
from porch_widget.klondike.rules import EVERY_RULES
from tests.klondike.endgames import EVERY_MOVE
from tests.support import cards, position, random_game


def play(game, line):
    for move in line.split():
        game.play(move)
    return game


def showing(table):
    return {*sum(table.face_up, ()), *table.waste[-table.rules.draw :]}


def reachable_from(root):
    """Every object that attributes and items lead to. Classes are code, and hold no game."""
    found, waiting = {}, [root]
    while waiting:
        thing = waiting.pop()
        if id(thing) not in found and not isinstance(thing, type):
            found[id(thing)] = thing
            waiting += gc.get_referents(thing)
    return list(found.values())


def cards_within(root):
    return {thing for thing in reachable_from(root) if isinstance(thing, Card)}


def with_hidden_cards_shuffled(table, seed):
    buried, fan = table.waste[: -table.rules.draw], table.waste[-table.rules.draw :]
    hidden = list(sum(table.face_down, table.stock + buried))
    random.Random(seed).shuffle(hidden)
    supply = iter(hidden)
    return replace(
        table,
        face_down=[tuple(islice(supply, len(pile))) for pile in table.face_down],
        stock=tuple(islice(supply, len(table.stock))),
        waste=(*supply, *fan),
    )


@pytest.mark.parametrize("rules", EVERY_RULES, ids=str)
def test_no_path_leads_from_a_view_to_a_hidden_card(rules):
    for seed in range(1, 21):
        game = random_game(seed, rules, moves=3 * seed)
        assert cards_within(game.view) == showing(game.position)
        kinds = set(map(type, reachable_from((game.view, game.memory))))
        assert not kinds & {Position, Game, Deal}


@pytest.mark.parametrize("rules", EVERY_RULES, ids=str)
def test_nothing_shown_or_said_depends_on_a_hidden_card(rules):
    def told(table):
        reasons = [table.why_illegal(move) for move in EVERY_MOVE]
        return table.view, str(table), repr(table), table._repr_html_(), reasons

    for seed in range(1, 9):
        table = random_game(seed, rules, moves=5 * seed).position
        other = with_hidden_cards_shuffled(table, seed)
        assert other != table
        assert told(other) == told(table)


@pytest.mark.parametrize("rules", EVERY_RULES, ids=str)
def test_a_view_allows_the_moves_of_its_position_for_the_same_reasons(rules):
    for seed in range(1, 16):
        game = random_game(seed, rules, moves=8 * seed)
        view, table = game.view, game.position
        assert view.legal_moves() == table.legal_moves()
        assert all(view.why_illegal(move) == table.why_illegal(move) for move in EVERY_MOVE)


@pytest.mark.parametrize(("draw", "fan", "turned"), [(1, "4S", 2), (3, "9S TC AC", 6)])
def test_a_view_shows_the_fan_and_counts_the_rest(draw, fan, turned):
    view = play(Game(Deal.numbered(815), Rules(draw)), "d d").view
    assert (view.waste, view.waste_size, view.stock_size) == (cards(fan), turned, 24 - turned)
    assert view.face_down == (0, 1, 2, 3, 4, 5, 6)


def test_whole_passes_with_no_card_moved_count_as_idle():
    game = Game(Deal.numbered(815), Rules(3))
    assert play(game, "d " * 8).view.idle_passes == 0
    assert play(game, "d").view.idle_passes == 1
    assert play(game, "d " * 9).view.idle_passes == 2
    game.undo()
    assert game.view.idle_passes == 1


def test_a_pass_in_which_a_card_moved_is_not_idle():
    game = play(Game(Deal.numbered(815), Rules(3)), "d " * 10 + "AD-f")
    assert (game.view.idle_passes, game.view.played_this_pass) == (0, True)
    play(game, "d " * 8)
    assert (game.view.idle_passes, game.view.played_this_pass) == (0, False)
    assert play(game, "d " * 9).view.idle_passes == 1


def test_a_pass_joined_part_way_is_not_idle():
    game = Game.from_position(position(waste="KS", stock="QS", home="KC KD KH JS"))
    assert game.view == game.position.view
    assert play(game, "d d").view.idle_passes == 0
    assert play(game, "d d d").view.idle_passes == 1


@pytest.mark.parametrize("rules", EVERY_RULES, ids=str)
def test_memory_holds_just_the_cards_that_have_been_showing(rules):
    for seed in range(1, 21):
        game = random_game(seed, rules, moves=3 * seed)
        table, memory = game.position, game.memory
        seen = set().union(*(showing(game.after(n).position) for n in range(game.move_count + 1)))
        assert memory.stock == tuple(card if card in seen else None for card in table.stock)
        assert memory.waste == tuple(card if card in seen else None for card in table.waste)
        assert memory.unseen == tuple(card for card in DECK if card not in seen)
        assert cards_within(memory) <= seen


def test_memory_forgets_what_only_an_undone_move_showed():
    game = play(Game(Deal.numbered(815), Rules(3)), "d")
    assert game.memory.waste == cards("QH 4S 3D")
    game.undo()
    assert game.memory.stock == (None,) * 24


def test_questions_about_a_table_take_notation_as_play_does():
    view = Game(Deal.numbered(815)).view
    assert (view.column_of("AD"), view.is_home("AD")) == (2, False)
    assert view.describe("AD-f") == "A♦ home"
    assert view.why_illegal("QD-1") == "Q♦ cannot go on K♦: the colours must alternate."
