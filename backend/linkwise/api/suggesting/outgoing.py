"""Link discovery as INEX defines it: a ranked list of anchors, each with a few targets."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from linkwise.api.annotation import spans_in
from linkwise.api.documents import Text, blocks_of, linked_topics
from linkwise.arrays.ragged import group_starts
from linkwise.knowledge.base import KnowledgeBase
from linkwise.linking import pipeline
from linkwise.linking.model import Model, Taste
from linkwise.linking.place import Proposals, choose
from linkwise.text.documents import Document
from linkwise.text.phrases import Matches, build_table, find_phrases
from linkwise.text.tokens import PARAGRAPH_BREAK, Tokens
from linkwise.wiki.articles import QUALIFIER, Kind

MOST_ANCHORS = 50
MOST_TARGETS = 5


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


class SuggestOptions(NamedTuple):
    """What a caller of `Linker.suggest` asked for."""

    title: str
    exclude: list[str]
    limit: int
    threshold: float
    taste: Taste | None


def suggest(
    knowledge: KnowledgeBase, model: Model, text: Text, options: SuggestOptions
) -> list[Anchor]:
    title, exclude, limit, threshold, taste = options
    is_article = bool(title) or (isinstance(text, Document) and text.format == "wikitext")
    scorer = model.scorer(taste or ("editors" if is_article else "news"))
    excluded = knowledge.find_known([title, *exclude]) | linked_topics(knowledge, text)
    blocks = blocks_of(text)

    whole = PARAGRAPH_BREAK.join(blocks)
    tokens, passages, proposals = pipeline.score(knowledge.statistics, scorer, whole)
    if title:
        proposals = _outside(proposals, find_name(title, tokens))
    ranked = _rank(choose(proposals, 0, list(excluded), every_mention=True))
    ranked = ranked[ranked["score"] >= threshold]

    anchors: dict[int, Anchor] = {}
    spans = spans_in(blocks, tokens, ranked["first"], ranked["last"])
    for row, (block, start, end) in enumerate(spans):
        if (topic := ranked["topic"].item(row)) in anchors:
            continue
        score, words = ranked["score"].item(row), blocks[block][start:end]
        anchor = Anchor(
            start, end, words, round(score, 4), [], None if isinstance(text, str) else block
        )
        if not isinstance(text, Document) or text.locate(anchor):
            shares = _senses(passages[ranked["passage"][row]], ranked["candidate"].item(row))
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


def _outside(proposals: Proposals, names: Matches) -> Proposals:
    """No part of an article's own name is an anchor. A longer name that holds it may be."""
    reach = np.append(-1, names.lasts)[names.firsts.searchsorted(proposals["first"], "right")]
    return proposals[proposals["last"] > reach]


def _rank(placed: Proposals) -> Proposals:
    """Topics by the highest score that any passage gave them, and each one's full names first."""
    placed = placed[np.lexsort((placed["first"], placed["is_short_form"], placed["topic"]))]
    starts = group_starts(placed["topic"])
    mentions = np.diff(starts, append=len(placed))
    scores = np.maximum.reduceat(placed["score"], starts).repeat(mentions)
    order = np.lexsort((placed["first"][starts].repeat(mentions), -scores))
    placed["score"] = scores
    return placed[order]


def _senses(passage: pipeline.ScoredPassage, candidate: int) -> dict[int, float]:
    """A mention's chosen topic and then its rivals, each with its confidence beside the first's."""
    senses, confidences = passage.meanings.senses, passage.meanings.confidences
    chosen = passage.sense_of(candidate)
    rows = (senses["term"] == senses["term"][chosen]).nonzero()[0]
    rows = rows[np.lexsort((-confidences[rows], rows != chosen))]
    shares = (confidences[rows] + 1e-9) / (confidences[chosen] + 1e-9)
    return dict(zip(senses["topic"][rows].tolist(), shares.clip(max=1).tolist(), strict=True))


def _targets(
    knowledge: KnowledgeBase, shares: dict[int, float], score: float, excluded: set[int]
) -> list[Target]:
    kinds = dict(zip(shares, knowledge.statistics.kinds(np.array([*shares])), strict=True))
    scores = {topic: round(score * share, 4) for topic, share in shares.items()}
    best, *rivals = scores
    rivals = [topic for topic in rivals if scores[topic] and kinds[topic] == Kind.ARTICLE]
    topics = [best, *(topic for topic in rivals if topic not in excluded)][:MOST_TARGETS]
    return [
        Target(title, knowledge.url(title), scores[topic])
        for topic, title in zip(topics, knowledge.titles(topics), strict=True)
    ]
