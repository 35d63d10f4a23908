"""The messages in a lesson's Markdown: each paragraph, heading, list item and table cell."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping

from ..text.catalogue import Catalogue
from ..text.figures import with_local_signs
from ..text.words import PLACE

HAS_WORDS = re.compile(r"[A-Za-z][a-z]")

_HIGHEST_RANK = 13
"""Smaller numbers are ranks, columns and lessons, which a translator has to see."""
_MARK = r"(?:#+|[-*>]|\d+\.) +"
_BLOCK = re.compile(
    r"^ *```(?s:.*?)^ *```"
    r"|^(?P<row>\|.*)"
    rf"|^(?P<lead> *(?:{_MARK})?)(?P<text>(?<=# ).+|\S.*(?:\n(?! *{_MARK}|\||```) *\S.*)*)",
    re.MULTILINE,
)
_TABLE_CELL = re.compile(r"[^|\s](?:[^|]*[^|\s])?")
_FIGURE = r"\d+(?:,\d{3})*(?:\.\d+)?"
_KEPT = re.compile(
    rf"(?P<code>`[^`]+`)|(?<=\]\()(?P<link>[^)]+)|(?<!\w)(?P<n>\$?{_FIGURE}%?)(?!\w)"
)
_LINK = re.compile(r"\[([^\[\]]+)\]\(\{(link\d+)\}\)")
_MARKUP = re.compile(r"[<>&\\`$|_~\[\]#@]|:(?=//)|(?<=www)\.|!$", re.IGNORECASE)
_OPENS_A_LIST = re.compile(r"^(\d*)([-+*.)])(?= )")
_EMPHASIS = re.compile(r"(\*\*?)([^*]+)\1")


def prose_messages(source: str) -> list[tuple[str, str]]:
    """Each with a comment for translators."""
    found = []

    def note(text: str, kind: str) -> str:
        message, places = _message_of(text)
        if HAS_WORDS.search(PLACE.sub("", message)):
            meanings = (f"{{{name}}} is {value}" for name, value in places.items())
            found.append((message, "; ".join([f"{kind}, in Markdown", *meanings])))
        return text

    _reworded(source, note)
    return found


def translated_prose(source: str, words: Mapping[str, str], customs: Catalogue) -> str:
    def translate(text: str, kind: str) -> str:
        message, places = _message_of(text)
        said = words.get(message)
        markdown = message
        if said is not None and set(PLACE.findall(said)) == places.keys():
            markdown = _harmless(" ".join(said.split()), is_heading=kind == "A heading")
        local = {
            name: _local(value, customs) if name[0] == "n" else value
            for name, value in places.items()
        }
        return PLACE.sub(lambda place: local.get(place[1], place[0]), markdown)

    return _reworded(source, translate)


def _reworded(source: str, reword: Callable[[str, str], str]) -> str:
    def block(found: re.Match[str]) -> str:
        if found["row"]:
            return _TABLE_CELL.sub(lambda cell: reword(cell[0], "A table's cell"), found["row"])
        if not found["text"]:
            return found[0]
        mark = found["lead"].strip()[:1]
        kind = {"#": "A heading", "": "A paragraph", ">": "A quotation"}.get(mark, "A list's item")
        return found["lead"] + reword(found["text"], kind)

    return _BLOCK.sub(block, source)


def _message_of(text: str) -> tuple[str, dict[str, str]]:
    places: dict[str, str] = {}
    counts: Counter[str] = Counter()

    def place(kept: re.Match[str]) -> str:
        if kept[0].isdigit() and int(kept[0]) <= _HIGHEST_RANK:
            return kept[0]
        kind = str(kept.lastgroup)
        counts[kind] += 1
        places[name := f"{kind}{counts[kind]}"] = kept[0]
        return f"{{{name}}}"

    return _KEPT.sub(place, " ".join(text.split())), places


def _local(figure: str, customs: Catalogue) -> str:
    digits = with_local_signs(figure.rstrip("%"), customs)
    return customs.percent.format(digits) if figure.endswith("%") else digits


def _harmless(said: str, is_heading: bool) -> str:
    """A translation keeps its emphasis and the English's links, and all else in it is text."""

    def as_text(text: str) -> str:
        return _MARKUP.sub(lambda sign: f"&#{ord(sign[0])};", text)

    def parts() -> Iterator[str]:
        start = 0
        for link in _LINK.finditer(said):
            yield f"{as_text(said[start : link.start()])}[{as_text(link[1])}]({{{link[2]}}})"
            start = link.end()
        yield as_text(said[start:])

    markdown = "".join(parts())
    if not is_heading:
        markdown = _OPENS_A_LIST.sub(r"\1\\\2", markdown)
    return _EMPHASIS.sub(_emphasised, markdown)


def _emphasised(found: re.Match[str]) -> str:
    """Markdown may not see the stars where no space is beside them, as in Chinese."""
    beside = found.string[: found.start()][-1:] + found.string[found.end() :][:1]
    if not re.search(r"\w", beside):
        return found[0]
    tag = "strong" if found[1] == "**" else "em"
    return f"<{tag}>{found[2]}</{tag}>"
