"""Micro-averaged precision, recall and F1, with bootstrap intervals over documents."""

from collections.abc import Iterable, Set
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from linkwise.arrays.kernel import Floats, Ints
from linkwise.learning.splits import SEED

RESAMPLES = 2000


class Figure(NamedTuple):
    """A percentage, and its 95% interval."""

    value: float
    low: float
    high: float

    @classmethod
    def of(cls, share: float, resampled: Floats) -> "Figure":
        return cls(100 * float(share), *np.percentile(100 * resampled, (2.5, 97.5)))

    def __str__(self) -> str:
        return f"{self.value:.1f} ({self.low:.1f}–{self.high:.1f})"


def resample(size: int, times: int = RESAMPLES) -> Ints:
    """[resample, draw]"""
    return np.random.default_rng(SEED).integers(size, size=(times, size))


def ratio(numerators: Ints | Floats, denominators: Ints | Floats) -> Figure:
    """The ratio of two sums. Documents are resampled whole, as their links are not independent."""
    if not denominators.any():
        return Figure(0.0, 0.0, 0.0)
    draws = resample(len(numerators))
    parts, wholes = numerators[draws].sum(axis=1), denominators[draws].sum(axis=1)
    # A resample with nothing to count has no ratio, which is not a ratio of 0.
    return Figure.of(numerators.sum() / denominators.sum(), parts[wholes > 0] / wholes[wholes > 0])


@dataclass(frozen=True)
class Scores:
    """Counts, by document."""

    correct: Ints  # of those predicted
    predicted: Ints
    found: Ints  # of those wanted; fewer than `correct` where a link can be fine but not wanted
    wanted: Ints

    @classmethod
    def of_sets(cls, pairs: Iterable[tuple[Set[object], Set[object]]]) -> "Scores":
        """From each document's predicted and wanted topics."""
        counts = [
            (len(predicted & wanted), len(predicted), len(wanted)) for predicted, wanted in pairs
        ]
        correct, predicted, wanted = np.array(counts).T
        return cls(correct, predicted, correct, wanted)

    @property
    def precision(self) -> Figure:
        return ratio(self.correct, self.predicted)

    @property
    def recall(self) -> Figure:
        return ratio(self.found, self.wanted)

    @property
    def f1(self) -> Figure:
        counts = np.array((self.correct, self.predicted, self.found, self.wanted))
        draws = np.vstack((np.arange(len(self.wanted)), resample(len(self.wanted))))
        correct, predicted, found, wanted = counts[:, draws].sum(axis=2)
        measures = 2 * correct * found / np.maximum(correct * wanted + found * predicted, 1)
        is_counted = (predicted + wanted > 0)[1:]
        return Figure.of(measures[0], measures[1:][is_counted] if is_counted.any() else measures)
