"""Put words to the pipeline's numbers: links, their explanations, and senses."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from linkwise.kernel import Floats
from linkwise.knowledge.base import KnowledgeBase
from linkwise.linking import pipeline
from linkwise.linking.disambiguate import preferences, sense_features
from linkwise.linking.model import Model
from linkwise.linking.passage import Passage, read_document
from linkwise.linking.results import Explanation, Link, Links, Sense
from linkwise.linking.spans import read_spans
from linkwise.text.tokens import PARAGRAPH_BREAK


class Choices(NamedTuple):
    """Which links a caller wants."""

    threshold: float
    excluded: Sequence[int]  # topics
    every_mention: bool
    explain: bool


def annotate(
    knowledge: KnowledgeBase, model: Model, text: str | list[str], choices: Choices
) -> Links:
    blocks = [text] if isinstance(text, str) else text
    whole = PARAGRAPH_BREAK.join(blocks)

    document = read_document(knowledge.statistics, model.method, whole)
    readings = pipeline.read(document, model.disambiguator)
    kept = list(readings) if choices.explain else []
    proposals = pipeline.detect(kept or readings, model.detector)
    chosen = pipeline.choose(proposals, choices.threshold, choices.excluded, choices.every_mention)

    offsets = [0, *accumulate(len(block) + len(PARAGRAPH_BREAK) for block in blocks)]
    links = Links(blocks=blocks)
    for start, end, title, score, passage, candidate in zip(
        document.tokens.starts[chosen.firsts].tolist(),
        document.tokens.ends[chosen.lasts].tolist(),
        knowledge.titles(chosen.topics.tolist()),
        *(column.tolist() for column in (chosen.scores, chosen.passages, chosen.candidates)),
        strict=True,
    ):
        block = bisect_right(offsets, start) - 1
        links.append(
            Link(
                start - offsets[block],
                end - offsets[block],
                whole[start:end],
                title,
                knowledge.url(title),
                round(score, 4),
                None if isinstance(text, str) else block,
                _explain(knowledge, model, kept[passage], candidate) if kept else None,
            )
        )
    return links


def disambiguate(
    knowledge: KnowledgeBase, model: Model, text: str, spans: Sequence[tuple[int, int]]
) -> list[list[Sense]]:
    document = read_document(knowledge.statistics, model.method, text)
    ranked: list[dict[str, Sense]] = [{} for _ in spans]
    for passage, places, terms in read_spans(document, spans):
        confidences = model.disambiguator.probabilities(sense_features(passage))
        of_term = {
            term: ranked_senses(knowledge, passage, confidences, term)
            for term in set(terms.tolist())
        }
        for place, term in zip(places, terms.tolist(), strict=True):
            for sense in of_term[term]:
                ranked[place].setdefault(sense.title, sense)
    return [list(senses.values()) for senses in ranked]


def ranked_senses(
    knowledge: KnowledgeBase, passage: Passage, confidences: Floats, term: int
) -> list[Sense]:
    """What one term of a passage may mean, best first."""
    senses = passage.senses
    rows = np.arange(*senses.terms.searchsorted((term, term + 1)))
    ranking = preferences(passage.document.method, confidences[rows], senses.commonness[rows])
    rows = rows[(-ranking).argsort(kind="stable")]
    titles = knowledge.titles(senses.topics[rows].tolist())
    columns = (confidences, senses.commonness, passage.context.relatedness)
    figures = np.column_stack([column[rows] for column in columns]).round(4).clip(0, 1)
    return [
        Sense(title, knowledge.url(title), *values)
        for title, values in zip(titles, figures.tolist(), strict=True)
    ]


def _explain(
    knowledge: KnowledgeBase, model: Model, reading: pipeline.Reading, candidate: int
) -> Explanation:
    term = reading.passage.senses.terms[reading.candidates.senses[candidate]]
    topic = reading.candidates.groups[candidate]
    return Explanation(
        ranked_senses(knowledge, reading.passage, reading.confidences, term),
        {name: round(float(reading.features[name][topic]), 4) for name in model.detector.features},
    )
