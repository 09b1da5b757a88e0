"""The topics most related to one, among all that the knowledge base has."""

import numpy as np

from linkwise.kernel import Floats, Ints, kernel
from linkwise.knowledge.statistics import Statistics
from linkwise.linking.relatedness import Comparison, compare
from linkwise.wiki.articles import Kind

# Relatedness that rests on this many shared in-links is trusted by half.
EVIDENCE_PRIOR = 2
_SIEVE_SIZE = 2**18  # fits the cache


def most_related(statistics: Statistics, topic: int, limit: int) -> tuple[Ints, Floats]:
    """Topics, the most related first, and their relatedness."""
    arrays = statistics.arrays
    candidates = _sharing_in_links(arrays.in_link_offsets, arrays.in_link_samples, topic)
    candidates = candidates[
        (arrays.topic_kinds[candidates] == Kind.ARTICLE) & (candidates != topic)
    ]
    comparison = compare(statistics, candidates, np.array([topic]))
    scores, relatedness = trusted(comparison)[:, 0], comparison.relatedness[:, 0]
    best = (-scores).argsort(kind="stable")[:limit]
    best = best[scores[best] > 0]
    best = best[(-relatedness[best]).argsort(kind="stable")]
    return candidates[best], relatedness[best]


def trusted(comparison: Comparison) -> Floats:
    """One shared in-link may be chance, so trust relatedness as the evidence for it grows."""
    return comparison.relatedness * comparison.shared / (comparison.shared + EVIDENCE_PRIOR)


@kernel
def _sharing_in_links(offsets: Ints, samples: Ints, topic: int) -> Ints:
    """Every topic whose sample of in-links meets this one's, in one pass over all samples."""
    own = samples[offsets[topic] : offsets[topic + 1]]
    sieve = np.zeros(_SIEVE_SIZE, np.bool_)
    sieve[own % _SIEVE_SIZE] = True
    places = []
    for place, article in enumerate(samples):
        if sieve[article % _SIEVE_SIZE] and article <= own[-1]:  # noqa: SIM102
            if own[np.searchsorted(own, article)] == article:
                places.append(place)
    return np.unique(np.searchsorted(offsets, np.array(places), "right") - 1)
