"""The study board without a page: its lines, its advice, what it saves and what it counts."""

import pytest

from porch_widget import Deal, Game, Puzzle, Replay, Rules, Table, coach, hint, read_position
from porch_widget.experiments import play
from porch_widget.klondike import HelpUsed
from porch_widget.storage.coroutines import finish
from porch_widget.studies import read_study
from tests.support import random_game

from .remote import Remote, snapshot, wait_for_searches
from .study import ask, frames_of, labels, make, notes_of, piles_at, place, send, shows

NEW = "7H 8S KD 2C 10H AS QD"


def played(moves, deal=815):
    game = Game(Deal.numbered(deal))
    for move in moves.split():
        game.play(move)
    return game


def moves_in(replay):
    return " ".join(replay.text.split("\n", 2)[2].split()[:-1])


def reading(widget):
    wait_for_searches()
    return snapshot(widget)["study"]["reading"]


def offers(widget):
    return {one["label"]: one["intent"] for one in snapshot(widget)["study"]["offers"]}


def take(widget, offer):
    intent = dict(offers(widget)[offer])
    return send(widget, intent.pop("type"), **intent)


def studies_at(table):
    return ask(table, "games", limit=9)["value"]["studies"]


class TestLines:
    @pytest.fixture
    def replay(self):
        replay = Replay(played("d d d"))
        make(replay, "AD-f", **place(replay, 1))
        return replay

    def test_a_move_starts_a_variation_and_one_that_is_there_is_followed(self, replay):
        assert shows(replay, played("d AD-f")) and moves_in(replay) == "d d ( AD-f here ) d"
        make(replay, "d", **place(replay, 1))
        assert moves_in(replay) == "d d here ( AD-f ) d" and len(frames_of(replay)) == 4

    def test_quick_moves_each_go_on_from_the_last(self, replay):
        remote = Remote(replay)
        for _ in range(3):
            remote.send_blind("turn")
        assert shows(replay, played("d AD-f d d d"))

    def test_an_illegal_move_is_refused_with_its_reason(self, replay):
        assert "colours must alternate" in make(replay, "QD-1")["note"]["text"]

    def test_a_line_is_promoted_and_deleted_and_brought_back(self, replay):
        take(replay, "Make this the main line")
        assert moves_in(replay) == "d AD-f here ( d d )"
        assert take(replay, "Delete from this move")["note"]["text"] == "Deleted move 2 (A♦ home)."
        assert moves_in(replay) == "d here d d"
        make(replay, "d", **place(replay, 3))
        take(replay, "Bring back what was deleted")
        send(replay, "take-back")
        assert moves_in(replay) == "d AD-f here ( d d d )"

    def test_two_lines_are_compared_from_their_fork(self, replay):
        timeline = take(replay, "Compare with move 2 (Turn)")["timeline"]
        assert timeline["goal"]["at"] == 2
        assert [len(frames_of(replay, side)) for side in (0, 1)] == [3, 4]

    def test_the_plans_follow_the_position_with_the_judges_word_on_the_move(self, replay):
        found = reading(replay)
        assert found["advice"]["text"] == coach(played("d AD-f")).text
        assert (
            found["verdict"]["text"]
            == "A♦ home. That turns up the last face-down card in column 2. No move is better."
        )
        send(replay, "plan", index=0)
        plan = " ".join(map(str, coach(played("d AD-f")).plan))
        assert shows(replay, played(f"d AD-f {plan}"))

    def test_without_the_coach_nothing_is_worked_out(self):
        replay = Replay(played("d"), help=["hint"])
        assert "without the coach" in send(replay, "coach")["note"]["text"]
        assert reading(replay) is None and snapshot(replay)["study"]["advising"] is None

    def test_peeks_line_becomes_a_variation(self, replay):
        take(replay, "Peek: can it be won?")
        wait_for_searches()
        send(replay, "peek-line")
        assert shows(replay, played("d AD-f")) and "is won" in frames_of(replay)[-1]["said"]

    def test_a_note_is_kept_as_one_paragraph_with_its_lit_cards(self, replay):
        ask(
            replay,
            "annotate",
            text=" <b>Ace</b>\nfirst\x1b\ud800",
            value="AD KD",
            **place(replay, 2),
        )
        note = notes_of(Replay(replay.code, save=False))[2]
        assert (note["text"], note["cards"]) == ("<b>Ace</b> first", ["AD", "KD"])


def test_a_card_that_is_moved_in_a_solved_puzzle_starts_a_variation():
    puzzle = Puzzle("dig-deep-1")
    game = puzzle.problem.game.copy()
    puzzle.play(puzzle.problem.answer)
    for move in (*puzzle.problem.plan, "d"):
        game.play(move)
    make(puzzle, "d")
    assert [pile.upper() for pile in piles_at(puzzle)[6:]] == piles_at(Replay(game, ""))[6:]
    assert puzzle._stage.scene.game.position == game.position
    assert send(puzzle, "back")["trial"] and puzzle.status == "right"


class TestSaving:
    def test_it_is_saved_from_its_first_change_and_comes_back_with_its_replay(self):
        table, replay = Table(deal=1), Replay(played("d d"))
        send(replay, "look", **place(replay, 1))
        assert studies_at(table) == []
        make(replay, "AD-f")
        (listed,) = studies_at(table)
        assert listed["title"] == "Study of deal 815"
        assert listed["facts"] == ["Draw 1", "3 moves", "2 lines"]
        assert moves_in(Replay(played("d d"))) == "d d ( AD-f )"
        assert moves_in(Replay(played("d d"), save=False)) == "d d"
        assert ask(table, "open-study", name=listed["name"])["done"]
        assert shows(table, played("d AD-f"))

    def test_two_boards_that_change_one_study_both_keep_their_work(self):
        make(Replay(played("d")), "AD-f")
        one, other = Replay(played("d")), Replay(played("d"))
        make(one, "QS-1")
        ask(other, "entitle", text="Other")
        send(one, "look", **place(one, 0))
        titles = [row["title"] for row in studies_at(Table(deal=1))]
        assert titles == ["Other", "Study of deal 815"]
        assert studies_at(Table(deal=1))[0]["facts"][-1] == "version 2 of 2"

    def test_the_study_of_a_game_follows_it_as_it_is_played_on(self):
        table = Table(deal=815, save="own")
        table.play("d")
        send(table, "study")
        ask(table, "annotate", text="Mine", value="")
        make(table, "QS-1")
        table.play("d")
        send(table, "study")
        assert notes_of(table)[1]["text"] == "Mine" and shows(table, played("d d"))
        make(table, "AD-f")
        assert [row["facts"][1:] for row in studies_at(table)] == [["4 moves", "2 lines", "1 note"]]

    def test_a_saved_study_from_a_later_release_is_left_alone_and_its_replay_still_opens(self):
        make(replay := Replay(played("d")), "AD-f")
        row = replay._scene.keeper.saver.row
        later = row._replace(text=row.text.replace("study 1", "study 2"))
        replay._stage.store.backend.write({row.key: later.to_json()})
        assert moves_in(Replay(played("d"))) == "d"
        assert "newer release" in ask(Table(deal=1), "open-study", name=row.key)["value"]

    def test_a_deleted_study_can_be_brought_back(self):
        make(Replay(played("d")), "AD-f")
        before = studies_at(table := Table(deal=1))
        ask(table, "delete-study", name=before[0]["name"])
        assert studies_at(table) == []
        ask(table, "undelete-study")
        assert studies_at(table) == before

    def test_exports_merge_in_any_order_to_the_latest_state(self):
        replay = Replay(played("d"))
        files = []
        for move in ("AD-f", "d"):
            make(replay, move)
            files += ask(Table(deal=1), "export")["value"]
        for order in (files, files[::-1], files * 2):
            table = Table(deal=1, save=False)
            said = [ask(table, "import", text=file)["value"] for file in order]
            assert "Added 1 study." in said[0]
            assert [row["facts"][1] for row in studies_at(table)] == ["3 moves"]

    def test_a_damaged_study_stops_an_import_with_its_cause(self):
        make(Replay(played("d")), "AD-f")
        (file,) = ask(Table(deal=1), "export")["value"]
        answer = ask(Table(deal=1, save=False), "import", text=file.replace("AD-f", "KD-f"))
        assert "Study 1 in this file cannot be read" in answer["value"] and not answer["done"]


class TestAGameUnderWay:
    def table(self, **options):
        table = Table(deal=815, save="own", **options)
        for move in ("d", "d"):
            table.play(move)
        return table

    def test_looking_back_is_no_help_and_all_else_is_counted_as_what_it_is(self):
        table = self.table()
        send(table, "study")
        send(table, "look", **place(table, 1))
        assert reading(table) is None and table.game.help_used == HelpUsed()
        assert "Play on" not in labels(table)
        make(table, "QS-1", **place(table, 2))
        assert table.game.help_used == HelpUsed(peeks=1)
        send(table, "coach")
        assert reading(table)["odds"] and table.game.help_used == HelpUsed(coach=1, peeks=1)
        send(table, "face-down")
        send(table, "hint")
        assert table.game.help_used == HelpUsed(hints=1, coach=1, peeks=2)
        assert table.move_count == 2

    def test_a_line_that_shows_no_new_card_is_an_undo(self):
        table = Table(game=played("QS-1 d"), help=["hint"])
        send(table, "study")
        make(table, "d", **place(table, 0))
        assert table.game.help_used == HelpUsed(undos=1)

    def test_without_peeking_no_way_to_the_board_shows_a_new_card(self):
        further = Replay(played("d d d"), save=False).text
        table = self.table(help=["hint", "coach"])
        assert "Peeking is not allowed" in ask(table, "load", text=further)["value"]
        send(table, "study")
        assert "which is a peek" in make(table, "d")["note"]["text"]
        assert "Review this line" not in offers(table) and "report" not in send(table, "review")
        assert len(frames_of(table)) == 3 and table.game.help_used == HelpUsed()

    def test_a_study_of_its_cards_is_a_peek_at_any_table(self):
        own = self.table()
        ask(Table(deal=1), "load", text=Replay(played("d d d"), save=False).text)
        (entry,) = finish(own._stage.store.history())
        assert entry.game.help_used == HelpUsed(peeks=1)


class TestPlayingAlong:
    @pytest.fixture
    def replay(self):
        replay = Replay(read_position(NEW))
        make(replay, "AS-f")
        return replay

    @pytest.mark.parametrize("rules", [Rules(1), Rules(3), Rules(3, 3, "vegas")], ids=str)
    def test_it_gets_the_advice_of_the_real_deal_and_shows_no_other_card(self, rules):
        whole = play("hint", 11, rules)
        replay = Replay(read_position(str(whole.after(0))))
        for count, move in enumerate(whole.moves[:16], 1):
            real = whole.after(count)
            make(replay, move)
            while asks := frames_of(replay)[-1].get("asks"):
                shown, pile = piles_at(replay)[asks["pile"]], asks["pile"]
                cards = real.view.waste if pile == 1 else real.view.face_up[pile - 6]
                card = cards[(shown.rindex("--") - len(shown)) // 2]
                assert str(card) not in str(snapshot(replay)["timeline"])
                send(replay, "name", card=card.code)
            assert shows(replay, real)
            assert reading(replay)["advice"]["text"] == coach(real).text
            assert send(replay, "hint")["note"]["text"].startswith(hint(real.view).brief[:20])

    def test_it_asks_for_one_of_the_cards_that_are_left_before_all_else(self, replay):
        question = "Which card has turned up in column 6?"
        assert len(snapshot(replay)["study"]["unknown"]) == 45 and reading(replay) is None
        assert send(replay, "hint")["note"]["text"] == question
        assert "First say which card" in make(replay, "d")["note"]["text"]
        assert "somewhere else" in send(replay, "name", card="7H")["note"]["text"]

    def test_a_wrong_entry_is_put_right_later(self, replay):
        send(replay, "name", card="9S")
        make(replay, "9S-5")
        assert ask(replay, "correct", card="9♠", text="3H")["done"]
        assert snapshot(replay)["note"]["text"] == (
            "9♠ is now 3♥. That rules out 1 move, from move 2 on."
        )
        send(replay, "undo")
        ask(replay, "correct", card="9S", text="9C")
        assert piles_at(replay)[10].endswith("TH9C")
        assert "has not been entered" in ask(replay, "correct", card="9S", text="3H")["value"]

    def test_take_back_forgets_the_last_card_named_and_then_the_move(self):
        replay = Replay(f"{NEW} / draw 3")
        make(replay, "d")
        for card in ("9S", "4D"):
            send(replay, "name", card=card)
        assert send(replay, "unname")["note"]["text"] == "Which card is under 9♠ on the waste?"
        send(replay, "unname")
        assert len(snapshot(replay)["study"]["unknown"]) == 45 and len(frames_of(replay)) == 2
        send(replay, "unname")
        assert len(frames_of(replay)) == 1

    def test_a_deleted_line_comes_back_after_other_cards_have_been_named(self, replay):
        send(replay, "name", card="9S")
        make(replay, "d")
        send(replay, "delete")
        make(replay, "d", **place(replay, 0))
        send(replay, "name", card="4D")
        send(replay, "take-back")
        assert piles_at(replay)[1] == "4D" and piles_at(replay)[5] == "AS"

    def test_it_is_taken_up_where_it_was_left(self, replay):
        send(replay, "name", card="9S")
        assert piles_at(Replay(read_position(NEW))) == piles_at(replay)

    def test_peek_and_the_verdict_wait_for_every_card_but_the_review_works(self, replay):
        send(replay, "name", card="9S")
        make(replay, "d")
        for kind in ("peek", "face-down"):
            assert "is known. 44 cards are not known yet." in send(replay, kind)["note"]["text"]
        send(replay, "name", card="4D")
        take(replay, "Review this line")
        wait_for_searches()
        report = snapshot(replay)["report"]
        assert report["heading"] == "No verdict yet" and "43 are not yet" in report["summary"]
        assert all(report["heights"]) and report["skill"] and report["habits"] + report["findings"]
        take(replay, "Fill in the unknown cards")
        wait_for_searches()
        assert snapshot(replay)["report"]["heading"] == "Still winnable"
        assert not read_study(replay.text).unknown and "Play on" in labels(replay)

    def test_a_retry_shows_no_stand_in(self, replay):
        send(replay, "name", card="9S")
        make(replay, "d")
        send(replay, "name", card="4D")
        send(replay, "review")
        wait_for_searches()
        send(replay, "retry", index=1)
        tried = make(replay, "9S-5")
        assert tried["board"]["piles"][11] == [None] * 4 and "turns up" not in tried["said"]["text"]

    def test_it_is_no_whole_game(self, replay):
        with pytest.raises(ValueError, match="45 of its cards are not known"):
            _ = replay.game

    def test_a_teachers_moves_name_the_cards_that_they_turn_up(self):
        replay = Replay(NEW, "AS-f 2S-f 7H-2 d", at=4)
        assert piles_at(replay)[5] == "AS2S"
        assert not any("asks" in frame for frame in frames_of(replay))

    def test_a_whole_deal_is_no_position_whatever_its_title(self):
        table = Table(deal=1)
        ask(table, "load", text=f"## At home\n{Deal.numbered(3)}")
        assert table.game.deal == Deal.numbered(3)

    def test_the_table_that_we_print_is_pasted_in_and_kept_at_once(self):
        table, game = Table(deal=1), random_game(3, Rules(3), 20)
        assert ask(table, "load", text=str(game))["done"] and shows(table, game)
        assert len(studies_at(table)) == 1
        refused = ask(table, "load", text=NEW.replace("8S", "7H"))["value"]
        assert refused == "That position cannot be set up. 7♥ is given twice."
