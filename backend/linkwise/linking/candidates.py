"""The topics that a passage mentions: each mention with its best sense, gathered by topic."""

from typing import NamedTuple

import numpy as np

from linkwise.arrays.kernel import Bools, Floats, Ints, kernel
from linkwise.arrays.ragged import group_starts, highest, take
from linkwise.linking.disambiguate import Meanings
from linkwise.linking.passage import Passage
from linkwise.linking.spot import Mentions
from linkwise.text.tokens import CAPITAL, CASE_UNKNOWN, WORD
from linkwise.wiki.articles import Kind

# A mention is only part of a name if it lies inside one this strong, or one stronger than itself.
WHOLE_NAME = 0.15


class Candidates(NamedTuple):
    """The mentions that have a meaning, ordered by topic and then by position."""

    mentions: Mentions
    rows: Ints  # of the passage's mentions
    senses: Ints  # rows of the passage's senses
    confidences: Floats
    strengths: Floats  # link probability times confidence
    outer_strengths: Floats  # of the strongest mention that overlaps it without lying inside it
    inner_strengths: Floats  # of the strongest that lies inside it
    groups: Ints  # rows of `topics`
    # These two have a row for each topic.
    topics: Ints
    starts: Ints  # its first row of the mentions


def find_candidates(passage: Passage, meanings: Meanings) -> Candidates:
    text, mentions, confidences = passage.text, passage.mentions, meanings.confidences
    winners = highest(meanings.senses.terms, meanings.preferences)
    winners = winners[confidences[winners] >= text.method.min_confidence]
    best_of_term, topic_of_term = np.full((2, len(passage.terms.anchors)), -1)
    best_of_term[meanings.senses.terms[winners]] = winners
    topic_of_term[meanings.senses.terms[winners]] = meanings.senses.topics[winners]
    senses, topics = best_of_term[passage.term_of_mention], topic_of_term[passage.term_of_mention]
    is_kept = senses >= 0
    strengths = mentions.link_probabilities * is_kept
    # "tourism in France" is a title, but no editor was seen to link it, and it is not a name.
    is_whole = np.append(meanings.senses.links, 0)[senses] > 0
    is_whole |= text.tokens.flags[mentions.firsts] & (CAPITAL | CASE_UNKNOWN) > 0
    is_whole |= text.tokens.flags[mentions.lasts] & CAPITAL == 0
    outer, inner, enclosing = _overlaps(mentions.firsts, mentions.lasts, strengths, is_whole)
    if text.method.reads_names:
        is_kept &= enclosing < np.minimum(strengths, WHOLE_NAME)
    if not text.method.links_trivia:
        # Trivia is dropped only now, so that "March" is known for a month and not given to a town.
        is_kept &= text.statistics.kinds(topics) == Kind.ARTICLE.value
        is_kept &= _has_word(text.tokens.flags, mentions.firsts, mentions.lasts)

    rows = is_kept.nonzero()[0]
    rows = rows[topics[rows].argsort(kind="stable")]
    senses, topics, starts = senses[rows], topics[rows], group_starts(topics[rows])
    return Candidates(
        mentions=take(mentions, rows),
        rows=rows,
        senses=senses,
        confidences=confidences[senses],
        strengths=mentions.link_probabilities[rows] * confidences[senses],
        outer_strengths=outer[rows],
        inner_strengths=inner[rows],
        groups=topics[starts].searchsorted(topics),
        topics=topics[starts],
        starts=starts,
    )


@kernel
def _has_word(flags: Ints, firsts: Ints, lasts: Ints) -> Bools:
    has_word = np.zeros(len(firsts), np.bool_)
    for mention in range(len(firsts)):
        for token in range(firsts[mention], lasts[mention] + 1):
            has_word[mention] |= flags[token] & WORD > 0
    return has_word


@kernel
def _overlaps(
    firsts: Ints, lasts: Ints, strengths: Floats, is_whole: Bools
) -> tuple[Floats, Floats, Floats]:
    """For each mention, the strongest that reaches outside it, lies inside it, and encloses it."""
    outer, inner, enclosing = np.zeros(len(firsts)), np.zeros(len(firsts)), np.zeros(len(firsts))
    for one in range(len(firsts)):
        for other in range(one + 1, len(firsts)):
            if firsts[other] > lasts[one]:
                break
            if firsts[one] == firsts[other]:
                short, long = one, other
            elif lasts[other] <= lasts[one]:
                short, long = other, one
            else:
                outer[one] = max(outer[one], strengths[other])
                outer[other] = max(outer[other], strengths[one])
                continue
            inner[long] = max(inner[long], strengths[short])
            outer[short] = max(outer[short], strengths[long])
            enclosing[short] = max(enclosing[short], strengths[long] * is_whole[long])
    return outer, inner, enclosing
