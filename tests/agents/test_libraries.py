"""Other people's trainers and recorders. `scripts/check.py --slow` installs them.

They are imported in the tests, so that the usual run can collect this file without them.
"""

import gymnasium
import numpy as np
import pytest

from porch_widget.agents import as_strategy
from porch_widget.experiments import play

pytestmark = pytest.mark.slow

NAME = "porch_widget/Klondike-v0"


def several_games():
    from stable_baselines3.common.env_util import make_vec_env

    return make_vec_env(NAME, n_envs=2, env_kwargs={"rules": {"draw": 3}})


@pytest.mark.parametrize("env", [lambda: NAME, several_games], ids=["by name", "make_vec_env"])
def test_maskable_ppo_trains_on_legal_moves_and_then_plays_in_the_lab(env):
    from sb3_contrib import MaskablePPO

    model = MaskablePPO("MlpPolicy", env(), n_steps=64, n_epochs=2, seed=1, device="cpu")
    before = model.policy.parameters_to_vector()
    model.learn(64 * model.n_envs)
    assert not np.array_equal(before, model.policy.parameters_to_vector())
    games = model.get_env().get_attr("unwrapped")
    assert [one.game.move_count for one in games] == [64] * model.n_envs
    assert model.get_env().render().ndim == 3
    strategy = as_strategy(lambda seen, mask: model.predict(seen, action_masks=mask)[0])
    assert play(strategy, 815).move_count > 0


def test_record_video_writes_a_film_of_the_game(tmp_path):
    from moviepy import VideoFileClip

    env = gymnasium.make(NAME, render_mode="rgb_array")
    with gymnasium.wrappers.RecordVideo(env, str(tmp_path / "films")) as recorded:
        recorded.reset(seed=1)
        drawn = [env.render()]
        for _ in range(5):
            recorded.step(416)
            drawn.append(env.render())
    (path,) = tmp_path.glob("films/*.mp4")
    with VideoFileClip(path) as film:
        filmed = [one.astype(int) for one in film.iter_frames()]
    likest = [np.argmin([np.square(one - other).sum() for other in drawn]) for one in filmed]
    assert likest == list(range(6))
