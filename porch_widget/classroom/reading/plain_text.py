"""The plain text of a document, a workbook, a notebook, a web page, an e-mail or JSON."""

import csv
import email
import email.policy
import io
import json
import re
import warnings
import zipfile
import zlib
from collections.abc import Iterator
from html.parser import HTMLParser

from ...klondike import Unreadable
from ...text import tr, tr_plural
from .codes import codes_in, has_code

MOST_BYTES = 5_000_000
"""In one file, and in its text."""
MOST_LINES = 50_000
LARGEST_WORKBOOK = 20_000_000
"""Bytes, unpacked."""

_WORD_TEXT, _WORKBOOK, _OPEN_DOCUMENT = (
    "word/document.xml",
    "xl/workbook.xml",
    "META-INF/manifest.xml",
)
_PAGE = re.compile(r"\s*<(!doctype html|html|meta|body|div|p|table|ul|ol)[\s>]", re.IGNORECASE)
_NAME_IN_A_CELL = re.compile(
    r"""^[#*_ ]*(?:your |student[ _])?name[*_ ]*[:=][*_ "']*([^\W_][^"'\n]*(?:'\w[^"'\n]*)*)""",
    re.IGNORECASE | re.MULTILINE,
)
_BREAKS = {"br", "p", "div", "li", "tr", "pre", "h1", "h2", "h3", "w:p", "w:br", "w:tr"}
_CELLS = {"td", "th", "w:tc"}
_UNSEEN = {"style", "script", "title", "w:instrtext", "w:deltext"}


def is_a_document(data: bytes) -> bool:
    """Whether a zip is one document, and no archive of files."""
    return any(part.encode() in data for part in (_WORD_TEXT, _WORKBOOK, _OPEN_DOCUMENT))


def unwrapped(data: bytes, name: str) -> dict[str, str | bytes]:
    """The text of each sheet that has a record, by name. Any other file is one part, with none."""
    if name.lower().endswith(".eml"):
        return {"": _text_of_mail(data)}
    if name.lower().endswith(".ipynb"):
        return {"": _text_of_notebook(data)}
    if data.startswith(b"%PDF") and not has_code(data.decode("latin-1")):
        raise Unreadable(
            tr("{file} is a PDF, which is not read: copy its text into a text file", file=name)
        )
    if data.startswith(b"PK") and _WORKBOOK.encode() in data:
        sheets = {title: text for title, text in _sheets_of(data) if has_code(text)}
        return {**sheets} if len(sheets) > 1 else {"": "".join(sheets.values())}
    if data.startswith(b"PK") and _WORD_TEXT.encode() in data:
        return {"": _text_of_word(data)}
    return {"": data}


def _text_of_word(data: bytes) -> str:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, archive.open(_WORD_TEXT) as part:
            markup = part.read(MOST_BYTES + 1)
    except (zipfile.BadZipFile, zlib.error, EOFError, LookupError, RuntimeError, ValueError):
        raise Unreadable(tr("this Word file is damaged or locked")) from None
    if len(markup) > MOST_BYTES:
        raise Unreadable(
            tr_plural(
                "this Word file's text is larger than the limit of {count} byte",
                "this Word file's text is larger than the limit of {count} bytes",
                MOST_BYTES,
            )
        )
    return _without_tags(markup.decode("utf-8", "replace"))


def _sheets_of(data: bytes) -> Iterator[tuple[str, str]]:
    """Each as CSV, with its rows at their own numbers."""
    from openpyxl import load_workbook
    from openpyxl.utils.escape import unescape

    size = lines = 0
    try:
        unpacked = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())
        if unpacked > LARGEST_WORKBOOK:
            raise Unreadable(
                tr_plural(
                    "this workbook unpacks to over {count} byte, the limit",
                    "this workbook unpacks to over {count} bytes, the limit",
                    LARGEST_WORKBOOK,
                )
            )
        with warnings.catch_warnings(action="ignore"):  # They are about styles.
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        for sheet in book.worksheets:
            sheet.reset_dimensions()  # Some programs state them wrongly.
            writer = csv.writer(table := io.StringIO(), lineterminator="\n")
            for row in sheet.iter_rows(values_only=True):
                size += writer.writerow(unescape(c) if isinstance(c, str) else c for c in row)
                if size > MOST_BYTES or (lines := lines + 1) > MOST_LINES:
                    raise Unreadable(
                        tr(
                            "this workbook passes the limit of {rows}, or of {characters}",
                            rows=tr_plural("{count} row", "{count} rows", MOST_LINES),
                            characters=tr_plural(
                                "{count} character", "{count} characters", MOST_BYTES
                            ),
                        )
                    )
            yield sheet.title, table.getvalue()
    except Unreadable:
        raise
    except Exception:  # The library names no errors, and a damaged file raises many kinds.
        raise Unreadable(tr("this workbook is damaged: open it, and save it as CSV")) from None


def _text_of_notebook(data: bytes) -> str:
    """Its records, each once, under its student's name if a cell gives that."""
    try:
        written, shown = [], []
        for cell in json.loads(data)["cells"]:
            written.append("".join(cell.get("source", "")))
            for output in cell.get("outputs", ()):
                shown.append(
                    "".join(output.get("text") or output.get("data", {}).get("text/plain", ""))
                )
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise Unreadable(tr("this notebook is damaged")) from None
    lines = {code.text: code.text for text in (*written, *shown) for code in codes_in(text)}
    for line in "\n".join([*written, *shown]).splitlines():
        label, _, rest = line.strip("'\" ").rpartition(": ")
        if rest in lines and not re.search("[=(]", label):
            lines[rest] = f"{label}: {rest}".removeprefix(": ")
    names = [name.strip() for name in _NAME_IN_A_CELL.findall("\n".join(written))]
    heading = [f"Name: {name}" for name in names[:1] if not re.search(r"\bname\b", name, re.I)]
    return "\n".join([*heading, *lines.values()]).encode(errors="replace").decode()


def without_markup(text: str) -> str:
    """The words of rich text or a web page, or JSON's objects as rows; any other text as it is."""
    if text.lstrip().startswith("{\\rtf"):
        from striprtf.striprtf import rtf_to_text

        try:
            plain = str(rtf_to_text(text, errors="replace"))  # type: ignore[no-untyped-call]
        except (LookupError, TypeError, ValueError):
            raise Unreadable(tr("this rich text is damaged")) from None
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
        raise Unreadable(tr("this e-mail is damaged")) from None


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
