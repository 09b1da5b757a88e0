"""What a passage itself says of which senses are possible, before anything is weighed."""

import re
from typing import NamedTuple

import numpy as np

from linkwise.arrays.kernel import Bools, Floats, Ints, kernel
from linkwise.arrays.ragged import Ragged
from linkwise.knowledge.schema import ANY, Naming
from linkwise.knowledge.statistics import SenseCounts, Statistics
from linkwise.knowledge.title_habits import LETTER_BITS, letters
from linkwise.linking.spot import Mentions
from linkwise.text.casing import CAPITALISED
from linkwise.text.tokens import CAPITAL, Tokens

FILTER_BITS = 131_071  # a prime; an absent word is taken for present about once in 300 times
OFTEN = 0.3  # as a share of a term's mentions
PLACE_SHARE = 0.05  # of the links that are written as a name
_COMMA = ord(",")
_TITLE, _ALIAS, _PART = Naming.TITLE.value, Naming.ALIAS.value, Naming.PART.value

# ", Va.", ", N.Y." or ", GA", but not the "Mr." or "MP" of a name that follows.
_SHORT_REGION = re.compile(r", ([A-Z][a-z]{1,4}\.|[A-Z]\.[A-Z][a-z]?\.|[A-Z]{2}\b)(?!\s*[A-Z])")


class Clues(NamedTuple):
    words: Ints  # a filter; ask `has_word`
    regions: dict[int, int]  # by row of the terms: the `letters` of the "Va." that follows it
    is_where: Bools  # by term: it often follows "in"


def find_clues(
    text: str,
    tokens: Tokens,
    part: slice,
    mentions: Mentions,
    in_before: Floats,
    terms: Ints,
    count: int,
) -> Clues:
    words, is_where, rows = _scan(
        tokens, part.start, part.stop, mentions.firsts, mentions.lasts, in_before, terms, count
    )
    ends = tokens.ends[mentions.lasts[rows]].tolist()
    regions = {
        term: letters(region[1])
        for term, end in zip(terms[rows].tolist(), ends, strict=True)
        if (region := _SHORT_REGION.match(text, end))
    }
    return Clues(words, regions, is_where)


@kernel
def has_word(words: Ints, word: np.uint32) -> bool:
    bit = word % np.uint32(FILTER_BITS)
    return bool(words[bit >> 3] >> (bit & 7) & 1)


@kernel
def _scan(
    tokens: Tokens,
    first: int,
    end: int,
    firsts: Ints,
    lasts: Ints,
    in_before: Floats,
    terms: Ints,
    count: int,
) -> tuple[Ints, Bools, Ints]:
    """The filter, the terms that often follow "in", and the names that a comma follows."""
    words = np.zeros(FILTER_BITS // 8 + 1, np.uint8)
    for token in range(first, end):
        bit = np.uint32(tokens.hashes[token]) % np.uint32(FILTER_BITS)
        words[bit >> 3] |= 1 << (bit & 7)
    excess, is_where = np.zeros(count), np.zeros(count, np.bool_)
    rows, found = np.empty(len(terms), np.int64), 0
    for row, term in enumerate(terms):
        excess[term] += in_before[row] - OFTEN
        is_where[term] = excess[term] > 0
        after = min(lasts[row] + 1, len(tokens.hashes) - 1)
        rows[found] = row
        found += tokens.hashes[after] == _COMMA and tokens.flags[firsts[row]] & CAPITAL > 0
    return words, is_where, rows[:found]


def are_possible(statistics: Statistics, clues: Clues, senses: SenseCounts) -> Bools:
    regions = statistics.regions(senses.topics)
    is_possible = _fit_their_words(
        clues.words, clues.is_where, senses, regions, statistics.title_words
    )
    # "Vienna, Va." is no other Vienna.
    for term, short in clues.regions.items():
        rows = slice(*senses.terms.searchsorted((term, term + 1)))
        fits = (regions[rows] & short == short) & (
            regions[rows] >> LETTER_BITS == short >> LETTER_BITS
        )
        if fits.any():
            is_possible[rows] = fits
    return is_possible


@kernel
def _fit_their_words(
    words: Ints, is_where: Bools, senses: SenseCounts, regions: Ints, titles: Ragged
) -> Bools:
    is_possible, place_excess = np.empty(len(regions), np.bool_), np.zeros(len(is_where))
    for sense, term in enumerate(senses.terms):
        is_place = senses.namings[sense] == _TITLE or regions[sense] > 0
        place_excess[term] += senses.linked[sense, CAPITALISED] * (is_place - PLACE_SHARE)
    for sense, term in enumerate(senses.terms):
        if senses.namings[sense] == _PART and not senses.linked[sense, ANY]:
            # "Celtics" needs "Boston".
            is_possible[sense] = has_word(
                words, titles.values[titles.offsets[senses.topics[sense]]]
            )
        else:
            # People live in Fulham, and not in Fulham F.C.
            is_named_after = senses.namings[sense] == _ALIAS and not regions[sense]
            is_possible[sense] = not (is_named_after and is_where[term] and place_excess[term] > 1)
    return is_possible
