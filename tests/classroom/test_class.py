import csv
import io
import random
import textwrap
from collections import Counter

import pytest

from porch_widget import Deal, Game
from porch_widget.analysis import review as reviewing
from porch_widget.classroom import read_class
from porch_widget.classroom.reading.collection import MOST_BYTES, MOST_GAMES
from porch_widget.experiments import play
from porch_widget.klondike import HelpUsed, Unreadable
from tests.support import random_game

NAMES = ["Lovelace, Ada", "Зоя", "李雷", 'O\'Neil; "Bo"']
GAMES = [play("simple", 2), *(random_game(seed, moves=30) for seed in (2, 3, 4))]
GAMES[0].help_used = HelpUsed(hints=3, coach=0, peeks=1, undos=7)
RECORDS = [game.record for game in GAMES]
PAIRS = list(zip(NAMES, RECORDS, strict=True))
LINES = [f"{name}: {record}" for name, record in PAIRS]
WHEN = "2026/03/04 10:15:00 AM"


def sheet(rows, separator=",", **options):
    file = io.StringIO()
    csv.writer(file, delimiter=separator, **options).writerows(rows)
    return file.getvalue()


def pairs(results):
    return [(game.name, game.record) for game in results]


LAYOUTS = {
    "name and record": [["Name", "Record"], *PAIRS],
    "a form": [["Timestamp", "Username", "Paste your game", "Your name"]]
    + [[WHEN, f"u{n}@example.org", record, name] for n, (name, record) in enumerate(PAIRS)],
    "the button's line": [["Timestamp", "Paste here"], *([WHEN, line] for line in LINES)],
    "one column": [["Paste here"], *([line] for line in LINES)],
    "titles and gaps": [
        ["Names of 7b", ""],
        [],
        ["", ""],
        ["Name", "Game"],
        PAIRS[0],
        [],
        *PAIRS[1:],
    ],
    "no headings": [["7b", *pair] for pair in PAIRS],
    "other languages": [["Отметка времени", "Имя", "Партия"], *([WHEN, *pair] for pair in PAIRS)],
    "headings again": [["Name", "Record"], *PAIRS[:2], ["Name", "Record"], *PAIRS[2:]],
    "cells of several lines": [["Name", "Record", "Comments"]]
    + [[name, textwrap.fill(record, 40), "fun,\n\nbut; hard"] for name, record in PAIRS],
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(
    ("separator", "encoding"), [(",", "utf-8"), (";", "utf-8-sig"), ("\t", "utf-16")]
)
def test_a_form_is_read_as_spreadsheets_save_it(layout, separator, encoding):
    results = read_class(sheet(LAYOUTS[layout], separator).encode(encoding))
    assert (pairs(results), results.bad_rows, results.notes) == (PAIRS, [], [])


def test_a_space_may_follow_each_comma():
    text = f"Timestamp, Paste here\n{WHEN}, {LINES[1]}\n{WHEN}, {LINES[2]}"
    assert pairs(read_class(text)) == PAIRS[1:3]


def test_first_and_last_names_are_joined():
    rows = [
        ["Student ID", "First name", "LastName", "Record"],
        ["17", "Ada", "Lovelace", RECORDS[0]],
    ]
    assert read_class(sheet(rows))[1].name == "Ada Lovelace"


def test_a_row_may_hold_several_games():
    rows = [["Name", "Game 1", "Game 2"], ["Ada", *RECORDS[:2]], ["Bo", "\n".join(RECORDS[2:]), ""]]
    assert pairs(read_class(sheet(rows))) == list(
        zip(["Ada", "Ada", "Bo", "Bo"], RECORDS, strict=True)
    )


def test_pasted_lines_are_read_and_a_name_with_no_record_is_missed():
    results = read_class("\n".join(["Class 7b, Monday", *LINES, "Cy: I forgot", "oops"]))
    assert pairs(results) == PAIRS
    assert [row[:2] for row in results.bad_rows] == [("line 6", "Cy"), ("line 7", "")]


def test_a_folder_is_read_with_names_from_its_files(tmp_path):
    mail = "Dear teacher,\n\n" + textwrap.fill(f"Зоя:\n{RECORDS[0]}", 60, break_on_hyphens=False)
    (tmp_path / "a mail.txt").write_text(f"{mail}\nThanks", encoding="utf-16")
    (tmp_path / "Bo.txt").write_text(RECORDS[1], encoding="utf-8")
    (tmp_path / "Cy").mkdir()
    (tmp_path / "Cy" / "game.txt").write_text(RECORDS[2], encoding="utf-8")
    (tmp_path / ".DS_Store").write_bytes(b"\0\1")
    (tmp_path / "photo.png").write_bytes(b"\x89PNG" + bytes(range(256)))
    results = read_class(str(tmp_path))
    assert dict(pairs(results)) == dict(zip(["Зоя", "Bo", "Cy"], RECORDS, strict=False))
    assert [row.place for row in results.bad_rows] == ["photo.png"]


def test_a_bad_row_is_listed_with_its_cause_and_the_others_are_kept():
    rows = [
        ["Name", "Record"],
        ["Cy", "oops"],
        ["Di", ""],
        ["Ed", RECORDS[0][:50]],
        *PAIRS,
        PAIRS[1],
    ]
    results = read_class(sheet(rows).replace("Di,", 'Di,"\r\nFlo\0,'))
    assert pairs(results) == PAIRS
    causes = [
        "'oops' is not a game record",
        "no game record",
        "no game record",
        "cut short",
        "at row 7",
    ]
    assert [row.name for row in results.bad_rows] == ["Cy", "Di", "Flo", "Ed", "Зоя"]
    assert all(cause in row.cause for cause, row in zip(causes, results.bad_rows, strict=True))
    assert "row 2" in repr(results)


def test_a_first_row_that_may_be_a_students_is_not_dropped():
    results = read_class(sheet([["Cy", "oops"], *PAIRS]))
    assert (pairs(results), [row.name for row in results.bad_rows]) == (PAIRS, ["Cy"])


def test_an_old_code_page_is_said_to_be_a_guess_and_can_be_named():
    data = sheet([["Name", "Record"], PAIRS[1]]).encode("cp1251")
    assert "read as Windows-1252" in repr(read_class(data))
    results = read_class(data, encoding="cp1251")
    assert (results[1].name, results.notes) == ("Зоя", [])


@pytest.fixture(scope="module")
def results():
    return read_class("\n".join(LINES))


def test_the_summary_shows_who_won_in_how_many_moves_with_how_much_help(results):
    title, _, first = repr(results).splitlines()[:3]
    assert title == "4 games from 4 students, 1 won"
    assert first.split()[6:12] == ["won", str(GAMES[0].move_count), "3", "0", "1", "7"]


def test_mistakes_are_counted_by_game_and_the_commonest_comes_first(results):
    expected = Counter(
        kind for game in results for kind in {m.kind for m in game.mistakes.values()}
    )
    counts = list(results.mistakes.values())
    assert +Counter(results.mistakes) == expected
    assert counts == sorted(counts, reverse=True)
    assert counts[0] > 0
    assert [bar.get_width() for bar in results.plot().axes[0].patches] == counts


def test_a_review_is_made_only_when_it_is_opened_and_only_once(monkeypatch):
    reviewed = []
    monkeypatch.setattr(reviewing, "review", lambda game: reviewed.append(game.record) or "done")
    results = read_class("\n".join(LINES))
    results._repr_html_()
    assert reviewed == []
    assert results["зоя"].review == results[2].review == "done"
    assert reviewed == [RECORDS[1]]


def test_asking_for_a_game_that_is_not_there_or_not_the_only_one_says_so():
    results = read_class(f"Ada: {RECORDS[0]}\nAda: {RECORDS[1]}")
    for which, cause in [("Bo", "No game"), ("Ada", r"number \(1, 2\)"), (0, "numbered 1 to 2")]:
        with pytest.raises(ValueError, match=cause):
            results[which]


def test_names_stay_text_in_html_on_a_terminal_and_in_the_csv(tmp_path):
    names = ["<img src=x onerror=alert(1)>", "=1+1", "@SUM(A1)", "＝2", "a;=3", "\x1b[2J$x$"]
    rows = [["Name", "Record"], *([name, RECORDS[1]] for name in names), ["<i>", "<script>"]]
    results = read_class(sheet(rows))
    html = results._repr_html_()
    assert "&lt;img src=x" in html
    assert not any(markup in html for markup in ("<img", "<i>", "<script", "$x$"))
    assert "\x1b" not in repr(results)
    results.to_csv(tmp_path / "class.csv")
    lines = (tmp_path / "class.csv").read_text(encoding="utf-8-sig").splitlines()
    assert [line.split(",")[0] for line in lines[2:6]] == [
        '"\'=1+1"',
        '"\'@SUM(A1)"',
        '"\'＝2"',
        '"a;=3"',
    ]


def test_the_export_reads_back_and_matches_the_frame(results, tmp_path):
    results.to_csv(tmp_path / "class.csv")
    assert pairs(read_class(tmp_path / "class.csv")) == PAIRS
    first = results.to_frame().iloc[0]
    assert (first["name"], first.deal, first.won, first.undos) == (NAMES[0], 2, True, 7)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("no-such-folder", "cannot read 'no-such-folder'"),
        (b"Name,Record\n", "holds no game record"),
        (b"PK\x03\x04", "save it as CSV"),
        (b"x" * (MOST_BYTES + 1), "limit of 5,000,000 bytes"),
        (f"{LINES[1]}\n" * (MOST_GAMES + 1), "more than 2,000 games"),
        (None, "expected a folder"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_source_that_cannot_be_read_is_refused_with_the_cause(source, cause):
    with pytest.raises(Unreadable, match=cause):
        read_class(source)


def test_damage_to_one_row_never_costs_the_others():
    chance = random.Random(1)
    short = [random_game(seed, moves=3).record for seed in range(1, 6)]
    for _ in range(400):
        separator = chance.choice(",;\t")
        rows = [["Time", "Name", "Record"], *([WHEN, f"S{n}", r] for n, r in enumerate(short))]
        lines = sheet(rows, separator, quoting=chance.choice([0, 1])).splitlines()
        hit = chance.randrange(5)
        for _ in range(2):
            line = lines[hit + 1]
            at = chance.randrange(len(line))
            lines[hit + 1] = (
                line[:at] + chance.choice('",;\t\0:é') + line[at + chance.choice([0, 5]) :]
            )
        kept = pairs(read_class("\n".join(lines)))
        assert all((f"S{n}", r) in kept for n, r in enumerate(short) if n != hit), lines


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_with_no_mark_is_refused_by_name_unless_it_is_named(encoding):
    game = Game(Deal.numbered(815))
    game.play("d")
    data = f"Name,Game\nRenée,{game.record}\n".encode(encoding)
    with pytest.raises(Unreadable, match="UTF-16 with no mark"):
        read_class(data)
    assert read_class(data, encoding=encoding)["Renée"].record == game.record
