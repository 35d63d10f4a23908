import re
from itertools import chain

import pytest

from porch_widget import Deal, Game, IllegalMove, Replay, Rules, Table, puzzles
from porch_widget.klondike import DECK, Unreadable
from porch_widget.klondike.rules import EVERY_RULES
from porch_widget.scenes.frames import packed
from porch_widget.scenes.snapshot import board_of
from porch_widget.storage.coroutines import finish
from tests.support import random_game

from .remote import snapshot
from .study import (
    TWO_QUEENS,
    WINNING_MOVES,
    frames_of,
    game_from,
    labels,
    make,
    notes_of,
    once,
    piles_at,
    place,
    send,
    shows,
)


@pytest.mark.parametrize("rules", EVERY_RULES, ids=str)
def test_every_step_shows_what_the_player_saw_there(rules):
    game = random_game(7, rules, moves=60)
    replay = Replay(game.record)
    for step in range(game.move_count + 1):
        assert piles_at(replay, step) == packed(board_of(game.after(step).view))


def test_a_card_that_never_turned_up_reaches_the_page_only_while_the_switch_is_on():
    game = random_game(3, moves=12)
    replay = Replay(game)

    def leaks():
        lines = snapshot(replay)["timeline"]["frames"]
        piles = "".join(pile for frame in lines for pile in frame["piles"].values())
        sent = {*re.findall("..", piles.upper()), *chain(*snapshot(replay)["board"]["piles"])}
        return [card for card in game.memory.unseen if card.code in sent or str(card) in str(lines)]

    assert leaks() == []
    assert send(replay, "face-down")["timeline"]["faceDown"] is True
    assert piles_at(replay, 0)[12][:12] == "".join(c.code.lower() for c in game.start.face_down[6])
    assert sorted(re.findall("..", "".join(piles_at(replay, 12)).upper())) == sorted(
        card.code for card in DECK
    )
    send(replay, "face-down")
    assert leaks() == []


def test_without_the_peek_there_is_no_switch():
    replay = Replay(random_game(3, moves=4), help=["hint"])
    assert send(replay, "face-down")["timeline"]["faceDown"] is None
    assert piles_at(replay, 0)[12].startswith("--" * 6)


def test_a_deal_alone_is_dealt_by_rows():
    deal = Deal.numbered(815)
    replay = Replay(deal)
    assert piles_at(replay, 0)[0] == "--" * 52
    first, second = deal.cards[0].code, deal.cards[7].code
    assert piles_at(replay, 9)[6:] == [first, f"--{second}", "----", "--", "--", "--", "--"]
    assert piles_at(replay, 28) == packed(board_of(deal.position().view))
    assert sorted(notes_of(replay)) == [1, 8, 14, 19, 23, 26, 28]
    assert send(replay, "play-on")["landings"] and shows(replay, Game(deal))


def test_moves_go_on_from_where_a_game_stands_and_leave_it_alone():
    game = game_from(TWO_QUEENS, "QH-3")
    replay = Replay(game, "JD-f JH-f")
    assert piles_at(replay, 0) == packed(board_of(game.view))
    assert (game.move_count, replay.game.move_count) == (1, 3)


def test_notes_and_highlights_stand_at_their_moves_as_text():
    replay = Replay(TWO_QUEENS, WINNING_MOVES, notes={1: "<b>Why</b>"}, highlights={2: "QH ks"})
    notes = notes_of(replay)
    assert (notes[1]["text"], notes[2]["cards"]) == ("<b>Why</b>", ["QH", "KS"])
    replay.go_to(1)
    assert "&lt;b&gt;Why" in replay._repr_mimebundle_()[0]["text/html"]


def test_playing_on_is_a_game_that_is_kept_and_whose_moves_come_back_to_the_study():
    replay = Replay(TWO_QUEENS, WINNING_MOVES, help=[])
    own = send(replay, "play-on", **place(replay, 1))
    assert own["board"] == board_of(game_from(TWO_QUEENS, "QH-3").view)
    assert labels(replay) == ["Undo", "Back"]
    make(replay, "KS-4")
    played = game_from(TWO_QUEENS, "QH-3 KS-4")
    (kept,) = finish(replay._stage.store.history())
    assert (kept.record, kept.counted) == (played.record, False)
    send(replay, "back")
    assert shows(replay, played) and "JD-f ( KS-4 here )" in replay.text


@pytest.mark.parametrize("details", [{"line": 2**40, "at": 0}, {"at": -1}, {"at": None}])
def test_a_request_to_play_on_from_nowhere_is_ignored(details):
    replay = Replay(TWO_QUEENS, WINNING_MOVES)
    assert "timeline" in send(replay, "play-on", **place(replay, 0) | details)


def test_two_lines_stand_side_by_side_and_the_shorter_is_explored_from_its_end():
    short = game_from(TWO_QUEENS, "QD-3")
    replay = Replay(game_from(TWO_QUEENS, WINNING_MOVES), versus=short.record, titles=("a", "b"))
    assert [side["title"] for side in snapshot(replay)["timeline"]["sides"]] == ["a", "b"]
    assert "sides" not in send(replay, "explore", index=1, **place(replay, 9))["timeline"]
    assert shows(replay, short)


def test_two_lines_that_begin_alike_each_keep_their_own_notes():
    notes = {0: "A starts", 1: "A"}, {0: "B starts", 1: "B"}
    replay = Replay(TWO_QUEENS, "QH-3 JD-f", "QH-3 KS-4", notes=notes)
    openings = [side["opening"]["text"] for side in snapshot(replay)["timeline"]["sides"]]
    assert openings == ["A starts", "B starts"]
    assert [notes_of(replay, side)[1]["text"] for side in (0, 1)] == ["A", "B"]


def test_a_puzzle_shows_its_two_lines_with_their_reasons():
    problem = puzzles.puzzles()[0]
    replay = Replay(problem)
    texts = [notes_of(replay, line)[1]["text"] for line in (0, 1)]
    assert texts == [problem.why_wrong, problem.why_right]
    assert replay._repr_mimebundle_()[0]["text/html"].count("<img") == 2


def test_go_to_sends_the_page_there_even_twice_and_ends_a_game_played_on():
    replay = Replay(TWO_QUEENS, WINNING_MOVES, at=4)
    send(replay, "play-on", **place(replay, 1))
    replay.go_to(4)
    assert snapshot(replay)["timeline"]["goal"] == {"count": 1, **place(replay, 4)}


def test_the_peeks_line_opens_over_the_table_and_leads_back_to_it():
    table = Table(game=game_from(TWO_QUEENS, ""), save=False)
    send(table, "peek")
    once(table, lambda latest: latest["note"]["tone"] == "help")
    send(table, "peek-line")
    assert frames_of(table)[-1]["said"].endswith("The game is won.")
    assert labels(table) == ["Hint", "Note", "More", "Back"]
    assert "timeline" not in send(table, "back")
    assert table.move_count == 0


def test_the_repr_says_what_is_replayed():
    game = random_game(815, Rules(draw=3), moves=5)
    assert repr(Replay(game)) == "<Replay: deal 815, Draw 3, 5 moves>"
    assert repr(Replay(Deal.numbered(9))) == "<Replay: deal 9, dealt by rows>"
    assert repr(Replay(TWO_QUEENS, "QH-3", "")) == "<Replay: Draw 1, 1 move beside 0>"


@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        ({"start": 8.5}, TypeError, "a Deal or a Problem, not 8.5"),
        ({"start": "porch1-815"}, Unreadable, "record"),
        ({"moves": "QH-3 QD-3"}, IllegalMove, "Move 2 cannot be played: Q♦"),
        ({"moves": 7}, TypeError, "Moves are a list"),
        ({"versus": Game(Deal.numbered(1))}, ValueError, "share their start"),
        ({"notes": {2: "late"}}, ValueError, "from 0 to 1, not 2"),
        ({"notes": "text"}, ValueError, "notes must be a dictionary"),
        ({"versus": "QD-3", "notes": {1: "which?"}}, ValueError, "a pair of dictionaries"),
        ({"highlights": {1: "ZZ"}}, Unreadable, "ZZ"),
        ({"titles": ("a", "b")}, ValueError, "titles"),
        ({"titles": 5}, TypeError, "titles must be text"),
        ({"at": -1}, ValueError, "at must be"),
        ({"face_down": True, "help": []}, ValueError, "peek"),
    ],
)
def test_bad_arguments_are_refused_with_their_cause(arguments, error, words):
    with pytest.raises(error, match=words):
        Replay(**{"start": TWO_QUEENS, "moves": "QH-3", **arguments})
