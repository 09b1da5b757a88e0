"""Texts whose links are known, and the examples that each classifier learns from them."""

import random
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from linkwise.arrays.kernel import Bools, Floats, Ints
from linkwise.errors import LinkwiseError
from linkwise.knowledge.base import Article, KnowledgeBase
from linkwise.knowledge.statistics import Statistics
from linkwise.learning.gold import Grade, Grades, Story
from linkwise.learning.held_out import WithoutArticle
from linkwise.linking import pipeline
from linkwise.linking.forest import Columns, Features, as_columns
from linkwise.linking.model import Scorer
from linkwise.linking.spans import read_spans

NO_TOPIC = -1
YES, NO, UNJUDGED = 1, 0, -1  # labels
LABEL_OF_GRADE = {Grade.WANTED: YES, Grade.FINE: 0.5, Grade.OBVIOUS: NO}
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
    grades: Grades | None = None

    @classmethod
    def of_article(cls, knowledge: KnowledgeBase, article: Article) -> "Labelled":
        topics = frozenset(topic for _, _, topic in article.links) - {article.topic}
        statistics = WithoutArticle(knowledge.statistics, article)
        return cls(article.text, statistics, article.links, topics, article.topic)

    @classmethod
    def of_story(cls, knowledge: KnowledgeBase, story: Story) -> "Labelled":
        titles = sorted({*story.titles, *(link.title for link in story.links)})
        topics = {
            title: NO_TOPIC - 1 - place if topic is None else topic
            for place, (title, topic) in enumerate(
                zip(titles, knowledge.find_all(titles), strict=True)
            )
        }
        links = [(link.start, link.end, topics[link.title]) for link in story.links]
        wanted = frozenset(topics[title] for title in story.titles)
        grades = Grades(knowledge, story) if story.is_graded else None
        return cls(story.text, knowledge.statistics, links, wanted, grades=grades)

    def labels(self, topics: Ints) -> Floats:
        if not self.grades:
            return np.isin(topics, list(self.topics)).astype(float)
        found = self.grades.find(topics)
        return np.array(
            [LABEL_OF_GRADE[link.grade] if link and link.grade else NO for link in found]
        )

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


class Examples(NamedTuple):
    """Senses for the disambiguator, or topics for the detector."""

    features: Columns
    labels: Floats  # from NO to YES, or UNJUDGED
    topics: Ints
    texts: Ints  # which text each came from
    groups: Ints  # in order: the senses of one phrase share a number

    @classmethod
    def of(
        cls,
        features: Features,
        labels: NDArray[Any],
        topics: Ints | int = NO_TOPIC,
        text: int = 0,
        groups: Ints | None = None,
    ) -> "Examples":
        size = len(labels)
        return cls(
            {name: values.astype(np.float32) for name, values in as_columns(features).items()},
            labels.astype(float),
            np.full(size, topics),
            np.full(size, text),
            np.arange(size) if groups is None else groups,
        )

    @property
    def is_judged(self) -> Bools:
        return np.asarray(self.labels != UNJUDGED)

    def select(self, rows: Bools | Ints) -> "Examples":
        features = {name: values[rows] for name, values in self.features.items()}
        return Examples(
            features, self.labels[rows], self.topics[rows], self.texts[rows], self.groups[rows]
        )


NO_EXAMPLES = Examples.of({}, np.empty(0))


def sense_examples(texts: Iterable[Labelled], scorer: Scorer) -> Examples:
    """Each link's chosen sense is a positive example, and its rivals are negative ones.

    The context comes from the raw text, as it will in use, not from the other links.
    """
    parts = []
    for number, text in enumerate(texts):
        spans = [link[:2] for link in text.links]
        for places, terms, meanings, _ in read_spans(text.statistics, scorer, text.text, spans):
            senses = meanings.senses
            meant = np.full(max(terms.max(), senses["term"].max(initial=0)) + 1, NO_TOPIC)
            meant[terms] = [text.links[place][2] for place in places]
            of_sense, topics = meant[senses["term"]], senses["topic"]
            everything = Examples.of(meanings.features, topics == of_sense, topics, number)
            parts.append(everything.select(of_sense != NO_TOPIC))
    return join(parts)


def topic_examples(texts: Iterable[Labelled], scorer: Scorer) -> Examples:
    """Each topic found in a text is positive if the text links to it."""
    parts = []
    for number, text in enumerate(texts):
        scored = pipeline.score(text.statistics, scorer, text.text, keep_features=True)
        for candidates, _, features in (passage.detection for passage in scored.passages):
            topics = candidates.topics
            everything = Examples.of(features, text.labels(topics), topics, number)
            parts.append(everything.select(topics != text.own_topic))
    return join(parts)


def join(parts: Iterable[Examples]) -> Examples:
    """Stored examples may be of another release, so only features that all parts have are kept."""
    parts = [part for part in parts if len(part.labels)]
    if not parts:
        return NO_EXAMPLES
    features, labels, topics, texts, groups = zip(*parts, strict=True)
    shared = (name for name in features[0] if all(name in part for part in features))
    joined = {name: np.concatenate([part[name] for part in features]) for name in shared}
    is_first = np.concatenate([np.diff(part, prepend=-1) != 0 for part in groups])
    return Examples(
        joined,
        np.concatenate(labels),
        np.concatenate(topics),
        np.concatenate(texts),
        is_first.cumsum() - 1,
    )


def enough(examples: Examples, what: str) -> Examples:
    if min((examples.labels == label).sum() for label in (YES, NO)) < FEWEST_EXAMPLES:
        raise TooFewExamplesError(f"There are too few {what} to learn from.")
    return examples
