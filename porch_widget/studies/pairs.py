"""Two games on the same cards as one study, with a note where they part."""

from ..formats.challenges import Challenge
from ..klondike import Game
from .own_words import THE_ANSWER, THE_CHALLENGE, parting_note
from .tree import Study


def pair_of(games: dict[str, Game]) -> Study:
    """By their titles. It stands just after the first move that differs."""
    (_, one), (_, other) = games.items()
    study = Study(one.after(0))
    ends = [study.root, study.root]
    for side, (title, game) in enumerate(games.items()):
        for move in game.moves:
            ends[side] = study.play(ends[side], move, apart=True)
        if game.moves:
            study.annotate(ends[side].path[1], title=title)
    moves = zip(one.moves, other.moves, strict=False)
    parting = next((n for n, (own, theirs) in enumerate(moves, 1) if own is not theirs), 0)
    for end in ends if parting else ():
        study.annotate(end.path[parting], parting_note(end.path[parting]))
    study.at, study.pair = ends[0].path[parting], (ends[0], ends[1])
    return study


def both_games(challenge: Challenge) -> Study:
    """For whoever set it, once it has come back."""
    assert challenge.answer
    return pair_of({THE_CHALLENGE: challenge.game, THE_ANSWER: challenge.answer})
