"""The visitors' kernels: how each is started, and when it is ended."""

import sys
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import UTC, datetime
from typing import Any

from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_core.utils import ensure_async
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager

# How long a page has to connect: once it is sent, with Voila's scripts still to fetch, and again
# after it has lost touch.
_SECONDS_TO_CONNECT = 120
_SECONDS_TO_RECONNECT = 15

_seat: ContextVar[str] = ContextVar("seat")


class ThisPython(KernelSpecManager):
    """Offers only the Python that runs the server, whatever kernels the user has registered."""

    def find_kernel_specs(self) -> dict[str, str]:
        return {"python3": ""}

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        # Visitors type no Python, and a history would have them all queue for one file.
        options = ["--HistoryManager.enabled=False", "--log-level=ERROR"]
        argv = [sys.executable, "-m", "ipykernel_launcher", *options, "-f", "{connection_file}"]
        return KernelSpec(argv=argv, language="python", display_name="Python")


class Kernels(AsyncMappingKernelManager):
    """Ends a kernel that has died, or whose page has gone or gone quiet.

    That loses nothing, since the game is in the visitor's browser.
    """

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)  # type: ignore[no-untyped-call]
        self._arrivals: set[str] = set()
        self._deadlines: dict[str, float] = {}

    @property
    def seats_taken(self) -> int:
        return len(self._arrivals.union(self.list_kernel_ids()))

    @contextmanager
    def seat(self) -> Iterator[str]:
        """Count a visitor from their request on, and spare their kernel until the page is sent.

        Gives the id of the kernel that this task will start.
        """
        kernel_id = str(uuid.uuid4())
        _seat.set(kernel_id)
        self._arrivals.add(kernel_id)
        try:
            yield kernel_id
        finally:
            self._arrivals.remove(kernel_id)

    async def is_running(self, kernel_id: str) -> bool:
        return kernel_id in self and await ensure_async(self.get_kernel(kernel_id).is_alive())

    async def end(self, kernel_id: str) -> None:
        await self.shutdown_kernel(kernel_id, now=True)  # type: ignore[no-untyped-call]

    def new_kernel_id(self, **_: Any) -> str:
        return _seat.get()

    def notify_disconnect(self, kernel_id: str) -> None:
        super().notify_disconnect(kernel_id)  # type: ignore[no-untyped-call]
        self._deadlines[kernel_id] = time.monotonic() + _SECONDS_TO_RECONNECT

    async def cull_kernel_if_idle(self, kernel_id: str) -> None:
        self._deadlines = {key: when for key, when in self._deadlines.items() if key in self}
        if kernel_id not in self or kernel_id in self._arrivals:
            return
        kernel: Any = self.get_kernel(kernel_id)
        now = time.monotonic()
        deadline = self._deadlines.setdefault(kernel_id, now + _SECONDS_TO_CONNECT)
        if self._kernel_connections.get(kernel_id):
            idle = datetime.now(UTC) - kernel.last_activity
            unwanted = idle.total_seconds() > self.cull_idle_timeout
        else:
            unwanted = now > deadline
        if unwanted or not await self.is_running(kernel_id):
            await self.end(kernel_id)
