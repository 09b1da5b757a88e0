"""The paper's steps, in order, on numbers. `api/annotation.py` puts words to the results."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from linkwise.arrays.kernel import Floats
from linkwise.arrays.ragged import concatenate, take
from linkwise.linking.candidates import Candidates, find_candidates
from linkwise.linking.detect import topic_features
from linkwise.linking.disambiguate import sense_features
from linkwise.linking.model import Classifier, Features
from linkwise.linking.passage import Document, Passage, read_passages
from linkwise.linking.place import Proposals, place, propose


class Reading(NamedTuple):
    """All that is known of a passage before the detector speaks."""

    passage: Passage
    confidences: Floats  # by sense
    candidates: Candidates
    features: Features  # by topic

    def term_of(self, candidate: int) -> int:
        return int(self.passage.senses.terms[self.candidates.senses[candidate]])


def read(document: Document, disambiguator: Classifier) -> Iterator[Reading]:
    for passage in read_passages(document):  # spotted terms, their senses, and the context
        of_senses = sense_features(passage)
        confidences = disambiguator.probabilities(of_senses)
        candidates = find_candidates(passage, confidences)
        if len(candidates.topics):
            yield Reading(
                passage, confidences, candidates, topic_features(passage, candidates, of_senses)
            )


def detect(readings: Iterable[Reading], detector: Classifier) -> Proposals:
    """Score every topic, and propose its good mentions."""
    none = np.empty(0, np.int64)
    proposals = [Proposals(none, none, none, np.empty(0), np.empty(0, bool), none, none)]
    for number, reading in enumerate(readings):
        proposals.append(
            propose(number, reading.candidates, detector.probabilities(reading.features))
        )
    return concatenate(*proposals)


def choose(
    proposals: Proposals,
    threshold: float,
    excluded: Sequence[int] = (),
    every_mention: bool = False,
) -> Proposals:
    """The links to make. An excluded topic keeps its words, so no part of them is linked."""
    placed = place(take(proposals, (proposals.scores >= threshold).nonzero()[0]), every_mention)
    return take(placed, ~np.isin(placed.topics, excluded)) if excluded else placed
