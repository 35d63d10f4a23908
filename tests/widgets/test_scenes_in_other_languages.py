"""Whatever a table's scenes show or say can be said in another language; what they store is not."""

import json
import re

import pytest

from porch_widget import Deal, Game, Replay, Rules, Table, read_game
from porch_widget.advice import hinted_move
from porch_widget.advice.habits import Theme
from porch_widget.formats.challenges import Challenge
from porch_widget.hosting.dashboard import Dashboard
from porch_widget.puzzles.drills import drills
from porch_widget.scenes.dealing import DealingScene
from porch_widget.scenes.study_labels import fact_as_shown, title_as_shown
from porch_widget.scenes.table_games import FIRST_DEAL
from porch_widget.storage.coroutines import finish
from porch_widget.storage.studies import stored_studies
from porch_widget.text import in_language, language
from tests.browser.layouts import ONE_TO_UNCOVER, STUCK_AFTER_A_PASS
from tests.made_up import english_in, made_up_language

from .remote import snapshot, wait_for_searches
from .study import make, place, send, unlucky_game

NOT_WORDS = {
    *("dealing", "intent", "keys", "tone", "kind", "status", "nature", "unit", "theme"),
    *("language", "languages", "look", "settings", "answered", "landings", "piles"),
    *("counts", "line", "id", "name", "record", "code", "path"),
}
"""The fields that hold the program's own names."""
POSITION = "AS 7H 8S KD 3C 9D 5S"


def texts_in(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, list):
        for item in value:
            yield from texts_in(item)
    elif isinstance(value, dict):
        for key in value.keys() - NOT_WORDS:
            if key == "themes":
                yield from (label for label, _ in value[key])
            elif key == "lesson":
                yield from (value[key] or [])[1:]
            elif key != "level":
                yield from texts_in(value[key])


class Reader:
    """Plays at a table that was made in English, and notes any English that is left."""

    def __init__(self, code):
        self.code, self.english = code, set()

    def sit_at(self, widget):
        self.widget, self.stage = widget, widget._stage
        with self.stage.changing():
            self.stage.insist_on(self.code)
        self.read()

    def read(self):
        for wait in (lambda: None, wait_for_searches):
            wait()
            reply = self.stage._last_reply
            shown = json.loads(json.dumps([snapshot(self.widget), reply and reply["data"]]))
            self.english |= set(filter(english_in, texts_in(shown)))
        with language(self.code):
            picture = re.sub(r"<style.*?</style>|<[^>]*>|&\w+;", " ", self.stage.scene.picture())
        self.english |= {picture.strip()} if english_in(picture) else set()

    def send(self, *kinds, **details):
        for kind in kinds:
            send(self.widget, kind, **details)
            self.read()
        return self.stage._last_reply and self.stage._last_reply["data"]

    def make(self, *moves, **details):
        for move in moves:
            make(self.widget, move, **details)
            self.read()


@pytest.fixture
def reader():
    with made_up_language() as code:
        yield (reader := Reader(code))
        assert not reader.english, "\n".join(sorted(reader.english))


@pytest.mark.parametrize("rules", [Rules(1), Rules(3, 3, "vegas")], ids=str)
def test_help_at_a_table(reader, rules):
    reader.sit_at(table := Table(game=Game(Deal.numbered(5), rules), seen_cards=True))
    reader.send("hint", "hint", "follow", "turn", "read-seen", "judge-last", "coach")
    reader.send("plan", index=1)
    reader.send("follow", "undo", "redo", "why-not", "turn", "back", "safe-home")
    reader.send("nowhere", card=table.game.view.face_up[6][-1].code)
    reader.send("peek", "follow", "peek-line", "back")
    reader.send("setting", name="draw", value=4 - rules.draw)
    reader.send("new", grade="gentle")
    reader.send("today", "share")
    reader.send("games", limit=9)


def test_a_newcomers_game_and_what_is_made_of_it(reader):
    reader.sit_at(table := Dashboard().table)
    reader.send("welcome", value="new")
    while table.status == "playing":
        reader.make(hinted_move(table.game.view))
    reader.send("share", "latest-game", "statistics", "progress", "progress", "reset", "undo-reset")


def test_the_ends_of_games_and_a_friends_challenge(reader):
    reader.sit_at(Table(game=Game.from_position(STUCK_AFTER_A_PASS)))
    reader.make("d", "d", "d", "d")
    reader.send("sum-up", "hint", "peek")
    (friend := Game.from_position(ONE_TO_UNCOVER)).play("d")
    reader.send("load", text=f"?challenge={Challenge(friend).code}")
    reader.make("KH-3")
    assert reader.send("sum-up", "share")["value"]["isAnswer"]
    reader.send("compare")
    assert snapshot(reader.widget)["timeline"]["sides"]


def test_a_review_and_a_retry(reader):
    game = Game(Deal.numbered(FIRST_DEAL))
    for _ in range(25):
        game.play("d")
    for played in (game, unlucky_game()):
        reader.sit_at(Table(game=read_game(played.record)))
        reader.send("review")
    reader.send("explain", "retry", index=0)
    assert snapshot(reader.widget)["trial"]
    reader.make("KS-5")
    reader.send("answer", "explore")


def test_the_study_board(reader):
    reader.sit_at(table := Table(deal=1))
    reader.send("set-up", text=POSITION)
    reader.make("7H-3")
    reader.send("name", card="9S")
    reader.send("peek", "face-down", "study-note", "review")
    reader.make("d", **place(table, 0))
    reader.send("name", card="4D")
    reader.send("promote", "delete", "take-back", **place(table, 1))
    reader.send("compare", "explore", index=0, **place(table, 1))
    reader.send("correct", card="8S", text="8D")
    reader.send("undo", "fill", "face-down", "back")
    (study,) = reader.send("games", limit=9)["value"]["studies"]
    reader.send("delete-study", "undelete-study", name=study["name"])
    reader.send("set-up", text=POSITION.replace("8S", "7H"))


def test_the_deal_card_by_card(reader):
    reader.sit_at(replay := Replay(Game(Deal.numbered(1))))
    with replay._stage.changing():
        replay._stage.open(DealingScene(replay._stage, Deal.numbered(1), ["peek"], ""))
    reader.send("face-down")


def test_puzzles_and_drills(reader):
    reader.sit_at(Table(deal=1))
    reader.send("daily-puzzle", "turn", "again", "answer", "compare", "back", "next")
    reader.send("choose", theme="mistakes")
    theme = next(theme for theme in Theme if drills(theme, 1))
    reader.send("practise", theme=theme.value, draw=1)
    while reader.stage.scene.drill:
        reader.send("choose", "next", value=True)


def test_a_study_is_stored_in_english_and_listed_in_any_language():
    with made_up_language() as code, language(code):
        table = Table(deal=1, draw=3, passes=3, scoring="vegas")
        send(table, "study")
        make(table, "d")
        wait_for_searches()
        (row,) = finish(stored_studies(table._stage.store.backend))
        shown = [title_as_shown(row.title), *map(fact_as_shown, row.facts)]
        stored = ["Study of deal 1", "Draw 3, three passes, Vegas scoring", "1 move"]
        assert [row.title, *row.facts] == in_language(shown, "en") == stored
        assert not any(map(english_in, shown))
        assert title_as_shown("My own title") == "My own title"
