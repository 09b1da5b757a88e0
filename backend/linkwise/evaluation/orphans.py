"""Orphan an article: its links out and its links in leave the knowledge base."""

import numpy as np

from linkwise.arrays.kernel import Ints
from linkwise.arrays.ragged import take
from linkwise.knowledge.base import Article, KnowledgeBase
from linkwise.knowledge.statistics import LINKS, SenseCounts, Statistics
from linkwise.learning.held_out import WithoutArticle


class OrphanedStatistics(WithoutArticle):
    """No phrase leads to the article, as if it were yet to be saved."""

    def __init__(self, whole: Statistics, article: Article) -> None:
        super().__init__(whole, article)
        self._orphan = article.topic

    def anchor_counts(self, anchors: Ints) -> Ints:
        counts, found = super().anchor_counts(anchors), super().senses(anchors)
        incoming = take(found, found.topics == self._orphan)
        counts[incoming.terms, LINKS] -= incoming.linked
        return np.maximum(counts, 0)

    def senses(self, anchors: Ints) -> SenseCounts:
        found = super().senses(anchors)
        return take(found, found.topics != self._orphan)

    def in_link_counts(self, topics: Ints) -> Ints:
        return np.asarray(super().in_link_counts(topics) * (topics != self._orphan))


class OrphanedKnowledge(KnowledgeBase):
    """Shares the file and the arrays of the whole, so that one for each orphan costs little."""

    def __init__(self, whole: KnowledgeBase, article: Article) -> None:
        vars(self).update(vars(whole))
        self.statistics = OrphanedStatistics(whole.statistics, article)
        self._orphan = article.topic

    def in_links(self, topic: int) -> Ints:
        articles = super().in_links(topic)
        return articles.compress((articles != self._orphan) & (topic != self._orphan))
