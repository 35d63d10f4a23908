"""Games for which two names were found: which one counts, and telling the teacher of the other."""

from collections import defaultdict

from ...text import joined, tr, tr_plural
from ..handin_line import has_line
from ..names import agree, is_surely, likeness
from .file_names import BY_PATH, is_a_person
from .submissions import GUESSED, PASTED, OtherName, Submission, is_shared_label


def without_shared_labels(submissions: list[Submission]) -> list[Submission]:
    """A word that stands before the records in different students' files is no name."""
    others: dict[str, list[str]] = {}
    for one in submissions:
        if one.other_name and one.origin in (PASTED, GUESSED):
            others.setdefault(one.name, []).append(one.other_name.name)
    labels = {
        name
        for name, other_names in others.items()
        # One student may well hand in lucky.txt and slow.txt.
        if is_shared_label(name, other_names) and sum(map(likeness, set(other_names))) > 1.5
    }
    return [
        one._replace(name=one.other_name.name, origin=one.other_name.origin, other_name=None)
        if one.other_name and one.origin in (PASTED, GUESSED) and one.name in labels
        else one
        for one in submissions
    ]


def notes_on_other_names(submissions: list[Submission]) -> list[str]:
    """Every other name that came with a game, since its sender may have borrowed it."""
    claimants = defaultdict(set)
    for one in submissions:
        sender = one.other_name.name if one.other_name else one.name
        if has_line(one.text) and is_surely(one.name, sender):
            claimants[one.text].add(sender.casefold())
    doubts = [
        # Translators: {place} is such as "row 3".
        tr(
            '{place} is counted for "{name}", not "{other}"',
            place=one.place,
            name=one.name,
            other=one.other_name.name,
        )
        for one in submissions
        if one.other_name and _is_in_doubt(one, one.other_name, len(claimants[one.text]) > 1)
    ]
    words = tr_plural(
        "Two names were found for {count} game: {cases}.",
        "Two names were found for {count} games: {cases}.",
        len(doubts),
        cases=joined("; ", doubts),
    )
    return [words] * bool(doubts)


def _is_in_doubt(one: Submission, other_name: OtherName, is_claimed_twice: bool) -> bool:
    if is_claimed_twice:
        return one.name.casefold() != other_name.name.casefold()
    if other_name.origin in BY_PATH.values() and not has_line(
        one.text
    ):  # A file may be called anything.
        return likeness(other_name.name) > 0.6 and not agree(one.name, other_name.name)
    if other_name.origin in BY_PATH.values() and not is_a_person(other_name.name):
        return False
    return bool(other_name.name) and not is_surely(one.name, other_name.name)
