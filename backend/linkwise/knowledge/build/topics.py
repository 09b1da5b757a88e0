"""Stage 2: follow redirects, decide what is a topic, and point every link at one."""

from linkwise.knowledge.build.staging import Staging, value
from linkwise.text.casing import LOWER
from linkwise.wiki.articles import Kind
from linkwise.wiki.site import ARTICLE, Site

LONGEST_REDIRECT_CHAIN = 8
# Large whole wikis have an article for more than this share of their links.
WHOLE_WIKI_COVERAGE = 0.9


def resolve_redirects(staging: Staging) -> None:
    """Make `pages`, one a title; `redirects`, to a final title or NULL; `targets`; `listed`.

    Also `wordings`, which holds each way to write a link once, so that `links` needs no text.
    """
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

        CREATE TABLE wordings AS
        SELECT target AS written, phrase, key, casing, count(*)::INT AS links,
            countif(NOT opens_item)::INT AS in_sentences
        FROM raw_links SEMI JOIN articles USING (page) GROUP BY ALL;

        CREATE TABLE targets AS
        SELECT if(redirects.title IS NULL, written, target) AS title, counts.*
        FROM (
            SELECT written, sum(links)::INT AS links,
                sum(links * (casing = {LOWER})::INT)::INT AS lower_case
            FROM wordings GROUP BY ALL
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
    """Make `topics`, `links` and `meanings`. Articles with links come first, for small in-links."""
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

        CREATE TABLE meanings AS SELECT written, id AS topic FROM targets JOIN topics USING (title);
        DROP TABLE targets; DROP TABLE listed; DROP TABLE listed_titles;

        CREATE TABLE links AS
        SELECT source.id AS article, topic, start, stop, key, casing,
            follows_amount AND (casing = {LOWER} OR ' ' NOT IN phrase) AS is_like_unit,
            source.kind = {Kind.DIGEST} AS is_news
        FROM raw_links JOIN topics AS source USING (page) JOIN meanings ON written = target;
        """
    )
