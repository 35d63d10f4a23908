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

from porch_widget.storage import Settings, results
from porch_widget.storage.tasks import finish
from tests.storage.places import PREFIX, ROOT, Tab, bundled
from tests.storage.tries import begun, keep, listed, notices, outcomes, settings, shown, won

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
    assert finish(results.import_games(place.open(), fixture("export-1.json"))) == (2, 0, 0)
    assert_opens_whole(place.open())


def test_rows_of_version_2_open_whole(place):
    place.open().place.write(json.loads(fixture("rows-2.json")))
    assert_opens_whole(place.open())
    assert finish(results.export_games(place.open())) == fixture("export-2.json")


@pytest.mark.parametrize("version", [1, 2])
def test_a_file_of_each_version_opens_whole(disk, version):
    disk.folder.mkdir()
    with closing(sqlite3.connect(disk.file)) as database:
        database.executescript(fixture(f"disk-{version}.sql"))
    assert_opens_whole(disk.open())


def test_a_locked_file_of_version_1_can_still_be_read(disk, monkeypatch):
    monkeypatch.setattr("porch_widget.storage.disk.PATIENCE", 0.05)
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
    assert browser.call("local") == {f"{PREFIX}version": "2"}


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


def test_the_first_release_changes_no_byte_of_a_file_of_version_2(disk, first_release):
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


def test_a_page_of_the_first_release_leaves_version_2_alone(browser, first_release):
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
