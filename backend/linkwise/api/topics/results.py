"""The nodes and edges of the graph of a document's topics."""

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
