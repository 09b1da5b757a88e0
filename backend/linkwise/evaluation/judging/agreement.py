"""How far judges agree, beyond what chance would give."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from linkwise.evaluation.judging.votes import majority

Votes = Mapping[str, Hashable]  # on one thing, by judge


class Pair(NamedTuple):
    judges: tuple[str, str]
    shared: int  # the things that both judged
    alike: int
    kappa: float | None  # Cohen's


@dataclass(frozen=True)
class Agreement:
    """Over the things that two judges or more voted on."""

    unanimous: int
    by_majority: int
    no_majority: int
    alpha: float | None  # Krippendorff's, which does not need every judge to judge everything
    pairs: list[Pair]

    @classmethod
    def of(cls, everything: Iterable[Votes]) -> "Agreement":
        shared = [votes for votes in everything if len(votes) > 1]
        unanimous = sum(len(set(votes.values())) == 1 for votes in shared)
        undecided = sum(majority(votes.values()) is None for votes in shared)
        by_majority = len(shared) - unanimous - undecided
        return cls(unanimous, by_majority, undecided, _alpha(shared), _pairs(shared))


def _alpha(shared: list[Votes]) -> float | None:
    """For nominal data. It is undefined if only one answer was ever given."""
    observed = sum(_disagreement(votes.values()) for votes in shared)
    expected = shared and _disagreement(vote for votes in shared for vote in votes.values())
    return 1 - observed / expected if expected else None


def _disagreement(votes: Iterable[Hashable]) -> float:
    """The number of ordered pairs of votes that differ, over the number of votes less one."""
    counts = Counter(votes)
    total = counts.total()
    return (total**2 - sum(count**2 for count in counts.values())) / (total - 1)


def _pairs(shared: list[Votes]) -> list[Pair]:
    answers = defaultdict(list)
    for votes in shared:
        for first, second in combinations(sorted(votes), 2):
            answers[first, second].append((votes[first], votes[second]))
    return [_pair(judges, answers[judges]) for judges in sorted(answers)]


def _pair(judges: tuple[str, str], answers: list[tuple[Hashable, Hashable]]) -> Pair:
    total, alike = len(answers), sum(first == second for first, second in answers)
    firsts, seconds = map(Counter, zip(*answers, strict=True))
    by_chance = sum(count * seconds[answer] for answer, count in firsts.items()) / total
    kappa = (alike - by_chance) / (total - by_chance) if by_chance < total else None
    return Pair(judges, total, alike, kappa)
