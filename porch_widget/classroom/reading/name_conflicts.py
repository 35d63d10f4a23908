"""Games for which two names were found: which one counts, and telling the teacher of the other."""

from collections import defaultdict

from ...english import counted
from ..handin_line import has_line
from ..names import agree, is_surely, likeness
from .file_names import BY_PATH, is_a_person
from .submissions import GUESSED, PASTED, Rival, Submission, is_shared_label


def without_shared_labels(submissions: list[Submission]) -> list[Submission]:
    """A word that stands before the records in different students' files is no name."""
    others: dict[str, list[str]] = {}
    for one in submissions:
        if one.rival and one.origin in (PASTED, GUESSED):
            others.setdefault(one.name, []).append(one.rival.name)
    labels = {
        name
        for name, rivals in others.items()
        # One student may well hand in lucky.txt and slow.txt.
        if is_shared_label(name, rivals) and sum(map(likeness, set(rivals))) > 1.5
    }
    return [
        one._replace(name=one.rival.name, origin=one.rival.origin, rival=None)
        if one.rival and one.origin in (PASTED, GUESSED) and one.name in labels
        else one
        for one in submissions
    ]


def notes_on_rivals(submissions: list[Submission]) -> list[str]:
    """Every other name that came with a game, since its sender may have borrowed it."""
    claimants = defaultdict(set)
    for one in submissions:
        sender = one.rival.name if one.rival else one.name
        if has_line(one.text) and is_surely(one.name, sender):
            claimants[one.text].add(sender.casefold())
    doubts = [
        f'{one.place} is counted for "{one.name}", not "{one.rival.name}"'
        for one in submissions
        if one.rival and _is_in_doubt(one, one.rival, len(claimants[one.text]) > 1)
    ]
    words = f"Two names were found for {counted(len(doubts), 'game')}: {'; '.join(doubts)}."
    return [words] * bool(doubts)


def _is_in_doubt(one: Submission, rival: Rival, is_claimed_twice: bool) -> bool:
    if is_claimed_twice:
        return one.name.casefold() != rival.name.casefold()
    if rival.origin in BY_PATH.values() and not has_line(
        one.text
    ):  # A file may be called anything.
        return likeness(rival.name) > 0.6 and not agree(one.name, rival.name)
    if rival.origin in BY_PATH.values() and not is_a_person(rival.name):
        return False
    return bool(rival.name) and not is_surely(one.name, rival.name)
