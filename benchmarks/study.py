"""The study board on the site, in Chromium. Needs a quiet machine: python -m benchmarks.study"""

import argparse
import random
import statistics
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from porch_widget import Deal, Game, Rules
from porch_widget.dealer import winnable_deal
from porch_widget.experiments import play
from porch_widget.hosting.site.folder import write_site
from porch_widget.studies import Study, write_study
from tests.browser.along import play_by_keys, tap_in
from tests.browser.commands import Visitor
from tests.browser.hosts import launch_chromium
from tests.site_folder import file_server
from tests.studies.samples import grown

# For each key: how long its scripts and the layout take, and how long until it has been painted.
_TIME_KEYS = """() => {
  Object.assign(window, { worked: [], painted: [] });
  let began;
  addEventListener("keydown", () => { began = performance.now() }, true);
  document.querySelector(".porch-table").addEventListener("keydown", ({ timeStamp }) => {
    document.body.offsetHeight;
    worked.push(performance.now() - began);
    requestAnimationFrame(() => setTimeout(() => painted.push(performance.now() - timeStamp)));
  });
}"""
# From the last key of a move until Python has answered it, given a figure, and listed its plans.
_TIME_ODDS = """() => {
  const root = document.querySelector(".porch-table");
  addEventListener("keydown", ({ timeStamp }) => { window.timed = { began: timeStamp } }, true);
  new MutationObserver(() => {
    if (!window.timed || root.dataset.pending !== "0") return;
    const [plans, spent] = [root.querySelector(".porch-plans"), performance.now() - timed.began];
    timed.answer ??= spent;
    if (plans.textContent.includes("%")) timed.odds ??= spent;
    if (root.querySelector(".porch-aside")) timed.plans ??= spent;
  }).observe(root, { subtree: true, childList: true, attributes: true });
}"""
_PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}


def spread(times: list[float]) -> str:
    cuts = statistics.quantiles(times, n=20)
    return f"median {cuts[9]:.0f} ms, p95 {cuts[18]:.0f} ms ({len(times)})"


def opened(visitor: Visitor, url: str, study: Study):
    player = visitor.open(f"{url}/?deal=1").press_button("Menu", "Copy or load a game")
    player.dialog.get_by_role("textbox").last.fill(write_study(study))
    player.press_button("Load")
    player.root.locator(".porch-aside").first.wait_for()
    return player.sit_down()


def stepping(browser, url: str, chance: random.Random) -> None:
    deal = Deal.numbered(chance.randrange(10**6, 2**31))
    short = Study(play("hint", deal).after(20))
    large = grown(Study(play("hint", deal)), 2000, 100, deal.number)
    for study in (short, large):
        study.at, study.reviewed = study.root, None
        with Visitor(browser) as visitor:
            player = opened(visitor, url, study)
            visitor.page.evaluate(_TIME_KEYS)
            for _ in range(60):
                # Runs at the pace of a held key, with rests in which the coach speaks up.
                for key in chance.choice([["ArrowRight"] * 12, ["ArrowLeft"] * 5, ["v"], ["Home"]]):
                    player.keys(key)
                    visitor.page.wait_for_timeout(33)
                visitor.page.wait_for_timeout(chance.choice([0, 150, 300]))
            lines = sum(not node.children for node in study.nodes.values())
            name = f"a step among {len(study.nodes) - 1:,} moves in {lines} lines"
            for until in ("worked", "painted"):
                print(f"{name}, {until}: {spread(visitor.page.evaluate(until))}")


def first_odds(browser, url: str, chance: random.Random) -> None:
    for rules in (Rules(1), Rules(3)):
        timings = []
        with Visitor(browser, reduced_motion="reduce") as visitor:
            for _ in range(4):
                game = play("hint", winnable_deal(rules), rules)
                study = Study(Game(game.deal, rules))
                player = opened(visitor, url, study)
                visitor.page.evaluate(_TIME_ODDS)
                for move in game.moves[:25]:
                    play_by_keys(player, move)
                    timed = visitor.page.wait_for_function("window.timed.plans && timed")
                    timings.append(timed.json_value())
                player.press_button("Back")
        for name in ("answer", "odds", "plans"):
            print(f"{rules}, after a move, {name}: {spread([one[name] for one in timings])}")


def entering(browser, url: str, chance: random.Random) -> None:
    with Visitor(browser, **_PHONE) as visitor:
        player = visitor.open(f"{url}/").press_button("Menu", "Set up a position")
        visitor.page.evaluate(
            """() => { window.taps = window.scrolls = 0;
            addEventListener("pointerup", () => taps++, true);
            addEventListener("scroll", ({ target }) => scrolls += target === document, true) }"""
        )
        for (card,) in Game(Deal.numbered(chance.randrange(1, 2**31))).view.face_up:
            tap_in(player.dialog, card)
        player.button("Play along").tap()
        player.root.locator(".porch-aside").first.wait_for()
        taps, scrolls = visitor.page.evaluate("[taps, scrolls]")
        print(f"a new deal on a phone: {taps} taps, and {scrolls} scrolls of the page")


def main() -> None:
    parts = {"stepping": stepping, "odds": first_odds, "entering": entering}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts)
    only = parser.parse_args().only
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        write_site(site := Path(scratch, "site"))
        browser = launch_chromium(playwright)
        with file_server(site) as url:
            for name, measure in parts.items():
                if only in (None, name):
                    measure(browser, url, random.Random())


if __name__ == "__main__":
    main()
