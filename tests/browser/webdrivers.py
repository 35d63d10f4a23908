"""The system's Firefox and WebKit, which Playwright cannot drive, through their own protocols."""

import itertools
import json
import shutil
import subprocess
import urllib.request
from contextlib import closing, contextmanager

import websocket

from .hosts import free_port, server
from .lab import LAPTOP

_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))
_FIREFOX_SETTINGS = {"network.dns.disabled": True, "network.proxy.type": 0}


def _program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    assert found, f"{names[0]} is not installed; scripts/check.py --slow installs it"
    return found


class Firefox:
    """A session of WebDriver BiDi."""

    def __init__(self, socket):
        self._socket, self._numbers = socket, itertools.count(1)
        self._call("session.new", capabilities={})
        self._tab = self._call("browsingContext.create", type="tab")["context"]
        self._call("browsingContext.setViewport", context=self._tab, viewport=LAPTOP)

    def _call(self, method, **params):
        number = next(self._numbers)
        self._socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (answer := json.loads(self._socket.recv())).get("id") != number:
            pass
        assert answer["type"] == "success", answer
        return answer["result"]

    def open(self, url):
        self._call("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def value(self, expression):
        outcome = self._call(
            "script.evaluate",
            expression=f"JSON.stringify(({expression}) ?? null)",
            target={"context": self._tab},
            awaitPromise=False,
        )
        assert outcome["type"] == "success", outcome
        return json.loads(outcome["result"]["value"])

    def perform(self, source):
        self._call("input.performActions", context=self._tab, actions=[source])


class WebKit:
    """A session of classic WebDriver."""

    def __init__(self, url):
        self._url = f"{url}/session"
        self._url += "/" + self._call("", {"capabilities": {}})["sessionId"]
        self._call("/window/rect", LAPTOP)

    def _call(self, path, body, method="POST"):
        request = urllib.request.Request(self._url + path, json.dumps(body).encode(), method=method)
        with _DIRECT.open(request, timeout=120) as answer:
            return json.load(answer)["value"]

    def open(self, url):
        self._call("/url", {"url": url})

    def value(self, expression):
        return self._call("/execute/sync", {"script": f"return ({expression})", "args": []})

    def perform(self, source):
        self._call("/actions", {"actions": [source]})

    def close(self):
        self._call("", {}, "DELETE")


@contextmanager
def firefox(folder):
    lines = (f'user_pref("{name}", {json.dumps(on)});' for name, on in _FIREFOX_SETTINGS.items())
    (folder / "user.js").write_text("\n".join(lines))
    port = free_port()
    command = [_program("firefox-esr", "firefox"), "--headless", "--no-remote"]
    command += ["--profile", str(folder), f"--remote-debugging-port={port}"]
    with server(command, f"http://127.0.0.1:{port}", folder, HOME=str(folder)):
        url = f"ws://127.0.0.1:{port}/session"
        options = {"timeout": 120, "suppress_origin": True, "http_no_proxy": ["127.0.0.1"]}
        with closing(websocket.create_connection(url, **options)) as socket:
            yield Firefox(socket)


@contextmanager
def webkit(folder):
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    command = [_program("WebKitWebDriver"), "--host=127.0.0.1", f"--port={port}"]
    with (
        _screen() as display,
        server(command, f"{url}/status", folder, HOME=str(folder), DISPLAY=display),
        closing(WebKit(url)) as session,
    ):
        yield session


@contextmanager
def _screen():
    """WebKit has no headless mode. Xvfb picks a free display, and prints its number."""
    command = [
        _program("Xvfb"),
        "-displayfd",
        "1",
        "-nolisten",
        "tcp",
        "-screen",
        "0",
        "1400x900x24",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            yield f":{screen.stdout.readline().strip()}"
        finally:
            screen.terminate()
