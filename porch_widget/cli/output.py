"""What every command prints the same way."""

import codecs
import errno
import io
import os
import sys
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

BAD_INPUT, INTERRUPTED = 2, 130
_PLAIN_SIGNS = dict(zip("♣♦♥♠▁▂▃▄▅▆▇█·−–—‘’“”×", "CDHS_.:-=+*#----''\"\"x", strict=True)) | {
    "→": "->",
    "±": "+/-",
}


def complain(cause: object) -> None:
    """One line on standard error."""
    print("porch:", printable(" ".join(str(cause).splitlines())), file=sys.stderr)


def printable(text: str) -> str:
    """The text less any control character, which a terminal would obey."""
    return "".join(" " if ch < " " or "\x7f" <= ch < "\xa0" else ch for ch in text)


def cannot_write(path: Path, error: OSError) -> str:
    held = isinstance(error, PermissionError) and path.exists()
    return f"cannot write {path}: {error.strerror}" + ". If it is open in Excel, close it" * held


def save(path: Path | None, write: Callable[[Path], object]) -> None:
    """Write the file, if one was asked for; under another name if it has been opened meanwhile."""
    if path is None:
        return
    try:
        write(path)
    except PermissionError as error:
        others = (path.with_stem(f"{path.stem} ({number})") for number in count(2))
        other = next(other for other in others if not other.exists())
        write(other)
        complain(f"{cannot_write(path, error)}. Saved as {other}")


def reader_has_gone(error: OSError) -> bool:
    """Whether this comes of writing to a pipe that was closed, as `head` and `more` do."""
    on_windows = os.name == "nt" and error.errno == errno.EINVAL and error.filename is None
    return on_windows or isinstance(error, BrokenPipeError)


@contextmanager
def even_if_unread() -> Iterator[None]:
    """Go on if the output is closed, so that the command still ends with its own status."""
    try:
        yield
    except OSError as error:
        if not reader_has_gone(error):
            raise


def drop_unwritten_output() -> None:
    """Python flushes once more as it exits, and would report the same failure as a traceback."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def prepare_streams() -> None:
    """Where the output's encoding has no suit symbols, print 7H for 7♥, and so on."""
    codecs.register_error("porch-plain", _plain_signs)
    for name in ("stdout", "stderr"):
        if (stream := getattr(sys, name)) is None:
            setattr(sys, name, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="porch-plain")


def _plain_signs(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    signs = error.object[error.start : error.end]
    return "".join(map(_plain_sign, signs)), error.end


def _plain_sign(sign: str) -> str:
    # A letter becomes an escape, so that two students' names never look the same.
    spelled = _PLAIN_SIGNS.get(sign) or unicodedata.normalize("NFKC", sign)
    return spelled if spelled.isascii() else ascii(sign)[1:-1]
