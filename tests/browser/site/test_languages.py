"""Choosing a language on the site, and every screen in one that is made up."""

import json
import re
from unittest.mock import patch

import pytest
from playwright.sync_api import expect

from porch_widget import Deal, Game, hint, solve
from porch_widget.hosting.lesson_translation import TRANSLATED
from porch_widget.hosting.site.folder import write_site
from porch_widget.hosting.site.worker.lazy_imports import NotDownloaded
from porch_widget.text import catalogue, in_language, tr
from scripts import translate
from tests.hosting.classroom.live import porch_class
from tests.made_up import CUSTOMS, english_in, made_up
from tests.site_folder import Files, built_site, file_server

from ..audit import violations
from ..classroom.people import Student
from ..commands import Visitor
from ..hosts import free_port

PHONE = {"viewport": {"width": 320, "height": 568}, "reduced_motion": "reduce"}
BORROWED = "zh"
"""The made-up language takes its place, since the browser writes its dates with no letters."""

_ALL_WORDS = """() => {
  const shown = [...document.body.querySelectorAll("*")].filter((one) => !one.closest(
    "script, style, noscript, pre, code, textarea, [translate=no], option[lang]"));
  const texts = shown.flatMap((one) => [...one.childNodes].filter((node) => node instanceof Text));
  const names = ["aria-label", "placeholder", "title", "alt"];
  const said = shown.flatMap((one) => names.map((name) => one.getAttribute(name)));
  return [document.title, ...texts.map((text) => text.data), ...said].filter(Boolean);
}"""

_CUT_OFF = """() => {
  const [walker, cut] = [document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), []];
  if (document.documentElement.scrollWidth > innerWidth) cut.push("The page scrolls sideways.");
  while (walker.nextNode()) {
    const [text, range] = [walker.currentNode, new Range()];
    let box = text.parentElement;
    if (!/\\p{L}{2}/u.test(text.data) || box.closest("svg, option, [inert]")) continue;
    if (!box.checkVisibility({ visibilityProperty: true, opacityProperty: true })) continue;
    range.selectNodeContents(text);
    const words = range.getBoundingClientRect();
    for (; box; box = box.parentElement) {
      const { overflowX, overflowY } = getComputedStyle(box);
      const edge = box.getBoundingClientRect();
      // What scrolls can be read, and what has no size is for screen readers.
      const isForProse = box.matches(".porch-words, .porch-sheet-body");
      if (/auto|scroll/.test(overflowX) && !isForProse) break;
      if (edge.width <= 1 && overflowX !== "visible") break;
      const clips = overflowX !== "visible" || box.matches("button, html");
      const isWide = words.left < edge.left - 1 || words.right > edge.right + 1;
      if (clips && isWide) cut.push(text.data);
      if (/auto|scroll/.test(overflowY)) break;
      const isLow = words.top < edge.top - 3 || words.bottom > edge.bottom + 3;
      if (clips && isLow && !box.matches("html")) cut.push(text.data);
    }
  }
  return cut;
}"""


@pytest.fixture(scope="module")
def made_up_site(tmp_path_factory):
    built_site(tmp_path_factory)  # It fills the cache.
    messages = translate.updated(BORROWED, translate.english())
    for message in filter(lambda message: message.id, messages):
        many = message.pluralizable
        message.string = (made_up(message.id[1]),) if many else made_up(message.id)
    files = {path.name: data for path, data in translate.files_of(BORROWED, messages).items()}
    own = json.loads(files[f"{BORROWED}.json"]) | CUSTOMS
    texts = {name: data.decode() for name, data in files.items()}
    texts[f"{BORROWED}.json"] = json.dumps(own)
    folder, usual = tmp_path_factory.mktemp("made-up"), catalogue.read_file
    with (
        patch.object(catalogue, "read_file", lambda name: texts.get(name) or usual(name)),
        patch.dict(catalogue.loaded),
    ):
        catalogue.loaded.pop(BORROWED, None)
        write_site(folder)
    with file_server(folder) as url:
        yield url


class Tourist(Visitor):
    """Looks at each screen, and at the end tells of all that was wrong."""

    def __init__(self, browser):
        super().__init__(browser, **PHONE, locale=BORROWED, service_workers="block")
        self.wrong = {}

    def look(self, screen):
        english = [text for text in self.page.evaluate(_ALL_WORDS) if english_in(text)]
        for fault in (*english, *self.page.evaluate(_CUT_OFF)):
            self.wrong.setdefault(fault.strip(), screen)

    def press(self, *labels):
        for label in labels:
            dialog = self.page.get_by_role("dialog")
            scope = dialog if dialog.count() else self.page
            scope.get_by_role("button", name=made_up(label), exact=True).first.click()
            self.come_to_rest()
            self.look(label)

    def come_to_rest(self):
        if self.page.locator(".porch-table:visible").count():
            self.player()
            busy = ".porch-note[data-tone=thinking], .porch-table progress:visible"
            expect(self.page.locator(busy)).to_have_count(0, timeout=120_000)

    def visit(self, url):
        player = self.open(url)
        self.come_to_rest()
        self.look(url.rpartition("/")[2])
        return player

    def __exit__(self, kind, *_):
        self.leave()
        faults = [f"{screen}: {fault}" for fault, screen in self.wrong.items()]
        assert not faults + self.errors, "\n".join(faults + self.errors)


@pytest.mark.slow
def test_a_game_and_its_menus_have_no_english_and_nothing_cut_off(browser, made_up_site):
    with Tourist(browser) as tourist:
        player = tourist.visit(made_up_site)
        tourist.press("I'm new", "Go on alone", "Hint", "Play it")
        player.sit_down().keys("d", "7", "1").settled()
        tourist.look("a refusal")
        tourist.press("Menu", "Ask the coach", "Why not…?", "Back to the game")
        tourist.press("Menu", "Peek: can it be won?")
        for page in (
            *("New game…", "My games", "My progress", "Set up a position", "Statistics"),
            *("Settings", "Copy or load a game", "Rules and keys"),
        ):
            tourist.press("Menu", page, "Close")
        tourist.press("Menu", "Study this game", "More", "Close")
        tourist.visit(f"{made_up_site}/?deal=77&draw=3&scoring=vegas&passes=3")
        tourist.press("Menu", "Settings")
        player.choose(made_up("Seen cards"), made_up("On"))
        tourist.press("Close")
        player.sit_down().keys(*"ddds").settled()
        tourist.press("Menu", "Ask the coach")
        for query in ("tab=today", "tab=review", "study=s1_", "position=7H,8S,KD,2C,TH,4S,QD"):
            tourist.visit(f"{made_up_site}/?{query}")


@pytest.mark.slow
def test_endings_reviews_and_puzzles_have_no_english_and_nothing_cut_off(browser, made_up_site):
    game = Game(Deal.numbered(11))
    for move in solve(game).moves[:-1]:
        game.play(move)
    with Tourist(browser) as tourist:
        player = tourist.visit(made_up_site)
        tourist.press("Menu", "Copy or load a game")
        player.dialog.locator("textarea").last.fill(game.record)
        tourist.press("Load")
        if not player.banner.is_visible():
            tourist.press("Hint", "Play it")
        expect(player.banner).not_to_contain_text("…")
        tourist.look("a win")
        tourist.press("Challenge a friend", "Close", "Menu", "Review this game")
        player.sit_down().keys("n", "ArrowRight", "e").settled()
        tourist.look("a note")
        tourist.visit(f"{made_up_site}/?puzzle=dig-deep-1").sit_down().keys("d")
        tourist.come_to_rest()
        tourist.press("Try again", "Answer", "Both lines", "Back", "Choose")
        for tab in ("games", "progress"):
            tourist.visit(f"{made_up_site}/?tab={tab}")


@pytest.mark.slow
def test_the_lessons_have_no_english_and_nothing_cut_off(browser, made_up_site):
    with Tourist(browser) as tourist:
        page = tourist.page
        page.goto(f"{made_up_site}/lessons/")
        expect(page.get_by_role("heading", level=1)).to_have_text(made_up("Lessons"))
        tourist.look("the contents")
        for name in (name for name in TRANSLATED if name != "play"):
            page.goto(f"{made_up_site}/lessons/{name}/", wait_until="commit")
            expect(page.locator("main[data-ran]")).to_be_attached(timeout=180_000)
            tourist.look(name)


@pytest.mark.slow
def test_a_teachers_and_a_students_pages_have_no_english_and_nothing_cut_off(browser, made_up_site):
    with Tourist(browser) as tourist:
        page = tourist.page
        page.goto(f"{made_up_site}/class/")
        for kind, typed in {"deals": "11", "puzzles": "dig-deep-1"}.items():
            page.locator(f"#typed-{kind}").fill(typed)
            tourist.press(f"Add {kind}")
        expect(page.locator("#plan-tasks li")).to_have_count(2, timeout=120_000)
        page.locator("#work-language").select_option(BORROWED)
        expect(field := page.locator("#link")).to_have_value(re.compile(f"lang={BORROWED}"))
        tourist.look("the form")
        page.goto(field.input_value())
        page.get_by_label(made_up("Your name")).fill("李明")
        tourist.look("signing in")
        page.keyboard.press("Enter")
        page.locator("#tasks button").first.click()
        tourist.player().sit_down().keys(*"ddd").settled()
        tourist.look("a task")
        tourist.press("Hand in")
        expect(line := page.get_by_label(made_up("Your line"), exact=True)).not_to_be_empty()
        tourist.look("handing in")
        handed_in = line.input_value()
        page.goto(f"{made_up_site}/class/#report")
        page.locator("#report-section textarea").fill(handed_in)
        expect(page.locator("#students")).to_contain_text("李明", timeout=120_000)
        expect(page.locator("#report")).to_have_attribute("aria-busy", "false", timeout=120_000)
        tourist.look("the report")


@pytest.mark.slow
def test_a_live_class_has_no_english_and_is_in_the_language_that_was_set(
    browser, made_up_site, tmp_path
):
    with (
        porch_class(tmp_path) as live,
        Tourist(browser) as tourist,
        Student(browser, locale="fr", reduced_motion="reduce") as student,
    ):
        page, own = tourist.page, f"{BORROWED}.json"
        made = tourist.context.request.get(f"{made_up_site}/lessons/")
        app = re.search(r"app-\w+", made.text())[0]
        text = tourist.context.request.get(f"{made_up_site}/{app}/catalogues/{own}").text()
        tourist.context.route(f"**/{own}", lambda route: route.fulfill(body=text))
        page.goto(live.teachers)
        page.locator("#nothing-set a").click()
        page.locator("#typed-deals").fill("２１７，、")
        page.locator("#work-language").select_option("es")
        page.locator("[value='lesson:11-odds']").check()
        expect(page.locator("#plan-tasks")).to_contain_text(made_up("This lesson is in English."))
        tourist.press("Add deals", "Set for the class")

        student.page.goto(live.students)
        student.page.get_by_label("Tu nombre").fill("李明")
        student.page.keyboard.press("Enter")
        remark = "Esta lección está en inglés."
        expect(student.page.locator("#tasks")).to_contain_text(remark, timeout=120_000)
        student.begin("Reparto 217").sit_down().keys(*"d" * 50).settled()
        expect(student.player().facts).to_contain_text("50 jugadas")

        expect(page.locator("#board-rows")).to_contain_text(made_up("stuck"), timeout=120_000)
        tourist.look("the board")
        tourist.press("Erase the class", "Cancel")

        page.locator("#set-tab").click()
        page.locator("#work-language").select_option("de")
        tourist.press("Set for the class")
        student.page.locator("#open-new").click()
        expect(student.begin("Blatt 217").sit_down().facts).to_contain_text("50 Züge")


def test_a_visitor_has_only_their_own_language_and_can_change_it(browser, tmp_path_factory):
    asked, advice = [], hint(Game(Deal.numbered(11))).text

    class Noting(Files):
        def send_head(self):
            asked.append(self.path)
            return super().send_head()

    def said(words, code):
        return in_language(words, code)

    site, port = built_site(tmp_path_factory), free_port()
    with Visitor(browser, locale="es-MX", reduced_motion="reduce") as visitor:
        page = visitor.page
        with file_server(site, Noting, port) as url:
            player = visitor.open(f"{url}/?deal=11").press_button(said(tr("Hint"), "es"))
            expect(player.note).to_contain_text(said(advice, "es"))
            expect(page.locator("html")).to_have_attribute("lang", "es")
            assert violations(player) == []
            page.wait_for_function("navigator.serviceWorker.controller", polling=200)
            assert set(re.findall(r"/(es|fr|de|zh)\b", " ".join(asked))) == {"es"}

            player.sit_down().press_button("Menú", "Ajustes")
            player.dialog.get_by_role("combobox").select_option("de")
            expect(player.dialog).to_contain_text("translations/de.po")
            page.keyboard.press("Escape")
            expect(player.note).to_contain_text(said(advice, "de"))
            expect(page.locator("[data-tab=today]")).to_have_text(said(tr("Today"), "de"))
            is_kept = "navigator.serviceWorker.controller.scriptURL.endsWith('=de')"
            page.wait_for_function(is_kept, polling=200)

        visitor.context.new_cdp_session(page).send("Network.clearBrowserCache")
        player = visitor.reload().press_button(said(tr("Hint"), "de"))
        expect(player.note).to_contain_text(said(advice, "de"))
        player.sit_down().press_button("Menü", "Einstellungen")
        player.dialog.get_by_role("combobox").select_option("fr")
        expect(player.note).to_contain_text(said(NotDownloaded().args[0], "de"))
        expect(player.dialog.get_by_role("combobox")).to_have_value("de")
        page.goto(f"{url}/lessons/1-rules/?lang=fr", wait_until="commit")
        expect(page.locator("body")).to_have_attribute("data-python", "")
        expect(page.locator("h1")).to_contain_text("Setting up")
        page.goto(f"{url}/lessons/1-rules/", wait_until="commit")
        page.wait_for_url("**/1-rules/de/")
        expect(page.locator("html")).to_have_attribute("lang", "de")
        assert visitor.errors == []
