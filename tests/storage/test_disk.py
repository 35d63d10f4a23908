import os
import random
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from porch_widget.storage import Store, open_store, results
from porch_widget.storage.backend import NotWritten
from porch_widget.storage.coroutines import finish
from porch_widget.storage.database import connect
from porch_widget.storage.disk import Disk, data_folder
from porch_widget.storage.exercises import mark_done
from porch_widget.storage.rows import VERSION
from porch_widget.trainer.tries import Try
from tests.storage.tries import begun, keep, listed, notices, outcomes, shown, won

HERE = Path(__file__).parent
posix_only = pytest.mark.skipif(os.name != "posix", reason="uses POSIX limits and permissions")


def kernel(job, folder):
    """A process that does one of the jobs in kernel.py, once it has been sent a line."""
    command = [sys.executable, "-m", "tests.storage.kernel", job, folder]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    process = subprocess.Popen(command, cwd=HERE.parents[1], **pipes)
    assert process.stdout.readline() == "ready\n"
    return process


def go(process):
    print(file=process.stdin, flush=True)


def kept_aside(disk):
    return list(disk.folder.glob("damaged-*.sqlite3"))


@pytest.mark.parametrize("kills", [5, pytest.param(200, marks=pytest.mark.slow)])
def test_a_kill_loses_at_most_the_move_being_saved(disk, kills):
    chance = random.Random(1)
    for _ in range(kills):
        with kernel("move", disk.folder) as process:
            go(process)
            saves = [process.stdout.readline() for _ in range(chance.randint(1, 40))]
            process.kill()
            last_saved = int([*saves, *process.stdout][-1])
        with disk.open() as store:
            assert shown(store).game.move_count in (last_saved, last_saved + 1)
            assert notices(store) == []
    assert disk.sql("PRAGMA integrity_check") == [("ok",)]


@pytest.mark.parametrize("damaged", [False, True])
def test_eight_kernels_finishing_games_at_once_lose_no_result(disk, damaged):
    if damaged:
        disk.folder.mkdir()
        disk.file.write_bytes(b"not a database" * 500)
    with ExitStack() as stack:
        processes = [stack.enter_context(kernel("win", disk.folder)) for _ in range(8)]
        for process in processes:
            go(process)
        told = "".join(process.stdout.read() for process in processes).split()
    assert len(outcomes(disk.open())) == 8 * 25
    assert (told, len(kept_aside(disk))) == (["damaged"] * damaged, damaged)


@pytest.mark.parametrize(
    "spoil", [lambda data: b"\xff" * 999, lambda data: data[:5000], lambda data: b""]
)
def test_a_damaged_file_is_kept_aside_and_saving_starts_again(disk, spoil):
    with disk.open() as store:
        keep(store, begun())
    disk.file.write_bytes(spoilt := spoil(disk.file.read_bytes()))
    store = disk.open()
    shown(store)
    keep(store, won(id="after"))
    (notice,), (aside,) = store.backend.take_notices(), kept_aside(disk)
    assert (notice.kind, aside.read_bytes()) == ("damaged", spoilt)
    assert str(aside) in notice.text
    assert outcomes(disk.open()) == [("after", "won")]


def test_saving_starts_again_when_every_file_in_the_folder_is_damaged(disk):
    with disk.open() as store:
        keep(store, begun())
    for path in (*disk.folder.iterdir(), Path(f"{disk.file}-wal"), Path(f"{disk.file}-shm")):
        path.write_bytes(b"\xff" * 999)
    store = disk.open()
    keep(store, won(id="after"))
    assert (notices(store), outcomes(disk.open())) == (["damaged"], [("after", "won")])


def fill(disk, games):
    changes = {entry.key: entry.to_json() for entry in (won().entry() for _ in range(games))}
    disk.open().backend.write(changes)


def spoil_pages(data):
    """One in eight, beginning with the header and the root of the table."""
    pages = [data[start : start + 4096] for start in range(0, len(data), 4096)]
    return b"".join(b"\xff" * 4096 if n % 16 < 2 else page for n, page in enumerate(pages))


@pytest.mark.parametrize(
    ("spoil", "least"), [(lambda data: data[:-4096], 770), (spoil_pages, 600)], ids=["cut", "holes"]
)
def test_what_can_be_read_of_a_damaged_file_is_carried_over(disk, spoil, least):
    fill(disk, 800)
    disk.file.write_bytes(spoil(disk.file.read_bytes()))
    store, bystander = disk.open(), disk.open()
    assert (least < len(outcomes(store)) <= 800, notices(store)) == (True, ["damaged"])
    keep(bystander, won(id="later"))
    assert (outcomes(store)[-1], notices(bystander)) == (("later", "won"), [])


def test_a_rescue_brings_back_every_kind_of_row_however_long(disk):
    fill(disk, 100)
    store = disk.open()
    store.save_settings({"draw": 3, "felt": "blue", "passes": None})
    for n in range(500):
        store.backend.write(Try(n, "dig-deep-1", "dig-deep", 991, True).as_row())
    mark_done(store.backend, "home")
    finish(results.reset(store))
    keep(store, begun(moves=3000))
    before = disk.rows()
    assert max(map(len, before.values())) > 3000
    spoilt = 4096 + 12  # The first page, and the heading of the table's root, which is the second.
    disk.file.write_bytes(b"\xff" * spoilt + disk.file.read_bytes()[spoilt:])
    store = disk.open()
    assert (len(outcomes(store)), notices(store), disk.rows()) == (101, ["damaged"], before)


def test_each_commit_waits_for_the_disk_itself(disk, monkeypatch):
    said = []

    def spying(*arguments):
        database = connect(*arguments)
        database.set_trace_callback(said.append)
        return database

    store, saved = disk.open(), keep(disk.open(), begun())
    monkeypatch.setattr("porch_widget.storage.disk.connect", spying)
    for moves in (6, 7, 8):
        said.clear()
        saved.game.play("d")
        keep(store, saved)
        assert {"PRAGMA synchronous = EXTRA", "PRAGMA fullfsync = ON", "COMMIT"} <= set(said)
        ((text,),) = disk.sql("SELECT value FROM entries WHERE key GLOB 'playing:*'")
        assert saved.game.record in text and saved.game.move_count == moves


def test_a_rescue_brings_back_no_earlier_line(disk):
    store, saved = disk.open(), begun(moves=0)
    for _ in range(20):
        saved.game.play("d")
        keep(store, saved)
    store.backend.close()
    disk.file.write_bytes(b"\xff" * 100 + disk.file.read_bytes()[100:])
    assert [entry.moves for entry in listed(disk.open())] == [20]


def test_results_of_version_1_are_rescued_from_a_file_that_is_cut_short(disk):
    ids = [f"{random.Random(number).getrandbits(64):016x}" for number in range(800)]
    result = '[1798172544.2,"{}",7,null,1,null,null,2,30,95.0,null]'
    disk.put_version_1({f"result:{id}:lost": result.format(id) for id in ids})
    disk.file.write_bytes(disk.file.read_bytes()[:-4096])
    assert 750 < len(outcomes(disk.open())) < 800


def test_a_damaged_file_that_may_not_be_replaced_is_mended_where_it_lies(disk, monkeypatch):
    def held_open(path, target):
        raise PermissionError(13, "The file is being used by another process")

    fill(disk, 800)
    disk.file.write_bytes(spoilt := disk.file.read_bytes()[:-4096])
    monkeypatch.setattr(Path, "replace", held_open)
    with closing(sqlite3.connect(disk.file)):
        store = disk.open()
        assert (len(outcomes(store)) > 770, notices(store)) == (True, ["damaged"])
    assert [aside.read_bytes() for aside in kept_aside(disk)] == [spoilt]
    assert disk.sql("PRAGMA integrity_check") == [("ok",)]


def test_bytes_that_are_no_text_spoil_only_their_row(disk):
    keep(disk.open(), won(id="sound"))
    disk.sql("INSERT INTO entries VALUES ('playing:x', CAST(x'ff' AS TEXT)), ('playing:y', x'00')")
    store = disk.open()
    assert (outcomes(store), notices(store)) == ([("sound", "won")], ["damaged"])


def test_a_newer_file_keeps_every_byte(disk):
    disk.folder.mkdir()
    disk.set_version(VERSION + 1)
    before = disk.file.read_bytes()
    with disk.open() as store:
        keep(store, won())
    assert (disk.file.read_bytes(), notices(store)) == (before, ["newer", "unsaved"])


def test_a_folder_that_cannot_be_made_gives_one_notice_and_is_tried_again(disk):
    disk.folder.write_text("a file is in the way", encoding="utf-8")
    store = disk.open()
    keep(store, won(id="held"))
    keep(store, begun(id="too"))
    assert (len(outcomes(store)), notices(store)) == (2, ["unsaved"])
    disk.folder.unlink()
    keep(store, begun(moves=0))
    assert (outcomes(disk.open()), notices(store)) == ([("held", "won"), ("too", "playing")], [])


def test_a_stuck_lock_refuses_a_reset_and_closing_saves_what_was_held(disk, monkeypatch):
    monkeypatch.setattr("porch_widget.storage.disk.LOCK_WAIT", 0.05)
    store = disk.open()
    keep(store, won(id="before"))
    with closing(sqlite3.connect(disk.file)) as other:
        other.execute("BEGIN IMMEDIATE")
        keep(store, won(id="held"))
        with pytest.raises(NotWritten, match="locked"):
            finish(results.reset(store))
        assert len(listed(store)) == 2
        assert notices(store) == ["unsaved"]
    store.backend.close()
    figures = finish(results.statistics(disk.open()))["draws"]["1"]
    assert (notices(store), figures["won"]) == ([], 2)


@posix_only
def test_a_full_disk_gives_one_notice_and_loses_nothing_once_there_is_room(disk):
    with kernel("fill", disk.folder) as process:
        assert process.communicate("\n")[0].split() == ["unsaved"]
    assert (len(outcomes(disk.open())), kept_aside(disk)) == (25, [])


@posix_only
def test_a_read_only_folder_still_resumes_and_gives_one_notice():
    # Not under tmp_path, which the unprivileged user that stands in for root could not enter.
    with tempfile.TemporaryDirectory() as name:
        with Store(Disk(Path(name))) as store:
            keep(store, begun(moves=3))
        for path in (*Path(name).iterdir(), Path(name)):
            path.chmod(0o555)
        with kernel("resume", name) as process:
            assert process.communicate("\n")[0].split() == ["3", "4", "unsaved"]


def test_the_file_has_a_journal_that_is_safe_on_a_network(disk):
    disk.put_version_1({})
    keep(disk.open(), begun())
    assert disk.sql("PRAGMA journal_mode") == [("delete",)]


def test_a_notebook_saves_in_porch_home(tmp_path, monkeypatch):
    monkeypatch.setenv("PORCH_HOME", str(tmp_path))
    with open_store(print) as store:
        keep(store, begun())
    assert (tmp_path / "porch.sqlite3").is_file()


def test_without_porch_home_the_folder_is_the_platforms(monkeypatch):
    monkeypatch.delenv("PORCH_HOME", raising=False)
    assert data_folder().is_absolute()
    assert data_folder().name == "porch-widget"


@pytest.mark.parametrize("mark", ["SERVER_SOFTWARE", "VOILA_KERNEL_ID", "VOILA_PREHEAT"])
def test_under_voila_the_disk_is_never_used(monkeypatch, mark):
    monkeypatch.setenv(mark, "voila/0.5.13")
    assert open_store(print).backend.in_browser
    assert not open_store(print, save=False).backend.in_browser
