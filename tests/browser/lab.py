"""A real JupyterLab, and a notebook open in it."""

import itertools
import json
import secrets
import shutil
import sys
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect

from porch_widget import hosting

from .hosts import free_port, server
from .player import Player

PATIENCE_MS = 45_000
LAPTOP = {"width": 1366, "height": 768}
EXPECT_MS = PATIENCE_MS / 2
expect.set_options(timeout=EXPECT_MS)

# Holds back everything sent to the kernel by `window.lag` milliseconds, in order. `window.losing`
# may be "sent" or "received", for what a connection loses before it is known to be broken.
_LAGGING_SOCKET = """
const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (data) {
  if (this.url.includes("/channels")) window.kernelSocket = this;
  if (window.losing === "sent") return;
  if (window.lag) setTimeout(() => send.call(this, data), window.lag);
  else send.call(this, data);
};
const { set } = Object.getOwnPropertyDescriptor(WebSocket.prototype, "onmessage");
Object.defineProperty(WebSocket.prototype, "onmessage", {
  set(receive) {
    set.call(this, (event) => window.losing === "received" || receive?.call(this, event));
  },
});
"""
_PANEL = "window.jupyterapp?.shell.currentWidget"
_EXECUTE = f"""async ([code, expression]) => {{
  const {{ kernel }} = {_PANEL}.sessionContext.session;
  const request = {{ code, store_history: false, user_expressions: {{ expression }} }};
  return (await kernel.requestExecute(request).done).content;
}}"""
_names = itertools.count(1)


class Lab:
    def __init__(self, folder, url, token):
        self.folder, self.url, self.token = folder, url, token


def install_extension(folder):
    """Give a server in `folder` what our wheel installs, which a checkout on the path does not."""
    shipped = Path(hosting.__file__).parent / "jupyterlab" / "extensions" / "porch-pictures"
    shutil.copytree(shipped, folder / ".jupyter_data_dir" / "labextensions" / shipped.name)


@contextmanager
def running_lab(folder):
    port, token = free_port(), secrets.token_hex(8)
    options = {
        "ServerApp.ip": "127.0.0.1",
        "ServerApp.port": port,
        "ServerApp.allow_root": True,
        "ServerApp.open_browser": False,
        "IdentityProvider.token": token,
        "LabApp.expose_app_in_browser": True,
        "LabApp.news_url": "",
        "LabApp.extension_manager": "readonly",
        "LabApp.check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
    }
    settings = folder / ".jupyter_config_dir/lab/user-settings/@jupyterlab/apputils-extension"
    settings.mkdir(parents=True)
    (settings / "notification.jupyterlab-settings").write_text('{"fetchNews": "false"}')
    install_extension(folder)
    command = [sys.executable, "-m", "jupyterlab", *(f"--{k}={v}" for k, v in options.items())]
    url = f"http://127.0.0.1:{port}"
    with server(command, f"{url}/api", folder):
        yield Lab(folder, url, token)


class Notebook:
    """A notebook with a kernel of its own, in a browser profile of its own."""

    def __init__(self, browser, lab, name=None, **options):
        self.lab = lab
        self.context = browser.new_context(viewport=LAPTOP, has_touch=True, **options)
        self.context.set_default_timeout(PATIENCE_MS)
        self.context.add_init_script(_LAGGING_SOCKET)
        self.page = self.context.new_page()
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(error.stack or error.message))
        self.page.on("dialog", lambda dialog: dialog.accept())
        number = next(_names)
        name = name or self._write_empty(f"notebook-{number}.ipynb")
        self.page.goto(f"{lab.url}/lab/workspaces/w{number}/tree/{name}?token={lab.token}")
        self.wait_for_kernel()

    def _write_empty(self, name):
        cell = {"cell_type": "code", "source": "", "metadata": {}, "outputs": []}
        kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
        cells = [{**cell, "execution_count": None}] * 2
        notebook = {"cells": cells, "metadata": {"kernelspec": kernel}, "nbformat": 4}
        (self.lab.folder / name).write_text(json.dumps({**notebook, "nbformat_minor": 4}))
        return name

    def wait_for_kernel(self):
        kernel = f"{_PANEL}?.sessionContext?.session?.kernel"
        self.page.wait_for_function(f"{kernel}?.connectionStatus === 'connected'")
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")
        self.run("from porch_widget import Deal, Game, Rules, Table")

    def command(self, name, arguments=None):
        script = "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }"
        self.page.evaluate(script, [name, arguments or {}])

    def on_panel(self, script, argument=None):
        """Run the body of a JavaScript function that is given the notebook's `panel`."""
        return self.page.evaluate(
            f"async (arg) => {{ const panel = {_PANEL}; {script} }}", argument
        )

    def run(self, code, expression="None"):
        """Run code in the kernel, outside any cell, and return the expression's value."""
        as_json = f"__import__('json').dumps({expression}).encode().hex()"
        reply = self.page.evaluate(_EXECUTE, [code, as_json])
        outcome = reply["user_expressions"]["expression"] if reply["status"] == "ok" else reply
        assert outcome["status"] == "ok", "\n".join(outcome["traceback"])
        return json.loads(bytes.fromhex(outcome["data"]["text/plain"].strip("'")))

    def value(self, expression):
        return self.run("", expression)

    def start(self, code):
        """Start code in the kernel, and do not wait for it."""
        self.on_panel("panel.sessionContext.session.kernel.requestExecute({ code: arg })", code)

    def _write_cell(self, code):
        self.on_panel(
            """panel.content.activeCellIndex = 0;
            panel.content.activeCell.model.sharedModel.setSource(arg);
            panel.content.activeCell.model.outputs.clear();""",
            code,
        )

    def start_cell(self, code):
        self._write_cell(code)
        self.page.evaluate("void jupyterapp.commands.execute('notebook:run-cell')")

    def run_cell(self, code):
        self._write_cell(code)
        self.command("notebook:run-cell")
        expect(self.page.locator("[data-mime-type$='stderr']")).to_have_count(0, timeout=1000)

    def show(self, expression):
        """Show a widget in the first cell, as `table`, and return a player at it."""
        self.run_cell(f"table = {expression}; table")
        return self.player()

    def player(self, nth=0):
        return Player(self.page.locator(".porch-table").nth(nth)).settled()

    def use_theme(self, name):
        self.command("apputils:change-theme", {"theme": f"JupyterLab {name.title()}"})
        light = str(name == "light").lower()
        self.page.locator(f"body[data-jp-theme-light={light}]").wait_for(state="attached")
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")

    def close(self):
        self.on_panel("await panel.sessionContext.shutdown()")
        self.context.close()
