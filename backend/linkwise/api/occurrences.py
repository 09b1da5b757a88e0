"""Every mention that could be a link, with the figures that other linkers' protocols report."""

from functools import cache
from typing import NamedTuple

import numpy as np

from linkwise.api.linker import Linker
from linkwise.linking import pipeline
from linkwise.linking.disambiguate import ranked_rows
from linkwise.linking.passage import read_document


class Meaning(NamedTuple):
    topic: int
    title: str
    share: float  # of the disambiguator's preference; those of a phrase add up to 1
    relatedness: float
    in_links: int


class Occurrence(NamedTuple):
    """`start` and `end` count code points."""

    start: int
    end: int
    text: str
    score: float  # as a Link's
    link_probability: float
    meanings: list[Meaning]  # the one that is linked comes first


def find_occurrences(linker: Linker, text: str, threshold: float) -> list[Occurrence]:
    """The links of `annotate` with `every_mention`."""
    document = read_document(linker.knowledge.statistics, linker.model.method, text)
    readings = list(pipeline.read(document, linker.model.disambiguator))
    proposals = pipeline.detect(readings, linker.model.detector)
    chosen = pipeline.choose(proposals, threshold, every_mention=True)

    @cache
    def meanings(passage: int, term: int) -> list[Meaning]:
        return _meanings(linker, readings[passage], term)

    occurrences = []
    for start, end, score, passage, candidate in zip(
        document.tokens.starts[chosen.firsts].tolist(),
        document.tokens.ends[chosen.lasts].tolist(),
        *(column.tolist() for column in (chosen.scores, chosen.passages, chosen.candidates)),
        strict=True,
    ):
        reading = readings[passage]
        link_probability = float(reading.candidates.mentions.link_probabilities[candidate])
        ranked = meanings(passage, reading.term_of(candidate))
        occurrences.append(Occurrence(start, end, text[start:end], score, link_probability, ranked))
    return occurrences


def _meanings(linker: Linker, reading: pipeline.Reading, term: int) -> list[Meaning]:
    senses, knowledge = reading.passage.senses, linker.knowledge
    rows, ranking = ranked_rows(reading.passage, reading.confidences, term)
    topics = senses.topics[rows]
    meanings = map(
        Meaning,
        topics.tolist(),
        knowledge.titles(topics.tolist()),
        (ranking / np.maximum(ranking.sum(), 1e-9)).tolist(),
        reading.passage.context.relatedness[rows].tolist(),
        knowledge.statistics.in_link_counts(topics).tolist(),
    )
    return list(meanings)
