import random
from collections import Counter

import numpy as np
import pytest

from porch_widget import Deal, Game, Rules
from porch_widget.klondike.rules import EVERY_RULES
from tests.support import position, random_game


@pytest.mark.parametrize("rules", EVERY_RULES, ids=str)
def test_a_guess_agrees_with_all_that_was_seen(rules):
    for seed in range(1, 9):
        game = random_game(seed, rules, moves=7 * seed)
        guess, real, unseen = (
            game.memory.guess(random.Random(seed)),
            game.position,
            game.memory.unseen,
        )
        assert (guess.view, guess != real) == (real.view, True)
        for card, guessed in zip(real.stock + real.waste, guess.stock + guess.waste, strict=True):
            assert guessed in unseen if card in unseen else guessed is card


def test_each_possible_position_is_as_likely_as_the_next():
    table = position("KC KD | QS", stock="KH", waste="KS QH", home="QC QD JH JS")
    memory, chance = Game.from_position(table).memory, random.Random(1)
    counts = Counter(memory.guess(chance) for _ in range(2400))
    chi_square = sum((count - 100) ** 2 / 100 for count in counts.values())
    assert (len(counts), table in counts) == (24, True)
    assert chi_square < 49.7, "which 23 degrees of freedom pass once in a thousand"


@pytest.mark.parametrize("generator", [random.Random, np.random.default_rng])
def test_the_generator_alone_decides_the_guess(generator):
    memory = Game(Deal.numbered(815), Rules(draw=3)).memory
    assert memory.guess(generator(1)) == memory.guess(generator(1)) != memory.guess(generator(2))


def test_a_seed_is_no_generator():
    with pytest.raises(TypeError, match=r"such as random.Random\(1\), not 7"):
        Game(Deal.numbered(815)).memory.guess(7)
