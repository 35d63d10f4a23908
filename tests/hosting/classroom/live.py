"""`porch class`, started as a teacher starts it, and plain requests to it."""

import http.client
import json
import re
from contextlib import closing, contextmanager
from typing import NamedTuple

from tests.browser.commands import PORCH, printed
from tests.browser.hosts import free_port, server, wait_until


class LiveClass(NamedTuple):
    process: object
    port: int
    students: str
    teachers: str

    @property
    def key(self):
        return self.teachers.partition("#key=")[2]

    def ask(self, route, secret=None, message=None, **headers):
        """The status and the answer."""
        if secret:
            headers["Authorization"] = f"Bearer {secret}"
        body = message if isinstance(message, bytes | None) else json.dumps(message)
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)) as connection:
            connection.request("GET" if body is None else "POST", route, body, headers)
            response = connection.getresponse()
            text = response.read()
        is_json = response.getheader("Content-Type") == "application/json"
        return response.status, json.loads(text) if is_json else text


@contextmanager
def porch_class(folder, port=None, *options):
    port = port or free_port()
    command = [*PORCH, "class", "--no-browser", f"--port={port}", *options]
    (folder / "server.log").unlink(missing_ok=True)
    (temporary := folder / "temporary").mkdir(exist_ok=True)
    ready = f"http://127.0.0.1:{port}/api/class"
    with server(command, ready, folder, TMPDIR=str(temporary)) as process:
        wait_until(lambda: "Ctrl+C" in printed(folder), "the links")
        yield LiveClass(process, port, *re.findall(r"link: (http\S+)", printed(folder)))
