"""How Linkwise behaves towards Wikimedia's servers: it names itself, and keeps to their limits."""

import math
import mmap
import re
import time
from contextlib import suppress
from email.utils import parsedate_to_datetime
from http.cookiejar import CookieJar, DefaultCookiePolicy
from threading import Lock
from typing import Any

import httpx
import numpy as np

from linkwise import __version__, settings
from linkwise.arrays.kernel import Floats
from linkwise.errors import LinkwiseError

# The limits of Wikimedia's API, in requests a minute. Dumps and pictures do not count.
REQUESTS_WITHOUT_CONTACT = 10
REQUESTS_WITH_CONTACT = 200
WINDOW_SECONDS = 61  # a second more, since a request takes time to arrive
DEFAULT_PAUSE_SECONDS = 5  # after a 429 that does not say how long
MAX_PAUSE_SECONDS = 600

_CONTACT = re.compile(r"[\w.+-]+@[\w-]+(\.[\w-]+)+|https?://[\w.~:/?#@%&=+-]+", re.ASCII)


class ProxyError(LinkwiseError):
    """The environment names a proxy that cannot be used."""


def contact() -> str:
    address = settings.CONTACT.read().strip()
    if address and not _CONTACT.fullmatch(address):
        raise LinkwiseError(
            f"{settings.CONTACT.name} must be an e-mail address or a web address, such as "
            f"you@example.org or https://example.org/about, not {address!r}."
        )
    return address


def new_client(timeout: float, **options: Any) -> httpx.Client:
    """Make it before any fork: on macOS, looking up the proxies in a forked process can crash."""
    if settings.offline():
        raise LinkwiseError(f"Nothing is downloaded while {settings.OFFLINE.name} is 1.")
    # In the form that Wikimedia's policy gives. It may block a library's default.
    comment = contact() or "adds links to what people read"
    user_agent = f"Linkwise/{__version__} ({comment}) httpx/{httpx.__version__}"
    # A cookie would tie one reader's look-ups together.
    no_cookies = CookieJar(DefaultCookiePolicy(allowed_domains=[]))
    try:
        return httpx.Client(
            headers={"User-Agent": user_agent}, cookies=no_cookies, timeout=timeout, **options
        )
    except (ValueError, httpx.InvalidURL) as error:
        raise ProxyError(
            "ALL_PROXY, HTTPS_PROXY or HTTP_PROXY names a proxy that cannot be used. "
            "Its address must start with http://, https://, socks5:// or socks5h://."
        ) from error


def seconds_asked(response: httpx.Response) -> int:
    """How long a reply asks us to wait, or 0. Retry-After holds a number of seconds or a date."""
    asked = response.headers.get("Retry-After", "")
    with suppress(ValueError, OverflowError):
        if asked.isdecimal():
            return int(asked)
        return max(0, round(parsedate_to_datetime(asked).timestamp() - time.time()))
    return 0


class Allowance:
    """The requests that we may still make of the API. Threads and forked workers share it."""

    def __init__(self) -> None:
        requests = REQUESTS_WITH_CONTACT if contact() else REQUESTS_WITHOUT_CONTACT
        self._free_at = _shared_times(requests)  # when each of a minute's requests may be repeated
        self._paused_until = _shared_times(1)
        # Not a lock between processes, which a killed worker would leave locked. If two workers
        # race, that costs one request too many, and `heed` copes with the refusal.
        self._lock = Lock()

    def spend(self) -> int:
        """Count one request and give 0. If none is left, give the seconds until one is."""
        with self._lock:
            oldest = self._free_at.argmin()
            if seconds := max(self.pause(), _seconds_until(self._free_at[oldest])):
                return seconds
            self._free_at[oldest] = time.monotonic() + WINDOW_SECONDS
            return 0

    def pause(self) -> int:
        """The seconds that are left of what the last 429 asked for."""
        return _seconds_until(self._paused_until[0])

    def wait(self) -> None:
        """Count one request, as soon as it may be made."""
        while seconds := self.spend():
            time.sleep(seconds)

    def heed(self, response: httpx.Response) -> int:
        """After a 429, allow nothing for as long as it asks. Gives those seconds, or 0."""
        if response.status_code != httpx.codes.TOO_MANY_REQUESTS:
            return 0
        seconds = min(seconds_asked(response) or DEFAULT_PAUSE_SECONDS, MAX_PAUSE_SECONDS)
        self._paused_until[0] = time.monotonic() + seconds
        return seconds


def _shared_times(count: int) -> Floats:
    """Zeros in mapped memory, which a fork shares and does not copy."""
    return np.frombuffer(mmap.mmap(-1, 8 * count), np.float64)


def _seconds_until(moment: float) -> int:
    return max(0, math.ceil(moment - time.monotonic()))
