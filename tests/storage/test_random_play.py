"""Three tables on one store, and a player who does anything at any of them."""

import datetime

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from tests.browser.layouts import ONE_TO_UNCOVER, STUCK_AFTER_A_PASS, record_of
from tests.storage.places import DAY, Folder, Profile, Tab
from tests.storage.tries import listed

KINDS = [{"winnable": False}, {"winnable": False}, {"deal": "today", "winnable": False}]
seats = st.integers(0, len(KINDS) - 1)
picks = st.integers(0, 20)


class Tables(RuleBasedStateMachine):
    def __init__(self, place):
        super().__init__()
        self.place = place
        self.tabs = [Tab(place, **kind) for kind in KINDS]
        self.played = set()
        """Every position that a move has led to, as an entry."""
        self.won, self.may_be_lost = set(), set()

    def teardown(self):
        for tab in self.tabs:
            tab.table.close()

    def try_at(self, seat):
        return self.tabs[seat].table._scene.games.current

    @rule(seat=seats, choices=st.lists(picks, min_size=1, max_size=3))
    def play(self, seat, choices):
        tab, saved = self.tabs[seat], self.try_at(seat)
        for choice in choices:
            if legal := [] if saved.game.won else saved.game.legal_moves():
                tab.play([legal[choice % len(legal)]])
                self.played.add(saved.entry())
                if tab.table.status == "stuck":
                    self.may_be_lost.add(saved.id)
                if saved.game.won and saved.counted:
                    self.won.add(saved.id)

    @rule(seat=seats, way=st.sampled_from(["new", "again"]))
    def give_up(self, seat, way):
        if self.try_at(seat).begun:
            self.may_be_lost.add(self.try_at(seat).id)
        self.tabs[seat].send(way)

    @rule(seat=seats, message=st.sampled_from(["today", "back-to-waiting", "back-to-last", "hint"]))
    def turn_elsewhere(self, seat, message):
        self.tabs[seat].send(message, seconds=2)

    @rule(seat=seats, start=st.sampled_from([ONE_TO_UNCOVER, STUCK_AFTER_A_PASS]), pick=picks)
    def load_an_ending(self, seat, start, pick):
        self.tabs[seat].ask("load", text=record_of(start))
        self.play(seat, [pick, 0, 0])

    @rule(seat=seats, source=seats)
    def load_a_copy(self, seat, source):
        self.tabs[seat].ask("load", text=self.tabs[source].table.game.record)

    @rule(seat=seats, pick=picks)
    def resume(self, seat, pick):
        if rows := self.tabs[seat].rows():
            self.tabs[seat].act_on(rows[pick % len(rows)], "resume")

    @rule(seat=seats, close=st.booleans())
    def reload_or_close_and_open(self, seat, close):
        tab = self.tabs[seat]
        if close:
            tab.table.close()
            self.tabs[seat] = Tab(self.place, tab.date, **KINDS[seat])
        else:
            tab.reload()

    @rule(days=st.integers(-1, 1))
    def change_the_date(self, days):
        for tab in self.tabs:
            tab.date = str(datetime.date.fromisoformat(DAY) + datetime.timedelta(days))
            tab.send("time")

    @invariant()
    def every_move_is_kept_and_each_try_counts_at_most_once(self):
        entries = listed(self.place.open())
        for position in self.played:
            assert any(e.id == position.id and e.passes_through(position) for e in entries), (
                position
            )
        played, won = self.tabs[0].played_and_won()
        assert won == len(self.won)
        assert played - won <= len(self.may_be_lost - self.won)
        assert not any("went wrong" in str(tab.shown["note"]) for tab in self.tabs)


@pytest.mark.parametrize("examples", [10, pytest.param(60, marks=pytest.mark.slow)])
@pytest.mark.parametrize("where", ["disk", "browser"])
def test_no_game_is_lost_or_counted_twice(where, examples, request, tmp_path_factory):
    def tables():
        if where == "disk":
            return Tables(Folder(tmp_path_factory.mktemp("home")))
        return Tables(Profile(request.getfixturevalue("chromium")))

    chosen = settings(
        max_examples=examples if where == "disk" else examples // 2,
        stateful_step_count=30,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(tables, settings=chosen)
