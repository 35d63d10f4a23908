"""Stand-ins for the kinds of web host, each a handler for `file_server`, and npm's `serve`."""

import json
import shutil
import tempfile
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from tests.browser.hosts import free_port, server
from tests.site_folder import Files


class NoSlashNeeded(Files):
    """Answers /porch with the folder's page, where most hosts redirect to /porch/."""

    def send_head(self):
        path = urlsplit(self.path).path
        if Path(self.translate_path(path)).is_dir():
            self.path = f"{path.rstrip('/')}/"
        return super().send_head()


class StripsSlashes(NoSlashNeeded):
    """Redirects /porch/ and /porch/index.html to /porch, and keeps the query."""

    def send_head(self):
        address = urlsplit(self.path)
        bare = address.path.removesuffix("index.html").rstrip("/") or "/"
        if bare == address.path:
            return super().send_head()
        self.send_response(308)
        self.send_header("Location", address._replace(path=bare).geturl())
        self.send_header("Content-Length", "0")
        return self.end_headers()


class NoFolderIndex(Files):
    """Has a page for / and for no other folder, as S3 behind CloudFront."""

    def send_head(self):
        path = urlsplit(self.path).path
        if path != "/" and Path(self.translate_path(path)).is_dir():
            return self.send_error(404)
        return super().send_head()


class RootPageForUnknown(Files):
    """Sends the root page, with status 200, in the place of every 404."""

    def send_error(self, *_):
        self.path = "/index.html"
        with super().send_head() as page:
            self.copyfile(page, self.wfile)


class NoIndexAndRootPage(RootPageForUnknown, NoFolderIndex):
    """CloudFront as it is set up for a single-page app."""


def with_headers(headers):
    class Host(Files):
        def end_headers(self):
            for name, value in headers.items():
                self.send_header(name, value)
            super().end_headers()

    return Host


CachesForLong = with_headers({"Cache-Control": "public, max-age=31536000"})


class ScriptsAsText(with_headers({"X-Content-Type-Options": "nosniff"})):
    def guess_type(self, path):
        return "text/plain" if path.endswith("js") else super().guess_type(path)


@contextmanager
def npm_serve(folder, **settings):
    """Gives the address, with no slash at its end. Its redirects drop the query."""
    script = Path(__file__).parents[1] / "node_modules" / "serve" / "build" / "main.js"
    address = f"127.0.0.1:{free_port()}"
    with tempfile.TemporaryDirectory() as scratch:
        config = Path(scratch, "serve.json")
        config.write_text(json.dumps(settings))
        options = ["--no-clipboard", f"--config={config}", f"--listen=tcp://{address}"]
        command = [shutil.which("node"), str(script), str(folder), *options]
        with server(command, f"http://{address}/", Path(scratch), NO_UPDATE_CHECK="1"):
            yield f"http://{address}"
