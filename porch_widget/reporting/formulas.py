"""Formulas in TeX, found as a notebook finds them, and drawn as MathML, which needs no script."""

import re
from html import escape, unescape

FORMULA = re.compile(
    r"""
      \$\$(?P<block>.+?)\$\$
    | \\\\\[(?P<bracketed>.+?)\\\\\]
    | (?P<environment>\\begin\{(?P<name>[a-z]+\*?)\}.+?\\end\{(?P=name)\})
    | \\\\\((?P<in_parentheses>.+?)\\\\\)
    # In "$52 a game, and $5 a card" the signs are money.
    | (?<![\\\d$])\$(?P<inline>(?=\S)(?:\\.|[^$\\\n]|\n(?!\n))+?(?<=\S)|[ ][^$\n]+?[ ])\$(?!\d)
    """,
    re.VERBOSE | re.DOTALL,
)
_BLOCKS = ("block", "bracketed", "environment")
_UNNUMBERED = re.compile(r"(\\(?:begin|end))\{(?:aligned|align|eqnarray\*?|gather\*?)\}")
_PARTS = {"mfrac": 2, "msub": 2, "msup": 2, "msubsup": 3, "mroot": 2}


def mathml(formula: re.Match[str]) -> str:
    """Of a match of `FORMULA`. A `ValueError` says why it cannot be drawn."""
    # Loaded here, since on the site they are a download.
    from xml.etree.ElementTree import tostring

    from latex2mathml.converter import convert_to_element

    kind = str(formula.lastgroup)
    fault = f"The formula {' '.join(formula[0].split())} cannot be drawn"
    incomplete = ValueError(f"{fault}: a part or a bracket is missing.")
    tex = _UNNUMBERED.sub(r"\1{align*}", formula[kind])
    try:
        math = convert_to_element(tex, display="block" if kind in _BLOCKS else "inline")
    except Exception as error:  # Its errors have no common base, and no words.
        raise incomplete from error
    for part in math.iter():
        part.text = unescape(part.text or "")
        if part.tag == "mi" and re.fullmatch(r"\\[a-zA-Z]+", part.text):
            raise ValueError(f"{fault}: {part.text} is not known.")
        if len(part) != _PARTS.get(part.tag, len(part)):
            raise incomplete
    return tostring(math, encoding="unicode", short_empty_elements=False)


def drawn(formula: re.Match[str]) -> str:
    """As it was written if it cannot be drawn, with the cause for the check of a lesson."""
    try:
        return mathml(formula)
    except ValueError as error:
        return f'<code data-fault="{escape(str(error))}">{escape(formula[0])}</code>'


def as_text(formula: re.Match[str]) -> str:
    """For where there can be no markup, such as a title: $\\frac{6}{45}$ is 6/45."""
    markup = re.sub(r"<mfrac>(<mrow>.*?</mrow>|<m[ni]>.*?</m[ni]>)", r"\1/", drawn(formula))
    return unescape(re.sub("<[^>]*>", "", markup))


def html_of_words(text: str) -> str:
    """Plain text, which stays text but for its formulas."""
    parts, start = [], 0
    for formula in FORMULA.finditer(text):
        parts += [escape(text[start : formula.start()]), drawn(formula)]
        start = formula.end()
    return "".join([*parts, escape(text[start:])]).replace("\\$", "$")
