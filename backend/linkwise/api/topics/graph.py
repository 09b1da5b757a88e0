"""Rank a document's topics, relate them, and lay them out."""

from dataclasses import dataclass

import numpy as np

from linkwise.api.related import trusted
from linkwise.api.topics.export import graphml, svg
from linkwise.api.topics.layout import lay_out
from linkwise.api.topics.results import Relation, Topic
from linkwise.api.topics.salience import SALIENCE, describe_topics
from linkwise.arrays.kernel import Floats, Ints
from linkwise.arrays.ragged import top
from linkwise.knowledge.base import KnowledgeBase
from linkwise.knowledge.statistics import Statistics
from linkwise.linking.model import Model
from linkwise.linking.relatedness import MOST_COLUMNS, Relatedness, compare

# As in the paper, only a sample of the relations is shown, since most topics relate to most.
RELATIONS_EACH = 2
MIN_RELATION = 0.15


@dataclass(frozen=True, slots=True)
class TopicGraph:
    """`dataclasses.asdict` makes the API's reply of it."""

    topics: list[Topic]  # the most central first
    relations: list[Relation]

    def to_svg(self) -> str:
        """A picture in which each topic is a link."""
        return svg(self.topics, self.relations)

    def to_graphml(self) -> str:
        """For Gephi, Cytoscape, yEd, NetworkX and igraph."""
        return graphml(self.topics, self.relations)

    def _repr_svg_(self) -> str:
        return self.to_svg()


def topic_graph(knowledge: KnowledgeBase, model: Model, text: str, limit: int) -> TopicGraph:
    found = describe_topics(knowledge.statistics, model, text)
    if not len(found.topics):
        return TopicGraph([], [])
    scores = SALIENCE.probabilities(found.features)
    best = top(scores, limit)
    titles = knowledge.titles(found.topics[best].tolist())

    comparison = _compare_all(knowledge.statistics, found.topics[best])
    strengths = _strongest_relations(trusted(comparison))
    places = lay_out(titles, strengths).round(4).tolist()
    return TopicGraph(
        [
            Topic(title, knowledge.url(title), round(score, 4), mentions, *place)
            for title, score, mentions, place in zip(
                titles, scores[best].tolist(), found.mentions[best].tolist(), places, strict=True
            )
        ],
        [
            Relation(source, target, round(float(comparison.relatedness[source, target]), 4))
            for source, target in np.argwhere(np.triu(strengths)).tolist()
        ],
    )


def _compare_all(statistics: Statistics, topics: Ints) -> Relatedness:
    parts = [
        compare(statistics, topics, topics[start : start + MOST_COLUMNS])
        for start in range(0, len(topics), MOST_COLUMNS)
    ]
    return Relatedness(*map(np.hstack, zip(*parts, strict=True)))


def _strongest_relations(strengths: Floats) -> Floats:
    """Keep each topic's strongest few, and the strongest that join the clusters they form."""
    strengths = strengths * (strengths >= MIN_RELATION) * ~np.eye(len(strengths), dtype=bool)
    is_kept = np.zeros(strengths.shape, bool)
    strongest = (-strengths).argsort(axis=1, kind="stable")[:, :RELATIONS_EACH]
    np.put_along_axis(is_kept, strongest, True, axis=1)
    # Prim's spanning tree.
    is_joined = np.arange(len(strengths)) == 0
    while not is_joined.all():
        crossing = np.where(is_joined[:, None] & ~is_joined, strengths, -1)
        inside, outside = divmod(int(crossing.argmax()), len(strengths))
        is_kept[inside, outside] = is_joined[outside] = True
    return np.asarray(strengths * (is_kept | is_kept.T))
