"""The lessons as they are served: their list, and each one made ready for a visitor."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from urllib.parse import quote, unquote

from ..reporting.formulas import plain_words
from ..text import ENGLISH, in_language, tr
from ..trainer.lessons import course, title_in_words
from .lesson_translation import TRANSLATED, translated
from .markdown import html_of_markdown
from .notebook_files import Cell, Notebook, is_shown, read_notebook, runs
from .tutorials import shipped_folder

_LINK = re.compile(r"\[([^\]]*)\]\(([^)]*)\)")
_HOLDS_ANSWERS = re.compile(r"\b(Task|Question|make_puzzle)\(")
_OPENING = re.compile(r"^# +(.+)\s*((?:^[^#\n].*\n?)*)", re.MULTILINE)
_SENTENCE_END = re.compile(r"(\S*?)[.?!][\"”’)]?(?= [^a-z])")
# To take a sentence's last word for one of these only makes a summary longer.
_ABBREVIATION = re.compile(r"\W*([A-Z][a-z]{0,3}|\w+(\.\w+)+|vs|cf|approx|no|pp?)")


@dataclass(frozen=True)
class Lesson:
    name: str
    """The notebook's file name, less its ending, as it stands in an address."""
    title: str
    summary: str
    path: Path = field(default=Path(), compare=False)
    exercises: tuple[str, ...] = field(default=(), compare=False)
    """Their names, in order. Those of a teacher's lesson are known once it has been run."""

    @property
    def is_shipped(self) -> bool:
        return self.path.parent == shipped_folder()

    @property
    def is_translated(self) -> bool:
        return self.is_shipped and self.name in TRANSLATED

    def notebook(self, code: str = ENGLISH) -> Notebook:
        """In that language if it is translated, and otherwise as it was written."""
        notebook = read_notebook(self.path)
        return translated(notebook, code) if self.is_translated else notebook

    def title_in(self, code: str) -> str:
        return in_language(title_in_words(self.title), code) if self.is_shipped else self.title


def lessons_in(folder: Path) -> list[Lesson]:
    """The numbered notebooks, in order. The others hold answers, or need a keyboard for Python."""
    paths = folder.glob("[0-9]*-*.ipynb")
    return [
        lesson_of(path) for path in sorted(paths, key=lambda path: (path.name.index("-"), path))
    ]


def all_lessons(own: Sequence[Path] = ()) -> list[Lesson]:
    """The course, and after it a teacher's own notebooks."""
    sets = {name: tuple(lesson.exercises) for name, lesson in course().items()}
    lessons = [
        replace(one, exercises=sets.get(one.name, ())) for one in lessons_in(shipped_folder())
    ]
    for lesson in map(lesson_of, dict.fromkeys(own)):
        if any(other.name.casefold() == lesson.name.casefold() for other in lessons):
            raise ValueError(f"A lesson is named {lesson.name} already: rename {lesson.path}.")
        lessons.append(lesson)
    return lessons


def prepare(
    notebook: Notebook,
    name: str,
    lessons: list[Lesson],
    address: str = "{}",
    code: str = ENGLISH,
    translated_address: str | None = None,
) -> None:
    """Add what a lesson's page shows of it, and spare the visitor its slow cells.

    `address` makes a lesson's name into the link to it from another lesson, and
    `translated_address` does so for one that is translated. `code` is the reader's language.
    """
    names = [lesson.name for lesson in lessons]
    lesson, *later = lessons[names.index(name) :]

    def address_of(target: str) -> str:
        is_translated = lessons[names.index(target)].is_translated
        return ((is_translated and translated_address) or address).format(target)

    def link_to(following: Lesson) -> dict[str, str]:
        label = in_language(tr("Next: {title}", title=following.title_in(code)), code)
        return {"name": following.name, "label": label, "link": quote(address_of(following.name))}

    notebook["metadata"]["lesson"] = {
        "name": name,
        "title": lesson.title_in(code),
        "next": link_to(later[0]) if later else None,
        # That of a teacher's own lesson is not known.
        "language": code if lesson.is_translated else ENGLISH * lesson.is_shipped,
    }

    def relink(link: re.Match[str]) -> str:
        file, ending, place = link[2].partition(".ipynb")
        if not ending or "://" in file:
            return link[0]
        target = name_of(Path(unquote(file + ending)))
        return f"[{link[1]}]({address_of(target)}{place})" if target in names else link[1]

    notebook["cells"] = list(filter(is_shown, notebook["cells"]))
    for cell in notebook["cells"]:
        about = cell["metadata"]
        if cell["cell_type"] == "markdown":
            cell["source"] = _LINK.sub(relink, cell["source"])
            about["html"] = html_of_markdown(cell["source"], cell.get("attachments", {}))
        elif cell["cell_type"] == "code":
            about["code"] = cell["source"] if _may_be_unfolded(cell) else ""
            if not runs(cell):
                about["stored"], cell["source"] = cell["outputs"], ""


def _may_be_unfolded(cell: Cell) -> bool:
    is_collapsed = cell["metadata"].get("jupyter", {}).get("source_hidden")
    return bool(cell["source"].strip()) and not (
        is_collapsed or _HOLDS_ANSWERS.search(cell["source"])
    )


def name_of(path: Path) -> str:
    return "-".join(re.findall(r"\w+", path.stem)) or "lesson"


def lesson_of(path: Path) -> Lesson:
    cells = filter(is_shown, read_notebook(path)["cells"])
    texts = (cell["source"] for cell in cells if cell["cell_type"] == "markdown")
    if not (opening := _OPENING.search("\n\n".join(texts))):
        return Lesson(name_of(path), path.stem, "", path)
    title, words = map(_plain, opening.groups())
    return Lesson(name_of(path), title, _first_sentence(words), path)


def _plain(markdown: str) -> str:
    text = plain_words(re.sub(r"!\[[^\]]*\]\([^)]*\)|<img[^>]*>", "", markdown))
    return " ".join(re.sub("[*`]", "", _LINK.sub(r"\1", text)).split())


def _first_sentence(words: str) -> str:
    ends = (end for end in _SENTENCE_END.finditer(words) if not _ABBREVIATION.fullmatch(end[1]))
    return words[: next((end.end() for end in ends), None)]


def lesson_titles() -> Iterator[str]:
    """For the catalogue: the title and the summary of each lesson of the course."""
    for lesson in lessons_in(shipped_folder()):
        yield from filter(None, (lesson.title, lesson.summary))
