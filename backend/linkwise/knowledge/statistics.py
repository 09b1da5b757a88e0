"""Linking's only way to the counts. Training asks a subclass, which leaves one article out."""

from typing import NamedTuple

from linkwise.arrays.kernel import Bools, Ints
from linkwise.arrays.ragged import Ragged, first_values, gather
from linkwise.knowledge.arrays import Arrays
from linkwise.text.phrases import Matches, find_phrases
from linkwise.text.tokens import Tokens

NO_ARTICLE = NO_TOPIC = -1
LINKS, USES = range(2)


class SenseCounts(NamedTuple):
    terms: Ints  # the place of the sense's anchor among those asked for
    topics: Ints
    namings: Ints
    linked: Ints  # [sense, view]


class InLinkSamples(NamedTuple):
    offsets: Ints  # by topic
    articles: Ints  # as `derive.shuffled` ids, ascending
    totals: Ints  # by topic: how many in-links the sample was drawn from


class Statistics:
    def __init__(self, arrays: Arrays, articles: int, has_category_tree: bool) -> None:
        self.arrays = arrays
        self.articles = articles
        self.has_category_tree = has_category_tree
        self.left_out = NO_ARTICLE  # as a `derive.shuffled` id
        self.word_roles = arrays.word_roles  # [hash modulo its length, role]; see `title_habits`
        self.title_words = Ragged(arrays.title_offsets, arrays.title_words)
        self.in_link_samples = InLinkSamples(
            arrays.in_link_offsets, arrays.in_link_samples, arrays.in_link_counts
        )

    def find_anchors(self, tokens: Tokens) -> Matches:
        return find_phrases(self.arrays.phrase_table, tokens)

    def anchor_counts(self, anchors: Ints) -> Ints:
        """Numbers of articles: [anchor, LINKS or USES, view]."""
        return self.arrays.anchor_counts.take(anchors, axis=0)

    def senses(self, anchors: Ints) -> SenseCounts:
        arrays = self.arrays
        terms, rows = gather(arrays.sense_offsets, anchors)
        linked = arrays.sense_counts.take(rows, axis=0)
        topics, namings = arrays.sense_topics.take(rows), arrays.sense_namings.take(rows)
        return SenseCounts(terms, topics, namings, linked)

    def commonest_topics(self, anchors: Ints) -> Ints:
        """NO_TOPIC for an ordinary word, which is an anchor only for the sake of its counts."""
        return first_values(self.arrays.sense_offsets, self.arrays.sense_topics, anchors)

    def in_link_counts(self, topics: Ints) -> Ints:
        return self.arrays.in_link_counts.take(topics)

    def news_links(self, topics: Ints) -> Ints:
        return self.arrays.topic_news_links.take(topics)

    def kinds(self, topics: Ints) -> Ints:
        return self.arrays.topic_kinds.take(topics)

    def has_page(self, topics: Ints) -> Bools:
        return self.arrays.topic_has_page.take(topics)

    def is_known(self, topics: Ints) -> Bools:
        """Whether each has a page or is listed. Any other may be only an editor's red link."""
        return self.arrays.topic_is_known.take(topics)

    def regions(self, topics: Ints) -> Ints:
        return self.arrays.topic_regions.take(topics)

    def title_cases(self, topics: Ints) -> Ints:
        return self.arrays.topic_cases.take(topics)

    def depths(self, topics: Ints) -> Ints:
        """In the category tree, or -1 outside it."""
        return self.arrays.topic_depths.take(topics)
