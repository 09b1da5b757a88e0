"""Read a knowledge base."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path
from threading import Lock
from typing import Any, NamedTuple

import numpy as np

from linkwise.arrays.kernel import Ints
from linkwise.errors import LinkwiseError
from linkwise.knowledge import in_links, locations, schema, starter
from linkwise.knowledge.about import read_about
from linkwise.knowledge.arrays import NO_ANCHOR, load_arrays
from linkwise.knowledge.statistics import Statistics
from linkwise.wiki.articles import QUALIFIER
from linkwise.wiki.site import title_in_url
from linkwise.wiki.titles import capitalized, normalize_title

MANY_TOPICS = 1000  # other threads wait for a query, so of so many, repeats are asked for once
_LAST_CHARACTER = chr(0x10FFFF)


class UnknownTopicError(LinkwiseError, LookupError):
    """A title or a term that the knowledge base does not have."""


class Article(NamedTuple):
    """One of the articles that the build set aside."""

    topic: int
    genre: str
    text: str
    links: list[tuple[int, int, int]]  # start, end and topic


class PageFacts(NamedTuple):
    """Each is None where it is not known."""

    page_id: int | None = None
    wikidata: str | None = None  # such as "Q42"
    description: str | None = None


class KnowledgeBase:
    """Topics are numbers, which hold within one knowledge base only. Threads may share it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.is_starter = path == starter.unpacked_path()
        self._database, self._lock = schema.connect(path), Lock()
        with schema.reporting_damage(path):
            self.about = read_about(self._database)
        arrays = load_arrays(path)
        self.statistics = Statistics(arrays, self.about.articles, self.about.has_category_tree)

    @classmethod
    def load(cls, path: Path | str | None = None) -> "KnowledgeBase":
        """Open a file or a named wiki, else LINKWISE_KB, else the last built, else the starter."""
        found = locations.chosen(path) or starter.unpack()
        if not found.is_file():
            names = ", ".join(locations.name_of(each.path) for each in locations.installed())
            raise LinkwiseError(
                f"There is no knowledge base at {found}, and none of that name. You have: {names}. "
                "`linkwise build` makes one."
            )
        return cls(found)

    def __reduce__(self) -> tuple[object, ...]:
        """Another process opens the file for itself."""
        return type(self), (self.path.absolute(),)

    def close(self) -> None:
        """Let go of the file, which Windows cannot rename while it is open."""
        self._database.close()

    def find(self, title: str) -> int | None:
        """The topic of a title or redirect, written as in a link or in an address."""
        return self.find_all([title])[0]

    def require(self, title: str) -> int:
        [topic] = self.find_meant([title])
        if topic is None:
            raise UnknownTopicError(f"The knowledge base has no topic titled {title!r}.")
        return topic

    def find_all(self, titles: Iterable[str]) -> list[int | None]:
        lookups = [
            f"(SELECT {column} FROM {table} WHERE title = json_extract(value, '$[{spelling}]'))"
            for spelling in (0, 1)
            for column, table in (("id", "topics"), ("topic", "redirects"))
        ]
        spellings = json.dumps([(each, capitalized(each)) for each in map(normalize_title, titles)])
        return self._column(f"SELECT coalesce({', '.join(lookups)}) FROM json_each(?)", spellings)

    def find_meant(self, titles: Sequence[str]) -> list[int | None]:
        """For titles that a person typed: case counts only where it tells two topics apart."""
        found, has_page = self.find_all(titles), self.statistics.arrays.topic_has_page
        # In part of a wiki, "suez canal" finds "Suez canal", a redirect that was never read.
        unsure = {
            title
            for title, topic in zip(titles, found, strict=True)
            if topic is None or (title.islower() and not has_page[topic])
        }
        meant = self._find_in_any_case(list(unsure)) if unsure else {}
        return [meant.get(title, topic) for title, topic in zip(titles, found, strict=True)]

    def _find_in_any_case(self, titles: list[str]) -> dict[str, int]:
        """The index of titles heeds case, but every title is an anchor too, and anchors do not."""
        wanted = [normalize_title(title).casefold() for title in titles]
        anchors = self.statistics.arrays.find_anchors([QUALIFIER.sub("", each) for each in wanted])
        places = np.flatnonzero(anchors != NO_ANCHOR)
        senses = self.statistics.senses(anchors[places])
        is_name = senses.namings != schema.Naming.NONE
        topics = senses.topics[is_name].tolist()
        titled, redirected = defaultdict(list), defaultdict(list)
        for place, topic, naming, title in zip(
            places[senses.terms[is_name]].tolist(),
            topics,
            senses.namings[is_name].tolist(),
            self.titles(topics),
            strict=True,
        ):
            if title.casefold() == wanted[place]:
                titled[titles[place]].append(topic)
            elif naming == schema.Naming.REDIRECT and not QUALIFIER.search(wanted[place]):
                redirected[titles[place]].append(topic)
        arrays = self.statistics.arrays
        counts, has_page = arrays.in_link_counts, arrays.topic_has_page
        for twins in titled.values():  # one with no page is likely a redirect to the best known
            most = counts[twins].max()
            twins[:] = [topic for topic in twins if has_page[topic] or counts[topic] == most]
        return {title: only[0] for title, only in (redirected | titled).items() if len(only) == 1}

    def find_known(self, titles: Collection[str]) -> set[int]:
        """The topics that are meant by those titles that have one."""
        found = self.find_meant(list(titles)) if titles else []
        return {topic for topic in found if topic is not None}

    def starting_with(self, prefix: str) -> Ints:
        """The topics whose titles start so, in any case."""
        if not prefix.isprintable():
            return np.empty(0, np.int64)
        matching = "FROM topics WHERE title >= ?1 AND title < ?1 || ?2"
        # The index heeds case, so follow each spelling for as long as some title has it.
        spellings = [""]
        for letter in prefix:
            spellings = [
                spelling + form
                for spelling in spellings
                for form in {letter, letter.lower(), letter.upper()}
                if self._rows(f"SELECT 1 {matching} LIMIT 1", spelling + form, _LAST_CHARACTER)
            ]
        # As one string, since a short prefix matches too many rows to fetch one by one.
        query = f"SELECT group_concat(id) {matching}"
        lists = [self._column(query, spelling, _LAST_CHARACTER)[0] for spelling in spellings]
        return np.fromstring(",".join(lists), np.int64, sep=",")

    def title(self, topic: int) -> str:
        return self.titles([topic])[0]

    def titles(self, topics: list[int]) -> list[str]:
        query = "SELECT (SELECT title FROM topics WHERE id = value) FROM json_each(?)"
        return self._column(query, json.dumps(topics))

    def titles_and_ids(self, topics: list[int]) -> list[tuple[str, int | None, str | None]]:
        """With the page id and the Wikidata id. It is one query, as every text needs it."""
        query = """SELECT title, page_id, 'Q' || wikidata FROM json_each(?)
            LEFT JOIN topics ON topics.id = value LEFT JOIN page_facts ON topic = value"""
        if len(topics) < MANY_TOPICS:
            return self._rows(query, str(topics))
        distinct = list(set(topics))
        found = dict(zip(distinct, self._rows(query, str(distinct)), strict=True))
        return [found[topic] for topic in topics]

    def page_facts(self, topics: list[int]) -> list[PageFacts]:
        query = """SELECT page_id, 'Q' || wikidata, description
            FROM json_each(?) LEFT JOIN page_facts ON topic = value ORDER BY key"""
        return list(map(PageFacts._make, self._rows(query, json.dumps(topics))))

    def phrases(self, anchors: list[int]) -> list[str]:
        query = "SELECT (SELECT phrase FROM anchors WHERE id = value) FROM json_each(?)"
        return self._column(query, json.dumps(anchors))

    def in_links(self, topic: int) -> Ints:
        """All the articles that link to a topic, in order. Linking reads only a sample."""
        rows = self._rows("SELECT topic, articles FROM in_links WHERE topic = ?", topic)
        _, articles = in_links.decode(rows)
        return articles[articles < len(self.statistics.arrays.topic_kinds)]

    def url(self, title: str) -> str:
        return self.about.article_url + title_in_url(title)

    def first_paragraph(self, topic: int) -> str | None:
        return next(
            iter(self._column("SELECT text FROM first_paragraphs WHERE topic = ?", topic)), None
        )

    def categories(self, topic: int) -> list[str]:
        query = (
            "SELECT title FROM topic_categories JOIN categories ON id = category WHERE topic = ?"
        )
        return self._column(query, topic)

    def articles(self) -> list[Article]:
        rows = self._rows("SELECT topic, genre, text, links FROM articles ORDER BY topic")
        return [
            Article(topic, genre, text, json.loads(links)) for topic, genre, text, links in rows
        ]

    def _column(self, query: str, *parameters: object) -> list[Any]:
        return [value for (value,) in self._rows(query, *parameters)]

    def _rows(self, query: str, *parameters: object) -> list[Any]:
        with self._lock, schema.reporting_damage(self.path):
            return self._database.execute(query, parameters).fetchall()
