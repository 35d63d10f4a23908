"""`porch site` as a program: what it writes, what it leaves alone, and what it refuses."""

import gzip
import json
import os
import re
import shutil
import sys
from html import unescape
from pathlib import Path
from urllib.parse import unquote

import pytest

from porch_widget.cli import main
from porch_widget.hosting.course import all_lessons
from porch_widget.hosting.site import folder as writer
from porch_widget.hosting.site import runtime
from porch_widget.hosting.site.archives import read_files
from porch_widget.hosting.site.sources import KERNELS, wasm_kernels
from tests.site_folder import built_site, write_lesson


@pytest.fixture
def site(tmp_path_factory):
    return built_site(tmp_path_factory)


@pytest.fixture
def refusal(capsys):
    def refused(*arguments):
        assert main(["site", *map(str, arguments)]) == 2
        (line,) = capsys.readouterr().err.splitlines()
        return line

    return refused


def test_the_webassembly_kernels_are_built_from_todays_source():
    wanted = sorted(path.name for path in wasm_kernels().values())
    shipped = sorted(path.name for path in KERNELS.iterdir())
    assert shipped == wanted, "run python -m scripts.build_wasm, and commit the result"
    assert len(wanted) >= 3


def test_every_page_names_only_files_of_the_site_and_by_relative_links(site):
    pages = list(site.rglob("index.html"))
    assert len(pages) >= 3 + len(all_lessons())
    for page in pages:
        text = page.read_text(encoding="utf-8")
        for tag, link in re.findall(r'<(\w+) [^>]*?(?:src|href)="([^"]+)"', text):
            if link.startswith(("data:", "#")) or (tag == "a" and link.startswith("https://")):
                continue
            path = unquote(re.split("[?#]", unescape(link))[0])
            assert not path.startswith("/") and (page.parent / path).exists(), (page, link)


def test_a_first_move_needs_only_byte_code_and_the_compiled_solver(site):
    with gzip.open(next(site.glob("app-*/first.bin"))) as first:
        names = [name for name, _ in json.loads(first.readline())["sizes"]]
    assert {"encodings/__init__.pyc", "porch_widget/scenes/table.pyc"} <= set(names)
    assert [name for name in names if re.search(r"search_kernel_\w+\.so", name)]
    assert not [name for name in names if name.endswith(".py") and "kernel" not in name]


def test_the_teachers_notebook_is_not_on_the_site(site):
    assert not list(site.rglob("*teachers*"))


def test_an_update_keeps_the_last_version_and_the_owners_files(site, tmp_path, monkeypatch):
    folder = shutil.copytree(site, tmp_path / "site")
    (folder / "notes.txt").write_text("mine")
    lesson = write_lesson(tmp_path / "Week 1 (Kings).ipynb", "# <b>Kings\n\nWhich King? More.", "1")
    app, versions = read_files(next(site.glob("app-*"))), [next(site.glob("app-*")).name]
    for release, lessons in ((b"2", [lesson]), (b"3", [])):
        monkeypatch.setattr(writer, "_app", lambda release=release: app | {"release": release})
        writer.write_site(folder, lessons)
        contents = (folder / "lessons/index.html").read_text(encoding="utf-8")
        versions.append(re.search(r"app-\w+", contents)[0])
        assert {path.name for path in folder.glob("app-*")} == set(versions[-2:])
        assert ("&lt;b&gt;Kings</strong> <span>Which King?" in contents) == bool(lessons)
        assert (folder / "lessons/Week-1-Kings").exists() == bool(lessons)
    assert len(set(versions)) == 3
    assert (folder / "notes.txt").read_text() == "mine"


def test_a_ledger_cannot_remove_files_outside_its_folder(site, tmp_path, capsys):
    outside, folder = tmp_path / "outside.txt", tmp_path / "site"
    outside.write_text("mine")
    folder.mkdir()
    ledger = {"version": 1, "files": ["../outside.txt", str(outside)], "kept": []}
    (folder / "porch-site.json").write_text(json.dumps(ledger))
    assert main(["site", str(folder)]) == 0
    assert outside.exists()
    assert read_files(folder) == read_files(site), "the same sources give the same site"
    steps = (
        r"Preparing the site:\n  Getting Python.*\n  Packing.*\n  Making.*\n  Writing.*\nThe site"
    )
    assert re.match(steps, capsys.readouterr().out)


def test_a_folder_of_other_work_is_refused_untouched(tmp_path, refusal):
    (tmp_path / "index.html").write_text("mine")
    assert "holds other files, such as index.html" in refusal(tmp_path)
    assert "is a file" in refusal(tmp_path / "index.html")
    assert read_files(tmp_path) == {"index.html": b"mine"}


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("notes.ipynb", "# Not JSON", "is not a Jupyter notebook"),
        ("notes.ipynb", '{"cells": [7]}', "is not a Jupyter notebook"),
        ("r.ipynb", '{"cells": [], "metadata": {"kernelspec": {"language": "R"}}}', "in Python"),
        ("1-Rules.ipynb", '{"cells": []}', "is named 1-Rules already"),
        ("absent.ipynb", None, "There is no notebook"),
    ],
)
def test_a_bad_lesson_is_refused_before_anything_is_written(tmp_path, refusal, name, text, cause):
    if text:
        (tmp_path / name).write_text(text)
    assert cause in refusal(tmp_path / "site", "--lesson", tmp_path / name)
    assert not (tmp_path / "site").exists()


def test_a_named_pyodide_must_be_whole_and_fit_the_kernels(tmp_path, refusal):
    named = tmp_path / "download" / "pyodide"
    named.mkdir(parents=True)
    assert "it has no pyodide.mjs" in refusal(tmp_path / "site", "--pyodide", named)
    for name in runtime.FILES:
        (named / name).write_text('{"info": {"abi_version": "2025_0", "python": "3.13.2"}}')
    assert "for Python 3.13.2" in refusal(tmp_path / "site", "--pyodide", named.parent)


def test_with_no_npm_it_says_how_to_get_pyodide(tmp_path, monkeypatch, refusal):
    monkeypatch.setenv("PORCH_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("PATH", str(tmp_path))
    assert re.search("no npm.*pyodide-core.*--pyodide FOLDER", refusal(tmp_path / "site"))


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in for npm is a shell script")
def test_a_package_with_another_checksum_is_refused_and_not_kept(tmp_path, monkeypatch, refusal):
    npm = Path(tmp_path, "npm")
    npm.write_text(f"#!/bin/sh\necho other > pyodide-{runtime.VERSION}.tgz\n")
    npm.chmod(0o755)
    monkeypatch.setenv("PORCH_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    assert "checksum" in refusal(tmp_path / "site")
    assert not list(tmp_path.glob("cache/pyodide/*"))
