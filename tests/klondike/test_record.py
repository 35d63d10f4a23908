import random
import re
import textwrap
from functools import partial
from pathlib import Path
from urllib.parse import quote
from zlib import crc32

import pytest

from porch_widget.klondike import Deal, Game, HelpUsed, Rules, Unreadable
from porch_widget.klondike.record import MOST_MOVES, NewerFormat
from porch_widget.klondike.record_reader import MOST_CHARACTERS, has_record, read_record
from porch_widget.klondike.rules import EVERY_RULES
from tests.support import position, random_game

FIXTURE = Path(__file__).parents[1] / "storage" / "fixtures" / "records-1.txt"


def essentials(game):
    number = game.deal and game.deal.number
    return game.deal, number, game.start, game.moves, game.position, game.score, game.help_used


def sealed(body, version=1):
    return f"porch{version}-{body}-{crc32(body.encode()):08x}"


def finished():
    game = Game.from_position(position("KS QH", "KH", "KD", "KC", home="QC QD JH QS"))
    game.play("KS-5")
    game.play("KH-1")
    game.finish()
    return game


@pytest.mark.parametrize("seed", range(1, 19))
def test_a_game_comes_back_from_its_record_whatever_its_start(seed):
    rules = EVERY_RULES[seed % 6]
    rules = Rules(rules.draw, rules.passes, (None, "windows", "vegas")[(seed - 1) // 6])
    played = random_game(seed, rules, moves=120)
    middle = played.move_count // 2
    unnumbered = Game(Deal(played.deal.cards), rules)
    joined = Game.from_position(played.after(middle).position)
    for game, moves in ((unnumbered, played.moves), (joined, played.moves[middle:])):
        for move in moves:
            game.play(move)
    for game in (played, unnumbered, joined):
        game.help_used = HelpUsed(*random.Random(seed).choices((0, 1, 250), k=5))
        assert essentials(read_record(game.record)) == essentials(game)


@pytest.mark.parametrize("seed", range(5))
def test_a_record_owes_nothing_to_the_records_written_before_it(seed):
    chance, game = random.Random(seed), finished()
    for _ in range(200):
        steps = [game.finish] + [game.redo] * game.can_redo + [game.undo] * bool(game.moves) * 3
        steps += [partial(game.play, move) for move in game.legal_moves()[:3]]
        chance.choice(steps)()
        if chance.random() < 0.5:
            assert game.record == game.copy().record


def test_a_record_is_spelled_as_documented():
    game = Game(Deal.numbered(5), Rules(3, 3, "vegas"))
    for move in ("7S-7", "d", "8H-3"):
        game.play(move)
    game.help_used = HelpUsed(hints=4, coach=3, peeks=2, undos=1)
    assert game.record == sealed("5-d3p3v-h4c3p2u1-mt70h3")


def test_only_a_game_with_seen_cards_is_written_in_version_2():
    game = Game(Deal.numbered(5), Rules(3))
    for move in ("7S-7", "d", "8H-3"):
        game.play(move)
    game.help_used = HelpUsed(hints=1, undos=2, seen_cards=1)
    assert game.record == sealed("5-d3-h1s1u2-mt70h3", version=2)
    game.help_used = HelpUsed(hints=1, undos=2)
    assert game.record == "porch1-5-d3-h1u2-mt70h3-e7a62ff0"


def test_records_of_version_2_are_read_for_ever():
    game = read_record(FIXTURE.with_name("records-2.txt").read_text(encoding="utf-8"))
    assert (game.move_count, game.help_used) == (3, HelpUsed(hints=1, undos=2, seen_cards=1))


def test_records_of_version_3_are_read_for_ever():
    record = FIXTURE.with_name("records-3.txt").read_text(encoding="utf-8")
    game = read_record(record)
    assert (game.move_count, game.selection, game.record) == (3, "winnable", record.strip())


def test_the_mark_of_seen_cards_cannot_be_rubbed_out():
    record = sealed("5-d3-s1u0-mt70h3", version=2)
    with pytest.raises(Unreadable, match="damaged"):
        read_record(record.replace("porch2", "porch1").replace("s1", ""))


def test_records_of_version_1_are_read_for_ever():
    games = [read_record(line) for line in FIXTURE.read_text(encoding="utf-8").splitlines()]
    assert [(game.move_count, game.won, str(game.rules)) for game in games] == [
        (40, False, "Draw 3, three passes, Vegas scoring"),
        (1, False, "Draw 1"),
        (7, True, "Draw 1"),
    ]
    assert (games[0].deal, games[1].deal, games[2].deal) == (Deal.numbered(5),) * 2 + (None,)


def test_undo_takes_back_a_finish_with_the_move_before_it_after_loading():
    game = read_record(finished().record)
    assert game.won
    game.undo()
    assert list(map(str, game.moves)) == ["KS-5"]


def test_a_move_made_by_hand_part_way_through_a_finish_is_undone_alone():
    game = finished().after(4)
    game.play(game.legal_moves()[0])
    loaded = read_record(game.record)
    loaded.undo()
    assert loaded.move_count == 4
    loaded.undo()
    assert loaded.move_count == 1


@pytest.mark.parametrize("game", [Game(Deal.numbered(1)), random_game(3), finished()])
def test_a_record_has_nothing_that_markup_or_a_url_would_change(game):
    assert re.fullmatch("porch1(-[A-Za-z0-9]+){5}", game.record)
    assert quote(game.record, safe="") == game.record


@pytest.mark.parametrize(
    "journey",
    [
        lambda record: f"Zoë won on the porch 2-0! Here: {record} and add a deal",
        lambda record: "On Friday you wrote:\r\n> > " + "\r\n> > ".join(textwrap.wrap(record, 7)),
        lambda record: f"**`{record}`**.",
        lambda record: f"\ufeff“{record}”",
        lambda record: "\u200b".join(record),
        lambda record: "=\n".join(textwrap.wrap(record, 30)),
        lambda record: record.replace("-", "\u2011"),
        lambda record: "P" + record[1:],
        lambda record: f"{record}\n\n> {record}",
    ],
)
def test_a_record_survives_being_pasted(journey):
    game = random_game(8)
    assert has_record(journey(game.record))
    assert essentials(read_record(journey(game.record))) == essentials(game)


@pytest.mark.parametrize("after", ["", " see you on Monday"])
def test_a_record_cut_anywhere_is_refused(after):
    record = random_game(4, moves=40).record
    for length in range(len("porch1-"), len(record)):
        with pytest.raises(Unreadable, match="cut short"):
            read_record(record[:length] + after)


@pytest.mark.parametrize("game", [random_game(6, Rules(3), 30), finished()])
def test_a_changed_lost_or_added_character_is_called_damage(game):
    record, chance = game.record, random.Random(1)
    for place in range(len("porch1-"), len(record) - 1):
        other = chance.choice([char for char in "0189AZamx-" if char != record[place]])
        for middle in (other, "", other + record[place]):
            with pytest.raises(Unreadable, match="damaged"):
                read_record(record[:place] + middle + record[place + 1 :])


def test_damage_is_refused_with_the_move_at_which_it_fails():
    record = sealed("5-d3-u0-mt70h3").replace("h3", "h4")
    with pytest.raises(Unreadable, match=r"damaged: move 3 \(8H-4\) cannot be played\. 8♥ cannot"):
        read_record(record)


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("5-d1-u0-m9MZmz", r"not a legal game: move 1 \(KC-f\)"),
        ("5-d1-u0-m008", "move 3 is written '8'"),
        ("5-d1p1-u0-m" + "0" * 25, r"move 25 \(d\).*one pass"),
        ("5-d2-u0-m", "draw must be 1 or 3"),
        ("0-d1-u0-m", "A deal number"),
        ("9" * 5000 + "-d1-u0-m", "no deal or position"),
        ("ABC-d1-u0-m", "3 cards, not 52"),
        ("1x0000000A0" + "0" * 8 + "-d1-u0-m", "more than once: AC; missing: KC"),
        ("5-d1-u0-m" + "0" * (MOST_MOVES + 1), "more than 20,000 moves"),
    ],
    ids=lambda value: value[:20],
)
def test_a_true_checksum_does_not_get_a_record_past_the_rules(body, cause):
    with pytest.raises(Unreadable, match=cause):
        read_record(sealed(body))


def test_the_longest_record_is_read():
    assert read_record(sealed("5-d1-u0-m" + "0" * MOST_MOVES)).move_count == MOST_MOVES


def test_a_newer_version_is_not_called_damage():
    with pytest.raises(NewerFormat, match=r"version 4.*Upgrade"):
        read_record("porch4-laid-out-in-another-way")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not a game record"),
        ("see you on the porch", "not a game record"),
        (None, "is text"),
        ("x" * (MOST_CHARACTERS + 1), "too long"),
        (sealed("5-d1-u0-m") + " " + sealed("6-d1-u0-m"), "2 different records"),
    ],
    ids=range(5),
)
def test_what_is_not_one_record_is_refused_with_the_cause(text, cause):
    with pytest.raises(Unreadable, match=cause):
        read_record(text)


def test_a_deal_is_not_taken_for_a_record():
    assert not has_record(f"From the porch\n{Deal.numbered(1)}")


def test_a_game_draws_itself_with_its_summary():
    picture = random_game(2, moves=3)._repr_html_()
    assert "<img" in picture
    assert "deal 2, Draw 1, 3 moves" in picture


def test_a_game_cannot_start_from_a_view():
    with pytest.raises(TypeError, match="A Position is needed"):
        Game.from_position(random_game(2).view)
