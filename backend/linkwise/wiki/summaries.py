"""Wikipedia's summary of an article, and its picture. Both are cached in memory only."""

import threading
import time
from dataclasses import dataclass
from urllib.parse import quote

import httpx
from cachetools import TLRUCache, TTLCache, cached
from pydantic import BaseModel, ValidationError

from linkwise import __version__, settings
from linkwise.wiki.addresses import wikimedia_host
from linkwise.wiki.site import LONGEST_FULL_TITLE, RELATIVE_TITLE

# Not SVG, which can hold scripts.
PICTURE_TYPES = {"image/png", "image/jpeg", "image/gif", "image/webp"}

TIMEOUT_SECONDS = 4.0
MAX_FETCHES = 8  # at once; so a slow Wikipedia holds few of the server's threads
MAX_REDIRECTS = 3
MAX_REPLY_BYTES = 2 * 2**20
MAX_SUMMARY_CHARACTERS = 10_000  # a real one has about a thousand
DEFAULT_PAUSE_SECONDS = 5
MAX_PAUSE_SECONDS = 600
CACHE_SECONDS = 3600
CACHE_SECONDS_IF_MISSING = 60
CACHED_SUMMARIES = 2000
CACHED_PICTURE_BYTES = 16 * 2**20


class UnavailableError(Exception):
    """Wikipedia gave no usable answer. This is never cached."""


class Thumbnail(BaseModel):
    source: str
    width: int
    height: int


class Summary(BaseModel):
    """The part that we use of a reply from `/api/rest_v1/page/summary/`."""

    title: str
    extract: str = ""
    description: str | None = None
    thumbnail: Thumbnail | None = None


@dataclass(frozen=True)
class Content:
    media_type: str
    data: bytes


def summary_url(article_url: str) -> str | None:
    """None when offline, and for a wiki that is not Wikimedia's: its titles may be private."""
    if settings.offline():
        return None
    chosen = settings.SUMMARY_URL.read()
    if host := wikimedia_host(article_url):
        return chosen or f"https://{host}/api/rest_v1/page/summary/"
    # One server may hold both kinds of wiki, and the setting be meant for the other.
    return chosen if chosen and not wikimedia_host(chosen) else None


def _expiry(_: object, summary: Summary | None, now: float) -> float:
    return now + (CACHE_SECONDS if summary else CACHE_SECONDS_IF_MISSING)


class Summaries:
    """A thread-safe client. It opens no connection until asked, so it can be made before a fork."""

    def __init__(self, url: str) -> None:
        self._summary_url = url
        self._summary_host = str(httpx.URL(url).join("/"))
        picture_hosts = settings.PICTURE_HOSTS.read().split()
        self._picture_hosts = tuple(f"{host.rstrip('/')}/" for host in picture_hosts)
        self._client = httpx.Client(
            headers={"User-Agent": f"Linkwise/{__version__} (link previews for one reader)"},
            timeout=TIMEOUT_SECONDS,
        )
        self._free_fetches = threading.Semaphore(MAX_FETCHES)
        self._paused_until = 0.0

        summaries: TLRUCache[object, Summary | None] = TLRUCache(
            CACHED_SUMMARIES, _expiry, time.monotonic
        )
        pictures: TTLCache[object, Content] = TTLCache(
            CACHED_PICTURE_BYTES, CACHE_SECONDS, getsizeof=lambda picture: len(picture.data) + 1000
        )
        self.summary = cached(summaries, lock=threading.Lock())(self._fetch_summary)
        self.picture = cached(pictures, lock=threading.Lock())(self._fetch_picture)

    def _fetch_summary(self, title: str) -> Summary | None:
        """None if there is no such article."""
        if not 0 < len(title) <= LONGEST_FULL_TITLE or RELATIVE_TITLE.search(title):
            return None
        url = self._summary_url + quote(title.replace(" ", "_"), safe="", errors="replace")
        content = self._fetch(url, hosts=(self._summary_host,))
        if content is None:
            return None
        try:
            summary = Summary.model_validate_json(content.data)
        except ValidationError as error:
            raise UnavailableError from error
        if len(summary.model_dump_json()) > MAX_SUMMARY_CHARACTERS:
            raise UnavailableError
        if summary.thumbnail and not summary.thumbnail.source.startswith(self._picture_hosts):
            summary.thumbnail = None
        return summary

    def _fetch_picture(self, url: str) -> Content:
        content = self._fetch(url, self._picture_hosts)
        if content is None or content.media_type not in PICTURE_TYPES:
            raise UnavailableError
        return content

    def _fetch(self, url: str, hosts: tuple[str, ...]) -> Content | None:
        """None for a 404. Only `hosts` are asked, wherever a redirect points."""
        if time.monotonic() < self._paused_until or not self._free_fetches.acquire(blocking=False):
            raise UnavailableError
        deadline = time.monotonic() + TIMEOUT_SECONDS
        try:
            for _ in range(1 + MAX_REDIRECTS):
                if not url.startswith(hosts):
                    break
                self._client.cookies.clear()  # a cookie would tie one reader's look-ups together
                with self._client.stream("GET", url) as response:
                    if response.next_request is None:
                        return self._read(response, deadline)
                    url = str(response.next_request.url)
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise UnavailableError from error
        finally:
            self._free_fetches.release()
        raise UnavailableError

    def _read(self, response: httpx.Response, deadline: float) -> Content | None:
        if response.status_code == httpx.codes.NOT_FOUND:
            return None
        if response.status_code == httpx.codes.TOO_MANY_REQUESTS:
            asked = response.headers.get("Retry-After", "")
            pause = float(asked) if asked.isdecimal() else DEFAULT_PAUSE_SECONDS
            self._paused_until = time.monotonic() + min(pause, MAX_PAUSE_SECONDS)
        response.raise_for_status()
        data = bytearray()
        for chunk in response.iter_bytes():
            data += chunk
            if len(data) > MAX_REPLY_BYTES or time.monotonic() > deadline:
                raise UnavailableError
        return Content(response.headers.get("Content-Type", "").partition(";")[0], bytes(data))
