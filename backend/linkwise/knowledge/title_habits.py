"""What titles say of words: "Avenue" ends names, "Sydney" starts them, "Iowa" follows a comma."""

from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache

import numpy as np

from linkwise.arrays.kernel import Bools, Ints
from linkwise.text.tokens import CAPITAL, SMALL, Tokens

ROLES = STARTS_NAMES, ENDS_NAMES, FOLLOWS_COMMA, ABBREVIATED = range(4)
MOST_SLOTS = 2**20  # words share slots, which only blurs the rare ones
USUAL_TITLES = 1_000_000  # counts in a larger wiki are scaled down to so many
FEWEST_TITLES = 4  # that show a role

LETTER_BITS = 26


class WordRoles:
    def __init__(self, titles: int) -> None:
        self._scale = min(1, USUAL_TITLES / max(titles, 1))
        self._counts = np.zeros((min(MOST_SLOTS, 8 * titles + 1), len(ROLES)), np.int32)

    def count(self, tokens: Tokens, firsts: Ints, lasts: Ints) -> None:
        """Take in some titles, with the first and last token of each."""
        hashes, is_capitalised = tokens.hashes, tokens.flags & CAPITAL > 0
        starts, ends = np.zeros((2, len(hashes)), bool)
        starts[firsts[firsts <= lasts]] = ends[lasts[firsts <= lasts]] = True
        ends[:-1] |= np.isin(hashes[1:], (ord("("), ord(",")))
        is_pair = is_capitalised[:-1] & is_capitalised[1:] & ~starts[1:]
        is_word_in_name = is_capitalised[2:] & ~starts[2:] & (tokens.flags[:-2] & SMALL > 0)
        slots = (hashes % np.uint64(len(self._counts))).astype(np.int64)
        for role, found in (
            (STARTS_NAMES, slots[:-1][is_pair & starts[:-1]]),
            (ENDS_NAMES, slots[1:][is_pair & ends[1:]]),
            (FOLLOWS_COMMA, slots[1:][(hashes[:-1] == ord(",")) & is_capitalised[1:]]),
            (ABBREVIATED, slots[:-2][starts[:-2] & (hashes[1:-1] == ord(".")) & is_word_in_name]),
        ):
            np.add.at(self._counts[:, role], found, np.int32(1))

    def table(self) -> Ints:
        """[slot, role]: the binary logarithm of the number of titles, or 0 if they are few."""
        counts = self._counts * np.float32(self._scale)
        return np.log2(np.where(counts < FEWEST_TITLES, 1, counts)).astype(np.uint8)


class TitleCase(IntEnum):
    """What the words after a title's first say of it. A qualifier's do not count."""

    ONE_WORD = 0
    NOUN = 1  # "Red meat"
    MIXED = 2  # "Bank of England"
    NAME = 3  # "Red Meat"


def title_cases(tokens: Tokens, firsts: Ints, lasts: Ints) -> Ints:
    is_open = np.cumsum((tokens.hashes == ord("(")).astype(int) - (tokens.hashes == ord(")")))
    counts = is_open == is_open[firsts.clip(max=len(is_open) - 1)].repeat(lasts - firsts + 1)
    letters = tokens.flags & (CAPITAL | SMALL)

    def has_later(is_wanted: Bools) -> Bools:
        seen = np.append(0, (is_wanted & counts).cumsum())
        return np.asarray(seen[lasts + 1] > seen[np.minimum(firsts, lasts) + 1])

    has_small, has_capital = has_later(letters == SMALL), has_later(letters & CAPITAL > 0)
    return np.where(has_capital, TitleCase.NAME - has_small, has_small).astype(np.int8)


def regions_of(titles: Sequence[str]) -> Ints:
    """The `letters` of what follows each title's comma, or 0."""
    regions = (letters(title.partition(", ")[2]) if ", " in title else 0 for title in titles)
    return np.fromiter(regions, np.uint32, len(titles))


@lru_cache(2**12)
def letters(name: str) -> int:
    """A bit for each letter that a name holds, and above those its first letter.

    That is enough to tell whether "Va." could stand for it.
    """
    codes = [ord(letter) % LETTER_BITS for letter in name.lower() if letter.isalpha()]
    return sum({1 << code for code in codes}) | codes[0] << LETTER_BITS if codes else 0
