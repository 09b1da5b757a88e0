"""Detect: how likely each topic of a passage is to be worth a link."""

from typing import NamedTuple

import numpy as np

from linkwise.arrays.kernel import Floats, Ints, kernel
from linkwise.arrays.ragged import highest, take
from linkwise.arrays.records import Records, as_matrix, record
from linkwise.knowledge.statistics import Statistics
from linkwise.linking.candidates import Candidates, find_candidates
from linkwise.linking.context import Context
from linkwise.linking.disambiguate import SENSE_FEATURES, Meanings
from linkwise.linking.forest import WORD_FEATURES, Classifier
from linkwise.linking.passage import Passage
from linkwise.linking.surroundings import SURROUNDINGS
from linkwise.linking.wording import WORDING, describe_wording

# Being unrelated to a weak context says little, so one topic's worth of this is always added.
USUAL_RELATEDNESS = 0.25

# A model names the features that it uses. The paper has these, and the sense's relatedness.
OF_THE_PAPER = (
    *("link_probability_average", "link_probability_maximum", "relatedness_to_others"),
    *("confidence_average", "confidence_maximum", "generality", "frequency"),
    *("first_occurrence", "last_occurrence", "spread"),
)
OF_MENTIONS = (
    *("relatedness_to_likely", "strength", "strength_sum", "short_forms", "outer_strength"),
    *("inner_strength", "first_token", "passage_length"),
)
# What the disambiguator knew of a topic's best mention is of use to the detector too.
OF_THE_SENSE = (
    *("relatedness", "relatedness_to_closest", "co_citation", "context_quality", "commonness"),
    *("news_commonness", "news_share", "news_link_share", "in_link_share", "anchor_share"),
    *("support", "naming", "derivation", "casing", "casing_share", "rivals", "is_known"),
    *("title_words_present", "title_words_absent", "title_share_present", "title_case"),
)
TOPIC_FEATURES = (*OF_THE_SENSE, *SURROUNDINGS, *OF_THE_PAPER, *OF_MENTIONS, *WORDING)
_RECORD = record(*TOPIC_FEATURES, *WORD_FEATURES)
_SENSE_COLUMNS = np.array([SENSE_FEATURES.index(name) for name in OF_THE_SENSE])


class Detection(NamedTuple):
    candidates: Candidates
    scores: Floats  # by topic
    features: Records


def detect(
    passage: Passage, context: Context, meanings: Meanings, detector: Classifier
) -> Detection:
    candidates = find_candidates(passage, meanings)
    if not len(candidates.topics):
        return Detection(candidates, np.empty(0), np.empty(0, _RECORD))
    features = _topic_features(passage, context, meanings, candidates)
    return Detection(candidates, detector.probabilities(features), features)


def _topic_features(
    passage: Passage, context: Context, meanings: Meanings, candidates: Candidates
) -> Records:
    text, mentions, strengths = passage.text, candidates.mentions, candidates.strengths
    features = np.zeros(len(candidates.topics), _RECORD)
    _from_mentions(features, candidates, passage.first, passage.end - passage.first)
    features["generality"] = _generality(text.statistics, candidates.topics)

    # Where a feature is of one mention, the best speaks for its topic.
    best = highest(candidates.groups, strengths - mentions.is_short_form)
    best_senses = candidates.senses[best]
    features["relatedness_to_others"], features["relatedness_to_likely"] = _to_other_topics(
        context.table.relatedness,
        context.row_of_sense[best_senses],
        _places(meanings.senses.topics[context.column_senses], candidates.topics),
        strengths[best],
    )
    features["strength"], features["inner_strength"] = (
        strengths[best],
        candidates.inner_strengths[best],
    )
    describe_wording(features, text, take(mentions, best), candidates.topics)

    table, start = as_matrix(features), len(OF_THE_SENSE)
    table[:, :start] = as_matrix(meanings.features.take(best_senses)).take(_SENSE_COLUMNS, axis=1)
    around = np.add.reduceat(
        as_matrix(passage.surroundings.take(candidates.rows)), candidates.starts
    )
    table[:, start : start + len(SURROUNDINGS)] = around / features["frequency"][:, None]
    return features


@kernel
def _from_mentions(
    features: Records, candidates: Candidates, first_token: int, length: int
) -> None:
    mentions, starts = candidates.mentions, candidates.starts
    for topic, start in enumerate(starts):
        end = starts[topic + 1] if topic + 1 < len(starts) else len(candidates.groups)
        row, frequency = features[topic], end - start
        first, last = mentions.firsts[start] - first_token, mentions.firsts[end - 1] - first_token
        row["frequency"], row["first_token"], row["passage_length"] = frequency, first, length
        row["first_occurrence"], row["last_occurrence"] = first / length, last / length
        row["spread"] = last / length - first / length
        row["outer_strength"] = candidates.outer_strengths[start]
        chances = confidences = strengths = 0.0
        for mention in range(start, end):
            chance, confidence = (
                mentions.link_probabilities[mention],
                candidates.confidences[mention],
            )
            chances += chance
            confidences += confidence
            strengths += candidates.strengths[mention]
            row["link_probability_maximum"] = max(row["link_probability_maximum"], chance)
            row["confidence_maximum"] = max(row["confidence_maximum"], confidence)
            row["outer_strength"] = min(row["outer_strength"], candidates.outer_strengths[mention])
            row["short_forms"] += mentions.is_short_form[mention]
        row["link_probability_average"] = chances / frequency
        row["confidence_average"], row["strength_sum"] = confidences / frequency, strengths


def _places(topics: Ints, among: Ints) -> Ints:
    """The row of each topic among some sorted ones, or -1."""
    places = np.minimum(among.searchsorted(topics), len(among) - 1)
    places[among[places] != topics] = -1
    return places


@kernel
def _to_other_topics(
    table: Floats, rows: Ints, column_topics: Ints, strengths: Floats
) -> tuple[Floats, Floats]:
    """The plain and the weighted average. Those among the context's columns stand for all."""
    plain, weighted = np.zeros((2, len(rows)))
    for topic, row in enumerate(rows):
        count, total, weight, weighted_total = 0, 0.0, 1.0, USUAL_RELATEDNESS
        for column, other in enumerate(column_topics):
            if other >= 0 and other != topic:
                count += 1
                total += table[row, column]
                weight += strengths[other]
                weighted_total += strengths[other] * table[row, column]
        plain[topic], weighted[topic] = total / max(count, 1), weighted_total / weight
    return plain, weighted


def _generality(statistics: Statistics, topics: Ints) -> Floats | Ints:
    """Depth in the category tree. Without a tree, the fewer its in-links, the deeper a topic."""
    if statistics.has_category_tree:
        return statistics.depths(topics)
    return -np.log((statistics.in_link_counts(topics) + 0.5) / statistics.articles)
