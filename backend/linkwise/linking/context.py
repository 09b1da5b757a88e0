"""Context: the topics that a passage is surely about, and how related each sense is to them."""

from typing import NamedTuple

import numpy as np

from linkwise.arrays.kernel import Floats, Ints, helper, kernel
from linkwise.arrays.records import Records, record
from linkwise.linking.passage import Passage
from linkwise.linking.relatedness import Relatedness, compare

# One of the passage's strongest topics, with the strongest sense that has it
COLUMN = record(
    topic=int,
    sense=int,  # a row of the passage's senses
    term=int,  # a row of its terms
    is_member=bool,  # of the context; it may be too ambiguous
    weight=float,  # 0 unless it is a member
    group=int,  # for `detect`: a row of the candidates' groups, or NO_ROW
)


class Context(NamedTuple):
    """One table serves the passage: a row for each of its topics, a column for the strongest."""

    table: Relatedness
    columns: Records
    quality: float  # the paper's sum of the weights


def measure_context(passage: Passage, senses: Records) -> Context:
    """Also gives each sense its relatedness."""
    method = passage.text.method
    topics, columns = np.empty(len(senses), np.int64), np.zeros(method.context_size, COLUMN)
    height, width = _lay_out(topics, columns, senses, senses["topic"].argsort(kind="stable"))
    columns = columns[:width]
    table = compare(passage.text.statistics, topics[:height], columns["topic"])
    least = method.context_commonness, method.min_link_probability
    quality = _weigh(columns, senses, passage.terms, table.relatedness, *least)
    return Context(table, columns, quality)


@kernel
def _lay_out(topics: Ints, columns: Records, senses: Records, by_topic: Ints) -> tuple[int, int]:
    """Write the table's rows and its columns, the strongest first. Returns how many of each."""
    height, width, end = 0, 0, 0
    while end < len(senses):
        start, best, total = end, by_topic[end], 0.0
        topics[height] = senses[best].topic
        while end < len(senses) and senses[by_topic[end]].topic == topics[height]:
            total += senses[by_topic[end]].strength
            if senses[by_topic[end]].strength > senses[best].strength:
                best = by_topic[end]
            end += 1
        for place in range(start, end):
            sense = senses[by_topic[place]]
            sense.row, sense.support = height, total - sense.strength

        place = width
        while place and senses[columns[place - 1].sense].strength < senses[best].strength:
            if place < len(columns):
                columns[place] = columns[place - 1]
            place -= 1
        if place < len(columns):
            column = columns[place]
            column.topic, column.sense, column.term = topics[height], best, senses[best].term
        height, width = height + 1, min(width + 1, len(columns))
    return height, width


@kernel
def _weigh(
    columns: Records,
    senses: Records,
    terms: Records,
    table: Floats,
    min_commonness: float,
    min_link_probability: float,
) -> float:
    """A context term is as good as it is often linked, and as it relates to the central thread.

    Returns the sum of the weights.
    """
    members, quality = 0, 0.0
    for column in columns:
        term, sense = terms[column.term], senses[column.sense]
        is_sure = term.end_sense - term.first_sense == 1 or sense.commonness >= min_commonness
        column.is_member = is_sure and term.link_probability >= min_link_probability
        members += column.is_member
    for column in columns:
        term, sense, total = terms[column.term], senses[column.sense], 0.0
        for place in range(len(columns)):
            other = columns[place]
            total += table[sense.row, place] * (other.is_member & (other.term != column.term))
        coherence = total / max(members - 1, 1)
        column.weight = (
            (term.link_probability + coherence) / 2 * sense.commonness * column.is_member
        )
        quality += column.weight
    _average_relatedness(senses, columns, table)
    return quality


@helper
def _average_relatedness(senses: Records, columns: Records, table: Floats) -> None:
    """A term is no evidence for its own senses."""
    for sense in senses:
        total, all_weight = 0.0, 0.0
        for place in range(len(columns)):
            weight = columns[place].weight * (columns[place].term != sense.term)
            total += weight * table[sense.row, place]
            all_weight += weight
        sense.relatedness, sense.has_context = total / (all_weight + 1e-6), all_weight > 0
