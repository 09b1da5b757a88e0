"""Stage 3: mark the topics that no reader wants linked, mostly from the wiki's own habits.

A mark bans a topic, and any pattern has some instances in a large wiki. So a rule asks for a share
of the evidence as well as an amount.
"""

import re
from contextlib import suppress

from babel import Locale, UnknownLocaleError

from linkwise.knowledge.build.staging import Staging, value
from linkwise.wiki.articles import Kind

HABIT_PAGES = 5  # that show a habit in titles
NAMESAKES = 2
SERIES_SIZE = 15  # titles that count on from each other
QUALIFIED_SERIES_SIZE = 100  # since many films and albums are named after a number
UNIT_SHARE = 0.5
UNIT_DOUBT = 3  # articles that are taken to link any topic with no amount before it

_QUALIFIER = r"regexp_extract(title, '\([^()]*\)$')"
_OPENING = r"regexp_extract(title, '^\S+ \p{Ll}+ ')"
_ENGLISH_NUMBER = r"AD \d+|\d+(0s)?( BCE?)?|[-−]?[\d,.]+s? \((number|year|decade)\)"
# Patterns of titles, with "#" for the number. No word of them is a name.
_COUNTING = r"#[^\p{Lu} ]*( [^\p{Lu} ]+)?( \(?\p{Lu}{2}E?\)?)?"  # "1980s", "4th century BC"
_YEAR_IN_FIELD = r"#\p{Ll}* \p{Ll}{1,3} [^\p{Lu} ]+"  # "1999 in music"


def mark_trivia(staging: Staging, language: str) -> None:
    # So far, `Kind.LIST` says only what shape a page has.
    staging.execute(f"UPDATE topics SET kind = {Kind.ARTICLE} WHERE kind = {Kind.LIST}")
    _mark_dates(staging, language)
    _mark_series(staging)
    _mark_disambiguations(staging)
    _mark_namesakes(staging)
    _mark_lists(staging)
    _mark_units(staging)


def _mark(staging: Staging, kind: Kind, condition: str, *parameters: object) -> None:
    staging.execute(
        f"UPDATE topics SET kind = {kind} WHERE kind = {Kind.ARTICLE} AND ({condition})", parameters
    )


def _mark_disambiguations(staging: Staging) -> None:
    """Also those with no page here: by English's qualifiers, or the one this wiki uses most."""
    _mark(
        staging,
        Kind.DISAMBIGUATION,
        f"""ends_with(title, ')') AND {_QUALIFIER} IN (
            SELECT unnest(['(disambiguation)', '(surname)', '(given name)']) UNION (
                SELECT {_QUALIFIER} AS qualifier FROM articles WHERE ends_with(title, ')')
                GROUP BY ALL
                HAVING count(*) >= {HABIT_PAGES} AND avg((kind = {Kind.DISAMBIGUATION})::INT) > 0.5
                ORDER BY count(*) DESC, qualifier LIMIT 1
            )
        )""",
    )


def _mark_namesakes(staging: Staging) -> None:
    """A listed title that nobody links, beside several qualified twins, is likely their index."""
    _mark(
        staging,
        Kind.DISAMBIGUATION,
        f"""is_listed AND page IS NULL AND title IN (
            SELECT rtrim(replace(title, {_QUALIFIER}, '')) AS bare FROM topics
            WHERE ends_with(title, ')') GROUP BY bare
            HAVING count(*) >= {NAMESAKES} AND NOT bool_or(kind = {Kind.DISAMBIGUATION})
        ) AND id NOT IN (SELECT topic FROM links)""",
    )


def _mark_lists(staging: Staging) -> None:
    """A page of prose is no list, whatever the pages that are titled like it may be."""
    _mark(staging, Kind.LIST, "starts_with(title, 'List of ') OR starts_with(title, 'Lists of ')")
    for opening in _list_openings(staging):
        _mark(
            staging,
            Kind.LIST,
            f"""starts_with(title, ?)
            AND title NOT IN (SELECT title FROM articles WHERE kind <> {Kind.LIST})""",
            opening,
        )


def _list_openings(staging: Staging) -> list[str]:
    """The first two words of titles whose pages are mostly lists, such as "Liste der".

    Pages named "Mayor of ..." are often tables too, but sentences speak of a mayor.
    """
    shaped = value(
        staging,
        f"""SELECT list(opening) FROM (
            SELECT {_OPENING} AS opening FROM articles
            WHERE opening NOT IN ('', 'List of ', 'Lists of ') GROUP BY ALL
            HAVING count(*) >= {HABIT_PAGES} AND avg((kind = {Kind.LIST})::INT) > 0.5
        )""",
    )
    if not shaped:
        return []
    spoken_of = staging.execute(
        f"""SELECT {_OPENING} AS opening FROM (SELECT written AS title, * FROM wordings)
        WHERE regexp_matches(title, ?) GROUP BY ALL
        HAVING sum(links) / 2 < sum(in_sentences)
            FILTER (starts_with(lower(phrase), lower(split_part(title, ' ', 1))))""",
        [f"^({'|'.join(map(re.escape, shaped))})"],
    ).fetchall()
    return sorted(set(shaped) - {opening for (opening,) in spoken_of})


def _mark_units(staging: Staging) -> None:
    """A unit's links mostly follow an amount: "12 [[kilometre]]s", but not "12 [[Avro Anson]]s"."""
    _mark(
        staging,
        Kind.UNIT,
        f"""id IN (
            SELECT topic FROM links SEMI JOIN (FROM links WHERE is_like_unit) USING (topic)
            GROUP BY topic
            HAVING count(DISTINCT article) FILTER (is_like_unit)
                >= {UNIT_SHARE} * (count(DISTINCT article) + {UNIT_DOUBT})
        )""",
    )


def _mark_dates(staging: Staging, language: str) -> None:
    """A date is made of numbers, a month and a weekday alone."""
    forms = [r"[-−]?(\pN+[\pP ]*)+", _ENGLISH_NUMBER]
    if calendar := _calendar_words(language):
        month, day = (rf"(({'|'.join(names)})[\pP ]*)" for names in calendar)
        numbers = r"(\pN+(\p{Ll}{1,2}\b)?[\pP ]*)*"
        forms += [f"{day}?{numbers}{month}{numbers}", day + numbers]
    _mark(staging, Kind.DATE, "regexp_full_match(title, ?)", "|".join(forms))


def _mark_series(staging: Staging) -> None:
    """Titles that count, by ones or tens. Those that only start with a number have wide gaps."""
    _mark(
        staging,
        Kind.DATE,
        rf"""id IN (
            WITH numbered AS MATERIALIZED (
                SELECT id, regexp_replace(title, '\pN+', '#', 'g') AS pattern,
                    try_cast(regexp_extract(title, '\d{{1,9}}') AS INT) AS number
                FROM topics WHERE regexp_matches(title, '^\pN')
            ), series AS (
                SELECT pattern, count(*) AS size, median(number) AS middle,
                    avg((number IS NULL OR EXISTS (
                        FROM numbered AS next WHERE next.pattern = this.pattern
                        AND next.number IN (this.number + 1, this.number + 10)
                    ))::INT) AS continued
                FROM numbered AS this
                WHERE regexp_full_match(pattern, $1) OR regexp_full_match(pattern, $2) GROUP BY ALL
            )
            SELECT id FROM numbered JOIN series USING (pattern)
            WHERE size >= if('(' IN pattern, {QUALIFIED_SERIES_SIZE}, {SERIES_SIZE})
                AND CASE WHEN regexp_full_match(pattern, $1) THEN continued >= 0.5
                    ELSE middle BETWEEN 1000 AND 2100 END
        )""",
        _COUNTING,
        _YEAR_IN_FIELD,
    )


def _calendar_words(language: str) -> list[list[str]]:
    """Patterns for the names of months, and of weekdays, from Unicode's locale data."""
    with suppress(UnknownLocaleError, ValueError):
        locale = Locale.parse(language, sep="-")
        return [
            [
                re.escape(spelling)
                for context in ("format", "stand-alone")
                for name in names[context]["wide"].values()
                for spelling in (name, name.capitalize())
            ]
            for names in (locale.months, locale.days)
        ]
    return []
