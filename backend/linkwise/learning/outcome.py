"""How a model does on judgments that it has not seen, and when one is worse than another."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from linkwise.arrays.kernel import Floats, Ints
from linkwise.arrays.ragged import highest
from linkwise.learning.examples import NO, UNJUDGED, YES, Examples
from linkwise.learning.judged import Judged
from linkwise.linking.disambiguate import preferences
from linkwise.linking.model import Model, Taste

# Nobody vouches for unjudged links, so their number may change by only this share of all links.
LARGEST_DRIFT = 1 / 3
# With no wanted link to count, rejected links must go this many times as fast as the others
# come or go.
SELECTIVITY = 2


class Outcome(NamedTuple):
    wanted: int  # topics judged worth a link
    wanted_links: int
    unwanted_links: int
    unjudged_links: int
    targets: int  # phrases whose meaning was judged
    right_targets: int
    moved_targets: int  # of unjudged links, which now lead elsewhere

    @classmethod
    def of(cls, tests: Iterable[tuple[Judged, Model]], start: Model, taste: Taste) -> "Outcome":
        """Each is tested with a model of its own, which began as `start`."""
        counts = [
            (
                sum(judged.verdicts),
                *_links(judged.links(model, taste)),
                *_targets(judged.senses, model, start),
            )
            for judged, model in tests
        ]
        return cls(*np.sum(counts, axis=0).tolist())

    @property
    def links(self) -> int:
        return self.wanted_links + self.unwanted_links + self.unjudged_links

    @property
    def f1(self) -> float:
        """A percentage, over judged topics only."""
        judged_links = self.wanted_links + self.unwanted_links
        return 200 * self.wanted_links / max(self.wanted + judged_links, 1)

    def fault(self, before: "Outcome") -> str | None:
        """Why this is worse than `before`, if it is."""
        drift = abs(self.unjudged_links - before.unjudged_links)
        if drift > LARGEST_DRIFT * max(before.links, self.wanted):
            return "changes too many links that nobody judged"
        if self._target_gain(before) < 0:
            return "chooses worse targets"
        if self._link_gain(before) < 0:
            return "has a lower F1" if self.wanted else "does not tell rejected links from others"
        return None

    def beats(self, before: "Outcome") -> bool:
        has_gain = self._target_gain(before) > 0 or self._link_gain(before) > 0
        return has_gain and not self.fault(before)

    def _target_gain(self, before: "Outcome") -> int:
        fixed = self.right_targets - before.right_targets
        return fixed - (self.moved_targets - before.moved_targets)

    def _link_gain(self, before: "Outcome") -> float:
        if self.wanted:
            return self.f1 - before.f1
        dropped = (before.unwanted_links - self.unwanted_links) / max(before.unwanted_links, 1)
        drift = abs(before.unjudged_links - self.unjudged_links) / max(before.unjudged_links, 1)
        return dropped - SELECTIVITY * drift


def _links(labels: Floats) -> list[int]:
    return [int((labels == label).sum()) for label in (YES, NO, UNJUDGED)]


def _targets(senses: Examples, model: Model, start: Model) -> tuple[int, int, int]:
    if not len(senses.labels):
        return 0, 0, 0
    best = _best_senses(senses, model)
    is_judged = np.bincount(senses.groups, senses.is_judged) > 0
    has_answer = np.bincount(senses.groups, senses.labels == YES) > 0
    # Where nobody said what is right, it is enough to leave what is wrong.
    is_right = np.where(has_answer, senses.labels[best] == YES, senses.labels[best] != NO)
    is_moved = best != _best_senses(senses, start)
    return is_judged.sum(), is_right[is_judged].sum(), is_moved[~is_judged].sum()


def _best_senses(senses: Examples, model: Model) -> Ints:
    confidences = model.disambiguator.probabilities(senses.features)
    ranking = preferences(model.method, confidences, senses.features["commonness"])
    return highest(senses.groups, ranking)
