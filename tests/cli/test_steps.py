import io
import threading

import pytest

from porch_widget.cli import steps


class Terminal(io.StringIO):
    def __init__(self):
        super().__init__()
        self.dotted = threading.Event()

    def isatty(self):
        return True

    def flush(self):
        if self.getvalue().endswith("....."):
            self.dotted.set()


def test_on_a_terminal_a_slow_step_gains_dots_and_a_failure_ends_its_line(monkeypatch):
    monkeypatch.setattr("sys.stdout", terminal := Terminal())
    monkeypatch.setattr(steps, "_SECONDS_A_DOT", 0.001)
    with pytest.raises(OSError, match="full"), steps.steps_shown("Baking:") as announce:
        announce("Kneading")
        assert terminal.dotted.wait(60)
        raise OSError("The disk is full.")
    assert terminal.getvalue().replace(".", "") == "Baking:\n  Kneading\n"


def test_nothing_is_printed_before_the_first_step(capsys):
    with steps.steps_shown("Baking:"):
        pass
    assert capsys.readouterr().out == ""


def test_a_lessons_title_in_a_step_cannot_steer_the_terminal(capsys):
    with steps.steps_shown("Baking:") as announce:
        announce("Adding \x1b[2JKings")
    assert capsys.readouterr().out == "Baking:\n  Adding  [2JKings...\n"
