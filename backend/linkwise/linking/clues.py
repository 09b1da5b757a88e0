"""What a passage itself says of which senses are possible, before anything is weighed."""

import re

import numpy as np

from linkwise.arrays.kernel import Bools, Ints, helper, kernel
from linkwise.arrays.records import Records
from linkwise.knowledge.schema import ANY, Naming
from linkwise.knowledge.statistics import SenseCounts, Statistics
from linkwise.knowledge.title_habits import LETTER_BITS, letters
from linkwise.text.casing import CAPITALISED
from linkwise.text.tokens import CAPITAL, SMALL

FILTER_BITS = 131_071  # a prime; an absent word is taken for present about once in 300 times
OFTEN = 0.3  # as a share of a term's mentions
PLACE_SHARE = 0.05  # of the links that are written as a name
_COMMA, _FULL_STOP = ord(","), ord(".")
_TITLE, _ALIAS, _PART = Naming.TITLE.value, Naming.ALIAS.value, Naming.PART.value

# ", Va.", ", N.Y." or ", GA", but not the "Mr." or "MP" of a name that follows.
_SHORT_REGION = re.compile(r", ([A-Z][a-z]{1,4}\.|[A-Z]\.[A-Z][a-z]?\.|[A-Z]{2}\b)(?!\s*[A-Z])")


def note_clues(
    terms: Records,
    mentions: Records,
    surroundings: Records,
    text: str,
    words: Records,
    first: int,
    end: int,
) -> Ints:
    """Write what its mentions say of each term. Returns a filter of the passage's words."""
    word_filter, rows = np.zeros(FILTER_BITS // 8 + 1, np.uint8), np.empty(len(mentions), np.int64)
    _add_words(word_filter, words[first:end])
    for row in rows[: _sum_up(terms, mentions, surroundings, words, rows)].tolist():
        mention = mentions[row]
        if region := _SHORT_REGION.match(text, words["end"][mention["last"]]):
            terms["region"][mention["term"]] = letters(region[1])
    return word_filter


@helper
def has_word(word_filter: Ints, word: np.uint32) -> bool:
    bit = word % np.uint32(FILTER_BITS)
    return bool(word_filter[bit >> 3] >> (bit & 7) & 1)


@kernel
def _add_words(word_filter: Ints, words: Records) -> None:
    for word in words:
        bit = np.uint32(word.hash) % np.uint32(FILTER_BITS)
        word_filter[bit >> 3] |= 1 << (bit & 7)


@kernel
def _sum_up(
    terms: Records, mentions: Records, surroundings: Records, words: Records, rows: Ints
) -> int:
    """Also lists in `rows` the few mentions that `_SHORT_REGION` might follow, and counts them."""
    count = 0
    for row in range(len(mentions)):
        mention, around = mentions[row], surroundings[row]
        term, comma = terms[mention.term], mention.last + 1
        term.frequency += 1
        term.after_in += around.in_before > 0
        term.is_described |= around.described_after > 0
        if comma + 1 < len(words) and words[comma].hash == _COMMA:
            region, after = words[comma + 1], words[min(comma + 2, len(words) - 1)]
            is_short = after.hash == _FULL_STOP or not region.flags & SMALL
            rows[count] = row
            count += is_short and words[mention.first].flags & region.flags & CAPITAL > 0
    return count


def are_possible(
    statistics: Statistics, terms: Records, senses: SenseCounts, word_filter: Ints
) -> Bools:
    is_possible, regions = np.empty(len(senses.topics), bool), statistics.regions(senses.topics)
    _fit_their_words(is_possible, terms, *senses, regions, word_filter, *statistics.title_words)
    return is_possible


@helper
def _is_in(region: int, short: int) -> bool:
    """Both are `letters`."""
    return short > 0 and region & short == short and region >> LETTER_BITS == short >> LETTER_BITS


@kernel
def _fit_their_words(
    is_possible: Bools,
    terms: Records,
    owners: Ints,
    topics: Ints,
    namings: Ints,
    linked: Ints,
    regions: Ints,
    word_filter: Ints,
    title_offsets: Ints,
    title_words: Ints,
) -> None:
    end = 0
    for row in range(len(terms)):
        term, start, place_excess, knows_region = terms[row], end, 0.0, False
        while end < len(owners) and owners[end] == row:
            is_place = namings[end] == _TITLE or regions[end] > 0
            place_excess += linked[end, CAPITALISED] * (is_place - PLACE_SHARE)
            knows_region |= _is_in(regions[end], term.region)
            end += 1
        means_place = term.after_in > OFTEN * term.frequency and place_excess > 1
        for sense in range(start, end):
            if knows_region:  # "Vienna, Va." is no other Vienna.
                is_possible[sense] = _is_in(regions[sense], term.region)
            elif namings[sense] == _PART and not linked[sense, ANY]:  # "Celtics" needs "Boston".
                is_possible[sense] = has_word(
                    word_filter, title_words[title_offsets[topics[sense]]]
                )
            else:  # People live in Fulham, and not in Fulham F.C.
                is_named_after = namings[sense] == _ALIAS and not regions[sense]
                is_possible[sense] = not (is_named_after and means_place)
