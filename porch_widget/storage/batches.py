"""The moves that version 2 left beside the file, each in a small file, when a kernel was killed."""

from pathlib import Path

from ..klondike.record import NewerFormat
from .checks import read_json
from .rows import VERSION, Changes


def batches_in(folder: Path) -> list[Path]:
    """Oldest first. They are removed in that order, so to take some in twice changes nothing."""
    return sorted(folder.glob("porch.move-*.json"))


def changes_in(batches: list[Path]) -> Changes:
    """All that the batches change. One that a power cut has left unreadable changes nothing."""
    changes: Changes = {}
    for path in batches:
        try:
            batch = read_json(path.read_text("utf-8"))
        except (ValueError, FileNotFoundError):
            continue
        match batch:
            case {"version": int(version)} if version > VERSION:
                raise NewerFormat(f"{path.name} is of version {version}.")
            case {"changes": dict(own)} if all(isinstance(v, str | None) for v in own.values()):
                changes |= own
    return changes


def end_batching(folder: Path) -> None:
    """A kernel of version 2 writes batches only while this file names it."""
    (folder / "porch.writer").unlink(missing_ok=True)
