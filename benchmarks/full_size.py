"""Blow the starter up to the size of English Wikipedia, to time linking against it.

Every article becomes 150, so every count and every list of in-links grows 150 times, and made-up
topics and anchors fill the tables. Use the result with `annotate.py --kb`.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import click
import numpy as np

from linkwise.knowledge import in_links, schema, starter
from linkwise.knowledge.about import read_about

CLONES = 150
TOPICS, ANCHORS = 7_000_000, 25_000_000


def cloned_in_links(source: sqlite3.Connection) -> Iterator[tuple[int, bytes]]:
    rows = source.execute("SELECT * FROM in_links")
    while chunk := rows.fetchmany(1000):
        topics, articles = in_links.decode(chunk)
        clones = (articles[:, None] * CLONES + np.arange(CLONES)).ravel()
        yield from in_links.encode(topics.repeat(CLONES), clones)


@click.command()
@click.argument("path", type=click.Path(dir_okay=False, path_type=Path))
def main(path: Path) -> None:
    """Write the knowledge base to PATH, a new file. With its arrays it takes about 8 GB."""
    small = starter.unpack()
    with closing(schema.connect(small)) as source, schema.create(path) as database:
        about = read_about(source)
        linked, mentioned = (
            ", ".join(f"{column} * {CLONES}" for column in columns)
            for columns in (schema.LINKED, schema.MENTIONED)
        )

        def numbers(first: int, end: int) -> str:
            return f"""WITH RECURSIVE made(n) AS (
                SELECT {first} UNION ALL SELECT n + 1 FROM made WHERE n + 1 < {end})"""

        database.execute("ATTACH ? AS small", (str(small),))
        database.executescript(
            f"""
            INSERT INTO topics SELECT * FROM small.topics;
            INSERT INTO redirects SELECT * FROM small.redirects;
            INSERT INTO anchors SELECT id, phrase, {linked}, {mentioned} FROM small.anchors;
            INSERT INTO senses SELECT anchor, topic, naming, {linked} FROM small.senses;

            {numbers(about.topics, TOPICS)}
            INSERT INTO topics SELECT n, 'Made-up topic ' || n, 0, 1, NULL FROM made;

            -- Each carries on from a real phrase, so that look-ups go as deep as they would.
            {numbers(about.anchors, ANCHORS)}
            INSERT INTO anchors SELECT n, phrase || ' q' || n, 1, 0, 1, 0, 0, 2, 0, 2, 0, 0
            FROM made JOIN small.anchors AS real
                ON real.id = (n - {about.anchors}) * {about.anchors} / {ANCHORS};

            {numbers(about.anchors, ANCHORS)}
            INSERT INTO senses SELECT n, n % {TOPICS}, 0, 1, 0, 1, 0, 0 FROM made;
            DETACH small;
            """
        )
        schema.insert(database, "in_links", cloned_in_links(source))
        grown = replace(about, articles=about.articles * CLONES, topics=TOPICS, anchors=ANCHORS)
        schema.write_about(database, grown)


if __name__ == "__main__":
    main()
