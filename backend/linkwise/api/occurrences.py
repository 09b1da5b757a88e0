"""Every mention that could be a link, with the figures that other linkers' protocols report."""

from functools import cache
from typing import NamedTuple

import numpy as np

from linkwise.api.linker import Linker
from linkwise.linking import pipeline
from linkwise.linking.disambiguate import Meanings
from linkwise.linking.place import choose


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
    scored = pipeline.score(linker.knowledge.statistics, linker.model.scorer(), text)
    tokens, passages, proposals = scored
    chosen = choose(proposals, threshold, every_mention=True)

    @cache
    def meanings(passage: int, term: int) -> list[Meaning]:
        return _meanings(linker, passages[passage].meanings, term)

    occurrences = []
    for start, end, score, passage, candidate in zip(
        tokens.starts[chosen["first"]].tolist(),
        tokens.ends[chosen["last"]].tolist(),
        *(column.tolist() for column in (chosen["score"], chosen["passage"], chosen["candidate"])),
        strict=True,
    ):
        mentions = passages[passage].detection.candidates.mentions
        link_probability = float(mentions["link_probability"][candidate])
        ranked = meanings(passage, passages[passage].term_of(candidate))
        occurrences.append(Occurrence(start, end, text[start:end], score, link_probability, ranked))
    return occurrences


def _meanings(linker: Linker, of_passage: Meanings, term: int) -> list[Meaning]:
    knowledge, rows = linker.knowledge, of_passage.ranked(term)
    topics, ranking = of_passage.senses["topic"][rows], of_passage.preferences[rows]
    meanings = map(
        Meaning,
        topics.tolist(),
        knowledge.titles(topics.tolist()),
        (ranking / np.maximum(ranking.sum(), 1e-9)).tolist(),
        of_passage.senses["relatedness"][rows].tolist(),
        knowledge.statistics.in_link_counts(topics).tolist(),
    )
    return list(meanings)
