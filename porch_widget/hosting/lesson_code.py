"""The messages in a lesson's code: the strings that its reader is shown."""

import ast
import json
from collections.abc import Iterator, Mapping

from ..text.words import PLACE
from .lesson_prose import HAS_WORDS

_Literal = ast.Constant | ast.JoinedStr

_PROSE: dict[str, dict[int | str, str]] = {
    "Task": {
        1: "What an exercise asks",
        "right": "The reply to the right move",
        "wrong": "The reply to a wrong move",
    },
    "Question": {
        0: "A question",
        "choices": "The reply to a choice",
        "answer": "A question's choice",
        "right": "The reply to the right answer",
        "wrong": "The reply to a wrong answer",
    },
    "cards_picture": {1: "A picture's caption"},
}
"""By function, the arguments that are words, or dictionaries of words."""

IN_A_REPORT = ("What an exercise asks", "A question")
"""The kinds of which a class's report quotes the English that was stored."""


def code_messages(source: str) -> Iterator[tuple[str, str]]:
    """Each with a comment for translators."""
    for literal, kind in _literals(source):
        message, fields = _message_of(literal)
        meanings = (f"{{{name}}} is Python's {field}" for name, field in fields.items())
        yield message, "; ".join([f"{kind}, in plain text", *meanings])


def translated_code(source: str, words: Mapping[str, str]) -> str:
    # Python counts a line's columns in bytes.
    code = source.encode()
    lines = code.splitlines(keepends=True)

    def offset(line: int | None, column: int | None) -> int:
        return sum(map(len, lines[: (line or 1) - 1])) + (column or 0)

    for literal, _ in reversed(_literals(source)):
        message, fields = _message_of(literal)
        said = words.get(message)
        if said is not None and set(PLACE.findall(said)) == fields.keys():
            start = offset(literal.lineno, literal.col_offset)
            end = offset(literal.end_lineno, literal.end_col_offset)
            code = code[:start] + _quoted(said, literal, fields).encode() + code[end:]
    return code.decode()


def _literals(source: str) -> list[tuple[_Literal, str]]:
    """In the order in which they stand."""
    found = [
        (node, kind)
        for call in ast.walk(ast.parse(source))
        if isinstance(call, ast.Call)
        for node, kind in _shown_by(call)
        if isinstance(node, _Literal) and HAS_WORDS.search(PLACE.sub("", _message_of(node)[0]))
    ]
    return sorted(found, key=lambda one: (one[0].lineno, one[0].col_offset))


def _shown_by(call: ast.Call) -> Iterator[tuple[ast.expr | None, str]]:
    match call.func:
        case ast.Name("print"):
            yield from ((node, "Printed in a line of results") for node in call.args)
        case ast.Attribute(ast.Dict(keys), "items"):
            yield from ((key, "A player's name, in a line of results") for key in keys)
        case ast.Name(function) if function in _PROSE:
            given = [*enumerate(call.args), *((one.arg, one.value) for one in call.keywords)]
            for argument, node in given:
                if argument is None or not (kind := _PROSE[function].get(argument)):
                    continue
                values = node.values if isinstance(node, ast.Dict) else [node]
                yield from ((value, kind) for value in values)
                if argument == "choices" and isinstance(node, ast.Dict):
                    yield from ((key, "A question's choice") for key in node.keys)


def _message_of(literal: _Literal) -> tuple[str, dict[str, str]]:
    """With an f-string's fields, by the names of their places."""
    if isinstance(literal, ast.Constant):
        return literal.value.strip() if isinstance(literal.value, str) else "", {}
    message, fields = "", dict[str, str]()
    for part in literal.values:
        if isinstance(part, ast.FormattedValue):
            name = ast.unparse(part.value).removesuffix(".words")
            name = name if name.isidentifier() else f"value{len(fields) + 1}"
            fields[name] = ast.unparse(part)
            message += f"{{{name}}}"
        elif isinstance(part, ast.Constant):
            message += str(part.value)
    return message, fields


def _quoted(said: str, literal: _Literal, fields: Mapping[str, str]) -> str:
    if isinstance(literal, ast.Constant):
        english = str(literal.value)
        padded = said.ljust(len(english)) if english.endswith(" ") else said
        return json.dumps(padded, ensure_ascii=False)
    parts = PLACE.split(json.dumps(said, ensure_ascii=False))
    return "f" + "".join(
        fields[part] if index % 2 else part.replace("{", "{{").replace("}", "}}")
        for index, part in enumerate(parts)
    )
