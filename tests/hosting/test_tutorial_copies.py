import json

import pytest

from porch_widget.hosting.tutorials import (
    copy_tutorials,
    default_folder,
    set_aside_if_damaged,
    shipped_folder,
)


@pytest.fixture
def source(tmp_path):
    folder = tmp_path / "shipped"
    folder.mkdir()
    for name in ("play.ipynb", "1-rules.ipynb"):
        (folder / name).write_text("first edition")
    return folder


@pytest.fixture
def copies(tmp_path, source):
    folder = tmp_path / "Zoë's folder" / "tutorials"
    assert copy_tutorials(source, folder) == []
    return folder


def test_an_unchanged_copy_is_updated_and_a_changed_one_is_kept(source, copies):
    (copies / "play.ipynb").write_text("my notes")
    for original in source.iterdir():
        original.write_text("second edition")
    for _ in range(2):
        assert copy_tutorials(source, copies) == ["play.ipynb"]
        assert (copies / "play.ipynb").read_text() == "my notes"
        assert (copies / "1-rules.ipynb").read_text() == "second edition"


def test_a_changed_copy_is_not_remarked_on_while_there_is_nothing_newer(source, copies):
    (copies / "play.ipynb").write_text("my notes")
    assert copy_tutorials(source, copies) == []
    assert (copies / "play.ipynb").read_text() == "my notes"


def test_a_renamed_copy_is_left_alone_and_a_fresh_one_is_made(source, copies):
    (copies / "play.ipynb").write_text("my notes")
    (copies / "play.ipynb").rename(copies / "mine.ipynb")
    copy_tutorials(source, copies)
    assert (copies / "mine.ipynb").read_text() == "my notes"
    assert (copies / "play.ipynb").read_text() == "first edition"


@pytest.mark.parametrize("ledger", ["", "[]", '{"version": 1, "copied": 3}', '{"version": 2}'])
def test_with_no_sound_ledger_nothing_that_differs_is_overwritten(source, copies, ledger):
    (copies / ".porch-copies.json").write_text(ledger)
    (source / "play.ipynb").write_text("second edition")
    assert copy_tutorials(source, copies) == ["play.ipynb"]
    assert (copies / "play.ipynb").read_text() == "first edition"


def test_the_copies_live_under_porch_home_where_that_is_set(porch_home):
    assert default_folder() == porch_home / "tutorials"


@pytest.mark.parametrize("path", sorted(shipped_folder().glob("*.ipynb")), ids=lambda p: p.name)
def test_no_shipped_notebook_holds_a_dead_widget(path):
    notebook = json.loads(path.read_bytes())
    outputs = [output for cell in notebook["cells"] for output in cell.get("outputs", [])]
    assert "widgets" not in notebook["metadata"]
    assert not [kind for output in outputs for kind in output.get("data", {}) if "widget" in kind]


@pytest.mark.parametrize("content", [b"", b'{"cells": [', b"[]", b'{"cells": 1}', b"\xff"])
def test_a_damaged_notebook_is_set_aside_and_never_written_over(tmp_path, content):
    play = tmp_path / "play.ipynb"
    assert set_aside_if_damaged(play) is None
    for number in (1, 2):
        play.write_bytes(content)
        assert set_aside_if_damaged(play).name == f"play.ipynb.damaged-{number}"
    assert [kept.read_bytes() for kept in tmp_path.glob("play.*")] == [content] * 2
    play.write_text('{"cells": []}')
    assert set_aside_if_damaged(play) is None
