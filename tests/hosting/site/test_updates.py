"""Writing a site over an earlier one loses nothing unasked."""

import html
import json
import re
import shutil
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from porch_widget.cli import main
from porch_widget.hosting.site import folder as writer
from porch_widget.hosting.site.archives import read_files
from scripts.fetch_published import fetch_published
from tests.site_folder import file_server, write_lesson

VERSION_1 = Path(__file__).parent / "fixtures" / "site-1"
"""The manifest and two pages of a site with one lesson of a teacher's own."""


def update(folder, *options):
    assert main(["site", str(folder), *map(str, options)]) == 0
    return read_files(folder)


def own_lessons(folder):
    return [one["name"] for one in json.loads((folder / "porch-site.json").read_bytes())["lessons"]]


@pytest.fixture
def release(monkeypatch):
    """Makes the package's files those of another release."""
    app = writer._app()
    return lambda name: monkeypatch.setattr(writer, "_app", lambda: app | {"release": name})


def test_an_update_keeps_the_last_version_and_the_owners_files(site, tmp_path, release):
    folder = shutil.copytree(site, tmp_path / "site")
    (folder / "notes.txt").write_text("mine")
    lesson = write_lesson(tmp_path / "Week 1 (Kings).ipynb", "# <b>Kings\n\nWhich King? More.", "1")
    versions = [next(site.glob("app-*")).name]
    for name, lessons, removed in ((b"2", [lesson], []), (b"3", [], ["Week-1-Kings"])):
        release(name)
        writer.write_site(folder, lessons, removed=removed)
        contents = (folder / "lessons/index.html").read_text(encoding="utf-8")
        versions.append(re.search(r"app-[0-9a-f]{12}", contents)[0])
        assert {path.name for path in folder.glob("app-*")} == set(versions[-2:])
        assert ("&lt;b&gt;Kings</strong> <span>Which King?" in contents) == bool(lessons)
        assert (folder / "lessons/Week-1-Kings").exists() == bool(lessons)
    assert len(set(versions)) == 3
    assert (folder / "notes.txt").read_text() == "mine"


def test_a_lesson_stays_as_it_was_and_no_hidden_part_of_it_is_published(tmp_path, capsys):
    folder, lesson = tmp_path / "site", tmp_path / "kings.ipynb"
    outputs = [
        new_output("stream", name="stdout", text="a < b"),
        new_output("stream", name="stderr", text="SECRET path"),
    ]
    cells = [
        new_markdown_cell("# Kings\n\nWhich? See [rules](1-rules.ipynb)."),
        new_markdown_cell("SECRET answer", metadata={"tags": ["notebook-only"]}),
        new_code_cell("exercise('home')", outputs=outputs),
        new_code_cell("slow()", outputs=outputs, metadata={"tags": ["stored"]}),
    ]
    nbformat.write(new_notebook(cells=cells, metadata={"author": "SECRET"}), lesson)
    written = update(folder, "--lesson", lesson)
    assert not [name for name, data in written.items() if b"SECRET" in data and "kings" in name]
    lesson.unlink()
    assert update(folder) == written
    assert 'Keeping "Kings" at lessons/kings/' in capsys.readouterr().out


def test_a_lesson_given_again_keeps_its_place_and_its_address(tmp_path, refusal, capsys):
    folder = tmp_path / "site"
    first, second = (write_lesson(tmp_path / f"{name}.ipynb", "# Old") for name in ("A 1", "b"))
    update(folder, "--lesson", first, "--lesson", second)
    third, again = (write_lesson(tmp_path / f"{name}.ipynb", "# New") for name in ("c", "a-1"))
    files = update(folder, "--lesson", third, "--lesson", again)
    assert own_lessons(folder) == ["A-1", "b", "c"]
    assert b"New</h1>" in files["lessons/A-1/index.html"]
    changes = (
        r'Replacing "Old" with "New" at lessons/A-1/.*\n  Keeping.*\n  Adding "New" at lessons/c/'
    )
    assert re.search(changes, capsys.readouterr().out)

    assert "There is no site in" in refusal(tmp_path / "sight", "--remove-lesson", "b")
    assert "no lesson d of your own. It has A-1, b, c" in refusal(folder, "--remove-lesson", "d")
    assert "no lesson 1-rules" in refusal(folder, "--remove-lesson", "1-rules")
    assert "both given and removed" in refusal(folder, "--remove-lesson=c", "--lesson", third)
    assert read_files(folder) == files
    shutil.rmtree(folder / "lessons" / "c")
    update(folder, "--remove-lesson", "A 1.ipynb")
    assert own_lessons(folder) == ["b"]
    assert 'Removing "New" from lessons/A-1/' in capsys.readouterr().out


def test_a_site_of_version_1_keeps_its_lesson_though_it_has_only_the_page(tmp_path):
    def shown(folder):
        page = (folder / "lessons/Week-1/index.html").read_text(encoding="utf-8")
        body = re.search("<main.*</main>", page, re.DOTALL)[0]
        # This label is the page's own word, and no part of the lesson.
        body = body.replace("<summary>Python<", "<summary>Code<")
        return re.sub(r"\s*</?div>\s*", "", html.unescape(body))

    folder = shutil.copytree(VERSION_1, tmp_path / "site")
    files = update(folder)
    assert shown(folder) == shown(VERSION_1)
    assert "one\n\n    two" in shown(folder) and "71%" in shown(folder)
    assert b"Kings &amp; Queens</strong> <span>Which King" in files["lessons/index.html"]
    assert next(folder.glob("app-*")).name.encode() in files["lessons/Week-1/index.html"]
    assert update(folder) == files


@pytest.mark.parametrize(
    ("manifest", "cause"), [('{"version": 3}', "A later release"), ('{"version": 2', "is damaged")]
)
def test_a_manifest_that_cannot_be_read_leaves_the_site_alone(tmp_path, refusal, manifest, cause):
    (tmp_path / "porch-site.json").write_text(manifest)
    assert cause in refusal(tmp_path)
    assert list(read_files(tmp_path)) == ["porch-site.json"]


@pytest.mark.slow
def test_the_notebooks_stay_until_they_are_taken_away(tmp_path):
    folder, lesson = tmp_path / "site", write_lesson(tmp_path / "Week 1.ipynb", "# Kings", "1")
    written = update(folder, "--notebooks", "--lesson", lesson)
    lesson.unlink()
    assert update(folder) == written
    update(folder, "--no-notebooks")
    assert not (folder / "notebooks" / "lab").exists()
    assert own_lessons(folder) == ["Week-1"]


def test_a_site_written_on_a_fresh_machine_keeps_what_the_published_one_names(
    site, tmp_path, release
):
    with file_server(site) as address:
        fetch_published(f"{address}/nothing/", tmp_path / "first")
        fetch_published(address, tmp_path / "next")
    assert not (tmp_path / "first").exists()
    release(b"2")
    files = update(tmp_path / "next")
    named = {name: data for name, data in read_files(site).items() if name.startswith("app-")}
    assert named and named.items() <= files.items()
    assert len(list((tmp_path / "next").glob("app-*"))) == 2
