"""Link discovery as INEX defines it: a ranked list of anchors, each with a few targets."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from linkwise.api import arguments
from linkwise.api.annotation import spans_in
from linkwise.api.documents import Text, blocks_of, linked_topics
from linkwise.arrays.kernel import Floats, Ints
from linkwise.arrays.ragged import group_starts, take
from linkwise.knowledge.base import KnowledgeBase
from linkwise.linking import pipeline
from linkwise.linking.model import Model
from linkwise.linking.passage import read_document
from linkwise.linking.place import Proposals, place
from linkwise.text.documents import Document
from linkwise.text.phrases import Matches, build_table, find_phrases
from linkwise.text.tokens import PARAGRAPH_BREAK, Tokens
from linkwise.wiki.articles import QUALIFIER, Kind

MOST_ANCHORS = 50
MOST_TARGETS = 5

Taste = Literal["editors", "readers"]


@dataclass(frozen=True, slots=True)
class Target:
    title: str
    url: str
    score: float  # the chance that the anchor should link to this


@dataclass(frozen=True, slots=True)
class Anchor:
    """`start` and `end` count code points, within the block if blocks were given."""

    start: int
    end: int
    text: str
    score: float  # of its first target
    targets: list[Target]  # best first
    block: int | None = None

    # With these two, an anchor can be written into a document as a link to its first target.
    @property
    def title(self) -> str:
        return self.targets[0].title

    @property
    def url(self) -> str:
        return self.targets[0].url


class Wishes(NamedTuple):
    """What a caller of `Linker.suggest` asked for."""

    title: str
    exclude: list[str]
    limit: int
    threshold: float
    taste: Taste | None


class Rivals(NamedTuple):
    """The senses of one passage: all that ranking needs to keep of its reading."""

    terms: Ints
    topics: Ints
    confidences: Floats
    chosen: Ints  # the sense of each candidate


def suggest(knowledge: KnowledgeBase, model: Model, text: Text, wishes: Wishes) -> list[Anchor]:
    title, exclude, limit, threshold, taste = wishes
    is_article = bool(title) or (isinstance(text, Document) and text.format == "wikitext")
    detectors = {"editors": model.detector_before_gold, "readers": model.detector}
    detector = arguments.choice(
        "taste", taste or ("editors" if is_article else "readers"), detectors
    )
    excluded = knowledge.find_known([title, *exclude]) | linked_topics(knowledge, text)
    blocks = blocks_of(text)

    document = read_document(knowledge.statistics, model.method, PARAGRAPH_BREAK.join(blocks))
    rivals: list[Rivals] = []
    readings = _noting_rivals(pipeline.read(document, model.disambiguator), rivals)
    proposals = pipeline.detect(readings, detector)
    if title:
        proposals = _outside(proposals, find_name(title, document.tokens))
    # An excluded topic keeps its words, so that no part of them is suggested.
    placed = place(proposals, every_mention=True)
    ranked = _rank(take(placed, np.isin(placed.topics, list(excluded), invert=True)))
    ranked = take(ranked, ranked.scores >= threshold)

    anchors: dict[int, Anchor] = {}
    spans = spans_in(blocks, document.tokens, ranked.firsts, ranked.lasts)
    for row, (block, start, end) in enumerate(spans):
        if (topic := ranked.topics.item(row)) in anchors:
            continue
        score, words = ranked.scores.item(row), blocks[block][start:end]
        anchor = Anchor(
            start, end, words, round(score, 4), [], None if isinstance(text, str) else block
        )
        if not isinstance(text, Document) or text.locate(anchor):
            shares = _senses(rivals[ranked.passages[row]], ranked.candidates.item(row))
            anchor.targets.extend(_targets(knowledge, shares, score, excluded))
            anchors[topic] = anchor
            if len(anchors) == limit:
                break
    return list(anchors.values())


def name_of(title: str) -> str:
    """What a text calls an article: "Mercury", of "Mercury (planet)"."""
    return QUALIFIER.sub("", " ".join(title.replace("_", " ").split()))


def find_name(title: str, tokens: Tokens) -> Matches:
    """Where a text names an article, which the knowledge base need not know."""
    return find_phrases(build_table([[name_of(title)]]), tokens)


def _noting_rivals(
    readings: Iterable[pipeline.Reading], rivals: list[Rivals]
) -> Iterator[pipeline.Reading]:
    for reading in readings:
        senses = reading.passage.senses
        rivals.append(
            Rivals(senses.terms, senses.topics, reading.confidences, reading.candidates.senses)
        )
        yield reading


def _outside(proposals: Proposals, names: Matches) -> Proposals:
    """No part of an article's own name is an anchor. A longer name that holds it may be."""
    reach = np.append(-1, names.lasts)[names.firsts.searchsorted(proposals.firsts, "right")]
    return take(proposals, proposals.lasts > reach)


def _rank(placed: Proposals) -> Proposals:
    """Topics by the highest score that any passage gave them, and each one's full names first."""
    placed = take(placed, np.lexsort((placed.firsts, placed.is_short_form, placed.topics)))
    starts = group_starts(placed.topics)
    mentions = np.diff(starts, append=len(placed.topics))
    scores = np.maximum.reduceat(placed.scores, starts).repeat(mentions)
    order = np.lexsort((placed.firsts[starts].repeat(mentions), -scores))
    return take(placed._replace(scores=scores), order)


def _senses(rivals: Rivals, candidate: int) -> dict[int, float]:
    """A mention's chosen topic and then its rivals, each with its confidence beside the first's."""
    chosen = rivals.chosen[candidate]
    rows = (rivals.terms == rivals.terms[chosen]).nonzero()[0]
    rows = rows[np.lexsort((-rivals.confidences[rows], rows != chosen))]
    shares = (rivals.confidences[rows] + 1e-9) / (rivals.confidences[chosen] + 1e-9)
    return dict(zip(rivals.topics[rows].tolist(), shares.clip(max=1).tolist(), strict=True))


def _targets(
    knowledge: KnowledgeBase, shares: dict[int, float], score: float, excluded: set[int]
) -> list[Target]:
    kinds = knowledge.statistics.arrays.topic_kinds
    scores = {topic: round(score * share, 4) for topic, share in shares.items()}
    best, *rivals = scores
    rivals = [topic for topic in rivals if scores[topic] and kinds[topic] == Kind.ARTICLE]
    topics = [best, *(topic for topic in rivals if topic not in excluded)][:MOST_TARGETS]
    return [
        Target(title, knowledge.url(title), scores[topic])
        for topic, title in zip(topics, knowledge.titles(topics), strict=True)
    ]
