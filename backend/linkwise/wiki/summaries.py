"""Wikipedia's summary of an article, and its picture. Both are cached in memory only."""

import logging
import math
import threading
import time
from dataclasses import dataclass
from urllib.parse import quote, urljoin

import httpx
from cachetools import TLRUCache, TTLCache, cached
from pydantic import BaseModel, ValidationError
from socksio import SOCKSError

from linkwise import settings
from linkwise.wiki.addresses import wikimedia_host
from linkwise.wiki.site import LONGEST_FULL_TITLE, RELATIVE_TITLE
from linkwise.wiki.wikimedia import Allowance, ProxyError, new_client

# Not SVG, which can hold scripts.
PICTURE_TYPES = {"image/png", "image/jpeg", "image/gif", "image/webp"}

TIMEOUT_SECONDS = 4.0
MAX_FETCHES = 8  # at once; so a slow Wikipedia holds few of the server's threads
MAX_REDIRECTS = 3
MAX_REPLY_BYTES = 2 * 2**20
MAX_SUMMARY_CHARACTERS = 10_000  # a real one has about a thousand
CACHE_SECONDS = 3600
CACHE_SECONDS_IF_MISSING = 60
CACHED_SUMMARIES = 2000
CACHED_PICTURE_BYTES = 16 * 2**20

log = logging.getLogger(__name__)


class UnavailableError(Exception):
    """Wikipedia gave no usable answer. This is never cached."""


class BusyError(UnavailableError):
    """Wikipedia may not be asked again for some seconds."""

    def __init__(self, seconds: int) -> None:
        self.seconds = seconds


class Thumbnail(BaseModel):
    source: str
    width: int
    height: int


class Summary(BaseModel):
    """The part that we use of a reply from `/api/rest_v1/page/summary/`."""

    extract: str
    description: str | None = None
    thumbnail: Thumbnail | None = None


@dataclass(frozen=True)
class Content:
    media_type: str
    data: bytes


def summary_url(article_url: str, is_wikimedia: bool = True) -> str | None:
    """None when offline, and for a wiki not known to be Wikimedia's, which may be private."""
    if settings.offline():
        return None
    chosen = settings.SUMMARY_URL.read()
    if is_wikimedia and (host := wikimedia_host(article_url)):
        return chosen or f"https://{host}/api/rest_v1/page/summary/"
    # One server may hold both kinds of wiki, and the setting be meant for the other.
    return chosen if chosen and not wikimedia_host(chosen) else None


def address_of(summary_url: str, title: str) -> str | None:
    """Where one title's summary is. None if no article can have that title."""
    if not 0 < len(title) <= LONGEST_FULL_TITLE or RELATIVE_TITLE.search(title):
        return None
    return summary_url + quote(title.replace(" ", "_"), safe="", errors="replace")


def _expiry(_: object, summary: Summary | None, now: float) -> float:
    return now + (CACHE_SECONDS if summary else CACHE_SECONDS_IF_MISSING)


class Summaries:
    """One client for all of a server's wikis. Make it before the fork; it connects when asked."""

    def __init__(self) -> None:
        hosts = settings.PICTURE_HOSTS.read().split()
        self.picture_hosts = tuple(f"{host.rstrip('/')}/" for host in hosts)
        self._client = _client_if_possible()
        self._allowance = Allowance()
        self._free_fetches = threading.Semaphore(MAX_FETCHES)

        summaries: TLRUCache[object, Summary | None] = TLRUCache(
            CACHED_SUMMARIES, _expiry, time.monotonic
        )
        pictures: TTLCache[object, Content] = TTLCache(
            CACHED_PICTURE_BYTES, CACHE_SECONDS, getsizeof=lambda picture: len(picture.data) + 1000
        )
        self.summary = cached(summaries, lock=threading.Lock())(self._fetch_summary)
        self.picture = cached(pictures, lock=threading.Lock())(self._fetch_picture)

    def _fetch_summary(self, address: str, is_limited: bool = True) -> Summary | None:
        """None if there is no such article. A wiki's own service is not held to our allowance."""
        content = self._fetch(address, (urljoin(address, "/"),), is_limited)
        if content is None:
            return None
        try:
            summary = Summary.model_validate_json(content.data)
        except ValidationError as error:
            raise UnavailableError from error
        if len(summary.model_dump_json()) > MAX_SUMMARY_CHARACTERS:
            raise UnavailableError
        if summary.thumbnail and not summary.thumbnail.source.startswith(self.picture_hosts):
            summary.thumbnail = None
        return summary

    def _fetch_picture(self, url: str) -> Content:
        content = self._fetch(url, self.picture_hosts, is_limited=False)
        if content is None or content.media_type not in PICTURE_TYPES:
            raise UnavailableError
        return content

    def _fetch(self, url: str, hosts: tuple[str, ...], is_limited: bool) -> Content | None:
        """None for a 404. Only `hosts` are asked, wherever a redirect points."""
        if self._client is None:
            raise UnavailableError
        if not self._free_fetches.acquire(blocking=False):
            raise BusyError(math.ceil(TIMEOUT_SECONDS))
        deadline = time.monotonic() + TIMEOUT_SECONDS
        try:
            for _ in range(1 + MAX_REDIRECTS):
                if not url.startswith(hosts):
                    break
                if seconds := self._allowance.spend() if is_limited else self._allowance.pause():
                    raise BusyError(seconds)
                with self._client.stream("GET", url) as response:
                    if seconds := self._allowance.heed(response):
                        raise BusyError(seconds)
                    if response.next_request is None:
                        return _read(response, deadline)
                    url = str(response.next_request.url)
        except (httpx.HTTPError, httpx.InvalidURL, SOCKSError) as error:
            raise UnavailableError from error
        finally:
            self._free_fetches.release()
        raise UnavailableError


def _client_if_possible() -> httpx.Client | None:
    """Linking needs no network, so a proxy that cannot be used must not stop the server."""
    try:
        return None if settings.offline() else new_client(TIMEOUT_SECONDS)
    except ProxyError as error:
        log.warning("Wikipedia cannot be asked for summaries. %s", error)
        return None


def _read(response: httpx.Response, deadline: float) -> Content | None:
    if response.status_code == httpx.codes.NOT_FOUND:
        return None
    response.raise_for_status()
    data = bytearray()
    for chunk in response.iter_bytes():
        data += chunk
        if len(data) > MAX_REPLY_BYTES or time.monotonic() > deadline:
            raise UnavailableError
    return Content(response.headers.get("Content-Type", "").partition(";")[0], bytes(data))
