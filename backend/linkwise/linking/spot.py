"""Spot: find the n-grams that might be worth a link."""

from typing import NamedTuple

import numpy as np

from linkwise.arrays.kernel import Bools, Floats, Ints, kernel
from linkwise.knowledge.schema import ANY
from linkwise.knowledge.statistics import AnchorCounts, Statistics
from linkwise.linking.method import Method
from linkwise.text.casing import casings
from linkwise.text.tokens import Tokens

# A title that nobody was seen to link still counts as half a link.
UNSEEN_LINKS = 0.5
# The counts of one casing start from the average of all casings, as if seen this many times.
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
    firsts, lasts, anchors = statistics.find_anchors(tokens)
    cases = casings(tokens, firsts, lasts)
    probabilities = link_probabilities(method, statistics.anchor_counts(anchors), cases)
    return Mentions(firsts, lasts, anchors, cases, probabilities, np.zeros(len(firsts), bool))


def link_probabilities(method: Method, counts: AnchorCounts, views: Ints) -> Floats:
    """The articles that link a phrase, over those that mention it."""
    if method.smooths_counts:
        return _smoothed(*counts, views)
    return counts.linked[:, ANY] / np.maximum(counts.mentioned[:, ANY], 1)


@kernel
def _smoothed(linked: Ints, mentioned: Ints, views: Ints) -> Floats:
    result = np.empty(len(views))
    for row, view in enumerate(views):
        overall = (linked[row, ANY] + UNSEEN_LINKS) / (mentioned[row, ANY] + 1)
        cased = (linked[row, view] + CASE_PRIOR * overall) / (mentioned[row, view] + CASE_PRIOR)
        result[row] = overall if view == ANY else cased
    return result
