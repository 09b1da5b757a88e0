"""Texts whose links are known, and the examples that each classifier learns from them."""

import random
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from linkwise.arrays.kernel import Bools, Ints
from linkwise.errors import LinkwiseError
from linkwise.knowledge.base import Article, KnowledgeBase
from linkwise.knowledge.statistics import Statistics
from linkwise.learning.gold import Story
from linkwise.learning.held_out import WithoutArticle
from linkwise.linking import pipeline
from linkwise.linking.disambiguate import sense_features
from linkwise.linking.method import Method
from linkwise.linking.model import Classifier, Features
from linkwise.linking.passage import Document, read_document
from linkwise.linking.spans import read_spans

NO_TOPIC = -1
FEWEST_EXAMPLES = 20  # of each label

_PARAGRAPH = re.compile(r"[^\n]{40,}")
_SENTENCE = re.compile(r"\S[^\n]{40,600}?[.!?](?=\s|$)")


class TooFewExamplesError(LinkwiseError):
    """There is too little to learn from."""


@dataclass(frozen=True)
class Labelled:
    """Topics that the knowledge base lacks have negative numbers, so that they count as missed."""

    text: str
    statistics: Statistics
    links: list[tuple[int, int, int]]  # start, end and topic
    topics: frozenset[int]
    own_topic: int = NO_TOPIC  # an article never links to itself

    @classmethod
    def of_article(cls, knowledge: KnowledgeBase, article: Article) -> "Labelled":
        topics = frozenset(topic for _, _, topic in article.links) - {article.topic}
        statistics = WithoutArticle(knowledge.statistics, article)
        return cls(article.text, statistics, article.links, topics, article.topic)

    @classmethod
    def of_story(cls, knowledge: KnowledgeBase, story: Story) -> "Labelled":
        titles = sorted(set(story.titles))
        topics = {
            title: NO_TOPIC - 1 - place if topic is None else topic
            for place, (title, topic) in enumerate(
                zip(titles, knowledge.find_all(titles), strict=True)
            )
        }
        links = [(link.start, link.end, topics[link.title]) for link in story.links]
        return cls(story.text, knowledge.statistics, links, frozenset(topics.values()))

    def excerpt(self, seed: int) -> "Labelled":
        """A paragraph or a sentence by itself: a model must learn to do with little context."""
        chance = random.Random(len(self.text) + seed)
        pieces = [
            piece.span() for piece in chance.choice((_PARAGRAPH, _SENTENCE)).finditer(self.text)
        ]
        first, end = chance.choice(pieces or [(0, 0)])
        links = [
            (start - first, stop - first, topic)
            for start, stop, topic in self.links
            if first <= start and stop <= end
        ]
        return replace(self, text=self.text[first:end], links=links)

    def read(self, method: Method) -> Document:
        return read_document(self.statistics, method, self.text)


class Examples(NamedTuple):
    features: Features
    labels: Bools
    topics: Ints
    texts: Ints  # which text each came from

    def select(self, rows: Bools) -> "Examples":
        features = {name: values[rows] for name, values in self.features.items()}
        return Examples(features, self.labels[rows], self.topics[rows], self.texts[rows])


def sense_examples(texts: Iterable[Labelled], method: Method) -> Examples:
    """Each link's chosen sense is a positive example, and its rivals are negative ones.

    The context comes from the raw text, as it will in use, not from the other links.
    """
    parts = []
    for number, text in enumerate(texts):
        for passage, places, terms in read_spans(
            text.read(method), [link[:2] for link in text.links]
        ):
            meant = np.full(len(passage.terms.anchors), NO_TOPIC)
            meant[terms] = [text.links[place][2] for place in places]
            of_sense = meant[passage.senses.terms]
            topics = passage.senses.topics
            everything = examples_of(sense_features(passage), topics == of_sense, topics, number)
            parts.append(everything.select(of_sense != NO_TOPIC))
    return join(parts)


def topic_examples(
    texts: Iterable[Labelled], method: Method, disambiguator: Classifier
) -> Examples:
    """Each topic found in a text is positive if the text links to it."""
    parts = []
    for number, text in enumerate(texts):
        for reading in pipeline.read(text.read(method), disambiguator):
            topics = reading.candidates.topics
            everything = examples_of(
                reading.features, np.isin(topics, list(text.topics)), topics, number
            )
            parts.append(everything.select(topics != text.own_topic))
    return join(parts)


def join(parts: Iterable[Examples]) -> Examples:
    parts = [part for part in parts if len(part.labels)]
    if not parts:
        return Examples({}, np.empty(0, bool), np.empty(0, int), np.empty(0, int))
    features, *columns = zip(*parts, strict=True)
    joined = {name: np.concatenate([part[name] for part in features]) for name in features[0]}
    return Examples(joined, *map(np.concatenate, columns))


def examples_of(features: Features, labels: Bools, topics: Ints, text: int) -> Examples:
    compact: Features = {name: values.astype(np.float32) for name, values in features.items()}
    return Examples(compact, labels, topics, np.full(len(labels), text))


def enough(examples: Examples, what: str) -> Examples:
    if np.bincount(examples.labels, minlength=2).min() < FEWEST_EXAMPLES:
        raise TooFewExamplesError(f"There are too few {what} to learn from.")
    return examples
