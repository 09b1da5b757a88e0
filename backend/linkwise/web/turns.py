"""Large requests take turns, so that their memory does not add up, and stories go ahead of them."""

import gc
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from threading import current_thread
from typing import TypeVar

from flask import request

# A body of "UK UK UK..." has a link in every three bytes, and a link can take 2 kB to describe.
LARGE_BODY_BYTES = 2**14
LARGE_BODY_BYTES_IF_REPLY_IS_BRIEF = 2**17
# A story gives up the interpreter some hundred times, at each kernel and query. Beside a long
# request it then waits this long to get it back, which is 5 ms unless we say otherwise.
SWITCH_SECONDS = 0.0001

Result = TypeVar("Result")
View = TypeVar("View", bound=Callable[..., object])

# One thread, since malloc keeps what a thread has freed for that thread.
_large_requests = ThreadPoolExecutor(1, "large-requests")


def has_brief_reply(view: View) -> View:
    """Marks a route that readers send whole stories to, and that says little of each link."""
    view.has_brief_reply = True  # type: ignore[attr-defined]
    return view


def is_large(has_brief_reply: bool) -> bool:
    limit = LARGE_BODY_BYTES_IF_REPLY_IS_BRIEF if has_brief_reply else LARGE_BODY_BYTES
    return len(request.get_data()) > limit


def in_turn(work: Callable[[], Result]) -> Result:
    if current_thread().name.startswith("large-requests"):
        return work()
    return _large_requests.submit(copy_context().run, _uncollected, work).result()


def switch_threads_often() -> None:
    sys.setswitchinterval(SWITCH_SECONDS)


def _uncollected(work: Callable[[], Result]) -> Result:
    """A collection among the million objects of a large request would stop every thread."""
    gc.disable()
    try:
        return work()
    finally:
        gc.enable()
