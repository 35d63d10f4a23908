import pytest

from porch_widget import Deal, Game, IllegalMove, Move, Rules
from porch_widget.course import both_lines, check, exercise, game_of, stock_picture
from porch_widget.solver import verdict_of
from porch_widget.storage.disk import data_folder
from tests.course.notebooks import decisions, tasks
from tests.storage.places import Folder, Tab
from tests.widgets.remote import snapshot

FATAL = [name for name in decisions() if name != "idle-shift"]


@pytest.fixture
def opened():
    widgets = []
    yield lambda name: widgets.append(exercise(name)) or widgets[-1]
    for widget in widgets:
        widget.close()


def press(drill, intent):
    with drill._stage.changing():
        drill._scene.handlers()[intent](None)
    return drill._scene.note


@pytest.mark.parametrize("name", tasks())
def test_a_task_is_done_by_its_last_move_and_not_before(opened, name):
    drill, statuses = opened(name), []
    for move in tasks()[name].solution:
        statuses.append(drill.status)
        drill.play(move)
    assert statuses == ["open"] + ["on the way"] * (len(statuses) - 1)
    assert drill.status == "right"
    assert drill._scene.note.text == tasks()[name].praise


def test_a_task_may_be_done_by_another_route(opened):
    drill = opened("build")
    drill.play("d")
    assert drill.status == "astray"
    drill.play("2H-4")
    assert drill.status == "right"


def test_an_illegal_move_changes_nothing(opened):
    drill = opened("build")
    with pytest.raises(IllegalMove, match="colours must alternate"):
        drill.play("2H-3")
    assert drill.status == "open"


def test_undo_stops_where_the_task_begins(opened):
    drill = opened("king")
    drill.play("TS-6")
    press(drill, "undo")
    press(drill, "undo")
    assert drill._scene.game.position == game_of("king").position
    assert drill.status == "open"


def test_show_me_gives_the_next_move_and_first_takes_back_a_stray_one(opened):
    drill = opened("king")
    drill.play("d")
    assert press(drill, "hint").move is Move("TS-6")
    drill.play("TS-6")
    assert press(drill, "hint").move is Move("KH-1")


def test_the_last_task_finishes_the_game_and_can_be_started_again(opened):
    drill = opened("finish")
    drill.play(tasks()["finish"].solution[0])
    assert drill._scene.game.won
    press(drill, "again")
    assert drill._scene.game.position == game_of("finish").position


def test_playing_an_exercise_leaves_the_next_one_as_it_was(opened):
    opened("home").play("AH-f")
    game_of("home").play("AH-f")
    assert game_of("home").move_count == 0


@pytest.mark.parametrize("name", decisions())
def test_a_decision_accepts_its_answer_and_explains_the_tempting_move(opened, name):
    puzzle, problem = opened(name), decisions()[name]
    puzzle.play(problem.tempting)
    assert (puzzle.status, puzzle._scene.note.text) == ("wrong", problem.why_wrong)
    puzzle.play(problem.answer)
    assert (puzzle.status, puzzle._scene.note.text) == ("right", problem.why_right)


@pytest.mark.parametrize("name", decisions())
def test_the_better_line_wins(name):
    game = game_of(name)
    for move in decisions()[name].answer_line:
        game.play(move)
    assert game.won


@pytest.mark.parametrize("name", FATAL)
def test_the_tempting_move_is_proved_to_lose_and_its_line_ends_stuck(name):
    problem, replay = decisions()[name], both_lines(name)
    assert verdict_of(problem.position.play(problem.tempting)) == "lost"
    assert replay.game.stuck
    replay.close()


def test_an_unknown_name_is_refused_with_the_known_ones():
    with pytest.raises(ValueError, match=r"no exercise 'kings'.*king"):
        exercise("kings")


@pytest.mark.parametrize("draw", [1, 3])
@pytest.mark.parametrize("number", range(1, 6))
def test_the_stock_picture_raises_the_cards_that_the_next_pass_shows(number, draw):
    game = Game(Deal.numbered(number), Rules(draw))
    while game.position.stock:
        game.play("d")
        moves = [move for move in game.legal_moves() if move.card in game.position.waste]
        if moves:
            game.play(moves[0])
    picture, shown = stock_picture(game), []
    game.play("d")
    while game.position.stock:
        game.play("d")
        shown.append(game.position.waste[-1])
    assert list(picture.in_reach) == shown
    assert repr(picture) in picture._repr_html_()


def test_a_wrong_rule_is_shown_the_move_that_it_misjudged():
    def goes_home_safely(view, move):
        return move.is_home

    marking = check(goes_home_safely)
    assert not marking.right
    assert marking.move.is_home and marking.move.card.rank > 2
    assert "says True, and should say False" in marking.text


def test_a_rule_that_raises_is_told_so_and_its_words_stay_text():
    def king_uncovers(view, move):
        raise KeyError("<b>")

    page = check(king_uncovers)._repr_html_()
    assert "raised KeyError" in page and "<b>" not in page


def test_a_teachers_own_rule_is_marked_against_her_answer():
    assert check(lambda view, move: move.card is None, lambda view, move: move.is_turn).right
    assert not check(lambda view, move: True, lambda view, move: move.is_turn).right


def test_check_names_the_rules_that_it_can_mark():
    with pytest.raises(ValueError, match="king_uncovers and goes_home_safely"):
        check(lambda view, move: True)


@pytest.mark.parametrize("name", ["home", "dig-deep"])
def test_an_exercise_that_is_done_stays_marked_and_counts_in_my_progress(name):
    table = exercise(name)
    assert not snapshot(table)["done"]
    for move in tasks()[name].solution if name in tasks() else [decisions()[name].answer]:
        table.play(move)
    assert snapshot(table)["done"] and snapshot(exercise(name))["done"]
    assert not snapshot(exercise("build"))["done"]
    lessons = Tab(Folder(data_folder())).ask("progress")["lessons"]
    assert [done for _, done, _ in lessons] == [name == "home", 0, name == "dig-deep", *[0] * 5]
