"""Making a sound file out of what can be read of a damaged one."""

import re
import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path
from zlib import crc32

from .database import (
    JOURNALS,
    SCHEMA,
    apply,
    connect,
    copy_file,
    rows_between,
    scratch_copy,
    version_of,
)
from .rows import FINISHED, PLAYING, Changes
from .upgrade import OLD_RESULT

# In the file, a row's key is followed at once by its text, which for a game is a flat list.
_GAME_ROW = re.compile(
    rf'((?:{FINISHED}|{PLAYING}|{OLD_RESULT})\w{{1,100}}:\w{{1,100}})(\[[-\w.," ]+\])'.encode()
)


def rescue(path: Path) -> Path:
    """Replace the file at `path`, and return where its damaged bytes are kept."""
    with scratch_copy(path) as copy:
        # Named by its bytes, so that a rescue which fails at every move leaves one copy.
        mark = f"{time.strftime('%Y%m%d')}-{crc32(copy.read_bytes()):08x}"
        sound = copy.with_stem("sound")
        _write(sound, _readable_rows(copy))
        copy_file(path, aside := path.with_stem(f"damaged-{mark}"))
        for suffix in (*JOURNALS, "-shm"):
            Path(f"{path}{suffix}").unlink(missing_ok=True)
        copy_file(sound, new := path.with_suffix(".new"))
    try:
        new.replace(path)
    except PermissionError:  # Windows, while another program has the file open.
        with path.open("r+b") as file:
            file.write(new.read_bytes())
            file.truncate()
        new.unlink()
    return aside


def _readable_rows(path: Path) -> Changes:
    """What SQLite reaches from either end, and the games that lie between the damaged pages."""
    found = _GAME_ROW.findall(path.read_bytes())
    rows: Changes = {key.decode(): text.decode() for key, text in found}
    with closing(connect(path)) as database:
        with suppress(sqlite3.Error):
            # Without this, SQLite reads nothing of a file that is shorter than its header says.
            database.execute("PRAGMA writable_schema = ON")
            version_of(database)
        for order in ("ASC", "DESC"):
            with suppress(sqlite3.Error):
                for key, text in rows_between(database, order=order):
                    if isinstance(key, str):
                        rows[key] = str(text)
    return rows


def _write(path: Path, rows: Changes) -> None:
    """As version 1, whose upgrade sees to any old rows and leaves the others as they are."""
    with closing(connect(path)) as database, database:
        database.executescript(f"BEGIN; {SCHEMA}; PRAGMA user_version = 1")
        apply(database, rows)
