import random
from dataclasses import replace
from itertools import islice

import pytest

from porch_widget.advice import (
    Reason,
    best_column,
    explain,
    hint,
    hinted_move,
    ranked_hints,
    simple_habits,
)
from porch_widget.advice.hints.options import choices
from porch_widget.klondike import Card, Deal, Game, IllegalMove, Move, Rules
from porch_widget.klondike.rules import EVERY_RULES
from tests.advice.claims import read
from tests.advice.reaching import moments
from tests.support import position, random_game


def reshuffled(real, chance):
    """The same table, with every card that is not showing in another place."""
    buried = real.waste[: -real.rules.draw]
    unseen = [*sum(real.face_down, ()), *real.stock, *buried]
    cards = iter(chance.sample(unseen, len(unseen)))
    return replace(
        real,
        face_down=[tuple(islice(cards, len(pile))) for pile in real.face_down],
        stock=tuple(islice(cards, len(real.stock))),
        waste=(*cards, *real.waste[-real.rules.draw :]),
    )


def follow(game, strategy=hinted_move):
    """Play on to the end, failing if the strategy ever meets the same view twice."""
    met = set()
    while move := strategy(view := game.view):
        state = (replace(view, pass_number=min(view.pass_number, 3)), game.position.stock[:1])
        assert state not in met and game.move_count < 2000, f"a loop:\n{game}"
        met.add(state)
        game.play(move)
    return game


def test_reshuffling_the_unseen_cards_changes_neither_move_nor_words():
    chance, count = random.Random(1), 0
    for game in moments(range(1, 81), every=4):
        view = game.view
        expected = ranked_hints(view)
        hint(
            Game(Deal.numbered(1)).view
        )  # Whatever the hint may remember is now about another game.
        other = reshuffled(game.position, chance)
        assert ranked_hints(other.view_after(view.idle_passes, view.played_this_pass)) == expected
        count += other != game.position
    assert count > 2000


@pytest.mark.parametrize("wrong", [Game(Deal.numbered(1)), Deal.numbered(1).position(), None])
def test_the_hint_refuses_anything_but_a_view(wrong):
    for advise in (hinted_move, ranked_hints, *[hint] * (not isinstance(wrong, Game))):
        with pytest.raises(TypeError, match=r"game\.view"):
            advise(wrong)


@pytest.mark.parametrize("rules", EVERY_RULES, ids=str)
def test_following_the_hint_ends_after_any_amount_of_random_play(rules):
    for seed in range(1, 11):
        assert hint(follow(random_game(seed, rules, moves=30 * seed)).view).move is None


def test_following_the_hint_ends_from_late_positions_too():
    ended = [follow(game) for game in moments(range(1, 81), every=120)]
    assert {game.won for game in ended} == {True, False}


@pytest.mark.slow
def test_following_the_hint_ends_from_thousands_of_positions():
    assert len([follow(game) for game in moments(range(1000, 1800), every=40)]) > 2500


@pytest.mark.parametrize("rules", EVERY_RULES, ids=str)
def test_the_hint_gives_up_only_when_a_whole_pass_has_shown_no_card_to_play(rules):
    lost = [g for n in range(1, 16) if not (g := follow(random_game(n, rules, moves=n))).won]
    assert lost
    for game in lost:
        for _ in range(30):
            view = game.view
            assert not any(m.is_home or m.card in view.waste for m in view.legal_moves())
            if view.can_turn:
                game.play(Move.TURN)


def test_a_player_who_turned_past_everything_is_still_led_to_the_ace():
    game = Game.from_position(position("| KS", "| KC", "| KH", "| KD", "| 9S", stock="9C AS"))
    while game.view.idle_passes < 5:
        game.play(Move.TURN)
    assert "AS-f" in map(str, follow(game).moves)


@pytest.mark.parametrize(("draw", "deals", "least"), [(1, 50, 27), (3, 80, 12)])
def test_the_hint_wins_several_times_as_often_as_simple_habits(draw, deals, least):
    wins = [
        sum(follow(Game(Deal.numbered(n), Rules(draw)), play).won for n in range(1, deals + 1))
        for play in (hinted_move, simple_habits)
    ]
    assert wins[0] >= max(least, 4 * wins[1])


def test_the_four_ways_to_ask_agree():
    for game in moments(range(1, 81), every=11):
        view = game.view
        best, *others = ranked_hints(view)
        moves = [best.move, *(other.move for other in others)]
        assert best == hint(view) and best.move is hinted_move(view)
        assert len(set(moves)) == len(moves)
        if best.move is None:
            assert not others
            continue
        assert [explain(view, move) for move in moves] == [best, *others]
        if best.move.column:
            assert best_column(view, best.move.card) == best.move.column


def test_the_best_column_is_that_of_the_first_option_for_the_card():
    uncovering_with_a_choice = 0
    games = [random_game(seed, EVERY_RULES[seed % 6], moves=40) for seed in range(1, 61)]
    for view in (memory.view for game in games for memory, _ in game.decisions()):
        ready, too_soon = choices(view)
        legal = [move for move in view.legal_moves() if move.column]
        moves = [option.move for option in ready + too_soon if option.move.column] + legal
        for card in (*sum(view.face_up, view.waste), *filter(None, view.foundation_tops)):
            places = [move.column for move in moves if move.card is card]
            if places or view.hidden_under(card):
                assert best_column(view, card) == next(iter(places), None)
                uncovering_with_a_choice += card in view.covering and len(set(places)) > 1
    assert uncovering_with_a_choice > 5


def table(*columns, **piles):
    """A position in which the columns not given end in cards that have nothing to do."""
    idle = ["| 2S", "| 2C", "| 2D", "| 2H", "| KD", "| KC"]
    return position(*columns, *idle[: 7 - len(columns)], **piles)


EXAMPLES = {
    "Move 7♥ onto 8♠. That turns up one of six face-down cards in column 2. "
    "4♣ would turn one up too, and is about as good.": table("8S", "| 7H", "5H", "| 4C"),
    "Turn the stock. 9♣ fits on 10♥ but frees nothing yet; it will come round again.": table(
        "TH", "| 6D", "| 6H", waste="9C"
    ),
    "Move 8♣ onto 9♥. Then 7♦ can go onto 8♣. That turns up one of six face-down cards "
    "in column 2.": table("9H", "| 7D", "| 6H", waste="8C"),
    "Turn the stock. 5♠ could go home, but a red 4 may need it to land on.": table(
        "5S", "| 9D", "| 9H", "| JD", "| JH", "| 7D", "| 7C", home="4S"
    ),
    "Move 7♥ onto 8♠. That empties column 1, and then K♠ can fill it. That turns up one of "
    "six face-down cards in column 3.": table("7H", "8S", "| KS"),
    "Turn the stock. Moving 7♥ onto 8♠ would empty column 1, but no King is ready "
    "to fill it.": table("7H", "8S", "| JS"),
    "Move K♠ to empty column 1. That turns up one of six face-down cards in column 3. "
    "K♥ would turn one up too, but K♠ also makes a place for Q♥, which covers six face-down "
    "cards.": table("", "| KH", "| KS", "| QH"),
    "Turn the stock. K♥ could fill column 1, but Q♥, which covers six face-down cards, needs a "
    "black King.": table("", "| QH", "| 9H", waste="KH"),
    "Bring 5♠ back onto 6♥. Then 4♦ can go onto 5♠. That turns up one of six face-down "
    "cards in column 2.": table("6H", "| 4D", "| JS", "| JC", "| 9S", "| 9C", "| 7H", home="5S"),
}


@pytest.mark.parametrize("text", EXAMPLES, ids=range(len(EXAMPLES)))
def test_each_habit_shows_in_the_move_and_the_words(text):
    game = Game.from_position(EXAMPLES[text])
    given = hint(game.view)
    assert str(given) == text
    read(game, given)


def test_a_won_game_has_no_move():
    given = hint(position(home="KC KD KH KS").view)
    assert (given.move, given.reason) == (None, Reason.WON)


def test_explain_refuses_an_illegal_move_and_says_why():
    with pytest.raises(IllegalMove, match="colours must alternate"):
        explain(table("8D", "| 7H").view, "7H-1")


def test_best_column_is_the_leftmost_where_the_hint_has_no_preference():
    view = table("5C", "| 8S 7H", "| 8C").view
    assert best_column(view, Card("7H")) == 3
    assert best_column(table("5C", "8C", "8S", waste="7H").view, Card("7H")) == 2
    assert best_column(view, Card("5C")) is None


@pytest.mark.parametrize(
    ("start", "move"),
    [
        (table("| 7H", "8S", "AC", waste="7D"), "AC-f"),
        (table("| 7H", "8S", waste="7D"), "7H-2"),
        (table("5H", "8S", waste="7D"), "7D-2"),
        (table("7H", "8S", waste="3D"), "d"),
    ],
)
def test_simple_habits_go_home_then_uncover_then_play_the_waste_then_turn(start, move):
    assert str(simple_habits(start.view)) == move


def test_the_best_column_is_found_for_a_cards_code():
    assert best_column(Game(Deal.numbered(815)).view, "QS") == 1
