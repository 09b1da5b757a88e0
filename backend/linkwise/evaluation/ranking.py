"""Measures of a ranked list, as trec_eval defines them, and a test of two runs' difference."""

from typing import NamedTuple

import numpy as np
from scipy.stats import ttest_rel

from linkwise.arrays.kernel import Bools, Floats

RECALL_LEVELS = np.arange(11) / 10


class Ranked(NamedTuple):
    """One run's list for one document."""

    is_relevant: Bools  # by rank
    wanted: int  # the relevant titles, found or not

    @property
    def gains(self) -> Floats:
        """What each rank adds to the average precision."""
        return np.asarray(self._precisions * self.is_relevant / self.wanted)

    @property
    def average_precision(self) -> float:
        return float(self.gains.sum())

    def precision_at(self, rank: int) -> float:
        return float(self.is_relevant[:rank].sum() / rank)

    @property
    def interpolated_precision(self) -> Floats:
        """At each of `RECALL_LEVELS`, the best precision at that recall or beyond."""
        needed = (RECALL_LEVELS * self.wanted + 0.9).astype(int)  # trec_eval's way to round up
        has_reached = self.is_relevant.cumsum() >= needed[:, None]
        return np.asarray((self._precisions * has_reached).max(axis=1, initial=0))

    @property
    def _precisions(self) -> Floats:
        return np.asarray(self.is_relevant.cumsum() / np.arange(1, len(self.is_relevant) + 1))


def paired_t_test(first: Floats, second: Floats) -> float | None:
    """The two-tailed p-value. There is none unless the differences vary."""
    differences = first - second
    if len(differences) < 2 or np.ptp(differences) < 1e-12:
        return None
    return float(ttest_rel(first, second).pvalue)
