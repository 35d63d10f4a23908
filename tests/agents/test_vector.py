"""The vector form, held to what Gymnasium's own makes of single games."""

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode

from porch_widget import Deal, Rules, solve
from porch_widget.agents import ACTIONS

NAME = "porch_widget/Klondike-v0"
GAMES = 5


class Both:
    """Asks the same of both forms, and gives the answer if they agree."""

    def __init__(self, mode=AutoresetMode.NEXT_STEP, **options):
        self.ours = gymnasium.make_vec(NAME, GAMES, autoreset_mode=mode, **options)
        self.theirs = gymnasium.make_vec(NAME, GAMES, "sync", {"autoreset_mode": mode}, **options)

    def __call__(self, ask):
        ours, theirs = ask(self.ours), ask(self.theirs)
        assert data_equivalence(ours, theirs, exact=True)
        return ours

    def reset(self, seed=None, **options):
        # Gymnasium's takes the mask out of the dictionary that it is given.
        return self(lambda envs: envs.reset(seed=seed, options={**options}))

    def step(self, actions):
        return self(lambda envs: envs.step(actions))


@pytest.mark.parametrize("mode", AutoresetMode)
def test_it_agrees_through_endings_illegal_actions_and_resets_of_some_games(mode):
    both = Both(mode, rules=Rules(draw=3, passes=1), memory=True, max_episode_steps=25)
    assert both.ours.metadata == {**both.theirs.metadata, "autoreset_mode": mode}
    chance, endings = np.random.default_rng(2), np.zeros(2)
    for seed in (7, None, [1, None, 3, 4, 5]):
        both.reset(seed)
        for step in range(150):
            masks = np.array(both(lambda envs: envs.call("action_masks")))
            actions = (masks * (1 + chance.random(masks.shape))).argmax(axis=1)
            actions[chance.integers(GAMES)] = chance.integers(417)
            _, _, terminated, truncated, _ = both.step(actions)
            endings += terminated.sum(), truncated.sum()
            chosen = chance.random(GAMES) < 0.02
            if mode is AutoresetMode.DISABLED or step % 3 == 0:
                chosen |= terminated | truncated
            if chosen.any():
                deal = {"deal": 815} if step % 5 == 0 else {}
                both.reset(step if step % 2 else None, reset_mask=chosen, **deal)
            both(lambda envs: envs.np_random_seed)
    assert endings.all()


@pytest.mark.parametrize("mode", AutoresetMode)
def test_it_agrees_on_a_win(mode):
    both = Both(mode)
    both.reset(1, deal=815)
    for move in solve(Deal.numbered(815).position(), shorten=False).moves:
        *_, info = both.step([ACTIONS[move], *[416] * (GAMES - 1)])
    assert info.get("final_info", info)["won"].tolist() == [True, *[False] * (GAMES - 1)]
    both.reset(reset_mask=np.arange(GAMES) == 1)


@pytest.mark.parametrize("render_mode", ["ansi", "html", "rgb_array"])
def test_it_draws_each_game(render_mode):
    both = Both(render_mode=render_mode)
    both.reset(1)
    first, second, *_ = both(lambda envs: envs.render())
    assert not np.array_equal(first, second)


def test_each_games_attributes_are_read_and_set():
    both = Both()
    both.reset(3)
    assert both.ours.np_random_seed == (3, 4, 5, 6, 7)
    both(lambda envs: [chance.random() for chance in envs.np_random])
    both(lambda envs: envs.set_attr("level", [1, 2, 3, 4, 5]))
    both(lambda envs: envs.set_attr("np_random", np.random.default_rng(1)))
    for name in ("level", "np_random_seed", "render_mode", "action_space", "observation_space"):
        assert both.ours.get_attr(name) == both.theirs.get_attr(name)
    both(lambda envs: envs.call("get_wrapper_attr", "level"))
    both.reset()


@pytest.mark.parametrize("name", ["game", "step", "_max_episode_steps"])
def test_what_only_single_games_have_is_refused_with_the_way_to_it(name):
    envs = gymnasium.make_vec(NAME, 2)
    for ask in (lambda: envs.get_attr(name), lambda: envs.set_attr(name, 1)):
        with pytest.raises(AttributeError, match=f"{name}.*sync"):
            ask()


def test_with_no_autoreset_an_ended_game_must_be_reset():
    envs = gymnasium.make_vec(NAME, 2, autoreset_mode="Disabled", max_episode_steps=1)
    envs.reset()
    envs.step([416, 416])
    envs.reset(options={"reset_mask": [True, False]})
    with pytest.raises(ResetNeeded, match="Game 1 has ended"):
        envs.step([416, 416])
