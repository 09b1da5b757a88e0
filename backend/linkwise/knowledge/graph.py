"""Follow links either way, through the samples of in-links.

A topic that more than 1,024 articles link to shows only some of them. A page links to itself.
"""

import numpy as np

from linkwise.arrays.kernel import Ints
from linkwise.arrays.ragged import gather
from linkwise.knowledge.arrays import Arrays
from linkwise.knowledge.derive import unshuffled


def links_to(arrays: Arrays, topics: Ints) -> tuple[Ints, Ints]:
    """For each link to these topics: the topic's place among them, and the article that has it."""
    places, rows = gather(arrays.in_link_offsets, topics)
    articles = unshuffled(arrays.in_link_samples[rows])
    is_topic = articles < len(arrays.topic_kinds)  # unless the arrays are damaged
    return places[is_topic], articles[is_topic]


def links_from(arrays: Arrays, articles: Ints | int) -> Ints:
    """The topic of each link that these articles have."""
    _, rows = gather(arrays.out_link_offsets, np.atleast_1d(articles))
    return arrays.out_link_topics[rows].astype(np.int64)
