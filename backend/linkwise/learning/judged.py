"""A judged text and an entry of feedback, in the one form that adapting learns from."""

from collections.abc import Iterable, Mapping
from typing import Protocol

import numpy as np

from linkwise.arrays.kernel import Floats, Ints
from linkwise.arrays.ragged import top
from linkwise.knowledge.base import KnowledgeBase
from linkwise.knowledge.statistics import Statistics
from linkwise.learning.examples import UNJUDGED, Examples, join
from linkwise.learning.gold import fingerprint
from linkwise.linking import pipeline
from linkwise.linking.detect import Detection
from linkwise.linking.forest import Trees
from linkwise.linking.model import Model, Scorer, Taste
from linkwise.linking.place import Proposals, choose
from linkwise.linking.spans import read_spans
from linkwise.text.tokens import Tokens

MOST_RIVALS = 3  # the unjudged senses that are kept of a phrase

Span = tuple[int, int]


class Judged(Protocol):
    mark: str  # which a model keeps, to know what it cannot be tested on
    group: str  # those that share it are held out together
    verdicts: list[bool]  # whether each judged topic is wanted
    senses: Examples

    def topics(self, model: Model) -> Examples: ...

    def links(self, model: Model, taste: Taste) -> Floats:
        """The label of each topic that the model links."""


class JudgedText:
    """`wanted` says of titles whether to link them; `meant`, whether a span means a title."""

    def __init__(
        self,
        knowledge: KnowledgeBase,
        model: Model,
        text: str,
        wanted: Mapping[str, bool],
        meant: Iterable[tuple[int, int, str, bool]] = (),
    ) -> None:
        self.mark = self.group = fingerprint(text)
        self._statistics, self._text = knowledge.statistics, text
        found = zip(knowledge.find_all(wanted), wanted.values(), strict=True)
        self._wanted = {topic: is_wanted for topic, is_wanted in found if topic is not None}
        self.verdicts = list(self._wanted.values())

        links = spans_of(*self._choose(model, "news"))
        of_spans: dict[Span, dict[int, bool]] = {span: {} for span in links}
        for start, end, title, is_meant in meant:
            if (topic := knowledge.find(title)) is not None:
                of_spans.setdefault((start, end), {})[topic] = is_meant
        self.senses = judged_senses(knowledge.statistics, model.scorer(), text, of_spans)

    def topics(self, model: Model) -> Examples:
        scored = pipeline.score(self._statistics, model.scorer(), self._text, keep_features=True)
        return join(judged_topics(each.detection, self._wanted) for each in scored.passages)

    def links(self, model: Model, taste: Taste) -> Floats:
        return _labels(self._choose(model, taste)[1]["topic"], self._wanted)

    def _choose(self, model: Model, taste: Taste) -> tuple[Tokens, Proposals]:
        scored = pipeline.score(self._statistics, model.scorer(taste), self._text)
        return scored.tokens, choose(scored.proposals, model.detector(taste).thresholds["normal"])


class JudgedFeedback:
    """Its text is gone, so its features stay as they were, whatever the disambiguator learns."""

    def __init__(
        self, model: Model, identifier: int, title: str, senses: Examples, topics: Examples
    ) -> None:
        # Held out by title: the test is whether other topics than those rejected are foreseen.
        self.mark, self.group = str(identifier), title
        self.senses = _completed(senses, [model.disambiguator])
        self._topics = _completed(topics, [each.trees for each in model.detectors.values()])
        self.verdicts = [False] if senses.is_judged.any() or topics.is_judged.any() else []

    def topics(self, model: Model) -> Examples:
        return self._topics

    def links(self, model: Model, taste: Taste) -> Floats:
        detector = model.detector(taste)
        scores = detector.trees.probabilities(self._topics.features)
        return np.asarray(self._topics.labels[scores >= detector.thresholds["normal"]])


def judged_topics(detection: Detection, wanted: Mapping[int, bool]) -> Examples:
    return Examples.of(detection.features, _labels(detection.candidates.topics, wanted))


def judged_senses(
    statistics: Statistics, scorer: Scorer, text: str, meant: Mapping[Span, Mapping[int, bool]]
) -> Examples:
    """The judged and the likeliest senses of each span. `meant` has its verdicts, by topic."""
    spans, parts = list(meant), []
    for places, terms, meanings, _ in read_spans(statistics, scorer, text, spans):
        # A short form comes first as its full name, which is how linking reads it.
        term_of = dict(zip(reversed(places), reversed(terms.tolist()), strict=True))
        verdicts: dict[int, dict[int, bool]] = {}
        for place, term in term_of.items():
            verdicts.setdefault(term, {}).update(meant[spans[place]])

        senses = meanings.senses
        labels = np.full(len(senses), UNJUDGED)
        is_likely = np.zeros(len(senses), bool)
        for term, of_topics in verdicts.items():
            rows = meanings.ranked(term)
            labels[rows] = _labels(senses["topic"][rows], of_topics)
            is_likely[rows[top(meanings.confidences[rows], MOST_RIVALS)]] = True
        examples = Examples.of(meanings.features, labels, groups=senses["term"])
        parts.append(examples.select(is_likely | examples.is_judged))
    return join(parts)


def spans_of(tokens: Tokens, links: Proposals) -> list[Span]:
    starts, ends = tokens.starts[links["first"]], tokens.ends[links["last"]]
    return list(zip(starts.tolist(), ends.tolist(), strict=True))


def _labels(topics: Ints, verdicts: Mapping[int, bool]) -> Floats:
    return np.array([verdicts.get(topic, UNJUDGED) for topic in topics.tolist()], float)


def _completed(examples: Examples, classifiers: Iterable[Trees]) -> Examples:
    """Feedback may be older than a feature that the model needs, which then counts as 0."""
    zeros = np.zeros(len(examples.labels), np.float32)
    needed = {name: zeros for trees in classifiers for name in trees.features}
    return examples._replace(features=needed | examples.features)
