"""What every command prints the same way."""

import codecs
import io
import sys

BAD_INPUT, INTERRUPTED = 2, 130
_PLAIN_SIGNS = {"♣": "C", "♦": "D", "♥": "H", "♠": "S", "…": "...", "·": "-", "−": "-", "–": "-"}


def complain(cause: object) -> None:
    """One line on standard error."""
    print("porch:", printable(" ".join(str(cause).splitlines())), file=sys.stderr)


def printable(text: str) -> str:
    """The text less any control character, which a terminal would obey."""
    return "".join(" " if ch < " " or "\x7f" <= ch < "\xa0" else ch for ch in text)


def prepare_streams() -> None:
    """Where the output's encoding has no suit symbols, print 7H for 7♥; other signs as escapes."""
    codecs.register_error("porch-plain", _plain_signs)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="porch-plain")


def _plain_signs(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    signs = error.object[error.start : error.end]
    return "".join(_PLAIN_SIGNS.get(sign) or ascii(sign)[1:-1] for sign in signs), error.end
