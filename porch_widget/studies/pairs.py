"""Two games on the same cards as one study, with a note where they part."""

from ..formats.challenges import Challenge
from ..klondike import Game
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
    for end, game in zip(ends, (one, other), strict=True) if parting else ():
        played = game.after(parting - 1).view.describe(game.moves[parting - 1])
        study.annotate(end.path[parting], f"Here the games part. The move in this one: {played}.")
    study.at, study.pair = ends[0].path[parting], (ends[0], ends[1])
    return study


def both_games(challenge: Challenge) -> Study:
    """For whoever set it, once it has come back."""
    assert challenge.answer
    return pair_of({"The challenge": challenge.game, "The answer": challenge.answer})
