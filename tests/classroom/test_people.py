"""Each student is one person, in the report, the term and what is exported."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from porch_widget.classroom import read_class
from porch_widget.classroom.handin_line import write_line
from porch_widget.classroom.work import Answer
from porch_widget.course.habits import LAPSES, four_habits
from porch_widget.solver.steps import run_to_end
from porch_widget.trainer.tallies import count_steps
from tests.classroom.pupils import assignment, game_by, whole_class, work_of

from .test_class import sheet

SET = assignment("14")
WON, BEGUN = game_by(four_habits, 14), game_by(four_habits, 14, moves=20)
ANNA = work_of("Anna Lee", SET, WON)
LINE = write_line(ANNA)


def read(*works):
    return read_class("\n".join(map(write_line, works)))


def winners(results):
    return {one.name: any(g.game.won for g in one.games) for one in results.reports[0].students}


def test_a_change_of_name_at_one_browser_loses_nobody():
    results = read(ANNA, replace(ANNA, name="Bo", revision=5))
    assert winners(results).keys() == {"Anna Lee", "Bo"}
    assert [
        "Anna Lee and Bo handed in work that is partly the same" in one for one in results.notes
    ] == [True]
    results.merge("bo", "anna lee")
    assert [game.name for game in results] == ["Bo"]


def test_letter_case_makes_no_second_student():
    results = read_class(f"Ada: {WON.record}\nADA: {WON.record}\nada: {BEGUN.record}")
    assert [game.name for game in results] == ["Ada", "Ada"]
    assert [row.place for row in results.bad_rows] == ["line 2"]
    assert len(read(ANNA, replace(ANNA, name="anna lee", revision=2)).works) == 1


def test_games_under_two_sets_of_rules_are_one_students():
    other = game_by(four_habits, 14, assignment("14", "draw=3").rules, moves=5)
    (report,) = read_class(f"Ada: {WON.record}\nAda: {other.record}").reports
    assert [(one.name, len(one.games)) for one in report.students] == [("Ada", 2)]


@pytest.mark.parametrize("sender", ["Ann Lee", "Anna Li", "cy", "u17@example.org"])
@pytest.mark.parametrize(
    "layout",
    [
        "Name,Line\n{sender},{line}",
        "09:10:02 From {sender} to Everyone:\n\t{line}",
        "[04/03/2026, 09:15:00] {sender}: {line}",
        "{sender}\n9:15 AM\n{line}",
        "[9:15 AM] {sender}\n{letters}",
    ],
)
def test_whoever_sends_a_classmates_line_is_named(layout, sender):
    results = read_class(layout.format(sender=sender, line=LINE, letters=LINE.split()[-1]))
    assert (results.works, results.bad_rows) == ([ANNA], [])
    assert f'counted for "Anna Lee", not "{sender}"' in results.notes[0]


@pytest.mark.parametrize("sender", ["anna l", "Lee, Anna", "anna.lee@example.org", "leeanna"])
def test_another_way_to_write_a_name_is_no_doubt_unless_the_line_came_twice(sender):
    rows = [["Name", "Line"], [sender, LINE]]
    assert read_class(sheet(rows)).notes == []
    assert f'not "{sender}"' in read_class(sheet([*rows, ["Anna Lee", LINE]])).notes[0]


@pytest.mark.parametrize(
    "heading", ["09:10:02 From {} To Everyone:", "[9:10 AM] {}", "{}\n9:10 AM"]
)
def test_a_chats_headings_and_chatter_are_no_failed_hand_ins(heading):
    bo = write_line(work_of("Bo To", SET, BEGUN, number=2))
    said = [("Anna Lee", "hello"), ("Anna Lee", LINE), ("Cy", "mine will not load"), ("Bo To", bo)]
    chat = "\n".join(
        f"{heading.format(name)}\n\t{words}" for name, words in [*said, ("Bo To", "ok")]
    )
    results = read_class(chat)
    assert (winners(results), results.notes) == ({"Bo To": False, "Anna Lee": True}, [])
    assert [(row.name, "will not load" in row.cause) for row in results.bad_rows] == [("Cy", True)]


def test_namesakes_and_corrections_come_back_from_the_export(tmp_path):
    works = [work_of("Ada", SET, game, number=n) for n, game in enumerate([WON, BEGUN, BEGUN], 1)]
    results = read(*works, work_of("=Bo", SET, number=9))
    assert "Ada (2), Ada (3)" in results.notes[0]
    for correct in (
        lambda: None,
        lambda: results.rename("Ada", "Ada Byron"),
        lambda: results.merge("Ada (3)", "Ada Byron"),
        lambda: results.split("line 1", "Cy"),
    ):
        correct()
        results.reports[0].to_csv(path := tmp_path / "class.csv")
        again = read_class(path)
        assert (winners(again), again.bad_rows, again.notes) == (winners(results), [], [])
    assert winners(results) == {"=Bo": False, "Ada (2)": False, "Ada (3)": False, "Cy": True}
    later = write_line(replace(works[1], revision=8, tries=works[0].tries))
    assert winners(read_class(path, later)) == winners(results) | {"Ada (2)": True}


def test_single_games_of_two_namesakes_can_be_split_and_a_bad_correction_is_refused():
    results = read_class(f"Ada: {WON.record}\nAda: {BEGUN.record}")
    results.split(2, "Ada King")
    assert (results["Ada"].won, results["Ada King"].won) == (True, False)
    with pytest.raises(ValueError, match="merge them"):
        results.rename("Ada King", "ADA")
    with pytest.raises(ValueError, match="no student called 'Bo'"):
        results.merge("Ada", "Bo")


def test_the_results_the_report_and_the_trainer_count_alike():
    results = read(*whole_class(assignment("14,217"), 4, slips=0.1))
    times = Counter(one.kind.label for game in results for one in game.mistakes.values())
    rows = results.reports[0].tables()[0].rows
    assert {row[0]: row[3] for row in rows} == times
    assert {row[0]: row[2] for row in rows} == {
        k.label: n for k, n in results.mistakes.items() if n
    }
    for game in results:
        _, places = run_to_end(count_steps(game.game))
        priced = {at: one.kind for at, one in game.mistakes.items() if one.kind in places}
        assert all(at in places[kind] for at, kind in priced.items())
        assert set(places["needless-waste"]) | set(places["no-room"]) <= priced.keys()


def test_one_who_won_a_deal_needs_less_help_than_one_who_barely_began_two():
    two = assignment("14,217")
    barely = [game_by(four_habits, deal, moves=moves) for deal, moves in ((14, 5), (217, 4))]
    report = read(work_of("Won", two, WON), work_of("Nine", two, *barely, number=2)).reports[0]
    assert [(one.name, one.needs_help) for one in report.students] == [
        ("Nine", True),
        ("Won", False),
    ]


def test_a_deal_that_beat_everyone_puts_nobody_behind():
    games = WON, game_by(four_habits, 1)
    works = [work_of(f"P{n}", assignment("14,1"), *games, games[1], number=n) for n in range(3)]
    assert (games[1].won, "Nobody seems" in read(*works).reports[0].summary) == (False, True)


@pytest.mark.parametrize("seed", range(6))
def test_doing_more_never_ranks_a_student_lower(seed):
    chance, set_work = random.Random(seed), assignment("14,217,dig-deep-1")
    tries = [game_by(four_habits, deal, slips=0.3, seed=seed, moves=90) for deal in (14, 217, 14)]
    stages, done = [work_of("S0", set_work, number=0)], []
    for game in chance.sample([*tries, WON], 4):
        for moves in sorted([*chance.sample(range(1, game.move_count), 2), game.move_count]):
            stages.append(work_of(f"S{len(stages)}", set_work, *done, game.after(moves)))
        done.append(game)
    stages.append(replace(stages[-1], answers={set_work.tasks[2]: Answer("", 0, "shown")}))
    works = [replace(one, name=f"S{n}", student=f"{n:016x}") for n, one in enumerate(stages)]
    students = read(*works).reports[0].students
    needs = [one.need for one in sorted(students, key=lambda one: int(one.name[1:]))]
    assert needs == sorted(needs, reverse=True) == [one.need for one in students]
    assert needs[0] > needs[-1]


def week(title, player, size=7):
    set_work = replace(assignment("1,2,3"), title=title)
    games = [[game_by(player, d, None, 0.01, n, 80) for d in (1, 2, 3)] for n in range(size)]
    number = 100 * len(title)
    return [work_of(f"P{n}", set_work, *own, number=number + n) for n, own in enumerate(games)]


def test_the_term_follows_each_student_and_the_costliest_habit(tmp_path):
    hasty, careful = week("March", LAPSES["plays every waste card"]), week("May", four_habits)
    newcomer = work_of("Al", careful[0].assignment, number=9)
    term = read(*hasty, newcomer, *careful).term
    assert (
        "frees nothing”. It is falling from March to May. 7 students got better. "
        "0 students got worse." in term.summary
    )
    assert [bool(one) for one in term.students["Al"]] == [False, True]
    assert (len(term.students), term.in_need("Al")) == (8, ["May"])
    term.to_csv(path := tmp_path / "term.csv")
    assert repr(read_class(path).term) == repr(term)
    assert "It is rising" in read(*careful, *hasty).term.summary
    assert "no clear change" in read(*hasty[:3], *careful[:3]).term.summary


def test_the_tenth_week_comes_after_the_ninth(tmp_path):
    for number, title in ((10, "Kings"), (9, "Aces")):
        line = write_line(replace(ANNA, assignment=replace(SET, title=title)))
        (tmp_path / f"week{number}.txt").write_text(line, encoding="utf-8")
    assert [one.title for one in read_class(tmp_path).term.reports] == ["Aces", "Kings"]
    weeks = read(*(replace(ANNA, assignment=replace(SET, title=f"Week {n}")) for n in (10, 9)))
    assert [one.title for one in weeks.term.reports] == ["Week 9", "Week 10"]


def test_namesakes_are_joined_from_week_to_week_only_by_a_fuller_name():
    sent = [("Hill", "A", BEGUN), ("Patel", "A", WON), ("Patel", "B", WON), ("Hill", "B", BEGUN)]
    lines = [
        (f"Sam {surname}", write_line(work_of("Sam", replace(SET, title=title), game, number=n)))
        for n, (surname, title, game) in enumerate(sent)
    ]
    term = read_class(sheet([["Name", "Line"], *lines])).term
    won = {name: [one.games[0].game.won for one in own] for name, own in term.students.items()}
    assert won == {"Sam Hill": [False, False], "Sam Patel": [True, True]}
    bare = read_class("\n".join(line for _, line in lines))
    assert (len(bare.term.students), "in another week" in bare.notes[0]) == (4, True)


def test_of_two_files_with_one_line_only_the_borrowers_is_in_doubt(tmp_path):
    for name in ("leeanna_71_text.txt", "finn.txt"):
        (tmp_path / name).write_text(LINE, encoding="utf-8")
    (note,) = read_class(tmp_path).notes
    assert ('not "finn"' in note, "leeanna" in note) == (True, False)


def test_a_lessons_name_cannot_drive_a_terminal():
    set_work = assignment("14,lesson:%1B%5D0;x%07%1B%5B2J")
    works = [work_of("A", set_work), work_of("B", set_work, WON, number=2)]
    works[1] = replace(works[1], readings={set_work.tasks[1]: (0, 0, True)})
    printed = repr(read(*works, work_of("C", set_work, WON, number=3)))
    assert "Not begun: Lesson ]0;x" in printed
    assert printed.replace("\n", "").isprintable()
