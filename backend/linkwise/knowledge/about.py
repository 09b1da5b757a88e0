"""What a knowledge base says of itself, in its table `about`."""

import json
import sqlite3
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field, fields
from datetime import date
from typing import Any, get_origin

from linkwise.wiki.addresses import is_article_url, wikimedia_host
from linkwise.wiki.articles import Kind
from linkwise.wiki.digests import day_of


@dataclass(frozen=True)
class About:
    wiki: str
    name: str
    language: str
    article_url: str
    date: str  # of the newest revision in its dumps
    is_partial: bool
    has_category_tree: bool
    articles: int  # those with links: the population that every count is drawn from
    topics: int
    anchors: int
    sources: list[str]  # the names of its dumps and lists of titles
    digest_days: list[str] = field(default_factory=list)  # those that are counted, in order
    is_wikimedia: bool = False  # else no title of it may be sent to Wikimedia

    @property
    def names_until(self) -> str:
        """The last day whose names it can know. Of part of a wiki, only digests show that."""
        latest = self.digest_days[-1:]
        return latest[0] if latest and self.is_partial else max([self.date, *latest])

    @property
    def can_be_updated(self) -> bool:
        """The digests link to English Wikipedia's articles, which another wiki may lack."""
        return self.wiki == "enwiki"


def digest_days(titles: Iterable[str]) -> list[str]:
    return sorted({day.isoformat() for title in titles if (day := day_of(title))})


def about_rows(about: About) -> list[tuple[str, str]]:
    return [(key, json.dumps(value)) for key, value in sorted(asdict(about).items())]


def read_about(database: sqlite3.Connection) -> About:
    """As the newest version has it, whatever the file's."""
    rows = database.execute("SELECT key, value FROM about LIMIT ?", [len(fields(About)) + 1])
    facts = {key: json.loads(value) for key, value in rows.fetchall()}
    if database.execute("PRAGMA user_version").fetchone() == (1,):
        facts |= _added_in_version_2(database, checked_about(facts))
    return checked_about(facts)


def checked_about(facts: dict[str, Any]) -> About:
    about = About(**facts)
    for each in fields(About):
        value = getattr(about, each.name)
        if type(value) is not (get_origin(each.type) or each.type):
            raise ValueError(f"its {each.name} is of the wrong type")
        if each.type is int and not 0 < value < 2**31:
            raise ValueError(f"its count of {each.name} is out of range")
    if not all(isinstance(source, str) for source in about.sources):
        raise ValueError("its sources are of the wrong type")
    if any(date.fromisoformat(day).isoformat() != day for day in about.digest_days):
        raise ValueError("a day of its digests is malformed")
    if not is_article_url(about.article_url):
        raise ValueError("its site has no http or https address")
    return about


def _added_in_version_2(database: sqlite3.Connection, about: About) -> dict[str, Any]:
    # The articles with links have the lowest ids. The limit ends a search of damaged pages.
    digests = database.execute(
        f"""SELECT title FROM (
            SELECT * FROM topics WHERE title GLOB 'Portal:Current events?*'
            UNION ALL SELECT * FROM topics WHERE title GLOB 'Current events?*' LIMIT 100000
        ) WHERE kind = {Kind.DIGEST} AND id < {about.articles}"""
    )
    # Version 1 took an export that gave no address for Wikipedia's. What tells the two apart is
    # that Wikimedia names each dump after its wiki, as in enwiki-20260101-pages-articles.xml.
    is_named_so = all(name.startswith(f"{about.wiki}-") for name in about.sources)
    return {
        "digest_days": digest_days(title for (title,) in digests),
        "is_wikimedia": bool(wikimedia_host(about.article_url) and about.sources and is_named_so),
    }
