"""What the knowledge base says of each word by itself, for telling where names begin and end."""

from typing import NamedTuple

import numpy as np

from linkwise.arrays.kernel import Bools, Floats, Hashes, Ints, kernel
from linkwise.arrays.ragged import Ragged
from linkwise.knowledge.schema import ANY
from linkwise.knowledge.statistics import Statistics
from linkwise.linking.spot import Mentions
from linkwise.text.casing import CAPITALISED, LOWER, UPPER
from linkwise.text.tokens import CAPITAL, CASE_UNKNOWN, SMALL, Tokens
from linkwise.wiki.articles import Kind

ORDINARY_WORD = 0.25  # the share of uses in lower case from which a word is not a name

_MAY_BE_NAME, _DATE = CAPITAL | CASE_UNKNOWN, Kind.DATE.value


class Words(NamedTuple):
    """A row for each token."""

    lower_shares: Floats  # how often the wiki writes it in lower case; 0 for an unknown word
    link_probabilities: Floats
    is_surname: Bools  # it mostly stands for a longer title that ends in it
    is_date: Bools
    mention_shares: Floats  # the log of the share of articles that use it
    roles: Ints  # see `title_habits`


def describe_words(statistics: Statistics, tokens: Tokens, phrases: Mentions) -> Words:
    singles = (phrases.firsts == phrases.lasts).nonzero()[0]
    places, anchors = phrases.firsts[singles], phrases.anchors[singles]
    mentioned = statistics.anchor_counts(anchors).mentioned
    lower_shares, shares = _usage(tokens.flags, places, mentioned, statistics.articles)

    # A word that was left in lower case by choice is no part of a name, and is not looked up.
    singles = singles[tokens.flags[places] & _MAY_BE_NAME > 0]
    singles = singles[statistics.has_senses(phrases.anchors[singles])]
    topics = statistics.commonest_topics(phrases.anchors[singles])
    link_probabilities, is_surname, is_date = _meanings(
        tokens.hashes,
        phrases.firsts[singles],
        phrases.link_probabilities[singles],
        topics,
        statistics.kinds(topics),
        statistics.title_words,
    )
    roles = statistics.word_roles(tokens.hashes)
    return Words(lower_shares, link_probabilities, is_surname, is_date, shares, roles)


@kernel
def lower_share(mentioned: Ints, row: int) -> float:
    total = mentioned[row, LOWER] + mentioned[row, CAPITALISED] + mentioned[row, UPPER]
    return float(mentioned[row, LOWER] / (total + 0.5))


@kernel
def log_share(count: float, articles: int) -> float:
    """A share holds at any size of knowledge base, as a count does not."""
    return float(np.log((count + 0.5) / articles))


@kernel
def _usage(flags: Ints, places: Ints, mentioned: Ints, articles: int) -> tuple[Floats, Floats]:
    lower_shares, shares = np.empty(len(flags)), np.empty(len(flags))
    unknown = log_share(0.0, articles)
    for token in range(len(flags)):
        lower_shares[token], shares[token] = flags[token] & _MAY_BE_NAME == 0, unknown
    for row, token in enumerate(places):
        shares[token] = log_share(mentioned[row, ANY], articles)
        # Whatever "at" and "us" are, "AT" and "US" are not ordinary, unless all is in capitals.
        if flags[token] & _MAY_BE_NAME and flags[token] & (SMALL | CASE_UNKNOWN):
            lower_shares[token] = lower_share(mentioned, row)
    return lower_shares, shares


@kernel
def _meanings(
    hashes: Hashes, places: Ints, chances: Floats, topics: Ints, kinds: Ints, titles: Ragged
) -> tuple[Floats, Bools, Bools]:
    link_probabilities = np.zeros(len(hashes))
    is_surname, is_date = np.zeros(len(hashes), np.bool_), np.zeros(len(hashes), np.bool_)
    for row, token in enumerate(places):
        start, end = titles.offsets[topics[row]], titles.offsets[topics[row] + 1]
        link_probabilities[token], is_date[token] = chances[row], kinds[row] == _DATE
        is_surname[token] = end - start > 1 and titles.values[end - 1] == np.uint32(hashes[token])
    return link_probabilities, is_surname, is_date
