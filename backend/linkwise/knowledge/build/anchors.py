"""Stage 4: gather the phrases that name topics, and count their links."""

import re

import numpy as np

from linkwise.knowledge.build.aliases import find_aliases
from linkwise.knowledge.build.staging import Staging, chunks
from linkwise.knowledge.schema import LINKED, NEWS, Naming
from linkwise.text.phrases import phrase_keys
from linkwise.wiki.articles import QUALIFIER, Kind
from linkwise.wiki.site import Site

VOCABULARY_PAGES = 50_000

# A bit for each of the views that a link counts in; see `schema.VIEWS`.
_VIEW_BITS = f"1 | (1 << casing) | (is_news::TINYINT << {NEWS})"
_VIEW_COUNTS = ", ".join(
    f"sum((views >> {view}) & 1)::INT AS {column}" for view, column in enumerate(LINKED)
)


def count_anchors(staging: Staging, site: Site) -> None:
    """Make `anchors`, numbered in the order of their phrases, and `senses`."""
    _key_names(staging, site)
    staging.execute(
        f"""
        CREATE TABLE uses AS SELECT key, topic, article, bit_or({_VIEW_BITS}) AS views
        FROM links WHERE key <> 0 GROUP BY ALL;

        -- The spelling used most stands for an anchor. DuckDB cannot spill a maximum of text to
        -- disk, so spellings are ranked by a number.
        CREATE TABLE spellings AS
        SELECT key, phrase, (count(*)::HUGEINT << 64) + hash(phrase) AS rank
        FROM (SELECT key, phrase FROM links UNION ALL SELECT key, phrase FROM names)
        WHERE key <> 0 GROUP BY key, phrase;

        CREATE TABLE anchors AS
        SELECT (row_number() OVER (ORDER BY phrase, key) - 1)::INT AS id, key, phrase,
            {", ".join(f"coalesce({column}, 0) AS {column}" for column in LINKED)}
        FROM (
            FROM spellings
            SEMI JOIN (SELECT key, max(rank) AS rank FROM spellings GROUP BY key) USING (key, rank)
        ) LEFT JOIN (
            SELECT key, {_VIEW_COUNTS}
            FROM (SELECT key, bit_or(views) AS views FROM uses GROUP BY key, article) GROUP BY key
        ) USING (key);

        CREATE TABLE senses AS
        SELECT id AS anchor, senses.* EXCLUDE (key) FROM (
            SELECT key, topic, max(naming) AS naming, {_VIEW_COUNTS} FROM (
                SELECT key, topic, {Naming.NONE} AS naming, views FROM uses
                UNION ALL SELECT key, topic, naming, 0 FROM names WHERE topic IS NOT NULL
            ) GROUP BY key, topic
        ) AS senses JOIN anchors USING (key);

        DROP TABLE uses; DROP TABLE spellings; DROP TABLE names;
        """
    )


def _key_names(staging: Staging, site: Site) -> None:
    """Make `names`: titles, redirects and aliases, and ordinary words, which name nothing.

    Counting the words shows later which capitalised words of a text are not names.
    """
    find_aliases(staging)
    # "HR:Leave (sick)" is called "Leave".
    prefixes = [f"^{re.escape(site.namespaces[number])}:" for number in site.content]
    staging.execute(
        rf"""
        CREATE TABLE unkeyed AS SELECT row_number() OVER () AS name, * FROM (
            SELECT regexp_replace(title, ?, '', 'g') AS phrase, topic,
                if(phrase = title, naming, {Naming.SHORT_TITLE}) AS naming, FALSE AS is_guess
            FROM (
                SELECT title, id AS topic, {Naming.TITLE} AS naming FROM topics
                WHERE kind <> {Kind.DIGEST}
                UNION ALL SELECT redirects.title, id, {Naming.REDIRECT}
                FROM redirects JOIN topics ON topics.title = target
            )
            UNION ALL FROM aliases
            UNION ALL SELECT word, NULL, NULL, FALSE FROM (
                SELECT unnest(string_split(paragraph, ' ')) AS word FROM raw_pages SEMI JOIN (
                    SELECT page FROM articles ORDER BY checksum, title LIMIT {VOCABULARY_PAGES}
                ) USING (page)
            ) GROUP BY word HAVING count(*) > 1 AND regexp_full_match(word, '\p{{Ll}}+')
        )
        """,
        ["|".join([*prefixes, QUALIFIER.pattern])],
    )
    staging.execute("CREATE TABLE keys (name BIGINT, key UBIGINT)")
    for chunk in chunks(staging, "SELECT name, phrase FROM unkeyed"):
        names, phrases = zip(*chunk, strict=True)
        staging.register("chunk", {"name": np.array(names), "key": phrase_keys(phrases)})
        staging.execute("INSERT INTO keys FROM chunk")
    staging.execute(
        f"""CREATE TABLE names AS SELECT key, phrase, topic, naming
        FROM unkeyed JOIN keys USING (name)
        WINDOW alike AS (PARTITION BY key)
        QUALIFY coalesce(naming, 0) <= {Naming.TITLE} OR (
            naming = min(naming) OVER (PARTITION BY key, topic)
            AND NOT (is_guess AND count(*) OVER alike > 1)
            AND NOT (naming = {Naming.INITIALS} AND bool_or(topic IS NULL) OVER alike)
        );
        DROP TABLE unkeyed; DROP TABLE keys; DROP TABLE aliases"""
    )
