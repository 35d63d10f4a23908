"""Whose a file is, by its name or its folder's."""

import re
from collections import Counter
from pathlib import PurePosixPath

from ...text import tr_in
from ..names import is_date, is_surely, likeness, tidy_name

FILE, FOLDER = "file", "folder"
BY_PATH = {
    FILE: tr_in("where names are from", "the files' names"),
    FOLDER: tr_in("where names are from", "the folders' names"),
}

_MOODLE = re.compile(r"_\d+_assignsubmission_.*")
_CANVAS = re.compile(r"^([^\W\d_]+)(?:_(?:LATE|late))?_\d+_(?:text|link|\d+_.*)$")
_COPY = re.compile(r" ?\(\d+\)$| - copy$", re.IGNORECASE)
_NOT_A_PERSON = re.compile(
    r"(?:[\W_\d]|\b\d\w?\b|my|games?|records?|deals?|porch|solitaire|klondike|home ?work|hw|attempt"
    r"|try|final|new|text|document|untitled|online|submissions?|answers?|notes?|week|lesson|first"
    r"|second|third|best|won|win|lost|copy|version|(?:mon|tues|wednes|thurs|fri)day)*+",
    re.IGNORECASE,
)
_CLASS = re.compile(
    r"\d\d? ?[a-z]{0,3}\d?|(?:class|room|year|form|group|set|period|grade)(?![a-z]).*", re.I
)


def owners_of(labels: list[str], choice: str | None = None) -> dict[str, tuple[str, str]]:
    """For each path within a folder: the student's name, and whether FILE or FOLDER gave it."""
    paths = list(map(PurePosixPath, labels))
    folders = _less_shared_ending([path.parts[:-1] for path in paths])
    siblings = Counter(path.parent for path in paths)
    namesakes = Counter(path.stem.casefold() for path in paths)
    # Where each folder holds one file, a title such as "Card Game" shows what the others are.
    words = [word for path in paths for word in path.stem.split() if word.isalpha()]
    titled = len(siblings) == len(paths) and any(map(_NOT_A_PERSON.fullmatch, words))
    owners = {}
    for label, path, parts in zip(labels, paths, folders, strict=True):
        file = _person_in(path.stem)
        folder = next(filter(None, map(_person_in, reversed(parts))), "")
        by_folder = bool(folder and not file)
        if file and folder:
            # A class's folder holds many students' files; a student's, files named like others'.
            shared = namesakes[path.stem.casefold()] > siblings[path.parent]
            fitter = _rank(folder) >= _rank(file) or (titled and folder.islower())
            only_child = siblings[path.parent] == 1 and fitter
            by_folder = shared or only_child or likeness(folder) - likeness(file) > 0.5
            by_folder = by_folder or folder.casefold() in file.casefold()
        elif not file and not folder:
            by_folder = len(path.parts) > 1 and siblings[path.parent] == 1
        if choice == FOLDER or (by_folder and choice != FILE):
            owners[label] = folder or tidy_name(path.parent.name), FOLDER
        else:
            owners[label] = file or tidy_name(path.stem), FILE
    return owners


def spelled_in(text: str, label: str) -> str:
    """The name that Canvas writes over an answer, after the title. Its file's is run together."""
    squashed = _CANVAS.match(PurePosixPath(label).stem)
    name = tidy_name(text.strip().partition("\n")[0].rpartition(": ")[2])
    return name if squashed and is_surely(name, squashed[1]) else ""


def _less_shared_ending(folders: list[tuple[str, ...]]) -> list[tuple[str, ...]]:
    """A folder that many students have inside their own is named after the work."""
    nested = {parts for parts in folders if len(parts) > 1 and is_a_person(parts[-2])}
    times, inside = Counter(one[-1] for one in nested), Counter(one[:-1] for one in nested)
    shared = {one for one in nested if times[one[-1]] > inside[one[:-1]]}
    return [parts[:-1] if parts in shared else parts for parts in folders]


def is_a_person(name: str) -> bool:
    return bool(_person_in(name))


def _rank(name: str) -> tuple[float, int]:
    return likeness(name), min(2, len(name.split()))


def _person_in(title: str) -> str:
    """A file's or a folder's name, less the words that say what it holds."""
    title = _COPY.sub("", _CANVAS.sub(r"\1", _MOODLE.sub("", title)))
    if _CLASS.fullmatch(title):
        return ""
    parts = re.split(r" - |(?:['’]s)?[ _](?=(?i:game|record|deal)(?![a-z]))", title)
    kept = [part for part in parts if not (_NOT_A_PERSON.fullmatch(part) or is_date(part))]
    return tidy_name(" - ".join(kept))
