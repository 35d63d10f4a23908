"""The site, written once for a run, and a plain file server for it."""

import functools
import http.server
import os
import threading
from contextlib import contextmanager, suppress

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from porch_widget.hosting.site.folder import write_site


def built_site(tmp_path_factory):
    """The folder, which tests share and so must not change."""
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "site"
    if not folder.exists():
        draft = tmp_path_factory.mktemp("site-draft")
        write_site(draft)
        with suppress(OSError):  # Another worker was quicker.
            draft.rename(folder)
    return folder


class Files(http.server.SimpleHTTPRequestHandler):
    """Python's own file server, which sends no special headers and compresses nothing."""

    def log_message(self, *_):
        pass

    def handle(self):
        with suppress(ConnectionError):
            super().handle()


@contextmanager
def file_server(folder, handler=Files, port=0):
    """Gives the address, with no slash at its end."""
    handler = functools.partial(handler, directory=folder)
    with http.server.ThreadingHTTPServer(("127.0.0.1", port), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def write_lesson(path, *cells):
    """A teacher's notebook. A cell that starts with "# " is prose, and any other is code."""
    made = [(new_markdown_cell if text.startswith("# ") else new_code_cell)(text) for text in cells]
    nbformat.write(new_notebook(cells=made), path)
    return path
