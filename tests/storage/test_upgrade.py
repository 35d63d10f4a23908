"""Every version that was ever stored opens whole, and version 1's release harms none of them."""

import io
import json
import os
import sqlite3
import subprocess
import sys
import tarfile
from contextlib import closing
from datetime import date
from pathlib import Path

import pytest

from porch_widget.storage import Settings
from tests.storage.places import PREFIX, ROOT, Tab, bundled
from tests.storage.tries import (
    begun,
    exported,
    imported,
    keep,
    listed,
    notices,
    outcomes,
    settings,
    shown,
    won,
)

FIXTURES = Path(__file__).parent / "fixtures"
FIRST_RELEASE = "1a57140"

_OLD_KERNEL = """
import sys
from pathlib import Path
from porch_widget.klondike import Deal, Game
from porch_widget.storage import SavedGame, Settings
from porch_widget.storage.disk import SqliteStore

with SqliteStore(Path(sys.argv[1])) as store:
    saved = store.load("main") or SavedGame(Game(Deal.numbered(815)), id="old")
    for command in sys.stdin:
        saved.game.play("d")
        store.save("main", saved)
        if command == "everything\\n":
            store.abandon(saved)
            store.save_settings(Settings(draw=3))
            store.reset_results()
        print(*(notice.kind for notice in store.take_notices()), flush=True)
"""


def fixture(name):
    return (FIXTURES / name).read_text(encoding="utf-8")


def rows_of_version_1():
    rows = json.loads(fixture("browser-1.json"))
    return {key.removeprefix(PREFIX): text for key, text in rows.items() if "version" not in key}


def assert_opens_whole(store):
    assert settings(store) == Settings(draw=3, scoring="vegas", left_handed=True)
    today = shown(store, "today")
    assert (today.game.move_count, today.daily, today.seconds) == (12, date(2026, 3, 1), 42.5)
    assert (shown(store).game.won, today.grade) == (True, "gentle")
    by_id = {entry.id: entry for entry in listed(store)}
    assert {id: (entry.status, entry.game is None) for id, entry in by_id.items()} == {
        "first": ("won", False),
        "second": ("lost", True),
        "third": ("playing", False),
    }
    for result in json.loads(fixture("export-1.json"))["results"]:
        entry = by_id[result["id"]]._asdict()
        assert result.items() <= {**entry, "ended": entry["played"]}.items()
    assert (len(listed(store)), notices(store)) == (3, [])


def test_rows_of_version_1_open_whole(place):
    place.put_version_1(rows_of_version_1())
    assert_opens_whole(place.open())
    assert Tab(place, "2026-03-01", deal="today").table.move_count == 12
    assert imported(place.open(), fixture("export-1.json")) == (2, 0, 0, 0, 0)
    assert_opens_whole(place.open())


def test_rows_of_version_2_open_whole(place):
    place.open().backend.write(json.loads(fixture("rows-2.json")))
    assert_opens_whole(place.open())
    assert exported(place.open()) == fixture("export-3.json")


@pytest.mark.parametrize("version", [2, 3])
def test_an_export_of_each_version_opens_whole(store, version):
    imported(store, fixture(f"export-{version}.json"))
    games = json.loads(exported(store))["games"]
    for game, expected in zip(games, json.loads(fixture("export-3.json"))["games"], strict=True):
        assert game == expected | ({"slots": []} if version == 2 else {})


def test_a_game_of_version_2_comes_to_know_how_its_deal_was_picked(place):
    place.open().backend.write(json.loads(fixture("rows-2.json")))
    assert [entry.game.selection for entry in listed(place.open()) if entry.game] == [
        None,
        "gentle",
    ]


def test_a_game_of_version_2_that_is_undone_is_not_doubled_by_its_old_export(place):
    place.open().backend.write(json.loads(fixture("rows-2.json")))
    Tab(place, "2026-03-01", deal="today").send("undo").ask("import", text=fixture("export-2.json"))
    assert [entry.moves for entry in listed(place.open()) if entry.id == "third"] == [11]


def test_a_browsers_database_of_version_2_opens_whole(browser):
    rows = json.loads(fixture("rows-2.json"))
    browser.chromium.evaluate(
        """async (rows) => {
          const opened = indexedDB.open("porch-widget", 2);
          opened.onupgradeneeded = () => {
            const table = opened.result.createObjectStore("entries", { keyPath: "key" });
            table.createIndex("age", "age");
            for (const [key, text] of Object.entries(rows)) table.put({ key, text });
          };
          (await done(opened)).close();
        }""",
        rows,
    )
    assert_opens_whole(browser.open())


def test_a_sites_marks_in_the_browser_become_exercises_done(browser):
    marks = '{"version":1,"done":2,"of":8,"right":[0,4]}'
    browser.call("local", {"porch-site:lesson:1-rules": marks, "porch-site:lesson:own": marks})
    browser.open()
    assert list(browser.rows()) == ["exercise:home", "exercise:king"]


@pytest.mark.parametrize("last", [None, b"", b"\xff{", b"[]", b'{"changes":{"a":1}}'])
def test_the_batches_that_version_2_left_are_taken_in_as_far_as_they_are_whole(disk, last):
    disk.folder.mkdir()
    with closing(sqlite3.connect(disk.file)) as database:
        database.executescript(fixture("disk-2.sql"))
    for name, batch in json.loads(fixture("batches-2.json")).items():
        (path := disk.folder / name).write_text(json.dumps(batch), encoding="utf-8")
    if last is not None:
        path.write_bytes(last)
    (disk.folder / "porch.writer").touch()
    store = disk.open()
    assert [entry.moves for entry in listed(store) if entry.id == "third"] == [
        16 - (last is not None)
    ]
    assert (notices(store), {path.suffix for path in disk.folder.iterdir()}) == (
        [],
        {".sqlite3", ".lock"},
    )


def test_a_batch_of_a_newer_release_is_left_untouched(disk):
    keep(disk.open(), begun())
    (batch := disk.folder / "porch.move-1-a.json").write_text('{"version": 99}', "utf-8")
    store = disk.open()
    keep(store, begun())
    assert (notices(store), batch.exists()) == (["newer", "unsaved"], True)


@pytest.mark.parametrize("version", [1, 2, 3])
def test_a_file_of_each_version_opens_whole(disk, version):
    disk.folder.mkdir()
    with closing(sqlite3.connect(disk.file)) as database:
        database.executescript(fixture(f"disk-{version}.sql"))
    assert_opens_whole(disk.open())


def test_a_locked_file_of_version_1_can_still_be_read(disk, monkeypatch):
    monkeypatch.setattr("porch_widget.storage.disk.LOCK_WAIT", 0.05)
    disk.put_version_1(rows_of_version_1())
    with closing(sqlite3.connect(disk.file)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert shown(disk.open(), "today").game.move_count == 12


@pytest.mark.parametrize("key", ["settings", "game:other", "result:x:won"])
def test_a_damaged_row_of_version_1_is_kept_aside(place, key):
    place.put_version_1({**rows_of_version_1(), key: "[1,2]", "damaged:1": "earlier"})
    store = place.open()
    assert (len(listed(store)), notices(store), notices(place.open())) == (3, ["damaged"], [])
    aside = {text for name, text in place.rows().items() if name.startswith("damaged:")}
    assert aside == {"earlier", f'["{key}","[1,2]"]'}


def test_a_table_tells_of_damage_found_while_it_was_loading(place):
    place.put_version_1({"game:today": "{"})
    assert "could not be read" in Tab(place, deal="today").note


def test_a_browser_keeps_version_1_until_its_upgrade_is_written(browser):
    browser.put_version_1(rows_of_version_1())
    browser.call("fail", "full")
    assert shown(browser.open(), "today").game.move_count == 12
    assert len(browser.call("local")) == 6
    browser.call("fail", None)
    assert_opens_whole(browser.open())
    assert browser.call("local") == {f"{PREFIX}version": "3"}


@pytest.fixture(scope="module")
def first_release(tmp_path_factory):
    command = ["git", "archive", FIRST_RELEASE, "porch_widget", "js/storage.ts"]
    archive = subprocess.run(command, cwd=ROOT, capture_output=True)
    if archive.returncode:
        pytest.skip(f"this checkout's history does not reach the release {FIRST_RELEASE}")
    folder = tmp_path_factory.mktemp("first-release")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        for member in filter(tarfile.TarInfo.isfile, files):
            (path := folder / member.name).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(files.extractfile(member).read())
    return folder


def old_python(release, code, *arguments):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    environment = {**os.environ, "PYTHONPATH": str(release)}
    command = [sys.executable, "-c", code, *arguments]
    return subprocess.Popen(command, cwd=release, env=environment, **pipes)


def test_the_first_release_changes_no_byte_of_a_later_file(disk, first_release):
    keep(disk.open(), won())
    before = disk.file.read_bytes()
    with old_python(first_release, _OLD_KERNEL, disk.folder) as old:
        assert old.communicate("everything\n")[0].split() == ["newer"]
    assert disk.file.read_bytes() == before


def test_a_kernel_of_the_first_release_may_be_open_during_the_upgrade(disk, first_release):
    with old_python(first_release, _OLD_KERNEL, disk.folder) as old:
        print("move", file=old.stdin, flush=True)
        assert old.stdout.readline() == "\n"
        store = disk.open()
        saved = shown(store)
        saved.game.play("AD-f")
        keep(store, saved)
        assert old.communicate("everything\n")[0].split() == ["newer"]
    assert (shown(store).game.record, outcomes(store)) == (saved.game.record, [("old", "playing")])
    assert (notices(store), disk.sql("PRAGMA journal_mode")) == ([], [("delete",)])


def test_a_page_of_the_first_release_leaves_a_later_store_alone(browser, first_release):
    keep(browser.open(), begun())
    before = browser.rows(), browser.call("local")
    script = bundled((first_release / "js/storage.ts").read_text(encoding="utf-8"), "old")
    faults = browser.chromium.evaluate(f"""() => {{ {script}
      const write = {{ type: "write", entries: {{ "game:main": "{{}}" }} }};
      const replies = [old.opening(), old.answer(write), old.answer({{ type: "reset" }})];
      return replies.map((reply) => reply.fault);
    }}""")
    assert (faults, (browser.rows(), browser.call("local"))) == (["newer"] * 3, before)


def test_the_first_release_asks_for_an_upgrade_to_read_an_export_of_version_2(first_release):
    code = """import sys, porch_widget.storage.results as results
try: results.read_export(sys.stdin.read())
except ValueError as error: print(error)"""
    with old_python(first_release, code) as old:
        assert "Upgrade porch-widget" in old.communicate(fixture("export-2.json"))[0]
