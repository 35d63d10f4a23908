"""Words that the reports and the teacher's pages share."""

from ..text import tr_plural


def students_in_words(count: int) -> str:
    return tr_plural("{count} student", "{count} students", count)


def games_in_words(count: int) -> str:
    return tr_plural("{count} game", "{count} games", count)


def wins_in_words(count: int) -> str:
    # Translators: {count} is a number of games.
    return tr_plural("{count} won", "{count} won", count)
