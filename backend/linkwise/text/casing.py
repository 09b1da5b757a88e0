"""How a phrase is capitalised: "mercury" and "Mercury", or "who" and "WHO", differ in meaning."""

import numpy as np

from linkwise.arrays.kernel import Ints, kernel
from linkwise.text.tokens import CAPITAL, CASE_UNKNOWN, SMALL, STARTS_SENTENCE, Tokens

UNKNOWN, LOWER, CAPITALISED, UPPER = range(4)


def casings(tokens: Tokens, firsts: Ints, lasts: Ints) -> Ints:
    return _casings(tokens.starts, tokens.ends, tokens.flags, firsts, lasts)


@kernel
def _casings(starts: Ints, ends: Ints, flags: Ints, firsts: Ints, lasts: Ints) -> Ints:
    result = np.full(len(firsts), UNKNOWN, np.int64)
    for phrase in range(len(firsts)):
        first, last = firsts[phrase], lasts[phrase]
        if first > last or flags[first] & CASE_UNKNOWN:
            continue
        has_capitalised_word, has_small_word, length_in_capitals = False, False, 0
        for token in range(first, last + 1):
            letters = flags[token] & (CAPITAL | SMALL)
            is_opening = token == first and flags[token] & STARTS_SENTENCE > 0
            if letters == SMALL:
                has_small_word = True
            elif letters == CAPITAL:
                length_in_capitals += ends[token] - starts[token]
            elif letters and not is_opening:
                has_capitalised_word = True
        # One capital letter that opens a sentence, as "A" does, says nothing.
        opens_with_letter = (
            flags[first] & (STARTS_SENTENCE | CAPITAL | SMALL) == STARTS_SENTENCE | CAPITAL
        )
        if has_capitalised_word or (length_in_capitals == 1 and not opens_with_letter):
            result[phrase] = CAPITALISED
        elif length_in_capitals > 1:  # "the WHO" is not "the Who"
            result[phrase] = UPPER
        elif has_small_word or not flags[first] & CAPITAL:
            result[phrase] = LOWER
    return result
