"""Saving where only Windows differs: a home on a network path, and a file that is held open."""

import sys
import uuid

import pytest

from tests.storage.places import Folder
from tests.storage.tries import outcomes, won
from tests.windows.wine import Wine

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform != "linux", reason="Wine is set up only on Linux"),
]

PLAY = """
from porch_widget import Table, history
table = Table(deal=815, save="lesson")
table.play("d")
print(table.move_count, len(history()))
"""
HOLD_OPEN = """
import os, sqlite3
database = sqlite3.connect(os.path.join(os.environ["PORCH_HOME"], "porch.sqlite3"))
print("open", flush=True)
input()
"""


@pytest.fixture(scope="module")
def wine():
    return Wine()


def test_games_are_saved_in_a_home_on_a_network_path(wine, tmp_path):
    # Wine's way of giving a local folder a network path.
    share = wine.prefix / "dosdevices" / "unc" / "school" / uuid.uuid4().hex
    share.parent.mkdir(parents=True, exist_ok=True)
    share.symlink_to(tmp_path)
    try:
        home = {"PORCH_HOME": rf"\\school\{share.name}\porch"}
        printed = [wine.python("-c", PLAY, env=home)[0].split() for _ in range(2)]
    finally:
        share.unlink()
    assert printed == [[b"1", b"1"], [b"2", b"1"]]
    assert Folder(tmp_path / "porch").sql("PRAGMA journal_mode") == [("delete",)]


def test_a_damaged_store_is_rescued_while_another_program_has_it_open(wine, tmp_path):
    disk, home = Folder(tmp_path), {"PORCH_HOME": f"Z:{tmp_path}"}
    entries = [won().entry() for _ in range(200)]
    disk.open().backend.write({entry.key: entry.to_json() for entry in entries})
    disk.file.write_bytes(disk.file.read_bytes()[:-4096])
    inode = disk.file.stat().st_ino
    with wine.start("-c", HOLD_OPEN, env=home) as holder:
        assert holder.stdout.readline().strip() == b"open"
        games = int(wine.python("-c", PLAY, env=home)[0].split()[1])
        holder.communicate(b"\n")
    assert disk.file.stat().st_ino == inode, "the file was not being held"
    assert len(outcomes(disk.open())) == games > 170
