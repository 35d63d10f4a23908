"""Makes this Python's event loop like Windows's, but with a limit that two visitors pass."""

import select
import selectors

from porch_widget.hosting import sockets

LIMIT = 8
real_select = select.select


def limited_select(*arguments):
    if max(map(len, arguments[:3])) > LIMIT:
        raise ValueError("too many file descriptors in select()")
    return real_select(*arguments)


def limit_select(replace=setattr):
    replace(select, "select", limited_select)
    replace(selectors.SelectSelector, "_select", staticmethod(limited_select))
    replace(selectors, "DefaultSelector", selectors.SelectSelector)
    replace(sockets, "_SOCKETS_A_CALL", LIMIT)
