"""Bad networks between a page and its server."""

import asyncio
import threading
import time
from contextlib import closing, contextmanager, suppress
from urllib.parse import urlsplit

# anywidget imports each widget's module from a blob, and then lets go of the blob.
_COUNT_MODULES = """{
  const revoke = URL.revokeObjectURL;
  window.widgetModules = 0;
  URL.revokeObjectURL = (url) => (window.widgetModules++, revoke(url));
}"""
_ROUND_TRIP = "async () => { await jupyterapp.widgetManager.kernel.requestKernelInfo() }"


@contextmanager
def controls_held_back(page):
    """Keep the script that defines buttons and boxes from the page until the block ends.

    Until it has come, whatever Python tells those controls is lost.
    """
    held, holding = [], True

    def hold_controls(route):
        response = route.fetch()
        if holding and b"ButtonModel" in response.body():
            held.append((route, response))
        else:
            route.fulfill(response=response)

    page.add_init_script(_COUNT_MODULES)
    page.route("**/labextensions/**/*.js*", hold_controls)
    yield
    assert held, "no script was held back"
    holding = False
    for route, response in held:
        route.fulfill(response=response)


def wait_for_own_widgets(page, count):
    """Wait until so many anywidgets have started, and the kernel has had its say after them."""
    page.wait_for_function(f"window.widgetModules >= {count}")
    page.evaluate(_ROUND_TRIP)


class Line:
    """A relay to a server on this machine, which delays each way and can be cut or stalled."""

    def __init__(self, url, delay=0.0):
        self.delay = delay
        self.websockets = 0
        """How many have been opened through it."""
        self._port = urlsplit(url).port
        self._writers = set()
        self._flowing = asyncio.Event()
        self._flowing.set()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)

    def __enter__(self):
        self._thread.start()
        self._server = self._call(asyncio.start_server(self._relay, "127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        return self

    def __exit__(self, *_):
        self._call(self._close())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def cut(self):
        """Drop every connection, and whatever is on its way."""
        self._loop.call_soon_threadsafe(self._drop_all)

    @contextmanager
    def stalled(self):
        """Hold back what the server says over websockets, as if its kernels were busy."""
        self._loop.call_soon_threadsafe(self._flowing.clear)
        try:
            yield
        finally:
            self._loop.call_soon_threadsafe(self._flowing.set)

    def _call(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    def _drop_all(self):
        while self._writers:
            self._writers.pop().transport.abort()

    async def _close(self):
        self._server.close()
        self._drop_all()
        others = asyncio.all_tasks() - {asyncio.current_task()}
        for task in others:
            task.cancel()
        await asyncio.gather(*others, return_exceptions=True)

    async def _relay(self, from_page, to_page):
        with suppress(OSError, asyncio.CancelledError), closing(to_page):
            from_server, to_server = await asyncio.open_connection("127.0.0.1", self._port)
            self._writers |= {to_page, to_server}
            await asyncio.gather(
                self._carry(from_page, to_server), self._carry(from_server, to_page)
            )

    async def _carry(self, reader, writer):
        on_the_way = asyncio.Queue()

        async def deliver():
            upgraded = False
            while (parcel := await on_the_way.get()) and not writer.is_closing():
                due, data = parcel
                await asyncio.sleep(due - time.monotonic())
                if upgraded:
                    await self._flowing.wait()
                elif upgraded := data.startswith(b"HTTP/1.1 101"):
                    self.websockets += 1
                writer.write(data)
            writer.close()

        delivering = asyncio.create_task(deliver())
        with suppress(OSError):
            while data := await reader.read(2**16):
                on_the_way.put_nowait((time.monotonic() + self.delay, data))
        on_the_way.put_nowait(None)
        await delivering
