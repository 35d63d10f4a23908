"""In a live class a student is a person, at whichever browsers they sit."""

from dataclasses import replace

import pytest

from porch_widget.classroom.handin_line import write_line
from porch_widget.classroom.work import read_work
from porch_widget.hosting.classroom import live_class as rolls
from porch_widget.hosting.classroom import report_page
from porch_widget.klondike import Unreadable
from porch_widget.solver.steps import run_to_end
from tests.classroom.pupils import assignment, work_of
from tests.hosting.classroom.room import BEGUN, SET, WON, refusal

NEXT, A_WEEK = replace(assignment("15"), title="Friday"), 7 * 24 * 3600


def names(room, set_work):
    return [row["name"] for row in room.live_class.board(set_work.id)["students"]]


def test_a_code_brings_the_work_to_another_browser_and_back(room):
    first = room.play("school", "Ben", BEGUN, revision=7)
    code = room.answer["code"]
    room.live_class.lock(True)
    room.restart()
    second = room.enter("home", f" {code.lower().replace('-', ' ')}")
    (brought,) = map(read_work, room.answer["others"])
    assert (room.answer["name"], brought.tries) == ("Ben", work_of("", SET, BEGUN).tries)

    room.play("home", "Ben", WON, past={first: 7})
    assert room.answer["others"] == []
    assert room.rows("name", "marks") == [("Ben", [("done", "won", 1)])]
    room.say("school", "Ben")
    assert [read_work(text).student for text in room.answer["others"]] == [second]


def test_wrong_codes_are_rationed_and_right_ones_are_not(room):
    room.say("s", "Ben")
    code = room.answer["code"]
    for number in range(2 * rolls.GUESSES[0]):
        room.now += 1
        room.enter(f"right {number}", code)
    causes = [refusal(room.enter, "thief", f"BBB-B{n}") for n in range(rolls.GUESSES[0] + 1)]
    assert causes == ["code"] * rolls.GUESSES[0] + ["busy"]
    assert refusal(room.enter, "thief", code) == "busy"
    room.enter("neighbour", code, "elsewhere")
    causes = {refusal(room.enter, "thief", "?", str(n)) for n in range(rolls.ALL_GUESSES[0])}
    assert causes == {"code", "busy"}


def test_a_name_alone_opens_nothing_and_an_old_code_no_longer_does(room):
    room.play("s", "Ben", WON)
    old = room.answer["code"]
    room.say("t", "Ben")
    assert (room.answer["others"], room.answer["code"] == old) == ([], False)
    room.live_class.register.recode(room.member("Ben"))
    assert refusal(room.enter, "u", old) == "code"


def test_the_teachers_name_for_a_student_holds_and_the_students_own_change_is_told(room):
    room.play("s", "One", BEGUN)
    room.say("s", "Two", rename=True)
    assert room.rows("name", "formerly") == [("Two", ["One"])]
    room.live_class.register.rename(room.member("Two"), "Tess")
    room.restart()
    room.say("s", "Two")
    assert (room.answer["name"], room.rows("name", "formerly")) == ("Tess", [("Tess", [])])
    room.say("t", "Ulf")
    with pytest.raises(Unreadable, match="merge them"):
        room.live_class.register.rename(room.member("Ulf"), "tess")


def test_a_merge_is_undone_by_a_split_and_each_browser_goes_with_its_work(room):
    room.play("a", "Ben", BEGUN)
    other = room.play("b", "Ben", WON)
    code = room.answer["code"]
    room.live_class.register.merge(room.member("Ben (2)"), room.member("Ben"))
    room.restart()
    assert room.rows("name", "marks") == [("Ben", [("done", "won", 1)])]
    room.say("b", "Ben")
    assert (room.answer["others"], len(room.answer["offered"])) == ([], 1)
    assert room.answer["code"] == code
    room.live_class.register.split([(SET.id, other)], "Cara", SET.id)
    room.restart()
    room.say("b", "Ben")
    assert (room.answer["name"], room.records()) == ("Cara", [[BEGUN.record], [WON.record]])
    room.enter("c", code)
    assert (room.answer["name"], len(room.answer["others"])) == ("Cara", 1)


def test_an_earlier_weeks_work_can_be_given_away_and_stays_so(room):
    sitting = room.play("s", "Ben", WON)
    room.live_class.set_work(NEXT.query)
    room.say("s", "Ben", replace(work_of("Ben", NEXT), student=sitting))
    room.live_class.register.split([(SET.id, sitting)], "Cara", NEXT.id)
    room.play("s", "Ben", WON, revision=2)
    assert room.answer["name"] == "Ben"
    works = [
        (one.name, bool(one.tries)) for one in room.live_class.works() if one.assignment == SET
    ]
    assert works == [("Ben", False), ("Cara", True)]


@pytest.mark.parametrize("restarted", [False, True])
def test_work_lists_those_to_whom_it_was_set(room, restarted):
    room.play("a", "Ada", WON)
    room.say("i", "Idle")
    if restarted:
        room.restart()
    room.now += A_WEEK
    room.say("e", "Early")
    room.live_class.set_work(NEXT.query)
    room.say("l", "Late")
    room.restart()
    assert names(room, SET) == ["Ada", "Idle"]
    assert names(room, NEXT) == ["Ada", "Idle", "Early", "Late"]


def test_a_second_assignment_in_one_lesson_excuses_nobody_from_the_first(room):
    room.say("i", "Idle")
    room.now += 1200
    room.live_class.set_work(NEXT.query)
    assert names(room, SET) == ["Idle"]


def test_removing_a_row_that_looks_empty_keeps_its_earlier_work(room):
    room.play("a", "Ben", WON)
    code = room.answer["code"]
    room.live_class.set_work(NEXT.query)
    room.say("b", "Ben")
    room.live_class.register.remove(room.member("Ben"), NEXT.id)
    room.restart()
    assert (names(room, NEXT), room.records(SET)) == (["Ben (2)"], [[WON.record]])
    assert (refusal(room.say, "a", "Ben"), refusal(room.enter, "c", code)) == ("removed", "code")
    room.live_class.register.merge(room.member("Ben (2)"), room.member("Ben"))
    assert (names(room, SET), names(room, NEXT)) == (["Ben"], ["Ben"])


def test_work_that_is_being_replayed_is_not_filed_for_a_student_removed_meanwhile(room):
    work = replace(work_of("Ben", SET, WON), student=room.say("s", "Ben"))
    message = {"class": room.live_class.id, "name": "Ben", "work": work.to_json()}
    next(steps := room.live_class.hear_steps("s", message, "here"))
    room.live_class.register.remove(room.member("Ben"))
    assert (refusal(run_to_end, steps), room.live_class.works()) == ("removed", [])


def test_a_pasted_line_joins_its_live_student_unless_they_were_removed(room):
    lines = [
        write_line(
            replace(work_of(name, SET, WON, revision=9), student=room.play(name, name, BEGUN))
        )
        for name in ("Ada", "Bo")
    ]
    room.live_class.register.rename(room.member("Ada"), "Lovelace")
    room.live_class.register.remove(room.member("Bo"))
    works = [work.to_json() for work in room.live_class.works()]
    report_page.gather("\n".join(lines), works, room.live_class.students())
    found = run_to_end(report_page.report("", lambda _: None))
    assert [(one["name"], one["last"]) for one in found["report"]["students"]] == [
        ("Lovelace", WON.record)
    ]
    assert found["notes"] == ["Left out, as you removed the student: 1 line."]


def test_an_export_waits_for_the_reasons():
    report_page.gather(
        write_line(work_of("Ada", SET, BEGUN, number=77)), [], {"students": [], "removed": []}
    )
    report_page._pile.assessments.clear()
    next(report_page.report("", lambda _: None))
    early = run_to_end(report_page.sheet())
    assert report_page._pile.assessments.keys() == {BEGUN.record}
    run_to_end(report_page.report("", lambda _: None))
    assert run_to_end(report_page.sheet()) == early
