"""Stage 4: gather the phrases that name topics, and count their links."""

import re

from linkwise.knowledge.build.aliases import find_aliases
from linkwise.knowledge.build.staging import Staging, in_ranges, passes_over_links, value
from linkwise.knowledge.schema import LINKED, NEWS, Naming
from linkwise.text.phrases import phrase_keys
from linkwise.wiki.articles import QUALIFIER, Kind
from linkwise.wiki.site import Site

VOCABULARY_PAGES = 50_000
NAMES_AT_ONCE = 200_000

# A bit for each of the views that a link counts in; see `schema.VIEWS`.
_VIEW_BITS = f"1 | (1 << casing) | (is_news::TINYINT << {NEWS})"
_VIEW_COUNTS = ", ".join(
    f"sum((views >> {view}) & 1)::INT AS {column}" for view, column in enumerate(LINKED)
)
_COUNTS_OR_ZERO = ", ".join(f"coalesce({column}, 0) AS {column}" for column in LINKED)


def count_anchors(staging: Staging, site: Site) -> None:
    """Make `anchors`, numbered in the order of their phrases, and `senses`."""
    _key_names(staging, site)
    staging.execute(
        """
        -- The spelling used most stands for an anchor. DuckDB cannot spill a maximum of text to
        -- disk, so spellings are ranked by a number.
        CREATE TABLE spellings AS
        SELECT key, phrase, (sum(links)::HUGEINT << 64) + hash(phrase) AS rank FROM (
            SELECT key, phrase, links FROM wordings SEMI JOIN meanings USING (written)
            UNION ALL SELECT key, phrase, 1 FROM names
        ) WHERE key <> 0 GROUP BY key, phrase;
        DROP TABLE wordings; DROP TABLE meanings;

        CREATE TABLE phrases AS
        SELECT (row_number() OVER (ORDER BY phrase, key) - 1)::INT AS id, key, phrase FROM spellings
        SEMI JOIN (SELECT key, max(rank) AS rank FROM spellings GROUP BY key) USING (key, rank);
        DROP TABLE spellings;
        """
    )
    _count_uses(staging)
    staging.execute(
        f"""
        CREATE TABLE anchors AS
        SELECT id, phrase, {_COUNTS_OR_ZERO} FROM phrases LEFT JOIN key_counts USING (key);
        DROP TABLE phrases; DROP TABLE key_counts; DROP TABLE names;
        """
    )


def _count_uses(staging: Staging) -> None:
    """Make `senses` and `key_counts`, for a share of the keys at a time."""
    passes = passes_over_links(staging)
    for share in range(passes):
        add = "INSERT INTO {}" if share else "CREATE TABLE {} AS"
        is_due = f"key % {passes} = {share}"
        staging.execute(
            f"""
            CREATE TABLE uses AS SELECT key, topic, article, bit_or({_VIEW_BITS}) AS views
            FROM links WHERE key <> 0 AND {is_due} GROUP BY ALL;

            {add.format("key_counts")} SELECT key, {_VIEW_COUNTS}
            FROM (SELECT key, bit_or(views) AS views FROM uses GROUP BY key, article) GROUP BY key;

            {add.format("senses")} SELECT id AS anchor, counts.* EXCLUDE (key) FROM (
                SELECT key, topic, max(naming) AS naming, {_VIEW_COUNTS} FROM (
                    SELECT key, topic, {Naming.NONE} AS naming, views FROM uses
                    UNION ALL SELECT key, topic, naming, 0 FROM names
                    WHERE topic IS NOT NULL AND {is_due}
                ) GROUP BY key, topic
            ) AS counts JOIN (SELECT id, key FROM phrases WHERE {is_due}) USING (key);

            DROP TABLE uses;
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
        CREATE TABLE unkeyed AS SELECT row_number() OVER () - 1 AS name, * FROM (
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
    query = "SELECT name, phrase FROM unkeyed WHERE name >= $1 AND name < $2"
    count = value(staging, "SELECT count(*) FROM unkeyed")
    for chunk in in_ranges(staging, query, count, NAMES_AT_ONCE):
        keys = phrase_keys(chunk["phrase"].tolist())
        staging.register("chunk", {"name": chunk["name"], "key": keys})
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
