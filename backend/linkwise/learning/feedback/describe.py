"""Reduce a verdict on one link to feature values, so that its text can be forgotten."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from linkwise.api.linker import Linker
from linkwise.arrays.ragged import take
from linkwise.learning.cases import NO_CASES, Cases, Span, sense_cases, spans_of, topic_cases
from linkwise.linking import pipeline
from linkwise.linking.passage import read_document

# A reader only ever objects. Without links that drew no objection, the lesson would be "no links".
NEIGHBOURS = 8


class Objection(NamedTuple):
    span: Span
    topic: int
    is_wrong: bool  # or else it is right, and known already
    correct_topic: int | None = None


def describe(
    linker: Linker, text: str, objection: Objection, rejected: Collection[int] = ()
) -> tuple[Cases, Cases]:
    """The senses and the topics of that link and its neighbours. No `rejected` topic is one."""
    model, (start, _) = linker.model, objection.span
    document = read_document(linker.knowledge.statistics, model.method, text)
    token = document.tokens.ends.searchsorted(start, "right")
    readings = pipeline.read(document, model.disambiguator)
    reading = next((each for each in readings if token < each.passage.end), None)
    if reading is None:
        return NO_CASES, NO_CASES

    links = pipeline.choose(
        pipeline.detect([reading], model.detector),
        model.thresholds["more"],
        [objection.topic, *rejected],
    )
    links = take(links, abs(links.firsts - token).argsort(kind="stable")[:NEIGHBOURS])
    is_kept = np.isin(reading.candidates.topics, [objection.topic, *links.topics])
    topics = Cases.join([topic_cases(reading, {objection.topic: False}).select(is_kept)])
    if not objection.is_wrong:
        return NO_CASES, topics

    meant: dict[Span, dict[int, bool]] = {span: {} for span in spans_of(document, links)}
    meant[objection.span] = {objection.topic: False}
    if objection.correct_topic is not None:
        meant[objection.span][objection.correct_topic] = True
    return sense_cases(document, model, meant), topics
