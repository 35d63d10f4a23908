"""Each test holds a deal or a measurement to something that a lesson says of it."""

import re
from dataclasses import replace
from itertools import combinations
from math import comb

import pytest

from porch_widget import Card, Deal, Game, Move, Rules, coach, hint
from porch_widget.advice.judging.odds import compare_steps
from porch_widget.advice.mistakes import mistakes_in
from porch_widget.analysis.effort import FULL
from porch_widget.course import cost_of, four_habits, game_of, stock_picture
from porch_widget.course.habits import LAPSES, RULES, last_resort, player, turns
from porch_widget.experiments import WinRate, play
from porch_widget.solver import verdict_of
from porch_widget.solver.steps import run_to_end
from tests.course.notebooks import decisions, output, prose

DRAW_3, ONE_PASS = Rules(draw=3), Rules(passes=1)


def after(game, moves):
    game = game.copy()
    for move in moves.split() if isinstance(moves, str) else moves:
        game.play(move)
    return game


def end_of_line_a(name):
    return after(game_of(name), decisions()[name].tempting_line)


def line_b(name):
    """The better line's moves, in words."""
    game, words = game_of(name), []
    for move in decisions()[name].answer_line:
        words.append(game.view.describe(move))
        game.play(move)
    return words


def in_reach(game):
    return [card.code for card in stock_picture(game).in_reach]


def playable_in_reach(game):
    view = game.view
    tops = [run[-1] for run in view.face_up if run]
    return [
        card.code
        for card in stock_picture(game).in_reach
        if any(map(card.fits_on, tops)) or card.rank == view.foundations[card.suit] + 1
    ]


def cost(lapse, rules=None):
    """In games out of a hundred."""
    return -100 * cost_of(lapse, rules=rules).lapses[lapse].gain


def rates(text):
    """The win rates in a stored comparison, by name."""
    rows = re.findall(r"^(\S+(?: \S+)?) +\d+ +([\d.]+)%", text, re.MULTILINE)
    return {name: float(rate) for name, rate in rows}


def test_the_first_game_is_kind_in_draw_1_and_has_no_move_in_draw_3():
    assert play("simple", 2).won and play(four_habits, 2).won
    game = Game(Deal.numbered(2), DRAW_3)
    for _ in range(10):
        assert game.legal_moves() == [Move.TURN]
        game.play("d")


def test_playing_the_five_of_clubs_brings_the_ace_into_reach():
    game = game_of("shift")
    assert game.deal == Deal.numbered(2454)
    assert game.position.stock[6] is Card("AS")
    assert len(in_reach(game)) == 8 and playable_in_reach(game) == ["5C"]
    shifted = after(game, "d 5C-6")
    assert in_reach(shifted)[:2] == ["8D", "AS"]
    assert in_reach(shifted)[-1] == in_reach(game)[-1] == "9D"
    assert [card.code for card in stock_picture(shifted).cards[1:5]] == ["6H", "8D", "4D", "8H"]


@pytest.mark.parametrize(("name", "needed"), [("two-can-wait", "8D"), ("stock-order", "8C")])
def test_one_waste_card_played_buries_the_needed_one_and_leaves_the_game_stuck(name, needed):
    game, tempting = game_of(name), decisions()[name].tempting
    assert game.position.pass_number == 2
    assert [code for code in playable_in_reach(game) if code != tempting.card.code] == [needed]
    played = after(game, [tempting])
    assert needed not in in_reach(played) and played.stuck


@pytest.mark.parametrize(
    ("name", "depths"),
    [
        ("dig-deep", {"JD": 6, "JH": 2}),
        ("columns-first", {"QH": 4}),
        ("right-king", {"QH": 3}),
        ("rushed-home", {"2C": 4, "3D": 4}),
        ("idle-shift", {"9S": 5, "TH": 0}),
    ],
)
def test_the_cards_cover_as_many_as_is_said(name, depths):
    assert {code: game_of(name).view.hidden_under(Card(code)) for code in depths} == depths


@pytest.mark.parametrize(
    ("name", "card"), [("dig-deep", "JD"), ("columns-first", "QH"), ("rushed-home", "2C")]
)
def test_the_neglected_card_never_moves_in_line_a(name, card):
    depth = game_of(name).view.hidden_under(Card(card))
    assert end_of_line_a(name).view.hidden_under(Card(card)) == depth > 0


def test_the_three_of_clubs_comes_back_to_hold_the_red_two_that_line_a_strands():
    assert game_of("even-foundations").view.foundations == (3, 0, 0, 0)
    assert {"3♣ back onto 4♦", "2♥ onto 3♣"} <= set(line_b("even-foundations"))
    assert end_of_line_a("even-foundations").view.hidden_under(Card("2H"))


def test_the_other_black_six_is_in_the_stock_and_takes_the_red_seven():
    game = game_of("empty-column")
    assert game.deal == Deal.numbered(1062) and Card("6C") in game.position.stock
    assert all(card.rank < 13 for run in game.view.face_up for card in run)
    assert "6♣ onto 7♦" in line_b("empty-column")


def test_the_rushed_card_cannot_come_back():
    rushed = after(game_of("rushed-home"), "3D-f")
    assert all(move.card is not Card("3D") for move in rushed.legal_moves())


def test_an_early_turn_loses_with_one_pass_and_can_be_gone_round_without_a_limit():
    assert line_b("early-turn")[:2] == ["A♣ home", "10♥ onto J♣"]
    assert game_of("early-turn").rules == ONE_PASS
    game = game_of("early-turn", Rules())
    start = game.position
    again = after(game, "d " * (len(start.stock + start.waste) + 1)).position
    assert (again.stock, again.waste, again.face_up) == (start.stock, start.waste, start.face_up)
    assert re.findall(r": (\w+)", output("4", "after the early turn")) == ["lost", "winnable"]


def test_an_idle_shift_costs_two_moves_and_no_more():
    problem = decisions()["idle-shift"]
    assert problem.tempting_line[2:] == problem.answer_line
    assert after(problem.game, problem.tempting_line[:2]).position == problem.position


def test_digging_deep_can_lose_by_bad_luck():
    start = Deal.numbered(2101).position()
    assert [start.view.hidden_under(Card(code)) for code in ("QH", "QD")] == [3, 1]
    assert [verdict_of(start.play(move)) for move in ("QH-6", "QD-6")] == ["lost", "winnable"]


def test_the_deals_to_play_are_as_hard_as_is_said():
    assert play(four_habits, 14).won and not play("simple", 14).won
    assert not play(four_habits, 4).won
    assert verdict_of(Deal.numbered(4).position()) == "winnable"
    assert output("5", "solution = solve").startswith("<Solution: winnable")


@pytest.mark.parametrize("lesson", "34")
def test_good_play_wins_the_closing_deal_with_no_word_against_it_and_simple_play_loses(lesson):
    number = int(re.search(r"deal (\d+)", output(lesson, "point_out_mistakes"))[1])
    for good in (four_habits, "hint", "coach"):
        assert play(good, number).won
    assert mistakes_in(play(four_habits, number)) == {}
    simple = play("simple", number)
    assert not simple.won and mistakes_in(simple)


def test_the_checklist_has_every_rule_and_without_the_fifth_wins_half_as_often():
    questions = re.findall(r"^\d\. (.*)", prose("3"), re.MULTILINE)
    assert len(questions) == len(RULES)
    assert "less choosy" in questions[RULES.index(last_resort)]
    choosy = player(*(rule for rule in RULES if rule is not last_resort))
    wins = [sum(play(one, n).won for n in range(1, 101)) for one in (choosy, four_habits)]
    assert wins[0] / wins[1] == pytest.approx(0.5, abs=0.1)


def test_as_many_cards_can_move_as_the_idle_shifts_question_says():
    problem = decisions()["idle-shift"]
    assert problem.question.startswith("Three cards")
    assert len({move.card for move in problem.position.legal_moves() if move.column}) == 3


@pytest.mark.parametrize("name", decisions())
def test_a_decision_owns_up_if_its_mistake_seldom_costs_the_game(name):
    problem = decisions()[name]
    odds = run_to_end(compare_steps(problem.shown, problem.tempting, problem.answer, FULL.scrutiny))
    assert ("seldom costs so much" in problem.why_wrong) == (
        problem.cost == "game" and not odds.gap
    )


def test_the_hint_sends_the_two_home_and_the_coach_leaves_it():
    game = game_of("two-can-wait")
    assert (hint(game.view).move, coach(game).move) == (Move("2S-f"), Move.TURN)


def test_compare_knows_the_courses_players_by_name():
    assert four_habits.__name__ == "four habits"
    assert [one.__name__ for one in LAPSES.values()] == list(LAPSES)


def test_the_baseline_gives_up_one_gap_short_of_a_win():
    view = play("simple", 3).view
    assert sum(view.face_down) == view.hidden_under(Card("KD")) == 2
    assert "9♠ onto 10♥" in map(view.describe, view.legal_moves())


@pytest.mark.parametrize(("place", "to_play"), [(8, [0, 3]), (6, [1]), (7, [2])])
def test_a_cards_place_in_its_group_says_how_many_earlier_cards_to_play(place, to_play):
    stock = game_of("shift").position.stock
    position = game_of("shift").position
    reached = []
    for count in range(4):
        buried = (stock[:count], *position.face_down[1:])
        without = replace(position, stock=stock[count:], face_down=buried)
        reached += [count] * (stock[place] in stock_picture(without).in_reach)
    assert reached == to_play


def test_the_scored_moves_each_turn_up_a_card():
    scores = [line.split()[1:] for line in output("2", "scores = ").splitlines()]
    assert scores == [["0", "5", "10", "15", "30"], ["-52", "-52", "-52", "-52", "-47"]]


def test_the_habits_are_worth_what_is_said():
    assert cost_of().keeper.rate == pytest.approx(0.5, abs=0.02)
    assert cost("plays every waste card") == pytest.approx(10, abs=1.5)
    assert cost("takes the first King to come") == pytest.approx(2, abs=0.5)
    assert 1 <= cost("empties every column it can") <= 2
    unclear = [name for name, lapse in cost_of().lapses.items() if not lapse.clear]
    assert unclear == ["plays the waste before the columns"]
    *_, second, first = sorted(LAPSES, key=cost)
    assert first == "never empties a column for a King"
    assert cost(first) > max(2 * cost(second), 10 * cost("empties every column it can"))


def test_turning_early_costs_a_fifth_of_the_wins_and_three_quarters_with_one_pass():
    shares = [
        cost("turns before looking", rules) / (100 * cost_of(rules=rules).keeper.rate)
        for rules in (Rules(), ONE_PASS)
    ]
    assert shares == pytest.approx([1 / 5, 3 / 4], abs=0.04)


def test_the_small_draw_3_sample_misses_the_large_one():
    low = re.search(r"^four habits.*?% #* +([\d.]+)% to", output("5", "players[1:]"), re.M)[1]
    large = 100 * cost_of(rules=DRAW_3).keeper.rate
    assert round(large) == 8 and large < float(low)


def test_in_draw_3_it_pays_to_play_every_waste_card_and_still_to_dig_and_make_room():
    lapses = cost_of(rules=DRAW_3).lapses
    assert lapses["plays every waste card"].low > 0
    assert lapses["digs the shallowest pile"].high < 0
    assert lapses["never empties a column for a King"].high < 0


def test_the_habits_turn_one_win_in_ten_into_one_in_two():
    found = re.findall(r"wins ([\d.]+)%", output("3", "for name, strategy"))
    assert list(map(float, found)) == pytest.approx([10, 50], abs=5)


def test_every_other_rule_of_the_stock_is_far_harder():
    easy, *others = map(float, re.findall(r"wins ([\d.]+)%", output("2", "for rules in")))
    assert easy == pytest.approx(50, abs=6) and max(others) < easy / 2


@pytest.mark.parametrize(("draw", "published"), [(1, 90.48), (3, 81.945)])
def test_blake_and_gents_figures_lie_inside_the_lessons_intervals(draw, published):
    text = output("5", f"solver_survey(deals, Rules(draw={draw}))")
    low, high = map(float, re.findall(r"([\d.]+)% to ([\d.]+)%", text)[0])
    assert low < published < high


def test_the_hint_and_the_coach_win_as_often_as_is_said():
    assert rates(output("5", "draw_one = "))["hint"] == pytest.approx(67, abs=8)
    assert rates(output("5", "players[1:]"))["hint"] == pytest.approx(25, abs=8)
    remembering = rates(output("5", '"coach"'))
    assert remembering["coach"] > remembering["hint"]


def test_an_interval_reaches_about_one_over_the_root_of_the_games():
    for games in (10, 100, 1000, 2500):
        rate = WinRate(games // 2, games)
        assert rate.high - 0.5 == pytest.approx(games**-0.5, rel=0.2)
    assert WinRate(60, 100).low < 0.55 < WinRate(600, 1000).low


def test_making_room_more_than_doubles_the_baseline_and_the_later_rules_gain_as_is_said():
    first = rates(output("6", "compare(baseline, roomy"))
    assert first["baseline"] == pytest.approx(10, abs=4) and first["room"] > 2 * first["baseline"]
    ladder = rates(output("6", "ladder = "))
    assert list(ladder) == ["room", "deepest", "level", "choosy", "hint"]
    assert 0 < ladder["level"] - ladder["deepest"] < ladder["choosy"] - ladder["level"]
    assert ladder["choosy"] == pytest.approx(50, abs=3) and ladder["hint"] > 60
    assert re.search("deepest against room.*could be luck", output("6", "ladder = "))


def test_the_review_finds_the_wrong_jack():
    problem = decisions()["dig-deep"]
    assert 75 <= len(problem.tempting_line) - 1 < 85
    assert f"move {len(problem.moves) + 1}" in output("7", ".summary").lower()
    assert "J♦" in output("7", "hint(game.view)")


def test_the_teachers_answers_are_right():
    assert f"{1 - comb(48, 7) / comb(52, 7):.1%}" == "45.0%"
    places = list(combinations(range(45), 2))
    assert f"{sum(max(pair) < 21 for pair in places) / len(places):.1%}" == "21.2%"
    chances = [comb(10, count) * 0.45**count * 0.55 ** (10 - count) for count in range(11)]
    assert [sum(chances[:3]), sum(chances[7:])] == pytest.approx([0.1, 0.1], abs=0.005)
    game = play(player(turns, *RULES), 14)
    assert len(game.position.stock + game.position.waste) == 24
    assert "could be luck" in output("teachers", '"and freeing"')
    assert " lost " not in output("teachers", '"and freeing"')


def test_the_black_eights_of_lesson_11_are_face_down_and_its_odds_are_counted_rightly():
    game, eights = game_of("dig-for-eight"), {Card("8S"), Card("8C")}
    assert game.memory.has_seen_stock and eights <= set(game.memory.unseen)
    assert (len(game.after(0).memory.unseen), len(game.memory.unseen)) == (45, 21)
    assert (game.view.face_down[2], game.view.face_down[6]) == (2, 6)
    places = list(combinations(range(21), 2))
    in_7, in_3 = (sum(first < size for first, _ in places) / len(places) for size in (6, 2))
    assert (in_7, f"{in_3:.0%}") == (0.5, "19%") and "only 19%" in prose("11")
