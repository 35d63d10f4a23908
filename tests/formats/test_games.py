import json
import random

import pytest

from porch_widget.formats import read_deal, read_game, write_deal
from porch_widget.klondike import DECK, Deal, Rules, Unreadable
from tests.support import random_game


def solvitaire(position):
    def names(cards):
        return [card.code.replace("T", "10") for card in cards]

    return {
        "tableau piles": [
            [name[:-1] + name[-1].lower() for name in names(hidden)] + names(run)
            for hidden, run in zip(position.face_down, position.face_up, strict=True)
        ],
        "stock": names(reversed(position.stock)),
        "waste": names(position.waste),
        "foundations": names(card for card in DECK if position.is_home(card)),
    }


def layout(position):
    return (
        position.face_up,
        position.face_down,
        position.stock,
        position.waste,
        position.foundations,
    )


def test_a_record_gives_its_game_under_its_own_rules(tmp_path):
    game = random_game(3, Rules(draw=3))
    path = tmp_path / "game.txt"
    path.write_text(f"Ada: {game.record}\r\n", encoding="utf-16")
    for source in (game.record, path):
        read = read_game(source, Rules(draw=1))
        assert (read.deal, read.rules, read.moves) == (game.deal, game.rules, game.moves)


def test_a_damaged_record_is_refused_as_a_record():
    with pytest.raises(Unreadable, match="record is cut short"):
        read_game(random_game(3).record[:40])


def test_a_deal_gives_a_new_game():
    game = read_game(write_deal(Deal.numbered(5), "solvitaire"), Rules(draw=3))
    assert (game.deal, game.rules.draw, game.moves) == (Deal.numbered(5), 3, [])


@pytest.mark.parametrize("seed", range(1, 21))
def test_a_game_under_way_loads_as_it_stood(seed):
    position = random_game(seed, Rules(draw=3)).position
    game = read_game(json.dumps(solvitaire(position)), Rules(draw=3))
    assert (layout(game.position), game.rules.draw) == (layout(position), 3)


def test_lonelybots_foundations_are_read():
    position = random_game(7, moves=200).position
    fields = solvitaire(position)
    home = fields.pop("foundations")
    fields["foundation"] = [[name for name in home if name[-1] == suit] for suit in "HDCS"]
    assert position.cards_home > 0
    assert layout(read_game(json.dumps(fields)).position) == layout(position)


def test_capitals_throughout_are_read_rightly_or_refused_but_never_guessed():
    refused = 0
    for seed in range(1, 61):
        position = random_game(seed, moves=12).position
        try:
            assert layout(read_game(json.dumps(solvitaire(position)).upper()).position) == layout(
                position
            )
        except Unreadable as error:
            assert "may be face up or face down" in str(error)
            refused += 1
    assert 0 < refused < 60


def test_a_game_under_way_is_no_deal():
    with pytest.raises(Unreadable, match=r"under way.*read_game"):
        read_deal(json.dumps(solvitaire(random_game(1).position)))


def test_a_foundation_with_a_gap_is_refused():
    fields = solvitaire(Deal.numbered(1).position()) | {"foundations": ["AH", "3H"]}
    with pytest.raises(Unreadable, match="hearts do not rise from the Ace"):
        read_game(json.dumps(fields))


def test_any_json_gives_a_game_or_the_one_kind_of_error():
    chance = random.Random(1)
    junk = [
        None,
        7,
        1.5,
        True,
        "",
        "AS",
        "as",
        " ",
        [],
        [[]],
        ["KD"],
        [["2c"]],
        {},
        {"AS": 1},
        [None],
    ]
    sound = json.dumps(solvitaire(random_game(7, moves=200).position))
    refused = 0
    for _ in range(1500):
        holder = fields = json.loads(sound)
        key = chance.choice(list(fields))
        while isinstance(holder[key], list) and holder[key] and chance.random() < 0.7:
            holder, key = holder[key], chance.randrange(len(holder[key]))
        holder[key] = chance.choice(junk)
        try:
            read_game(json.dumps(fields))
        except Unreadable:
            refused += 1
    assert refused > 1300
