"""Context: the topics that a passage is surely about, and how related each sense is to them."""

from typing import NamedTuple

import numpy as np

from linkwise.arrays.kernel import Bools, Floats, Ints, kernel
from linkwise.arrays.ragged import distinct, top
from linkwise.linking.passage import Passage
from linkwise.linking.relatedness import Relatedness, compare
from linkwise.linking.senses import Senses


class Context(NamedTuple):
    """One table serves the passage: a row for each of its topics, a column for the strongest."""

    relatedness: Floats  # of each sense: the paper's weighted average over the other terms
    quality: float  # the paper's sum of the weights
    table: Relatedness
    row_of_sense: Ints
    column_senses: Ints  # rows of the passage's senses
    column_terms: Ints  # rows of the passage's terms
    weights: Floats  # by column; 0 for one that is too ambiguous to be context


def measure_context(passage: Passage, senses: Senses) -> Context:
    statistics, method = passage.text.statistics, passage.text.method
    link_probabilities = passage.terms.link_probabilities[senses.terms]
    examples, rows = distinct(senses.topics)
    strengths = link_probabilities * senses.commonness
    columns = _strongest_of_each(rows, examples, strengths)
    columns = columns.take(top(strengths[columns], method.context_size))
    table = compare(statistics, senses.topics[examples], senses.topics[columns])

    column_terms, commonness = senses.terms[columns], senses.commonness[columns]
    is_unambiguous = np.bincount(senses.terms)[column_terms] == 1
    is_member = (is_unambiguous | (commonness >= method.context_commonness)) & (
        link_probabilities[columns] >= method.min_link_probability
    )
    # A context term is as good as it is often linked, and as it relates to the central thread.
    coherence = _coherence(table.relatedness, rows[columns], column_terms, is_member)
    weights = (link_probabilities[columns] + coherence) / 2 * commonness * is_member
    relatedness = _weighted_average(table.relatedness, rows, senses.terms, column_terms, weights)
    return Context(relatedness, float(weights.sum()), table, rows, columns, column_terms, weights)


@kernel
def _strongest_of_each(topic_of_sense: Ints, examples: Ints, strengths: Floats) -> Ints:
    """For each topic, its strongest sense. `examples` has any one of them."""
    senses = examples.copy()
    for sense, topic in enumerate(topic_of_sense):
        if strengths[sense] > strengths[senses[topic]]:
            senses[topic] = sense
    return senses


@kernel
def _coherence(table: Floats, row_of_column: Ints, column_terms: Ints, is_member: Bools) -> Floats:
    """Each column's average relatedness to the context's other terms."""
    coherence, others = np.zeros(len(column_terms)), max(is_member.sum() - 1, 1)
    for column, row in enumerate(row_of_column):
        for other in range(len(column_terms)):
            counts = is_member[other] & (column_terms[other] != column_terms[column])
            coherence[column] += table[row, other] * counts
        coherence[column] /= others
    return coherence


@kernel
def _weighted_average(
    table: Floats, row_of_sense: Ints, sense_terms: Ints, column_terms: Ints, weights: Floats
) -> Floats:
    """A term is no evidence for its own senses."""
    averages = np.zeros(len(row_of_sense))
    for sense, row in enumerate(row_of_sense):
        total, all_weight = 0.0, 1e-6
        for column, term in enumerate(column_terms):
            weight = weights[column] * (term != sense_terms[sense])
            total += weight * table[row, column]
            all_weight += weight
        averages[sense] = total / all_weight
    return averages
