"""Spot: find the n-grams that might be worth a link."""

from typing import NamedTuple

import numpy as np

from linkwise.arrays.kernel import Bools, Floats, Ints, kernel
from linkwise.knowledge.schema import ANY
from linkwise.knowledge.statistics import Statistics
from linkwise.linking.method import Method
from linkwise.text.casing import casings
from linkwise.text.phrases import find_phrases
from linkwise.text.tokens import Tokens

LINKED, MENTIONED = 0, 1
# A title that nobody was seen to link still counts as half a link.
NAME_PRIOR = 0.5
# The counts of one casing are pulled this many mentions' worth towards those of all casings.
CASE_PRIOR = 2.0


class Mentions(NamedTuple):
    """Ordered by first token, then by length. They may overlap."""

    firsts: Ints
    lasts: Ints
    anchors: Ints
    casings: Ints
    link_probabilities: Floats
    is_short_form: Bools  # then the anchor, casing and link probability are the full name's


def spot(statistics: Statistics, method: Method, tokens: Tokens) -> Mentions:
    """Every n-gram that the knowledge base knows, however unlikely a link."""
    firsts, lasts, anchors = find_phrases(statistics.arrays.phrase_table, tokens)
    cases = casings(tokens, firsts, lasts)
    probabilities = link_probabilities(method, statistics.anchor_counts(anchors), cases)
    return Mentions(firsts, lasts, anchors, cases, probabilities, np.zeros(len(firsts), bool))


def link_probabilities(method: Method, counts: Ints, views: Ints) -> Floats:
    """The articles that link a phrase, over those that mention it."""
    if method.smooths_counts:
        return _smoothed(counts, views)
    return counts[:, LINKED, ANY] / np.maximum(counts[:, MENTIONED, ANY], 1)


@kernel
def _smoothed(counts: Ints, views: Ints) -> Floats:
    result = np.empty(len(views))
    for row, view in enumerate(views):
        overall = (counts[row, LINKED, ANY] + NAME_PRIOR) / (counts[row, MENTIONED, ANY] + 1)
        cased = (counts[row, LINKED, view] + CASE_PRIOR * overall) / (
            counts[row, MENTIONED, view] + CASE_PRIOR
        )
        result[row] = overall if view == ANY else cased
    return result
