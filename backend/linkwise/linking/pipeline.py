"""The method, step by step. Annotating, suggesting, training and evaluating all start here."""

from typing import NamedTuple

import numpy as np

from linkwise.arrays.records import feature_record
from linkwise.knowledge.statistics import Statistics
from linkwise.linking.context import measure_context
from linkwise.linking.detect import Detection, detect
from linkwise.linking.disambiguate import Meanings, disambiguate
from linkwise.linking.model import Scorer
from linkwise.linking.names import read_names
from linkwise.linking.passage import cut_into_passages
from linkwise.linking.place import Proposals, propose
from linkwise.linking.senses import find_senses
from linkwise.linking.spot import spot
from linkwise.text.tokens import Tokens, tokenize

_NO_FEATURES = np.empty(0, feature_record())


class ScoredPassage(NamedTuple):
    end: int  # the token after its last
    meanings: Meanings
    detection: Detection

    def sense_of(self, candidate: int) -> int:
        return int(self.detection.candidates.mentions["sense"][candidate])

    def term_of(self, candidate: int) -> int:
        return int(self.meanings.senses["term"][self.sense_of(candidate)])


class ScoredText(NamedTuple):
    """Scoring is most of the work. `place.choose` then makes links of the proposals."""

    tokens: Tokens
    passages: list[ScoredPassage]
    proposals: Proposals


def score(
    statistics: Statistics, scorer: Scorer, text: str, keep_features: bool = False
) -> ScoredText:
    """Give each topic of a text the chance that it is worth a link."""
    method, disambiguator, detector = scorer
    tokens = tokenize(text)
    phrases = spot(statistics, method, tokens)
    spotted = read_names(statistics, method, text, tokens, phrases)

    passages = []
    for passage in cut_into_passages(spotted):
        senses = find_senses(statistics, method, passage.terms, passage.word_filter)
        context = measure_context(passage, senses)
        meanings = disambiguate(passage, senses, context, disambiguator)
        detection = detect(passage, context, meanings, detector)
        if not keep_features:  # a book's would take hundreds of megabytes
            meanings = Meanings(senses, meanings.confidences, meanings.preferences, _NO_FEATURES)
            detection = Detection(detection.candidates, detection.scores, _NO_FEATURES)
        passages.append(ScoredPassage(passage.end, meanings, detection))
    return ScoredText(tokens, passages, propose([each.detection for each in passages]))
