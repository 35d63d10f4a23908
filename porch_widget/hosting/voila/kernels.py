"""The visitors' kernels: how each is started, and when it is ended.

This leans on the inside of jupyter_server, so no other module imports it.
"""

import asyncio
import sys
import time
import uuid
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from typing import Any

from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_core.utils import ensure_async
from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from tornado.websocket import WebSocketClosedError

# How long a page has to connect: once it is sent, with Voila's scripts still to fetch, and again
# after it has lost touch.
_SECONDS_TO_CONNECT = 120
_SECONDS_TO_RECONNECT = 15
_SECONDS_TO_SAY_GOODBYE = 3

_kernel_id: ContextVar[str] = ContextVar("kernel_id")


class ThisPython(KernelSpecManager):
    """Offers only the Python that runs the server, whatever kernels the user has registered."""

    def find_kernel_specs(self) -> dict[str, str]:
        return {"python3": ""}

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        # Visitors type no Python, and a history would have them all queue for one file.
        options = ["--HistoryManager.enabled=False", "--log-level=ERROR"]
        argv = [sys.executable, "-m", "ipykernel_launcher", *options, "-f", "{connection_file}"]
        return KernelSpec(argv=argv, language="python", display_name="Python")


class Connection(ZMQChannelsWebsocketConnection):
    def handle_outgoing_message(self, stream: str, outgoing_msg: list[Any]) -> None:
        # A line can be cut as a kernel speaks. The page asks again, so there is nothing to report.
        with suppress(WebSocketClosedError):
            super().handle_outgoing_message(stream, outgoing_msg)


@dataclass
class Seat:
    """One page's place on the server."""

    visitor: str
    """Tells one browser from another."""
    kernel_id: str = field(default_factory=lambda: str(uuid.uuid4()))
    arriving: bool = True
    """The page is still being sent."""
    vacated: bool = False
    """The page has gone, or has lost its connection."""
    deadline: float | None = None
    """When the kernel ends, if the page is not connected then."""


class Kernels(AsyncMappingKernelManager):
    """Gives out the seats, and ends a kernel that has died or whose page has gone or gone quiet.

    That loses nothing, since the game is in the visitor's browser.
    """

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)  # type: ignore[no-untyped-call]
        self._seats: dict[str, Seat] = {}
        self._kept_until: dict[str, float] = {}
        """For each visitor whose page has just closed, and who may be on their way back."""

    async def find_seat(self, visitor: str, seats: int) -> Seat | None:
        """A seat for the kernel that this task will start, or None if all are taken."""
        # The request for a reload can overtake the old page's goodbye.
        patience = time.monotonic() + _SECONDS_TO_SAY_GOODBYE
        while self._taken(but_for=visitor) >= seats:
            own = [seat for seat in self._seats.values() if seat.visitor == visitor]
            vacated = [seat for seat in own if seat.vacated]
            if not vacated and (not own or time.monotonic() > patience):
                return None
            for seat in vacated:
                await self.vacate(seat.kernel_id)
            await asyncio.sleep(0.05)
        self._kept_until.pop(visitor, None)
        seat = Seat(visitor)
        self._seats[seat.kernel_id] = seat
        _kernel_id.set(seat.kernel_id)
        return seat

    async def shutdown_all(self, now: bool = True) -> None:  # type: ignore[override]
        """Kernels hold nothing to save, and one that is asked to exit may abort aloud in ZeroMQ."""
        await super().shutdown_all(now=now)

    async def vacate(self, kernel_id: str) -> None:
        """End the kernel of a page that has gone, and keep its visitor's place for a moment."""
        if not (seat := self._seats.get(kernel_id)):
            return
        seat.vacated = True
        if seat.arriving:
            return
        *_, newest = (one for one in self._seats.values() if one.visitor == seat.visitor)
        if seat is newest:
            self._kept_until[seat.visitor] = time.monotonic() + _SECONDS_TO_RECONNECT
        await self.end(kernel_id)

    async def end(self, kernel_id: str) -> None:
        if self._seats.pop(kernel_id, None) and kernel_id in self:
            await self.shutdown_kernel(kernel_id, now=True)  # type: ignore[no-untyped-call]

    async def is_running(self, kernel_id: str) -> bool:
        return kernel_id in self and await ensure_async(self.get_kernel(kernel_id).is_alive())

    def new_kernel_id(self, **_: Any) -> str:
        return _kernel_id.get()

    def notify_connect(self, kernel_id: str) -> None:
        super().notify_connect(kernel_id)  # type: ignore[no-untyped-call]
        if seat := self._seats.get(kernel_id):
            seat.vacated = False

    def notify_disconnect(self, kernel_id: str) -> None:
        super().notify_disconnect(kernel_id)  # type: ignore[no-untyped-call]
        if seat := self._seats.get(kernel_id):
            seat.vacated = not self._kernel_connections.get(kernel_id)
            seat.deadline = time.monotonic() + _SECONDS_TO_RECONNECT

    async def cull_kernels(self) -> None:
        for seat in list(self._seats.values()):
            if not seat.arriving and (
                not await self.is_running(seat.kernel_id) or self._is_unwanted(seat)
            ):
                await self.end(seat.kernel_id)

    def _is_unwanted(self, seat: Seat) -> bool:
        if self._kernel_connections.get(seat.kernel_id):
            kernel: Any = self.get_kernel(seat.kernel_id)
            idle: timedelta = datetime.now(UTC) - kernel.last_activity
            return idle.total_seconds() > self.cull_idle_timeout
        seat.deadline = seat.deadline or time.monotonic() + _SECONDS_TO_CONNECT
        return time.monotonic() > seat.deadline

    def _taken(self, but_for: str) -> int:
        now = time.monotonic()
        self._kept_until = {who: until for who, until in self._kept_until.items() if until > now}
        return len(self._seats) + len(self._kept_until.keys() - {but_for})
