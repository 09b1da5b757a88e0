"""Choose what a smaller pack keeps: the topics that are linked most, with their names."""

from typing import NamedTuple

import numpy as np

from linkwise.arrays.kernel import Bools, Ints
from linkwise.knowledge.columns import Columns
from linkwise.knowledge.schema import NEWS, Naming

NEWS_LINK = 5  # a link in a digest counts as so many, since readers read news
LISTED = 1.5  # and a place on a list of titles as so many


class Selection(NamedTuple):
    targets: Bools  # by topic: those that can be linked
    topics: Bools  # those, and the articles that link to them
    anchors: Bools
    senses: Bools

    @classmethod
    def everything(cls, tables: Columns, senses: Ints) -> "Selection":
        counts = tables.topics, tables.topics, tables.anchors, len(senses)
        return cls(*(np.ones(count, bool) for count in counts))


def select(tables: Columns, senses: Ints, share: float) -> Selection:
    """Keep that share of the topics. `senses` has the columns of their table."""
    anchors, topics, namings, linked = senses.T[:4]
    [listed] = tables.integers("listed_topics", ["topic"]).T
    links = np.bincount(topics, linked + NEWS_LINK * senses[:, 3 + NEWS], tables.topics)
    weights = links + LISTED * np.bincount(listed, minlength=tables.topics)
    # Ties are shuffled, or the end of the alphabet would go first.
    order = np.lexsort((np.random.default_rng(0).random(tables.topics), -weights))
    targets = np.zeros(tables.topics, bool)
    targets[order[: max(1, round(share * tables.topics))]] = True

    kept = targets.copy()
    for linked_topics, articles in tables.in_links():
        kept[articles[targets[linked_topics]]] = True

    # A phrase that mostly meant what is dropped would now be given a rare sense, so it loses all.
    is_kept = targets[topics]
    evidence = linked + (namings != Naming.NONE)
    left, total = (
        np.bincount(anchors, each, tables.anchors) for each in (evidence * is_kept, evidence)
    )
    is_kept &= (2 * left >= total)[anchors]
    has_senses = np.bincount(anchors, is_kept, tables.anchors) > 0
    # Words stay even so, as their counts show which capitalised words are not names.
    [lower_case] = tables.integers("anchors", ["mentioned_lower"]).T
    return Selection(targets, kept, has_senses | (lower_case > 1 / share), is_kept)
