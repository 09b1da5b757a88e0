"""Whether a title is made of the passage's words, as "Mercury (planet)" is in astronomy."""

from typing import NamedTuple

import numpy as np

from linkwise.arrays.kernel import Bools, Ints, kernel
from linkwise.linking.passage import Passage

_FILTER_BITS = 131_071  # a prime; an absent word is taken for present about once in 300 times


class TitleWords(NamedTuple):
    """For each sense, a number of its title's words."""

    present: Ints
    absent: Ints
    adjacent: Ints  # right beside the term


def title_words(passage: Passage) -> TitleWords:
    arrays, terms, senses = passage.document.statistics.arrays, passage.terms, passage.senses
    words = passage.document.tokens.hashes
    before = words.take(terms.firsts - 1, mode="clip").astype(np.uint32)[senses.terms]
    after = words.take(terms.lasts + 1, mode="clip").astype(np.uint32)[senses.terms]
    is_present = np.zeros(_FILTER_BITS, bool)
    is_present[words[passage.first : passage.end].astype(np.uint32) % _FILTER_BITS] = True
    return TitleWords(
        *_count(arrays.title_offsets, arrays.title_words, senses.topics, is_present, before, after)
    )


@kernel
def _count(
    offsets: Ints, words: Ints, topics: Ints, is_present: Bools, before: Ints, after: Ints
) -> tuple[Ints, Ints, Ints]:
    present, absent, adjacent = np.zeros((3, len(topics)), np.int64)
    for sense, topic in enumerate(topics):
        for word in words[offsets[topic] : offsets[topic + 1]]:
            present[sense] += is_present[word % _FILTER_BITS]
            absent[sense] += not is_present[word % _FILTER_BITS]
            adjacent[sense] += word in (before[sense], after[sense])
    return present, absent, adjacent
