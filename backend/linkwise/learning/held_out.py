"""The statistics as they would be had one article never been written.

Without this, a phrase that only that article links has a link probability of 1, and a model
learns to trust counts that no new text will ever have.
"""

import numpy as np

from linkwise.arrays.kernel import Ints
from linkwise.arrays.ragged import take
from linkwise.knowledge.base import Article
from linkwise.knowledge.derive import shuffled
from linkwise.knowledge.schema import ANY, NEWS, VIEWS, Naming, view_bits
from linkwise.knowledge.statistics import NO_TOPIC, SenseCounts, Statistics
from linkwise.text.casing import casings
from linkwise.text.tokens import tokenize


class Tally:
    """The views in which one article counted towards each of some keys."""

    def __init__(self, keys: Ints, views: Ints) -> None:
        # The last key matches nothing, and gives every search somewhere to end.
        self.keys, places = np.unique(np.append(keys, np.iinfo(np.int64).max), return_inverse=True)
        bits = np.zeros(len(self.keys), np.int64)
        np.bitwise_or.at(bits, places[:-1], views)
        self.counts = (bits[:, None] >> np.arange(len(VIEWS)) & 1).astype(np.int32)

    def __getitem__(self, keys: Ints) -> Ints:
        places = self.keys.searchsorted(keys)
        return np.asarray(self.counts[places] * (self.keys[places] == keys)[:, None])


class WithoutArticle(Statistics):
    def __init__(self, whole: Statistics, article: Article) -> None:
        super().__init__(whole.arrays, whole.articles, whole.has_category_tree)
        self.left_out = int(shuffled(np.array([article.topic]))[0])

        tokens = tokenize(article.text)
        firsts, lasts, anchors = self.find_anchors(tokens)
        views = view_bits(casings(tokens, firsts, lasts), article.genre == "digest")
        starts, ends, topics = np.array(article.links, np.int64).reshape(-1, 3).T
        places, link_places = _pair(firsts, lasts), _pair(*tokens.covering(starts, ends))
        is_anchor = np.isin(link_places, places)
        linked = places.searchsorted(link_places[is_anchor])

        self._mentions = Tally(anchors, views)
        self._links = Tally(anchors[linked], views[linked])
        self._senses = Tally(_pair(anchors[linked], topics[is_anchor]), views[linked])
        self._in_links = Tally(np.append(topics, article.topic), np.ones(len(topics) + 1, int))
        sense_topics = self._senses.keys[:-1] & 0xFFFFFFFF
        self._news_topics = np.sort(sense_topics[self._senses.counts[:-1, NEWS] > 0])

    def anchor_counts(self, anchors: Ints) -> Ints:
        own = np.stack((self._links[anchors], self._mentions[anchors]), axis=1)
        return np.asarray(np.maximum(super().anchor_counts(anchors) - own, 0))

    def commonest_topics(self, anchors: Ints) -> Ints:
        has_senses = np.bincount(self.senses(anchors).terms, minlength=len(anchors)) > 0
        return np.where(has_senses, super().commonest_topics(anchors), NO_TOPIC)

    def senses(self, anchors: Ints) -> SenseCounts:
        found = super().senses(anchors)
        linked = np.maximum(
            found.linked - self._senses[_pair(anchors[found.terms], found.topics)], 0
        )
        # An unlisted topic was known only through this article if nothing else links to it.
        is_lost = (self.in_link_counts(found.topics) == 0) & (
            self._in_links[found.topics][:, ANY] > 0
        )
        is_named = (found.namings != Naming.NONE) & (~is_lost | self.is_known(found.topics))
        return take(found._replace(linked=linked), is_named | (linked[:, ANY] > 0))

    def in_link_counts(self, topics: Ints) -> Ints:
        return np.asarray(
            np.maximum(super().in_link_counts(topics) - self._in_links[topics][:, ANY], 0)
        )

    def news_links(self, topics: Ints) -> Ints:
        own = self._news_topics.searchsorted(topics, "right") - self._news_topics.searchsorted(
            topics
        )
        return np.maximum(super().news_links(topics) - own, 0)


def _pair(high: Ints, low: Ints) -> Ints:
    return np.asarray(high.astype(np.int64) << 32 | low)
