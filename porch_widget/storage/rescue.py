"""Making a sound file out of what can be read of a damaged one."""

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
    make_durable,
    rows_between,
    scratch_copy,
    version_of,
)
from .rows import Changes
from .stray_rows import stray_rows


def rescue(path: Path) -> Path:
    """Replace the file at `path`, and return where its damaged bytes are kept."""
    with scratch_copy(path) as copy:
        # Named by its bytes, so that a rescue which fails at every move leaves one copy.
        mark = f"{time.strftime('%Y%m%d')}-{crc32(copy.read_bytes()):08x}"
        rows = _readable_rows(copy)
    copy_file(path, aside := path.with_stem(f"damaged-{mark}"))
    write_anew(path, rows)
    return aside


def write_anew(path: Path, rows: Changes) -> None:
    """Put a whole file at `path` in one step, so that an empty one is always a damaged one.

    It is of version 1, whose upgrade sees to any old rows and leaves the others as they are.
    """
    new = path.with_suffix(".new")
    new.unlink(missing_ok=True)
    with closing(connect(new)) as database, database:
        make_durable(database)
        database.executescript(f"BEGIN; {SCHEMA}; PRAGMA user_version = 1")
        apply(database, rows)
    for suffix in (*JOURNALS, "-shm"):
        Path(f"{path}{suffix}").unlink(missing_ok=True)
    try:
        new.replace(path)
    except PermissionError:  # Windows, while another program has the file open.
        with path.open("r+b") as file:
            file.write(new.read_bytes())
            file.truncate()
        new.unlink()


def _readable_rows(path: Path) -> Changes:
    """What SQLite reaches from either end, and the rows that lie between the damaged pages."""
    rows: Changes = dict(stray_rows(path.read_bytes()))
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
