"""The two places in which saves outlive a table, and ways to reach them behind its back."""

import itertools
import json
import queue
import sqlite3
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from unittest import mock

from playwright.sync_api import sync_playwright

from porch_widget import Table
from porch_widget.storage import Store
from porch_widget.storage.browser import Browser
from porch_widget.storage.disk import FILE_NAME, Disk
from tests.browser.hosts import launch_chromium
from tests.widgets.remote import Remote, snapshot

ROOT = Path(__file__).parents[2]
PREFIX = "porch-widget:"
DAY = "2031-02-03"

_BEHIND_ITS_BACK = """
const done = (request) => new Promise((resolve, reject) => {
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(request.error);
});
const table = async (work) => {
  const database = await done(indexedDB.open("porch-widget"));
  const entries = database.transaction("entries", "readwrite").objectStore("entries");
  return done(work(entries)).finally(() => database.close());
};
const transaction = IDBDatabase.prototype.transaction;
const put = IDBObjectStore.prototype.put;
const refuse = (name) => () => { throw new DOMException("", name) };
const calls = {
  ...porch,
  rows: () => table((entries) => entries.getAll()),
  put: (row) => table((entries) => entries.put(row)),
  upgrade: async (version) => (await done(indexedDB.open("porch-widget", version))).close(),
  local: (more) => ({ ...Object.assign(localStorage, more) }),
  fail(kind) {
    IDBDatabase.prototype.transaction = kind === "blocked" ? refuse("SecurityError") : transaction;
    IDBObjectStore.prototype.put = kind === "full" ? refuse("QuotaExceededError") : put;
  },
  async erase() {
    localStorage.clear();
    await done(indexedDB.deleteDatabase("porch-widget"));
  },
};
async function call([name, argument, session]) {
  sessionStorage.clear();
  Object.assign(sessionStorage, session);
  return JSON.stringify([(await calls[name](argument)) ?? null, { ...sessionStorage }]);
}
"""


def bundled(source, name):
    """A TypeScript module of js/ as a script that defines the global `name`."""
    code = f"""const contents = require("fs").readFileSync(0, "utf8");
      const stdin = {{ contents, loader: "ts", resolveDir: "js" }};
      require("esbuild").buildSync({{ stdin, bundle: true, globalName: "{name}" }})"""
    return subprocess.check_output(["node", "-e", code], input=source, cwd=ROOT, encoding="utf-8")


class Chromium:
    """js/storage.ts in a real browser. On a thread of its own, as Playwright runs an event loop."""

    def __init__(self, folder):
        script = bundled((ROOT / "js/storage.ts").read_text(encoding="utf-8"), "porch")
        (page := folder / "page.html").write_text(f"<script>{script}{_BEHIND_ITS_BACK}</script>")
        self._thread = ThreadPoolExecutor(1)
        self._thread.submit(self._open, page.as_uri()).result()

    def _open(self, address):
        self._playwright = sync_playwright().start()
        self._page = launch_chromium(self._playwright).new_page()
        self._page.goto(address)

    def reload(self):
        self._thread.submit(self._page.reload).result()

    def evaluate(self, script, argument=None):
        return self._thread.submit(self._page.evaluate, script, argument).result()

    def close(self):
        self._thread.submit(self._playwright.stop).result()
        self._thread.shutdown()


class Profile:
    """A browser's storage."""

    def __init__(self, chromium):
        self.chromium = chromium
        self.call("erase")
        chromium.reload()

    def call(self, name, argument=None, session=None):
        """Call js/storage.ts, in a tab whose sessionStorage is `session`."""
        script = "(text) => call(JSON.parse(text))"
        text = self.chromium.evaluate(script, json.dumps([name, argument, session or {}]))
        value, afterwards = json.loads(text)
        if session is not None:
            session.clear()
            session.update(afterwards)
        return value

    def open(self):
        """A store that is answered at once, and twice, as if by two pages."""

        def send(request):
            for reply in self.call("answer", request) + self.call("answer", request):
                place.receive(reply)

        place = Browser(send)
        place.receive(self.call("opening"))
        return Store(place)

    def table(self, **arguments):
        with mock.patch.dict("os.environ", VOILA_KERNEL_ID="any"):
            return Table(**arguments)

    def rows(self):
        self.call("opening")
        return {row["key"]: row["text"] for row in self.call("rows")}

    def put(self, key, text):
        self.call("opening")
        self.call("put", {"key": key, "text": text})

    def put_version_1(self, rows):
        self.call("local", {PREFIX + key: text for key, text in {**rows, "version": "1"}.items()})

    def set_version(self, version):
        self.call("upgrade", version)


class Folder:
    """A data folder."""

    def __init__(self, folder):
        self.folder, self.file = folder, folder / FILE_NAME

    def open(self):
        return Store(Disk(self.folder))

    def table(self, **arguments):
        with mock.patch.dict("os.environ", PORCH_HOME=str(self.folder)):
            return Table(**arguments)

    def sql(self, statement, *values):
        with closing(sqlite3.connect(self.file, isolation_level=None)) as database:
            return database.execute(statement, values).fetchall()

    def rows(self):
        return dict(self.sql("SELECT * FROM entries"))

    def put(self, key, text):
        self.open().backend.write({key: text})

    def put_version_1(self, rows):
        self.folder.mkdir(exist_ok=True)
        with closing(sqlite3.connect(self.file)) as database, database:
            database.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA user_version = 1;"
                "CREATE TABLE entries (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID"
            )
            database.executemany("INSERT INTO entries VALUES (?, ?)", rows.items())

    def set_version(self, version):
        self.sql(f"PRAGMA user_version = {version}")


class Tab:
    """A `Table` and the page that shows it. A browser answers only after Python has spoken."""

    def __init__(self, place, date=DAY, **arguments):
        self.place, self.date, self._arguments = place, date, arguments
        self._session, self.table = {}, None
        self.reload()

    def reload(self):
        if self.table:
            self.table.close()
        self.table = self.place.table(**self._arguments)
        self._heard, self._replies = queue.SimpleQueue(), {}
        self.table.send = self._heard.put
        self._view, self._storage = Remote(self.table), Remote(self.table)
        if isinstance(self.place, Profile):
            self._tell_python(self.place.call("opening", None, self._session))
        return self.send("hello")

    def send(self, type, **details):
        self._view.send(type, date=self.date, **details)
        return self.settled()

    def settled(self, awaiting=None):
        """With the number of a question, it also waits for an answer from the background."""
        while not self._heard.empty() or (awaiting and awaiting not in self._replies):
            message = self._heard.get(timeout=60)
            if message["type"] == "storage":
                for reply in self.place.call("answer", message["body"], self._session):
                    self._tell_python(reply)
            elif message["type"] == "reply":
                self._replies[message["number"]] = message["data"]
        return self

    def _tell_python(self, body):
        self._storage.send("storage", date=self.date, body=body)

    def outcome(self, type, **details):
        self.send(type, **details).settled(self._view.sent)
        with self.table._stage.changing():  # The background may not have published yet.
            return self._replies[self._view.sent]

    def ask(self, type, **details):
        outcome = self.outcome(type, **details)
        assert outcome["done"], outcome["value"]
        return outcome["value"]

    def act_on(self, row, action):
        return self.ask(f"{action}-game", id=row["id"], name=row["name"])

    def play(self, moves):
        for move in moves:
            self.table.play(move)
        return self.settled()

    def turn(self, times):
        return self.play(itertools.repeat("d", times))

    def press(self, label):
        """Press a button of the banner, the note or the menu."""
        shown = self.shown
        parts = [shown.get("banner"), shown["note"], shown.get("menu")]
        actions = [action for part in parts if part for action in part["actions"]]
        return self.send(**{action["label"]: action["intent"] for action in actions}[label])

    @property
    def shown(self):
        return snapshot(self.table)

    @property
    def note(self):
        return (self.shown["note"] or {}).get("text", "")

    def rows(self):
        listing = self.ask("games", limit=1000)
        return listing["underWay"] + listing["finished"]

    def played_and_won(self):
        draws = self.ask("statistics")["draws"].values()
        return sum(draw["played"] for draw in draws), sum(draw["won"] for draw in draws)
