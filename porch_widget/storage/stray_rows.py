"""Finding rows in the bytes of a SQLite file, where damage has cut them off from its tree.

The layout of a row is that of sqlite.org/fileformat.html, sections 1.6 and 2.1. In front of its key
stands a header: its own size in a byte, and then the sizes of the key and of the text.
"""

import re
from collections.abc import Iterator

from .checks import read_json

_PAGE = 4096
"""SQLite's default, which no release has changed."""
_MOST_ON_A_PAGE, _LEAST_ON_A_PAGE = ((_PAGE - 12) * share // 255 - 23 for share in (64, 32))
_POINTER = 4
_NUMBER = rb"([\x80-\xff]{0,3}[\x00-\x7f])"
_HEADER = re.compile(rb"(?=([\x03-\x09])" + 2 * _NUMBER + rb"(?:[a-z]{3,10}:|settings))")


def stray_rows(data: bytes) -> Iterator[tuple[str, str]]:
    """Each row of any kind whose text is still whole JSON."""
    for found in _HEADER.finditer(data):
        header = found[1][0]
        key_size, text_size = map(_text_size, found.group(2, 3))
        if found.end(3) - found.start() != header or min(key_size, text_size) < 1:
            continue
        row = _joined(data, found.start(), header + key_size + text_size)[header:]
        try:
            key, text = row[:key_size].decode(), row[key_size:].decode()
            read_json(text)
        except ValueError:
            continue
        if len(row) == key_size + text_size:
            yield key, text


def _text_size(number: bytes) -> int:
    """Seven bits to a byte. Text of n bytes is marked 13 + 2n, and anything else gives 0."""
    mark = sum((byte & 0x7F) << 7 * place for place, byte in enumerate(reversed(number)))
    return (mark - 13) // 2 * (mark % 2)


def _joined(data: bytes, start: int, size: int) -> bytes:
    """A long row goes on in a chain of other pages, each of which begins by naming the next."""
    if size <= _MOST_ON_A_PAGE:
        return data[start : start + size]
    here = _LEAST_ON_A_PAGE + (size - _LEAST_ON_A_PAGE) % (_PAGE - _POINTER)
    pointer = start + (here if here <= _MOST_ON_A_PAGE else _LEAST_ON_A_PAGE)
    row = bytearray(data[start:pointer])
    while len(row) < min(size, len(data)):
        pointer = (int.from_bytes(data[pointer : pointer + _POINTER]) - 1) * _PAGE
        if not 0 < pointer <= len(data) - _PAGE:
            break
        row += data[pointer + _POINTER : pointer + _PAGE]
    return bytes(row[:size])
