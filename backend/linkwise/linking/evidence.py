"""Evidence for a sense that the paper does not use."""

from typing import NamedTuple

import numpy as np

from linkwise.arrays.kernel import Floats, Hashes, Ints, kernel
from linkwise.arrays.ragged import Ragged
from linkwise.linking.clues import has_word
from linkwise.linking.context import Context
from linkwise.linking.passage import Passage
from linkwise.linking.senses import Senses

NEARBY = 10  # tokens, at which a context term counts half as much as a neighbour
CO_CITATION_PRIOR = 20  # articles' worth of belief that a sense says nothing about a context topic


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
    text, terms = passage.text, passage.terms
    return _count_title_words(
        text.statistics.title_words,
        senses.topics,
        passage.clues.words,
        text.tokens.hashes,
        terms.firsts[senses.terms],
        terms.lasts[senses.terms],
    )


@kernel
def _count_title_words(
    titles: Ragged, topics: Ints, words: Ints, hashes: Hashes, firsts: Ints, lasts: Ints
) -> TitleWords:
    present, absent, adjacent = np.zeros((3, len(topics)), np.int64)
    for sense, topic in enumerate(topics):
        before = np.uint32(hashes[max(firsts[sense] - 1, 0)])
        after = np.uint32(hashes[min(lasts[sense] + 1, len(hashes) - 1)])
        for place in range(titles.offsets[topic], titles.offsets[topic + 1]):
            word = titles.values[place]
            is_present = has_word(words, word)
            present[sense] += is_present
            absent[sense] += not is_present
            adjacent[sense] += (word == before) | (word == after)
    return TitleWords(present, absent, adjacent)
