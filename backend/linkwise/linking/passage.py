"""Cut a long text into passages, so that each has its own context and is linked like a story."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from linkwise.arrays.kernel import Ints, kernel
from linkwise.arrays.records import Records, record
from linkwise.linking.clues import note_clues
from linkwise.linking.names import SpottedText
from linkwise.text.tokens import STARTS_SENTENCE, Tokens

# A term is an anchor in one casing. All its mentions in a passage have one meaning.
TERM = record(
    first=int,  # token of its first mention
    last=int,
    anchor=int,
    casing=int,
    link_probability=float,
    is_asked_for=bool,  # then even its rare senses are weighed
    # These are of its mentions; see `clues`.
    frequency=int,
    after_in=int,  # how many follow "in"
    is_described=bool,  # by ", 34," or ", a plumber"
    region=int,  # the `letters` of a "Va." that follows one, or 0
    # These are rows of the passage's senses.
    first_sense=int,
    end_sense=int,
    best_sense=int,
)


class Passage(NamedTuple):
    text: SpottedText
    first: int  # token
    end: int
    mentions: Records
    surroundings: Records  # of each mention
    terms: Records
    given: Records  # the mentions that a caller asked about
    word_filter: Ints  # ask `clues.has_word`


def cut_into_passages(text: SpottedText, given: Records | None = None) -> Iterator[Passage]:
    """`given` mentions are a caller's own. They get terms, but count as no use of them."""
    boundaries = _boundaries(text.tokens, text.method.longest_passage)
    own_rows = _rows_between(text.mentions, boundaries)
    given_rows = [] if given is None else _rows_between(given, boundaries)
    for number, (first, end) in enumerate(pairwise(boundaries)):
        mentions, around = text.mentions[own_rows[number]], text.surroundings[own_rows[number]]
        if given is not None:
            mentions = np.concatenate((mentions, given[given_rows[number]]), dtype=mentions.dtype)
        terms = find_terms(mentions, len(around))
        own, asked_for = mentions[: len(around)], mentions[len(around) :]
        word_filter = note_clues(terms, own, around, text.source, text.words, first, end)
        yield Passage(text, first, end, own, around, terms, asked_for, word_filter)


def find_terms(mentions: Records, first_given: int = 0) -> Records:
    """Also gives each mention its term."""
    terms = np.zeros(len(mentions), TERM)
    order = np.lexsort((mentions["casing"], mentions["anchor"]))
    return terms[: _number_terms(terms, mentions, order, first_given)]


@kernel
def _number_terms(terms: Records, mentions: Records, order: Ints, first_given: int) -> int:
    count = 0
    for row in order:
        mention, term = mentions[row], terms[max(count - 1, 0)]
        if not count or term.anchor != mention.anchor or term.casing != mention.casing:
            term, count = terms[count], count + 1
            term.first, term.last, term.anchor = mention.first, mention.last, mention.anchor
            term.casing, term.link_probability = mention.casing, mention.link_probability
        mention.term = count - 1
        term.is_asked_for |= row >= first_given
    return count


def _rows_between(mentions: Records, boundaries: list[int]) -> list[slice]:
    return [slice(*rows) for rows in pairwise(mentions["first"].searchsorted(boundaries).tolist())]


def _boundaries(tokens: Tokens, longest: int) -> list[int]:
    """Equal parts, each moved on to the start of a sentence if one is near."""
    size = len(tokens.flags)
    parts = -(-size // longest)
    cuts = [size * part // parts for part in range(1, parts)]
    nearby = longest // 10
    return [
        0,
        *(cut + int((tokens.flags[cut : cut + nearby] & STARTS_SENTENCE).argmax()) for cut in cuts),
        *([size] if size else []),
    ]
