"""`porch site` as a program: what it writes, what it leaves alone, and what it refuses."""

import gzip
import json
import re
import zipfile
from html import unescape
from urllib.parse import unquote

import pytest

from porch_widget.cli import main
from porch_widget.hosting.lessons import all_lessons
from porch_widget.hosting.site.archives import read_files
from porch_widget.hosting.site.sources import KERNELS, wasm_kernels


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
        names = zipfile.ZipFile(first).namelist()
    assert {"encodings/__init__.pyc", "porch_widget/scenes/table.pyc"} <= set(names)
    assert [name for name in names if re.search(r"search_kernel_\w+\.so", name)]
    assert not [name for name in names if name.endswith(".py") and "kernel" not in name]


def test_the_teachers_notebook_is_not_on_the_site(site):
    assert not list(site.rglob("*teachers*"))


def test_a_manifest_cannot_remove_files_outside_its_folder(site, tmp_path, capsys):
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
