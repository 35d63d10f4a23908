import csv
import gc
import os
import random
import sys
import threading
import time
from contextlib import suppress
from functools import partial
from random import choice
from types import ModuleType

import joblib
import numpy as np
import pytest

from porch_widget import Deal, IllegalMove, Move, Rules, View, hint, read_game
from porch_widget.advice import simple_habits
from porch_widget.advice.coaching import coach, coached_move
from porch_widget.experiments import Difference, WinRate, compare, play, with_memory
from porch_widget.klondike import Memory


def quick(*strategies, **options):
    return compare(*strategies, **{"jobs": 1} | options)


def resign(view):
    return None


@pytest.fixture(scope="module")
def results():
    return quick(resign, "simple", "hint", deals=30)


def test_the_wins_are_those_of_playing_each_deal(results):
    won = {name: {n for n in range(1, 31) if play(name, n).won} for name in ("simple", "hint")}
    assert results[resign] == WinRate(0, 30)
    assert results["simple"] == WinRate(len(won["simple"]), 30)
    split = len(won["hint"] - won["simple"]), len(won["simple"] - won["hint"])
    assert results.differences[1] == Difference("hint", "simple", *split, 30)
    assert results.first_deal(won_by="simple", lost_by=resign).number == min(won["simple"])
    assert results.first_deal(won_by=resign, lost_by="simple") is None


def test_any_game_can_be_had_as_a_record(results):
    assert read_game(results.record("hint", 17)).moves == play("hint", 17).moves
    with pytest.raises(ValueError, match=r"Deal.numbered\(31\) is not among"):
        results.game("hint", 31)
    with pytest.raises(ValueError, match="there are resign, simple, hint"):
        results.game("coach", 1)


def test_the_frame_and_the_csv_have_a_row_for_each_game(results, tmp_path):
    frame = results.to_frame()
    assert frame.groupby("strategy").won.sum().to_dict() == {n: results[n].wins for n in results}
    results.to_csv(tmp_path / "games.csv")
    with (tmp_path / "games.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [row["record"] for row in csv.DictReader(file)] == list(frame.record)


def test_the_chart_draws_each_rate_and_difference(results):
    rates, differences = results.plot().axes
    assert [bar.get_width() for bar in rates.patches] == [results[name].rate for name in results]
    assert differences.get_yticklabels()[1].get_text() == "hint against simple"
    assert quick({"$\\oops$": resign}, deals=1).plot()._repr_png_()[0].startswith(b"\x89PNG")


def test_the_report_is_plain_text_and_safe_html():
    report = quick({"<b>": resign}, deals=2, rules=Rules(draw=3))
    assert repr(report).splitlines() == [
        "2 deals, Draw 3",
        "strategy  wins  win rate  95% interval",
        "<b>          0    0.0%    0.0% to 65.8%",
    ]
    assert "&lt;b&gt;</td>" in report._repr_html_()


def test_wilsons_interval_matches_newcombes_worked_examples():
    for wins, games, low, high in [
        (81, 263, 0.2553, 0.3662),
        (0, 20, 0, 0.1611),
        (1, 29, 0.0061, 0.1718),
    ]:
        rate = WinRate(wins, games)
        assert (rate.low, rate.high) == pytest.approx((low, high), abs=1e-4)


def test_the_paired_interval_covers_the_true_gain_about_19_times_in_20():
    tables = np.random.default_rng(1).multinomial(200, [0.10, 0.04, 0.86], size=4000)
    pairs = [Difference("a", "b", int(a), int(b), 200) for a, b, _ in tables]
    assert 0.935 < np.mean([pair.low <= 0.06 <= pair.high for pair in pairs]) < 0.97


def test_a_strategy_is_given_a_view_unless_it_asks_for_the_memory():
    given = []
    play(given.append, 1)
    play(with_memory(given.append), 1)
    play(partial(with_memory(lambda memory, to: to.append(memory)), to=given), 1)
    assert list(map(type, given)) == [View, Memory, Memory]


def test_a_strategy_may_answer_in_notation_or_with_a_hint():
    assert play(hint, 3).moves == play("hint", 3).moves
    assert play(lambda view: "d" if view.stock_size else None, 3).moves == [Move.TURN] * 24


def test_the_coach_plays_by_name_or_as_the_function():
    rules = Rules(draw=3, passes=1)
    report = quick("coach", coach, deals=[4], rules=rules)
    game = report.game("coach", 4)
    assert report.game("coach 2", 4).moves == game.moves
    assert game.moves[0] == coached_move(game.after(0).memory)


def failing(fail):
    def fickle(view):
        on_deal_two = view.face_up == Deal.numbered(2).position().face_up
        return fail(view) if on_deal_two and view.waste_size == 3 else simple_habits(view)

    return fickle


@pytest.mark.parametrize(
    ("fail", "kind", "words"),
    [
        (lambda view: 1 / 0, "raised", "raised ZeroDivisionError: division by zero (in <lambda>"),
        (lambda view: exit(3), "raised", "raised SystemExit: 3"),
        (lambda view: "KS-f", "illegal move", "played 'KS-f', which is illegal. K♠"),
        (lambda view: "north", "illegal move", "'north' is not a move"),
        (lambda view: view.legal_moves(), "illegal move", "returned a list, not a move or None"),
    ],
)
def test_a_fault_is_reported_with_its_place_and_the_rest_is_kept(results, fail, kind, words):
    report = quick(failing(fail), deals=6)
    (fault,) = report.faults()
    assert (fault.deal.number, fault.kind, len(fault.position.waste)) == (2, kind, 3)
    assert words in fault.text
    assert f"on deal 2 at move 4, {fault.text}\n{fault.position}" in repr(report)
    assert all(report.record("fickle", n) == results.record("simple", n) for n in (1, 3, 6))


def test_only_turning_the_stock_is_going_round_in_circles():
    (fault,) = quick(lambda view: Move.TURN, deals=1).faults()
    assert (fault.kind, fault.game.move_count) == ("circles", 1)
    assert "Return None" in fault.text


def test_a_loop_is_reported_with_its_moves():
    (fault,) = quick(lambda view: view.legal_moves()[0], deals=[2]).faults()
    assert "repeats JS-6 JS-1" in fault.text
    assert fault.position == fault.game.after(fault.game.move_count - 2).position


def test_turning_when_nothing_else_is_left_is_a_plain_loss():
    def stubborn(view):
        return simple_habits(view) or Move.TURN

    report = quick(stubborn, deals=12, rules=Rules(draw=3))
    stuck = report.to_frame().query("ending == 'stuck'")
    assert len(stuck) > 0
    assert all(read_game(record).stuck for record in stuck.record)


def test_random_play_is_no_fault():
    report = quick("random", deals=4)
    assert list(report.faults()) == []
    assert "wandered" in set(report.to_frame().ending)


def test_play_passes_errors_on_with_the_position():
    with pytest.raises(IllegalMove, match="KS-f") as caught:
        play(lambda view: "KS-f", 5)
    assert "on deal 5 at move 1" in caught.value.__notes__[0]
    with pytest.warns(UserWarning, match="round in circles"):
        play(lambda view: "d", 5)


def test_an_interrupt_keeps_the_deals_that_are_done(results):
    def impatient(view):
        if view == Deal.numbered(5).position().view:
            raise KeyboardInterrupt

    report = quick("simple", impatient, deals=30)
    assert (report.interrupted, report.deal_count) == (True, 4)
    assert report.record("simple", 4) == results.record("simple", 4)
    assert "4 deals, Draw 1 (interrupted)" in repr(report)


def endless(view):
    while True:
        with suppress(BaseException):
            print("still here")


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize(
    ("fail", "limit", "kind", "words"),
    [
        (endless, 2, "timed out", "gave no move within the time limit of 2 s"),
        (lambda view: 9**9**9, 2, "timed out", "time limit"),
        (lambda view: os._exit(7), 60, "crashed", "ended its worker, with exit status 7"),
    ],
    ids=["a loop", "a call that holds the interpreter", "an exit"],
)
def test_a_strategy_that_hangs_or_crashes_loses_only_that_game(
    results, jobs, fail, limit, kind, words
):
    report = compare(failing(fail), "simple", deals=6, jobs=jobs, time_limit=limit)
    (fault,) = report.faults()
    assert (fault.strategy, fault.deal.number, fault.kind) == ("fickle", 2, kind)
    assert (len(fault.position.waste), words in fault.text) == (3, True)
    assert (report.interrupted, report.deal_count) == (False, 6)
    assert report.record("simple", 2) == results.record("simple", 2)
    assert all(report.record("fickle", n) == results.record("simple", n) for n in (1, 3, 6))


def test_the_limit_is_for_a_move_and_what_is_printed_is_seen(capsys):
    def slow(view):
        time.sleep(0.2)
        print(view.waste_size, end="")
        return "d" if view.waste_size < 9 else None

    assert list(quick(slow, deals=1, time_limit=1.5).faults()) == []
    assert capsys.readouterr().out == "0123456789"


def test_one_job_plays_a_strategy_that_no_other_process_can_import(monkeypatch):
    module = ModuleType("made_on_the_spot")
    exec("def idle(view): pass", vars(module))
    monkeypatch.setitem(sys.modules, module.__name__, module)
    assert list(quick(module.idle, "simple", deals=2).to_frame().ending[::2]) == ["gave up"] * 2
    with pytest.raises(ValueError, match="A worker cannot load the strategy idle"):
        compare(module.idle, deals=2, jobs=2)


def chancy_strategies():
    own, calls = random.Random(5), []

    def pick(chooser):
        return lambda view: None if view.pass_number > 1 else chooser(view.legal_moves())

    def counting(moves):
        calls.append(None)
        return moves[len(calls) % len(moves)]

    return {
        "module": pick(lambda moves: random.choice(moves)),
        "imported": pick(choice),
        "own": pick(own.choice),
        "numpy": pick(lambda moves: moves[np.random.randint(len(moves))]),
        "stateful": pick(counting),
    }


def records(**options):
    return list(compare(chancy_strategies(), deals=12, **options).to_frame().record)


def test_results_do_not_depend_on_the_workers_even_with_chance_and_state():
    alone = records(jobs=1)
    assert records(jobs=2) == alone
    with joblib.parallel_config(backend="threading"):
        assert records(jobs=3) == alone
    assert alone[0] == alone[1], "random.choice gives the same game however it was imported"


def test_a_dask_cluster_gives_the_same_results():
    from distributed import Client, Nanny, Scheduler, SpecCluster

    # Each node serves a few pages even with no dashboard, by default on every interface.
    local = {"host": "127.0.0.1", "dashboard": False, "dashboard_address": "127.0.0.1:0"}
    scheduler = {"cls": Scheduler, "options": local | {"port": 0}}
    workers = {"only": {"cls": Nanny, "options": local | {"nthreads": 2}}}
    with SpecCluster(workers, scheduler) as cluster, Client(cluster) as client:
        assert (
            client.run(lambda dask_worker: dask_worker.http_server.address).popitem()[1]
            == "127.0.0.1"
        )
        with joblib.parallel_config(backend="dask"):
            on_cluster = records()
        executed = client.run(lambda dask_worker: dask_worker.state.executed_count)
    assert sum(executed.values()) > 0
    assert on_cluster == records(jobs=1)


def test_other_users_of_random_cannot_change_a_game():
    def disturbed(view):
        sys.modules["random"].getrandbits(32 * (1 + time.perf_counter_ns() // 1000 % 7))
        return random.choice(view.legal_moves())

    report = quick("random", disturbed, deals=1)
    assert report.record("random", 1) == report.record(disturbed, 1)


def test_the_callers_random_numbers_are_left_alone():
    state = random.getstate()
    play("random", 1)
    assert random.getstate() == state


def test_no_game_is_held_in_memory():
    def blocks_held_after(deals):
        report = quick(resign, deals=deals)
        gc.collect()
        assert report.deal_count == deals
        return sys.getallocatedblocks()

    blocks_held_after(50)
    few = blocks_held_after(50)
    assert blocks_held_after(1050) - few < 1000, "a block or more is kept for each deal"


def test_deals_may_be_a_list_or_a_file(tmp_path):
    outside = Deal(Deal.numbered(9).cards)
    path = tmp_path / "deals.txt"
    path.write_text(f"4\n{outside}\n", encoding="utf-8")
    for deals in (path, [4, outside], iter(["4", str(outside)])):
        report = quick("simple", deals=deals)
        assert list(report.to_frame().deal) == [4, str(outside)]
        assert report.game("simple", 9).deal == outside


@pytest.mark.parametrize(
    ("strategies", "options", "cause"),
    [
        ([], {}, "at least one strategy"),
        (["best"], {}, "there are random, simple, hint, coach"),
        ([3], {}, "a function from a View"),
        (["simple"], {"deals": 0}, "deals must be from 1"),
        (["simple"], {"deals": "815"}, "a count, a list of deals or a Path"),
        (["simple"], {"deals": [1, 0]}, "A deal number is"),
        (["simple"], {"jobs": 0}, "jobs must be 1 or more"),
        (["simple"], {"jobs": "2"}, "jobs must be 1 or more"),
        (["simple"], {"time_limit": 0}, "seconds above 0"),
        (["simple"], {"rules": 3}, "must be a Rules"),
        ([partial(print, threading.Lock())], {}, "cannot be copied to a worker"),
    ],
)
def test_a_bad_argument_is_refused_with_the_cause(strategies, options, cause):
    with pytest.raises((ValueError, TypeError), match=cause):
        quick(*strategies, **options)


def test_an_interrupt_before_any_deal_is_done_gives_no_figures():
    def stop(view):
        raise KeyboardInterrupt

    report = repr(compare(stop, "simple", deals=2, jobs=1))
    assert ("none was finished" in report, "%" in report) == (True, False)
