import random
import re
from collections import Counter
from dataclasses import replace
from itertools import product

import pytest

from benchmarks.mistakes import planted
from porch_widget.advice.deductions import Deductions, filled_in
from porch_widget.advice.habits import Theme
from porch_widget.advice.mistakes import latest_mistake, mistakes_in, spot_mistake
from porch_widget.klondike import Card, Game, IllegalMove, Memory, Move, Rules
from porch_widget.klondike.rules import EVERY_RULES
from tests.support import cards, position, random_game

DRAW_3 = Rules(draw=3)
# Columns that offer no move, and hold the cards that a test does not name.
QUIET = ("| JC", "| JS", "| JD", "| JH")


def memory(*columns, seen="", **table):
    """What a player knows of this table, having seen only the fan and `seen` of the stock."""
    laid = position(*columns, *QUIET, *["| 9S"] * (len(columns) < 3), **table)
    known = {*cards(seen), *laid.view.waste}
    piles = (tuple(c if c in known else None for c in pile) for pile in (laid.stock, laid.waste))
    return Memory(laid.view, *piles)


def with_depths(known, *depths):
    """The same, with so many cards face down in the first columns, and the rest in the stock."""
    view = known.view
    spare = sum(view.face_down[: len(depths)]) - sum(depths)
    face_down = (*depths, *view.face_down[len(depths) :])
    view = replace(view, face_down=face_down, stock_size=view.stock_size + spare)
    return Memory(view, (*known.stock, *[None] * spare), known.waste)


def after_an_idle_pass(known):
    return replace(known, view=replace(known.view, idle_passes=1))


def named(mistake):
    return mistake and (mistake.kind, str(mistake.better), " ".join(c.code for c in mistake.cards))


class TestEmptyingAColumn:
    def test_with_no_king_ready_is_a_mistake(self):
        mistake = spot_mistake(memory("7H 6S", "| 8S"), "7H-2")
        assert named(mistake) == (Theme.EMPTY_COLUMN, "d", "7H 8S")
        assert mistake.text == (
            "Moving 7♥ onto 8♠ empties column 1, but no King is ready to fill it. "
            "It also uses up 8♠ as a place to land. Better: turn the stock."
        )

    def test_for_a_king_that_covers_cards_is_fine(self):
        assert spot_mistake(memory("7H", "| 8S", "| KD"), "7H-2") is None

    def test_for_a_king_on_the_waste_is_fine(self):
        assert spot_mistake(memory("7H", "| 8S", waste="KD"), "7H-2") is None

    def test_for_a_king_in_the_stock_is_fine_only_once_it_has_been_seen(self):
        assert spot_mistake(memory("7H", "| 8S", stock="KD", seen="KD"), "7H-2") is None
        assert spot_mistake(memory("7H", "| 8S", stock="KD"), "7H-2")

    def test_for_a_king_gone_by_on_the_last_pass_is_a_mistake(self):
        known = memory("7H", "| 8S", waste="KD 4C", seen="KD", rules=Rules(passes=1))
        assert spot_mistake(known, "7H-2").kind == Theme.EMPTY_COLUMN

    def test_for_a_king_that_already_heads_a_column_is_a_mistake(self):
        assert spot_mistake(memory("7H", "| 8S", "KD"), "7H-2").kind == Theme.EMPTY_COLUMN

    def test_for_a_king_that_has_a_gap_already_is_a_mistake(self):
        mistake = spot_mistake(memory("7H", "| 8S", "", waste="KD"), "7H-2")
        assert "has a gap already" in mistake.text

    def test_by_sending_an_ace_home_is_fine(self):
        assert spot_mistake(memory("AH", "| 8S"), "AH-f") is None


class TestSendingACardHome:
    def test_that_a_covering_card_needs_is_a_mistake(self):
        mistake = spot_mistake(memory("| 6S 5H", "| 4S", home="4H"), "5H-f")
        assert named(mistake) == (Theme.RUSHED_HOME, "4S-1", "5H 4S")
        assert "4♠, which covers six face-down cards, needs it" in mistake.text

    def test_that_the_waste_card_needs_is_a_mistake(self):
        mistake = spot_mistake(memory("| 6S 5H", "| 9C", home="4H", waste="4S"), "5H-f")
        assert named(mistake) == (Theme.RUSHED_HOME, "4S-1", "5H 4S")

    def test_from_the_waste_when_a_column_needs_it_is_a_mistake(self):
        mistake = spot_mistake(memory("| 6S", "| 4S", home="4H", waste="5H"), "5H-f")
        assert named(mistake) == (Theme.RUSHED_HOME, "5H-1", "5H 4S")

    def test_that_an_awaited_stock_card_needs_is_a_mistake_only_once_that_is_seen(self):
        table = {"home": "4H", "stock": "4S"}
        mistake = spot_mistake(memory("| 6S 5H", "| 3D", seen="4S", **table), "5H-f")
        assert named(mistake) == (Theme.RUSHED_HOME, "d", "5H 4S")
        assert spot_mistake(memory("| 6S 5H", "| 3D", **table), "5H-f").kind == "even-foundations"

    @pytest.mark.parametrize(
        ("columns", "table"),
        [
            pytest.param(("| 6S 5H", "| 4S", "| 5D"), {}, id="its twin is bare"),
            pytest.param(("| 6S 5H", "| 4S"), {"home": "4H 3S"}, id="the other can go home"),
            pytest.param(("| 6S 5H", "| 4S", "| 6H"), {}, id="the next one turns up a card"),
            pytest.param(("| 8S", "| 4S"), {"waste": "5H"}, id="no column would take it"),
            pytest.param(("| 6S 5H", "| 4D"), {}, id="the other has its colour"),
        ],
    )
    def test_is_fine_when(self, columns, table):
        mistake = spot_mistake(memory(*columns, **{"home": "4H", **table}), "5H-f")
        assert mistake is None or mistake.kind is not Theme.RUSHED_HOME

    def test_to_turn_up_a_card_is_fine_only_if_the_other_covers_fewer(self):
        assert named(spot_mistake(memory("| 5H", "| 4S", home="4H"), "5H-f"))[:2] == (
            "rushed-home",
            "4S-1",
        )
        assert spot_mistake(with_depths(memory("| 5H", "| 4S", home="4H"), 6, 5), "5H-f") is None

    def test_far_ahead_of_the_other_colour_is_a_mistake_until_a_pass_has_brought_nothing(self):
        known = memory("| 6S 5H", "| 9C", home="4H", stock="2S")
        assert named(spot_mistake(known, "5H-f")) == ("even-foundations", "d", "5H")
        assert spot_mistake(after_an_idle_pass(known), "5H-f") is None

    def test_two_ranks_ahead_keeps_the_foundations_level(self):
        assert spot_mistake(memory("| 6S 5H", "| 9C", home="4H 3S 3C", stock="2D"), "5H-f") is None


class TestTurningTheStock:
    def test_past_a_move_that_uncovers_is_a_mistake(self):
        mistake = spot_mistake(memory("| 7H 6S", "| 8S"), "d")
        assert named(mistake) == (Theme.EARLY_TURN, "7H-2", "7H")

    def test_past_an_ace_that_covers_cards_is_a_mistake(self):
        assert named(spot_mistake(memory("| AH", "| 8S"), "d"))[1] == "AH-f"

    def test_names_the_deepest_pile(self):
        known = with_depths(memory("| 7H", "| 8S", "| 7D"), 5)
        assert spot_mistake(known, "d").better == Move("7D-2")

    def test_past_a_move_that_only_empties_a_column_is_fine(self):
        assert spot_mistake(memory("7H", "| 8S"), "d") is None

    def test_towards_a_seen_card_that_digs_from_the_same_place_is_fine(self):
        columns = ("| 7H 6S", "| 8S", "| 6C")
        assert spot_mistake(memory(*columns, stock="7D", seen="7D"), "d") is None
        assert spot_mistake(memory(*columns, stock="7D"), "d").kind == Theme.EARLY_TURN

    def test_towards_a_seen_card_for_a_deeper_pile_is_fine_only_in_draw_3(self):
        def judged(draw):
            # The last column gets fewer face-down cards than the others, as too few are left.
            laid = position(
                "| 9D", "| 5C", *QUIET, "| AH", stock="2S 2C TS 3S 3C 4S", rules=Rules(draw)
            )
            stock = tuple(card if card is Card("TS") else None for card in laid.stock)
            return spot_mistake(Memory(laid.view, stock, ()), "d")

        assert judged(1).kind == Theme.EARLY_TURN
        assert judged(3) is None

    def test_while_holding_back_a_card_that_may_be_needed_is_fine(self):
        assert spot_mistake(memory("| 5H", "| 8S", home="4H", stock="2S"), "d") is None


class TestShiftingARun:
    def test_between_twins_is_a_mistake(self):
        mistake = spot_mistake(memory("| 8C 7H 6S", "| 8S", "| 3S"), "7H-2")
        assert named(mistake) == (Theme.IDLE_SHIFT, "d", "7H 8C 8S")

    def test_of_a_king_between_gaps_is_a_mistake(self):
        assert spot_mistake(memory("KH", ""), "KH-2").kind == Theme.IDLE_SHIFT

    def test_to_free_a_card_for_home_is_fine(self):
        assert spot_mistake(memory("| 8C 7H", "| 8S", home="7C"), "7H-2") is None

    def test_to_free_a_card_that_follows_the_waste_card_home_is_fine(self):
        assert spot_mistake(memory("| 8C 7H", "| 8S", home="6C", waste="7C"), "7H-2") is None

    def test_to_uncover_is_fine(self):
        assert spot_mistake(memory("| 7H 6S", "| 8S"), "7H-2") is None
        assert spot_mistake(memory("| KH", ""), "KH-2") is None


class TestTakingAPlace:
    def test_from_a_run_that_covers_more_is_a_mistake(self):
        known = with_depths(memory("| 7H", "| 8S", "| 7D"), 5)
        assert named(spot_mistake(known, "7H-2")) == ("dig-deep", "7D-2", "7D 7H")
        assert spot_mistake(known, "7D-2") is None

    def test_from_a_run_that_covers_as_many_is_fine(self):
        known = memory("| 7H", "| 8S", "| 7D")
        assert [spot_mistake(known, move) for move in ("7H-2", "7D-2")] == [None, None]

    def test_from_a_run_that_has_another_is_fine(self):
        known = memory("| 7H", "| 8S", "| 7D", home="6D")
        assert spot_mistake(with_depths(known, 2), "7H-2") is None

    def test_for_the_waste_card_from_a_covering_run_is_a_mistake(self):
        mistake = spot_mistake(memory("| 7H", "| 8S", waste="7D"), "7D-2")
        assert named(mistake) == ("columns-first", "7H-2", "7H 7D")


class TestPlayingAWasteCard:
    QUIET = ("| 8S", "| 3S")

    def test_that_frees_nothing_is_a_mistake(self):
        mistake = spot_mistake(memory(*self.QUIET, waste="7H"), "7H-1")
        assert named(mistake) == ("needless-waste", "d", "7H 8S")
        assert "7♦ may need" in mistake.fault

    @pytest.mark.parametrize("rules", EVERY_RULES[1:], ids=str)
    def test_is_no_mistake_under_rules_where_waiting_was_not_measured_to_pay(self, rules):
        assert spot_mistake(memory(*self.QUIET, waste="7H", rules=rules), "7H-1") is None

    @pytest.mark.parametrize("covering", ["| 6S", "| 5D"])
    def test_is_fine_within_two_cards_of_a_covering_one(self, covering):
        assert spot_mistake(memory("| 8S", covering, waste="7H"), "7H-1") is None

    def test_is_fine_once_its_twin_has_been_seen_in_the_stock(self):
        assert spot_mistake(memory(*self.QUIET, waste="7H", stock="7D", seen="7D"), "7H-1") is None

    def test_is_fine_after_a_pass_with_nothing_played(self):
        assert spot_mistake(after_an_idle_pass(memory(*self.QUIET, waste="7H")), "7H-1") is None


class TestAKing:
    def test_left_on_face_down_cards_when_a_column_could_be_emptied_is_a_mistake(self):
        mistake = spot_mistake(memory("7H", "| 8S", "| KD"), "d")
        assert named(mistake) == ("no-room", "7H-2", "KD 7H")

    def test_whose_room_the_waste_card_takes_is_a_mistake(self):
        mistake = spot_mistake(memory("7H", "| 8S", "| KD", waste="7D"), "7D-2")
        assert named(mistake) == ("no-room", "7H-2", "KD 7H")

    def test_on_the_waste_needs_room_at_once_only_if_a_queen_waits(self):
        assert spot_mistake(memory("7H", "| 8S", waste="KD"), "d") is None
        known = Game.from_position(
            position("7H", "| 8S", "| QS", "| 3C", "| 3S", "| 5C", "| 5S", waste="KD")
        ).memory
        assert spot_mistake(known, "d").kind == "no-room"

    def test_of_the_wrong_colour_in_the_last_gap_is_a_mistake(self):
        def judged(king):
            laid = position(
                "", "| QH", "| 3C", "| 3S", "| 5C", "| 5S", "| 7S", waste=king, stock="9D"
            )
            return spot_mistake(Game.from_position(laid).memory, f"{king}-1")

        assert named(judged("KD")) == ("right-king", "d", "KD QH")
        assert judged("KS") is None


# 7♥ is the waste's top card and fits on 8♠. A♠ is the card that the table needs.
ACE_SIXTH = {"waste": "5C 7H", "stock": "5S 6C 6S AS 4C 4S"}
ACE_SEVENTH = {"waste": "5D 5C 7H", "stock": "5S 6C 6S AS 4C 4S"}


class TestTheOrderOfDraw3:
    def known(self, table, seen="AS", rules=DRAW_3, columns=("| 8S", "| 3S")):
        return memory(*columns, seen=seen, rules=rules, **table)

    def test_is_ignored_by_a_play_that_buries_a_needed_card(self):
        mistake = spot_mistake(self.known(ACE_SIXTH), "7H-1")
        assert named(mistake) == (Theme.STOCK_ORDER, "d", "7H AS")
        assert spot_mistake(self.known(ACE_SIXTH), "d") is None

    def test_is_ignored_by_passing_a_card_that_would_bring_one_out(self):
        mistake = spot_mistake(self.known(ACE_SEVENTH), "d")
        assert named(mistake) == (Theme.STOCK_ORDER, "7H-1", "7H AS")
        assert spot_mistake(self.known(ACE_SEVENTH), "7H-1") is None

    def test_counts_only_cards_that_have_been_seen(self):
        assert spot_mistake(self.known(ACE_SIXTH, seen=""), "7H-1") is None
        assert spot_mistake(self.known(ACE_SEVENTH, seen=""), "d") is None

    def test_does_not_matter_on_the_last_pass_or_in_draw_1(self):
        for rules in (Rules(draw=3, passes=1), Rules(draw=1)):
            mistake = spot_mistake(self.known(ACE_SIXTH, rules=rules), "7H-1")
            assert mistake is None or mistake.kind is not Theme.STOCK_ORDER
            assert spot_mistake(self.known(ACE_SEVENTH, rules=rules), "d") is None

    def test_gives_way_to_a_play_that_leads_to_uncovering(self):
        table = {"waste": "5C 7H", "stock": "5S 6C 3S AS 4C 4S"}
        assert spot_mistake(self.known(table, columns=("| 8S", "| 6S")), "7H-1") is None

    def test_is_kept_when_a_later_card_will_do_as_well(self):
        table = {"waste": "5D 5C 7H", "stock": "5S 6C 7D AS 4C 4S"}
        assert spot_mistake(self.known(table, seen="AS 7D"), "d") is None


def test_an_illegal_move_is_refused_with_its_reason():
    with pytest.raises(IllegalMove, match="colours must alternate"):
        spot_mistake(memory("7S", "| 8S"), "7S-2")


def test_spoiling_a_chance_after_turning_past_it_is_a_second_mistake():
    game = Game.from_position(
        position("7H", "| 8S", "| KD", "| 3C", "| 3S", "| 5C", "| 5S", stock="7D")
    )
    game.play("d")
    game.play("7D-2")
    assert [mistake.kind for mistake in mistakes_in(game).values()] == ["no-room"] * 2


def test_turning_on_past_one_chance_counts_once():
    game = Game.from_position(position("| 7H", "| 8S", "| 9S", *QUIET))
    assert latest_mistake(game) is None
    live = []
    for _ in range(3):
        game.play("d")
        live.append(latest_mistake(game))
    assert list(mistakes_in(game)) == [0]
    assert live == [mistakes_in(game)[0], None, None]


@pytest.mark.parametrize("rules", EVERY_RULES, ids=str)
def test_a_mistake_names_only_seen_cards_and_a_legal_better_move(rules):
    kinds = set()
    for seed in range(1, 25):
        game = random_game(seed, rules)
        for index, mistake in mistakes_in(game).items():
            before = game.after(index)
            spoken = set(map(Card, re.findall(r"(?:10|[2-9AJQK])[♣♦♥♠]", mistake.text)))
            assert spoken >= set(mistake.cards)
            assert set(mistake.cards).isdisjoint(before.memory.unseen)
            # A card that "may need" a place is named from its rank alone, wherever it lies.
            assert spoken.isdisjoint(before.memory.unseen) or " may " in mistake.fault
            assert mistake.better in set(before.legal_moves()) - {mistake.move}
            kinds.add(mistake.kind)
    assert len(kinds) >= 3


@pytest.mark.parametrize("draw", [1, 3])
def test_the_stand_ins_for_unseen_cards_never_change_an_answer(draw, monkeypatch):
    def every_answer():
        games = [random_game(seed, Rules(draw), moves=60) for seed in range(1, 7)]
        stages = [game.after(count) for game in games for count in range(game.move_count)]
        return [spot_mistake(game.memory, move) for game in stages for move in game.legal_moves()]

    expected, chance = every_answer(), random.Random(1)
    monkeypatch.setattr(
        "porch_widget.advice.deductions.filled_in",
        lambda known, unseen, make: filled_in(known, chance.sample(unseen, len(unseen)), make),
    )
    Deductions.of.cache_clear()
    assert any(expected)
    assert every_answer() == expected
    Deductions.of.cache_clear()


def test_mistakes_planted_by_other_code_are_found():
    plants, found, chance = Counter(), Counter(), random.Random(0)
    for seed, draw in product(range(1, 25), (1, 3)):
        for kind, before, move in planted(random_game(seed, Rules(draw), moves=100), chance):
            mistake = spot_mistake(before.memory, move)
            plants[kind] += 1
            found[kind] += mistake is not None and mistake.kind is kind
    assert set(+found) == set(Theme)
    assert found.total() >= 0.9 * plants.total()
