import random

import pytest

from porch_widget import Rules, Table
from porch_widget.hosting.dashboard.links import Link, read_link
from porch_widget.klondike import Unreadable


def table_for(query):
    return Table(**read_link(query).table_arguments())


def test_a_link_sets_the_deal_the_rules_and_the_help():
    query = "deal=815&draw=3&passes=3&scoring=Vegas&help=coach%2Chint"
    game = table_for(query).game
    assert (game.deal.number, game.rules) == (815, Rules(draw=3, passes=3, scoring="vegas"))
    assert read_link(query).help == ("hint", "coach")
    assert read_link("help=none").help == ()


@pytest.mark.parametrize("query", ["", "utm_source=mail&fbclid=1", "tab=play", "&&="])
def test_a_link_that_asks_for_nothing_is_the_everyday_game(query):
    assert read_link(query) == Link()
    assert read_link(query).table_arguments() == {}


def test_links_share_a_slot_only_if_they_ask_for_the_same_thing():
    different = ["deal=815", "deal=816", "deal=815&draw=3", "deal=815&help=none", "draw=1", ""]
    assert len({read_link(query).slot for query in different}) == len(different)
    same = ["deal=815", "passes=unlimited&deal=0815&draw=1", "deal=815&tab=review&resume=yes"]
    assert len({read_link(query).slot for query in same}) == 1


def test_a_links_game_is_resumed_and_leaves_the_everyday_game_alone():
    everyday = table_for("")
    everyday.play("d")
    table_for("deal=815").play("d")
    assert table_for("deal=815").move_count == 1
    assert table_for("").game.record == everyday.game.record


def test_a_link_to_today_or_to_a_puzzle_opens_that_tab():
    assert read_link("deal=today&draw=1") == Link(tab="today")
    assert read_link("puzzle=rushed-home-1") == Link(tab="puzzles", puzzle="rushed-home-1")


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("deal=0", "deal must be today or a number"),
        ("deal=2147483648", "deal must be"),
        ("deal=%D9%A3", "deal must be"),
        ("deal=", "deal must be"),
        ("draw=2", "draw must be 1 or 3, not '2'"),
        ("passes=2", "passes must be 1, 3 or unlimited"),
        ("scoring=golf", "scoring must be none, windows or vegas"),
        ("help=none,hint", "help must be"),
        ("help=", "help must be"),
        ("puzzle=none-such", "puzzle must be"),
        ("deal=1&deal=2", "gives deal twice"),
        ("deal=today&draw=3", "today's deal is Draw 1"),
        pytest.param("deal=" + "9" * 5000, "longer than", id="long"),
    ],
)
def test_a_bad_value_is_refused_by_name(query, cause):
    with pytest.raises(Unreadable, match=cause):
        read_link(query)


def test_every_link_that_reads_gives_a_table():
    rng = random.Random(8)
    words = """deal=815 deal=2147483647 deal=today deal=x draw=1 draw=3 passes=1 passes=unlimited
        scoring=windows scoring=none help=none help=peek resume=yes tab=today %ff=%00"""
    tables = 0
    for _ in range(60):
        try:
            link = read_link("&".join(rng.sample(words.split(), 3)))
        except Unreadable:
            continue
        Table(**link.table_arguments()).close()
        tables += 1
    assert tables > 20
