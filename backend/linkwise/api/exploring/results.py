"""What exploring gives back. `dataclasses.asdict` makes the API's reply of each."""

from dataclasses import dataclass

from linkwise.arrays.kernel import Ints
from linkwise.knowledge.base import KnowledgeBase


@dataclass(frozen=True, slots=True)
class Article:
    title: str
    url: str


@dataclass(frozen=True, slots=True)
class PhraseSense(Article):
    commonness: float  # how often the wiki means this by the phrase
    links: int  # the articles that link the phrase to it


@dataclass(frozen=True, slots=True)
class SearchResult:
    phrase: str
    link_probability: float
    senses: list[PhraseSense]  # the commonest first
    completions: list[Article]  # titles that start with the phrase, the best known first


@dataclass(frozen=True, slots=True)
class AnchorText:
    text: str
    links: int  # the articles that link this text to the topic


@dataclass(frozen=True, slots=True)
class RelatedTopic(Article):
    relatedness: float


@dataclass(frozen=True, slots=True)
class TopicProfile(Article):
    in_links: int
    categories: list[str]
    anchors: list[AnchorText]  # the most used first
    related: list[RelatedTopic]  # the most related first


@dataclass(frozen=True, slots=True)
class Comparison:
    first: Article
    second: Article
    relatedness: float
    shared_in_links: int  # the articles that link to both
    connections: list[Article]  # those of them that are most related to both


def articles(knowledge: KnowledgeBase, topics: Ints) -> list[Article]:
    return [Article(title, knowledge.url(title)) for title in knowledge.titles(topics.tolist())]
