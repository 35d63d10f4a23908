import asyncio
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from porch_widget import Deal, Game
from porch_widget.hosting.classroom import live_class as rolls
from porch_widget.hosting.classroom.class_file import ClassFile, NotSaved
from porch_widget.hosting.classroom.register import MESSAGES
from porch_widget.klondike import Unreadable
from tests.classroom.pupils import assignment, work_of
from tests.hosting.classroom.room import BEGUN, SET, WON, Room, refusal


def test_nobody_writes_over_another_under_their_name_or_their_id(room):
    ada = room.play("first", "Ada", WON)
    room.play("second", "Ada", BEGUN, revision=9)
    with pytest.raises(Unreadable, match="another student's"):
        room.say("second", "Ada", replace(work_of("Ada", SET, revision=99), student=ada))
    assert room.rows("name") == [("Ada",), ("Ada (2)",)]
    assert room.records() == [[WON.record], [BEGUN.record]]


def test_a_message_that_comes_late_undoes_nothing_and_is_given_the_later_work(room):
    room.play("s", "Ada", WON, revision=5)
    room.play("s", "Ada", BEGUN, revision=4)
    assert room.records() == [[WON.record]]
    assert WON.record in room.answer["later"]


def test_a_restart_keeps_the_key_the_order_the_work_and_who_was_removed(room):
    for number in range(12):
        room.play(f"s{number}", f"Pupil {number}", BEGUN.after(number))
    room.live_class.register.remove(room.member("Pupil 3"))
    room.live_class.lock(True)
    before = (
        room.live_class.key,
        room.live_class.notice(),
        room.rows("name", "marks"),
        room.records(),
    )
    room.restart()
    assert (
        room.live_class.key,
        room.live_class.notice(),
        room.rows("name", "marks"),
        room.records(),
    ) == before
    assert refusal(room.say, "s3", "Pupil 3") == "removed"
    assert refusal(room.say, "new", "Late") == "locked"


def test_a_class_file_of_version_1_opens_for_ever(tmp_path):
    with closing(sqlite3.connect(tmp_path / "old")) as old:
        old.executescript((Path(__file__).parent / "fixtures" / "class-1.sql").read_text("utf-8"))
    room = Room(tmp_path / "old")
    with closing(room.class_file):
        assert room.rows("name", "status", "marks") == [("Зоя", "handed-in", [("done", "won", 1)])]
        assert room.say("secret", "Зоя") == room.rows("id")[0][0]
        assert refusal(room.say, "removed", "Bo") == "removed"
        before = room.rows("code"), room.records()
        room.restart()
        assert (room.rows("code"), room.records()) == before
    room.class_file.close()


def test_a_class_file_of_version_2_opens_for_ever(tmp_path):
    with closing(sqlite3.connect(tmp_path / "old")) as old:
        old.executescript((Path(__file__).parent / "fixtures" / "class-2.sql").read_text("utf-8"))
    room = Room(tmp_path / "old")
    with closing(room.class_file):
        assert room.rows("name", "formerly", "marks") == [("Зоя", ["Zo"], [("done", "won", 1)])]
        room.enter("new", "BKT-4R7")
        room.say("home", "Зоя")
        assert (len(room.rows("id")), room.records()) == (1, [[BEGUN.record], [WON.record]])


def test_new_work_keeps_the_old_and_still_takes_what_was_on_its_way(room):
    room.play("s", "Ada", BEGUN)
    room.live_class.set_work(assignment("15").query)
    room.play("s", "Ada", WON, revision=2)
    assert (room.records(), room.records(SET)) == ([[]], [[WON.record]])
    with pytest.raises(Unreadable, match="not set in this class"):
        room.play("s", "Ada", WON, set_work=assignment("14,16"))


@pytest.mark.parametrize("whole_class", [False, True])
def test_what_is_removed_or_erased_leaves_no_trace_on_the_disk(room, whole_class):
    for revision in range(1, 30):
        room.play("s", "Wilhelmina", WON.after(revision), revision)
        room.now += 1
        asyncio.run(room.class_file.flush())
    old = room.live_class.id
    assert b"Wilhelmina" in room.path.read_bytes()
    room.live_class.erase() if whole_class else room.live_class.register.remove(
        room.member("Wilhelmina")
    )
    asyncio.run(room.class_file.flush())
    on_disk = b"".join(path.read_bytes() for path in room.path.parent.glob("class.*"))
    assert b"Wilhelmina" not in on_disk
    assert b"porch1-" not in on_disk
    cause = refusal(room.say, "s", "Wilhelmina", **{"class": old})
    assert (cause, room.rows("name")) == ("ended" if whole_class else "removed", [])


def test_the_board_says_who_is_stuck_idle_away_or_done(room):
    circling = Game(Deal.numbered(14))
    for _ in range(50):
        circling.play("d")
    room.play("1", "Idle", BEGUN)
    room.play("2", "Gone", BEGUN)
    room.play("3", "Done", WON, handed_in=True)
    room.play("4", "Reader", BEGUN)
    for room.now in range(10, 71, 10):
        room.say("1", "Idle")
        room.say("4", "Reader", active=True)
    room.play("5", "Round", circling)
    room.play("6", "Winner", WON)
    room.say("7", "Closed", leaving=True)
    assert room.rows("status", "why") == [
        ("idle", "for 1 min"),
        ("away", ""),
        ("handed-in", ""),
        ("working", ""),
        ("stuck", "Deal 14: only turning the stock"),
        ("finished", ""),
        ("away", ""),
    ]


class TestLimits:
    def test_on_one_students_messages_holds_up_no_other(self, room):
        for _ in range(MESSAGES[0]):
            room.say("s", "Ada")
        assert refusal(room.say, "s", "Ada") == "busy"
        room.say("other", "Bo")
        room.now += 1
        room.say("s", "Ada")

    def test_counts_the_moves_that_had_to_be_replayed(self, room):
        game = Game(Deal.numbered(14))
        for _ in range(2000):
            game.play("d")
        for revision in range(1, 5):
            room.play("s", "Ada", game.after(2000 - revision), revision)
        assert refusal(room.say, "s", "Ada") == "busy"

    def test_on_joining_and_on_the_size_of_the_class(self, room):
        for number in range(rolls.JOINS[0]):
            room.say(str(number), "A")
        assert refusal(room.say, "more", "A") == "busy"
        for number in range(rolls.JOINS[0], rolls.MOST_STUDENTS):
            room.say(str(number), "A", address=str(number))
        assert refusal(room.say, "more", "A", address="elsewhere") == "full"
        room.say("1", "A")


class TestTheFile:
    def test_keeps_what_it_could_not_write_until_it_can(self, room):
        room.class_file._database.execute("PRAGMA query_only = ON")
        room.play("s", "Ada", WON)
        for _ in range(2):
            with pytest.raises(NotSaved):
                asyncio.run(room.class_file.flush())
        room.class_file._database.execute("PRAGMA query_only = OFF")
        room.restart()
        assert room.records() == [[WON.record]]

    def test_acknowledges_all_who_were_waiting_with_one_write(self, room, monkeypatch):
        class_file, batches, seen = room.class_file, [], []
        monkeypatch.setattr(class_file, "_write", batches.append)

        async def student(name):
            for move in range(3):
                class_file.put(name, str(move))
                await class_file.flush()
                seen.append(any(batch.get(name) == str(move) for batch in batches))

        async def lesson():
            await asyncio.gather(*map(student, map(str, range(50))))

        asyncio.run(lesson())
        assert (len(batches), seen) == (3, [True] * 150)

    def test_is_held_by_one_server_at_a_time(self, room):
        room.restart()
        with pytest.raises(OSError, match="another porch class"):
            ClassFile(room.path)

    @pytest.mark.parametrize("kind", ["text", "another database", "newer"])
    def test_that_is_not_ours_is_left_untouched(self, tmp_path, kind):
        path = tmp_path / "file"
        if kind == "text":
            path.write_text("Dear diary\n" * 100)
        else:
            if kind == "newer":
                ClassFile(path).close()
            with closing(sqlite3.connect(path)) as other:
                other.executescript("CREATE TABLE mine (a); PRAGMA user_version = 3")
        before = path.read_bytes()
        with pytest.raises(Unreadable, match=r"untouched|newer release"):
            ClassFile(path)
        assert path.read_bytes() == before

    def test_with_one_damaged_row_gives_the_others(self, room):
        ada = room.play("1", "Ada", WON)
        room.play("2", "Bo", BEGUN)
        room.class_file.put(f"work:{ada}:{SET.id}", "{")
        room.restart()
        assert room.records() == [[], [BEGUN.record]]
