"""Fetch the wikitext of "Current events" days from Wikipedia's Action API."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from datetime import date
from functools import partial

import httpx
from pydantic import AliasPath, BaseModel, Field, ValidationError

from linkwise import settings
from linkwise.errors import LinkwiseError
from linkwise.wiki.digests import title_of
from linkwise.wiki.download import Downloader
from linkwise.wiki.wikimedia import Allowance

TITLES_A_REQUEST = 50  # the API's limit
QUERY = {
    "action": "query",
    "prop": "revisions",
    "rvprop": "content",
    "rvslots": "main",
    "format": "json",
    "formatversion": "2",
    "maxlag": "5",  # as Wikimedia asks of programs that can wait: refuse us while it is busy
}


class _Revision(BaseModel):
    content: str = Field("", validation_alias=AliasPath("slots", "main", "content"))  # or hidden


class _Page(BaseModel):
    title: str
    revisions: list[_Revision] = []  # none if it is missing, or comes in a later reply


class _Pages(BaseModel):
    pages: list[_Page]


class _Error(BaseModel):
    code: str
    info: str = ""


class _Reply(BaseModel):
    query: _Pages | None = None
    error: _Error | None = None
    continuation: dict[str, str] = Field({}, alias="continue")


def fetch_days(days: Sequence[date], warn: Callable[[str], None]) -> Iterator[tuple[date, str]]:
    """Those of the days that have a page. `warn` hears of delays."""
    url, allowance = settings.API_URL.read(), Allowance()
    with closing(Downloader(warn)) as downloader:
        for first in range(0, len(days), TITLES_A_REQUEST):
            wanted = {title_of(day): day for day in days[first : first + TITLES_A_REQUEST]}
            query, continuation = QUERY | {"titles": "|".join(wanted)}, dict[str, str]()
            for _ in range(TITLES_A_REQUEST):  # each reply brings at least one page
                ask = partial(_ask, downloader.client, allowance, url, query | continuation)
                pages, continuation = downloader.retry(url, ask)
                for page in pages:
                    if page.revisions and page.title in wanted:
                        yield wanted[page.title], page.revisions[0].content
                if not continuation:
                    break


def _ask(
    client: httpx.Client, allowance: Allowance, url: str, query: dict[str, str]
) -> tuple[list[_Page], dict[str, str]]:
    allowance.wait()
    response = client.get(url, params=query).raise_for_status()
    try:
        reply = _Reply.model_validate_json(response.content)
    except ValidationError:
        reply = _Reply.model_validate({})
    if reply.error and reply.error.code == "maxlag":  # with status 200, and a Retry-After
        response.status_code = httpx.codes.SERVICE_UNAVAILABLE
        response.raise_for_status()
    if reply.error:
        raise LinkwiseError(f"{url} refused the request: {reply.error.info or reply.error.code}")
    if not reply.query:
        raise LinkwiseError(
            f"{url} did not answer as Wikipedia's API does. Check {settings.API_URL.name}, and "
            "that this network needs no sign-in."
        )
    return reply.query.pages, reply.continuation
