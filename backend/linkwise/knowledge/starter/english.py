"""How common each word is in everyday English, which tells jargon from what everyone knows.

An encyclopedia's own counts cannot: it says "genus" more often than "sofa".
"""

from functools import cache
from pathlib import Path

import numpy as np

from linkwise.arrays.kernel import Ints, helper

TABLE = Path(__file__).with_name("english.npz")
SLOTS = 2**20 - 3  # a prime; an unknown word shares its slot with a known one once in ten times
STEPS = 10  # to each unit of the scale


@helper
def slot_of(word: np.uint64) -> np.uint64:
    return word % np.uint64(SLOTS)


@helper
def frequency(table: Ints, word: np.uint64) -> float:
    """On the Zipf scale: 3 is once in a million words, 6 once in a thousand, and 0 is unknown."""
    return float(table[slot_of(word)] / STEPS)


@cache
def table() -> Ints:
    with np.load(TABLE) as arrays:
        return np.asarray(arrays["frequencies"])
