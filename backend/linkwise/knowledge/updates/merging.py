"""Build a small knowledge base from some days' digests, and add it to a large one.

Every count is a number of articles, so the counts of different days simply add up.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path
from sqlite3 import Connection
from xml.sax.saxutils import escape

import numpy as np

from linkwise.knowledge import in_links, schema
from linkwise.knowledge.about import read_about
from linkwise.knowledge.arrays import NO_ANCHOR, Arrays
from linkwise.knowledge.build.mentions import count_in_digests
from linkwise.knowledge.build.pipeline import NoLinksError, build
from linkwise.knowledge.schema import LINKED, MENTIONED, Naming
from linkwise.wiki.articles import digest_items
from linkwise.wiki.digests import title_of
from linkwise.wiki.site import PORTAL, Site
from linkwise.wiki.wikitext import read_wikitext

SITE = Site("enwiki", "Wikipedia", "en", "https://en.wikipedia.org/wiki/")

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def has_links(wikitext: str) -> bool:
    return bool(read_wikitext(digest_items(wikitext), SITE).targets)


def add_digests(draft: Path, known: Arrays, digests: Mapping[date, str]) -> None:
    """Change `draft`, whose arrays are `known`. It must have counted none of these days."""
    dump, recent = draft.with_suffix(".digests.xml"), draft.with_suffix(".digests.sqlite")
    dump.write_text(_as_dump(digests), "utf-8")
    try:
        build([dump], recent, site=SITE, is_partial=True, in_one_process=True)
    except NoLinksError:
        return
    texts = [read_wikitext(digest_items(each), SITE).text for each in digests.values()]
    with schema.amend(draft) as database:
        about = read_about(database)
        database.execute("PRAGMA temp_store = MEMORY")
        database.execute("ATTACH ? AS recent", [str(recent)])
        topics = _add_topics(database, about.topics)
        anchors = _add_anchors(database, known, about.topics)
        _add_mentions(database, known, texts)
        _add_in_links(database)
        days = sorted([*about.digest_days, *map(date.isoformat, digests)])
        articles = about.articles + len(digests)
        schema.write_about(
            database,
            replace(about, digest_days=days, articles=articles, topics=topics, anchors=anchors),
        )
    recent.unlink()  # which lets its arrays go


def _as_dump(digests: Mapping[date, str]) -> str:
    pages = [
        f"<page><title>{title_of(day)}</title><ns>{PORTAL}</ns><revision>"
        f"<timestamp>{day}T00:00:00Z</timestamp><text>{escape(_NOT_IN_XML.sub(' ', text))}</text>"
        "</revision></page>"
        for day, text in digests.items()
    ]
    return "\n".join(["<mediawiki>", *pages, "</mediawiki>"])


def _add_topics(database: Connection, known: int) -> int:
    """Make `topic_ids`, from theirs to ours. Returns how many topics there are now."""
    database.executescript(
        f"""
        CREATE TEMP TABLE topic_ids (theirs INTEGER PRIMARY KEY, ours INTEGER);

        -- We may know one by its title, or by another spelling that the digests use for it.
        INSERT OR IGNORE INTO topic_ids SELECT * FROM (
            SELECT id, coalesce(
                (SELECT id FROM main.topics WHERE title = spelling),
                (SELECT topic FROM main.redirects WHERE title = spelling)) AS ours
            FROM (
                SELECT id, title AS spelling, 0 AS preference FROM recent.topics
                UNION ALL SELECT topic, title, 1 FROM recent.redirects
            ) ORDER BY preference
        ) WHERE ours IS NOT NULL;

        INSERT INTO topic_ids SELECT id, {known - 1} + row_number() OVER (ORDER BY id)
        FROM recent.topics WHERE id NOT IN (SELECT theirs FROM topic_ids);

        INSERT INTO main.topics SELECT ours, title, kind, has_page, NULL
        FROM recent.topics JOIN topic_ids ON theirs = id WHERE ours >= {known};

        INSERT OR IGNORE INTO main.redirects SELECT title, ours
        FROM recent.redirects JOIN topic_ids ON theirs = topic WHERE ours >= {known};
        """
    )
    return _count(database, "topics")


def _add_anchors(database: Connection, known: Arrays, known_topics: int) -> int:
    """Add the links of anchors and senses. Returns how many anchors there are now."""
    # A topic that we knew has its names already, and the digests cannot tell its title from a
    # redirect.
    database.execute(
        f"""CREATE TEMP TABLE added AS SELECT anchor, ours AS topic,
            max(CASE WHEN ours < {known_topics} THEN {Naming.NONE} ELSE naming END) AS naming,
            {_each("max({0}) AS {0}", LINKED)}
        FROM recent.senses JOIN topic_ids ON theirs = topic
        WHERE linked OR ours >= {known_topics} GROUP BY anchor, ours"""
    )
    rows = database.execute(
        "SELECT id, phrase FROM recent.anchors WHERE id IN (SELECT anchor FROM added)"
    ).fetchall()
    ours, first_new = known.find_anchors([phrase for _, phrase in rows]), len(known.anchor_counts)
    is_new = ours == NO_ANCHOR
    ours[is_new] = first_new + np.arange(is_new.sum())
    database.execute("CREATE TEMP TABLE anchor_ids (theirs INTEGER PRIMARY KEY, ours INTEGER)")
    database.executemany(
        "INSERT INTO anchor_ids VALUES (?, ?)",
        [(theirs, anchor) for (theirs, _), anchor in zip(rows, ours.tolist(), strict=True)],
    )
    adding = _each("{0} = {0} + excluded.{0}", LINKED)
    database.executescript(
        f"""
        INSERT INTO main.anchors SELECT ours, phrase, {", ".join(LINKED + MENTIONED)}
        FROM recent.anchors JOIN anchor_ids ON theirs = id WHERE true
        ON CONFLICT (id) DO UPDATE SET {adding};

        INSERT INTO main.senses SELECT ours, topic, naming, {", ".join(LINKED)}
        FROM added JOIN anchor_ids ON theirs = anchor WHERE true
        ON CONFLICT (anchor, topic) DO UPDATE SET {adding};
        """
    )
    return _count(database, "anchors")


def _add_mentions(database: Connection, known: Arrays, texts: Sequence[str]) -> None:
    """Of the anchors that we knew. The build has counted those of the new ones."""
    counts = count_in_digests(known.phrase_table, len(known.anchor_counts), texts)
    database.executemany(
        f"UPDATE main.anchors SET {_each('{0} = {0} + ?', MENTIONED)} WHERE id = ?",
        ((*counts[anchor].tolist(), anchor) for anchor in counts[:, 0].nonzero()[0].tolist()),
    )
    at_least = ", ".join(map("{0} = max({0}, {1})".format, MENTIONED, LINKED))
    database.execute(
        f"UPDATE main.anchors SET {at_least} WHERE id IN (SELECT ours FROM anchor_ids)"
    )


def _add_in_links(database: Connection) -> None:
    ids = np.array(database.execute("SELECT ours FROM topic_ids ORDER BY theirs").fetchall())[:, 0]
    topics, articles = in_links.decode(database.execute("SELECT * FROM recent.in_links").fetchall())
    before = database.execute(
        "SELECT * FROM main.in_links WHERE topic IN (SELECT ours FROM topic_ids)"
    ).fetchall()
    old_topics, old_articles = in_links.decode(before)
    pairs = np.union1d(old_topics << 32 | old_articles, ids[topics] << 32 | ids[articles])
    database.executemany(
        "REPLACE INTO main.in_links VALUES (?, ?)", in_links.encode(pairs >> 32, pairs % 2**32)
    )


def _each(form: str, columns: Sequence[str]) -> str:
    return ", ".join(map(form.format, columns))


def _count(database: Connection, table: str) -> int:
    return int(database.execute(f"SELECT max(id) + 1 FROM main.{table}").fetchone()[0])
