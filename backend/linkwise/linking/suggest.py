"""Link discovery as INEX defines it: a ranked list of anchors, each with a few targets."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from linkwise.errors import LinkwiseError
from linkwise.kernel import Floats, Ints
from linkwise.linking import pipeline
from linkwise.linking.passage import read_document
from linkwise.linking.place import Proposals, place
from linkwise.ragged import group_starts, take
from linkwise.text.phrases import Matches, build_table, find_phrases
from linkwise.text.tokens import PARAGRAPH_BREAK, Tokens
from linkwise.wiki.articles import QUALIFIER, Kind

if TYPE_CHECKING:
    from linkwise.linking.linker import Linker

MOST_ANCHORS = 50
MOST_TARGETS = 5


@dataclass(frozen=True, slots=True)
class Target:
    title: str
    url: str
    score: float  # the chance that an editor would link the anchor to this


@dataclass(frozen=True, slots=True)
class Anchor:
    """`start` and `end` count code points, within the block if blocks were given."""

    start: int
    end: int
    text: str
    score: float  # of its first target
    targets: list[Target]  # best first
    block: int | None = None


class Rivals(NamedTuple):
    """The senses of one passage: all that ranking needs to keep of its reading."""

    terms: Ints
    topics: Ints
    confidences: Floats
    chosen: Ints  # the sense of each candidate


def suggest(
    linker: "Linker",
    text: str | Sequence[str],
    *,
    title: str | None = None,
    exclude: Iterable[str] = (),
    limit: int = MOST_ANCHORS,
) -> list[Anchor]:
    """The best anchors of a text, or of the blocks of one document. No two overlap.

    `title` is the article's own. `exclude` holds titles, such as those that it already links to.
    """
    check_limit(limit, MOST_ANCHORS)
    knowledge, model = linker.knowledge, linker.model
    blocks = [text] if isinstance(text, str) else text
    whole = PARAGRAPH_BREAK.join(blocks)
    titles = [exclude] if isinstance(exclude, str) else list(exclude)
    excluded = {*knowledge.find_all([*titles, title or ""])} - {None}

    document = read_document(knowledge.statistics, model.method, whole)
    rivals: list[Rivals] = []
    readings = _noting_rivals(pipeline.read(document, model.disambiguator), rivals)
    proposals = pipeline.detect(readings, model.detector)
    if title:
        proposals = _outside(proposals, find_name(title, document.tokens))
    ranked = _rank(place(proposals, every_mention=True))
    ranked = take(ranked, np.isin(ranked.topics, list(excluded), invert=True).nonzero()[0][:limit])

    kinds = knowledge.statistics.arrays.topic_kinds
    offsets = [0, *accumulate(len(block) + len(PARAGRAPH_BREAK) for block in blocks)]
    anchors = []
    for start, end, score, passage, candidate in zip(
        document.tokens.starts[ranked.firsts].tolist(),
        document.tokens.ends[ranked.lasts].tolist(),
        *(column.tolist() for column in (ranked.scores, ranked.passages, ranked.candidates)),
        strict=True,
    ):
        (best, _), *others = _senses(rivals[passage], candidate)
        shares = {best: 1.0} | {
            topic: share
            for topic, share in others
            if topic not in excluded and kinds[topic] == Kind.ARTICLE
        }
        targets = [
            Target(name, knowledge.url(name), round(score * share, 4))
            for name, share in zip(
                knowledge.titles(list(shares)[:MOST_TARGETS]), shares.values(), strict=False
            )
        ]
        block = bisect_right(offsets, start) - 1
        anchors.append(
            Anchor(
                start - offsets[block],
                end - offsets[block],
                whole[start:end],
                targets[0].score,
                targets,
                None if isinstance(text, str) else block,
            )
        )
    return anchors


def check_limit(limit: int, most: int) -> None:
    if not 1 <= limit <= most:
        raise LinkwiseError(f"The limit must be from 1 to {most}, not {limit}.")


def find_name(title: str, tokens: Tokens) -> Matches:
    """Where a text names an article, which the knowledge base need not know."""
    return find_phrases(build_table([[QUALIFIER.sub("", title.replace("_", " "))]]), tokens)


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
    """Each topic once, best first, with the highest score that any passage gave it."""
    placed = take(placed, np.lexsort((placed.firsts, placed.is_short_form, placed.topics)))
    starts = group_starts(placed.topics)
    firsts = take(placed, starts)._replace(scores=np.maximum.reduceat(placed.scores, starts))
    return take(firsts, np.lexsort((firsts.firsts, -firsts.scores)))


def _senses(rivals: Rivals, candidate: int) -> list[tuple[int, float]]:
    """A mention's chosen topic and then the others, each with its confidence beside the first's."""
    chosen = rivals.chosen[candidate]
    rows = (rivals.terms == rivals.terms[chosen]).nonzero()[0]
    rows = rows[np.lexsort((-rivals.confidences[rows], rows != chosen))]
    shares = rivals.confidences[rows] / max(rivals.confidences[chosen], 1e-9)
    return list(zip(rivals.topics[rows].tolist(), shares.clip(max=1).tolist(), strict=True))
