"""Reduce a verdict on one link to feature values, so that its text can be forgotten."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from linkwise.api.linker import Linker
from linkwise.learning.examples import NO_EXAMPLES, Examples, join
from linkwise.learning.judged import Span, judged_senses, judged_topics, spans_of
from linkwise.linking import pipeline
from linkwise.linking.forest import WORD_FEATURES
from linkwise.linking.model import Taste
from linkwise.linking.place import choose, propose

# A reader only ever objects. Without the links around, a model would learn to link nothing.
NEIGHBOURS = 8


class Objection(NamedTuple):
    span: Span
    topic: int
    is_wrong: bool  # or else it is right, and known already
    correct_topic: int | None = None


def describe(
    linker: Linker,
    text: str,
    objection: Objection,
    rejected: Collection[int] = (),
    taste: Taste = "news",
) -> tuple[Examples, Examples]:
    """The senses and the topics of that link and its neighbours. No `rejected` topic is one."""
    statistics, scorer = linker.knowledge.statistics, linker.model.scorer(taste)
    tokens, passages, _ = pipeline.score(statistics, scorer, text, keep_features=True)
    token = tokens.ends.searchsorted(objection.span[0], "right")
    detection = next((each.detection for each in passages if token < each.end), None)
    if detection is None:
        return NO_EXAMPLES, NO_EXAMPLES

    threshold = linker.model.detector(taste).thresholds["more"]
    links = choose(propose([detection]), threshold, [objection.topic, *rejected])
    links = links[abs(links["first"] - token).argsort(kind="stable")[:NEIGHBOURS]]
    is_kept = np.isin(detection.candidates.topics, [objection.topic, *links["topic"]])
    topics = join([judged_topics(detection, {objection.topic: False}).select(is_kept)])
    for name in WORD_FEATURES:  # which would give the text's words away
        topics.features.pop(name, None)
    if not objection.is_wrong:
        return NO_EXAMPLES, topics

    meant: dict[Span, dict[int, bool]] = {span: {} for span in spans_of(tokens, links)}
    meant[objection.span] = {objection.topic: False}
    if objection.correct_topic is not None:
        meant[objection.span][objection.correct_topic] = True
    return judged_senses(statistics, scorer, text, meant), topics
