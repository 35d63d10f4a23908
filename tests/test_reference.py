"""The Python reference is made from the docstrings, and those are true to the code."""

import inspect
import re

import pytest

import porch_widget
from scripts.write_reference import CONTENTS, TARGET, listed, named, reference

WORDS = [
    (path, word)
    for modules in CONTENTS.values()
    for path, words in modules.items()
    for word in words.split()
]


def items_of(thing, heading):
    parts = [part for part in inspect.getdoc(thing).split("\n\n") if part.startswith(heading)]
    names = [names for part in parts for names, _ in listed(part)]
    return re.findall(r"(\w+)(?:\((.*?)\))?", " ".join(names))


def test_the_reference_is_made_from_todays_docstrings():
    assert TARGET.read_text(encoding="utf-8") == reference(), "Run scripts.write_reference."


def test_all_that_the_package_exports_is_in_it():
    assert set(porch_widget.__all__) <= {word.strip("()") for _, word in WORDS}


@pytest.mark.parametrize("word", [word for path, word in WORDS if not path and "(" not in word])
def test_every_argument_of_an_exported_name_is_explained(word):
    thing = named("", word)
    explained = {name for name, _ in items_of(thing, "Args")}
    explained |= set(re.findall(r"`(\w+)`", inspect.getdoc(thing)))
    assert set(inspect.signature(thing).parameters) <= explained


@pytest.mark.parametrize(("path", "word"), WORDS)
def test_a_docstring_names_nothing_that_is_not_there(path, word):
    thing = named(path, word)
    for name, _ in items_of(thing, "Args"):
        assert name in inspect.signature(thing).parameters
    for name, arguments in items_of(thing, "Attributes"):
        source = "".join(
            inspect.getsource(base) for base in thing.__mro__[:2] if base is not object
        )
        assert hasattr(thing, name) or re.search(rf"(self\.|\n    ){name}\b(,| =|: \w)", source)
        if arguments:
            taken = inspect.signature(getattr(thing, name)).parameters
            assert set(arguments.split(", ")) <= set(taken), name


def test_a_tables_signature_can_be_read_at_a_glance():
    assert len(inspect.signature(porch_widget.Table).parameters) <= 10
