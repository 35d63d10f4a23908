"""A study's tree and its text, and cards that come to be known one at a time."""

import random
from textwrap import fill, indent

import pytest

from porch_widget import Card, Deal, Game, IllegalMove, Move, Rules, read_game, read_position
from porch_widget.klondike import Unreadable
from porch_widget.klondike.record import NewerFormat
from porch_widget.klondike.rules import EVERY_RULES
from porch_widget.solver import verdict_of
from porch_widget.solver.steps import run_to_end
from porch_widget.studies import Setup, Study, code_of, read_study, tree, write_study
from porch_widget.studies.filling import filled_for, winnable_filling_steps
from tests.studies.samples import grown, named_from
from tests.support import cards, random_game

VERSION_1 = r"""porch-study 1
position {Draw 1, pass 1 / stock: ?? / waste: - / home: KC 10D 10H KS / 1: ?? QH / 2: KD / 3: KH
/ 4: JH / 5: - / 6: - / 7: -}
hidden {JD ??}
title {Two \{red\} Queens} JH-f ( KD-5 note {Idle.} lit {KD} ) QH-f here reviewed
end
"""
NEW = "7H 8S KD 2C 10H AS QD"


def moves_of(text):
    return list(map(Move, text.split()))


def outline(study):
    def brief(item):
        if isinstance(item, str):
            return item
        marks = item is study.at, item is study.reviewed
        return item.game.memory, item.game.position, item.game.score, item.note, item.lit, marks

    return list(map(brief, study.root.walk()))


def test_version_1_opens_whole():
    study = read_study(VERSION_1)
    idle = study.root.children[1]
    assert (study.root.title, idle.note, idle.lit) == ("Two {red} Queens", "Idle.", cards("KD"))
    assert study.at is study.reviewed and study.at.game.view.face_up[0] == cards("JD")
    assert study.at.game.position.stock == cards("QD")


@pytest.mark.parametrize("seed", range(1, 13))
def test_text_and_code_give_back_every_line_note_and_card(seed):
    game = random_game(seed, [*EVERY_RULES, Rules(scoring="windows")][seed % 7], 30)
    study = grown(Study(game) if seed % 2 else Study.from_here(game), 120, 8, seed)
    text = write_study(study)
    wrapped = indent(fill(text, 50, break_long_words=False, break_on_hyphens=False), "> ")
    for written in (text, code_of(study), f"https://example.org/?study={code_of(study)}", wrapped):
        assert outline(read_study(written)) == outline(study)


def test_no_cut_of_a_text_or_code_passes_for_a_study():
    for whole in (VERSION_1.strip(), code_of(read_study(VERSION_1))):
        for length in range(len(whole)):
            with pytest.raises(Unreadable, match=r"cut short|is not a study"):
                read_study(whole[:length])


@pytest.mark.parametrize(
    ("old", "new", "error", "cause"),
    [
        ("study 1", "study 2", NewerFormat, "newer release"),
        ("JH-f", "QH-f", Unreadable, "move 1 cannot be played"),
        (") QH-f", "QH-f", Unreadable, "cannot be played"),
        ("{JD ??}", "{JD JD}", Unreadable, "hidden cards"),
        ("{JD ??}", "{JD}", Unreadable, "hidden cards"),
        ("{KD}", "{ZZ}", Unreadable, "not a card"),
        ("Idle.", "x" * 200_001, Unreadable, "200,000 characters"),
        ("Idle.", "x" * 1_000_001, Unreadable, "too long"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_damaged_study_is_refused_with_its_cause(old, new, error, cause):
    with pytest.raises(error, match=cause):
        read_study(VERSION_1.replace(old, new))


def test_a_study_does_not_pass_for_the_game_that_it_starts_from():
    with pytest.raises(Unreadable, match="This is a study"):
        read_game(write_study(Study(random_game(1))))


def test_a_line_is_promoted_and_deleted_and_brought_back():
    study = Study(Game(Deal.numbered(815)))
    study.play_line(study.root, moves_of("d d"))
    study.at = study.play_line(study.root, moves_of("d AD-f d"))
    study.promote(study.at)
    assert "d AD-f ( d ) d here" in write_study(study)
    before = outline(study)
    undo = study.delete(study.at.parent)
    assert "d here d\n" in write_study(study) and len(study.nodes) == 3
    undo()
    assert outline(study) == before


def test_it_holds_no_more_moves_than_its_limit(monkeypatch):
    monkeypatch.setattr(tree, "MOST_NODES", 3)
    study = Study(Game(Deal.numbered(815)))
    end = study.play_line(study.root, moves_of("d d d"))
    with pytest.raises(IllegalMove, match="at most 3 moves"):
        study.play(end, Move.TURN)


@pytest.mark.parametrize("rules", EVERY_RULES, ids=str)
def test_a_game_that_is_played_along_has_the_memory_of_the_real_one_at_every_move(rules):
    for seed in range(1, 6):
        real = random_game(seed, rules, 70)
        study = Study(Setup.of(read_position(str(real.after(0).view))))
        for count, move in enumerate(real.moves, 1):
            study.at = study.play(study.at, move)
            named_from(study, real.after(count))
            assert study.at.game.memory == real.after(count).memory
            if count % 10 == 0:
                study = read_study(write_study(study))
        assert study.unknown == set(real.memory.unseen)


class TestUnknownCards:
    @pytest.fixture
    def study(self):
        study = Study(Setup.of(read_position(NEW)))
        study.at = study.play(study.root, Move("AS-f"))
        return study

    def name(self, study, card):
        study.name(study.unnamed(study.at)[0], Card(card))

    def test_no_move_follows_until_the_card_is_named_as_one_that_is_left(self, study):
        with pytest.raises(IllegalMove, match="which card"):
            study.play(study.at, Move.TURN)
        with pytest.raises(Unreadable, match="7♥ is somewhere else"):
            self.name(study, "7H")

    def test_a_wrong_entry_is_put_right_and_its_moves_with_it(self, study):
        self.name(study, "9S")
        study.at = study.play(study.at, Move("9S-5"))
        self.name(study, "4D")
        assert study.correct(Card("9S"), Card("9C"))[0] == []
        assert study.at.game.view.face_up[4:6] == (cards("10H 9C"), cards("4D"))
        assert Card("9S") in study.unknown
        study.correct(Card("KD"), Card("QD"))
        assert study.root.game.view.face_up[2::4] == (cards("QD"), cards("KD"))

    def test_moves_that_a_correction_forbids_go_but_no_card_does_and_it_can_be_undone(self, study):
        self.name(study, "9S")
        study.at = at = study.play(study.at, Move("9S-5"))
        self.name(study, "4D")
        before = outline(study)
        cut, undo = study.correct(Card("9S"), Card("3H"))
        assert cut == [at] and study.at is at.parent and Card("4D") not in study.unknown
        undo()
        assert outline(study) == before

    def test_the_rest_are_filled_in_so_that_the_game_can_be_won(self, study):
        self.name(study, "9S")
        filled, is_winnable = run_to_end(winnable_filling_steps(study.setup, study.at))
        assert study.restart(filled) == [] and not study.unknown
        assert is_winnable and verdict_of(study.at.game.position) == "winnable"
        assert study.at.game.view.face_up[5] == cards("9S")


@pytest.mark.parametrize("seed", range(1, 9))
def test_a_teachers_line_names_the_cards_that_it_needs_and_leaves_unseen_ones_unknown(seed):
    game = Game(Deal.numbered(seed))
    start, chance = game.memory, random.Random(seed)
    for _ in range(25):
        # Only a card that has just turned up says, by being moved, where it lay.
        new = set(game.after(max(game.move_count - 1, 0)).memory.unseen) - set(game.memory.unseen)
        moved = {move.card for move in game.moves} | set(sum(start.view.face_up, ())) | new
        game.play(chance.choice([one for one in game.legal_moves() if one.card in moved | {None}]))
    study = Study(filled_for(Setup.of(start), [game.moves]))
    end = study.play_line(study.root, game.moves)
    assert end.game.view.face_down == game.view.face_down
    assert len(study.unknown) == len(game.memory.unseen)
