import sys
import threading
import tracemalloc
from importlib import import_module

import pytest

from porch_widget.klondike import Deal, Game, Move, Rules
from porch_widget.klondike.rules import EVERY_RULES
from porch_widget.solver import COMPILED, searching, shortening, solve, solve_steps, verdict_of
from porch_widget.solver.steps import run_to_end
from porch_widget.solver.tidying import tidy_steps
from tests.solver.exhaustive import small_position
from tests.support import position, random_game

needs_compiler = pytest.mark.skipif(not COMPILED, reason="the kernels are not compiled")
HARD = Deal.numbered(12682).position(Rules(draw=3))


def wins(start, moves):
    for move in moves:
        if start.why_illegal(move):
            return False
        start = start.play(move)
    return start.won


@pytest.mark.parametrize("rules", EVERY_RULES, ids=str)
def test_a_line_wins_from_any_point_of_a_game_and_has_no_move_to_spare(rules):
    starts = [small_position(seed, rules) for seed in range(6)]
    starts += [random_game(seed, rules, moves=5 * seed).position for seed in range(1, 7)]
    lines = [(start, line) for start in starts if (line := solve(start, 3000).moves)]
    assert len(lines) >= 3
    for start, line in lines:
        assert wins(start, line)
        assert len(line) <= len(solve(start, 3000, shorten=False).moves)
        for index, move in enumerate(line):
            assert not wins(start, line[index + 1 :])
            start = start.play(move)


@pytest.mark.parametrize(("draw", "most"), [(1, 130), (3, 120)])
def test_lines_are_short(draw, most):
    lines = [solve(Deal.numbered(n).position(Rules(draw)), 3000).moves for n in range(1, 9)]
    lengths = sorted(len(line) for line in lines if line)
    assert lengths[len(lengths) // 2] <= most


def test_tidying_drops_idle_trips_and_moves_that_serve_nothing():
    start = position("KS", "KC", "QH", stock="KH", home="QC KD JH QS")
    needed = ["QH-f", "KS-f", "KC-f", "d", "KH-f"]
    line = ["QH-1", "KD-4", "d", "d", "QH-f", "KD-f", *needed[1:]]
    assert run_to_end(tidy_steps(start, list(map(Move, line)))) == list(map(Move, needed))


def test_a_won_game_is_winnable_in_no_moves():
    solution = solve(position(home="KC KD KH KS"))
    assert (solution.verdict, solution.moves) == ("winnable", [])


def test_the_passes_left_decide_a_verdict():
    # 3♣ can go nowhere but home, after 2♣, which lies under it.
    def verdict(pass_number):
        columns = [f"{rank}C" for rank in "56789TJ"]
        waste = "KC QC 4C 2C 3C"
        rules = Rules(passes=3)
        return verdict_of(
            position(
                *columns, waste=waste, home="AC KD KH KS", rules=rules, pass_number=pass_number
            )
        )

    assert [verdict(2), verdict(3)] == ["winnable", "lost"]


@pytest.mark.parametrize("budget", [1, 2, 499, 500, 503, 3000])
def test_a_spent_budget_is_undecided_and_never_overspent(budget):
    solution = solve(HARD, budget)
    assert (solution.verdict, solution.moves, solution.nodes) == ("undecided", [], budget)


@pytest.mark.parametrize("budget", [0, -1, 1.5, True, "many"])
def test_a_budget_that_is_no_count_is_refused(budget):
    with pytest.raises(ValueError, match="budget must be a whole number, 1 or more"):
        solve(HARD, budget)


def test_a_budget_past_any_machine_word_is_as_good_as_none():
    assert solve(Deal.numbered(1).position(), 10**30, shorten=False).verdict != "undecided"


def test_a_view_in_place_of_a_position_is_refused_with_the_cure():
    with pytest.raises(TypeError, match=r"game\.position, not View"):
        solve(Game(Deal.numbered(1)).view)


def test_too_little_memory_is_refused():
    with pytest.raises(ValueError, match="memory must be"):
        solve(HARD, memory=256)


def peak_bytes(work):
    tracemalloc.start()
    try:
        return work(), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@needs_compiler
def test_a_search_that_fills_its_memory_stops_undecided_within_the_cap(monkeypatch):
    cap = 8 * 2**20
    # tracemalloc does not see mapped memory.
    monkeypatch.setattr(searching, "_MAPPED_ABOVE", 2**40)
    solution, peak = peak_bytes(lambda: solve(HARD, 10**9, memory=cap))
    assert solution.verdict == "undecided"
    assert cap / 2 < peak <= cap


def test_an_easy_deal_takes_little_memory():
    verdict, peak = peak_bytes(lambda: verdict_of(Deal.numbered(1).position()))
    assert verdict != "undecided"
    assert peak < 100_000


def test_a_long_search_comes_in_many_steps_and_can_be_closed():
    steps = solve_steps(HARD, 10**9)
    for _ in range(15):
        next(steps)
    steps.close()
    assert list(steps) == []


@needs_compiler
def test_other_threads_run_during_a_search(monkeypatch):
    monkeypatch.setattr(searching, "_MAPPED_ABOVE", 2**40)
    interval = sys.getswitchinterval()
    # Python now never takes the GIL from a thread: this one runs only if the kernel lets go.
    sys.setswitchinterval(1000)
    try:
        found = []
        thread = threading.Thread(target=lambda: found.append(verdict_of(HARD, 10**6)))
        thread.start()
        found.append("meanwhile")
        thread.join()
    finally:
        sys.setswitchinterval(interval)
    assert found == ["meanwhile", "undecided"]


@needs_compiler
def test_searches_on_several_threads_do_not_disturb_each_other():
    starts = [Deal.numbered(number).position(Rules(3)) for number in range(1, 5)]
    found = {}
    threads = [
        threading.Thread(target=lambda start=start: found.update({start: solve(start, 50_000)}))
        for start in starts
    ]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert found == {start: solve(start, 50_000) for start in starts}


@needs_compiler
@pytest.mark.parametrize("rules", EVERY_RULES, ids=str)
def test_the_source_gives_the_same_answers_as_the_compiled_kernels(rules, monkeypatch):
    starts = [small_position(seed, rules) for seed in range(8)]
    starts += [Deal.numbered(number).position(rules) for number in (2, 1224)]
    compiled = [solve(start, 2500) for start in starts]
    for module, name in ((searching, "search_kernel"), (shortening, "beam_kernel")):
        monkeypatch.setattr(module, name, import_module(f"porch_widget.solver.{name}"))
    monkeypatch.setattr(searching, "_NODES_A_STEP", 37)
    assert [solve(start, 2500) for start in starts] == compiled


def test_cards_coming_back_from_the_starting_foundations_keep_keys_positive(monkeypatch):
    # Only the source refuses a negative key; compiled, it would wrap round unnoticed.
    source = import_module("porch_widget.solver.search_kernel")
    monkeypatch.setattr(searching, "search_kernel", source)
    start = position("8D", "9D", "KD", "KH", waste="TD QD JD", home="KC 7D QH KS", rules=Rules(3))
    assert verdict_of(start) == "winnable"
