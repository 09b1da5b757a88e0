"""Evidence for a sense that the paper does not use."""

import numpy as np

from linkwise.arrays.kernel import Floats, Ints, kernel
from linkwise.arrays.records import Records
from linkwise.linking.clues import has_word

NEARBY = 10  # tokens, at which a context term counts half as much as a neighbour
CO_CITATION_PRIOR = 20  # articles' worth of belief that a sense says nothing about a context topic


@kernel
def fit_to_context(
    features: Records,
    senses: Records,
    terms: Records,
    columns: Records,
    relatedness: Floats,
    shared: Floats,
    articles: int,
) -> None:
    """How each sense fits the context terms other than its own.

    Relatedness is also weighted by how often the passage uses each term, and by how near it is.
    Co-citation is the log of how much likelier an article is to link the context if it links the
    sense. Unlike relatedness, it falls back to "no evidence" as in-links get few.
    """
    all_weight, all_uses = 0.0, 0.0
    for column in columns:
        all_weight += column.weight
        all_uses += column.weight * terms[column.term].frequency
    for row in range(len(senses)):
        sense, found = senses[row], features[row]
        frequent = nearby = closest = co_citation = 0.0
        other_weight, nearby_weight = 1e-6, 0.05
        for place in range(len(columns)):
            column = columns[place]
            if column.term == sense.term or not column.weight:
                continue
            distance = abs(terms[sense.term].first - terms[column.term].first)
            near = column.weight * NEARBY / (NEARBY + distance) * (distance > 0)
            other_weight += column.weight
            nearby_weight += near
            if shared[sense.row, place]:
                value = relatedness[sense.row, place]
                frequent += column.weight * terms[column.term].frequency * value
                nearby += near * value
                closest = max(closest, value)
                chance = max(senses[column.sense].in_links, 1) / articles
                lift = 1 + shared[sense.row, place] / (CO_CITATION_PRIOR * chance)
                co_citation += column.weight * np.log(lift)
        co_citation -= other_weight * np.log(1 + sense.in_links / CO_CITATION_PRIOR)
        found.relatedness_to_frequent = frequent / (all_uses + 1e-6)
        found.relatedness_to_nearby = nearby / nearby_weight
        found.relatedness_to_closest = closest
        found.co_citation = co_citation / (all_weight + 1)  # a weak context counts for little


@kernel
def count_title_words(
    features: Records,
    senses: Records,
    terms: Records,
    words: Records,
    word_filter: Ints,
    title_offsets: Ints,
    title_words: Ints,
) -> None:
    """The "planet" of "Mercury (planet)" may be in the passage, and even right beside the term."""
    for row in range(len(senses)):
        topic, term, found = senses[row].topic, terms[senses[row].term], features[row]
        before = np.uint32(words[max(term.first - 1, 0)].hash)
        after = np.uint32(words[min(term.last + 1, len(words) - 1)].hash)
        start, end, present, adjacent = title_offsets[topic], title_offsets[topic + 1], 0, 0
        for place in range(start, end):
            present += has_word(word_filter, title_words[place])
            adjacent += (title_words[place] == before) | (title_words[place] == after)
        found.title_words_present, found.title_words_absent = present, end - start - present
        found.title_words_adjacent = adjacent
        found.title_share_present = present / max(end - start, 1)
