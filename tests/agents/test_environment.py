import copy
import random
import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium.envs.registration import EnvSpec
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env, data_equivalence

from porch_widget import Deal, Game, Move, Rules, solve
from porch_widget.agents import ACTIONS, MOVES, action_mask, as_strategy, observation, tables
from porch_widget.agents import tables_kernel as uncompiled
from porch_widget.experiments import compare, play
from porch_widget.klondike import Card
from porch_widget.klondike.rules import EVERY_RULES
from tests.klondike.endgames import EVERY_MOVE
from tests.support import random_game

NAME = "porch_widget/Klondike-v0"


def any_legal(masks, chance):
    return (masks * (1 + chance.random(masks.shape))).argmax(axis=-1)


@pytest.mark.parametrize("memory", [False, True])
def test_it_passes_gymnasiums_checker_with_no_warning(memory):
    with warnings.catch_warnings(action="error"):
        check_env(gymnasium.make(NAME, rules=Rules(draw=3), memory=memory).unwrapped)


def test_the_index_has_every_move_once_and_never_changes():
    assert (len(MOVES), set(MOVES)) == (417, set(EVERY_MOVE))
    assert [ACTIONS[Move(move)] for move in ("AC-f", "AC-1", "7H-3", "KS-7", "d")] == [
        *(0, 1, 8 * 32 + 3, 415, 416)
    ]


def test_an_observation_is_laid_out_as_the_manual_says():
    game = Game(Deal.numbered(815), Rules(draw=3, passes=3))
    for _ in range(10):
        game.play("d")
    places, cards_on, counts = np.split(observation(game.memory), [52, 104])
    cards = [card.index for card in game.deal.cards]
    assert [places[card] for card in (cards[0], cards[1], cards[27])] == [1, 0, 7]
    assert places[cards[28:33]].tolist() == [9, 9, 9, 10, 10]
    assert cards_on[cards[28:33]].tolist() == [2, 1, 0, 0, 1]
    assert counts.tolist() == [0, 1, 2, 3, 4, 5, 6, 21, 3, 1, 1, 0]
    assert observation(game.view)[cards[28:33]].tolist() == [9, 9, 9, 0, 0]


def hold_to_the_rules(rules, memory, steps):
    """Half of the games play at random. The others follow a line that wins, where there is one."""
    options = {"rules": rules, "memory": memory}
    envs, chance = gymnasium.make_vec(NAME, 4, **options), np.random.default_rng(1)
    observations, info = envs.reset(seed=20)
    games = []
    for seed in range(20, 24):
        (env := gymnasium.make(NAME, **options)).reset(seed=seed)
        games.append(env.unwrapped.game)
    lines = [solve(game.position, 20_000, shorten=False).moves for game in games[:2]]
    playing = set(range(4))
    for _ in range(steps):
        actions = any_legal(info["action_mask"], chance)
        for n, line in enumerate(lines):
            actions[n] = ACTIONS[line.pop(0)] if line else actions[n]
        observations, rewards, over, _, info = envs.step(actions)
        assert observations in envs.observation_space
        for n in sorted(playing):
            game, home = games[n], games[n].position.cards_home
            game.play(MOVES[actions[n]])
            assert (observations[n] == observation(game.memory if memory else game.view)).all()
            assert (info["action_mask"][n] == action_mask(game.view)).all()
            assert rewards[n] == game.position.cards_home - home
            assert (info["won"][n], over[n]) == (game.won, game.won or not game.legal_moves())
        playing -= set(np.flatnonzero(over))
    return games


@pytest.mark.parametrize("memory", [False, True])
@pytest.mark.parametrize("rules", EVERY_RULES, ids=str)
def test_the_vector_form_keeps_the_rules_move_for_move(rules, memory):
    games = hold_to_the_rules(rules, memory, 400)
    assert rules.passes or any(game.won for game in games)


def test_so_does_the_uncompiled_kernel(monkeypatch):
    monkeypatch.setattr(tables, "_kernel", uncompiled)
    hold_to_the_rules(Rules(draw=3, passes=3), True, 200)


@pytest.mark.parametrize("picture", ["html", "rgb_array"])
@pytest.mark.parametrize("rules", EVERY_RULES, ids=str)
def test_nothing_that_it_gives_changes_when_the_unseen_cards_are_reshuffled(rules, picture):
    def given(deal, moves):
        env = gymnasium.make(NAME, rules=rules, memory=True, render_mode=picture)
        first = env.reset(options={"deal": deal})
        return [first, *(env.step(ACTIONS[move]) for move in moves), env.render()]

    for seed in range(1, 6):
        game = random_game(seed, rules, moves=6 * seed)
        unseen = game.memory.unseen
        swaps = dict(zip(unseen, random.Random(seed).sample(unseen, len(unseen)), strict=True))
        other = Deal(swaps.get(card, card) for card in game.deal.cards)
        assert other != game.deal
        assert data_equivalence(given(game.deal, game.moves), given(other, game.moves), exact=True)


def test_an_illegal_action_changes_nothing_and_counts_toward_the_limit():
    env = gymnasium.make(NAME, max_episode_steps=2, render_mode="ansi")
    before, info = env.reset(options={"deal": 815})
    illegal = ACTIONS[Move.home(Card("KS"))]
    assert env.get_wrapper_attr("action_masks")().tolist() == info["action_mask"].tolist()
    assert env.step(illegal)[1:4] == (0, False, False)
    after, _, _, truncated, _ = env.step(illegal)
    assert (truncated, (after == before).all(), env.unwrapped.game.moves) == (True, True, [])
    assert env.render() == str(Deal.numbered(815).position())


def test_a_copy_plays_on_by_itself():
    env = gymnasium.make(NAME)
    env.reset(seed=1)
    twin = copy.deepcopy(env)
    ahead = [twin.step(416)[0] for _ in range(3)]
    assert data_equivalence(ahead, [env.step(416)[0] for _ in range(3)], exact=True)


@pytest.mark.parametrize("rules", [Rules(draw=3, passes=1), {"draw": 3, "passes": 1}], ids=repr)
@pytest.mark.parametrize(
    ("make", "options", "turn"),
    [
        (gymnasium.make, {}, 416),
        (gymnasium.make_vec, {"num_envs": 2, "autoreset_mode": "SameStep"}, [416, 416]),
    ],
    ids=["one game", "many"],
)
def test_a_spec_is_made_again_from_its_own_json(make, options, turn, rules):
    def played(env):
        return [env.reset(seed=1), *(env.step(turn) for _ in range(12))]

    options = {"memory": True, "max_episode_steps": 10, **options}
    again = make(EnvSpec.from_json(make(NAME, rules=rules, **options).spec.to_json()))
    expected = played(make(NAME, rules=Rules(draw=3, passes=1), **options))
    assert data_equivalence(played(again), expected, exact=True)


def masked(mask):
    gymnasium.make_vec(NAME, 2).reset(options={"reset_mask": mask})


def begun(envs):
    envs.reset()
    return envs


@pytest.mark.parametrize(
    ("slip", "cause"),
    [
        (lambda: gymnasium.make(NAME, rules=3), "must be a Rules"),
        (lambda: gymnasium.make(NAME, rules={"draws": 3}), "name must be 'draw', .* not 'draws'"),
        (lambda: gymnasium.make(NAME, rules={"draw": 2}), "draw must be 1 or 3"),
        (lambda: gymnasium.make(NAME, memory="yes"), "memory must be False or True"),
        (lambda: gymnasium.make(NAME).reset(options={"seed": 1}), "one option"),
        (lambda: gymnasium.make(NAME).reset(options={"deal": 0}), "deal number"),
        (lambda: gymnasium.make(NAME).unwrapped.step(0), "Call reset"),
        (lambda: begun(gymnasium.make(NAME)).step(417), "from 0 to 416, not 417"),
        (lambda: begun(gymnasium.make(NAME)).step(1.0), "from 0 to 416, not 1.0"),
        (lambda: gymnasium.make_vec(NAME, 0), "num_envs must be from 1"),
        (lambda: gymnasium.make_vec(NAME, 2, max_episode_steps=0), "1 or more"),
        (lambda: gymnasium.make_vec(NAME, 2, render_mode="svg"), "render_mode must be"),
        (lambda: gymnasium.make_vec(NAME, 2, render_mode="ansi").render(), "Call reset"),
        (lambda: gymnasium.make_vec(NAME, 2, autoreset_mode="never"), "'SameStep'"),
        (lambda: gymnasium.make_vec(NAME, 2).set_attr("level", [1]), "as many values"),
        (lambda: masked([True, False]), "reset for every game"),
        *[
            (lambda bad=bad: masked(bad), "must be 2 booleans")
            for bad in ([True], [1, 0], [False, False], None)
        ],
        (lambda: gymnasium.make_vec(NAME, 2).reset(seed=[1]), "a list of 2"),
        (lambda: gymnasium.make_vec(NAME, 2).step([0, 0]), "Call reset"),
        *[
            (lambda bad=bad: begun(gymnasium.make_vec(NAME, 2)).step(bad), "takes 2 actions")
            for bad in ([0], [0, 0, 0], [0, -1], [0, 417], [0.0, 1.0])
        ],
        (lambda: observation(Deal.numbered(1).position()), "needs game.view"),
        (lambda: as_strategy("model.zip"), "A policy is a function"),
    ],
)
def test_a_slip_is_refused_with_its_cause(slip, cause):
    with pytest.raises((ValueError, TypeError, ResetNeeded), match=cause):
        slip()


@pytest.mark.parametrize("memory", [False, True])
def test_a_policy_plays_the_same_game_in_the_lab_as_in_the_environment(memory):
    def fickle(shown, mask):
        legal = np.flatnonzero(mask)
        return legal[shown.sum() % len(legal)] if shown[111] > 3 or not shown[112] else None

    rules = Rules(draw=3)
    results = compare(as_strategy(fickle, memory), deals=[6], rules=rules, jobs=1, time_limit=None)
    moves = results.game("fickle", 6).moves
    env = gymnasium.make(NAME, rules=rules, memory=memory)
    shown, info = env.reset(options={"deal": 6})
    for _ in moves:
        shown, *_, info = env.step(fickle(shown, info["action_mask"]))
    assert (env.unwrapped.game.moves, len(moves) > 6) == (moves, True)


def test_a_policy_that_answers_with_scores_is_told_so():
    with pytest.raises(ValueError, match="An action is a whole number"):
        play(as_strategy(lambda shown, mask: mask), 1)
