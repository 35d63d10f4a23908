"""`insights()`, its trends, and the analyses that it keeps."""

import re

import pytest

from porch_widget import Deal, Game, Position, Review, Rules, history, insights
from porch_widget.klondike import HelpUsed, Unreadable
from porch_widget.solver.steps import run_to_end
from porch_widget.storage import open_store, results
from porch_widget.storage.coroutines import finish
from porch_widget.storage.rows import ANALYSIS, Query
from porch_widget.trainer import history as stored
from porch_widget.trainer.analysis import LARGEST_FALL, analysis_steps, given_away_steps
from porch_widget.trainer.history import History, costliest_habit
from porch_widget.trainer.summary import Insights
from porch_widget.trainer.trends import Trend
from tests.support import position
from tests.trainer.players import games_of, quick_analyses, save
from tests.widgets.remote import snapshot
from tests.widgets.study import judged


@pytest.fixture(scope="module")
def found():
    return insights(games_of("dig-deep", 14))


@pytest.fixture
def store():
    return open_store(lambda request: None)


@pytest.fixture
def analysed(monkeypatch):
    """The records of the stored games that get analysed, which here is done the quick way."""
    records = []

    def steps(game):
        records.append(game.record)
        return analysis_steps(game, quick=True)

    monkeypatch.setattr(stored, "analysis_steps", steps)
    return records


def test_it_says_what_to_practise_and_draws_itself(found):
    assert (found.games, found.enough, found.habits[0].theme) == (14, True, "dig-deep")
    assert found.summary.startswith("Digging the shallower pile costs you most")
    assert found.summary in str(found)
    html = found._repr_html_()
    assert found.summary in html and html.count("<img") == 3 + len(found.habits)


def test_an_example_opens_in_retry_where_the_better_move_is_right(found):
    example = found.habits[0].examples[0]
    assert example.finding.kind == "dig-deep"
    assert example.finding.move is example.game.moves[example.index]
    assert "Better:" in example._repr_html_()
    review = Review(example)
    assert "Retry" in snapshot(review)["facts"]
    assert judged(review, example.finding.better)["title"] == "Right!"
    review.close()


@pytest.mark.parametrize("count", [0, 1, 3])
def test_with_too_few_games_it_says_so_and_claims_nothing(count):
    few = insights([game.record for game in games_of("no-room", count)])
    assert (few.games, few.enough, few.habits) == (count, False, [])
    assert ("more games to tell what it costs" if count else "too few games") in str(few)
    assert "%" not in str(few)


def test_it_says_when_a_game_was_too_short_to_count(found):
    short = insights([*games_of(count=1), Game(Deal.numbered(5))])
    words = "Left out as too short to show your habits: 1 game of under 20 moves."
    assert words in str(short) and words in short._repr_html_()
    assert "Left out" not in str(found)


def test_a_bad_game_is_refused_by_its_number():
    record = games_of(count=1)[0].record
    with pytest.raises(Unreadable, match="Game 2"):
        insights([record, record[:-9]])
    with pytest.raises(TypeError, match="Game 1 must be a Game or its record, not 815"):
        insights([815])


def test_a_win_with_any_help_or_undo_is_no_unaided_win():
    game = Game.from_position(position("KS", home="KC KD KH QS"))
    game.play("KS-f")
    games = [game.copy() for _ in range(6)]
    for one, kind in zip(games[1:], HelpUsed.__slots__, strict=True):
        one.help_used = HelpUsed(**{kind: 1})
    trends = insights(games)
    assert trends.wins[1].values == (1, 0, 0, 0, 0, 0)
    assert len(trends.given_away[1].values) == 2, "an undo alone leaves the moves the player's own"


def test_giving_up_a_sure_win_gives_chances_away_and_losing_a_hopeless_game_does_not():
    sure = Game.from_position(position("KS", home="KC KD KH QS"))
    assert run_to_end(given_away_steps(sure)) == LARGEST_FALL
    blocked = Position([["KS"], *[[]] * 6], [["QS"], *[[]] * 6], foundations=(13, 13, 13, 11))
    won = Game.from_position(blocked)
    for move in ("KS-2", "QS-f", "KS-f"):
        won.play(move)
    assert run_to_end(given_away_steps(won)) == 0
    stuck = next(game for game in games_of(None, 5, Rules(passes=1)) if game.stuck)
    hopeless = Game.from_position(stuck.position)
    assert run_to_end(given_away_steps(hopeless)) == 0


def test_the_wrong_jack_gives_more_away_than_the_right_one():
    def given_away(jack):
        game = Game(Deal.numbered(1102))
        for move in ("AS-f", "7C-1", jack):
            game.play(move)
        return run_to_end(given_away_steps(game))

    assert given_away("JH-6") > given_away("JD-6")


def test_a_rise_from_32_to_60_in_a_hundred_is_shown_as_one():
    trend = Trend(tuple(float(n % 25 < wins) for wins in (8, 12, 15) for n in range(50)))
    assert (trend.first, trend.latest, trend.clear) == (0.32, 0.6, True)
    assert (trend.line[-1], len(trend.line) <= 60) == ((150, 0.6), True)
    assert not Trend(trend.values[:10] + (1.0, 0.0) * 5).clear
    assert Trend(trend.values[:19]).first is None


def test_the_draws_are_kept_apart():
    both = Insights(quick_analyses("no-room", 20) + quick_analyses(None, 20, Rules(3)))
    assert {habit.draw for habit in both.habits} == {1}
    assert [len(both.wins[draw].values) for draw in (1, 3)] == [20, 20]
    assert re.search("Draw 1.*No bad habit stands out.*Draw 3", str(both), re.DOTALL)


def test_a_habit_that_is_cured_drops_out_and_its_chart_falls():
    cured = Insights(quick_analyses("no-room", 20) + quick_analyses(None, 20, Rules()), recent=20)
    trend = cured.lost_to_habits[1]
    assert (cured.habits, trend.clear, trend.latest < trend.first) == ([], True, True)


def test_each_saved_game_is_analysed_once(analysed, store):
    save(games_of("no-room"))
    assert finish(costliest_habit(store)) is None
    first = insights()
    assert (len(analysed), finish(costliest_habit(store))) == (10, "no-room")
    assert (insights().habits, len(analysed)) == (first.habits, 10)
    assert first.habits == Insights(quick_analyses("no-room", 20)[:10]).habits


def test_entries_are_put_oldest_first(store):
    games = games_of(count=3)
    save(games)
    assert insights(history()).wins[1].values == tuple(game.won for game in games)
    assert len({game.won for game in (games[0], games[-1])}) == 2, "or the order would not show"


@pytest.mark.parametrize(
    "spoil",
    [
        lambda text: text.replace('["3-', '["2-'),
        lambda text: text[:-20],
        lambda text: text.replace("[0,", '["0",'),
        lambda text: text.replace("null", "NaN"),
        lambda text: "7",
    ],
)
def test_an_analysis_that_is_out_of_date_or_damaged_is_made_again(analysed, store, spoil):
    save(games_of(count=1))
    insights()
    ((key, text),) = rows = finish(store.backend.read(Query((ANALYSIS,)))).items()
    store.backend.write({key: spoil(text)})
    assert (insights().games, len(analysed)) == (1, 2)
    assert finish(store.backend.read(Query((ANALYSIS,)))).items() == rows


def test_only_the_games_that_count_are_analysed(analysed, store):
    kept, unreadable, old, foreign = save(games_of(count=4))
    changed = [
        unreadable._replace(record=unreadable.record[:40]),
        old._replace(record=None),
        foreign._replace(counted=False),
    ]
    store.backend.write({entry.key: entry.to_json() for entry in changed})
    assert (insights().games, analysed) == (1, [kept.record])
    assert finish(History.load(store)).waiting == []
    finish(results.reset(store))
    assert insights().games == 0


def test_in_a_browser_it_says_where_to_look(monkeypatch):
    monkeypatch.setenv("VOILA_KERNEL_ID", "any")
    with pytest.raises(RuntimeError, match="Menu, My progress"):
        insights()
