"""Evidence for a sense that the paper does not use."""

from typing import NamedTuple

import numpy as np

from linkwise.arrays.kernel import Bools, Floats, Ints, kernel
from linkwise.linking.context import Context
from linkwise.linking.passage import Passage
from linkwise.linking.senses import Senses

NEARBY = 10  # tokens, at which a context term counts half as much as a neighbour
CO_CITATION_PRIOR = 20  # articles' worth of belief that a sense says nothing about a context topic
_FILTER_BITS = 131_071  # a prime; an absent word is taken for present about once in 300 times


class Fit(NamedTuple):
    """How each sense fits the context terms other than its own."""

    to_frequent: Floats  # relatedness, also weighted by how often the passage uses each term
    to_nearby: Floats  # relatedness, also weighted by how near each term is
    to_closest: Floats  # the highest relatedness
    # The log of how much likelier an article is to link the context if it links the sense.
    # Unlike relatedness, it falls back to "no evidence" as in-links get few.
    co_citation: Floats


class Columns(NamedTuple):
    """The context's topics."""

    terms: Ints  # rows of the passage's terms
    weights: Floats
    frequencies: Ints  # of the term
    positions: Ints  # of the term's first mention
    chances: Floats  # that an article links the topic


class TitleWords(NamedTuple):
    """For each sense, a number of its title's words."""

    present: Ints  # in the passage, as "planet" of "Mercury (planet)" is in astronomy
    absent: Ints
    adjacent: Ints  # right beside the term


def fit_to_context(passage: Passage, senses: Senses, context: Context, in_links: Ints) -> Fit:
    positions, terms = passage.terms.firsts, context.column_terms
    columns = Columns(
        terms=terms,
        weights=context.weights,
        frequencies=np.bincount(passage.term_of_mention, minlength=len(positions))[terms],
        positions=positions[terms],
        chances=np.maximum(in_links[context.column_senses], 1) / passage.text.statistics.articles,
    )
    return _fit(*context.table, context.row_of_sense, senses.terms, positions, in_links, columns)


@kernel
def _fit(
    relatedness: Floats,
    shared: Floats,
    row_of_sense: Ints,
    sense_terms: Ints,
    term_positions: Ints,
    sense_in_links: Ints,
    columns: Columns,
) -> Fit:
    frequent, nearby, closest, co_citation = np.zeros((4, len(row_of_sense)))
    terms, weights, frequencies, positions, chances = columns
    for sense, row in enumerate(row_of_sense):
        term, other_weight, nearby_weight = sense_terms[sense], 1e-6, 0.05
        for column, weight in enumerate(weights):
            if terms[column] == term or not weight:
                continue
            distance = abs(term_positions[term] - positions[column])
            near = weight * NEARBY / (NEARBY + distance) * (distance > 0)
            other_weight += weight
            nearby_weight += near
            if shared[row, column]:
                value = relatedness[row, column]
                frequent[sense] += weight * frequencies[column] * value
                nearby[sense] += near * value
                closest[sense] = max(closest[sense], value)
                lift = 1 + shared[row, column] / (CO_CITATION_PRIOR * chances[column])
                co_citation[sense] += weight * np.log(lift)
        co_citation[sense] -= other_weight * np.log(1 + sense_in_links[sense] / CO_CITATION_PRIOR)
        nearby[sense] /= nearby_weight
    frequent /= (weights * frequencies).sum() + 1e-6
    co_citation /= weights.sum() + 1  # so that a weak context counts for little
    return Fit(frequent, nearby, closest, co_citation)


def title_words(passage: Passage, senses: Senses) -> TitleWords:
    words, terms = passage.text.tokens.hashes, passage.terms
    before = words.take(terms.firsts - 1, mode="clip").astype(np.uint32)[senses.terms]
    after = words.take(terms.lasts + 1, mode="clip").astype(np.uint32)[senses.terms]
    is_present = np.zeros(_FILTER_BITS, bool)
    is_present[words[passage.first : passage.end].astype(np.uint32) % _FILTER_BITS] = True
    titles = passage.text.statistics.title_words
    return TitleWords(*_count_title_words(*titles, senses.topics, is_present, before, after))


@kernel
def _count_title_words(
    offsets: Ints, words: Ints, topics: Ints, is_present: Bools, before: Ints, after: Ints
) -> tuple[Ints, Ints, Ints]:
    present, absent, adjacent = np.zeros((3, len(topics)), np.int64)
    for sense, topic in enumerate(topics):
        for word in words[offsets[topic] : offsets[topic + 1]]:
            present[sense] += is_present[word % _FILTER_BITS]
            absent[sense] += not is_present[word % _FILTER_BITS]
            adjacent[sense] += word in (before[sense], after[sense])
    return present, absent, adjacent
