"""Choose the topics that score highly enough, and place each at an anchor of its own."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from linkwise.arrays.kernel import Bools, Floats, Ints, kernel
from linkwise.arrays.ragged import concatenate, group_starts, take
from linkwise.linking.detect import Detection

# A good mention is at least this strong, beside the best of its topic in the passage.
GOOD_MENTION = 0.25


class Proposals(NamedTuple):
    """Good mentions, each with the score of its topic in its passage."""

    firsts: Ints
    lasts: Ints
    topics: Ints
    scores: Floats
    is_short_form: Bools
    passages: Ints  # places among the text's passages
    candidates: Ints  # rows of that passage's candidates


def propose(detections: Sequence[Detection]) -> Proposals:
    parts = [_good_mentions(passage, each) for passage, each in enumerate(detections)]
    if not parts:
        none = np.empty(0, np.int64)
        return Proposals(none, none, none, np.empty(0), np.empty(0, bool), none, none)
    return concatenate(*parts) if len(parts) > 1 else parts[0]


def _good_mentions(passage: int, detection: Detection) -> Proposals:
    candidates, scores, _ = detection
    mentions, groups, strengths = candidates.mentions, candidates.groups, candidates.strengths
    best = np.maximum.reduceat(strengths, candidates.starts)
    rows = (strengths >= GOOD_MENTION * best[groups]).nonzero()[0]
    return Proposals(
        mentions.firsts[rows],
        mentions.lasts[rows],
        candidates.topics[groups[rows]],
        scores[groups[rows]],
        mentions.is_short_form[rows],
        np.full(len(rows), passage),
        rows,
    )


def choose(
    proposals: Proposals,
    threshold: float,
    excluded: Sequence[int] = (),
    every_mention: bool = False,
) -> Proposals:
    """The links to make. An excluded topic keeps its words, so no part of them is linked."""
    placed = _place(take(proposals, (proposals.scores >= threshold).nonzero()[0]), every_mention)
    return take(placed, ~np.isin(placed.topics, excluded)) if excluded else placed


def _place(proposals: Proposals, every_mention: bool) -> Proposals:
    """In reading order. Where two overlap, the topic with the higher score keeps the words."""
    if not len(proposals.firsts):
        return proposals
    order = np.lexsort((-proposals.lasts, proposals.firsts, -proposals.scores))
    placed = take(proposals, order[_claim(proposals.firsts[order], proposals.lasts[order])])
    if not every_mention:
        order = np.lexsort((placed.firsts, placed.is_short_form, placed.topics))
        placed = take(placed, order[group_starts(placed.topics[order])])
    return take(placed, placed.firsts.argsort())


@kernel
def _claim(firsts: Ints, lasts: Ints) -> Bools:
    """Which spans find their tokens still free, in the order given."""
    is_taken, is_placed = np.zeros(lasts.max() + 1, np.bool_), np.zeros(len(firsts), np.bool_)
    for span in range(len(firsts)):
        if not is_taken[firsts[span] : lasts[span] + 1].any():
            is_taken[firsts[span] : lasts[span] + 1] = is_placed[span] = True
    return is_placed
