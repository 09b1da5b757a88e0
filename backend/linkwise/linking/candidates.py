"""The topics that a passage mentions: each mention with its best sense, gathered by topic."""

from typing import NamedTuple

import numpy as np

from linkwise.arrays.kernel import Floats, Ints, helper, kernel
from linkwise.arrays.records import NO_ROW, Records, record
from linkwise.linking.disambiguate import Meanings
from linkwise.linking.passage import Passage
from linkwise.text.tokens import CAPITAL, CASE_UNKNOWN, WORD
from linkwise.wiki.articles import Kind

# A mention is only part of a name if it lies inside one this strong, or one stronger than itself.
WHOLE_NAME = 0.15
_ARTICLE = Kind.ARTICLE.value

# A mention with a meaning
CANDIDATE = record(
    first=int,  # token
    last=int,
    topic=int,
    mention=int,  # a row of the passage's mentions
    sense=int,  # a row of its senses
    link_probability=float,
    confidence=float,
    strength=float,  # the product of those two
    is_short_form=bool,
    is_whole=bool,  # it may hide the mentions inside it
    # The link probability of the strongest mention that ...
    outer_strength=float,  # overlaps it without lying inside it
    inner_strength=float,  # lies inside it
    enclosing_strength=float,  # holds it, and is whole
)
# The candidates of one topic. All but `topic` are rows of the candidates.
GROUP = record(topic=int, start=int, end=int, best=int)


class Candidates(NamedTuple):
    mentions: Records  # ordered by topic and then by position
    groups: Records

    @property
    def topics(self) -> Ints:
        return np.asarray(self.groups["topic"])


def find_candidates(passage: Passage, meanings: Meanings) -> Candidates:
    method, words = passage.text.method, passage.text.words
    senses, confidences, preferences, _ = meanings
    _choose_senses(passage.terms, confidences, preferences, method.min_confidence)
    found = np.zeros(len(passage.mentions), CANDIDATE)
    count = _give_meanings(found, passage.mentions, passage.terms, senses, confidences, words)
    found = found[:count]
    found = found[: _keep_linkable(found, senses, words, method.reads_names, method.links_trivia)]

    found, groups = found.take(found["topic"].argsort(kind="stable")), np.empty(len(found), GROUP)
    return Candidates(found, groups[: _group(groups, found)])


@kernel
def _choose_senses(terms: Records, confidences: Floats, preferences: Floats, least: float) -> None:
    for term in terms:
        best = NO_ROW
        for sense in range(term.first_sense, term.end_sense):
            if best == NO_ROW or preferences[sense] > preferences[best]:
                best = sense
        term.best_sense = best if best != NO_ROW and confidences[best] >= least else NO_ROW


@kernel
def _give_meanings(
    candidates: Records,
    mentions: Records,
    terms: Records,
    senses: Records,
    confidences: Floats,
    words: Records,
) -> int:
    count = 0
    for row in range(len(mentions)):
        mention = mentions[row]
        sense = terms[mention.term].best_sense
        if sense == NO_ROW:
            continue
        found, count = candidates[count], count + 1
        found.first, found.last, found.mention = mention.first, mention.last, row
        found.sense, found.topic, found.confidence = sense, senses[sense].topic, confidences[sense]
        found.link_probability, found.is_short_form = (
            mention.link_probability,
            mention.is_short_form,
        )
        found.strength = found.link_probability * found.confidence
        # "tourism in France" is a title, but no editor was seen to link it, and it is not a name.
        starts_small = not words[mention.first].flags & (CAPITAL | CASE_UNKNOWN)
        ends_in_name = words[mention.last].flags & CAPITAL > 0
        found.is_whole = senses[sense].links > 0 or not (starts_small and ends_in_name)
    return count


@helper
def _measure_overlaps(candidates: Records) -> None:
    for row in range(len(candidates)):
        one = candidates[row]
        for later in range(row + 1, len(candidates)):
            other = candidates[later]
            if other.first > one.last:
                break
            short, long = (one, other) if one.first == other.first else (other, one)
            short.outer_strength = max(short.outer_strength, long.link_probability)
            if short.last > long.last:  # neither holds the other
                long.outer_strength = max(long.outer_strength, short.link_probability)
                continue
            long.inner_strength = max(long.inner_strength, short.link_probability)
            if long.is_whole:
                short.enclosing_strength = max(short.enclosing_strength, long.link_probability)


@kernel
def _keep_linkable(
    candidates: Records, senses: Records, words: Records, reads_names: bool, links_trivia: bool
) -> int:
    """Trivia is dropped only now, so that "March" is known for a month and not given to a town."""
    _measure_overlaps(candidates)
    count = 0
    for found in candidates:
        has_word = False
        for token in range(found.first, found.last + 1):
            has_word |= words[token].flags & WORD > 0
        is_trivia = senses[found.sense].kind != _ARTICLE or not has_word
        is_part = found.enclosing_strength >= min(found.link_probability, WHOLE_NAME)
        if not (is_part and reads_names) and (links_trivia or not is_trivia):
            candidates[count] = found
            count += 1
    return count


@kernel
def _group(groups: Records, candidates: Records) -> int:
    """The best of a group is its strongest full name."""
    count = 0
    for row in range(len(candidates)):
        found, group = candidates[row], groups[max(count - 1, 0)]
        if not count or found.topic != group.topic:
            group, count = groups[count], count + 1
            group.topic, group.start, group.best = found.topic, row, row
        best, group.end = candidates[group.best], row + 1
        if found.strength - found.is_short_form > best.strength - best.is_short_form:
            group.best = row
    return count
