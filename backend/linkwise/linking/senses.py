"""The senses that each term of a passage may have, and how common each is."""

from typing import NamedTuple

import numpy as np

from linkwise.arrays.kernel import Bools, Floats, Ints, kernel
from linkwise.arrays.ragged import distinct, take
from linkwise.knowledge.schema import ANY, NEWS
from linkwise.knowledge.statistics import Statistics
from linkwise.linking.method import Method
from linkwise.linking.spot import CASE_PRIOR, Mentions
from linkwise.wiki.articles import Kind

# How many links a name of a topic counts as, by `schema.Naming`.
NAMING_PRIOR = np.array([0.0, 0.2, 0.7, 1.0])
_CASINGS = 4


class Senses(NamedTuple):
    """Ordered by term. A term is an anchor in one casing, and has one meaning in a passage."""

    terms: Ints
    topics: Ints
    namings: Ints
    commonness: Floats
    news_commonness: Floats
    links: Ints
    cased_links: Ints  # those written in the casing of the term


def group_terms(mentions: Mentions) -> tuple[Mentions, Ints]:
    """One mention of each term, and the term of each mention."""
    examples, terms = distinct(mentions.anchors * _CASINGS + mentions.casings)
    return take(mentions, examples), terms


def find_senses(statistics: Statistics, method: Method, terms: Mentions, asked_for: Ints) -> Senses:
    """Most senses are rare ones of phrases that are seldom linked, and not worth the time."""
    found = statistics.senses(terms.anchors)
    # A link to a disambiguation page is an editor's slip, not a meaning.
    is_meaning = statistics.arrays.topic_kinds.take(found.topics) != Kind.DISAMBIGUATION.value
    is_meaning |= method.links_trivia
    views = terms.casings.take(found.terms)
    commonness, in_news = _commonness(
        found.terms, found.linked, found.namings, views, is_meaning, method.smooths_counts
    )
    least = method.min_strength / (terms.link_probabilities + 1e-9)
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
    """In the term's casing, and in news. Each leans on the broader count, where links are few."""
    commonness, in_news = np.zeros(len(terms)), np.zeros(len(terms))
    for sense in range(len(terms)):
        prior = NAMING_PRIOR[min(max(namings[sense], 0), len(NAMING_PRIOR) - 1)]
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
