"""Reviews, puzzles, progress and refusals speak any language, and what is kept stays English."""

import json
import re

import pytest

from porch_widget import Rules, read_game, read_position, review
from porch_widget.analysis.retry import judge_retry
from porch_widget.formats import read_paste
from porch_widget.formats.challenges import Challenge, read_challenge
from porch_widget.klondike import Unreadable
from porch_widget.puzzles import make_puzzle, puzzle
from porch_widget.storage.export import EXPORT_FORMAT, read_export
from porch_widget.studies import read_study, write_study
from porch_widget.studies.cells import task_cell
from porch_widget.studies.pairs import both_games
from porch_widget.text import in_language, language
from porch_widget.trainer.summary import Insights
from tests.made_up import english_in, made_up_language
from tests.puzzles.samples import amateurs_game, game_with_a_blunder, sample
from tests.support import random_game
from tests.trainer.players import quick_analyses

FOR_MONEY = (
    "porch1-5-d1p1v-u0-mh2t2U3I7J3g100Y50000000G700a000noH4pA00000000N0x5j5s1k7qM3V6Of2-0157b882"
)


@pytest.fixture
def code():
    with made_up_language() as code:
        yield code


def english_left(texts, code):
    return [word for text in texts for word in english_in(in_language(text, code))]


@pytest.mark.parametrize("game", [read_game(FOR_MONEY), amateurs_game(12), amateurs_game(14, 3)])
def test_a_review_and_a_retry(game, code):
    found = review(game)
    texts = [found.summary, found.budget, found.skill, found.remark, *map(str, found.habits)]
    for one in (*found.findings, *found.marks):
        texts += [str(one), one.price]
        if one.better:
            texts += [judge_retry(game, one, move).text for move in (one.move, one.better)]
    assert english_left(texts, code) == []
    with language(code):
        assert english_in(str(found)) == []


def test_a_puzzle_that_was_read_in_one_language_is_read_again_in_another(code):
    for problem in sample(4):
        english = problem.question, problem.why_right, problem.why_wrong
        with language(code):
            texts = problem.question, problem.why_right, problem.why_wrong
            assert english_in(" ".join([*texts, problem.judge(problem.answer).text])) == []
        assert (problem.question, problem.why_right, problem.why_wrong) == english


def test_a_puzzles_code_is_english_and_only_its_authors_words_stay_so(code):
    _, stored = game_with_a_blunder()
    given = stored.game, stored.answer, stored.tempting
    english = make_puzzle(*given, explanation="Dig.")
    with language(code):
        assert make_puzzle(*given, explanation="Dig.").code == english.code
        opened = puzzle(english.code)
        assert english_in(f"{opened.question} {opened.why_right} {opened.why_wrong}") == ["Dig"]
        assert opened == english


@pytest.mark.parametrize(
    ("theme", "count"), [(None, 0), (None, 2), ("dig-deep", 3), ("dig-deep", 20)]
)
def test_insights(theme, count, code):
    found = Insights(quick_analyses(theme, count, Rules()))
    section = found.section(1)
    texts = [section[name] for name in ("headline", "advice", "left_out", "basis")]
    for chart in section["charts"]:
        texts += [chart["title"], chart["figure"], chart["text"], *chart["edges"]]
    for row in section["habits"]:
        texts += [row["label"], row["cost"], row["facts"], *row["examples"]]
    assert english_left(texts, code) == []
    with language(code):
        assert english_in(re.sub("<code>.*?</code>|<.*?>", " ", found._repr_html_())) == []


def test_our_words_in_a_study_are_kept_in_english_and_shown_in_any_language(code):
    one = random_game(1, moves=0)
    other = one.copy()
    for game, move in zip((one, other), one.legal_moves(), strict=False):
        game.play(move)
    english = both_games(Challenge(one, other))
    with language(code):
        study = both_games(Challenge(one, other))
        assert write_study(study) == write_study(english)
        cell = task_cell(study, study.root.end)
        assert cell.source == task_cell(english, english.root.end).source
    lines = read_study(write_study(english)).root.children
    texts = [cell.words, *(text for node in lines for text in (node.title, node.note))]
    assert all(texts)
    assert english_left(texts, code) == []


def export_of(**parts):
    return json.dumps({"format": EXPORT_FORMAT, "version": 3, "games": [], **parts})


@pytest.mark.parametrize(
    ("read", "text"),
    [
        *((read_paste, text) for text in ("", "?", "1\n2", "0", "\n0\n\n", "AS 2S 1X", "AS 2S")),
        *((read_paste, text) for text in ("{", "{\n{", "1" * 30, "TALON: AS\n2S")),
        *((read_position, text) for text in ("", "AS 2S", "1: AS\n1: 2S", "1: AS", "1: 1X")),
        (read_position, "AS 2S 3S 4S 5S 6S AS"),
        *((read_study, text) for text in ("study=s1_A", "study=s9_A")),
        *((read_export, text) for text in ("?", "[]", export_of(games=[1]), export_of(puzzles=1))),
        (read_challenge, "?"),
        (puzzle, "p2_A"),
    ],
)
def test_refusals(read, text, code):
    with pytest.raises(Unreadable) as refusal:
        read(text)
    assert english_left([str(refusal.value), refusal.value.cause], code) == []
