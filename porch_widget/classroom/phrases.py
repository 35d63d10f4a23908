"""Words that the reports and the teacher's pages share."""

from ..text import facts, tr_in, tr_plural


def students_in_words(count: int) -> str:
    return tr_plural("{count} student", "{count} students", count)


def games_in_words(count: int) -> str:
    return tr_plural("{count} game", "{count} games", count)


def wins_in_words(count: int) -> str:
    # Translators: {count} is a number of games.
    return tr_plural("{count} won", "{count} won", count)


def as_sentence(*items: str) -> str:
    return tr_in("a label that stands as a sentence", "{label}.", label=facts(*items))


def labelled(label: str, text: str) -> str:
    # Translators: only the colon is yours, as in "Deal 14: no moves left".
    return tr_in("a colon", "{label}: {text}", label=label, text=text)
