"""Python and the page agree on what passes between them."""

from typing import get_args

import pytest

from porch_widget.protocol import Request
from porch_widget.scenes.messages import Message
from scripts.write_protocol import ROOT, TARGET, typescript


def test_the_pages_types_are_made_from_todays_python():
    assert TARGET.read_text(encoding="utf-8") == typescript(), "Run scripts.write_protocol."


def test_python_has_a_place_for_every_request():
    folders = [ROOT / "porch_widget" / name for name in ("scenes", "widgets")]
    source = "".join(path.read_text("utf-8") for folder in folders for path in folder.glob("*.py"))
    assert [kind for kind in get_args(Request) if f'"{kind}"' not in source] == []


def test_python_cannot_read_a_field_that_the_page_does_not_know():
    message = Message({"type": "move", "sender": "a", "number": 1, "revision": 0, "cart": "7H"})
    with pytest.raises(AssertionError, match="no cart"):
        message.get("cart")
