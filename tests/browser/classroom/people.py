"""A teacher and a student, each with a browser profile of their own."""

from playwright.sync_api import expect

from ..commands import Visitor

PATIENCE_MS = 180_000
"""Several Pythons start at once here, perhaps on a busy machine."""


class _Person(Visitor):
    def __init__(self, browser, **options):
        super().__init__(browser, **options)
        self.context.set_default_timeout(PATIENCE_MS)

    @property
    def root(self):
        return self.page.locator("main")

    def player(self):
        self.page.locator(".porch-card[data-card]").first.wait_for(state="attached")
        return super().player()

    def button(self, name):
        dialog = self.page.locator("dialog[open]")
        scope = dialog if dialog.count() else self.page
        return scope.get_by_role("button", name=name, exact=True)

    def press(self, *names):
        for name in names:
            self.button(name).click()

    def sees(self, words, within="body"):
        shown = self.page.locator(within).get_by_text(words).filter(visible=True)
        expect(shown.first).to_be_visible(timeout=PATIENCE_MS)

    def __exit__(self, kind, *_):
        self.leave()
        assert kind or not (self.errors or self.elsewhere), (self.errors, self.elsewhere)


class Teacher(_Person):
    def tab(self, name):
        self.page.get_by_role("navigation", name="Class").get_by_role("link", name=name).click()

    def add(self, kind, typed):
        self.page.locator(f"#typed-{kind}").fill(typed)
        self.press(f"Add {kind}")

    def board_row(self, name):
        named = self.page.get_by_role("button", name=name, exact=True)
        return self.page.locator("#board-rows tr").filter(has=named)

    def correct(self, student, verb, **fields):
        """With the `same` student, the `part` of the work, and the `name`, as `verb` needs them."""
        self.page.get_by_role(
            "button", name=f"Code, name and work of {student}", exact=True
        ).click()
        dialog = self.page.locator("dialog[open]")
        if "same" in fields:
            dialog.get_by_label("The same person as").select_option(fields["same"])
        if "part" in fields:
            dialog.get_by_label(fields["part"]).check()
        if "name" in fields:
            dialog.get_by_role("textbox").nth(-("part" in fields)).fill(fields["name"])
        dialog.get_by_role("button", name=verb).dblclick()
        expect(dialog).to_have_count(0, timeout=PATIENCE_MS)

    def report_names(self):
        expect(self.page.locator("#report")).to_have_attribute(
            "aria-busy", "false", timeout=PATIENCE_MS
        )
        return self.page.locator("#students th bdi").all_inner_texts()


class Student(_Person):
    def join(self, link, name):
        self.page.goto(link)
        self.page.get_by_label("Your name").fill(name)
        self.page.keyboard.press("Enter")

    def come_back(self, code):
        self.page.get_by_label("Type your code").fill(code)
        self.page.keyboard.press("Enter")

    def leave_the_computer(self):
        """Gives the code that the page shows."""
        self.press("Somebody else?")
        code = self.page.locator("dialog .classroom-code").inner_text()
        self.press("Leave")
        return code

    def task(self, title):
        return self.page.locator("#tasks button").filter(has_text=title)

    def begin(self, title):
        self.task(title).click()
        return self.player()

    def hand_in_line(self):
        self.press("Hand in")
        expect(line := self.page.get_by_label("Your line", exact=True)).to_be_visible(
            timeout=PATIENCE_MS
        )
        return line.input_value()


def play(player, moves):
    player.sit_down()
    for move in moves:
        player.play_by_keys(move)
