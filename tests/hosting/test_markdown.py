import re

import pytest

from porch_widget.hosting.markdown import html_of_markdown
from porch_widget.hosting.outputs import WIDGET, html_of
from porch_widget.reporting.formulas import plain_words


@pytest.mark.parametrize(
    ("source", "displays"),
    [
        (r"So $a_1 * b_2 * c$ and $ x $.", ["inline", "inline"]),
        ("$$\na\n- b\n$$", ["block"]),
        (r"\begin{aligned} a &= b \\ &= c \end{aligned}", ["block"]),
        (r"\\(x\\) and \\[y\\]", ["inline", "block"]),
        ("| $|x|$ |\n|---|\n| $y$ |", ["inline", "inline"]),
        ("It costs $52, and pays $5 a card: from −$52 to +$208.", []),
        (r"\(a_1\) and \[ \frac{a}{b} \], but \[1\] and \(so\)", ["inline", "block"]),
        ("US$52, or 52$", []),
        ("From 5$ to 10$, or \\$x\\$.", []),
        ("`$x$` and\n\n```\n$y$\n```", []),
        ("$52 is $\\frac{1}{5}$ of $260.", ["inline"]),
    ],
)
def test_formulas_are_drawn_and_money_and_code_are_left(source, displays):
    html = html_of_markdown(source)
    assert re.findall(r'<math[^>]* display="(\w+)"', html) == displays
    assert not re.search("<em>|<li>|data-fault|&amp;|[\ue000\ue001]", html)


@pytest.mark.parametrize(
    ("tex", "shown"),
    [("p = 50%", "p=50%"), (r"\mathcal N \mathbb{1}", "𝒩𝟙"), (r"2{,}598 \tag{1}", "2,598(1)")],
)
def test_no_part_of_a_formula_is_lost(tex, shown):
    assert re.sub("<[^>]*>", "", html_of_markdown(f"${tex}$")).strip() == shown


def test_a_formula_is_spelled_plainly_only_if_that_means_the_same():
    words = r"Is $\frac{6}{45} \approx p$, or $\binom{52}{2}$, or $\frac{a+b}{2}$, \$5?"
    assert plain_words(words) == r"Is 6/45≈p, or $\binom{52}{2}$, or $\frac{a+b}{2}$, $5?"


def test_a_formula_in_a_heading_or_a_pictures_words_breaks_no_tag():
    html = html_of_markdown("# On $p$\n\n![$p$](https://example.org/a.png)")
    assert html.startswith('<h1 id="On-$p$">On <math') and 'alt="$p$"' in html


def test_markdown_and_tex_outputs_are_drawn_and_a_dead_widget_shows_no_python():
    assert html_of({"text/markdown": "**Yes**", "text/plain": "<M>"}) == (
        "<p><strong>Yes</strong></p>\n"
    )
    assert "<mfrac>" in html_of({"text/latex": [r"$\displaystyle ", r"\frac12$"]})
    assert html_of({WIDGET: {}, "text/plain": "RadioButtons(options=(1, 2))"}) == ""
