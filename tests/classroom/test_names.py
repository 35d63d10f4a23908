import io
import json
import random
import textwrap
import zipfile
from email.message import EmailMessage

import pytest

from porch_widget.classroom import read_class
from porch_widget.klondike import Unreadable
from porch_widget.klondike.record_reader import read_record
from tests.support import random_game

from .test_class import WHEN, pairs, sheet

NAMES = ["Ada King", "Zoë D'Arcy-Li", "李雷"]
RECORDS = [random_game(seed, moves=60).record for seed in (2, 3, 4)]
PAIRS = list(zip(NAMES, RECORDS, strict=True))


def wrap(text, width=40):
    return textwrap.fill(text, width)


def for_each(pattern):
    return "\n".join(
        pattern.format(name=name, record=record, n=n, wrapped=wrap(record))
        for n, (name, record) in enumerate(PAIRS, 1)
    )


MESSAGES = [
    "[04/03/2026, 09:15:0{n}] {name}: {record}",
    "\u200e[3/4/26, 9:15:00\u202fAM] ~\u202f{name}: here's mine {record}",
    "04/03/2026, 09:15 - Mum's phone: {name}: {record}",
    "04.03.26, 09:15 - {name}: my game: {record}\n04.03.26, 09:16 - {name}: that was hard",
    "[04/03/2026, 09:15:00] {name}: I won!\n{record}",
    "09:15:00 From {name} to Everyone: {record}",
    "09:15:00 From  {name}  to  Everyone:\n\t{record}",
    "09:15:00\t From {name} : {record}",
    "00:15:00\t{name}:\t{record}",
    "2026-03-04T09:15:00Z {name}: {record}",
    "04/03/26 09.15 - {name}: {record}",
    "[Wed, 4 Mar 2026 09:15:00 +0100] {name}: {record}",
    "04/03/2026, 09:15 - {name}: pasting my game\n04/03/2026, 09:15 - {name}: {record}",
    "[09:15] <{name}> {record}",
    "{name} (9:15 AM): {record}",
    "{name} [9:15 AM] {record}",
    "{name} — Today at 9:15 AM\n{record}",
    "{name}, [04.03.2026 09:15]\n{record}\n",
    "[Yesterday 9:15 AM] {name}\n{record}",
    "{name}  Mar 4, 2026, 9:15 AM\nhere it is\n{record}",
    "{name}\n9:15 AM\n{record}",
    "{name}: “{record}”",
    "{name}: ‘{record}’.",
    "{name}: '{record}'",
    '{name}: "{record}"',
    "{name} : « {record} »",
    "“{name}: {record}”",
    "“{name}”: „{record}“",
    "{name}: ({record})",
    "{name}: <{record}>",
    "- {name}: {record}",
    "•\t{name}: {record}",
    "{n}. {name} - {record}",
    "{n}) {name} {record}",
    "> * **{name}**: `{record}`",
    "**{name}:** **{record}**",
    "*{name}*: _{record}_",
    "{name}'s game: {record}",
    "{name}, deal {n}: {record}",
    "{name}:\n```\n{record}\n```",
    "**{name}**\n\n```text\n{wrapped}\n```\n",
    "### {name}\n~~~\n{record}\n~~~",
    '{name}:\n"{record}"',
    "{name}\n{record}\n",
    "Name: {name}\nClass: 7b\nRecord: {record}\n",
    "From: {name} <s{n}@example.org>\nSubject: hw\n\nHi Miss,\nMy game:\n{wrapped}\nThanks",
    "{name}: {wrapped} thanks,\nsee you",
    "{name}: {wrapped}\nthanks",
    "{record} - {name}",
    "{record}\n{name}",
    "{record}\n{name}\n",
    "Hello Sir,\n{record}\nBest wishes,\n{name}\n",
    "Name: {name}\nTutor: Ms Ray\nCode: {record}\n",
    "Nom : {name}\nPartie : {record}",
    "Pupil: {name}\nTopic: Cards\n\nText Entered:\n{record}\n",
    "{name}\nCode: {record}\n",
    "{name} <s{n}@example.org>\n9:15 AM (3 days ago)\nto me\n\n{record}\n",
    "On Wed, 4 Mar 2026 at 09:15, {name} <s{n}@example.org> wrote:\n> {record}",
    "4/3/26, 9:15 p. m. - {name}: {record}",
    "04.03.26, 3:15 nachm. - {name}: {record}",
    "09:15:00 Von {name} an Alle:\n\t{record}",
    "{name}\n  9:15 AM\nGood Evening\n{record}",
    "{name}\n:palm_tree:  5 minutes ago\n{record}\n",
    "{name} • Mar 4\n{record}",
]


@pytest.mark.parametrize("pattern", MESSAGES)
def test_a_name_is_told_from_what_stands_round_it(pattern):
    results = read_class(for_each(pattern))
    assert (pairs(results), results.bad_rows) == (PAIRS, [])


@pytest.mark.parametrize(
    "name", ["Won", "My Tran", "The Anh", "May", "ada", "J. R. Li", "S1", "🦊"]
)
def test_a_name_that_is_also_a_word_is_kept(name):
    assert read_class(f"{name}: {RECORDS[0]}")[1].name == name


def test_one_name_may_stand_over_several_records():
    text = "Ada:\nGame 1: {}\nGame 2: {}\n\nBo: {} {}".format(*RECORDS, RECORDS[0])
    assert [game.name for game in read_class(text)] == ["Ada", "Ada", "Bo", "Bo"]


def test_a_record_that_is_cut_short_takes_nothing_from_the_next_student():
    results = read_class(f"Cy: {wrap(RECORDS[0][:-20])}\n{NAMES[1]}:\n{RECORDS[1]}")
    assert pairs(results) == PAIRS[1:2]
    assert [(row.name, "cut short" in row.cause) for row in results.bad_rows] == [("Cy", True)]


def test_a_class_finds_every_record_that_is_found_alone():
    chance = random.Random(1)
    for _ in range(60):
        gap = chance.choice(["\n", "\n\n", "\r\n\r\n", "\n> ", "=\n", " ", "\u200b", "\n\n\n  "])
        width, after = chance.randint(3, 80), chance.choice(["", " thanks", ".", "\nbye", " a1"])
        texts = [
            gap.join(record[at : at + width] for at in range(0, len(record), width)) + after
            for record in RECORDS
        ]
        assert [read_record(text).record for text in texts] == RECORDS
        results = read_class("\n".join(map("{}: {}".format, NAMES, texts)))
        assert pairs(results) == PAIRS, texts


FORMS = {
    "a Google quiz": {
        "Timestamp": WHEN,
        "Total score": "0.00 / 0",
        "Name": "{name}",
        "Name [Score]": "-- / 0",
        "Name [Feedback]": "Well Done",
    },
    "a Microsoft quiz": {
        "ID": "{n}",
        "Email": "anonymous",
        "Name": "anonymous",
        "Your name": "{name}",
        "Points - Your name": "0",
        "Feedback - Your name": "",
    },
    "an account's name and a typed one": {"Name": "{name}", "What's your name?": "s{n}"},
    "questions": {
        "Name one mistake you made": "Rushed Aces {n}",
        "Which player did best?": "Bo",
        "Student's full name": "{name}",
        "Name of your teacher": "Ms Ray",
        "Team name": "Team {n}",
    },
    "with the class": {"What did you learn?": "Kings Matter {n}", "Name and class": "{name}"},
    "a long question": {"Type your name as it is on the register": "{name}", "Mood": "Fine {n}"},
    "a code and a name": {"Student": "10{n}", "Student name": "{name}", "Player level": "Good"},
    "no telling heading": {"Q1": "it was fun, {n} times", "Q2": "{name}", "Q3": "Yes"},
    "a partner": {"Who did you play with? (name)": "Bo {n}", "Who are you?": "{name}"},
    "a mark out of five": {"Name": "{name}", "Mark/5.00": "-"},
    "a cell of HTML": {"Name": "{name}", "Paste": "<p>{record}</p>"},
    "the teacher's account": {"Name": "Ms Ray", "Paste": "{name}: {record}"},
}


def form(columns):
    columns = columns if "Paste" in columns else columns | {"Paste": "{record}"}
    rows = [
        [cell.format(name=name, record=record, n=n) for cell in columns.values()]
        for n, (name, record) in enumerate(PAIRS)
    ]
    return sheet([list(columns), *rows])


@pytest.mark.parametrize("kind", FORMS)
def test_the_name_column_is_chosen_by_its_cells_and_its_heading(kind):
    results = read_class(form(FORMS[kind]))
    assert (pairs(results), results.bad_rows, results.notes) == (PAIRS, [], [])


@pytest.mark.parametrize(
    "headings",
    [
        ("Name", "Surname"),
        ("Prénom", "Nom"),
        ("Vorname", "Nachname"),
        ("First", "Last"),
        ("First name", "Last initial"),
        ("Adı", "Soyadı"),
        ("Etunimi", "Sukunimi"),
        ("名", "姓"),
    ],
)
def test_two_halves_of_a_name_are_joined(headings):
    text = sheet([[*headings, "Record"], ["Ada", "King", RECORDS[0]]])
    assert read_class(text)[1].name == "Ada King"


def test_an_answer_is_never_taken_for_a_missing_name():
    rows = [["Name", "Q", "Record"], ["Ada", "Aces", RECORDS[0]], ["", "Kings", RECORDS[1]]]
    assert [game.name for game in read_class(sheet(rows))] == ["Ada", "(row 3)"]
    results = read_class(form({"Name one mistake": "Haste {n}"}))
    assert (results[1].name, "No names were found" in repr(results)) == ("(row 2)", True)


def test_a_code_stands_in_for_a_name():
    assert read_class(form({"ID": "{n}", "Student ID": "10{n}"}))[2].name == "101"


def test_the_column_is_shown_and_another_can_be_chosen():
    text = form(FORMS["questions"])
    assert 'Names are from column C ("Student\'s full name").' in repr(read_class(text))
    assert read_class(text, names_from="team name")[2].name == "Team 1"
    assert read_class(text, names_from=["B", "E"])[2].name == "Bo Team 1"
    with pytest.raises(Unreadable, match="no column 'Nom': there are A"):
        read_class(text, names_from="Nom")
    with pytest.raises(Unreadable, match="cannot come from 'Nom'"):
        read_class(for_each("{name}: {record}"), names_from="Nom")


def folder_of(pattern, folder, contents="{record}"):
    for n, (name, record) in enumerate(PAIRS):
        path = folder / pattern.format(name=name, n=n)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(contents.format(name=name, record=record), encoding="utf-8")
    return folder


@pytest.mark.parametrize(
    "pattern",
    [
        "7b/{name}.txt",
        "7b{n}/{name}.txt",
        "Year 8/Maths Club/{name}.txt",
        "7b/{name}/game {n}.txt",
        "{name}/week 1/Untitled.txt",
        "{name}/patience.txt",
        "{name}_10{n}_assignsubmission_file_/lucky{n}.txt",
        "record - {name} (1).txt",
        "{name}'s game.txt",
        "Room {n}/{name}.txt",
        "20{n}-7 - {name} - Mar 4, 2026 915 AM/game.txt",
    ],
)
def test_a_file_is_named_after_its_student_and_not_the_class(pattern, tmp_path):
    results = read_class(folder_of(pattern, tmp_path, "Dear Ms Ray,\nSpring Term\n{record}\n"))
    assert sorted(pairs(results)) == sorted(PAIRS)


def test_the_teacher_may_take_names_from_folders_or_files(tmp_path):
    folder_of("Group {n}/{name}.txt", tmp_path, "me: {record}")
    assert read_class(tmp_path, names_from="folder")[1].name == "Group 0"
    results = read_class(tmp_path, names_from="file")
    assert (pairs(results), "from the files' names" in repr(results)) == (PAIRS, True)


def word_file(record):
    runs = ["Zo", "ë: ", record[:30], record[30:]]
    body = "".join(f"<w:r><w:rPr><w:b/></w:rPr><w:t>{run}</w:t></w:r>" for run in runs)
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", f"<w:document><w:p>{body}</w:p></w:document>")
    return file.getvalue()


def mail(record):
    message = EmailMessage()
    message["From"] = "Zoë <z@example.org>"
    message.set_content(f"Voilà!\n{record}\n", cte="base64")
    return bytes(message)


DOCUMENTS = {
    "wordpad.rtf": lambda record: (
        r"{\rtf1\ansi\ansicpg1252{\fonttbl{\f0\fnil Calibri;}}{\*\generator Riched20}\pard"
        rf"\b Zo\'eb\b0 :\par \ldblquote {record[:30]}\line {record[30:]}\rdblquote\par}}"
    ).encode(),
    "textedit.rtf": lambda record: f"{{\\rtf1\\uc0\n\\f0\\fs24 Zo\\u235 :\\\n{record}}}".encode(),
    "page.html": lambda record: (
        f"<html><style>p{{a:b}}</style><p><b>Zo&euml;</b>:<br>{record[:9]}<wbr>{record[9:]}</p>"
    ).encode(),
    "word.docx": word_file,
    "mail.eml": mail,
}


@pytest.mark.parametrize("name", DOCUMENTS)
def test_a_document_is_read_as_its_words_and_a_damaged_one_costs_only_itself(name, tmp_path):
    data, chance = DOCUMENTS[name](RECORDS[0]), random.Random(1)
    (tmp_path / name).write_bytes(data)
    assert pairs(read_class(tmp_path)) == [("Zoë", RECORDS[0])]
    for n in range(100):
        at = chance.randrange(len(data))
        damaged = data[:at] + chance.choice([b"", b"\\", b"}", b"<![", b"\xff"]) + data[at + 3 :]
        (tmp_path / f"x{n}{name}").write_bytes(damaged)
    results = read_class(tmp_path)
    assert len(results) + len(results.bad_rows) >= 101


def test_a_slice_gives_the_results_of_those_games():
    results = read_class(for_each("{name}: {record}"))
    assert pairs(results[:2]) == PAIRS[:2]
    assert repr(results[1:]).startswith("2 games from 2 students")
    with pytest.raises(TypeError, match="a name or a number"):
        results[None]


def names(results):
    return [game.name for game in results]


def test_a_title_does_not_move_signatures_to_the_next_game():
    assert pairs(read_class("Spring Term\n\n" + for_each("{record}\n{name}\n"))) == PAIRS


@pytest.mark.parametrize("between", ["\n", ":\n", ": "])
@pytest.mark.parametrize("count", [2, 3])
def test_a_last_name_with_no_record_is_no_signature(between, count):
    results = read_class("\n".join([*map(between.join, PAIRS[:count]), "Cy Young"]))
    assert (pairs(results), len(results.bad_rows)) == (PAIRS[:count], 1)


def test_a_name_under_two_titles_is_still_a_name():
    text = "Easy Round\nAda: {0}\nBo: {0}\nLong Round\nAda: {1}\nBo: {1}".format(*RECORDS)
    assert names(read_class(text)) == ["Ada", "Bo"] * 2
    assert names(read_class("Monday\nAda: {}\nFriday\nAda: {}".format(*RECORDS))) == ["Ada"] * 2


@pytest.mark.parametrize(
    ("pattern", "guessed"),
    [
        ("{name}: {record}", False),
        ("- **{name}**:\n{record}", False),
        ("09:15 {name}: {record}", True),
        ("From: {name}\n{record}", True),
        ("{record}\n{name}", True),
    ],
)
def test_the_results_say_when_names_are_a_guess(pattern, guessed):
    assert ("Names are from a guess" in repr(read_class(for_each(pattern)))) == guessed


@pytest.mark.parametrize("label", ["Code: ", "Mein Spiel: ", "Text Entered:\n", "Won: "])
def test_a_label_that_students_files_share_is_no_name(label, tmp_path):
    results = read_class(folder_of("{name}.txt", tmp_path, label + "{record}"))
    assert (sorted(pairs(results)), "the files' names" in repr(results)) == (sorted(PAIRS), True)


@pytest.mark.parametrize("files", [("lucky", "slow"), ("Ada One", "Ada Two")])
def test_one_student_may_paste_a_name_in_several_files(files, tmp_path):
    for file, record in zip(files, RECORDS, strict=False):
        (tmp_path / f"{file}.txt").write_text(f"Ada King: {record}", encoding="utf-8")
    results = read_class(tmp_path)
    assert (names(results), results.notes) == (["Ada King"] * 2, [])


def test_a_pasted_name_that_disagrees_with_its_file_or_row_is_shown(tmp_path):
    (tmp_path / "Ada King.txt").write_text(f"Bo: {RECORDS[0]}", encoding="utf-8")
    assert 'counted for "Bo", not "Ada King"' in repr(read_class(tmp_path))
    text = sheet([["Name", "Game"], ["Ada King", f"Bo: {RECORDS[0]}"]])
    assert 'row 2 is counted for "Ada King", not "Bo"' in repr(read_class(text))


def test_a_list_of_many_lends_its_files_name_to_nobody(tmp_path):
    (tmp_path / "Maple.txt").write_text("Ada: {}\n{}\nBo: {}".format(*RECORDS), encoding="utf-8")
    assert names(read_class(tmp_path)) == ["Ada", "(Maple.txt, line 2)", "Bo"]


def test_a_folder_in_lower_case_is_believed_before_a_title(tmp_path):
    for path, record in zip(["ada/Card Game.txt", "bo/Long Night.txt"], RECORDS, strict=False):
        (tmp_path / path).parent.mkdir()
        (tmp_path / path).write_text(record, encoding="utf-8")
    assert names(read_class(tmp_path)) == ["ada", "bo"]


@pytest.mark.parametrize(
    "rows",
    [
        [["Student 1", "Game 1", "Student 2", "Game 2"], ["Ada", RECORDS[0], "Bo", RECORDS[1]]],
        [["Name 1", "Name 2", "Record 1", "Record 2"], ["Ada", "Bo", *RECORDS[:2]]],
        [["Name", "Partner", "Game", "Partner's game"], ["Ada", "Bo", *RECORDS[:2]]],
        [["Name", "Game", "Partner's game"], ["Ada", RECORDS[0], f"Bo: {RECORDS[1]}"]],
    ],
)
def test_partners_who_share_a_row_each_keep_their_game(rows):
    assert pairs(read_class(sheet(rows))) == [("Ada", RECORDS[0]), ("Bo", RECORDS[1])]


def test_of_two_rows_of_headings_the_one_with_the_questions_is_used():
    headings = [["ContactLastName", "Q1", "Q2"], ["Contact Last Name", "Your name", "Game"]]
    results = read_class(sheet([*headings, *(["", *pair] for pair in PAIRS)]))
    assert (pairs(results), results.bad_rows) == (PAIRS, [])


def test_json_and_a_bare_html_table_are_read_as_forms():
    messages = [{"text": record, "author": {"name": name}} for name, record in PAIRS]
    assert pairs(read_class(json.dumps({"messages": messages}, indent=2))) == PAIRS
    rows = for_each("<tr><td>{name}</td><td>7b</td><td>{record}</td></tr>")
    headings = "<tr><th>Name</th><th>Class</th><th>Game</th></tr>"
    assert pairs(read_class(f"<table>{headings}{rows}</table>")) == PAIRS


def test_a_zip_and_a_pdf_are_told_what_to_do(tmp_path):
    (tmp_path / "all.zip").write_bytes(b"PK\x03\x04")
    (tmp_path / "Bo.pdf").write_bytes(b"%PDF-1.7")
    causes = {row.place: row.cause for row in read_class(tmp_path).bad_rows}
    assert "unpack it" in causes["all.zip"]
    assert "copy its text" in causes["Bo.pdf"]
