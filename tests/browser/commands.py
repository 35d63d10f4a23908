"""`porch` and `porch serve`, started as a user starts them."""

import re
import sys
import urllib.error
import urllib.request
from contextlib import contextmanager, suppress

import psutil
from playwright.sync_api import expect

from porch_widget.hosting.tutorials import shipped_folder

from .hosts import ROOM, free_port, server, wait_until
from .lab import LAPTOP, PATIENCE_MS
from .player import Player

IPAD = (
    "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 (KHTML, like Gecko) "
    "Version/18.3 Safari/605.1.15"
)
PORCH = [sys.executable, "-c", "import sys, porch_widget.cli; sys.exit(porch_widget.cli.main())"]


def porch_after(statements):
    """The command, in a Python that first runs these statements."""
    return [*PORCH[:-1], f"{statements}\n{PORCH[-1]}"]


def printed(folder):
    return (folder / "server.log").read_text(encoding="utf-8", errors="replace")


def fetch(url, **headers):
    """A page's status and text."""
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        answer = opener.open(urllib.request.Request(url, headers=headers), timeout=120)
    except urllib.error.HTTPError as refusal:
        answer = refusal
    with answer:
        return answer.status, answer.read().decode()


@contextmanager
def porch(folder, command=PORCH, **environment):
    """Run the bare command, and give the address that it prints."""
    port = free_port()
    command = [*command, "--no-browser", f"--port={port}"]
    with server(command, f"http://127.0.0.1:{port}/api", folder, **environment):
        link = rf"http://127\.0\.0\.1:{port}/\S+token=\w+"
        yield wait_until(lambda: re.search(link, printed(folder)), "the address")[0]


@contextmanager
def porch_serve(folder, *options, port=None, command=PORCH, **environment):
    port = port or free_port()
    url = f"http://127.0.0.1:{port}"
    command = [*command, "serve", "--no-browser", f"--port={port}", *options]
    with server(command, f"{url}/porch/page.css", folder, **environment):
        yield url


@contextmanager
def plain_voila(folder):
    """The example of a dashboard, served by nothing of ours."""
    port, example = free_port(), shipped_folder() / "embedding.ipynb"
    url = f"http://127.0.0.1:{port}"
    command = ["voila", str(example), "--no-browser", f"--port={port}", "--Voila.ip=127.0.0.1"]
    with server(command, f"{url}/voila/static/voila.js", folder):
        yield url


class Visitor:
    """A browser profile of its own, with one page, which can reach only the loopback address."""

    def __init__(self, browser, **options):
        self.context = browser.new_context(**{"viewport": LAPTOP, **options})
        self.context.set_default_timeout(PATIENCE_MS)
        self.elsewhere = []
        self.context.route(re.compile(rf"^https?://(?!(127\.0\.0\.1|{ROOM})[:/])"), self._refuse)
        self.page = self.context.new_page()
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(error.stack or error.message))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.leave()

    def _refuse(self, route):
        self.elsewhere.append(route.request.url)
        route.abort()

    def open(self, url):
        self.page.goto(url)
        return self.player()

    def reload(self):
        self.page.reload()
        return self.player()

    def player(self):
        """A player at the table that is showing, once it has its cards."""
        root = self.page.locator(".porch-table:visible:not(.site-early *)").first
        expect(root.locator(".porch-card[data-card]").first).to_be_attached(timeout=PATIENCE_MS)
        return Player(root).settled()

    def kernel_id(self):
        return self.page.evaluate("JSON.parse(window['jupyter-config-data'].text).kernelId")

    def kernel_process(self):
        file = f"kernel-{self.kernel_id()}.json"
        for child in psutil.Process().children(recursive=True):
            with suppress(psutil.Error):
                if file in " ".join(child.cmdline()):
                    return child
        raise LookupError("This page has no kernel.")

    def go_to(self, tab):
        self.page.get_by_role("navigation").get_by_role("link", name=tab, exact=True).click()

    def leave(self):
        self.page.goto("about:blank")
        self.context.close()


def turned(player, times):
    """The piles after so many turns of the stock."""
    return player.sit_down().keys(*"d" * times).settled().piles()
