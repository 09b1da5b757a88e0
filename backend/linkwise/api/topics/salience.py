"""Salience: how central each topic is to a document, which is not how much it needs a link."""

from typing import NamedTuple

import numpy as np

from linkwise.api.related import trusted
from linkwise.arrays.kernel import Floats, Ints
from linkwise.arrays.ragged import group_starts, top
from linkwise.knowledge.statistics import Statistics
from linkwise.linking import pipeline
from linkwise.linking.forest import Features, Regression
from linkwise.linking.model import Model
from linkwise.linking.place import choose
from linkwise.linking.relatedness import MOST_COLUMNS, compare

MIN_LINK_SCORE = 0.05  # below it, a topic is likelier a misreading than a subject
OPENING = (5, 300)  # the tokens between which it matters how early a topic comes

# The chance that readers would call a topic central. benchmarks/salience.py fits it.
SALIENCE = Regression(
    2.34, {"link_score": 2.74, "frequency": 0.65, "first_occurrence": -0.92, "centrality": 0.74}
)


class DocumentTopics(NamedTuple):
    topics: Ints
    mentions: Ints
    features: Features


def describe_topics(statistics: Statistics, model: Model, text: str) -> DocumentTopics:
    # Gold stories teach a taste for names, which would bury the concepts that a paper is about.
    proposals = pipeline.score(statistics, model.scorer("editors"), text).proposals
    placed = choose(proposals, MIN_LINK_SCORE, every_mention=True)
    placed = placed[placed["topic"].argsort(kind="stable")]
    starts = group_starts(placed["topic"])
    topics, mentions = placed["topic"][starts], np.diff(starts, append=len(placed))
    link_scores = np.add.reduceat(placed["score"], starts) / mentions
    features: Features = {
        "link_score": np.log(link_scores),
        "frequency": np.log(mentions),
        "first_occurrence": np.log(placed["first"][starts].clip(*OPENING)),
        "centrality": _centrality(statistics, topics, link_scores * mentions),
    }
    return DocumentTopics(topics, mentions, features)


def _centrality(statistics: Statistics, topics: Ints, weights: Floats) -> Floats:
    """Average relatedness to the other topics. The weightiest stand for them all."""
    columns = top(weights, MOST_COLUMNS)
    others = weights[columns] * (topics[:, None] != topics[columns])
    relatedness = trusted(compare(statistics, topics, topics[columns]))
    return np.asarray((relatedness * others).sum(axis=1) / (others.sum(axis=1) + 1))
