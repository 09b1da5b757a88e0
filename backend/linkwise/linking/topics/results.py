"""The graph of a document's topics. `dataclasses.asdict` makes the API's reply of it."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Topic:
    title: str
    url: str
    score: float  # the chance that readers would call it central to the document
    mentions: int
    x: float  # its place in the picture, from 0 to 1
    y: float


@dataclass(frozen=True, slots=True)
class Relation:
    source: int  # places in `TopicGraph.topics`; the source is the earlier
    target: int
    relatedness: float


@dataclass(frozen=True, slots=True)
class TopicGraph:
    topics: list[Topic]  # the most central first
    relations: list[Relation]

    def to_svg(self) -> str:
        """A picture in which each topic is a link."""
        from linkwise.linking.topics.export import svg

        return svg(self)

    def to_graphml(self) -> str:
        """For Gephi, Cytoscape, yEd, NetworkX and igraph."""
        from linkwise.linking.topics.export import graphml

        return graphml(self)

    def _repr_svg_(self) -> str:
        return self.to_svg()
