import json
import os
import queue
import sqlite3
import threading
from contextlib import closing

import pytest

from porch_widget.storage.entry import read_entries
from porch_widget.storage.saver import Saver
from tests.storage.tries import begun, keep, listed, notices, shown


@pytest.fixture
def slow_to_commit(monkeypatch):
    monkeypatch.setattr("porch_widget.storage.saver.COMMIT_AFTER", 600)


@pytest.fixture
def quick_to_leave(monkeypatch):
    monkeypatch.setattr("porch_widget.storage.saver.LEAVE_AFTER", 0)


def batches(disk):
    return sorted(disk.folder.glob("porch.move-*.json"))


def moves_in_the_file(disk):
    entries, _ = read_entries(dict(disk.sql("SELECT * FROM entries WHERE key GLOB 'playing:*'")))
    return [entry.moves for entry in entries]


def turned(store, saved, times):
    for _ in range(times):
        saved.game.play("d")
        keep(store, saved)
    return saved


def wait_for_commits(store):
    if thread := store.place._saver._thread:
        thread.join()


def test_moves_wait_for_no_commit_yet_any_other_reader_finds_them(disk, slow_to_commit):
    with disk.open() as store:
        turned(store, begun(moves=0), 5)
        assert len(batches(disk)) == 4
        assert [entry.moves for entry in listed(disk.open())] == [5]
        assert not batches(disk)


def test_moves_reach_the_file_by_themselves_after_a_pause_too(disk, quick_to_leave):
    store, saved = disk.open(), begun(moves=0)
    for moves in (5, 10):
        turned(store, saved, 5)
        wait_for_commits(store)
        assert (batches(disk), moves_in_the_file(disk)) == ([], [moves])


def test_one_thread_commits_move_after_move_and_ends_on_closing():
    commits = queue.SimpleQueue()
    saver = Saver(lambda: commits.put(threading.current_thread()))
    threads = set()
    for _ in range(2):
        saver.commit_soon()
        threads.add(commits.get(timeout=60))
    saver.close()
    assert [thread.is_alive() for thread in threads] == [False]


def test_closing_commits_at_once(disk, slow_to_commit):
    with disk.open() as store:
        turned(store, begun(moves=0), 5)
    assert (batches(disk), moves_in_the_file(disk)) == ([], [5])


@pytest.mark.parametrize("removed", range(4))
def test_batches_that_a_kill_left_after_their_commit_change_nothing(disk, slow_to_commit, removed):
    with disk.open() as store:
        turned(store, begun(moves=0), 5)
        left = {path: path.read_bytes() for path in batches(disk)[removed:]}
    for path, data in left.items():
        path.write_bytes(data)
    assert [entry.moves for entry in listed(disk.open())] == [5]


@pytest.mark.parametrize("torn", [b"", b"\0" * 99, b"\xff{", b"[]", b'{"changes":{"a":1}}'])
def test_a_power_cut_that_tears_the_last_batch_loses_only_that_move(disk, slow_to_commit, torn):
    with disk.open() as store:
        turned(store, begun(moves=0), 5)
        batches(disk)[-1].write_bytes(torn)
        other = disk.open()
        assert (shown(other).game.move_count, notices(other), batches(disk)) == (4, [], [])


def test_a_batch_of_a_newer_release_is_left_untouched(disk):
    keep(disk.open(), begun())
    (disk.folder / "porch.move-1-a.json").write_text(json.dumps({"version": 99}), "utf-8")
    store = disk.open()
    keep(store, begun())
    assert (notices(store), len(batches(disk))) == (["newer"], 1)


def test_a_commit_that_fails_is_told_at_the_next_move_and_loses_nothing(
    disk, monkeypatch, quick_to_leave
):
    monkeypatch.setattr("porch_widget.storage.disk.PATIENCE", 0.05)
    store = disk.open()
    saved = turned(store, begun(moves=0), 1)
    with closing(sqlite3.connect(disk.file)) as other:
        other.execute("BEGIN IMMEDIATE")
        turned(store, saved, 1)
        wait_for_commits(store)
        assert shown(disk.open()).game.move_count == 2
        turned(store, saved, 1)
        assert notices(store) == ["unsaved"]
    turned(store, saved, 1)
    assert (batches(disk), moves_in_the_file(disk)) == ([], [4])


def test_a_batch_is_whole_even_if_the_system_takes_it_in_pieces(disk, slow_to_commit, monkeypatch):
    write = os.write
    with disk.open() as store, monkeypatch.context() as patch:
        patch.setattr(os, "write", lambda file, data: write(file, data[:50]))
        turned(store, begun(moves=0), 3)
        assert len(batches(disk)) == 2
        assert shown(disk.open()).game.move_count == 3


def test_with_no_thread_to_be_had_each_move_is_committed(disk, monkeypatch):
    def refuse(thread):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    turned(disk.open(), begun(moves=0), 3)
    assert (batches(disk), moves_in_the_file(disk)) == ([], [3])
