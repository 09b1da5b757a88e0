"""The topics most related to one, among all that the knowledge base has."""

import math

import numpy as np

from linkwise.arrays.kernel import Floats, Ints
from linkwise.arrays.ragged import top
from linkwise.knowledge.graph import links_from, links_to
from linkwise.knowledge.statistics import Statistics
from linkwise.linking.relatedness import Relatedness, compare
from linkwise.wiki.articles import Kind

# Relatedness that rests on this many shared in-links is trusted by half.
EVIDENCE_PRIOR = 2
MOST_COMPARED = 5000  # those that share the most in-links


def most_related(statistics: Statistics, topic: int, limit: int) -> tuple[Ints, Floats]:
    """Topics, the most related first, and their relatedness."""
    _, articles = links_to(statistics.arrays, np.array([topic]))
    candidates, shared = np.unique(links_from(statistics.arrays, articles), return_counts=True)
    is_related = (shared >= least_evidence(statistics.articles)) & (candidates != topic)
    is_related &= statistics.kinds(candidates) == Kind.ARTICLE
    candidates = candidates[is_related][top(shared[is_related], MOST_COMPARED)]
    comparison = compare(statistics, candidates, np.array([topic]))
    scores, relatedness = trusted(comparison)[:, 0], comparison.relatedness[:, 0]
    best = top(scores, limit)
    best = best[scores[best] > 0]
    best = best[top(relatedness[best])]
    return candidates[best], relatedness[best]


def least_evidence(articles: int) -> int:
    """The shared in-links that make a relation. The larger the wiki, the more pairs meet by chance.

    One digest of a day's news links a minister and a plane crash, and near copies of an article
    link the same things. This asks for 2 in a small wiki, 4 in the starter and 6 in all of English.
    """
    return max(2, int(math.log10(articles + 1)))


def trusted(comparison: Relatedness) -> Floats:
    """One shared in-link may be chance, so trust relatedness as the evidence for it grows."""
    return comparison.relatedness * comparison.shared / (comparison.shared + EVIDENCE_PRIOR)
