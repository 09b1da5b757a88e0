"""Check a whole knowledge base once, before its arrays are derived. It may be a stranger's."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import numpy as np

from linkwise.knowledge import schema
from linkwise.knowledge.about import read_about
from linkwise.system import sqlite_files
from linkwise.wiki.articles import Kind
from linkwise.wiki.site import LONGEST_FULL_TITLE

# What must hold in each row. SQLite stores any type in any column. `derive` checks the counts.
_TOPIC = "typeof(topic) = 'integer' AND topic BETWEEN 0 AND :topics - 1"
_TITLE = f"typeof(title) = 'text' AND length(title) BETWEEN 1 AND {LONGEST_FULL_TITLE}"
_RULES = {
    "topics": f"{_TITLE} AND kind BETWEEN 0 AND {max(Kind)}",
    "redirects": _TOPIC,
    "anchors": "typeof(phrase) = 'text'",
    "senses": "typeof(anchor) = 'integer' AND anchor BETWEEN 0 AND :anchors - 1",
    "in_links": "typeof(articles) = 'blob' AND length(articles) % 4 = 0",
    "categories": _TITLE,
    "first_paragraphs": "typeof(text) = 'text'",
    "articles": f"{_TOPIC} AND typeof(genre) = 'text' AND typeof(text) = 'text'",
    "page_facts": f"""{_TOPIC} AND typeof(description) IN ('text', 'null')
        AND typeof(page_id) IN ('integer', 'null') AND typeof(wikidata) IN ('integer', 'null')""",
    "listed_topics": _TOPIC,
}


def check_pages(path: Path) -> None:
    """Linking reads few of a file's pages, so damage to the others can go unnoticed for long."""
    with closing(schema.connect(path)) as database, schema.reporting_damage(path):
        sqlite_files.check_pages(database)


def check(path: Path) -> None:
    check_pages(path)  # first, as pages that are in a table many times over make it all but endless
    with closing(schema.connect(path)) as database, schema.reporting_damage(path):
        about = read_about(database)
        for table, count in (("topics", about.topics), ("anchors", about.anchors)):
            if database.execute(f"SELECT count(*) FROM {table}").fetchone() != (count,):
                raise ValueError(f"it does not have the {count} {table} that it should")
        for table, rule in _RULES.items():
            query = f"SELECT 1 FROM {table} WHERE ({rule}) IS NOT 1"
            if database.execute(
                query, {"topics": about.topics, "anchors": about.anchors}
            ).fetchone():
                raise ValueError(f"a row of its {table} is malformed")
        _check_articles(database, about.topics)


def _check_articles(database: sqlite3.Connection, topic_count: int) -> None:
    for text, links in database.execute("SELECT text, links FROM articles"):
        starts, ends, topics = rows = np.array(json.loads(links)).T
        if not (
            rows.dtype == np.int64
            and rows.ndim == 2
            and rows.min() >= 0
            and ((starts <= ends) & (ends <= len(text)) & (topics < topic_count)).all()
        ):
            raise ValueError("a link of one of its articles is out of range")
