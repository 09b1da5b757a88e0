"""Detect: how likely each topic of a passage is to be worth a link."""

from typing import NamedTuple

import numpy as np

from linkwise.arrays.kernel import Floats, kernel
from linkwise.arrays.records import NO_ROW, Records, as_matrix, feature_record
from linkwise.linking.candidates import Candidates, find_candidates
from linkwise.linking.context import Context
from linkwise.linking.disambiguate import SENSE_FEATURES, Meanings
from linkwise.linking.forest import WORD_FEATURES, Classifier
from linkwise.linking.passage import Passage
from linkwise.linking.surroundings import SURROUNDINGS
from linkwise.linking.wording import WORDING, describe_wording
from linkwise.linking.words import log_share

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
_RECORD = feature_record(*TOPIC_FEATURES, *WORD_FEATURES)
_SENSE_COLUMNS = np.array([SENSE_FEATURES.index(name) for name in OF_THE_SENSE])


class Detection(NamedTuple):
    candidates: Candidates
    scores: Floats  # by topic
    features: Records


def detect(
    passage: Passage, context: Context, meanings: Meanings, detector: Classifier
) -> Detection:
    candidates = find_candidates(passage, meanings)
    if not len(candidates.groups):
        return Detection(candidates, np.empty(0), np.empty(0, _RECORD))
    features = _topic_features(passage, context, meanings, candidates)
    return Detection(candidates, detector.probabilities(features), features)


def _topic_features(
    passage: Passage, context: Context, meanings: Meanings, candidates: Candidates
) -> Records:
    statistics, senses = passage.text.statistics, meanings.senses
    features, length = np.zeros(len(candidates.groups), _RECORD), passage.end - passage.first
    _from_mentions(features, *candidates, senses, passage.first, length, statistics.articles)
    if statistics.has_category_tree:
        features["generality"] = statistics.depths(candidates.topics)
    _to_other_topics(features, *candidates, senses, context.columns, context.table.relatedness)
    describe_wording(features, passage, candidates)
    earlier = as_matrix(meanings.features), as_matrix(passage.surroundings)
    _from_earlier_steps(as_matrix(features), *candidates, *earlier)
    return features


@kernel
def _from_mentions(
    features: Records,
    candidates: Records,
    groups: Records,
    senses: Records,
    first_token: int,
    length: int,
    articles: int,
) -> None:
    """Where a feature is of one mention, the best speaks for its topic."""
    for row in range(len(groups)):
        found, start, end = features[row], groups[row].start, groups[row].end
        first, last = candidates[start].first - first_token, candidates[end - 1].first - first_token
        found.frequency, found.first_token, found.passage_length = end - start, first, length
        found.first_occurrence, found.last_occurrence = first / length, last / length
        found.spread = last / length - first / length

        best = candidates[groups[row].best]
        found.strength, found.inner_strength = best.strength, best.inner_strength
        # Without a category tree, the fewer its in-links, the deeper a topic is taken to be.
        found.generality = -log_share(senses[best.sense].in_links, articles)

        chances = confidences = strengths = 0.0
        found.outer_strength = best.outer_strength
        for place in range(start, end):
            each = candidates[place]
            chances += each.link_probability
            confidences += each.confidence
            strengths += each.strength
            found.link_probability_maximum = max(
                found.link_probability_maximum, each.link_probability
            )
            found.confidence_maximum = max(found.confidence_maximum, each.confidence)
            found.outer_strength = min(found.outer_strength, each.outer_strength)
            found.short_forms += each.is_short_form
        found.link_probability_average = chances / (end - start)
        found.confidence_average, found.strength_sum = confidences / (end - start), strengths


@kernel
def _to_other_topics(
    features: Records,
    candidates: Records,
    groups: Records,
    senses: Records,
    columns: Records,
    table: Floats,
) -> None:
    """The plain and the weighted average. Those among the context's columns stand for all."""
    for column in columns:
        column.group = NO_ROW
        for row in range(len(groups)):
            if groups[row].topic == column.topic:
                column.group = row
    for row in range(len(groups)):
        sense = senses[candidates[groups[row].best].sense]
        count, total, weight, weighted_total = 0, 0.0, 1.0, USUAL_RELATEDNESS
        for place in range(len(columns)):
            other = columns[place].group
            if other not in (NO_ROW, row):
                strength = candidates[groups[other].best].strength
                count += 1
                total += table[sense.row, place]
                weight += strength
                weighted_total += strength * table[sense.row, place]
        features[row].relatedness_to_others = total / max(count, 1)
        features[row].relatedness_to_likely = weighted_total / weight


@kernel
def _from_earlier_steps(
    table: Floats, candidates: Records, groups: Records, of_senses: Floats, surroundings: Floats
) -> None:
    """The first columns are `OF_THE_SENSE`, and then the average of the `SURROUNDINGS`."""
    for row in range(len(groups)):
        group = groups[row]
        for column in range(len(_SENSE_COLUMNS)):
            table[row, column] = of_senses[candidates[group.best].sense, _SENSE_COLUMNS[column]]
        for column in range(surroundings.shape[1]):
            total = 0.0
            for place in range(group.start, group.end):
                total += surroundings[candidates[place].mention, column]
            table[row, len(_SENSE_COLUMNS) + column] = total / (group.end - group.start)
