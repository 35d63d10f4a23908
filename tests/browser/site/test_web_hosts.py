"""The site behind each kind of web host: it works, or it says why not."""

import io
import re
import shutil
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from porch_widget.hosting.lessons import all_lessons
from tests import web_hosts
from tests.site_folder import Files, built_site, file_server

from ..classroom.people import PATIENCE_MS, Student, Teacher
from ..commands import turned
from ..hosts import wait_until

_IS_KEPT = "async (top) => !!(await navigator.serviceWorker.getRegistration(top))?.active"
_ALLOWED = "default-src 'self'; script-src 'self' blob: 'wasm-unsafe-eval'; img-src 'self' data:"


def stand_in(handler):
    return partial(file_server, handler=handler)


def with_policy(policy):
    return web_hosts.with_headers({"Content-Security-Policy": policy})


def slow(*values, id):
    return pytest.param(*values, id=id, marks=pytest.mark.slow)


@pytest.fixture
def site(tmp_path_factory):
    return built_site(tmp_path_factory)


@pytest.mark.parametrize(
    ("host", "way_in", "ending"),
    [
        pytest.param(
            partial(web_hosts.npm_serve, trailingSlash=False), "/site", "", id="bare serve"
        ),
        slow(web_hosts.npm_serve, "/site", "/", id="serve"),
        slow(web_hosts.npm_serve, "/", "/", id="serve at the root"),
        slow(partial(web_hosts.npm_serve, trailingSlash=False), "/", "", id="bare at the root"),
        slow(stand_in(web_hosts.StripsSlashes), "/site/", "", id="strips slashes"),
        slow(stand_in(web_hosts.NoSlashNeeded), "/site", "/", id="needs no slash"),
        slow(stand_in(web_hosts.NoFolderIndex), "/site/index.html", "/index.html", id="no index"),
        slow(stand_in(web_hosts.NoIndexAndRootPage), "/", "/index.html", id="single-page app"),
        slow(stand_in(web_hosts.RootPageForUnknown), "/", "/", id="root page for unknown"),
        slow(stand_in(with_policy(_ALLOWED)), "/site/", "/", id="the manual's policy"),
    ],
)
def test_every_page_and_every_link_that_it_gives_works(browser, site, host, way_in, ending):
    """The teacher has the service worker, and the student, who has only the links, has not."""
    top = "/site" if way_in.startswith("/site") else ""
    first, second, *_ = all_lessons()
    with (
        host(site.parent if top else site) as url,
        Teacher(browser, reduced_motion="reduce", permissions=["clipboard-read"]) as teacher,
        Student(browser, reduced_motion="reduce", service_workers="block") as student,
    ):
        page = teacher.page
        piles = turned(player := teacher.open(f"{url}{way_in}?deal=815"), 2)
        player.press_button("Menu", "Copy or load a game", "Copy a link")
        shared = page.evaluate("navigator.clipboard.readText()")
        wait_until(lambda: page.evaluate(_IS_KEPT, f"{top}/"), "the service worker")
        player.keys("Escape")

        teacher.go_to("Lessons")
        page.get_by_role("link", name=first.title).click()
        page.get_by_role("link", name="Next:").click()
        expect(page.get_by_role("heading", level=1)).to_have_text(second.title)
        teacher.go_to("Play")
        page.wait_for_url(lambda address: "lessons" not in address)
        assert teacher.player().piles() == piles
        assert teacher.reload().piles() == piles

        teacher.go_to("Class")
        teacher.tab("Report")
        assert urlsplit(page.url)[2::2] == (f"{top}/class{ending}", "report")
        teacher.tab("Set work")
        page.locator(f"[value='lesson:{first.name}']").check()
        link = page.get_by_role("textbox", name="The students' link")
        expect(link).to_have_value(re.compile(f"^{url}{top}/work{ending}#"), timeout=PATIENCE_MS)

        student.join(link.input_value(), "Ada")
        student.task(first.title).click()
        expect(student.page.frame_locator("iframe").locator("body.site-bare h1")).to_be_visible()
        student.page.goto(f"{url}{top}/work{ending}")
        student.sees("needs the whole of the link")
        replay = student.open(shared)
        assert replay.sit_down().keys("End").settled().piles() == piles
        expect(student.open(f"{url}{top}/embed{ending}?deal=7").facts).to_contain_text("Deal 7")


class LacksAFile(web_hosts.RootPageForUnknown):
    def send_head(self):
        return self.send_error(404) if self.path.endswith("glue.bin") else super().send_head()


class HalfUploaded(Files):
    def send_head(self):
        if not self.path.endswith("wasm.bin"):
            return super().send_head()
        self.send_response(200)
        self.end_headers()
        return io.BytesIO(Path(self.translate_path(self.path)).read_bytes()[:500_000])


@pytest.mark.parametrize(
    ("handler", "page", "cause"),
    [
        (web_hosts.ScriptsAsText, "", "sent as text/javascript"),
        (web_hosts.ScriptsAsText, "work/#deals=1", "sent as text/javascript"),
        (with_policy("script-src 'self' 'unsafe-inline' 'wasm-unsafe-eval'"), "", "allow blob:"),
        (with_policy("script-src 'self' blob:"), "lessons/1-rules/", "'wasm-unsafe-eval'"),
        (web_hosts.RootPageForUnknown, "lessons/gone/", "not at this address"),
        (LacksAFile, "", "upload the whole of its folder"),
        (HalfUploaded, "", "upload the whole of its folder"),
    ],
)
def test_a_host_that_cannot_run_it_has_the_cause_named(visitor, site, handler, page, cause):
    with file_server(site, handler) as url:
        visitor.page.goto(f"{url}/{page}")
        expect(said := visitor.page.locator(".site-waiting")).to_contain_text(cause)
        expect(said).to_be_in_viewport(ratio=1)
    visitor.errors.clear()


def test_opened_as_a_file_it_asks_for_a_host(visitor, site):
    visitor.page.goto((site / "index.html").as_uri())
    expect(visitor.page.locator(".site-waiting")).to_contain_text("cannot start from a file")


@pytest.mark.slow
def test_a_root_page_in_the_place_of_a_file_is_not_kept_for_offline(visitor, site, tmp_path):
    folder = shutil.copytree(site, tmp_path / "site")
    held_back = (spare := next(folder.glob("app-*/spare.zip"))).rename(tmp_path / "spare.zip")

    class Host(web_hosts.RootPageForUnknown):
        def send_error(self, *_):
            if self.path.endswith("spare.zip"):
                held_back.rename(spare)
            super().send_error()

    with file_server(folder, Host) as url:
        visitor.page.goto(f"{url}/lessons/")
        visitor.page.wait_for_function("navigator.serviceWorker.controller", polling=200)
    kept = "async (name) => (await (await caches.match(name)).blob()).size"
    assert not held_back.exists()
    assert visitor.page.evaluate(kept, f"{url}/{spare.relative_to(folder)}") == spare.stat().st_size
