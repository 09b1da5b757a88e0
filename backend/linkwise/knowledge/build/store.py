"""Stage 8: copy the finished tables into SQLite, each in the order of its key."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future
from typing import Any

import numpy as np

from linkwise.arrays.kernel import Ints
from linkwise.knowledge import in_links, schema
from linkwise.knowledge.build.examples import example_articles
from linkwise.knowledge.build.shards import Shards
from linkwise.knowledge.build.staging import Staging, rows, value
from linkwise.system.progress import Report
from linkwise.wiki.leads import LONGEST_DESCRIPTION
from linkwise.wiki.page_props import DESCRIPTION, WIKIDATA

LINKS_AT_ONCE = 20_000_000

_QUERIES = {
    "topics": """SELECT id, title, kind, (page IS NOT NULL)::INT, depth FROM topics LEFT JOIN (
        SELECT topic AS id, min(depth) + 1 AS depth FROM topic_categories
        JOIN depths USING (category) GROUP BY ALL) USING (id) ORDER BY id""",
    "redirects": """SELECT redirects.title, id FROM redirects
        JOIN topics ON topics.title = target ORDER BY 1""",
    "listed_topics": "SELECT id FROM topics WHERE is_listed AND page IS NULL ORDER BY id",
    "senses": "FROM senses ORDER BY anchor, topic",
    "categories": """SELECT id, title, depth FROM categories
        LEFT JOIN depths ON category = id ORDER BY id""",
    "topic_categories": "FROM topic_categories ORDER BY ALL",
    "first_paragraphs": """SELECT id, paragraph FROM raw_pages JOIN topics USING (page)
        WHERE paragraph <> '' ORDER BY id""",
    "page_facts": f"""SELECT id, page_id, wikidata, coalesce(described, nullif(description, ''))
        FROM (SELECT id, page FROM topics) JOIN pages USING (page)
        LEFT JOIN (
            SELECT page_id, try_cast(value[2:] AS BIGINT) AS wikidata FROM page_props
            WHERE name = '{WIKIDATA}'
        ) USING (page_id)
        LEFT JOIN (
            SELECT page_id, nullif(value[:{LONGEST_DESCRIPTION}], '') AS described FROM page_props
            WHERE name = '{DESCRIPTION}'
        ) USING (page_id)
        WHERE page_id IS NOT NULL OR description <> ''
        QUALIFY row_number() OVER (PARTITION BY id ORDER BY wikidata, described) = 1 ORDER BY id""",
}


def store(
    staging: Staging,
    mentions: Future[Ints],
    shards: Shards,
    database: sqlite3.Connection,
    report: Report,
) -> None:
    """Anchors come last, so that their mentions can be counted while the rest is written."""
    tables: dict[str, Iterable[Sequence[Any]]] = {
        **{table: rows(staging, query) for table, query in _QUERIES.items()},
        "in_links": _in_links(staging),
        "articles": example_articles(staging, shards),
        "anchors": _anchors(staging, mentions),
    }
    for done, (table, content) in enumerate(tables.items(), start=1):
        schema.insert(database, table, content)
        report("Writing tables", done, len(tables))


def _anchors(staging: Staging, mentions: Future[Ints]) -> Iterator[tuple[Any, ...]]:
    counts = mentions.result()
    columns = dict(zip(schema.MENTIONED, np.ascontiguousarray(counts.T), strict=True))
    staging.register("counted", {"id": np.arange(len(counts)), **columns})
    staging.execute("CREATE TABLE mentions AS FROM counted")
    mentioned = map("greatest({}, {})".format, schema.LINKED, schema.MENTIONED)
    yield from rows(
        staging,
        f"""SELECT id, phrase, {", ".join([*schema.LINKED, *mentioned])}
        FROM anchors JOIN mentions USING (id) ORDER BY id""",
    )


def _in_links(staging: Staging) -> Iterator[tuple[int, bytes]]:
    topics = value(staging, "SELECT count(*) FROM topics")
    passes = value(staging, "SELECT count(*) FROM links") // LINKS_AT_ONCE + 1
    step = topics // passes + 1
    for first in range(0, topics, step):
        pairs = staging.execute(
            f"""SELECT DISTINCT topic, article FROM links
            WHERE topic >= {first} AND topic < {first + step} AND topic <> article ORDER BY ALL"""
        ).fetchnumpy()
        yield from in_links.encode(pairs["topic"], pairs["article"])
