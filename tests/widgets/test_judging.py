"""The judge on a table: questions about moves, the coach's list, and Coach me as I play."""

import pytest

from porch_widget import Deal, Game, Move, Rules, Table, coach, hint, judge, read_game
from tests.advice.coaching.support import needs_compiled

from .remote import Remote, snapshot, wait_for_searches
from .study import judged, labels, send

pytestmark = needs_compiled

RECORD = "porch1-2026-d3-u0-m000000000000000G1l30K3j3I3U3-2d68582a"
COSTLY, IDLE, BEST = Move("TS-7"), Move("7C-3"), Move.TURN


def table_at_the_choice(**options):
    return Table(game=read_game(RECORD), save=False, **options)


def settled(table, kind, **details):
    send(table, kind, **details)
    wait_for_searches()
    return snapshot(table)["note"]


def after_playing(table, move):
    table.play(move)
    wait_for_searches()
    return snapshot(table)["note"]


def offers(note):
    return [action["label"] for action in note["actions"]]


def test_a_question_about_a_move_plays_nothing_shows_no_card_and_counts_as_help():
    table = table_at_the_choice()
    board, moves = snapshot(table)["board"], table.game.moves
    send(table, "why-not")
    assert table.game.help_used.coach == 0
    note = judged(table, COSTLY)
    assert (note["tone"], note["text"]) == ("warning", judge(table.game, COSTLY).text)
    assert judged(table, BEST)["tone"] == "good"
    assert (snapshot(table)["board"], table.game.moves) == (board, moves)
    assert table.game.help_used.coach == 2


def test_the_move_that_was_asked_about_can_be_played_once():
    table = table_at_the_choice(coach_me=True)
    count = table.move_count
    send(table, "why-not")
    judged(table, COSTLY)
    page = Remote(table)
    page.send_blind("follow")
    page.send_blind("follow")
    wait_for_searches()
    assert table.game.moves[count:] == [COSTLY]
    assert "Back to the game" not in labels(table) and not snapshot(table)["note"]


def test_an_illegal_move_is_refused_and_the_question_stays_open():
    table = table_at_the_choice()
    send(table, "why-not")
    assert judged(table, Move("KH-f"))["tone"] == "refusal"
    assert labels(table) == ["Back to the game"] and not table.game.help_used.coach


@pytest.mark.parametrize("kind", ["why-not", "judge-last"])
def test_a_table_without_the_coach_judges_nothing(kind):
    table = table_at_the_choice(help=["hint"], coach_me=True)
    assert settled(table, kind)["text"] == "This table is played without the coach."
    assert not after_playing(table, COSTLY) and not table.game.help_used.coach


def test_the_last_move_is_judged_by_what_was_seen_before_it():
    table = table_at_the_choice()
    before = judge(table.game, COSTLY)
    assert not after_playing(table, COSTLY)
    note = settled(table, "judge-last")
    assert (note["text"], offers(note)) == (before.text, ["Take it back"])


def test_before_any_move_there_is_none_to_judge():
    table = Table(deal=815, save=False)
    assert settled(table, "judge-last")["text"] == "No move has been made yet."
    assert not table.game.help_used.coach


def test_each_row_of_the_coachs_list_shows_its_plan_and_where_it_ends():
    table = table_at_the_choice()
    choices = coach(table.game).choices
    rows = settled(table, "coach")["odds"]["rows"]
    assert [row["label"].endswith("(the hint)") for row in rows] == [c.hinted for c in choices]
    for index, choice in reversed(list(enumerate(choices))):
        note = settled(table, "plan", index=index)
        assert [row["current"] for row in note["odds"]["rows"]].index(True) == index
        assert 5 + choice.plan[-1].column in note["places"]
    assert table.game.help_used.coach == 1


def test_plans_that_are_as_good_are_said_to_be_and_get_no_figures_of_their_own():
    table = Table(deal=8, save=False)
    while len((advice := coach(table.game)).choices) < 3 or "all as good" not in advice.text:
        for move in advice.plan:
            table.play(move)
    own, *others = (row["figure"] for row in settled(table, "coach")["odds"]["rows"])
    assert own.endswith("%") and set(others) == {"as good"}


class TestCoachMe:
    def test_speaks_of_a_costly_move_and_takes_it_back_once(self):
        table = table_at_the_choice(coach_me=True)
        moves = table.game.moves
        note = after_playing(table, COSTLY)
        assert note["tone"] == "warning" and "cuts the chances" in note["text"]
        page, (take_back,) = Remote(table), note["actions"]
        page.send_blind(**take_back["intent"])
        page.send_blind(**take_back["intent"])
        assert table.game.moves == moves

    @pytest.mark.parametrize("move", [BEST, IDLE], ids=str)
    def test_is_otherwise_silent_which_is_help_too(self, move):
        table = table_at_the_choice(coach_me=True)
        assert not after_playing(table, move)
        assert table.game.help_used.coach == 1

    def test_is_off_unless_it_is_chosen(self):
        table = table_at_the_choice()
        assert not after_playing(table, COSTLY) and not table.game.help_used.coach

    def test_catches_up_with_a_quick_player(self):
        table = table_at_the_choice(coach_me=True)
        count = table.move_count
        with table._stage.changing():
            table.play(COSTLY)
            table.play("7C-3")
        wait_for_searches()
        note = snapshot(table)["note"]
        assert note["title"] == f"Move {count + 1}: There is a better move"
        send(table, kind="take-back", index=count)
        assert table.move_count == count

    def test_says_nothing_of_a_move_that_was_undone_meanwhile(self):
        table = table_at_the_choice(coach_me=True)
        with table._stage.changing():
            table.play(COSTLY)
            table.undo()
        wait_for_searches()
        assert not snapshot(table)["note"]


@pytest.mark.parametrize(("adviser", "draw"), [("hint", 1), ("coach", 3)])
def test_a_move_that_the_help_has_just_advised_is_not_pointed_out(adviser, draw):
    table = Table(deal=5, draw=draw, point_out_mistakes=True, save=False)
    while table.move_count < 90 and "Play it" in offers(settled(table, adviser)):
        assert (settled(table, "follow") or {}).get("tone") != "warning"
    assert table.move_count > 60


def test_a_broken_habit_is_pointed_out_in_the_judges_words():
    table = table_at_the_choice(point_out_mistakes=True)
    expected = judge(table.game, IDLE)
    note = after_playing(table, IDLE)
    assert (note["title"], note["text"]) == (expected.breaks.label, expected.text)


def test_the_hint_makes_a_remark_once_in_a_pass():
    table, plain = Table(deal=777, save=False), Game(Deal.numbered(777), Rules())
    said = remarked = 0
    while table.move_count < 31:
        said += "no King is ready" in settled(table, "hint")["text"]
        remarked += "no King is ready" in hint(plain.view).text
        plain.play(move := hint(plain.view).move)
        table.play(move)
    assert remarked > 10
    assert said == plain.position.pass_number
