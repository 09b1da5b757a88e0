"""How long each judge has had each piece of work open. The page's own clock is not trusted."""

import time
from collections.abc import Callable, Hashable
from threading import Lock

from cachetools import LRUCache

MOST_REMEMBERED = 100_000


class Clock:
    """A judge's time runs for one piece of work only, so opening many at once gains nothing."""

    def __init__(self, now: Callable[[], float] = time.monotonic) -> None:
        self._now, self._lock = now, Lock()
        self._open: LRUCache[str, tuple[Hashable, float]] = LRUCache(MOST_REMEMBERED)
        self._spent: LRUCache[Hashable, float] = LRUCache(MOST_REMEMBERED)

    def turn_to(self, judge: str, work: Hashable) -> float:
        """Returns the seconds that the judge has spent on it so far."""
        with self._lock:
            now = self._now()
            last, since = self._open.get(judge, (work, now))
            self._spent[judge, last] = self._spent.get((judge, last), 0) + now - since
            self._open[judge] = work, now
            return self._spent.get((judge, work), 0)
