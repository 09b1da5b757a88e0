"""Put words to the pipeline's numbers: links, their explanations, and senses."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from linkwise.api.results import Explanation, Link, Links, Sense
from linkwise.arrays.kernel import Floats, Ints
from linkwise.arrays.ragged import take
from linkwise.errors import LinkwiseError
from linkwise.knowledge.base import KnowledgeBase
from linkwise.linking import pipeline
from linkwise.linking.disambiguate import ranked_rows, sense_features
from linkwise.linking.model import Model
from linkwise.linking.passage import Passage, read_document
from linkwise.linking.place import Proposals
from linkwise.linking.spans import read_spans
from linkwise.text.tokens import PARAGRAPH_BREAK, Tokens, paragraph_offsets

MAX_EXPLAINED = 20_000  # links; each explanation is about 2 kB


class Choices(NamedTuple):
    """Which links a caller wants."""

    threshold: float
    excluded: Sequence[int]  # topics
    every_mention: bool
    explain: bool


class ScoredText:
    """A text whose topics are scored. That is most of the work; choosing links from it is quick."""

    def __init__(
        self, knowledge: KnowledgeBase, model: Model, text: str | list[str], choices: Choices
    ) -> None:
        self._knowledge, self._model, self._choices = knowledge, model, choices
        self._has_blocks = not isinstance(text, str)
        self._blocks = [text] if isinstance(text, str) else text
        whole = PARAGRAPH_BREAK.join(self._blocks)
        document = read_document(knowledge.statistics, model.method, whole)
        readings = pipeline.read(document, model.disambiguator)
        self._tokens, self._kept = document.tokens, list(readings) if choices.explain else []
        self._proposals = pipeline.detect(self._kept or readings, model.detector)

    def links(self) -> Links:
        threshold, excluded, every_mention, _ = self._choices
        return self._in_words(pipeline.choose(self._proposals, threshold, excluded, every_mention))

    def every_link_to(self, topics: Iterable[int]) -> Links:
        chosen = pipeline.choose(self._proposals, self._choices.threshold, every_mention=True)
        return self._in_words(take(chosen, np.isin(chosen.topics, list(topics))))

    def _in_words(self, chosen: Proposals) -> Links:
        knowledge, blocks, kept = self._knowledge, self._blocks, self._kept
        if kept and len(chosen.topics) > MAX_EXPLAINED:
            raise LinkwiseError(
                f"explain: At most {MAX_EXPLAINED:,} links can be explained at once, and there are "
                f"{len(chosen.topics):,}. Take the text in parts."
            )
        links = (
            Link(
                start,
                end,
                blocks[block][start:end],
                title,
                knowledge.url(title),
                round(score, 4),
                block if self._has_blocks else None,
                _explain(knowledge, self._model, kept[passage], candidate) if kept else None,
            )
            for (block, start, end), title, score, passage, candidate in zip(
                spans_in(blocks, self._tokens, chosen.firsts, chosen.lasts),
                knowledge.titles(chosen.topics.tolist()),
                chosen.scores.tolist(),
                chosen.passages.tolist(),
                chosen.candidates.tolist(),
                strict=True,
            )
        )
        return Links(links, blocks)


def spans_in(
    blocks: Sequence[str], tokens: Tokens, firsts: Ints, lasts: Ints
) -> Iterator[tuple[int, int, int]]:
    """The block of each span of tokens, and its start and end there, in code points."""
    offsets, starts, ends = paragraph_offsets(blocks), tokens.starts[firsts], tokens.ends[lasts]
    owners = offsets.searchsorted(starts, "right") - 1
    columns = (owners, starts - offsets[owners], ends - offsets[owners])
    return zip(*(column.tolist() for column in columns), strict=True)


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
    rows, _ = ranked_rows(passage, confidences, term)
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
    term, topic = reading.term_of(candidate), reading.candidates.groups[candidate]
    return Explanation(
        ranked_senses(knowledge, reading.passage, reading.confidences, term),
        {name: round(float(reading.features[name][topic]), 4) for name in model.detector.features},
    )
