"""One article is one topic. Part of a wiki lacks most redirects, so some are inferred.

Only a title that is known from links alone is merged. One with a page, or in a list, stays.
"""

from linkwise.knowledge.build.staging import Staging

SHORTEST_TITLE = 7  # shorter ones often differ by case alone, as "SOAP" and "Soap" do
HABIT = 3  # titles
USUALLY = 0.8  # the share of a title's links that shows it to be a common noun


def merge_spellings(staging: Staging) -> None:
    """Add a redirect from each other spelling of a title to its main one."""
    staging.execute(
        f"""
        CREATE MACRO spelling(title) AS hash(
            replace(replace(replace(replace(replace(
                lower(strip_accents(title)), '-', ' '), '–', ' '), '’', ''), '''', ''), '. ', ' ')
        );
        CREATE TABLE titles AS
        SELECT title, title AS written, spelling(title) AS spelling, bool_or(is_known) AS is_known,
            sum(links) AS links,
            coalesce(sum(lower_case) >= {USUALLY} * nullif(sum(links), 0), FALSE) AS is_noun,
            sum(lower_case) = 0 AND sum(links) > 1 AS is_name
        FROM (
            SELECT title, FALSE AS is_known, links, lower_case FROM targets
            UNION ALL SELECT title, TRUE, 0, 0 FROM articles
            UNION ALL SELECT title, TRUE, 0, 0 FROM listed
        ) WHERE length(title) >= {SHORTEST_TITLE} GROUP BY title
        """
    )
    # "Panama canal" is "Panama Canal". "Red Meat" is a name, so it is not the noun "Red meat".
    _merge(
        staging,
        """FROM titles AS one JOIN titles AS other USING (spelling)
        WHERE one.title < other.title AND NOT (one.is_name AND other.is_noun)""",
    )
    # "Belmarsh (HM Prison)" is "Belmarsh Prison", as that holds of several prisons.
    _merge(staging, _reworded(r"^(.*) \(.* (\pL+)\)$", r"\1 \2", HABIT))
    # It is also "HM Prison Belmarsh".
    _merge(staging, _reworded(r"^(.*) \((.*)\)$", r"\2 \1", 1))
    staging.execute("DROP TABLE titles")


def _reworded(pattern: str, wording: str, fewest: int) -> str:
    """Titles whose qualifier is a name or a year, since "Speed (film)" is not "Film speed"."""
    return rf"""FROM (
        SELECT *, spelling(regexp_replace(written, '{pattern}', '{wording}')) AS reworded
        FROM titles WHERE regexp_matches(written, '\([\p{{Lu}}\d][^(]*\)$')
    ) AS one JOIN titles AS other ON other.spelling = reworded
    WHERE one.title <> other.title AND NOT other.is_noun
    QUALIFY count(*) OVER (PARTITION BY other.title) = 1
        AND count(*) OVER (PARTITION BY split_part(one.written, '(', -1)) >= {fewest}"""


def _merge(staging: Staging, pairs: str) -> None:
    """Of the titles `one` and `other`, the one that is known wins, else the one linked more."""
    staging.execute(
        f"""
        CREATE TABLE merged AS
        SELECT loser.title, max(winner).title AS main, max(winner).known AS known FROM (
            SELECT least(one, other) AS loser, greatest(one, other) AS winner FROM (
                SELECT {{known: one.is_known, links: one.links, title: one.title}} AS one,
                    {{known: other.is_known, links: other.links, title: other.title}} AS other
                {pairs}
            )
        ) WHERE NOT loser.known GROUP BY loser.title;
        DELETE FROM merged WHERE main IN (SELECT title FROM merged);

        UPDATE targets SET title = main FROM merged WHERE targets.title = merged.title;
        UPDATE redirects SET target = main FROM merged WHERE target = merged.title;
        INSERT INTO redirects SELECT title, main FROM merged;
        -- A qualified title may yet lead to a third wording.
        DELETE FROM titles WHERE title IN (SELECT title FROM merged) AND NOT ends_with(title, ')');
        UPDATE titles SET title = main, is_known = known
        FROM merged WHERE titles.title = merged.title;
        DROP TABLE merged;
        """
    )
