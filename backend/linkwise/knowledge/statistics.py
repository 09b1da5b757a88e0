"""The counts that linking asks for. Training asks a subclass, which leaves one article out."""

from typing import NamedTuple

from linkwise.arrays.kernel import Bools, Ints
from linkwise.arrays.ragged import gather
from linkwise.knowledge.arrays import Arrays

NO_ARTICLE = -1


class SenseCounts(NamedTuple):
    terms: Ints  # the place of the sense's anchor among those asked for
    topics: Ints
    namings: Ints
    linked: Ints  # [sense, view]


class Statistics:
    def __init__(self, arrays: Arrays, articles: int, has_category_tree: bool) -> None:
        self.arrays = arrays
        self.articles = articles
        self.has_category_tree = has_category_tree
        self.left_out = NO_ARTICLE  # as a `derive.shuffled` id

    def anchor_counts(self, anchors: Ints) -> Ints:
        """[anchor, linked or mentioned, view]"""
        return self.arrays.anchor_counts.take(anchors, axis=0)

    def has_senses(self, anchors: Ints) -> Bools:
        """Ordinary words have none; they are anchors only for the sake of their counts."""
        return self.arrays.sense_offsets[anchors] < self.arrays.sense_offsets[anchors + 1]

    def senses(self, anchors: Ints) -> SenseCounts:
        arrays = self.arrays
        terms, rows = gather(arrays.sense_offsets, anchors)
        linked = arrays.sense_counts.take(rows, axis=0)
        return SenseCounts(terms, arrays.sense_topics[rows], arrays.sense_namings[rows], linked)

    def in_link_counts(self, topics: Ints) -> Ints:
        return self.arrays.in_link_counts[topics]

    def news_links(self, topics: Ints) -> Ints:
        return self.arrays.topic_news_links[topics]
