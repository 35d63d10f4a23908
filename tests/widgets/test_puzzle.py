import pytest

from porch_widget import IllegalMove, Move, Puzzle, puzzles
from porch_widget.scenes.snapshot import board_of

from .remote import snapshot
from .study import LAST_CARD, frames_of, judged, labels, send

PROBLEM = puzzles.puzzle("rushed-home-1")


def teachers(**words):
    return puzzles.make_puzzle(LAST_CARD, "QH-3", "KS-4", **words)


def test_a_wrong_try_is_explained_and_taken_back_and_then_a_right_one_is_explained():
    puzzle = Puzzle(PROBLEM.name)
    asking = snapshot(puzzle)
    assert asking["board"]["piles"] == board_of(PROBLEM.position.view)["piles"]
    assert judged(puzzle, PROBLEM.tempting)["text"] == PROBLEM.why_wrong
    assert (puzzle.status, puzzle.tries, snapshot(puzzle)["landings"]) == ("wrong", 1, None)
    again = send(puzzle, "again")
    assert (again["board"], again["note"]) == (asking["board"], asking["note"])
    assert judged(puzzle, PROBLEM.answer)["text"] == PROBLEM.why_right
    assert (puzzle.status, puzzle.tries) == ("right", 2)


def test_nothing_gives_the_answer_away_before_it_is_found_or_asked_for():
    puzzle = Puzzle(PROBLEM.name)
    assert PROBLEM.theme.label not in snapshot(puzzle)["facts"]
    assert snapshot(puzzle)["note"]["cards"] == [] and "Both lines" not in labels(puzzle)
    answer = send(puzzle, "answer")
    assert PROBLEM.why_right in answer["note"]["text"] and PROBLEM.theme.label in answer["facts"]
    assert (puzzle.status, puzzle.tries) == ("shown", 0)


def test_both_lines_open_side_by_side_and_lead_back_to_the_try():
    puzzle = Puzzle(PROBLEM.name)
    assert puzzle.play(PROBLEM.answer).accepted
    send(puzzle, "compare")
    lengths = [len(frames_of(puzzle, side)) - 1 for side in (0, 1)]
    assert lengths == [len(PROBLEM.tempting_line), len(PROBLEM.answer_line)]
    assert send(puzzle, "back")["note"]["text"] == PROBLEM.why_right


def test_an_illegal_move_is_no_try_and_leaves_the_question_showing():
    puzzle = Puzzle(teachers(question="Which?"))
    note = judged(puzzle, Move("QH-2"))
    assert note["tone"] == "refusal" and note["text"].endswith("Which?")
    with pytest.raises(IllegalMove):
        puzzle.play("QH-2")
    assert (puzzle.status, puzzle.tries) == ("open", 0)


def test_a_second_move_sent_before_the_verdict_is_left_out():
    puzzle = Puzzle(teachers())
    send(puzzle, "move", card="KS", to=9)
    judged(puzzle, Move("QH-3"))
    assert (puzzle.status, puzzle.tries) == ("wrong", 1)


def test_the_stock_is_shown_only_by_a_puzzle_that_asks_for_it():
    problem = puzzles.puzzles("stock-order")[0]
    position, puzzle = problem.position, Puzzle(problem)
    shown = snapshot(puzzle)
    assert shown["seen"]["cards"] == [card.code for card in position.waste + position.stock]
    assert shown["board"]["piles"] == board_of(position.view)["piles"]
    assert "Stock, next card first" in puzzle._repr_mimebundle_()[0]["text/html"]
    hidden = puzzles.Problem(problem.listing._replace(stock="hidden"))
    assert not any(snapshot(Puzzle(hidden))["board"]["piles"][0])
    assert not snapshot(Puzzle(hidden)).get("seen")


def test_next_takes_a_newcomer_through_a_theme_from_its_easiest_and_round_again():
    theme = puzzles.puzzles("early-turn")
    puzzle, seen = Puzzle(theme="early-turn"), []
    for _ in range(len(theme) + 1):
        seen.append(puzzle.problem)
        puzzle.play(puzzle.problem.tempting)
        send(puzzle, "next")
        assert (puzzle.status, puzzle.tries) == ("open", 0)
    assert seen == [*theme, theme[0]]


def test_skipped_puzzles_keep_to_the_choice_and_do_not_repeat():
    fitting = {problem.name for problem in puzzles.puzzles(draw=1, level="hard")}
    puzzle, seen = Puzzle(draw=1, level="hard"), set()
    for _ in fitting:
        seen.add(puzzle.problem.name)
        puzzle.next()
    assert seen == fitting


def test_a_teachers_puzzle_has_its_own_words_and_no_next():
    puzzle = Puzzle(teachers(question="<i>Which?</i>", explanation="Because."))
    assert labels(puzzle) == ["Try again", "Answer"]
    assert "&lt;i&gt;Which?" in puzzle._repr_mimebundle_()[0]["text/html"]
    assert puzzle.play("QH-3").text.startswith("Because.")


def test_the_repr_names_the_puzzle():
    rules, level = PROBLEM.start.rules, PROBLEM.level
    assert repr(Puzzle("rushed-home-1")) == f"<Puzzle rushed-home-1: {rules}, {level}>"


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"puzzle": "nothing-1"}, "There is no puzzle"),
        ({"puzzle": 3}, "There is no puzzle 3"),
        ({"theme": "luck"}, "dig-deep"),
        ({"theme": "stock-order", "draw": 1}, "No stored puzzle"),
        ({"puzzle": "dig-deep-1", "draw": 1}, "either"),
        ({"mistakes": True, "draw": 1}, "either"),
        ({"puzzle": []}, "no puzzle in it"),
        ({"save": "slot"}, "save must be"),
    ],
)
def test_bad_arguments_are_refused_with_their_cause(arguments, words):
    with pytest.raises(ValueError, match=words):
        Puzzle(**arguments)
