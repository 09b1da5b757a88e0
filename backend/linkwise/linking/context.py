"""Context: the topics that a passage is surely about, against which all senses are measured."""

from typing import NamedTuple

import numpy as np

from linkwise.arrays.kernel import Bools, Floats, Ints, kernel
from linkwise.arrays.ragged import distinct, top
from linkwise.knowledge.statistics import Statistics
from linkwise.linking.method import Method
from linkwise.linking.relatedness import MOST_COLUMNS, compare
from linkwise.linking.senses import Senses
from linkwise.linking.spot import Mentions

NEARBY = 10  # tokens, at which a context term counts half as much as a neighbour
CO_CITATION_PRIOR = 20  # articles' worth of belief that a sense says nothing about a context topic


class Context(NamedTuple):
    """How each sense fits the context terms other than its own."""

    relatedness: Floats  # the paper's weighted average
    to_frequent: Floats  # also weighted by how often the passage uses each term
    to_nearby: Floats  # also weighted by how near each term is
    to_closest: Floats
    # The log of how much likelier an article is to link the context if it links the sense.
    # Unlike relatedness, it falls back to "no evidence" as in-links get few.
    co_citation: Floats
    quality: float
    # The strongest senses are the columns of the one comparison that a passage needs.
    columns: Ints
    is_member: Bools  # whether each column is a context term's
    comparison: Floats  # [row, column]
    rows: Ints  # of each sense


def measure_context(
    statistics: Statistics, method: Method, terms: Mentions, frequencies: Ints, senses: Senses
) -> Context:
    link_probabilities = terms.link_probabilities[senses.terms]
    examples, rows = distinct(senses.topics)
    topics = senses.topics[examples]
    columns = _strongest(rows, examples, link_probabilities * senses.commonness)
    relatedness, shared = compare(statistics, topics, senses.topics[columns])

    column_terms, commonness = senses.terms[columns], senses.commonness[columns]
    is_unambiguous = np.bincount(senses.terms)[column_terms] == 1
    is_member = (is_unambiguous | (commonness >= method.context_commonness)) & (
        link_probabilities[columns] >= method.min_link_probability
    )
    # A context term is as good as it is often linked, and as it relates to the central thread.
    coherence = _coherence(relatedness, rows[columns], column_terms, is_member)
    weights = (link_probabilities[columns] + coherence) / 2 * commonness * is_member

    in_links = statistics.in_link_counts(topics)
    chances = np.maximum(in_links[rows[columns]], 1) / statistics.articles
    fits = _fit(
        relatedness,
        shared,
        in_links,
        rows,
        senses.terms,
        column_terms,
        weights,
        chances,
        frequencies,
        terms.firsts,
    )
    return Context(*fits, float(weights.sum()), columns, is_member, relatedness, rows)


def _strongest(topics: Ints, examples: Ints, strengths: Floats) -> Ints:
    """One sense for each of the strongest topics."""
    senses = _strongest_of_each(topics, examples, strengths)
    return senses.take(top(strengths[senses], MOST_COLUMNS))


@kernel
def _strongest_of_each(topics: Ints, examples: Ints, strengths: Floats) -> Ints:
    senses = examples.copy()
    for sense, topic in enumerate(topics):
        if strengths[sense] > strengths[senses[topic]]:
            senses[topic] = sense
    return senses


@kernel
def _coherence(relatedness: Floats, rows: Ints, terms: Ints, is_member: Bools) -> Floats:
    """Each column's average relatedness to the context's other terms."""
    coherence, others = np.zeros(len(rows)), max(is_member.sum() - 1, 1)
    for column, row in enumerate(rows):
        for other in range(len(rows)):
            counts = is_member[other] & (terms[other] != terms[column])
            coherence[column] += relatedness[row, other] * counts
        coherence[column] /= others
    return coherence


@kernel
def _fit(
    relatedness: Floats,
    shared: Floats,
    in_links: Ints,
    rows: Ints,
    sense_terms: Ints,
    column_terms: Ints,
    weights: Floats,
    chances: Floats,
    frequencies: Ints,
    positions: Ints,
) -> tuple[Floats, Floats, Floats, Floats, Floats]:
    average, frequent, nearby, closest, co_citation = np.zeros((5, len(rows)))
    all_weight = weights.sum() + 1  # so that a weak context counts for little
    frequent_weight = (weights * frequencies[column_terms]).sum() + 1e-6
    for sense, (row, term) in enumerate(zip(rows, sense_terms)):  # noqa: B905 (numba lacks strict)
        other_weight, nearby_weight = 1e-6, 0.05
        for column, other in enumerate(column_terms):
            if other == term or not weights[column]:
                continue
            weight, distance = weights[column], abs(positions[term] - positions[other])
            near = weight * NEARBY / (NEARBY + distance) * (distance > 0)
            other_weight += weight
            nearby_weight += near
            if shared[row, column]:
                value = relatedness[row, column]
                average[sense] += weight * value
                frequent[sense] += weight * frequencies[other] * value
                nearby[sense] += near * value
                closest[sense] = max(closest[sense], value)
                co_citation[sense] += weight * np.log(
                    1 + shared[row, column] / (CO_CITATION_PRIOR * chances[column])
                )
        co_citation[sense] -= other_weight * np.log(1 + in_links[row] / CO_CITATION_PRIOR)
        average[sense] /= other_weight
        nearby[sense] /= nearby_weight
    return average, frequent / frequent_weight, nearby, closest, co_citation / all_weight
