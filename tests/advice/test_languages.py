"""Advice and the rules' refusals in another language: the same moves, and no English left."""

import re
from dataclasses import replace
from html import unescape

import pytest

from porch_widget.advice import explain, hint
from porch_widget.advice.coaching import coach
from porch_widget.advice.habits import Theme
from porch_widget.advice.judging import judge
from porch_widget.advice.mistakes import spot_mistake
from porch_widget.formats import read_deal, read_position
from porch_widget.klondike import DECK, Deal, Game, Move, Rules, Unreadable
from porch_widget.klondike.record_reader import read_record
from porch_widget.text import in_language, language
from tests.advice.reaching import moments
from tests.made_up import english_in, made_up_language

FEW = 8


@pytest.fixture
def code():
    with made_up_language() as code:
        yield code


def all_that_is_said(game):
    view, memory = game.view, game.memory
    yield from (game.summary, hint(view).text, hint(view).brief or hint(view).text)
    for move in view.legal_moves():
        yield from (view.describe(move), explain(view, move).text)
        if mistake := spot_mistake(memory, move):
            yield mistake.text
    for card in DECK[game.move_count % 5 :: 5]:
        yield from filter(None, map(view.why_illegal, (Move.home(card), Move.to_column(card, 3))))


def test_hints_mistakes_and_refusals_leave_no_english(code):
    for game in moments(range(1, 25), every=7):
        for words in all_that_is_said(game):
            assert not english_in(in_language(words, code)), words


def test_the_coach_and_the_judge_leave_no_english(code):
    for game in moments(range(1, 7), every=23):
        advice = coach(game, FEW)
        said = [
            advice.text,
            *(words for one in advice.choices for words in (one.label, one.figure)),
        ]
        for move in game.legal_moves()[:3]:
            found = judge(game, move, FEW)
            said += [found.text, found.fault, found.brief, found.odds.fall]
        for words in said:
            assert not english_in(in_language(words, code)), words


def test_the_language_asked_for_changes_the_words_alone_and_only_meanwhile(code):
    def ask(game):
        return hint(game), coach(game, FEW), judge(game, game.legal_moves()[0], FEW)

    for game in (game for game in moments([1, 2], every=40) if game.legal_moves()):
        english = ask(game)
        with language(code):
            other = ask(game)
        assert [one.text for one in other] == [in_language(one.text, code) for one in english]
        assert [one.plan for one in other[:2]] == [one.plan for one in english[:2]]
        assert (other[2].outcome, other[2].cards) == (english[2].outcome, english[2].cards)
        assert [one.text for one in ask(game)] == [one.text for one in english]


@pytest.mark.parametrize("theme", Theme)
def test_a_habit_speaks_the_language_asked_for(theme, code):
    def words():
        return (
            f"{theme.label} {theme.question} {theme.habit.rule} {theme.habit.price(Rules()) or ''}"
        )

    english = words()
    with language(code):
        assert not english_in(words())
    assert words() == english and english_in(english)


def test_what_is_read_back_stays_english_but_a_picture_does_not(code):
    game = Game(Deal.numbered(815), Rules(3, 3, "vegas"))
    game.play("d")
    shown = (game, game.rules, game.view, game.memory, game.position)

    def kept():
        return [game.record, *map(str, shown), *map(repr, shown)]

    english = kept()
    with language(code):
        assert in_language(kept(), code) == english
        alt, caption = re.search(r'alt="(.*?)".*<p>(.*)</p>', game._repr_html_()).groups()
    assert not english_in(unescape(alt + caption))


RECORD = Game(Deal.numbered(5)).record


@pytest.mark.parametrize(
    "read",
    [
        lambda: read_record("7"),
        lambda: read_record(RECORD[:-3]),
        lambda: read_record(RECORD.replace("-m", "-mM")),
        lambda: read_record(RECORD.replace("-5-", "-0-")),
        lambda: read_deal("7H 8X"),
        lambda: read_position("1: 7H\n2: 7H"),
        lambda: replace(Deal.numbered(5).position(), pass_number=0),
        lambda: Deal(DECK[1:]),
    ],
)
def test_what_cannot_be_read_is_refused_in_the_language(read, code):
    with pytest.raises(Unreadable) as caught:
        read()
    for words in (str(caught.value), caught.value.cause):
        assert not english_in(in_language(words, code)), words
