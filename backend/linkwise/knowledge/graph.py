"""Follow links either way, through the samples of in-links.

A topic that more than 1,024 articles link to shows only some of them. A page links to itself.
"""

import numpy as np

from linkwise.arrays.kernel import Ints
from linkwise.arrays.ragged import gather
from linkwise.knowledge.arrays import Arrays
from linkwise.knowledge.derive import SHUFFLERS, shuffled

# The inverses of the multipliers of `shuffled`, last first.
_UNDO = [np.uint32(pow(multiplier, -1, 2**32)) for multiplier in reversed(SHUFFLERS)]


def links_to(arrays: Arrays, topics: Ints) -> tuple[Ints, Ints]:
    """For each link to these topics: the topic's place among them, and the article that has it."""
    places, rows = gather(arrays.in_link_offsets, topics)
    articles = unshuffled(arrays.in_link_samples[rows])
    is_topic = articles < len(arrays.topic_kinds)  # unless the file is damaged
    return places[is_topic], articles[is_topic]


def links_from(arrays: Arrays, article: int) -> Ints:
    rows = (arrays.in_link_samples == shuffled(np.array([article]))).nonzero()[0]
    return np.asarray(arrays.in_link_offsets.searchsorted(rows, "right") - 1)


def unshuffled(samples: Ints) -> Ints:
    mixed = samples * _UNDO[0]
    mixed ^= mixed >> np.uint32(15) ^ mixed >> np.uint32(30)
    return np.asarray(mixed * _UNDO[1] - np.uint32(1), np.int64)
