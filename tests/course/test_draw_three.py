"""The player of the eighth lesson, and what the lesson says of it."""

import random
import subprocess
import sys

import pytest

from porch_widget import Card, Move
from porch_widget.advice.deductions import Deductions, filled_in
from porch_widget.advice.mistakes import mistakes_in
from porch_widget.course import cost_in_draw_3, cost_of, exercise, game_of, play_draw_3
from porch_widget.course.draw_three import DRAW_3, KEEPER, LAPSES, takes_in
from tests.course.notebooks import sources, tasks
from tests.widgets.remote import snapshot

NO_SCIENCE = """
import sys

class Absent:
    def find_spec(self, name, *_):
        if name in ("numpy", "pandas", "matplotlib"):
            raise ModuleNotFoundError(name)

sys.meta_path.insert(0, Absent())
"""
TEMPTING = {
    "from-the-back": ("3H-f", "takes the nearest card"),
    "in-hand": ("d 7S-4", "keeps nothing in hand"),
    "needed-card": ("d 5H-f", "ignores what the table needs"),
}


def movable_ever(start):
    """Every card that any run of legal moves can move."""
    cards, seen, waiting = set(), set(), [start]
    while waiting:
        at = waiting.pop()
        if (key := (frozenset(at.face_up), at.stock, at.waste, at.foundations)) not in seen:
            seen.add(key)
            cards |= {move.card for move in at.legal_moves()}
            waiting += map(at.play, at.legal_moves())
    return cards


def test_the_lessons_figures_are_as_it_says():
    table = cost_in_draw_3()
    assert table.keeper.games == 2000 and table.keeper.low > 1 / 4
    assert round(1 / cost_of(rules=DRAW_3).keeper.rate) == 12
    assert not cost_of(rules=DRAW_3).lapses["sends every card home"].clear
    gains = {name: lapse.gain for name, lapse in table.lapses.items()}
    assert all(lapse.clear and lapse.gain < 0 for lapse in table.lapses.values())
    assert max(gains, key=gains.get) == "ignores what the table needs"


def test_the_player_takes_nothing_from_a_stock_that_it_has_not_seen():
    for number in range(1, 6):
        for memory, move in play_draw_3(number).decisions():
            assert memory.has_seen_stock or move.card not in memory.waste or move.is_turn


def test_the_stand_ins_for_unseen_cards_do_not_sway_the_player(monkeypatch):
    game, chance = play_draw_3(5), random.Random(0)
    memories = [memory for memory, _ in game.decisions()][:80]
    plans = list(map(KEEPER.plan, memories))

    def reshuffled(memory):
        unseen = chance.sample(memory.unseen, len(memory.unseen))
        return Deductions(filled_in(memory, unseen), frozenset(unseen))

    monkeypatch.setattr(Deductions, "of", reshuffled)
    assert list(map(KEEPER.plan, memories)) == plans


def test_the_habits_seldom_object_to_the_player():
    games = [play_draw_3(number) for number in range(1, 21)]
    objections = sum(len(mistakes_in(game)) for game in games)
    assert objections <= sum(game.move_count for game in games) / 500


@pytest.mark.parametrize("name", TEMPTING)
def test_an_exercise_is_lost_by_its_lapse_and_not_by_the_rules(name):
    moves, lapse = TEMPTING[name]
    game, goal = game_of(name), tasks()[name].solution[-1].card
    assert LAPSES[lapse].plan(game.memory) == list(map(Move, moves.split()))
    for move in moves.split():
        game.play(move)
    assert goal not in movable_ever(game.position)
    assert goal in {move.card for move in play_draw_3(game.deal).moves[game_of(name).move_count :]}


@pytest.mark.parametrize("name", TEMPTING)
def test_an_exercise_says_what_its_lapse_buried(name):
    drill = exercise(name)
    for move in TEMPTING[name][0].split():
        drill.play(move)
    assert snapshot(drill)["note"]["text"].startswith(tasks()[name].warning)
    assert drill.status == "wrong"


def test_the_card_that_was_left_is_on_top_when_the_first_exercise_is_done():
    game = game_of("from-the-back")
    for move in tasks()["from-the-back"].solution:
        game.play(move)
    assert Move("3H-f") in game.legal_moves()


def test_the_exercises_have_the_cards_that_their_words_name():
    def fitting(game):
        return {take.card for take in takes_in(Deductions.of(game.memory))}

    assert fitting(game_of("from-the-back")) == {Card("3H"), Card("6C")}
    game = game_of("in-hand")
    assert fitting(game) == {Card("5S"), Card("7S")}
    game.play("d")
    game.play("7S-4")
    assert fitting(game) == {Card("9D")}
    game.play("9D-3")
    assert fitting(game) == set()


def test_the_strip_of_an_exercise_warns_of_the_buried_ace():
    drill = exercise("needed-card")
    drill.play("d")
    strip = snapshot(drill)["seen"]
    assert strip["cards"][strip["waste"] - 1] == "5H"
    assert strip["cards"].index("AD") in strip["lost"]


def test_the_closing_deal_is_won_by_the_rules_alone():
    assert play_draw_3(5).won and not play_draw_3(5, "takes the cards as they come").won


def test_an_unknown_lapse_is_refused_with_the_known_ones():
    with pytest.raises(ValueError, match=r"No lapse is called 'naps'.*keeps nothing in hand"):
        play_draw_3(5, "naps")


def test_the_lesson_runs_without_the_scientific_packages():
    code = "\n".join([NO_SCIENCE, *sources("8", "code")]).replace("10_101", "10_003")
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
