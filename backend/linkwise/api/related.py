"""The topics most related to one, among all that the knowledge base has."""

import math

import numpy as np

from linkwise.arrays.kernel import Floats, Ints, kernel
from linkwise.arrays.ragged import group_starts, top
from linkwise.knowledge.statistics import Statistics
from linkwise.linking.relatedness import Relatedness, compare
from linkwise.wiki.articles import Kind

# Relatedness that rests on this many shared in-links is trusted by half.
EVIDENCE_PRIOR = 2
MOST_COMPARED = 5000  # those that share the most in-links
_SIEVE_MASK = 2**18 - 1  # fits the cache


def most_related(statistics: Statistics, topic: int, limit: int) -> tuple[Ints, Floats]:
    """Topics, the most related first, and their relatedness."""
    arrays = statistics.arrays
    sharing = _sharing_in_links(arrays.in_link_offsets, arrays.in_link_samples, topic)
    sharing = sharing[(arrays.topic_kinds[sharing] == Kind.ARTICLE) & (sharing != topic)]
    starts = group_starts(sharing)
    shared = np.diff(starts, append=len(sharing))
    most = top(shared, MOST_COMPARED)
    candidates = sharing[starts[most[shared[most] >= least_evidence(statistics.articles)]]]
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


@kernel
def _sharing_in_links(offsets: Ints, samples: Ints, topic: int) -> Ints:
    """A topic for each sampled in-link that it shares with this one, in one pass over them all."""
    own = samples[offsets[topic] : offsets[topic + 1]]
    sieve = np.zeros(_SIEVE_MASK + 1, np.bool_)
    sieve[own & _SIEVE_MASK] = True
    places = []
    for place, article in enumerate(samples):
        if not sieve[article & _SIEVE_MASK] or article > own[-1]:
            continue
        if own[np.searchsorted(own, article)] == article:
            places.append(place)
    return np.searchsorted(offsets, np.array(places), "right") - 1
