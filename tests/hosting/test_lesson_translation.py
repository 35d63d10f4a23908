import ast
import json
import re
from html import unescape

import nbformat
import pytest

import porch_widget
from porch_widget.cli import main
from porch_widget.course import Question, Task, cost_in_draw_3, cost_of
from porch_widget.hosting.accept_language import tags_in
from porch_widget.hosting.jupyterlab import launcher
from porch_widget.hosting.jupyterlab.reader import readers_language
from porch_widget.hosting.lesson_code import translated_code
from porch_widget.hosting.lesson_outputs import digest_of, stored_cells
from porch_widget.hosting.lesson_prose import prose_messages, translated_prose
from porch_widget.hosting.lesson_translation import TRANSLATED, lesson_messages, translated
from porch_widget.hosting.lessons import all_lessons, prepare
from porch_widget.hosting.markdown import html_of_markdown
from porch_widget.hosting.notebook_files import read_notebook
from porch_widget.hosting.tutorials import shipped_folder
from porch_widget.text import catalogue
from porch_widget.text.catalogue import Catalogue
from porch_widget.trainer.lessons import course_exercises
from tests.made_up import english_in, made_up, made_up_language
from tests.widgets.remote import Remote

GERMAN_SIGNS = Catalogue(decimal=",", thousands=".", percent="{0} %")


@pytest.fixture
def files():
    words = {message: [made_up(message)] for message, *_ in lesson_messages()}
    return {"xx-lessons.json": json.dumps(words)}


@pytest.fixture
def code(files, monkeypatch):
    def read_file(name):
        if name not in files:
            raise FileNotFoundError(name)
        return files[name]

    monkeypatch.setattr(catalogue, "read_file", read_file)
    with made_up_language() as code:
        yield code
        porch_widget.set_language(None)


def english(name):
    return read_notebook(shipped_folder() / f"{name}.ipynb")


def sources(notebook, kind):
    return [cell["source"] for cell in notebook["cells"] if cell["cell_type"] == kind]


def words_in(html):
    alts = re.findall(r'alt="([^"]*)"', html)
    text = re.sub(r"<code>.*?</code>|<[^>]*>", " ", html)
    return english_in(unescape(" ".join([text, *alts])))


def without_strings(source):
    tree = ast.parse(re.sub(r'^import porch_widget\n\n.*\("xx"\)\n', "", source))
    for node in ast.walk(tree):
        if isinstance(node, ast.JoinedStr):
            node.values = [part for part in node.values if isinstance(part, ast.FormattedValue)]
        elif isinstance(node, ast.Constant) and re.search(
            r"[A-Za-z][a-z]|[à-žḀ-ẞ]", str(node.value)
        ):
            node.value = ""
    return ast.dump(tree)


@pytest.mark.parametrize("name", TRANSLATED)
def test_a_translation_has_no_english_and_the_same_code(name, code):
    before, after = english(name), translated(english(name), code)
    nbformat.validate(after)
    prose = html_of_markdown("\n\n".join(sources(after, "markdown")))
    assert words_in(prose) == []
    as_it_was = html_of_markdown("\n\n".join(sources(before, "markdown")))
    tags, tags_before = (re.findall(r"<(?!h\d)[^>]*>", html) for html in (prose, as_it_was))
    assert tags == [*tags_before, "<p>", "<em>", "</em>", "</p>"]

    cells = sources(after, "code")
    assert cells[0].startswith('import porch_widget\n\nporch_widget.set_language("xx")\n')
    assert list(map(without_strings, cells)) == list(map(without_strings, sources(before, "code")))
    nodes = (node for cell in cells for node in ast.walk(ast.parse(cell)))
    strings = {node.value for node in nodes if isinstance(node, ast.Constant)}
    names = {*cost_of().lapses, *cost_in_draw_3().lapses, "simple", "windows", "vegas", "xx"}
    names |= {*course_exercises(), "undo", "hint", "coach", "peek", "menu", "progress"}
    assert [one for one in strings - names if isinstance(one, str) and english_in(one)] == []

    outputs = [output for cell in after["cells"] for output in cell.get("outputs", ())]
    assert [word for one in outputs for word in words_in(one["data"]["text/html"])] == []
    assert name == "play" or "<img" in str(after["cells"][1]["outputs"])


def test_figures_are_filled_from_the_english_with_the_local_signs():
    source = "## It won 55.3% of 2,000\n\n| a 7, in deal 2454 | $1.50 `for` [more](3-a.ipynb) |"
    assert [message for message, _ in prose_messages(source)] == [
        "It won {n1} of {n2}",
        "a 7, in deal {n1}",
        "{n1} {code1} [more]({link1})",
    ]
    assert translated_prose(source, {"It won {n1} of {n2}": "Von {n2}: {n1}"}, GERMAN_SIGNS) == (
        "## Von 2.000: 55,3 %\n\n| a 7, in deal 2454 | $1,50 `for` [more](3-a.ipynb) |"
    )


def test_a_translation_is_text_but_for_its_emphasis_and_the_same_links():
    said = "3. <b>a</b> [b](https://example.org) `c` $d$ ![e]({link1})**家。**家"
    markdown = translated_prose("[See](2.ipynb)", {"[See]({link1})": said}, Catalogue())
    html = html_of_markdown(markdown)
    assert re.findall(r"<(\w[^>]*)>", html) == ["p", 'a href="2.ipynb"', "strong"]
    assert "3. <b>a</b> [b](https://example.org) `c` $d$ !" in unescape(html)


def test_a_translation_is_never_code(capsys):
    said = '"); 1/0 # {1/0} \\ \n{name}'
    words = {"It wins {name}": said, "and more": said.removesuffix("{name}")}
    exec(translated_code('name = "♥"; print(f"It wins {name:2}", "and more")', words))
    assert capsys.readouterr().out == f"{said.replace('{name}', '♥ ')} {words['and more']}\n"


@pytest.mark.parametrize("name", ["2-draw-and-scoring", "4-mistakes"])
def test_a_translated_lesson_runs_and_its_answers_are_stored_in_english(name, code, capsys):
    space, shown = {}, []
    for source in sources(translated(english(name), code), "code"):
        *statements, last = ast.parse(source.replace("range(1, 151)", "range(1, 3)")).body
        exec(compile(ast.Module(statements, []), name, "exec"), space)
        shown.append((eval if isinstance(last, ast.Expr) else exec)(ast.unparse(last), space))
    assert set(english_in(capsys.readouterr().out)) <= {"windows", "vegas"}
    for one in shown:
        if hasattr(one, "_repr_html_"):
            assert words_in(one._repr_html_()) == []
        if not isinstance(one, Task | Question):
            continue
        given = course_exercises()[one.name]
        assert one.question == given["question"]
        if isinstance(one, Question):
            quiz = Remote(one).send("choose", index=len(given["choices"]) - 1)["quiz"]
            assert words_in(quiz["verdict"]["title"] + quiz["verdict"]["html"]) == []
            assert one.first_answer.words == list(given["choices"])[-1]
        elif wrong := next(iter(given.get("wrong", ())), None):
            one.play(wrong)
            assert re.fullmatch(r"[ -~♣♦♥♠]+", one.first_answer.words)
            page = Remote(one).send("hint")
            assert english_in(f"{page['note']['title']} {page['note']['text']}") == []


def test_the_tables_of_costs_have_no_english(code):
    with porch_widget.language(code):
        assert words_in(cost_of()._repr_html_() + cost_in_draw_3()._repr_html_()) == []


def test_a_slow_cell_shows_what_was_made_for_its_present_figures_or_else_is_run(code, files):
    notebook = english("8-draw-3")
    output = {"output_type": "stream", "name": "stdout", "text": "9,0 %"}
    files["xx-outputs.json"] = json.dumps({digest_of(notebook): [[], [output]]})
    assert stored_cells(translated(notebook, code))[1]["outputs"] == [output]
    stored_cells(notebook)[1]["outputs"][0]["text"] = "10.0%"
    assert stored_cells(translated(notebook, code)) == []


def test_links_lead_to_a_translation_where_there_is_one(code):
    lessons = all_lessons()
    notebook = lessons[3].notebook(code)
    prepare(notebook, "4-mistakes", lessons, "../../{}/", code, "../../{}/xx/")
    about = notebook["metadata"]["lesson"]
    assert english_in(about["title"] + about["next"]["label"]) == []
    assert (about["language"], about["next"]["link"]) == (code, "../../5-how-often/")
    assert "](../../3-strategy/xx/)" in "".join(sources(notebook, "markdown"))
    assert lessons[4].notebook(code) == english("5-how-often")


def test_porch_copies_the_readers_language_and_keeps_their_changes(code, tmp_path, monkeypatch):
    opened = []
    monkeypatch.setattr(launcher, "run_lab", lambda folder, *_: opened.append(folder))
    command = [f"--folder={tmp_path}", f"--language={code}"]
    assert main(command) == 0
    assert opened == [tmp_path / code]
    assert "set_language" in (tmp_path / code / "play.ipynb").read_text(encoding="utf-8")
    assert read_notebook(tmp_path / code / "9-agents.ipynb") == english("9-agents")
    (copy := tmp_path / code / "1-rules.ipynb").write_text("my notes")
    assert main(command) == 0
    assert copy.read_text() == "my notes"
    assert main(["--language=klingon"]) == 2


def test_jupyterlabs_language_comes_before_the_systems(code, tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTERLAB_SETTINGS_DIR", str(tmp_path))
    monkeypatch.setenv("LANGUAGE", "tlh:xx_XX.UTF-8")
    assert readers_language() == code
    setting = tmp_path / "@jupyterlab" / "translation-extension" / "plugin.jupyterlab-settings"
    setting.parent.mkdir(parents=True)
    setting.write_text('{\n  // "locale": "xx",\n  "locale": "en"\n}')
    assert readers_language() == "en"


def test_a_browsers_languages_are_taken_by_their_weights():
    assert tags_in("de;q=0.5, es-MX,fr;q=0,*;q=0.1, zh;q=no,en;q=0.9") == ["es-MX", "en", "de"]
