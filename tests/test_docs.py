import doctest
import re
from pathlib import Path

import pytest

from porch_widget import Rules
from porch_widget.puzzles import Theme

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]
WITH_SESSIONS = [page for page in PAGES if ">>> " in page.read_text(encoding="utf-8")]


@pytest.mark.parametrize("page", WITH_SESSIONS, ids=lambda page: page.name)
def test_examples_give_the_output_shown(page):
    # A closing fence would be read as part of the output.
    text = re.sub(r"(?m)^```$", "", page.read_text(encoding="utf-8"))
    examples = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    assert doctest.DocTestRunner().run(examples).failed == 0


def test_the_readmes_first_example_makes_a_table():
    text = (ROOT / "README.md").read_text(encoding="utf-8")
    names = {}
    exec(re.search(r"```python\n(.*?)```", text, re.DOTALL)[1], names)
    assert names["table"].status == "playing"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", page.read_text(encoding="utf-8"))
    for path, anchor in links:
        target = page.parent / path if path else page
        assert target.exists() and (not anchor or anchor in anchors_of(target)), (path, anchor)


def anchors_of(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text(encoding="utf-8"))
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_the_manual_has_the_rules_under_which_each_habit_applies():
    text = (ROOT / "docs" / "learning.md").read_text(encoding="utf-8")
    names = {None: "unlimited", 3: "three", 1: "one"}
    for theme in Theme:
        row = re.search(rf"(?m)^\| `{theme}` \|.*?\|(.*?)\|(.*?)\|$", text)
        for draw, cell in zip((1, 3), row.groups(), strict=True):
            passes = [names[n] for n in names if theme.habit.applies(Rules(draw, n))]
            assert cell.strip() == ("any" if len(passes) == 3 else ", ".join(passes)), theme
