"""The end of a game, challenges, missed days, and runs of practice."""

import pytest

from porch_widget import Deal, Game, Puzzle, Rules, Table, insights, solve
from porch_widget.course.habits import four_habits
from porch_widget.formats.challenges import Challenge, read_challenge
from porch_widget.hosting.dashboard import Dashboard
from porch_widget.hosting.dashboard.links import read_link
from porch_widget.klondike import Unreadable
from porch_widget.scenes.table_games import FIRST_DEAL
from tests.classroom.pupils import game_by
from tests.support import position
from tests.trainer.players import games_of, save

from .remote import snapshot, wait_for_searches
from .study import ask, labels, make, once, send

FRIENDS = game_by(four_habits, 217)


def win(table):
    for move in solve(table.game).moves:
        if table.status == "playing":
            make(table, move)
    return table


def summed_up(table):
    send(table, "sum-up")
    banner = once(table, lambda now: "…" not in str(now["banner"]["comparisons"]))["banner"]
    return {row["label"]: row["words"] for row in banner["comparisons"]}


def test_a_win_stands_beside_the_best_before_the_coach_and_the_shortest_found():
    first = win(Table(deal=FIRST_DEAL, save="first"))
    assert summed_up(first)["Your best before"] == "none in Draw 1"
    rows = summed_up(second := win(Table(deal=217, save="second")))
    assert rows["Your best before"] == f"won in {first.move_count} moves"
    assert int(rows["Shortest win found"].split()[0]) <= second.move_count
    assert rows["The coach"].startswith("won in") or rows["The coach"].endswith("home")


def test_nothing_is_worked_out_for_a_game_under_way():
    send(table := Table(deal=217), "sum-up")
    wait_for_searches()
    assert snapshot(table)["banner"] is None and not table._scene.ending.is_asked


def test_a_challenge_shows_no_move_counts_as_ones_own_and_comes_back_with_both_games():
    query = f"challenge={Challenge(FRIENDS).code}"
    table = Dashboard(query).table
    assert (table.game.start, table.move_count) == (FRIENDS.start, 0)
    assert f"won in {FRIENDS.move_count} moves" in snapshot(table)["note"]["text"]
    assert not send(table, "compare").get("timeline")
    table.play("d")
    table = Dashboard(query).table
    assert table.move_count == 1
    win(table)
    assert ask(table, "statistics")["value"]["draws"]["1"]["won"] == 1
    assert summed_up(table)["Your friend"] == f"won in {FRIENDS.move_count} moves"
    back = ask(table, "share")["value"]
    assert [game.record for game in read_challenge(back["code"])] == [
        FRIENDS.record,
        table.game.record,
    ]
    for shown in send(table, "compare"), snapshot(Dashboard(f"challenge={back['code']}").table):
        assert len(shown["timeline"]["sides"]) == 2
        assert "Here the games part" in str(shown["timeline"]["notes"])


def test_a_challenge_is_pasted_with_the_words_round_it():
    ask(table := Table(), "load", text=f"Can you do better?\nPaste this: {Challenge(FRIENDS).code}")
    assert (table.game.start, table.move_count) == (FRIENDS.start, 0)
    assert "Your friend" in snapshot(table)["note"]["text"]


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        (Challenge(FRIENDS).code[:-9], "cut short"),
        (Challenge(FRIENDS, Game(Deal.numbered(1))).code, "damaged"),
        (Challenge(FRIENDS).code.replace("c1_", "c2_", 1), "newer release"),
        (f"{Challenge(FRIENDS).code}&draw=3", "both challenge and draw"),
    ],
)
def test_a_bad_challenge_is_refused_with_its_cause(value, cause):
    with pytest.raises(Unreadable, match=cause):
        read_link(f"challenge={value}")


def test_a_missed_day_is_played_late_and_a_day_to_come_is_not():
    table = Table(deal=815)
    send(table, "day", text="2025-03-09", date="2025-03-08")
    assert table.deal == 815
    assert "7 March, late" in send(table, "day", text="2025-03-07", date="2025-03-08")["facts"]
    daily = ask(win(table), "share", date="2025-03-08")["value"]["daily"]
    assert daily.splitlines() == [
        "Porch Swing Solitaire, 7 March 2025 (played late)",
        f"{'🟩' * 10} won in {table.move_count} moves, with no help",
    ]


@pytest.mark.parametrize(("draw", "sent"), [(1, "AS 2S AH"), (3, "AS 2S")])
def test_only_safe_cards_are_sent_home_and_one_undo_takes_them_back(draw, sent):
    start = position(
        "2S | AS",
        "| 3S",
        "9C | KD",
        "| 9H",
        "| 9D",
        "| 7H",
        "| 7D",
        waste="AH",
        stock="5D",
        rules=Rules(draw),
    )
    send(table := Table(game=Game.from_position(start)), "safe-home")
    assert " ".join(move.card.code for move in table.game.moves) == sent
    send(table, "undo")
    assert table.move_count == 0


def test_my_progress_counts_a_slip_from_the_first_game_and_names_its_lesson():
    save(games_of("early-turn", count=1))
    words = str(insights())
    assert "your 1 game of Draw 1 so far" in words and "9 more games" in words
    assert "lesson 4." in words and "%" not in words


def test_moves_that_peek_played_are_not_held_against_the_player():
    send(table := Table(deal=FIRST_DEAL, save="led"), "peek")
    wait_for_searches()
    while table.status == "playing":
        send(table, "follow")
    assert summed_up(table)["Look at"] == "not judged after so many peeks"
    for words in str(insights()), str(insights()):  # The second is from the stored analysis.
        assert "Peek may have chosen moves: 1 game" in words and "commonest" not in words


def test_a_drill_ends_after_ten_and_tells_the_score():
    send(table := Table(), "puzzles", theme="even-foundations", draw=1)
    for place in range(1, 11):
        drill = table._stage.scenes[-1].drill
        assert f"{place} of 10" in snapshot(table)["facts"]
        assert labels(table) == ["Home", "Wait", "Back"]
        note = send(table, "choose", value=drill.is_sound != (place == 4))["note"]
        assert note["title"] == ("Not this time" if place == 4 else "Right!")
        send(table, "next")
    assert snapshot(table)["note"]["text"].startswith("You got 9 of 10 right")
    assert labels(table) == ["Another run", "Back"]


def test_the_days_puzzle_says_that_it_is_one():
    assert "Today" in send(table := Table(), "daily-puzzle")["facts"]
    assert "Today" not in send(table, "next")["facts"]


def test_a_run_of_puzzles_ends_too():
    send(table := Table(), "puzzles", theme="dig-deep", draw=1)
    for place in range(1, 11):
        assert f"{place} of 10" in snapshot(table)["facts"]
        send(table, "answer")
        send(table, "next")
    assert snapshot(table)["note"]["text"].startswith("You got 0 of 10 right")
    assert "1 of 10" in send(table, "next")["facts"]


def test_mixed_puzzles_follow_the_draw_played_and_do_not_give_the_theme_away():
    make(table := Table(draw=3), "d")
    send(table, "new")
    puzzle = Puzzle()
    for _ in range(8):
        assert puzzle.problem.draw == 3
        assert snapshot(puzzle)["note"]["text"] == "What is the best move?"
        assert bool(snapshot(puzzle).get("seen")) == puzzle.problem.shows_stock
        send(puzzle, "next")
