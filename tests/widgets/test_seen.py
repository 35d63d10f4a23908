import random

import pytest

from porch_widget import Deal, Game, Replay, Rules, Table, read_game
from porch_widget.klondike import DECK
from porch_widget.klondike.rules import EVERY_RULES
from porch_widget.scenes.seen import strip_of
from tests.support import position, random_game
from tests.widgets.remote import Remote, snapshot

DRAW_3 = Rules(draw=3)


def played(moves, deal=2454, rules=DRAW_3):
    game = Game(Deal.numbered(deal), rules)
    for move in moves.split():
        game.play(move)
    return game


def named(strip, part):
    return " ".join(strip["cards"][place] or "?" for place in strip[part])


def test_the_strip_marks_what_is_in_reach_and_what_a_play_would_change():
    strip = strip_of(played("d " * 10).memory)
    assert named(strip, "thisPass") == "5C 8H 2C 3H 7D 9C 7H 9D"
    assert named(strip, "gained") == "6H 8D AS 4C TC QH 3S 5S"
    assert strip["lost"] == strip["nextPass"] == []
    after = strip_of(played("d " * 10 + "5C-6").memory)
    assert named(after, "thisPass") == "6H 8H 2C 3H 7D 9C 7H 9D"
    assert named(after, "nextPass") == "8D AS 4C TC QH 3S 5S"


def test_a_second_play_in_one_pass_undoes_what_the_first_brought_into_reach():
    strip = strip_of(played("d " * 10 + "2H-2 d", deal=2505).memory)
    assert strip["cards"][strip["waste"] - 1] == "TC"
    assert named(strip, "lost") == "4S 6S 9C 6H 7H 4D"
    assert "would put out of reach 4♠, 6♠," in strip["words"]


def test_nothing_is_said_of_playing_a_waste_card_that_has_no_move():
    game = played("d " * 10 + "5C-6 d")
    assert [str(move) for move in game.legal_moves()] == ["d"]
    strip = strip_of(game.memory)
    assert (strip["gained"], strip["lost"], "Playing" in strip["words"]) == ([], [], False)


def test_on_the_last_pass_a_card_gone_by_is_out_of_reach():
    strip = strip_of(played("d d", 2460, Rules(3, passes=1)).memory)
    assert (strip["nextPass"], named(strip, "gained")) == ([], "AS")
    assert named(strip, "thisPass") == "3H ? ? ? ? ? ?"


def test_the_words_give_the_reach_first_and_then_the_order():
    assert strip_of(played("d d", deal=2460).memory)["words"] == (
        "In reach in this pass: 3♥. In the next pass: 4♦. Playing 3♥ would bring into reach A♠. "
        "Waste, from the bottom: 10♥, 8♠, 4♦; 5♥, A♠, 3♥. 18 cards not seen yet."
    )


@pytest.mark.parametrize("rules", EVERY_RULES, ids=str)
def test_reshuffling_the_unseen_cards_changes_nothing_that_the_page_is_sent(rules):
    chance, whole = random.Random(1), random_game(7, rules, moves=40)
    for count in range(0, whole.move_count + 1, 4):
        game = whole.after(count)
        # What was seen is worked out here afresh, from what each table showed.
        views = [game.after(step).view for step in range(count + 1)]
        seen = {card for view in views for card in sum(view.face_up, view.waste)}
        hidden = [card for card in DECK if card not in seen]
        swaps = dict(zip(hidden, chance.sample(hidden, len(hidden)), strict=True))
        other = Game(Deal([swaps.get(card, card) for card in game.deal.cards]), rules)
        for move in game.moves:
            other.play(move)
        assert other.position != game.position
        strips = [snapshot(Table(game=one, seen_cards=True))["seen"] for one in (game, other)]
        assert strips[0] == strips[1]
        talon = game.position.waste + game.position.stock
        assert strips[0]["cards"] == [card.code if card in seen else None for card in talon]


def test_a_game_without_the_strip_is_sent_none_and_keeps_its_old_record():
    table = Table(deal=5, draw=3)
    table.play("d")
    assert snapshot(table)["seen"] is None
    assert table.game.record == played("d", deal=5).record
    assert table.game.record.startswith("porch1-5-d3-u0-")


def test_one_look_marks_the_record_for_good_and_is_saved():
    remote = Remote(table := Table(draw=3))
    remote.send("turn")
    assert remote.send("setting", name="seen_cards", value=True)["seen"]
    assert remote.send("setting", name="seen_cards", value=False)["seen"] is None
    assert Table(draw=3).game.help_used.seen_cards == 1
    remote.send("undo")
    assert read_game(table.game.record).help_used.seen_cards == 1
    remote.send("again")
    remote.send("turn")
    assert table.game.help_used.seen_cards == 0


def test_the_mark_waits_for_the_first_move_and_is_never_put_on_a_game_already_won():
    table = Table(draw=3, seen_cards=True)
    assert table.game.help_used.seen_cards == 0
    table.game.play("d")
    assert Table(draw=3).game.help_used.seen_cards == 1
    won = Game.from_position(position("KS", home="KC KD KH QS"))
    won.play("KS-f")
    assert Table(game=won, seen_cards=True).game.help_used.seen_cards == 0


def test_the_setting_is_saved_and_the_argument_is_not():
    Table(seen_cards=True)
    assert snapshot(Table())["seen"] is None
    Remote(Table()).send("setting", name="seen_cards", value=True)
    assert snapshot(Table())["seen"]


def test_practice_has_no_menu_and_so_has_a_button():
    remote = Remote(Replay(played("d d")))
    shown = remote.send("play-on", line=snapshot(remote.widget)["timeline"]["goal"]["line"], at=2)
    assert shown["seen"] is None
    (switch,) = (one["intent"] for one in shown["buttons"] if one["label"] == "Seen cards")
    assert remote.send(**switch)["seen"]["cards"][:3] == ["9S", "6H", "5C"]
    shown = remote.send(**switch)
    assert (shown["seen"], shown["said"]["text"]) == (None, "Seen cards is off.")
