import json
import random
import re

import pytest

from porch_widget import Deal, Game, Move, Puzzle, Rules, Table
from porch_widget.klondike import DECK
from porch_widget.klondike.rules import EVERY_RULES
from porch_widget.scenes.play import PlayScene
from porch_widget.scenes.snapshot import FIRST_COLUMN, pile_of
from tests.support import random_game
from tests.widgets.remote import Remote, snapshot, wait_for_searches


@pytest.fixture
def table():
    made = Table(deal=815, save=False)
    yield made
    made.close()


def test_quick_messages_from_one_view_all_count_though_they_name_an_old_revision(table):
    remote = Remote(table)
    for _ in range(20):
        remote.send_blind("turn")
    assert table.move_count == 20
    assert snapshot(table)["answered"] == {remote.sender: 20}


def test_a_repeated_message_counts_once(table):
    remote = Remote(table)
    message = remote.envelope("turn")
    remote.deliver(message)
    remote.deliver(message)
    assert table.move_count == 1


@pytest.mark.parametrize("other", ["python", "view", "new deal"])
def test_a_message_from_before_someone_elses_change_is_stale(table, other):
    remote = Remote(table)
    {
        "python": lambda: table.play("d"),
        "view": lambda: Remote(table).send("turn"),
        "new deal": lambda: remote.send_blind("again"),
    }[other]()
    count = table.move_count
    remote.send_blind("turn")
    assert table.move_count == count
    assert "had changed" in snapshot(table)["note"]["text"]


def test_an_illegal_move_changes_nothing_and_is_explained(table):
    shown = Remote(table).send("move", card="7S", to=FIRST_COLUMN)
    assert table.move_count == 0
    assert shown["note"]["text"] == "7♠ cannot go on K♦: it needs a card one rank higher."


def test_malformed_messages_change_nothing_and_raise_nothing(table):
    junk = [None, True, -1, 1.5, 10**400, float("nan"), "", "x" * 99, [], {}, ["AD"], {"a": 1}]
    chance, remote = random.Random(1), Remote(table)
    table.play("d")
    before = (table.game.record, snapshot(table)["menu"]["settings"])
    sound = {
        "move": {"card": "AD", "to": 3},
        "setting": {"name": "draw", "value": 3},
        "load": {"text": "816"},
    }
    for _ in range(600):
        remote.look()
        kind = chance.choice(list(sound))
        message = remote.envelope(kind, **sound[kind], seconds=chance.choice(junk))
        spoiled = chance.choice(["type", "number", "revision", *sound[kind]])
        remote.deliver({**message, spoiled: chance.choice(junk)})
        remote.deliver(chance.choice(junk))
        assert (snapshot(table)["note"] or {}).get("title") != "Something went wrong"
    assert (table.game.record, snapshot(table)["menu"]["settings"]) == before


def test_the_page_cannot_set_a_trait(table):
    table.set_state({"move_count": 99, "status": "won", "deal": 1, "_snapshot": "{}"})
    assert (table.move_count, table.status, table.deal) == (0, "playing", 815)


def test_an_error_in_a_handler_is_logged_and_shown(table, monkeypatch, caplog):
    monkeypatch.setattr(PlayScene, "undo", lambda _: 1 / 0)
    assert "ZeroDivisionError" in Remote(table).send("undo")["note"]["text"]
    assert "ZeroDivisionError" in caplog.text


@pytest.mark.parametrize("rules", EVERY_RULES, ids=str)
def test_a_snapshot_holds_no_hidden_card_and_its_landings_are_the_legal_moves(rules):
    for seed in range(1, 16):
        game = random_game(seed, rules, moves=10 * seed)
        table = Table(game=game, save=False)
        view, shown = game.view, snapshot(table)
        showing = {*sum(view.face_up, view.waste), *filter(view.is_home, DECK)}
        named = set(re.findall(r"\b[2-9TJQKA][CDHS]\b", table._snapshot))
        assert named == {card.code for card in showing}

        piles = shown["board"]["piles"]
        tops = [pile[-1] if pile else "gap" for pile in piles]
        offered = set()
        for code in {*tops, *(card.code for run in view.face_up for card in run)} - {"gap", None}:
            landing = shown["landings"][code]
            offered |= {(code, at) for at in range(FIRST_COLUMN, 13) if tops[at] in landing["on"]}
            home, size = landing["home"]
            if code in tops and len(piles[home]) == size:
                offered.add((code, home))
        legal = {(move.card.code, pile_of(move)) for move in game.legal_moves() if move.card}
        assert offered == legal
        table.close()


def test_help_is_counted_and_only_the_allowed_kinds_are_given():
    table = Table(game=Game(Deal.numbered(815), Rules(draw=3)), help=["hint", "peek"], save=False)
    remote = Remote(table)
    assert "without the coach" in remote.send("coach")["note"]["text"]
    remote.send("hint")
    remote.send("peek")
    wait_for_searches()
    used = table.game.help_used
    assert (used.hints, used.coach, used.peeks) == (1, 0, 1)


def test_a_game_under_way_is_not_reviewed_where_peeking_is_not_allowed():
    table = Table(deal=815, help="hint", save=False)
    table.play(Move.TURN)
    shown = Remote(table).send("review")
    assert "menu" in shown
    assert not any("Review" in offer["label"] for offer in shown["menu"]["actions"])


def test_a_message_waits_for_the_lost_one_before_it(table):
    remote = Remote(table)
    lost, undo = remote.envelope("turn"), remote.envelope("undo", after=1)
    remote.deliver(undo)
    assert snapshot(table)["answered"] == {}
    remote.deliver(lost)
    remote.deliver(undo)
    assert (table.move_count, snapshot(table)["answered"]) == (0, {remote.sender: 2})


def test_a_button_pressed_again_before_its_answer_is_not_refused():
    puzzle = Puzzle()
    remote = Remote(puzzle)
    remote.send_blind("next")
    once = snapshot(puzzle)
    remote.send_blind("next")
    assert (snapshot(puzzle)["note"], snapshot(puzzle)["board"]) == (once["note"], once["board"])


def test_a_widget_opens_with_its_snapshot_and_without_the_shared_script(monkeypatch):
    opened = []
    monkeypatch.setattr(Table, "open", lambda table: opened.append(table.get_state()))
    first, second = Table(deal=1, save=False), Table(deal=2, save=False)
    assert first._front_end is second._front_end
    assert json.loads(opened[0]["_snapshot"])["facts"][0] == "Deal 1"
    assert len(json.dumps(opened[0])) < len(first._front_end.script) / 8
