"""The page's end of a widget, without a page."""

import itertools
import json
import threading

_names = itertools.count()


def snapshot(widget):
    return json.loads(widget._snapshot)


def wait_for_searches():
    for thread in threading.enumerate():
        if thread.name == "porch-runner":
            thread.join(60)


class Remote:
    """Sends what a view would. It looks at the latest snapshot only when told to."""

    def __init__(self, widget):
        self.widget = widget
        self.sender = f"view-{next(_names)}"
        self.sent = 0
        self.look()

    def look(self):
        self.revision = snapshot(self.widget)["revision"]

    def envelope(self, type, **details):
        self.sent += 1
        heading = {"sender": self.sender, "number": self.sent, "revision": self.revision}
        return {"type": type, **heading, **details}

    def deliver(self, content):
        self.widget._handle_custom_msg(content, [])

    def send_blind(self, type, **details):
        self.deliver(self.envelope(type, **details))

    def send(self, type, **details):
        self.look()
        self.send_blind(type, **details)
        return snapshot(self.widget)
