"""Disambiguate spans that someone else chose, whether or not they are worth a link."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from linkwise.kernel import Ints
from linkwise.linking.passage import Document, Passage, read_passages
from linkwise.linking.spot import Mentions
from linkwise.ragged import concatenate, take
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
    rows_at: dict[tuple[int, int], list[int]] = {}
    for row, place in enumerate(zip(known.firsts.tolist(), known.lasts.tolist(), strict=True)):
        rows_at.setdefault(place, []).append(row)

    firsts, lasts = tokens.covering(*np.array(spans, np.int64).reshape(-1, 2).T)
    exact = zip(firsts.tolist(), lasts.tolist(), strict=True)
    found = sorted(
        (known.firsts[row], span, row)
        for span, (whole, trimmed) in enumerate(
            zip(exact, _trimmed(tokens, firsts, lasts), strict=True)
        )
        for row in rows_at.get(whole) or rows_at.get(trimmed, [])
    )
    _, places, rows = np.array(found, np.int64).reshape(-1, 3).T
    return places, rows


def _trimmed(tokens: Tokens, firsts: Ints, lasts: Ints) -> Iterator[tuple[int, int]]:
    """The first and last word of each span, since a selection often takes in punctuation."""
    words = np.concatenate(
        [[-1], (tokens.flags & (WORD | NUMBER)).nonzero()[0], [len(tokens.flags)]]
    )
    starts, ends = words.searchsorted(firsts), words.searchsorted(lasts, "right") - 1
    return zip(words[starts].tolist(), words[ends].tolist(), strict=True)
