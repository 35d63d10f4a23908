"""Random numbers for strategies, seeded by the deal, so that a game is the same on any worker.

Other threads draw from Python's shared generator when they please, so the built-in
strategies and the copies of those written in a cell draw from one of the lab's own. The shared
generators are seeded as well, for strategies that are imported from a module.
"""

import random
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from types import ModuleType
from zlib import crc32

from ..klondike import Deal

SHARED_GENERATOR = getattr(random.choice, "__self__", None)

_OWN_GENERATOR = random.Random()
_IN_USE = threading.RLock()


def own_generator() -> random.Random:
    """The lab's generator. Pickles name this function, so that they never hold a copy."""
    return _OWN_GENERATOR


@cache
def own_random_module() -> ModuleType:
    """A stand-in for `random`, whose functions draw from the lab's generator."""
    module = ModuleType("random")
    for name in random.__all__:
        value = getattr(random, name)
        shared = getattr(value, "__self__", None) is SHARED_GENERATOR
        setattr(module, name, getattr(own_generator(), name) if shared else value)
    return module


@contextmanager
def chance_seeded_by(deal: Deal) -> Iterator[None]:
    """Seed every generator for one game, and put the shared ones back afterwards."""
    # A seed made from a secret deal's hidden cards would let a strategy test its guesses at them.
    seed = crc32(str(deal if deal.number else deal.position().view).encode())
    numpy = sys.modules["numpy"].random if "numpy" in sys.modules else None
    # Workers that are threads have the same generators, so they take turns.
    with _IN_USE:
        state, numpy_state = random.getstate(), numpy and numpy.get_state()
        own_generator().seed(seed)
        random.seed(seed)
        if numpy:
            numpy.seed(seed)
        try:
            yield
        finally:
            random.setstate(state)
            if numpy:
                numpy.set_state(numpy_state)
