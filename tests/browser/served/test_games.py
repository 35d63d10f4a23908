"""No way round the dashboard and the lessons loses a game."""

import datetime

from playwright.sync_api import expect

from porch_widget import Deal, Game
from porch_widget.dealer import daily_deal

from ..commands import turned


def paste(visitor, text):
    visitor.page.get_by_label("Game record").fill(text)
    visitor.page.get_by_role("button", name="Review this record").click()


def record_of(deal):
    game = Game(Deal.numbered(deal))
    game.play("d")
    return game.record


def test_after_midnight_the_today_tab_has_the_new_days_deal(url, visit):
    visitor = visit(timezone_id="UTC")
    evening = datetime.datetime(2026, 3, 14, 23, 50, tzinfo=datetime.UTC)
    morning = evening + datetime.timedelta(minutes=20)
    visitor.page.clock.set_system_time(evening)
    player = visitor.open(f"{url}/?deal=today")
    turned(player, 2)
    expect(player.facts).to_contain_text(f"Deal {daily_deal(evening.date()).number}")
    visitor.page.clock.set_system_time(morning)
    visitor.go_to("Today")
    expect(player.facts).to_contain_text(f"Deal {daily_deal(morning.date()).number}")


def test_one_record_is_reviewed_after_another(url, visit):
    visitor = visit()
    visitor.page.goto(f"{url}/?tab=review")
    for deal in (815, 14):
        expect(visitor.page.get_by_label("Game record")).to_have_value("")
        paste(visitor, record_of(deal))
        player = visitor.player()
        expect(player.facts).to_contain_text(f"Deal {deal}")
        player.button("Another game").click()
