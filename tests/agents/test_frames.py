from dataclasses import replace

import gymnasium
import numpy as np
import pytest

from porch_widget import Deal, Rules
from porch_widget.agents import ACTIONS
from porch_widget.agents.frames import frame
from porch_widget.klondike import DECK, Card, Pile
from porch_widget.klondike.rules import EVERY_RULES
from tests.support import random_game

NAME = "porch_widget/Klondike-v0"
START = Deal.numbered(815).position(Rules(draw=3)).view


@pytest.mark.parametrize("memory", [False, True])
@pytest.mark.parametrize("rules", EVERY_RULES, ids=str)
def test_the_picture_is_of_the_games_own_view_at_every_move(rules, memory):
    env = gymnasium.make(NAME, rules=rules, memory=memory, render_mode="ansi")
    game = random_game(3, rules, moves=60)
    env.reset(options={"deal": game.deal})
    for move in game.moves:
        env.step(ACTIONS[move])
        assert env.render() == str(env.unwrapped.game.view)


def test_a_frame_is_what_a_video_encoder_takes():
    env = gymnasium.make(NAME, rules=Rules(draw=3), render_mode="rgb_array")
    env.reset(options={"deal": 815})
    pixels = env.render()
    assert (pixels.shape, pixels.dtype) == ((560, 528, 3), np.uint8)
    assert np.array_equal(pixels, frame(START))


@pytest.mark.parametrize(
    "covered",
    [
        lambda card: {"waste": Pile([card, *DECK[:2]])},
        lambda card: {"face_up": (Pile([card, DECK[0]]), *START.face_up[1:])},
    ],
    ids=["in the waste", "in a column"],
)
def test_every_card_can_be_told_from_the_others_when_another_lies_on_it(covered):
    assert len({frame(replace(START, **covered(card))).tobytes() for card in DECK}) == 52


def test_the_longest_column_fits():
    run = Pile(Card.of(rank, rank % 2) for rank in range(13, 0, -1))
    pixels = frame(replace(START, face_up=(*START.face_up[:6], run)))
    felt = pixels[0, 0]
    assert ((pixels[-1] == felt).all(), (pixels[-30] == felt).all()) == (True, False)
