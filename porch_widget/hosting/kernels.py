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
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager

_GRACE_SECONDS = 60
"""How long a page may be out of touch, on a poor network, before its kernel is ended."""

_seat: ContextVar[str] = ContextVar("seat")


class ThisPython(KernelSpecManager):
    """Offers only the Python that runs the server, whatever kernels the user has registered."""

    def find_kernel_specs(self) -> dict[str, str]:
        return {"python3": ""}

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        # Visitors type no Python, and a history would have them all queue for one file.
        command = [sys.executable, "-m", "ipykernel_launcher", "--HistoryManager.enabled=False"]
        argv = [*command, "-f", "{connection_file}"]
        return KernelSpec(argv=argv, language="python", display_name="Python")


class Kernels(AsyncMappingKernelManager):
    """Ends a kernel that has died, or whose page has gone or gone quiet.

    That loses nothing, since the game is in the visitor's browser.
    """

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)  # type: ignore[no-untyped-call]
        self._arrivals: set[str] = set()
        self._last_seen: dict[str, float] = {}

    @property
    def seats_taken(self) -> int:
        return len(self._arrivals.union(self.list_kernel_ids()))

    @contextmanager
    def seat(self) -> Iterator[str]:
        """Count a visitor from their request on, and leave their kernel be until their page is sent.

        Gives the id of the kernel that this task will start.
        """
        kernel_id = str(uuid.uuid4())
        _seat.set(kernel_id)
        self._arrivals.add(kernel_id)
        try:
            yield kernel_id
        finally:
            self._arrivals.remove(kernel_id)

    def new_kernel_id(self, **_: Any) -> str:
        return _seat.get()

    async def cull_kernel_if_idle(self, kernel_id: str) -> None:
        self._last_seen = {key: seen for key, seen in self._last_seen.items() if key in self}
        if kernel_id not in self or kernel_id in self._arrivals:
            return
        kernel: Any = self.get_kernel(kernel_id)
        now = time.monotonic()
        if self._kernel_connections.get(kernel_id):
            self._last_seen[kernel_id] = now
        unseen = now - self._last_seen.setdefault(kernel_id, now)
        idle = (datetime.now(UTC) - kernel.last_activity).total_seconds()
        if unseen > _GRACE_SECONDS or idle > self.cull_idle_timeout or not await kernel.is_alive():
            await self.shutdown_kernel(kernel_id, now=True)
