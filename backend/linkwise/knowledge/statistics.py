"""Linking's only way to the counts. Training asks a subclass, which leaves one article out."""

from typing import NamedTuple

import numpy as np

from linkwise.arrays.kernel import Bools, Hashes, Ints
from linkwise.arrays.ragged import Ragged, gather
from linkwise.knowledge.arrays import Arrays
from linkwise.text.phrases import Matches, find_phrases
from linkwise.text.tokens import Tokens

NO_ARTICLE = -1


class AnchorCounts(NamedTuple):
    """Numbers of articles: [anchor, view]."""

    linked: Ints
    mentioned: Ints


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
        self.title_words = Ragged(arrays.title_offsets, arrays.title_words)
        self.in_link_samples = Ragged(arrays.in_link_offsets, arrays.in_link_samples)

    def find_anchors(self, tokens: Tokens) -> Matches:
        return find_phrases(self.arrays.phrase_table, tokens)

    def anchor_counts(self, anchors: Ints) -> AnchorCounts:
        counts = self.arrays.anchor_counts.take(anchors, axis=0)
        return AnchorCounts(counts[:, 0], counts[:, 1])

    def has_senses(self, anchors: Ints) -> Bools:
        """Ordinary words have none; they are anchors only for the sake of their counts."""
        return self.arrays.sense_offsets[anchors] < self.arrays.sense_offsets[anchors + 1]

    def senses(self, anchors: Ints) -> SenseCounts:
        arrays = self.arrays
        terms, rows = gather(arrays.sense_offsets, anchors)
        linked = arrays.sense_counts.take(rows, axis=0)
        return SenseCounts(terms, arrays.sense_topics[rows], arrays.sense_namings[rows], linked)

    def commonest_topics(self, anchors: Ints) -> Ints:
        """Of anchors that have senses."""
        return self.arrays.sense_topics[self.arrays.sense_offsets[anchors]]

    def in_link_counts(self, topics: Ints) -> Ints:
        return self.arrays.in_link_counts[topics]

    def is_sampled(self, topics: Ints) -> Bools:
        """Whether `in_link_samples` holds only some of each topic's in-links."""
        offsets = self.arrays.in_link_offsets
        return self.arrays.in_link_counts[topics] > offsets[topics + 1] - offsets[topics]

    def news_links(self, topics: Ints) -> Ints:
        return self.arrays.topic_news_links[topics]

    def kinds(self, topics: Ints) -> Ints:
        return self.arrays.topic_kinds[topics]

    def has_page(self, topics: Ints) -> Bools:
        return self.arrays.topic_has_page[topics]

    def is_known(self, topics: Ints) -> Bools:
        """Whether each has a page or is listed. Any other may be only an editor's red link."""
        return self.arrays.topic_is_known[topics]

    def regions(self, topics: Ints) -> Ints:
        return self.arrays.topic_regions[topics]

    def title_cases(self, topics: Ints) -> Ints:
        return self.arrays.topic_cases[topics]

    def word_roles(self, words: Hashes) -> Ints:
        """[word, role]; see `title_habits`."""
        roles = self.arrays.word_roles
        return roles.take((words % np.uint64(len(roles))).astype(np.int64), axis=0)

    def depths(self, topics: Ints) -> Ints:
        """In the category tree, or -1 outside it."""
        return self.arrays.topic_depths[topics]
