"""Choose the topics that score highly enough, and place each at an anchor of its own."""

from collections.abc import Sequence

import numpy as np

from linkwise.arrays.kernel import Floats, kernel
from linkwise.arrays.ragged import group_starts
from linkwise.arrays.records import Records, record
from linkwise.linking.detect import Detection

# A good mention is at least this strong, beside the best of its topic in the passage.
GOOD_MENTION = 0.25

# A good mention, with the score of its topic in its passage
PROPOSAL = record(
    first=int,  # token
    last=int,
    topic=int,
    score=float,
    is_short_form=bool,
    passage=int,  # a place among the text's passages
    candidate=int,  # a row of that passage's candidates
)
Proposals = Records


def propose(detections: Sequence[Detection]) -> Proposals:
    proposals = np.empty(sum(len(each.candidates.mentions) for each in detections), PROPOSAL)
    count = 0
    for passage, (candidates, scores, _) in enumerate(detections):
        count += _good_mentions(proposals[count:], *candidates, scores, passage)
    return proposals[:count]


@kernel
def _good_mentions(
    proposals: Proposals, candidates: Records, groups: Records, scores: Floats, passage: int
) -> int:
    count = 0
    for topic in range(len(groups)):
        group, strongest = groups[topic], 0.0
        for row in range(group.start, group.end):
            strongest = max(strongest, candidates[row].strength)
        for row in range(group.start, group.end):
            found, proposal = candidates[row], proposals[count]
            proposal.first, proposal.last, proposal.topic = found.first, found.last, found.topic
            proposal.score, proposal.is_short_form = scores[topic], found.is_short_form
            proposal.passage, proposal.candidate = passage, row
            count += found.strength >= GOOD_MENTION * strongest
    return count


def choose(
    proposals: Proposals,
    threshold: float,
    excluded: Sequence[int] = (),
    every_mention: bool = False,
) -> Proposals:
    """The links to make, in reading order.

    Where two overlap, the topic with the higher score keeps the words. So does an excluded topic,
    so that no part of them is linked.
    """
    links = proposals.compress(proposals["score"] >= threshold)
    links = links.take(np.lexsort((-links["last"], links["first"], -links["score"])))
    links = links[: _claim(links)]
    if not every_mention:
        links = links.take(np.lexsort((links["first"], links["is_short_form"], links["topic"])))
        links = links.take(group_starts(links["topic"]))
    if excluded:
        links = links[~np.isin(links["topic"], excluded)]
    return links.take(links["first"].argsort())


@kernel
def _claim(proposals: Proposals) -> int:
    """Keep those that find their tokens still free, in the order given."""
    tokens, count = 0, 0
    for proposal in proposals:
        tokens = max(tokens, proposal.last + 1)
    is_taken = np.zeros(tokens, np.uint8)
    for proposal in proposals:
        clashes = 0
        for token in range(proposal.first, proposal.last + 1):
            clashes += is_taken[token]
        if not clashes:
            for token in range(proposal.first, proposal.last + 1):
                is_taken[token] = True
            proposals[count] = proposal
            count += 1
    return count
