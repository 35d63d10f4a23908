"""Games for which two names were found: which one counts, and telling the teacher of the other."""

from ..english import counted
from .names import agree, likeness
from .submissions import GUESSED, PASTED, Submission, is_shared_label

_MOST_SHOWN = 5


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
    doubts = [
        f'{one.place} is counted for "{one.name}", not "{one.rival.name}"'
        for one in submissions
        if one.rival and likeness(one.rival.name) > 0.6 and not agree(one.name, one.rival.name)
    ]
    if not doubts:
        return []
    shown = "; ".join(doubts[:_MOST_SHOWN]) + "; and so on" * (len(doubts) > _MOST_SHOWN)
    return [f"Two names were found for {counted(len(doubts), 'game')}: {shown}."]
