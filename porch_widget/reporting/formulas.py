"""Formulas in TeX, found as a notebook finds them, and drawn as MathML, which needs no script."""

from __future__ import annotations

import re
import unicodedata
from contextlib import suppress
from html import escape, unescape
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

FORMULA = re.compile(
    r"""
      \$\$(?P<block>.+?)\$\$
    | (?P<environment>\\begin\{(?P<name>[a-z]+\*?)\}.+?\\end\{(?P=name)\})
    # With one backslash, and nothing of TeX inside, these are Markdown for a plain bracket.
    | (?:\\\\\[|\\\[(?=[^\]]*?(?:[_^=]|\\[a-z])))(?P<bracketed>.+?)\\?\\\]
    | (?:\\\\\(|\\\((?=[^)]*?(?:[_^=]|\\[a-z])))(?P<in_parentheses>.+?)\\?\\\)
    # In "$52 a game, and US$5 a card" the signs are money.
    | (?<![\\\dA-Z$])\$(?P<inline>(?=\S)(?:\\.|[^$\\\n]|\n(?!\n))+?(?<=\S)|[ ][^$\n]+?[ ])\$(?!\d)
    """,
    re.VERBOSE | re.DOTALL,
)
LOST_BACKSLASH = re.compile(r"[\a\b\f\v]|\$[^$]*?(?:[\t\r][a-z]|\n(?:eq?|u|ot)\b)[^$]*\$")
r"""What Python makes of \frac, \times or \neq in a string that is not raw."""
WRITE_IT_RAW = (
    r'Python has changed a backslash in a formula. Put r before the quotes: r"$\frac12$".'
)

_BLOCKS = ("block", "bracketed", "environment")
_RESPELLINGS = {
    r"(\\(?:begin|end))\{(?:aligned|align|eqnarray\*?|gather\*?)\}": r"\1{align*}",
    r"\{,\}": r"\\text{,}",
    r"\\tag\{([^}]*)\}": r"\\qquad\\text{(\1)}",
    r"(?<!\\)%": r"\\%",
}
_SMALL_FRACTION = re.compile(
    r"(?<![\w})])\\[dt]?frac(?:\{(\d+|\w)\}|(\d))(?:\{(\d+|\w)\}|(\d))(?! ?[\w(])"
)
_PARTS = {"mfrac": 2, "msub": 2, "msup": 2, "msubsup": 3, "mroot": 2}
_ON_ONE_LINE = ("math", "mrow", "mi", "mn", "mo", "mtext")


def mathml(formula: re.Match[str]) -> str:
    """Of a match of `FORMULA`. A `ValueError` says why it cannot be drawn."""
    from xml.etree.ElementTree import tostring

    math = _tree(formula[str(formula.lastgroup)], formula.lastgroup in _BLOCKS)
    return tostring(math, encoding="unicode", short_empty_elements=False)


def drawn(formula: re.Match[str]) -> str:
    """As it was written if it cannot be drawn, with the cause for the check of a lesson."""
    try:
        return mathml(formula)
    except ValueError as error:
        return fault_mark(str(error), formula[0])


def fault_mark(cause: str, shown: str = "") -> str:
    return f'<code data-fault="{escape(cause)}">{escape(shown)}</code>'


def html_of_words(text: str) -> str:
    """Plain text, which stays text but for its formulas."""
    parts, start = [], 0
    for formula in FORMULA.finditer(text):
        parts += [escape(text[start : formula.start()]), drawn(formula)]
        start = formula.end()
    return "".join([*parts, escape(text[start:])]).replace("\\$", "$")


def plain_words(text: str) -> str:
    """For where there can be no markup. A formula that needs more than a line stays as it is."""

    def spelled(formula: re.Match[str]) -> str:
        tex = _SMALL_FRACTION.sub(r"\1\2/\3\4", formula[str(formula.lastgroup)])
        with suppress(ValueError):
            math = _tree(tex, is_block=False)
            if all(part.tag in _ON_ONE_LINE for part in math.iter()):
                return "".join(math.itertext())
        return formula[0]

    return FORMULA.sub(spelled, text).replace("\\$", "$")


def _tree(written: str, is_block: bool) -> Element:
    # Loaded here, since on the site it is a download.
    from latex2mathml.converter import convert_to_element

    tex, fault = written, f"The formula ${' '.join(written.split())}$ cannot be drawn"
    incomplete = ValueError(f"{fault}: a part or a bracket is missing.")
    for pattern, respelling in _RESPELLINGS.items():
        tex = re.sub(pattern, respelling, tex)
    try:
        math = convert_to_element(tex, display="block" if is_block else "inline")
    except Exception as error:  # Its errors have no common base, and no words.
        raise incomplete from error
    for part in math.iter():
        part.text = _in_style(unescape(part.text or ""), part.get("mathvariant", ""))
        if part.tag == "mi" and re.fullmatch(r"\\[a-zA-Z]+", part.text):
            raise ValueError(f"{fault}: {part.text} is not known.")
        if len(part) != _PARTS.get(part.tag, len(part)):
            raise incomplete
        if part.text == "―" and part.get("accent"):  # Of the lines, only this other one stretches.
            part.text, part.attrib["stretchy"] = "‾", "true"
    return math


def _in_style(text: str, style: str) -> str:
    """Chromium knows no `mathvariant`, but Unicode has the letters."""
    if len(text) == 1 and style not in ("", "normal"):
        letter = unicodedata.name(text, "").replace("LATIN ", "").replace("LETTER ", "")
        for name in (f"MATHEMATICAL {style} {letter}", f"{style} {letter}"):
            with suppress(KeyError):
                return unicodedata.lookup(name)
    return text
