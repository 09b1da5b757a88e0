"""What each classifier saw in a text, with people's verdicts on the part that they judged."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np

from linkwise.arrays.kernel import Bools, Ints
from linkwise.linking.disambiguate import sense_features
from linkwise.linking.model import Features, Model
from linkwise.linking.passage import Document
from linkwise.linking.pipeline import Reading
from linkwise.linking.place import Proposals
from linkwise.linking.spans import read_spans

YES, NO, UNJUDGED = 1, 0, -1
MOST_RIVALS = 3  # the unjudged senses that are kept of a phrase

Span = tuple[int, int]


class Cases(NamedTuple):
    """Senses for the disambiguator, or topics for the detector."""

    features: Features
    labels: Ints
    groups: Ints  # in order: the senses of one phrase share a number

    @classmethod
    def join(cls, parts: Iterable["Cases"]) -> "Cases":
        """Only features that all parts have are kept, as stored ones may be of another release."""
        parts = [part for part in parts if len(part.labels)]
        if not parts:
            return NO_CASES
        features = {
            name: np.concatenate([part.features[name] for part in parts], dtype=np.float32)
            for name in parts[0].features
            if all(name in part.features for part in parts)
        }
        is_first = np.concatenate([np.diff(part.groups, prepend=-1) != 0 for part in parts])
        return cls(features, np.concatenate([part.labels for part in parts]), is_first.cumsum() - 1)

    @property
    def is_judged(self) -> Bools:
        return np.asarray(self.labels != UNJUDGED)

    def select(self, rows: Bools | Ints) -> "Cases":
        features = {name: values[rows] for name, values in self.features.items()}
        return Cases(features, self.labels[rows], self.groups[rows])


NO_CASES = Cases({}, np.empty(0, np.int64), np.empty(0, np.int64))


def topic_cases(reading: Reading, wanted: Mapping[int, bool]) -> Cases:
    labels = label(reading.candidates.topics, wanted)
    return Cases(reading.features, labels, np.arange(len(labels)))


def sense_cases(
    document: Document, model: Model, meant: Mapping[Span, Mapping[int, bool]]
) -> Cases:
    """The judged and the likeliest senses of each span. `meant` has its verdicts, by topic."""
    spans = list(meant)
    parts = []
    for passage, places, terms in read_spans(document, spans):
        # A short form comes first as its full name, which is how linking reads it.
        term_of = dict(zip(reversed(places), reversed(terms.tolist()), strict=True))
        verdicts: dict[int, dict[int, bool]] = {}
        for place, term in term_of.items():
            verdicts.setdefault(term, {}).update(meant[spans[place]])

        senses, features = passage.senses, sense_features(passage)
        confidences = model.disambiguator.probabilities(features)
        cases = Cases(features, np.full(len(senses.terms), UNJUDGED), senses.terms)
        is_kept = np.zeros(len(senses.terms), bool)
        for term, of_topics in verdicts.items():
            rows = np.arange(*senses.terms.searchsorted((term, term + 1)))
            cases.labels[rows] = label(senses.topics[rows], of_topics)
            is_kept[rows[(-confidences[rows]).argsort()[:MOST_RIVALS]]] = True
        parts.append(cases.select(is_kept | cases.is_judged))
    return Cases.join(parts)


def spans_of(document: Document, links: Proposals) -> list[Span]:
    starts, ends = document.tokens.starts[links.firsts], document.tokens.ends[links.lasts]
    return list(zip(starts.tolist(), ends.tolist(), strict=True))


def label(topics: Ints, verdicts: Mapping[int, bool]) -> Ints:
    return np.array([verdicts.get(topic, UNJUDGED) for topic in topics.tolist()], np.int64)
