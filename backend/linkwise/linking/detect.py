"""Detect: how likely each topic of a passage is to be worth a link."""

from typing import NamedTuple

import numpy as np

from linkwise.arrays.kernel import Bools, Floats, Ints, kernel
from linkwise.arrays.ragged import highest, take
from linkwise.knowledge.schema import ANY, NEWS
from linkwise.knowledge.statistics import Statistics
from linkwise.linking.candidates import Candidates, find_candidates
from linkwise.linking.context import Context
from linkwise.linking.disambiguate import Meanings
from linkwise.linking.forest import Classifier, Features
from linkwise.linking.names import SpottedText
from linkwise.linking.passage import Passage
from linkwise.linking.spot import Mentions, link_probabilities
from linkwise.linking.words import lower_shares
from linkwise.text.tokens import CAPITAL, CASE_UNKNOWN, STARTS_PARAGRAPH, STARTS_SENTENCE, WORD

# Being unrelated to a weak context says little, so one topic's worth of this is always added.
USUAL_RELATEDNESS = 0.25

# What the disambiguator knew of a topic's best mention is of use to the detector too.
SENSE_FEATURES = (
    *("relatedness", "co_citation", "commonness", "news_commonness"),
    *("news_share", "in_link_share", "anchor_share", "support", "naming", "casing", "rivals"),
    *("title_words_present", "title_words_absent", "casing_share", "context_quality"),
)


class Detection(NamedTuple):
    candidates: Candidates
    scores: Floats  # by topic
    features: Features


def detect(
    passage: Passage, context: Context, meanings: Meanings, detector: Classifier
) -> Detection:
    candidates = find_candidates(passage, meanings)
    if not len(candidates.topics):
        return Detection(candidates, np.empty(0), {})
    features = _topic_features(passage, context, meanings, candidates)
    return Detection(candidates, detector.probabilities(features), features)


def _topic_features(
    passage: Passage, context: Context, meanings: Meanings, candidates: Candidates
) -> Features:
    """A value for each topic: first those of the paper. A model names the ones that it uses."""
    text, mentions, starts = passage.text, candidates.mentions, candidates.starts
    frequency = np.bincount(candidates.groups)
    length = passage.end - passage.first
    first = (mentions.firsts[starts] - passage.first) / length
    last = (mentions.firsts[starts + frequency - 1] - passage.first) / length

    def average(values: Floats) -> Floats:
        return np.asarray(np.add.reduceat(values, starts) / frequency)

    # Where a feature is of one mention, the best speaks for its topic.
    strengths = candidates.strengths
    best = highest(candidates.groups, strengths - mentions.is_short_form)
    best_senses = candidates.senses[best]
    to_others, to_likely = _to_other_topics(
        context.table.relatedness,
        context.row_of_sense[best_senses],
        _places(meanings.senses.topics[context.column_senses], candidates.topics),
        strengths[best],
    )
    return {
        "link_probability_average": average(mentions.link_probabilities),
        "link_probability_maximum": np.maximum.reduceat(mentions.link_probabilities, starts),
        "relatedness_to_others": to_others,
        "confidence_average": average(candidates.confidences),
        "confidence_maximum": np.maximum.reduceat(candidates.confidences, starts),
        "generality": _generality(text.statistics, candidates.topics),
        "frequency": frequency,
        "first_occurrence": first,
        "last_occurrence": last,
        "spread": last - first,
        **{name: meanings.features[name][best_senses] for name in SENSE_FEATURES},
        "relatedness_to_likely": to_likely,
        "strength": strengths[best],
        "strength_sum": np.add.reduceat(strengths, starts),
        "short_forms": np.add.reduceat(mentions.is_short_form, starts, dtype=int),
        "outer_strength": np.minimum.reduceat(candidates.outer_strengths, starts),
        "inner_strength": candidates.inner_strengths[best],
        **_phrase_features(text, take(mentions, best)),
        **{name: average(values) for name, values in _neighbours(text, mentions).items()},
    }


def _phrase_features(text: SpottedText, mentions: Mentions) -> Features:
    statistics, flags, words = text.statistics, text.tokens.flags, text.words
    counts = statistics.anchor_counts(mentions.anchors)
    mentioned, views = counts.mentioned, np.zeros(len(mentions.anchors), np.int64)
    lower_share = lower_shares(counts)

    def is_capitalised(tokens: Ints) -> Bools:
        """Where the text's own case says nothing, go by the wiki's habit."""
        return np.where(
            flags[tokens] & CASE_UNKNOWN, lower_share < 0.5, flags[tokens] & CAPITAL > 0
        )

    return {
        "any_link_probability": link_probabilities(text.method, counts, views + ANY),
        "news_link_probability": link_probabilities(text.method, counts, views + NEWS),
        "mention_share": np.log((mentioned[:, ANY] + 0.5) / statistics.articles),
        "news_mention_share": mentioned[:, NEWS] / (mentioned[:, ANY] + 2),
        "lower_share": lower_share,
        "tokens": mentions.lasts - mentions.firsts + 1,
        "starts_capitalised": is_capitalised(mentions.firsts),
        "ends_capitalised": is_capitalised(mentions.lasts),
        "first_word_lower_share": words.lower_shares[mentions.firsts],
        "last_word_lower_share": words.lower_shares[mentions.lasts],
        "is_surname": words.is_surname[mentions.lasts],
    }


def _neighbours(text: SpottedText, mentions: Mentions) -> dict[str, Floats]:
    """Whether the words on either side carry on a name."""
    flags, shares = text.tokens.flags, text.words.lower_shares
    before, after = mentions.firsts - 1, (mentions.lasts + 1) % len(flags)
    joins_before = flags[mentions.firsts] & (STARTS_PARAGRAPH | STARTS_SENTENCE) == 0
    joins_after = flags[after] & (STARTS_PARAGRAPH | WORD) == WORD
    return {
        "name_before": (1 - shares[before]) * joins_before,
        "name_after": (1 - shares[after]) * joins_after,
        "word_after": joins_after.astype(float),
    }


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
