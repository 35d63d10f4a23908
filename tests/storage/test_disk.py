import os
import random
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from porch_widget.storage import BrowserStore, MemoryStore, open_store
from porch_widget.storage.disk import SqliteStore, data_folder
from tests.storage.tries import begun, notices, outcomes, won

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
            saves = [process.stdout.readline() for _ in range(chance.randint(1, 200))]
            process.kill()
            last_saved = int([*saves, *process.stdout][-1])
        with SqliteStore(disk.folder) as store:
            assert store.load("main").game.move_count in (last_saved, last_saved + 1)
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


@pytest.mark.parametrize("spoil", [lambda data: b"\xff" * 999, lambda data: data[:5000]])
def test_a_damaged_file_is_kept_aside_and_saving_starts_again(disk, spoil):
    with disk.open() as store:
        store.save("main", begun())
    disk.file.write_bytes(spoilt := spoil(disk.file.read_bytes()))
    store = disk.open()
    store.load("main")
    store.save("main", won(id="after"))
    (notice,), (aside,) = store.take_notices(), kept_aside(disk)
    assert (notice.kind, aside.read_bytes()) == ("damaged", spoilt)
    assert str(aside) in notice.text
    assert outcomes(disk.open()) == [("after", True)]


def test_saving_starts_again_when_every_file_in_the_folder_is_damaged(disk):
    with disk.open() as store:
        store.save("main", begun())
    for path in (*disk.folder.iterdir(), Path(f"{disk.file}-wal"), Path(f"{disk.file}-shm")):
        path.write_bytes(b"\xff" * 999)
    store = disk.open()
    store.save("main", won(id="after"))
    assert (notices(store), outcomes(disk.open())) == (["damaged"], [("after", True)])


def test_what_can_be_read_of_a_damaged_file_is_carried_over(disk):
    with disk.open() as store:
        for number in range(500):
            store.save("main", won(id=f"{number:03}"))
    data = disk.file.read_bytes()
    page = data.rindex(b"result:250") // 4096 * 4096
    disk.file.write_bytes(data[:page] + b"\xff" * 4096 + data[page + 4096 :])
    store, bystander = disk.open(), disk.open()
    assert bystander.load("main").id == "499"
    assert 440 < len(outcomes(store)) < 500
    assert (store.load("main").id, notices(store)) == ("499", ["damaged"])
    bystander.save("main", won(id="later"))
    assert ("later", True) in outcomes(store)


def test_bytes_that_are_no_text_spoil_only_their_entry(disk):
    disk.open().save("main", won(id="sound"))
    disk.sql("INSERT INTO entries VALUES ('result:x', CAST(x'ff' AS TEXT)), ('result:y', x'00')")
    store = disk.open()
    assert (outcomes(store), notices(store)) == ([("sound", True)], ["damaged"])


def test_a_newer_file_keeps_every_byte(disk):
    disk.folder.mkdir()
    disk.set_version(2)
    before = disk.file.read_bytes()
    with disk.open() as store:
        store.save("main", won())
    assert (disk.file.read_bytes(), notices(store)) == (before, ["newer"])


def test_a_folder_that_cannot_be_made_gives_one_notice_and_is_tried_again(disk):
    disk.folder.write_text("a file is in the way", encoding="utf-8")
    store = disk.open()
    store.save("main", won(id="held"))
    store.save("main", begun())
    assert (outcomes(store), notices(store)) == ([("held", True)], ["unsaved"])
    disk.folder.unlink()
    store.save("main", begun())
    assert outcomes(disk.open()) == [("held", True)]


def test_a_stuck_lock_gives_one_notice_and_closing_saves_what_was_held(disk, monkeypatch):
    monkeypatch.setattr("porch_widget.storage.disk.PATIENCE", 0.05)
    store = disk.open()
    store.load("main")
    with closing(sqlite3.connect(disk.file)) as other:
        other.execute("BEGIN IMMEDIATE")
        store.save("main", won(id="held"))
    store.close()
    assert (notices(store), outcomes(disk.open())) == (["unsaved"], [("held", True)])


@posix_only
def test_a_full_disk_gives_one_notice_and_loses_nothing_once_there_is_room(disk):
    with kernel("fill", disk.folder) as process:
        assert process.communicate("\n")[0].split() == ["unsaved"]
    assert (len(outcomes(disk.open())), kept_aside(disk)) == (25, [])


@posix_only
def test_a_read_only_folder_still_resumes_and_gives_one_notice():
    # Not under tmp_path, which the unprivileged user that stands in for root could not enter.
    with tempfile.TemporaryDirectory() as name:
        with SqliteStore(Path(name)) as store:
            store.save("main", begun(moves=3))
        for path in (*Path(name).iterdir(), Path(name)):
            path.chmod(0o555)
        with kernel("resume", name) as process:
            assert process.communicate("\n")[0].split() == ["3", "4", "unsaved"]


def test_a_file_of_version_1_is_read_for_ever(disk):
    disk.folder.mkdir()
    with closing(sqlite3.connect(disk.file)) as database:
        database.executescript((HERE / "fixtures" / "disk-1.sql").read_text(encoding="utf-8"))
    store = disk.open()
    assert (store.load("today").game.move_count, store.load_settings().draw) == (12, 3)
    assert (outcomes(store), notices(store)) == ([("first", True), ("second", False)], [])


def test_a_notebook_saves_in_porch_home(tmp_path, monkeypatch):
    monkeypatch.setenv("PORCH_HOME", str(tmp_path))
    with open_store(print) as store:
        store.save("main", begun())
    assert (tmp_path / "porch.sqlite3").is_file()


def test_without_porch_home_the_folder_is_the_platforms(monkeypatch):
    monkeypatch.delenv("PORCH_HOME", raising=False)
    assert data_folder().is_absolute()
    assert data_folder().name == "porch-widget"


@pytest.mark.parametrize("mark", ["SERVER_SOFTWARE", "VOILA_KERNEL_ID", "VOILA_PREHEAT"])
def test_under_voila_the_disk_is_never_used(monkeypatch, mark):
    monkeypatch.setenv(mark, "voila/0.5.13")
    assert isinstance(open_store(print), BrowserStore)
    assert isinstance(open_store(print, save=False), MemoryStore)
