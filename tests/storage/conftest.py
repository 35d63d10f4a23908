import json
import shutil
import sqlite3
import subprocess
import threading
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from porch_widget.storage import BrowserStore, MemoryStore
from porch_widget.storage.disk import FILE_NAME, SqliteStore

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
PREFIX = "porch-widget:"


class Disk:
    """A data folder: `open` gives a store on it, and the rest go behind the store's back."""

    def __init__(self, folder, stores):
        self.folder, self.file, self._stores = folder, folder / FILE_NAME, stores

    def open(self):
        return self._stores.enter_context(SqliteStore(self.folder))

    def sql(self, statement, *values):
        with closing(sqlite3.connect(self.file, isolation_level=None)) as database:
            return database.execute(statement, values).fetchall()

    def entries(self):
        return dict(self.sql("SELECT * FROM entries"))

    def put(self, key, text):
        self.open().load_settings()
        self.sql("REPLACE INTO entries VALUES (?, ?)", key, text)

    def set_version(self, version):
        self.sql(f"PRAGMA user_version = {version}")


class Browser:
    """A browser profile, with the same methods. Its tabs have two views, so all arrives twice."""

    def __init__(self, node):
        self._node, self._lock = node, threading.Lock()
        self.call("fill", {})
        self.call("fail", None)

    def call(self, name, argument=None):
        with self._lock:
            print(json.dumps([name, argument]), file=self._node.stdin, flush=True)
            return json.loads(self._node.stdout.readline())

    def open(self):
        def send(request):
            for _view in range(2):
                store.receive(self.call("answer", request))

        store = BrowserStore(send)
        store.receive(self.call("opening"))
        return store

    def entries(self):
        return {key.removeprefix(PREFIX): text for key, text in self.call("contents").items()}

    def put(self, key, text):
        self.call("fill", self.call("contents") | {PREFIX + key: text})

    def set_version(self, version):
        self.put("version", str(version))


@pytest.fixture(scope="session")
def node():
    program = shutil.which("node")
    command = [program, "-e", "require.resolve('esbuild')"]
    if not program or subprocess.run(command, cwd=ROOT, capture_output=True).returncode:
        pytest.skip("js/storage.ts needs Node and esbuild: run npm ci")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([program, HERE / "browser.cjs"], cwd=ROOT, **pipes) as process:
        yield process


@pytest.fixture
def browser(node):
    return Browser(node)


@pytest.fixture
def disk(tmp_path):
    with ExitStack() as stores:
        yield Disk(tmp_path / "Zoë's #1 100% data", stores)


@pytest.fixture(params=["disk", "browser"])
def place(request):
    """Each place in which a save outlives its store."""
    return request.getfixturevalue(request.param)


@pytest.fixture(params=["memory", "disk", "browser"])
def store(request):
    if request.param == "memory":
        return MemoryStore()
    return request.getfixturevalue(request.param).open()
