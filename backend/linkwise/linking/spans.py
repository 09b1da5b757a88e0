"""Disambiguate spans that someone else chose, whether or not they are worth a link."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from linkwise.arrays.kernel import Ints
from linkwise.arrays.ragged import concatenate, gather, take
from linkwise.linking.passage import Document, Passage, read_passages
from linkwise.linking.spot import Mentions
from linkwise.text.tokens import NUMBER, WORD, Tokens


class GivenSpans(NamedTuple):
    """The spans in one passage. A short form comes twice: as its full name, then as itself."""

    passage: Passage
    spans: list[int]  # places among those given
    terms: Ints


def read_spans(document: Document, spans: Sequence[tuple[int, int]]) -> Iterator[GivenSpans]:
    """Spans count code points. Those that the knowledge base does not know are left out."""
    known = concatenate(take(document.mentions, document.mentions.is_short_form), document.phrases)
    places, rows = phrases_at(document.tokens, known, spans)
    given = take(known, rows)
    for passage in read_passages(document, given):
        start, end = given.firsts.searchsorted((passage.first, passage.end))
        if end > start:
            yield GivenSpans(
                passage, places[start:end].tolist(), passage.term_of_mention[start - end :]
            )


def phrases_at(
    tokens: Tokens, known: Mentions, spans: Sequence[tuple[int, int]]
) -> tuple[Ints, Ints]:
    """Pairs of a span's place and the row of a mention that is just that span, in reading order."""
    keys = _keys(known.firsts, known.lasts)
    order = keys.argsort(kind="stable")
    keys = keys[order]

    def run_of(firsts: Ints, lasts: Ints) -> Ints:
        """[start or end, span], among the sorted keys."""
        wanted = _keys(firsts, lasts)
        return np.stack((keys.searchsorted(wanted), keys.searchsorted(wanted, "right")))

    firsts, lasts = tokens.covering(*np.array(spans, np.int64).reshape(-1, 2).T)
    exact, trimmed = run_of(firsts, lasts), run_of(*_trimmed(tokens, firsts, lasts))
    bounds = np.where(exact[0] < exact[1], exact, trimmed).T.ravel()
    places, matches = gather(bounds, 2 * np.arange(len(firsts)))
    rows = order[matches]
    reading_order = np.lexsort((rows, places, known.firsts[rows]))
    return places[reading_order], rows[reading_order]


def _keys(firsts: Ints, lasts: Ints) -> Ints:
    return np.asarray(firsts << 32 | lasts)


def _trimmed(tokens: Tokens, firsts: Ints, lasts: Ints) -> tuple[Ints, Ints]:
    """The first and last word of each span, since a selection often takes in punctuation."""
    words = np.r_[-1, (tokens.flags & (WORD | NUMBER)).nonzero()[0], len(tokens.flags)]
    return words[words.searchsorted(firsts)], words[words.searchsorted(lasts, "right") - 1]
