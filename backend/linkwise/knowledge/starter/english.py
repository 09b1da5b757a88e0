"""How common each word is in everyday English, which tells jargon from what everyone knows.

An encyclopedia's own counts cannot: it says "genus" more often than "sofa".
"""

from functools import cache
from pathlib import Path

import numpy as np

from linkwise.arrays.kernel import Floats, Hashes, Ints

TABLE = Path(__file__).with_name("english.npz")
SLOTS = 2**20 - 3  # a prime; an unknown word shares its slot with a known one once in ten times
STEPS = 10  # to each unit of the scale


def slots_of(words: Hashes) -> Ints:
    return (words % np.uint64(SLOTS)).astype(np.int64)


def frequencies(words: Hashes) -> Floats:
    """On the Zipf scale: 3 is once in a million words, 6 once in a thousand, and 0 is unknown."""
    return _table().take(slots_of(words)) / STEPS


@cache
def _table() -> Ints:
    with np.load(TABLE) as arrays:
        return np.asarray(arrays["frequencies"])
