"""Files as forms and learning platforms hand them out."""

import datetime
import io
import json
import random
import zipfile

import pytest
from openpyxl import Workbook

from porch_widget.classroom import read_class
from porch_widget.classroom.reading import files
from porch_widget.classroom.reading.plain_text import MOST_BYTES
from porch_widget.klondike import Unreadable

from .test_class import pairs, sheet
from .test_names import PAIRS, RECORDS


def zipped(contents):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in contents.items():
            archive.writestr(name, data)
    return file.getvalue()


def workbook(*sheets):
    book = Workbook()
    for rows in sheets:
        page = book.create_sheet()
        for row in rows:
            page.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def notebook(record, *sources):
    printed = {"output_type": "stream", "name": "stdout", "text": [f"{record}\n"]}
    shown = {"output_type": "execute_result", "data": {"text/plain": [f"'{record}'"]}}
    cells = [{"source": [source]} for source in sources]
    return json.dumps({"cells": [*cells, {"source": "game.record", "outputs": [printed, shown]}]})


WHEN = datetime.datetime(2026, 3, 2, 10, 15)
FORM = [["Id", "Start time", "Name", "Paste"], *([n, WHEN, *pair] for n, pair in enumerate(PAIRS))]
WRAPPED = [[name, f"{record[:30]}_x000D_\n{record[30:]}"] for name, record in PAIRS]
DOWNLOADS = {
    "form.xlsx": workbook([["About this form"]], FORM),
    "lines in cells.xlsx": workbook([["Name", "Game"], *WRAPPED]),
    "two classes.xlsx": workbook(FORM[:2], FORM[:1] + FORM[2:]),
    "form.csv.zip": zipped({"form.csv": sheet(FORM), "__MACOSX/._form.csv": b"\0"}),
    "form.xlsx.zip": zipped({"form.xlsx": workbook(FORM)}),
    "moodle.zip": zipped(
        {f"{n}_7_assignsubmission_onlinetext_/onlinetext.html": r for n, r in PAIRS}
    ),
    "zips in a zip.zip": zipped({f"{n}.zip": zipped({"game.txt": r}) for n, r in PAIRS}),
    "nbgrader.zip": zipped({f"submitted/{n}/ps1/cards.ipynb": notebook(r) for n, r in PAIRS}),
    "by assignment.zip": zipped({f"Cards/{n}/cards.ipynb": notebook(r) for n, r in PAIRS}),
    "named inside.zip": zipped(
        {f"{at}.ipynb": notebook(r, f'NAME = "{n}"') for at, (n, r) in enumerate(PAIRS)}
    ),
}


@pytest.mark.parametrize("name", DOWNLOADS)
def test_a_download_is_read_as_it_comes(name, tmp_path):
    (path := tmp_path / name).write_bytes(DOWNLOADS[name])
    for source in (path, tmp_path, DOWNLOADS[name], files.File(name, DOWNLOADS[name])):
        results = read_class(source)
        assert (sorted(pairs(results)), results.bad_rows) == (sorted(PAIRS), [])


def test_a_workbooks_rows_keep_their_numbers():
    results = read_class(workbook([["Name", "Game"], [], PAIRS[0], ["Cy", "oops"]]))
    assert [row[:2] for row in results.bad_rows] == [("row 4", "Cy")]


def test_canvas_names_are_taken_from_the_heading_or_else_the_file():
    page = f"<html><body><h1>Week 1: Cards: Ada King</h1><p>{RECORDS[0]}</p>"
    download = {"kingada_LATE_71_text.html": page, "libo_72_9001_lucky.txt": RECORDS[1]}
    assert [game.name for game in read_class(zipped(download))] == ["Ada King", "libo"]


def test_a_notebook_with_no_game_names_its_student():
    download = {"Ada/week1.ipynb": notebook(RECORDS[0]), "Bo/week1.ipynb": notebook("")}
    assert [row.name for row in read_class(zipped(download)).bad_rows] == ["Bo"]


def test_what_unpacks_past_a_limit_is_refused_before_it_is_unpacked():
    results = read_class(zipped({"Ada.txt": RECORDS[0], "Bo.txt": b" " * (MOST_BYTES + 1)}))
    assert (len(results), "limit of 5,000,000" in results.bad_rows[0].cause) == (1, True)
    for contents in (
        {f"{n}.txt": b" " * MOST_BYTES for n in range(11)},
        {f"{n}.txt": "" for n in range(files.MOST_FILES + 1)},
        {"xl/workbook.xml": b" " * 21_000_000},
    ):
        with pytest.raises(Unreadable, match="limit"):
            read_class(zipped(contents))


@pytest.mark.parametrize("name", ["form.xlsx", "moodle.zip", "nbgrader.zip"])
def test_a_damaged_download_is_refused_or_read_in_part(name):
    data, chance = DOWNLOADS[name], random.Random(1)
    for _ in range(150):
        at = chance.randrange(len(data))
        damaged = data[:at] + chance.randbytes(2) + data[at + chance.choice([2, 2, 50]) :]
        results = read_class(files.File(name, damaged))
        assert results.games or results.bad_rows
