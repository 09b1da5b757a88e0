"""What the knowledge base says of each word by itself, for telling where names begin and end."""

from typing import NamedTuple

import numpy as np

from linkwise.arrays.kernel import Bools, Floats
from linkwise.arrays.ragged import take
from linkwise.knowledge.statistics import AnchorCounts, Statistics
from linkwise.linking.spot import Mentions
from linkwise.text.casing import CAPITALISED, LOWER, UPPER
from linkwise.text.tokens import CAPITAL, CASE_UNKNOWN, SMALL, Tokens
from linkwise.wiki.articles import Kind


class Words(NamedTuple):
    """A row for each token."""

    lower_shares: Floats  # how often the wiki writes it in lower case; 0 for an unknown word
    link_probabilities: Floats
    is_surname: Bools  # it mostly stands for a longer title that ends in it
    is_date: Bools


def lower_shares(counts: AnchorCounts) -> Floats:
    mentioned = counts.mentioned
    total = mentioned[:, LOWER] + mentioned[:, CAPITALISED] + mentioned[:, UPPER]
    return mentioned[:, LOWER] / (total + 0.5)


def describe_words(statistics: Statistics, tokens: Tokens, mentions: Mentions) -> Words:
    """A word that was left in lower case by choice is no part of a name, and is not looked up."""
    size = len(tokens.flags)
    may_be_name = tokens.flags & (CAPITAL | CASE_UNKNOWN) > 0
    words = Words((~may_be_name).astype(float), np.zeros(size), *np.zeros((2, size), bool))
    singles = take(
        mentions,
        ((mentions.firsts == mentions.lasts) & may_be_name[mentions.firsts]).nonzero()[0],
    )
    # Whatever "at" and "us" are, "AT" and "US" are not ordinary words, unless all is in capitals.
    may_be_ordinary = tokens.flags[singles.firsts] & (SMALL | CASE_UNKNOWN) > 0
    words.lower_shares[singles.firsts] = (
        lower_shares(statistics.anchor_counts(singles.anchors)) * may_be_ordinary
    )

    has_sense, topics = statistics.commonest_topics(singles.anchors)
    places, (offsets, title_words) = singles.firsts[has_sense], statistics.title_words
    title_starts, title_ends = offsets[topics], offsets[topics + 1]
    ends_title = title_words[title_ends - 1] == tokens.hashes[places].astype(np.uint32)
    words.link_probabilities[places] = singles.link_probabilities[has_sense]
    words.is_surname[places] = ends_title & (title_ends - title_starts > 1)
    words.is_date[places] = statistics.kinds(topics) == Kind.DATE.value
    return words
