"""Put words to the pipeline's numbers: links, their explanations, and senses."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from linkwise.api.results import Explanation, Link, Links, Sense
from linkwise.arrays.kernel import Ints
from linkwise.errors import LinkwiseError
from linkwise.knowledge.base import KnowledgeBase
from linkwise.linking import pipeline
from linkwise.linking.disambiguate import Meanings
from linkwise.linking.model import Model, Taste
from linkwise.linking.place import Proposals, choose
from linkwise.linking.spans import read_spans
from linkwise.text.tokens import PARAGRAPH_BREAK, Tokens, paragraph_offsets

LIKELY_SENSE = 0.5  # the score from which a span that is given gets a link
MAX_EXPLAINED = 20_000  # links; each explanation is about 2 kB


class Choices(NamedTuple):
    """Which links a caller wants."""

    taste: Taste
    threshold: float
    excluded: Sequence[int]  # topics
    every_mention: bool
    explain: bool


class Annotation:
    """Scores a text once. Choosing links from it is then quick."""

    def __init__(
        self, knowledge: KnowledgeBase, model: Model, text: str | list[str], choices: Choices
    ) -> None:
        self._knowledge, self._choices = knowledge, choices
        self._explained = model.detector(choices.taste).trees.features
        self._has_blocks = not isinstance(text, str)
        self._blocks = [text] if isinstance(text, str) else text
        whole, scorer = PARAGRAPH_BREAK.join(self._blocks), model.scorer(choices.taste)
        self._scored = pipeline.score(knowledge.statistics, scorer, whole, choices.explain)

    def links(self) -> Links:
        _, threshold, excluded, every_mention, _ = self._choices
        return self._in_words(choose(self._scored.proposals, threshold, excluded, every_mention))

    def every_link_to(self, topics: Iterable[int]) -> Links:
        chosen = choose(self._scored.proposals, self._choices.threshold, every_mention=True)
        return self._in_words(chosen[np.isin(chosen["topic"], list(topics))])

    def _in_words(self, chosen: Proposals) -> Links:
        knowledge, blocks, explain = self._knowledge, self._blocks, self._choices.explain
        if explain and len(chosen) > MAX_EXPLAINED:
            raise LinkwiseError(
                f"explain: At most {MAX_EXPLAINED:,} links can be explained at once, and there are "
                f"{len(chosen):,}. Take the text in parts."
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
                self._explain(self._scored.passages[passage], candidate) if explain else None,
                page_id,
                wikidata,
            )
            for (block, start, end), (title, page_id, wikidata), score, passage, candidate in zip(
                spans_in(blocks, self._scored.tokens, chosen["first"], chosen["last"]),
                knowledge.titles_and_ids(chosen["topic"].tolist()),
                chosen["score"].tolist(),
                chosen["passage"].tolist(),
                chosen["candidate"].tolist(),
                strict=True,
            )
        )
        return Links(links, blocks)

    def _explain(self, passage: pipeline.ScoredPassage, candidate: int) -> Explanation:
        candidates, _, features = passage.detection
        topic = candidates.topics.searchsorted(candidates.mentions["topic"][candidate])
        return Explanation(
            _ranked_senses(self._knowledge, passage.meanings, passage.term_of(candidate)),
            {name: round(float(features[name][topic]), 4) for name in self._explained},
        )


def spans_in(
    blocks: Sequence[str], tokens: Tokens, firsts: Ints, lasts: Ints
) -> Iterator[tuple[int, int, int]]:
    """The block of each span of tokens, and its start and end there, in code points."""
    offsets = paragraph_offsets(blocks)
    for start, end in zip(tokens.starts[firsts].tolist(), tokens.ends[lasts].tolist(), strict=True):
        block = bisect_right(offsets, start) - 1
        yield block, start - offsets[block], end - offsets[block]


def disambiguate(
    knowledge: KnowledgeBase, model: Model, text: str, spans: Sequence[tuple[int, int]]
) -> list[list[Sense]]:
    ranked: list[dict[str, Sense]] = [{} for _ in spans]
    passages = read_spans(knowledge.statistics, model.scorer(), text, spans, are_loose=True)
    for places, terms, meanings, _ in passages:
        of_term = {term: _ranked_senses(knowledge, meanings, term) for term in set(terms.tolist())}
        for place, term in zip(places, terms.tolist(), strict=True):
            for sense in of_term[term]:
                ranked[place].setdefault(sense.title, sense)
    return [list(senses.values()) for senses in ranked]


def _ranked_senses(knowledge: KnowledgeBase, meanings: Meanings, term: int) -> list[Sense]:
    """What one term of a passage may mean, best first."""
    senses, rows = meanings.senses, meanings.ranked(term)
    titles = knowledge.titles(senses["topic"][rows].tolist())
    columns = (meanings.confidences, senses["commonness"], senses["relatedness"])
    figures = np.column_stack([column[rows] for column in columns]).round(4).clip(0, 1)
    return [
        Sense(title, knowledge.url(title), *values)
        for title, values in zip(titles, figures.tolist(), strict=True)
    ]
