"""Other ways to say a title, by the habits of the wiki's own titles and links."""

from linkwise.knowledge.build.staging import Staging
from linkwise.knowledge.schema import Naming
from linkwise.text.casing import LOWER
from linkwise.wiki.articles import QUALIFIER, Kind

HABIT_TOPICS = 8  # that must show a habit
HABIT_SHARE = 0.2  # of the linked topics that could show it
WELL_LINKED = 12  # links, from which a topic may be a city or a maker that others are named after
KIND_TITLES = 12  # that end in a word, from which it says what kind of thing each is
MOST_OWNERS = 12  # of one short name; more, and it is a kind of thing, such as "Airport"
LINKS_FOR_INITIALS = 3

_NAME = r"\p{Lu}\pL+"


def find_aliases(staging: Staging) -> None:
    """Make `aliases`. One that `is_guess` is kept only if nothing else is written so."""
    staging.execute(
        rf"""
        CREATE TABLE bare AS
        SELECT id AS topic, regexp_replace(title, '{QUALIFIER.pattern}', '') AS title,
            coalesce(links, 0) AS links, coalesce(lower_case, 0) AS lower_case
        FROM topics LEFT JOIN (
            SELECT topic AS id, count(*) AS links, countif(casing = {LOWER}) AS lower_case
            FROM links GROUP BY ALL
        ) USING (id)
        WHERE kind = {Kind.ARTICLE} AND NOT regexp_matches(topics.title, '^\d');

        CREATE TABLE reworded AS SELECT DISTINCT topic, title, phrase, casing
        FROM wordings JOIN meanings USING (written) JOIN bare USING (topic)
        WHERE lower(phrase) <> lower(title);

        CREATE TABLE aliases (phrase TEXT, topic INT, naming INT, is_guess BOOL);
        """
    )
    for query in (
        _PLURALS,
        _BEFORE_COMMA,
        _LESS_LAST_WORD,
        _LESS_FIRST_WORD,
        _LESS_KIND,
        _LESS_ARTICLE,
        _LESS_OWNER,
        _LESS_MIDDLE_INITIAL,
        _INITIALS,
    ):
        staging.execute(f"INSERT INTO aliases {query}")
    staging.execute("DROP TABLE bare; DROP TABLE reworded")


# A noun's commonest other form, by its last two letters: "wars", "policies".
_PLURALS = rf"""
    WITH endings AS (
        SELECT title[-2:] AS ending, lower(phrase[length(title):]) AS inflected, count(*) AS topics
        FROM reworded
        WHERE casing = {LOWER} AND length(phrase) - length(title) BETWEEN 1 AND 2
            AND starts_with(lower(phrase), lower(title[:-2]))
            AND regexp_matches(phrase, '\pL{{4}}$')
        GROUP BY ending, inflected HAVING topics >= {HABIT_TOPICS}
        QUALIFY row_number() OVER (PARTITION BY ending ORDER BY topics DESC, inflected) = 1
    )
    SELECT coalesce(title[:-2] || inflected, title || usual), topic, {Naming.PLURAL}, FALSE
    FROM bare LEFT JOIN endings ON ending = title[-2:]
    JOIN (SELECT arg_max(inflected[2:], (topics, ending)) AS usual FROM endings) ON usual NOT NULL
    WHERE regexp_full_match(title, '\pL[\pL-]*( \p{{Ll}}{{4,}}){{1,2}}')
        OR (lower_case > links / 2 AND regexp_full_match(title, '[\pL-]+'))"""

# "Cairo, Nebraska" and "Tesla, Inc."
_BEFORE_COMMA = rf"""
    SELECT split_part(title, ', ', 1), topic, {Naming.ALIAS}, FALSE FROM bare
    WHERE regexp_full_match(title, '[^,]+, \p{{Lu}}[^,]*')"""


def _habitually_dropped(part: str) -> str:
    """Titles less a `part`, which is a pattern, where editors often leave those words out."""
    return rf"""
        SELECT phrase, topic, {Naming.ALIAS}, FALSE FROM (
            SELECT regexp_replace(title, '{part}', '') AS phrase, topic, links,
                regexp_extract(title, '{part}') AS part
            FROM bare WHERE ' ' IN title AND ',' NOT IN title
        ) LEFT JOIN (SELECT DISTINCT topic, phrase, 1 AS seen FROM reworded) USING (topic, phrase)
        WHERE regexp_matches(phrase, '^\p{{Lu}}..') WINDOW alike AS (PARTITION BY part)
        QUALIFY count(seen) OVER alike
            >= greatest({HABIT_TOPICS}, {HABIT_SHARE} * countif(links > 0) OVER alike)"""


# "Fulham F.C." and "HMS Beagle"
_LESS_LAST_WORD, _LESS_FIRST_WORD = map(_habitually_dropped, (" [^ ]+$", "^[^ ]+ "))

# "Anker Innovations", as other titles end so, and no other name of two words begins so.
_LESS_KIND = rf"""
    SELECT split_part(title, ' ', 1) AS phrase, topic, {Naming.ALIAS}, TRUE FROM bare
    WHERE regexp_full_match(title, '{_NAME} {_NAME}\.?')
    QUALIFY count(*) OVER (PARTITION BY split_part(title, ' ', 2)) >= {KIND_TITLES}
        AND count(*) OVER (PARTITION BY phrase) = 1"""

# "The Cisco Kid", as titles so often begin with that word.
_LESS_ARTICLE = rf"""
    SELECT title[length(opening) + 2:] AS phrase, topic, {Naming.ALIAS}, TRUE FROM bare
    JOIN (SELECT mode(split_part(title, ' ', 1)) AS opening FROM bare WHERE ' ' IN title)
        ON starts_with(title, opening || ' ')
    WHERE regexp_full_match(phrase, '\p{{Lu}}.* .*')"""

# "Boston Celtics" and "Volvo EX30"
_LESS_OWNER = rf"""
    SELECT title[length(owner) + 2:] AS phrase, topic, {Naming.PART}, FALSE FROM (
        SELECT topic, title,
            unnest([split_part(title, ' ', 1), regexp_extract(title, '^\S+ \S+')]) AS owner
        FROM bare WHERE regexp_full_match(title, '{_NAME}( [\p{{Lu}}\d][^ ,]*){{1,3}}')
    ) SEMI JOIN (
        SELECT split_part(title, ', ', 1) AS owner FROM bare
        WHERE links >= {WELL_LINKED} AND lower_case < links / 2
    ) USING (owner)
    WHERE regexp_matches(phrase, '\pL.')
    QUALIFY count(*) OVER (PARTITION BY phrase) <= {MOST_OWNERS}"""

# "Mary L. Trump"
_LESS_MIDDLE_INITIAL = rf"""
    SELECT regexp_replace(title, ' \pL\. ', ' '), topic, {Naming.ALIAS}, FALSE FROM bare
    WHERE regexp_full_match(title, '{_NAME} \p{{Lu}}\. {_NAME}')"""

# "Office for Budget Responsibility". The words are counted apart, as {2,5} makes a slow pattern.
_INITIALS = rf"""
    SELECT regexp_replace(title, '\P{{Lu}}', '', 'g') AS phrase, topic, {Naming.INITIALS}, FALSE
    FROM bare WHERE links >= {LINKS_FOR_INITIALS}
        AND regexp_full_match(title, '{_NAME}(( \p{{Ll}}{{2,3}}){{0,2}} {_NAME})+')
        AND len(regexp_extract_all(title, ' \p{{Lu}}')) BETWEEN 2 AND 5"""
