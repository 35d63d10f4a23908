"""Limits on how often something may be asked."""


class RateLimit:
    """A bucket that holds `most`, and is topped up by `rate` each second."""

    __slots__ = ("_at", "_left", "_most", "_rate")

    def __init__(self, most: float, rate: float, now: float) -> None:
        self._most, self._rate, self._left, self._at = most, rate, most, now

    def take(self, now: float) -> bool:
        """Spend one, if there is one."""
        self._left = min(self._most, self._left + max(now - self._at, 0) * self._rate)
        self._at = now
        allowed = self._left >= 1
        self._left -= allowed
        return allowed

    def charge(self, cost: float) -> None:
        """For work whose price is known only once it is done. This may leave a debt."""
        self._left -= cost
