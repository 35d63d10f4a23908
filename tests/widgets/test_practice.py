"""Puzzles that are rated and saved, plans, the picker, and My mistakes."""

import pytest

from porch_widget import Move, Puzzle, Table, puzzles
from porch_widget.analysis.effort import usual_effort
from porch_widget.storage import open_store
from porch_widget.storage.coroutines import finish
from porch_widget.storage.export import read_export
from porch_widget.storage.transfer import export_games, import_games
from porch_widget.trainer.practice import Practice
from tests.puzzles.samples import game_with_a_blunder

from .remote import snapshot
from .study import judged, labels, once, send

PLANNED = next(p for p in puzzles.puzzles("no-room", draw=1) if len(p.plan) == 2)
needs_playouts = pytest.mark.skipif(usual_effort().reduced, reason="uncompiled, too few playouts")


def stored(work):
    with open_store(lambda request: None) as store:
        return finish(work(store))


def outcomes():
    return [(one.puzzle, one.solved) for one in stored(Practice.load).tries]


def test_a_solved_puzzle_raises_the_rating_which_the_next_widget_goes_on_from():
    puzzle = Puzzle()
    first = puzzle.problem
    assert first.level == "easy" and snapshot(puzzle)["facts"][-1] == "Your rating starts at 900"
    judged(puzzle, first.answer)
    rating = stored(Practice.load).rating
    assert snapshot(puzzle)["facts"][-1] == f"Your rating about {rating} (+{rating - 900})"
    again = Puzzle()
    assert again.problem != first and snapshot(again)["facts"][-1] == f"Your rating about {rating}"


def test_only_the_first_verdict_counts_and_a_skipped_or_playable_one_not_at_all():
    puzzle = Puzzle(["dig-deep-1", "dig-deep-2", "dig-deep-3", PLANNED])
    judged(puzzle, puzzle.problem.tempting)
    send(puzzle, "again")
    judged(puzzle, puzzle.problem.answer)
    send(puzzle, "next")
    send(puzzle, "answer")
    judged(puzzle, puzzle.problem.answer)
    send(puzzle, "next")
    send(puzzle, "next")
    judged(puzzle, Move.TURN)
    assert puzzle.status == "playable"
    assert outcomes() == [("dig-deep-1", False), ("dig-deep-2", False)]


def test_two_widgets_lose_no_try_and_save_false_keeps_none():
    widgets = Puzzle("dig-deep-1"), Puzzle("dig-deep-2"), Puzzle("dig-deep-3", save=False)
    for puzzle in widgets:
        puzzle.play(puzzle.problem.answer)
    assert sorted(outcomes()) == [("dig-deep-1", True), ("dig-deep-2", True)]
    assert "2 of 2 puzzles" in send(widgets[0], "hello")["picker"]["record"]


def test_a_puzzle_failed_in_one_tab_earns_nothing_in_another():
    one, other = Puzzle("dig-deep-1"), Puzzle("dig-deep-1")
    one.play(one.problem.tempting)
    other.play(other.problem.answer)
    rating = stored(Practice.load).rating
    assert rating < 900
    assert snapshot(other)["facts"][-1] == f"Your rating about {rating}"


def test_progress_is_exported_and_imported_with_the_games(monkeypatch, tmp_path):
    puzzle = Puzzle()
    puzzle.play(puzzle.problem.answer)
    text, before = stored(export_games)[0], stored(Practice.load)
    monkeypatch.setenv("PORCH_HOME", str(tmp_path / "elsewhere"))
    for _ in range(2):
        stored(lambda store: import_games(store, read_export(text)))
    assert stored(Practice.load).tries == before.tries != []


def test_a_puzzle_has_the_players_saved_look():
    send(Table(), "setting", name="felt", value="blue")
    teachers = puzzles.puzzle(puzzles.puzzle("dig-deep-1").code)
    assert snapshot(Puzzle(teachers))["look"]["felt"] == "blue"
    assert snapshot(Puzzle(save=False))["look"]["felt"] == "green"


def test_a_plan_is_played_to_its_end_and_a_slip_costs_only_that_step():
    puzzle = Puzzle(PLANNED)
    assert snapshot(puzzle)["note"]["title"] == "Find 2 moves that turn up a card"
    assert judged(puzzle, PLANNED.plan[0])["title"] == "Right so far"
    halfway = snapshot(puzzle)
    assert (puzzle.status, outcomes()) == ("open", []) and halfway["landings"]
    judged(puzzle, Move.TURN)
    assert send(puzzle, "again")["board"] == halfway["board"]
    assert judged(puzzle, PLANNED.plan[1])["text"] == PLANNED.why_right
    assert (puzzle.status, outcomes()) == ("right", [(PLANNED.name, True)])
    assert send(puzzle, "again")["board"] == snapshot(Puzzle(PLANNED))["board"]


def test_from_python_a_plans_first_move_answers_it():
    puzzle = Puzzle(PLANNED)
    assert puzzle.play(PLANNED.answer).accepted and (puzzle.status, puzzle.tries) == ("right", 1)
    assert not puzzle.play(PLANNED.tempting).accepted


def test_the_picker_changes_the_puzzles_and_its_draw_is_remembered():
    puzzle = Puzzle()
    for _ in range(3):
        send(puzzle, "choose", theme="right-king", draw=3, level="medium")
        assert puzzle.problem in puzzles.puzzles("right-king", 3, "medium")
    assert snapshot(Puzzle())["picker"]["draw"] == Puzzle().problem.draw == 3


@pytest.mark.parametrize(
    "asked", [{"theme": "stock-order", "draw": 1}, {"theme": "luck"}, {"draw": 2}, {"level": 3}]
)
def test_a_choice_that_fits_nothing_leaves_the_puzzle_on_the_table(asked):
    puzzle = Puzzle()
    before = snapshot(puzzle)
    after = send(puzzle, "choose", **asked)
    assert (after["board"], after["picker"]) == (before["board"], before["picker"])


def test_my_mistakes_says_what_to_do_when_there_are_no_games():
    puzzle = Puzzle(mistakes=True)
    assert "Finish a game first" in snapshot(puzzle)["note"]["text"]
    assert labels(puzzle) == ["Choose"] and "none on the table" in repr(puzzle)
    with pytest.raises(ValueError, match="Finish a game first"):
        _ = puzzle.problem


@needs_playouts
def test_a_blunder_comes_back_once_its_game_is_over_and_until_it_is_put_right():
    game, known = game_with_a_blunder()
    table = Table()
    table.deal = known.deal.number
    for move in game.moves:
        table.play(move)
    puzzle = Puzzle(mistakes=True)
    assert "Finish a game first" in snapshot(puzzle)["note"]["text"]
    table.new_game()

    send(puzzle, "hello")
    once(puzzle, lambda latest: latest["note"]["tone"] != "thinking")
    assert puzzle.problem.position == known.position
    judged(puzzle, known.tempting)

    puzzle, seen = Puzzle(mistakes=True), []
    while snapshot(puzzle)["note"]["title"] == "Your move":
        seen.append((puzzle.problem.position, "Second look" in snapshot(puzzle)["facts"]))
        judged(puzzle, puzzle.problem.answer)
        send(puzzle, "next")
    assert (known.position, True) in seen
    assert "put right every mistake" in snapshot(puzzle)["note"]["text"]
    assert stored(Practice.load).tried == 0
