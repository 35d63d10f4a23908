"""The Python of the student's page, spoken to as the page's tables speak."""

import json

import pytest
from ipywidgets import Widget

from porch_widget import Move
from porch_widget.classroom import read_class
from porch_widget.classroom.handin_line import read_line, write_line
from porch_widget.classroom.work import Answer, Work, read_work
from porch_widget.course.habits import four_habits
from porch_widget.hosting.classroom.student_page import Workbook
from porch_widget.klondike.record_reader import read_record
from porch_widget.puzzles import puzzle
from porch_widget.scenes.snapshot import pile_of
from porch_widget.storage import open_store
from tests.advice.coaching.support import needs_compiled
from tests.browser.hosts import wait_until
from tests.classroom.pupils import assignment, game_by
from tests.widgets.test_judging import COSTLY, RECORD

WON = game_by(four_habits, 14)


class Pupil:
    def __init__(self, tasks="14", more="help=undo", saved=None):
        self.saved, self._sent = saved, 0
        work = read_work(saved) if saved else Work(assignment(tasks, more), "a" * 16, "Ada")
        self.book = Workbook(work, lambda state: setattr(self, "saved", state["text"]))
        self.table = self.book.open_task(0)

    @property
    def sees(self):
        return json.loads(self.table._snapshot)

    @property
    def games(self):
        (tries,) = read_work(self.saved).tries.values()
        return {number: read_record(record) for number, record in tries}

    def press(self, *kinds, **details):
        for kind in kinds:
            self._sent += 1
            heading = {"sender": "page", "number": self._sent, "revision": self.sees["revision"]}
            self.table._stage.receive({"type": kind, **heading, **details})

    def play(self, moves):
        for move in map(Move, moves):
            if move.is_turn:
                self.press("turn")
            else:
                self.press("move", card=move.card.code, to=pile_of(move))


def test_help_that_was_not_allowed_cannot_be_had_by_any_message():
    pupil = Pupil(more="draw=3")
    pupil.press("turn", "undo", "hint", "coach", "peek", "switch-seen", "review", "new", "load")
    pupil.press("why-not", "judge-last", "switch-coach-me", "take-back", index=0)
    assert [button["label"] for button in pupil.sees["buttons"]] == ["Try again"]
    assert pupil.sees["seen"] is None
    assert pupil.games[1].record.split("-")[1:5] == ["14", "d3", "u0", "m0"]


def test_help_that_was_used_is_in_the_work_at_once():
    pupil = Pupil(more="draw=3&help=undo,hint,seen")
    pupil.press("turn", "turn", "undo", "hint", "switch-seen")
    used = pupil.games[1].help_used
    assert (used.hints, used.undos, used.seen_cards) == (1, 1, 1)


@needs_compiled
@pytest.mark.parametrize(
    ("help", "offers"), [("coach-me", []), ("undo,coach-me", ["Take it back"])]
)
def test_a_teacher_can_allow_coach_me_which_the_student_turns_on_and_the_work_shows(help, offers):
    pupil = Pupil("2026", f"draw=3&help={help}")
    pupil.play(read_record(RECORD).moves)
    assert not pupil.games[1].help_used.coach
    pupil.press("switch-coach-me")
    pupil.play([COSTLY])
    wait_until(lambda: pupil.sees["note"], "the coach's word")
    assert [action["label"] for action in pupil.sees["note"]["actions"]] == offers
    assert pupil.games[1].help_used.coach


def test_a_try_is_ended_only_on_purpose_and_a_win_stays():
    pupil = Pupil()
    pupil.press("turn", "again", "again")
    assert list(pupil.games) == [1]
    pupil.press("end-try", "end-try")
    pupil.play(WON.moves[: WON._finish_bounds()[0]])
    pupil.press("undo")
    assert {number: game.won for number, game in pupil.games.items()} == {1: False, 2: True}


def test_of_many_tries_the_first_two_the_best_and_the_latest_are_kept():
    pupil = Pupil()
    for moves in (1, 2, 3, 60, 4, 5):
        pupil.press("end-try")
        pupil.play(WON.moves[:moves])
    assert {n: game.move_count for n, game in pupil.games.items()} == {1: 1, 2: 2, 4: 60, 6: 5}


def test_another_tab_goes_on_from_this_one_and_this_one_follows():
    one = Pupil()
    one.play(WON.moves[:3])
    stale, other = one.saved, Pupil(saved=one.saved)
    other.play(WON.moves[3:6])
    one.book.adopt(other.saved)
    one.book.adopt(stale)
    one.play(WON.moves[6:8])
    assert one.games[1].moves == WON.moves[:8]


def test_playing_on_takes_a_hand_in_back():
    pupil = Pupil()
    assert read_line(pupil.book.hand_in()).handed_in
    pupil.press("turn")
    assert not read_work(pupil.saved).handed_in


@pytest.mark.parametrize("shown", [False, True])
def test_a_puzzles_first_move_counts_through_a_reload(shown):
    problem, pupil = puzzle("dig-deep-1"), Pupil("dig-deep-1")
    pupil.play([problem.tempting])
    wait_until(lambda: pupil.table.scene.status == "wrong", "the verdict")
    pupil = Pupil(saved=pupil.saved)
    pupil.press(*["answer", "again"] * shown)
    pupil.play([problem.answer])
    wait_until(lambda: pupil.table.scene.status == "right", "the verdict")
    with pupil.table._stage.changing():
        (answer,) = read_work(pupil.saved).answers.values()
    assert answer == Answer(str(problem.tempting), 1, "shown" if shown else "solved")


def test_a_table_opens_with_its_cards_and_the_students_own_settings():
    with open_store(print) as store:
        store.save_settings({"left_handed": True})
    opened_with = []
    Widget.on_widget_constructed(lambda widget: opened_with.append(getattr(widget, "_snapshot", 1)))
    try:
        pupil = Pupil()
    finally:
        Widget.on_widget_constructed(None)
    assert all(opened_with)
    assert pupil.sees["look"]["leftHanded"]


def moved_to_another_computer(saved, student="b" * 16):
    pupil = Pupil(saved=Work(read_work(saved).assignment, student, "Ada").to_json())
    pupil.book.take_in([saved])
    return pupil


def test_work_goes_on_at_another_computer_and_an_undo_there_makes_no_second_try():
    school = Pupil()
    school.play(WON.moves[:5])
    home = moved_to_another_computer(school.saved)
    home.press("undo")
    assert home.book.state["code"] == school.book.state["code"]
    results = read_class("\n".join([home.book.hand_in(), write_line(read_work(school.saved))]))
    assert [(game.name, game.moves) for game in results] == [("Ada", 4)]


def test_two_computers_that_both_played_on_lose_neither_game_and_come_to_agree():
    school = Pupil()
    school.play(WON.moves[:2])
    home = moved_to_another_computer(school.saved)
    home.play(WON.moves[2:30])
    school.play("d" * 40)
    saves = home.saved, school.saved
    school.book.take_in([saves[0]])
    home.book.take_in([saves[1]])
    assert read_work(home.saved).results == read_work(school.saved).results
    assert {game.move_count for game in home.games.values()} == {30, 42}


def test_a_lessons_exercises_add_up_over_visits():
    pupil = Pupil("lesson:1-rules")
    pupil.book.read([0, 1], 8, False)
    pupil = Pupil(saved=pupil.saved)
    pupil.book.read([1, 5], 8, False)
    (task,) = pupil.book.state["tasks"]
    assert (task["words"], task["right"]) == ("3 of 8 exercises", (0, 1, 5))
