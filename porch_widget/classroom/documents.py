"""The plain text of what students save: rich text, Word, a web page, an e-mail or JSON."""

import csv
import email
import email.policy
import io
import json
import re
import zipfile
import zlib
from html.parser import HTMLParser

from ..klondike import Unreadable
from .codes import has_code

_WORD_TEXT = "word/document.xml"
_PAGE = re.compile(r"\s*<(!doctype html|html|meta|body|div|p|table|ul|ol)[\s>]", re.IGNORECASE)
_BREAKS = {"br", "p", "div", "li", "tr", "pre", "h1", "h2", "h3", "w:p", "w:br", "w:tr"}
_CELLS = {"td", "th", "w:tc"}
_UNSEEN = {"style", "script", "title", "w:instrtext", "w:deltext"}


def unwrapped(data: bytes, name: str, limit: int) -> str | bytes:
    """The text in a Word file or a saved e-mail; any other file's bytes as they are."""
    if name.lower().endswith(".eml"):
        return _text_of_mail(data)
    if name.lower().endswith(".zip"):
        raise Unreadable(f"{name} is an archive: unpack it, and give the folder")
    if data.startswith(b"%PDF") and not has_code(data.decode("latin-1")):
        raise Unreadable(f"{name} is a PDF, which is not read: copy its text into a text file")
    if data.startswith(b"PK") and _WORD_TEXT.encode() in data:
        try:
            with zipfile.ZipFile(io.BytesIO(data)) as archive, archive.open(_WORD_TEXT) as part:
                markup = part.read(limit + 1)
        except (zipfile.BadZipFile, zlib.error, EOFError, LookupError, RuntimeError, ValueError):
            raise Unreadable("this Word file is damaged or locked") from None
        if len(markup) > limit:
            raise Unreadable(f"this Word file's text is larger than the limit of {limit:,} bytes")
        return _without_tags(markup.decode("utf-8", "replace"))
    return data


def without_markup(text: str) -> str:
    """The words of rich text or a web page, or JSON's objects as rows; any other text as it is."""
    if text.lstrip().startswith("{\\rtf"):
        from striprtf.striprtf import rtf_to_text

        try:
            plain = str(rtf_to_text(text, errors="replace"))  # type: ignore[no-untyped-call]
        except (LookupError, TypeError, ValueError):
            raise Unreadable("this rich text is damaged") from None
        # Rich text spells an emoji as two halves.
        return plain.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return _without_tags(re.sub(r"\s+", " ", text)) if _PAGE.match(text) else _as_table(text)


def _as_table(text: str) -> str:
    """A list of objects in JSON, as chat programs export, with a column for each key."""
    try:
        data = json.loads(text)
        lists = data.values() if isinstance(data, dict) else [data]
        longest = max((one for one in lists if isinstance(one, list)), key=len)
        rows = [_fields(one) for one in longest if isinstance(one, dict)]
    except (ValueError, RecursionError):
        return text
    keys = list(dict.fromkeys(key for row in rows for key in row))
    if len(keys) * len(rows) > len(text):
        return text
    table = io.StringIO()
    csv.writer(table, lineterminator="\n").writerows([keys, *(map(row.get, keys) for row in rows)])
    # JSON can spell half of an emoji, which could not be printed.
    written = table.getvalue().encode("utf-8", "replace").decode()
    return written if has_code(written) else text


def _fields(item: dict[str, object]) -> dict[str, str]:
    fields: dict[str, str] = {}
    for key, value in item.items():
        if isinstance(value, dict):
            fields = _fields(value) | fields
        elif isinstance(value, str):
            fields[key] = value
    return fields


def _text_of_mail(data: bytes) -> str:
    try:
        mail = email.message_from_bytes(data, policy=email.policy.default)
        texts = [part for part in mail.iter_attachments() if part.get_content_maintype() == "text"]
        body = mail.get_body(("plain", "html"))
        parts = [without_markup(part.get_content()) for part in (body, *texts) if part]
        return "\n".join([f"From: {mail.get('From', '')}", *parts])
    except (LookupError, TypeError, ValueError):
        raise Unreadable("this e-mail is damaged") from None


def _without_tags(markup: str) -> str:
    parser = _Words()
    # The parser gives up at a marked section that it does not know, and Word writes such.
    parser.feed(markup.replace("<![", "<!"))
    parser.close()
    return "".join(parser.parts)


class _Words(HTMLParser):
    """A line for each paragraph or row of a table, with a tab between cells."""

    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self._unseen = self._in_cell = False

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._unseen = tag in _UNSEEN
        self._in_cell = tag in _CELLS or (self._in_cell and not tag.endswith("tr"))
        if tag in _BREAKS:
            self.parts.append(" " if self._in_cell else "\n")
        elif tag == "w:tab":
            self.parts.append(" ")

    def handle_endtag(self, tag: str) -> None:
        self._unseen = False
        if tag in _CELLS:
            self._in_cell = False
            self.parts.append("\t")

    def handle_data(self, data: str) -> None:
        if not self._unseen:
            self.parts.append(data)
