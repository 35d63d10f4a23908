from collections import deque
from dataclasses import replace

import pytest

from porch_widget import hint, read_game
from porch_widget.advice import known_cards
from porch_widget.advice.known_cards import way_on, way_to_uncover
from porch_widget.klondike import Game, Memory, Rules
from tests.advice.claims import read
from tests.advice.reaching import moments, wayward_game
from tests.advice.test_hint_play import follow
from tests.support import position

GIVEN_UP_TOO_SOON = (
    "porch1-9-d3-u0-mnaF3x6B5T2f1N00000r1Q1W60M3Y30ABR2t7Z1y1h4OI3P000X1w1000V1u1z2D1p3C0000c10S40v"
    "600os5m7pQ0E400bcDL700dEk7U6000qRrSJ7i7FGTU0su7V-1f32de22"
)


def fewest_moves(game, limit=300):
    """By every legal move, with no shortcut: a count, None for no way, or "too many" positions."""
    unseen, start = set(game.memory.unseen), game.position
    waiting, met = deque([(start, 0)]), set()
    while waiting and len(met) < limit:
        before, count = waiting.popleft()
        for move in before.legal_moves():
            after = before.play(move)
            if after.face_down != start.face_down or unseen & {*after.view.waste}:
                return count + 1
            passes = after.rules.passes and after.pass_number
            if (key := (frozenset(after.face_up), after.stock, after.waste, passes)) not in met:
                met.add(key)
                waiting.append((after, count + 1))
    return "too many" if waiting else None


def follow_afresh(game, knowledge):
    """Take the first move of each answer, which must be shorter than the last, to the end."""
    line = way_on(getattr(game, knowledge))
    for left in range(len(line), 0, -1):
        line = way_on(getattr(game, knowledge))
        assert len(line) == left
        game.play(line[0])


@pytest.mark.parametrize("knowledge", ["view", "memory"])
def test_a_long_line_of_visible_cards_is_found_and_turns_one_up(knowledge):
    game = read_game(GIVEN_UP_TOO_SOON)
    hidden = sum(game.view.face_down)
    assert 6 < len(way_on(getattr(game, knowledge))) <= 13
    follow_afresh(game, knowledge)
    assert sum(game.view.face_down) == hidden - 1


def test_the_line_is_as_short_as_any_and_there_is_none_only_when_no_moves_show_a_card():
    answers = []
    for game in moments(range(1, 41), every=45):
        if game.memory.unseen and (fewest := fewest_moves(game)) != "too many":
            line = way_on(game.memory)
            assert (line and len(line)) == fewest, game.record
            answers.append(fewest)
            if line:
                unseen = len(game.memory.unseen)
                follow_afresh(game, "memory")
                assert len(game.memory.unseen) < unseen
    assert answers.count(None) > 5 and sum(bool(n and n > 3) for n in answers) > 5


def test_rough_lines_lead_to_a_new_card_though_each_move_is_asked_for_afresh(monkeypatch):
    monkeypatch.setattr(known_cards, "_MOST_TO_SHORTEN", 0)
    hops = 0
    for game in [read_game(GIVEN_UP_TOO_SOON), *moments(range(13, 41), every=35)]:
        unseen = len(game.memory.unseen)
        if unseen and (line := way_on(game.memory)):
            last_chance = game.move_count + 2 * len(line)
            while len(game.memory.unseen) == unseen:
                move = way_on(game.memory)[0]
                hops += is_a_hop(game.position, move)
                game.play(move)
                assert game.move_count <= last_chance, game.record
    assert hops


def is_a_hop(start, move):
    is_laid = any(move.card in run[1:] for run in start.face_up)
    return is_laid and not move.is_home


def test_a_way_is_found_among_more_positions_than_the_exact_search_can_try():
    game = Game.from_position(
        position(
            "JH TS 9D 8S 7H 6C",
            "KS QD JC TD 9S 8D 7S 6H 5C",
            "7D",
            "3C | QH JS TH 9C 8H 7C 6D",
            "8C",
            "QC",
            "KH QS JD TC 9H",
            stock="4C",
            waste="KC KD",
            home="2C 5D 5H 6S",
        )
    )
    for move in way_to_uncover(game.view):
        game.play(move)
    assert not any(game.view.face_down)


def test_a_view_gets_a_line_that_never_turns_and_ends_with_a_covering_or_waste_card():
    found = 0
    for game in moments(range(1, 41), every=15):
        view = game.view
        if any(view.face_down) and (line := way_on(view)):
            found += 1
            assert all(move.card for move in line)
            assert line[-1].card in (*view.covering, *view.waste[-1:])
            follow_afresh(game, "view")
    assert found > 50


def test_the_quick_test_never_rules_out_a_way_that_the_search_would_find():
    ruled_out = 0
    for game in moments(range(1, 41), every=30):
        view = game.view
        if any(view.face_down) and view.cards_home < 12 and way_on(view) is None:
            ruled_out += 1
            # With no pass left and nothing in the stock, a memory knows just what the view does.
            last = replace(view, stock_size=0, rules=Rules(passes=1), pass_number=1)
            waste = (None, *view.waste[-1:]) if view.waste else ()
            assert way_on(Memory(replace(last, waste_size=len(waste)), (), waste)) is None
    assert ruled_out > 50


def test_the_hint_takes_the_long_way_and_wins():
    game = read_game(GIVEN_UP_TOO_SOON)
    assert hint(game.view).reason == "long-way"
    read(game, hint(game.view))
    assert follow(game).won


def test_with_every_card_known_the_line_wins_though_moves_home_alone_would_not():
    # 10♠ must go onto J♥ before the turn of three can bring 9♠ to the top.
    start = position(
        "KS QH JS",
        "KH QS JH",
        waste="9S TH TS",
        home="KC KD 9H 8S",
        rules=Rules(draw=3),
    )
    game = Game.from_position(start)
    assert not game.copy().finish()
    while line := way_on(game.memory):
        game.play(line[0])
        assert game.move_count < 20
    assert game.won


def test_a_won_game_has_no_way_on():
    game = next(game for seed in range(1, 41) if (game := wayward_game(seed)).won)
    assert way_on(game.memory) is None and way_on(game.view) is None
