"""The senses that each term of a passage may have, and how common each is."""

from typing import NamedTuple

import numpy as np

from linkwise.arrays.kernel import Bools, Floats, Ints, kernel
from linkwise.knowledge.schema import ANY, NEWS
from linkwise.knowledge.statistics import Statistics
from linkwise.linking.clues import Clues, are_possible
from linkwise.linking.method import Method
from linkwise.linking.spot import CASE_PRIOR, Mentions
from linkwise.wiki.articles import Kind

# How many links a name of a topic counts as, by `schema.Naming`.
LINKS_BY_NAMING = np.array([0.0, 0.2, 0.7, 1.0, 0.5, 0.1, 0.05, 0.2])


class Senses(NamedTuple):
    """Ordered by term."""

    terms: Ints  # rows of the passage's terms
    topics: Ints
    namings: Ints
    commonness: Floats
    news_commonness: Floats
    links: Ints
    cased_links: Ints  # those written in the casing of the term


def find_senses(
    statistics: Statistics,
    method: Method,
    terms: Mentions,
    clues: Clues | None = None,
    asked_for: Ints | None = None,
) -> Senses:
    """Rare senses of seldom linked terms are skipped to save time, but for those `asked_for`."""
    found = statistics.senses(terms.anchors)
    # A link to a disambiguation page is an editor's slip, not a meaning.
    is_meaning = statistics.kinds(found.topics) != Kind.DISAMBIGUATION.value
    is_meaning |= method.links_trivia
    if clues and method.reads_names:
        is_meaning &= are_possible(statistics, clues, found)
    views = terms.casings.take(found.terms)
    commonness, in_news = _commonness(
        found.terms, found.linked, found.namings, views, is_meaning, method.smooths_counts
    )
    least = method.min_strength / (terms.link_probabilities + 1e-9)
    if asked_for is not None:
        least[asked_for] = 0
    least = np.maximum(least, max(method.min_commonness, 1e-9))
    rows = (commonness >= least.take(found.terms)).nonzero()[0]
    return Senses(
        terms=found.terms.take(rows),
        topics=found.topics.take(rows),
        namings=found.namings.take(rows),
        commonness=commonness.take(rows),
        news_commonness=in_news.take(rows),
        links=found.linked[rows, ANY],
        cased_links=found.linked[rows, views.take(rows)],
    )


@kernel
def _commonness(
    terms: Ints, linked: Ints, namings: Ints, views: Ints, is_meaning: Bools, smooths: bool
) -> tuple[Floats, Floats]:
    """In the term's casing, and in news. Where those have few links, all links fill in."""
    commonness, in_news = np.zeros(len(terms)), np.zeros(len(terms))
    for sense in range(len(terms)):
        prior = LINKS_BY_NAMING[min(max(namings[sense], 0), len(LINKS_BY_NAMING) - 1)]
        commonness[sense] = linked[sense, ANY] + prior * smooths
    _make_shares(commonness, terms, is_meaning)
    if smooths:
        for sense in range(len(terms)):
            commonness[sense] = linked[sense, views[sense]] + CASE_PRIOR * commonness[sense]
        _make_shares(commonness, terms, is_meaning)
    for sense in range(len(terms)):
        in_news[sense] = linked[sense, NEWS] + CASE_PRIOR * commonness[sense]
    _make_shares(in_news, terms, is_meaning)
    return commonness, in_news


@kernel
def _make_shares(weights: Floats, terms: Ints, counts: Bools) -> None:
    """Scale the weights of each term's senses to add up to 1."""
    first, total = 0, 0.0
    for sense in range(len(terms)):
        weights[sense] *= counts[sense]
        total += weights[sense]
        if sense + 1 == len(terms) or terms[sense + 1] != terms[sense]:
            for rival in range(first, sense + 1):
                weights[rival] /= max(total, 1e-9)
            first, total = sense + 1, 0.0
