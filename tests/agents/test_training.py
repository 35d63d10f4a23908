import pytest


@pytest.mark.slow
def test_a_little_training_wins_more_than_the_simple_habits():
    from scripts.train_policy import main

    results = main(["--generations", "16", "--deals", "60"])
    assert results["trained"].wins > results["simple"].wins
