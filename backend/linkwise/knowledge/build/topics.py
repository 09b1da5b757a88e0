"""Stage 2: follow redirects, decide what is a topic, and point every link at one."""

from linkwise.knowledge.build.staging import Staging, value
from linkwise.text.casing import LOWER
from linkwise.wiki.articles import Kind
from linkwise.wiki.site import ARTICLE, Site

LONGEST_REDIRECT_CHAIN = 8
# Large whole wikis have an article for more than this share of their links.
WHOLE_WIKI_COVERAGE = 0.9


def resolve_redirects(staging: Staging) -> None:
    """Make `pages`, one a title; `redirects`, to a final title or NULL; `targets`; `listed`."""
    staging.execute(
        f"""
        CREATE TABLE pages AS SELECT * EXCLUDE (paragraph) FROM raw_pages WHERE title <> ''
        QUALIFY row_number() OVER (PARTITION BY namespace, title ORDER BY saved DESC, checksum) = 1;

        CREATE VIEW articles AS FROM pages WHERE namespace = {ARTICLE} AND redirect IS NULL;

        CREATE TABLE redirects AS SELECT title, nullif(redirect, '') AS target FROM pages
        WHERE namespace = {ARTICLE} AND redirect IS NOT NULL;
        """
    )
    for _ in range(LONGEST_REDIRECT_CHAIN.bit_length()):  # each pass doubles the reach
        staging.execute(
            """UPDATE redirects SET target = next.target FROM redirects AS next
            WHERE redirects.target = next.title"""
        )
    staging.execute(
        f"""
        -- What still leads to a redirect is a loop.
        UPDATE redirects SET target = NULL WHERE target IN (SELECT title FROM redirects);

        CREATE TABLE targets AS
        SELECT if(redirects.title IS NULL, written, target) AS title, counts.*
        FROM (
            SELECT target AS written, count(*) AS links, countif(casing = {LOWER}) AS lower_case
            FROM raw_links SEMI JOIN articles USING (page) GROUP BY ALL
        ) AS counts LEFT JOIN redirects ON redirects.title = written;

        CREATE TABLE listed AS
        SELECT DISTINCT if(redirects.title IS NULL, listed_titles.title, target) AS title
        FROM listed_titles LEFT JOIN redirects USING (title)
        WHERE redirects.title IS NULL OR target IS NOT NULL;
        """
    )


def looks_partial(staging: Staging, site: Site, may_lack_parts: bool) -> bool:
    """Small whole wikis are full of red links too, but they hold their main page."""
    coverage = value(
        staging,
        """SELECT sum(links) FILTER (title IN (SELECT title FROM articles)) / sum(links)
        FROM targets""",
    )
    main_page = value(staging, "SELECT count(*) FROM pages WHERE title = ?", site.main_page)
    return (coverage or 0) < WHOLE_WIKI_COVERAGE and (may_lack_parts or not main_page)


def number_topics(staging: Staging, is_partial: bool) -> None:
    """Make `topics` and `links`. Articles with links come first, to keep in-links small."""
    staging.execute(
        f"""
        CREATE TABLE topics AS
        SELECT (row_number() OVER (ORDER BY coalesce(links, 0) = 0, title) - 1)::INT AS id,
            title, page, coalesce(kind, {Kind.ARTICLE}) AS kind,
            title IN (FROM listed) AS is_listed
        FROM (
            SELECT title FROM articles UNION FROM listed
            UNION SELECT title FROM targets WHERE {is_partial} AND title IS NOT NULL
            UNION SELECT target FROM redirects WHERE {is_partial} AND target IS NOT NULL
        ) LEFT JOIN articles USING (title);

        CREATE TABLE links AS
        SELECT source.id AS article, topic, start, stop, phrase, key, casing, follows_amount,
            source.kind = {Kind.DIGEST} AS is_news
        FROM raw_links
        JOIN topics AS source USING (page)
        JOIN (SELECT written, id AS topic FROM targets JOIN topics USING (title))
            ON written = target;

        DROP TABLE targets;
        """
    )
