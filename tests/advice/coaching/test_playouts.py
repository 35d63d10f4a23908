"""The playout kernel against the rules, its own source, and the temptation of hindsight."""

from array import array
from importlib import import_module

import pytest

from porch_widget.advice.coaching import chance_steps, coach, playouts, trials_steps, weights
from porch_widget.experiments import play
from porch_widget.klondike import Deal, Game, IllegalMove, Move, Rules
from porch_widget.klondike.reach import turns_to_reach
from porch_widget.klondike.rules import EVERY_RULES
from porch_widget.klondike.scoring import USUAL_VEGAS
from porch_widget.solver import solve, verdict_of
from porch_widget.solver.steps import run_to_end
from tests.advice.coaching.support import DEAD_END, needs_compiled
from tests.support import position, random_game


def chance(game, guesses=None):
    return run_to_end(chance_steps(game.memory, guesses))


def trials(game, moves, guesses=None):
    return run_to_end(trials_steps(game.memory, moves, guesses))


def known_endgames(rules):
    """Games with one face-down card and a seen stock, in which every guess is the truth."""
    for number in range(1, 60):
        game = Game(Deal.numbered(number), rules)
        for move in solve(game.position, 20_000, shorten=False).moves:
            game.play(move)
            if len(game.memory.unseen) == 1 and game.memory.has_seen_stock:
                yield game
                break


@pytest.mark.parametrize("rules", EVERY_RULES, ids=str)
def test_every_talon_card_offered_is_one_that_turning_reaches(rules):
    offered = 0
    for seed in range(1, 60):
        game = random_game(seed, rules, moves=seed)
        talon = game.position.waste + game.position.stock
        for step, _ in playouts.player_at(playouts.table_of(game.memory), rules).options():
            card, _ = playouts.read_step(step)
            if card in talon:
                offered += 1
                assert card in turns_to_reach(game.position)
                assert card not in game.memory.unseen
    assert offered


@needs_compiled
@pytest.mark.parametrize("rules", [Rules(3), Rules(1, 3)], ids=str)
def test_a_playout_never_wins_what_the_solver_proves_lost(rules):
    verdicts = []
    for game in known_endgames(rules):
        # Turning on uses up passes, or lets cards slip out of step.
        for _ in range(40):
            if not game.position.can_turn:
                break
            game.play(Move.TURN)
            verdicts.append(verdict_of(game.position, 20_000))
            if verdicts[-1] == "lost":
                assert chance(game, 1) == 0
    assert "winnable" in verdicts
    assert "lost" in verdicts or not rules.passes


@needs_compiled
@pytest.mark.parametrize("rules", [*EVERY_RULES, *USUAL_VEGAS], ids=str)
def test_the_compiled_kernel_plays_as_its_source_does(rules):
    source = import_module("porch_widget.advice.coaching.playout_kernel")
    tuned = weights.weights_for(rules)
    settings = rules.draw, bool(rules.passes), rules.for_money, playouts.MOST_BACKTRACKING
    slow, quick = (kernel.Player(tuned, *settings) for kernel in (source, playouts.kernel()))
    for seed in range(1, 7):
        table = playouts.table_of(random_game(seed, rules, moves=4 * seed).memory)
        quick.sit_at(table)
        slow.sit_at(table)
        assert slow.options() == quick.options()
        for guess in range(4):
            assert slow.cards_home(playouts.STAY, guess) == quick.cards_home(playouts.STAY, guess)


@needs_compiled
@pytest.mark.parametrize("rules", [Rules(3), Rules(1, 3)], ids=str)
def test_a_playout_makes_one_choice_whatever_the_unseen_cards_are(rules):
    missed_wins = 0
    for number in range(1, 80):
        game = Game(Deal.numbered(number), rules)
        while game.position.stock and not rules.passes:
            game.play(Move.TURN)
        player = playouts.player_at(playouts.table_of(game.memory), rules)
        steps = [step for step, _ in sorted(player.options(), key=lambda option: -option[1])]
        if len(steps) < 2:
            continue
        card, _ = playouts.read_step(steps[0])
        if card is None or card in game.position.covering:
            wins = [[bool(player.cards_home(step, guess)) for guess in range(24)] for step in steps]
            left_alone = [bool(player.cards_home(playouts.STAY, guess)) for guess in range(24)]
            assert left_alone == wins[0]
            missed_wins += sum(map(any, zip(*wins, strict=True))) - sum(left_alone)
    # Hindsight would have had these.
    assert missed_wins


def test_a_won_game_has_chance_one_and_a_dead_one_none():
    assert chance(Game.from_position(position(home="KC KD KH KS"))) == 1
    assert chance(Game.from_position(DEAD_END)) == 0


@pytest.mark.parametrize("rules", EVERY_RULES, ids=str)
def test_any_legal_move_can_be_tried(rules):
    for seed in range(1, 9):
        game = random_game(seed, rules, moves=9 * seed)
        tried = trials(game, game.legal_moves(), 2)
        assert list(tried) == game.legal_moves()
        assert all(0 <= trial.chance <= 1 and trial.wins < 4 for trial in tried.values())


@pytest.mark.parametrize("rules", [Rules(1), Rules(3)], ids=str)
def test_a_card_back_from_home_costs_no_chance_as_it_can_go_home_again(rules):
    tried = 0
    for number in range(1, 9):
        game = play("hint", Deal.numbered(number), rules)
        for then in map(game.after, range(0, game.move_count, 9)):
            back = [
                move for move in then.legal_moves() if move.card and then.view.is_home(move.card)
            ]
            for trial in trials(then, back, 4).values():
                tried += 1
                assert trial.chance >= chance(then, 4)
            if back and (advice := coach(then, 4)).move not in back:
                assert not set(back) & {one.move for one in advice.choices if not one.hinted}
    assert tried > 10


def test_an_illegal_move_is_refused_with_the_reason():
    with pytest.raises(IllegalMove, match="cannot"):
        trials(Game(Deal.numbered(1)), ["KS-f"])


def test_more_guesses_begin_with_the_same_ones_whatever_was_asked_before():
    game = Game(Deal.numbered(5))
    many = trials(game, ["d"], 12)[Move.TURN].wins
    playouts.forget_playouts()
    assert trials(game, ["d"], 5)[Move.TURN].wins == many & 0b11111
    assert trials(game, ["d"], 12)[Move.TURN].wins == many


@needs_compiled
def test_pairing_takes_noise_out_of_a_comparison():
    first, second = trials(Game(Deal.numbered(5)), ["8H-2", "7S-7"]).values()
    assert 0 < first.noise_against(second) < first.noise < 0.04


@needs_compiled
@pytest.mark.parametrize(("draw", "floor"), [(1, 0.72), (3, 0.42)])
def test_the_stored_weights_play_well(draw, floor):
    games = [Game(Deal.numbered(number), Rules(draw)) for number in range(1, 401)]
    won = sum(trials(game, ["d"], 16)[Move.TURN].wins.bit_count() for game in games)
    assert won / (16 * len(games)) > floor


@needs_compiled
def test_practice_on_its_gradient_makes_an_untaught_player_better():
    learnt, gradient = (array("d", [0]) * weights.SIZE for _ in range(2))
    player = playouts.new_player(learnt, Rules(1), backtracking=1)

    def practise():
        won = 0
        for number in range(1, 41):
            player.sit_at(playouts.table_of(Game(Deal.numbered(number)).memory))
            won += sum(player.practise(guess, 8, gradient) for guess in range(8))
        return won

    before = practise()
    for index, slope in enumerate(gradient):
        learnt[index] = 0.005 * slope
    assert practise() > 1.15 * before
