"""Signs of life from a command whose steps cannot tell how far they have got."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from .output import even_if_unread, printable

_SECONDS_A_DOT = 1.0


@contextmanager
def steps_shown(heading: str) -> Iterator[Callable[[str], None]]:
    """Gives a function that starts a step's line. On a terminal, that gains a dot each second."""
    begun, ended = threading.Event(), threading.Event()

    def write(text: str) -> None:
        with even_if_unread():
            print(text, end="", flush=True)

    def announce(step: str) -> None:
        # The heading waits too, so that input which is refused at once gets only its refusal.
        write(f"{'' if begun.is_set() else heading}\n  {printable(step)}...")
        begun.set()

    def add_dots() -> None:
        while not ended.wait(_SECONDS_A_DOT):
            write("." * begun.is_set())

    dots = threading.Thread(target=add_dots, daemon=True)
    if sys.stdout.isatty():
        dots.start()
    try:
        yield announce
    finally:
        ended.set()
        if dots.is_alive():
            dots.join()
        write("\n" * begun.is_set())
