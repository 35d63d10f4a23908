import json
import random
import textwrap
import zlib
from dataclasses import replace
from pathlib import Path

import pytest

from porch_widget import Deal, Game, Rules
from porch_widget.classroom import handin_line, read_class
from porch_widget.classroom.assignment import AssignedTask, Assignment, read_assignment
from porch_widget.classroom.handin_line import read_line, write_line
from porch_widget.classroom.standings import standings_of
from porch_widget.classroom.task_progress import marks_of
from porch_widget.classroom.work import MOST_BYTES, MOST_MOVES, Answer, Reading, Try, read_work
from porch_widget.course.habits import LAPSES, four_habits
from porch_widget.klondike import Unreadable
from porch_widget.klondike.record import NewerFormat, checksum
from tests.classroom.pupils import assignment, game_by, work_of

SET = assignment("14,dig-deep-1,lesson:1-rules")
DEAL, PUZZLE, LESSON = SET.tasks
WON, BEGUN = game_by(four_habits, 14), game_by(four_habits, 14, moves=20)
WORK = work_of(
    "Зоя O'Neil",
    SET,
    BEGUN,
    WON,
    answers={PUZZLE: Answer("d", 1, "solved")},
    readings={LESSON: Reading(2, 8, False)},
)
LINE = write_line(WORK)


def turned(times, deal=14):
    game = Game(Deal.numbered(deal))
    for _ in range(times):
        game.play("d")
    return game


def resealed(record, old, new):
    body = record.partition("-")[2].rpartition("-")[0].replace(old, new, 1)
    return f"porch1-{body}-{checksum(body)}"


class TestALink:
    def test_keeps_all_that_was_set(self):
        tasks = (
            AssignedTask("lesson", "3-strategy"),
            AssignedTask("deal", "815"),
            AssignedTask("puzzle", "no-room-2"),
        )
        made = Assignment("9B & 9C: 50% + é#", tasks, Rules(3, 3, "vegas"), ("hint", "seen"))
        assert read_assignment(made.query) == made

    def test_is_of_version_2_only_if_it_allows_coach_me(self):
        coached = read_assignment("tasks=14&help=undo,coach-me&v=2")
        assert coached.help == ("undo", "coach-me") and coached.query.endswith("&v=2")
        assert read_assignment(coached.query) == coached
        assert SET.query.endswith("&v=1")

    def test_is_the_same_assignment_after_a_mail_program_has_had_it(self):
        assert read_assignment(f"utm_source=x&{SET.query}.").id == SET.id

    def test_is_refused_wherever_it_is_cut(self):
        for length in range(len(SET.query)):
            with pytest.raises(Unreadable, match="cut short"):
                read_assignment(SET.query[:length])

    @pytest.mark.parametrize(
        ("query", "cause"),
        [
            ("tasks=0&v=1", "a deal is a number from 1"),
            (f"tasks={'9' * 50}&v=1", "a deal is a number from 1"),
            ("tasks=&v=1", "1 to 30 tasks"),
            ("tasks=1,2,3,4,5,6,7,8,9,10,11&v=1", "at most 10 deals"),
            ("tasks=1&draw=2&v=1", "draw must be 1 or 3"),
            ("tasks=1&help=all&v=1", "help may be"),
            ("tasks=1&v=3", "newer release"),
            (f"title={'a' * 7000}&tasks=1&v=1", "longer than 6,000"),
        ],
        ids=range(8),
    )
    def test_says_what_is_wrong_with_it(self, query, cause):
        with pytest.raises(Unreadable, match=cause):
            read_assignment(query)


class TestALine:
    def test_holds_the_whole_work_in_letters_digits_and_hyphens(self):
        assert read_line(LINE) == WORK
        assert LINE.removeprefix(f"{WORK.name}: ").replace("-", "").isalnum()

    def test_of_version_1_is_read_for_ever(self):
        work = read_line((Path(__file__).parent / "fixtures" / "hand-in-1.txt").read_text("utf-8"))
        assert (work.name, work.assignment.id) == ("Зоя O'Neil", "ceb8f03f1bf3")
        words = [mark.words for mark in marks_of(work, standings_of(work))]
        assert words == ["try 2: won", "right at try 2", "2 of 8 exercises"]

    def test_with_a_work_of_version_2_is_read_for_ever(self):
        work = read_line((Path(__file__).parent / "fixtures" / "hand-in-2.txt").read_text("utf-8"))
        (reading,) = work.readings.values()
        assert (work.played, work.past, reading.right) == (0, {"a" * 16: 7}, (0, 5))

    @pytest.mark.parametrize("width", [7, 20, 72])
    @pytest.mark.parametrize("between", ["\n", "\r\n> ", "=\n", "\n\n", "\u00ad"])
    def test_survives_any_wrapping(self, width, between):
        wrapped = between.join(textwrap.wrap(LINE, width, break_on_hyphens=False))
        assert read_line(f"Hi miss\n{wrapped.replace('-', '–')}\nthanks") == WORK

    def test_that_a_chat_cut_short_says_so_and_spoils_no_other(self):
        other = write_line(replace(WORK, name="Bo", student="b" * 16))
        results = read_class(f"{LINE[:200]}\nCy: {BEGUN.record}\n{other}")
        assert [row.cause[:25] for row in results.bad_rows] == ["This hand-in is cut short"]
        assert [game.name for game in results] == ["Bo", "Bo", "Cy"]

    def test_with_any_letter_changed_is_refused(self):
        rng = random.Random(1)
        for at in rng.sample(range(LINE.rindex("-") + 1, len(LINE)), 50):
            with pytest.raises(Unreadable, match="damaged"):
                read_line(f"{LINE[:at]}{'b' if LINE[at] == 'a' else 'a'}{LINE[at + 1 :]}")

    def test_cannot_unpack_to_more_than_the_limit(self, monkeypatch):
        bomb = zlib.compress(b" " * 20 * MOST_BYTES)
        monkeypatch.setattr(handin_line.zlib, "compress", lambda *_: bomb)
        with pytest.raises(Unreadable, match="larger than the limit"):
            read_line(write_line(WORK))

    def test_from_a_later_release_is_known_as_such(self):
        with pytest.raises(NewerFormat):
            read_line(LINE.replace("porchwork1", "porchwork2"))
        with pytest.raises(NewerFormat):
            read_work(WORK.to_json().replace('"version":3', '"version":4'))


def test_a_work_with_any_value_spoilt_is_refused_or_still_sound():
    rng = random.Random(3)
    junk = [None, True, -1, 10**30, 1.5, "", "x", "\ud83d", [], {}, [[]], [1, 2, 3], [[1, "m"]]]
    refused = 0
    for _ in range(600):
        holder = fields = json.loads(WORK.to_json())
        key = rng.choice([*fields, *["results"] * 8])
        while isinstance(holder[key], list) and holder[key] and rng.random() < 0.8:
            holder, key = holder[key], rng.randrange(len(holder[key]))
        holder[key] = rng.choice(junk)
        try:
            work = read_work(json.dumps(fields))
            marks_of(work, standings_of(work))
        except Unreadable:
            refused += 1
        else:
            assert read_line(write_line(work)) == work
    assert 400 < refused < 600


class TestReplaying:
    @pytest.mark.parametrize(
        ("record", "cause"),
        [
            (resealed(BEGUN.record, "-m", "-mM"), "not a legal game"),
            (turned(3, deal=15).record, "something else: deal 15"),
            (resealed(turned(3).record, "-d1", "-d3"), "something else"),
            (turned(MOST_MOVES + 1).record, "at most 2,000 moves"),
            (f"{BEGUN.record} and more", "more here than a record"),
            (BEGUN.record[:-1] + "x", "checksum"),
        ],
        ids=range(6),
    )
    @pytest.mark.parametrize("before", [turned(2), BEGUN], ids=["turns", "begun"])
    def test_refuses_what_is_no_game_of_the_deal(self, record, cause, before):
        known = standings_of(work_of("Ada", SET, before))
        with pytest.raises(Unreadable, match=cause):
            standings_of(replace(WORK, tries={DEAL: (Try(1, record),)}), known)

    def test_only_the_new_moves_comes_to_the_same_as_all_of_them(self):
        rng, game, known, replayed = random.Random(5), Game(Deal.numbered(14)), None, 0
        for _ in range(150):
            if game.move_count and rng.random() < 0.1:
                game.undo()
            for _ in range(rng.randrange(3)):
                game.play(rng.choice(game.legal_moves()))
            known = standings_of(work_of("Ada", SET, game), known)
            (standing,) = known[DEAL]
            assert (standing.position, standing.moves) == (game.position, game.move_count)
            replayed += standing.replayed
        assert replayed < 20 * game.move_count

    def test_a_move_home_is_not_taken_for_the_start_of_a_move_to_a_column(self):
        before = next(
            game.after(n)
            for deal in range(1, 30)
            for game in [game_by(four_habits, deal)]
            for n in range(game.move_count)
            if game.moves[n].is_home
            and sum(move.card is game.moves[n].card for move in game.after(n).legal_moves()) > 1
        )
        set_work, card = assignment(before.deal.number), four_habits(before.view).card
        home, column = before.copy(), before.copy()
        home.play(f"{card.code}-f")
        column.play(next(m for m in before.legal_moves() if m.card is card and m.column))
        known = standings_of(work_of("Ada", set_work, home))
        ((standing,),) = standings_of(work_of("Ada", set_work, column), known).values()
        assert standing.position == column.position

    def test_shows_who_only_turns_the_stock_and_who_has_no_move(self):
        def trouble(game):
            work = work_of("Ada", assignment(game.deal.number), game)
            return marks_of(work, standings_of(work))[0].trouble

        lost = (game_by(LAPSES["sends every card home"], deal) for deal in range(1, 40))
        assert trouble(next(game for game in lost if game.stuck)) == "no moves left"
        assert [trouble(turned(n)) for n in (49, 50)] == ["", "only turning the stock"]
