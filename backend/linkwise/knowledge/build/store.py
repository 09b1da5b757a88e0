"""Stage 8: copy the finished tables into SQLite, each in the order of its key."""

import sqlite3
from collections.abc import Iterator
from concurrent.futures import Future
from typing import Any

import numpy as np

from linkwise.arrays.kernel import Ints
from linkwise.knowledge import in_links, schema
from linkwise.knowledge.build.examples import example_articles
from linkwise.knowledge.build.shards import Shards
from linkwise.knowledge.build.staging import Staging, in_ranges, passes_over_links, rows, value
from linkwise.system.progress import Report
from linkwise.wiki.leads import LONGEST_DESCRIPTION
from linkwise.wiki.page_props import DESCRIPTION, WIKIDATA

IDS_AT_ONCE = 500_000

_TOPICS = """SELECT id, title, kind, (page IS NOT NULL)::INT AS has_page, depth
    FROM topics LEFT JOIN (
        SELECT topic AS id, min(depth) + 1 AS depth FROM topic_categories
        JOIN depths USING (category) WHERE topic >= $1 AND topic < $2 GROUP BY ALL
    ) USING (id) WHERE id >= $1 AND id < $2 ORDER BY id"""
_SENSES = "FROM senses WHERE anchor >= $1 AND anchor < $2 ORDER BY anchor, topic"
_ANCHORS = "FROM anchors WHERE id >= $1 AND id < $2 ORDER BY id"
_IN_LINKS = """SELECT DISTINCT topic, article FROM links
    WHERE topic >= $1 AND topic < $2 AND topic <> article ORDER BY ALL"""
_OTHER_TABLES = {
    "redirects": """SELECT redirects.title, id FROM redirects
        JOIN topics ON topics.title = target ORDER BY 1""",
    "listed_topics": "SELECT id FROM topics WHERE is_listed AND page IS NULL ORDER BY id",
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
    for done, _ in enumerate(_write_tables(staging, mentions, shards, database), start=1):
        report("Writing tables", done, len(schema.TABLES) - 1)  # `about` is written already


def _write_tables(
    staging: Staging, mentions: Future[Ints], shards: Shards, database: sqlite3.Connection
) -> Iterator[None]:
    """Anchors come last, so that their mentions can be counted while the rest is written."""
    topics, anchors = (
        value(staging, f"SELECT count(*) FROM {table}") for table in ("topics", "anchors")
    )
    for pairs in in_ranges(staging, _IN_LINKS, topics, topics // passes_over_links(staging) + 1):
        schema.insert(database, "in_links", in_links.encode(pairs["topic"], pairs["article"]))
    yield
    schema.insert(database, "articles", example_articles(staging, shards))
    staging.execute("DROP TABLE links")  # the largest, whose room the file can now take
    yield
    for table, query in _OTHER_TABLES.items():
        schema.insert(database, table, rows(staging, query))
        yield
    for table, chunks in {
        "topics": in_ranges(staging, _TOPICS, topics, IDS_AT_ONCE),
        "senses": in_ranges(staging, _SENSES, anchors, IDS_AT_ONCE),
        "anchors": _with_mentions(in_ranges(staging, _ANCHORS, anchors, IDS_AT_ONCE), mentions),
    }.items():
        for columns in chunks:
            schema.insert_columns(database, table, columns)
        yield


def _with_mentions(
    chunks: Iterator[dict[str, Any]], mentions: Future[Ints]
) -> Iterator[dict[str, Any]]:
    for columns in chunks:
        counts = mentions.result()[columns["id"]].T
        for linked, mentioned, count in zip(schema.LINKED, schema.MENTIONED, counts, strict=True):
            columns[mentioned] = np.maximum(columns[linked], count)
        yield columns
