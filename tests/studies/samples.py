"""Studies for tests and benchmarks."""

import random

from porch_widget.klondike import DECK


def grown(study, moves, variations, seed):
    """The study with so many more random moves, in so many lines, and a note on each line."""
    chance = random.Random(seed)
    for _ in range(variations):
        forks = [node for node in study.nodes.values() if untried(node)]
        node = chance.choice(forks)
        for _ in range(moves // variations):
            if legal := untried(node):
                node = study.play(node, chance.choice(legal))
        study.annotate(node, "Try {this} \\ <b>or</b> (that) end: é♥", chance.sample(DECK, 2))
    study.at, study.reviewed = chance.choice(list(study.nodes.values())), node
    return study


def untried(node):
    return [move for move in node.game.legal_moves() if not node.child(move)]


def named_from(study, real):
    """Answer what the study asks, by looking at the real cards."""
    while unnamed := study.unnamed(study.at):
        shown, actual = (showing(game.view) for game in (study.at.game, real))
        study.name(unnamed[0], actual[shown.index(unnamed[0])])


def showing(view):
    return sum(view.face_up, view.waste)
