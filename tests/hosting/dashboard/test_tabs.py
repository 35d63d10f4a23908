import datetime
import re

import pytest

from porch_widget import Deal, Game, Puzzle, Replay, Rules, hint
from porch_widget.dealer import daily_deal
from porch_widget.hosting.dashboard import Dashboard
from porch_widget.scenes.frames import packed
from porch_widget.scenes.snapshot import board_of
from tests.widgets.remote import Remote, snapshot
from tests.widgets.study import piles_at, send, shows


def pane(dashboard, tab):
    dashboard.address.choose(tab)
    return dashboard.children[-1]


def ask(dashboard, type, **details):
    """What a page of the table is told."""
    answers = []
    dashboard.table.send = answers.append
    Remote(dashboard.table).send(type, **details)
    return answers[-1]["data"]


def latest(dashboard):
    assert snapshot(pane(dashboard, "review"))["menu"]["hostPage"] == "review"
    return ask(dashboard, "latest-game")["value"]["game"]


def review_own(dashboard):
    game = latest(dashboard)
    return ask(dashboard, "review-game", id=game["id"], name=game["name"])["done"]


def paste(dashboard, record):
    pane(dashboard, "review")
    done = ask(dashboard, "review-pasted", text=record)["done"]
    assert ("report" in snapshot(dashboard.table)) == done
    return done


def test_the_game_and_todays_deal_each_keep_their_progress_between_tabs():
    dashboard = Dashboard("deal=815&draw=3")
    first = dashboard.table
    first.play("d")
    assert isinstance(pane(dashboard, "puzzles"), Puzzle)
    today = pane(dashboard, "today")
    assert today.game.deal == daily_deal(datetime.date.today())
    assert first.comm is None
    today.play("d")
    today.play("d")
    assert pane(dashboard, "play").game.record == first.game.record
    assert pane(dashboard, "today").move_count == 2


def test_a_new_game_at_a_links_table_is_resumed_until_the_link_is_opened_afresh():
    dashboard = Dashboard("deal=815")
    dashboard.table.play("d")
    assert not dashboard.address.resume
    dashboard.table.deal = 816
    assert dashboard.address.resume
    assert Dashboard("deal=815&resume=yes").table.deal == 816
    assert Dashboard("deal=815").table.deal == 815


def test_reviewing_a_game_under_way_counts_as_a_peek():
    dashboard = Dashboard()
    assert latest(dashboard) is None
    pane(dashboard, "play").play("d")
    assert review_own(dashboard)
    assert len(snapshot(dashboard.table)["timeline"]["frames"]) == 2
    assert dashboard.table.game.help_used.peeks == 1
    assert Dashboard().table.game.help_used.peeks == 1, "a reload must not lose the count"
    assert "report" not in snapshot(pane(dashboard, "play"))


def test_a_link_that_allows_no_peek_allows_no_review_of_a_game_under_way():
    dashboard = Dashboard("deal=815&help=hint")
    dashboard.table.play("d")
    assert not latest(dashboard)["mayReview"]
    assert not review_own(dashboard)


def test_a_pasted_record_is_reviewed():
    dashboard, game = Dashboard(), Game(Deal.numbered(815))
    assert not paste(dashboard, game.record)
    game.play("d")
    assert paste(dashboard, game.record)
    assert "Deal 815" in str(snapshot(dashboard.table)["timeline"])
    dashboard.table.close()


@pytest.mark.parametrize("own_moves", [0, 2])
def test_a_pasted_game_on_the_cards_of_ones_own_is_a_peek_or_is_refused(own_moves):
    classmates = Game(Deal.numbered(815))
    classmates.play("d")
    for help, allowed in (("hint,peek", True), ("hint", False)):
        dashboard = Dashboard(f"deal=815&help={help}")
        for _ in range(own_moves):
            dashboard.table.play("d")
        assert paste(dashboard, classmates.record) == allowed
        assert dashboard.table.game.help_used.peeks == allowed


def test_a_links_ban_on_peeking_follows_its_game_to_the_plain_address():
    linked = Dashboard("deal=815&help=hint").table
    linked.play("d")
    plain = Dashboard()
    assert not paste(plain, linked.game.record)
    assert not latest(plain)["mayReview"]
    other = Game(Deal.numbered(816))
    other.play("d")
    assert paste(plain, other.record)


@pytest.mark.parametrize("text", ["", "hello", "815 816", "porch1-", "https://example.org/"])
def test_a_bad_paste_is_answered_in_a_players_words(text):
    said = ask(Dashboard(), "review-pasted", text=text)
    assert said["value"] and not said["done"]
    assert not re.search("read_|PySol", said["value"])


def test_a_new_game_on_the_today_tab_is_kept_by_a_reload_but_not_by_the_tab():
    dashboard = Dashboard("tab=today")
    dashboard.table.deal = 816
    assert dashboard.address.moved_on
    reloaded = Dashboard("tab=today&moved_on=yes")
    assert reloaded.table.deal == 816
    assert pane(reloaded, "today").game.deal == daily_deal(datetime.date.today())
    assert not reloaded.address.moved_on


def test_a_link_to_a_game_replays_it_and_leaves_the_visitors_own_alone():
    Dashboard().table.play("d")
    shared = Game(Deal.numbered(815))
    shared.play(hint(shared.view).move)
    dashboard = Dashboard(f"game={shared.record}")
    assert piles_at(dashboard.table, 1) == packed(board_of(shared.view))
    assert pane(dashboard, "play").move_count == 1
    assert "That link was not used" in Dashboard(f"game={shared.record[:-3]}").children[0].value


def test_a_link_to_a_study_opens_at_the_senders_move_and_is_played_on_at_the_table():
    sent = Replay(Deal.numbered(815), "d d d", at=2, save=False)
    dashboard = Dashboard(f"study={sent.code}")
    assert shows(dashboard.table, sent.game.after(2))
    assert "timeline" not in send(dashboard.table, "play-on")
    assert (dashboard.table.game.moves, dashboard.address.tab) == (sent.game.moves[:2], "play")
    assert Dashboard().table.game.record == sent.game.after(2).record


def test_a_link_to_a_position_is_played_along_under_the_links_rules():
    game = Game(Deal.numbered(815), Rules(3))
    seven = ",".join(run[0].code for run in game.view.face_up)
    table = Dashboard(f"position={seven}&draw=3").table
    assert table._stage.scene.game.memory == game.memory


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("position=7H,7H,KD,2C,TH,AS,QD", "7♥ is given twice"),
        ("study=s1_eNorz", "cut short or damaged"),
        ("study=s2_eNorz", "newer release"),
        (f"position=7H,8S,KD,2C,TH,AS,QD&game={Game(Deal.numbered(1)).record}", "both game and"),
    ],
)
def test_a_bad_link_to_the_study_board_names_its_cause(query, cause):
    assert cause in Dashboard(query).children[0].value
