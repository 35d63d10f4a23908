"""Bring the translations up to date with the English, and compile them.

python -m scripts.translate        every language
python -m scripts.translate it     the same, after beginning translations/it.po if there is none
"""

import argparse
import io
import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from babel import Locale
from babel.dates import get_month_names
from babel.messages import Catalog, Message
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

from porch_widget.hosting.lesson_code import IN_A_REPORT
from porch_widget.hosting.lesson_translation import lesson_messages
from porch_widget.hosting.lessons import lesson_titles
from porch_widget.text.catalogue import CONTEXT_END, FOLDER, NAMES
from porch_widget.text.words import PLACE
from scripts.translate_outputs import is_stale, write_outputs

ROOT = Path(__file__).parents[1]
TRANSLATIONS = ROOT / "translations"

_CALLS = {
    **dict.fromkeys(("tr", "trNodes")),
    **dict.fromkeys(("tr_plural", "trPlural"), (1, 2)),
    **dict.fromkeys(("tr_in", "trIn"), ((1, "c"), 2)),
}
_SOURCES = {
    "porch_widget/**/*.py": "python",
    "js/**/*.ts": "javascript",
    "porch_widget/hosting/**/*.html": "jinja2.ext:babel_extract",
    "porch_widget/hosting/**/*.j2": "jinja2.ext:babel_extract",
}
_OPTIONS = {"parse_template_string": True, "jsx": False, "silent": "false"}
_CONTENTS = "porch_widget/hosting/lessons.py"
_SAID_BY_BOTH = (_CONTENTS, "porch_widget/hosting/dashboard/tab_table.py")
"""Python puts these words into templates, which their pages translate."""
_REPORT = "porch_widget/classroom/responses.py"
_MARKUP = re.compile(r"<[a-zA-Z/!]|&#?\w+;|\]\((?!\{\w+\}\))")
_DATE_FIELDS = {"d": "{day}", "MMMM": "{month}", "MMM": "{month}", "y": "{year}"}


def english() -> Catalog:
    """Every message, each with the files that say it."""
    template = Catalog()
    for pattern, method in _SOURCES.items():
        for path in sorted(ROOT.glob(pattern)):
            if path.name.endswith(".test.ts"):
                continue
            where = [(path.relative_to(ROOT).as_posix(), None)]
            found = extract_from_file(method, path, _CALLS, ["Translators:"], _OPTIONS, True)
            for _, message, comments, context in found:
                template.add(message, None, where, auto_comments=comments, context=context)
    for title in lesson_titles():
        template.add(title, None, [(_CONTENTS, None)])
    for message, lesson, comment in lesson_messages():
        where = [(f"tutorials/{lesson}.ipynb", None)]
        where += [(_REPORT, None)] * comment.startswith(IN_A_REPORT)
        template.add(message, None, where, auto_comments=[comment] if comment else [])
    for message in template:
        # Babel takes "100% sure" for a C format, which would make editors refuse a translation.
        message.flags.discard("python-format")
    return template


def updated(code: str, template: Catalog) -> Catalog:
    """A message whose English has changed is left untranslated, and its old text is dropped."""
    path = TRANSLATIONS / f"{code}.po"
    if path.exists():
        with path.open("rb") as file:
            catalog = read_po(file, abort_invalid=True)
    else:
        catalog = Catalog(Locale.parse(code, sep="-"), project="porch-widget", fuzzy=False)
        catalog.header_comment = f"# Porch Swing Solitaire in {catalog.locale.english_name}."
    old = {_key(message): message for message in catalog if message.id}
    for message in old.values():
        catalog.delete(message.id, message.context)
    catalog.obsolete.clear()
    for message in filter(lambda message: message.id, template):
        new, before = message.clone(), old.get(_key(message))
        new.string = ("",) * catalog.num_plurals if new.pluralizable else ""
        if before and before.id == new.id and len(_forms(before.string)) == len(_forms(new.string)):
            new.string, new.user_comments = before.string, before.user_comments
            new.flags |= before.flags & {"fuzzy"}
        catalog[new.id] = new
    return catalog


def faults(catalog: Catalog) -> Iterator[str]:
    for message in catalog:
        if message.id and (fault := _fault_of(message)):
            yield f"{catalog.locale}: {_forms(message.id)[0]!r} {fault}"


def files_of(code: str, catalog: Catalog) -> dict[Path, bytes]:
    """The language's own file, and those that are compiled from it."""
    parts: dict[str, dict[str, list[str]]] = {"messages": {}, "page": {}, "lessons": {}}
    for message in catalog:
        for path, _ in message.locations if message.id and not _fault_of(message) else ():
            for part in _readers_of(path):
                parts[part][_key(message)] = _forms(message.string)
    lessons, source = parts.pop("lessons"), io.BytesIO()
    write_po(source, catalog, width=0, include_lineno=False)
    whole = {"code": code, "plural": catalog.plural_expr, **_customs(catalog.locale), **parts}
    return {
        TRANSLATIONS / f"{code}.po": source.getvalue(),
        FOLDER / f"{code}.json": _json(whole),
        FOLDER / f"{code}-lessons.json": _json(lessons),
    }


def every_file(new: str | None = None) -> tuple[dict[Path, bytes], list[str]]:
    """As they should be, and what is wrong with the translations."""
    codes = sorted({path.stem for path in TRANSLATIONS.glob("*.po")} | ({new} if new else set()))
    template, names, files, wrong = english(), {"en": "English"}, {}, []
    for code in codes:
        catalog = updated(code, template)
        names[code] = catalog.locale.display_name.title()
        files |= files_of(code, catalog)
        wrong += faults(catalog)
    return files | {NAMES: _json(names)}, wrong


def _fault_of(message: Message) -> str | None:
    forms = _forms(message.string)
    if message.fuzzy or not all(forms):
        return "is not translated"
    places = set(PLACE.findall(" ".join(_forms(message.id))))
    # Where there are several forms, one of them may say "a card" for "1 card".
    optional = {"count"} if message.pluralizable and len(forms) > 1 else set()
    for form in forms:
        used = set(PLACE.findall(form))
        if not places - (optional if form != forms[-1] else set()) <= used <= places:
            return f"has the places {sorted(places)}, but its translation has {sorted(used)}"
        if _MARKUP.search(form) and not _MARKUP.search(_forms(message.id)[0]):
            return "has markup in its translation"
    return None


def _readers_of(path: str) -> list[str]:
    if path in _SAID_BY_BOTH:
        return ["messages", "page"]
    return [{".py": "messages", ".ipynb": "lessons"}.get(Path(path).suffix, "page")]


def _customs(locale: Locale) -> dict[str, object]:
    """From the Unicode CLDR. Babel is too large to be loaded where the game runs."""

    def joints(kind: str) -> list[str]:
        patterns = locale.list_patterns[kind]
        return [patterns.get(part, "{0}, {1}").format("", "") for part in ("middle", "2")]

    def date(pattern: str) -> str:
        field = r"'([^']*)'|MMMM?|[dy]"
        return re.sub(field, lambda found: found[1] or _DATE_FIELDS[found[0]], pattern)

    months, signs = get_month_names("wide", locale=locale), locale.number_symbols["latn"]
    numbered = {month: str(month) for month in months}
    whole_date = locale.date_formats["long"].pattern
    if "MMM" not in whole_date:  # As in Chinese, the pattern has the month's number and its sign.
        months, whole_date = numbered, whole_date.replace("M", "MMMM")
    day = re.sub("M+", "MMMM", locale.datetime_skeletons["MMMMd"].pattern)
    return {
        "decimal": signs["decimal"],
        "thousands": signs["group"],
        "percent": re.sub("[#,0]+", "{0}", locale.percent_formats[None].pattern),
        "lists": {"and": joints("standard"), "or": joints("or")},
        "months": [months[number] for number in range(1, 13)],
        "day": date(day),
        "day_and_year": date(whole_date),
    }


def _key(message: Message) -> str:
    return (f"{message.context}{CONTEXT_END}" if message.context else "") + _forms(message.id)[0]


def _forms(text: object) -> list[str]:
    return list(text) if isinstance(text, list | tuple) else [str(text or "")]


def _json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode() + b"\n"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("new", nargs="?", help="the code of a language to begin, such as it")
    files, wrong = every_file(parser.parse_args().new)
    changed = {path.stem for path in files if not path.exists() or path.read_bytes() != files[path]}
    for path, data in files.items():
        path.write_bytes(data)
    # Those of the stored cells hold messages too, so they are made once all have been compiled.
    for code in sorted(path.stem for path in files if path.suffix == ".po"):
        if code in changed or is_stale(code):
            write_outputs(code)
    for fault in wrong[:20]:
        print(fault, file=sys.stderr)
    if wrong:
        print(f"{len(wrong):,} messages will be in English until they are mended.", file=sys.stderr)
    return bool(wrong)


if __name__ == "__main__":
    sys.exit(main())
