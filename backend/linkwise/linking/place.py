"""Place: give each chosen topic an anchor, with no two overlapping."""

from typing import NamedTuple

import numpy as np

from linkwise.arrays.kernel import Bools, Floats, Ints, kernel
from linkwise.arrays.ragged import group_starts, take
from linkwise.linking.candidates import Candidates

# A good mention is at least this strong, beside the best of its topic in the passage.
GOOD_MENTION = 0.25


class Proposals(NamedTuple):
    """Good mentions, each with the score of its topic in its passage."""

    firsts: Ints
    lasts: Ints
    topics: Ints
    scores: Floats
    is_short_form: Bools
    passages: Ints
    candidates: Ints  # the mention's place among its passage's


def propose(passage: int, candidates: Candidates, scores: Floats) -> Proposals:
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


def place(proposals: Proposals, every_mention: bool) -> Proposals:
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
