"""The Wikipedia Link-based Measure: topics are related if the same articles link to them."""

from typing import NamedTuple

import numpy as np

from linkwise.arrays.kernel import Floats, Ints, helper, kernel
from linkwise.knowledge.statistics import Statistics

MOST_COLUMNS = 64  # one bit of a word each

_SHUFFLED_RANGE = 2.0**32
_LOW_BITS = np.uint64(0x0101010101010101)
_SIEVE_SHIFT = 17  # the bits above those that choose a slot of the largest table
_BYTE = np.uint64(0xFF)


class Relatedness(NamedTuple):
    """[row, column]"""

    relatedness: Floats
    shared: Floats  # in-links


@helper
def relatedness(log_one: float, log_other: float, log_shared: float, log_all: float) -> float:
    """One minus the paper's distance, from the logarithms of four numbers of articles.

    They link to one topic, to the other, and to both; the last is all that the wiki has.
    """
    distance = (max(log_one, log_other) - log_shared) / max(log_all - min(log_one, log_other), 1e-9)
    return min(1.0, max(0.0, 1.0 - distance))


def compare(statistics: Statistics, rows: Ints, columns: Ints) -> Relatedness:
    """Compare any number of topics with each of at most `MOST_COLUMNS`."""
    if len(columns) > MOST_COLUMNS:
        raise ValueError(f"At most {MOST_COLUMNS} columns, not {len(columns)}")
    topics = np.concatenate((rows, columns), dtype=int, casting="unsafe")
    offsets, samples, totals = statistics.in_link_samples
    table, shared = np.zeros((2, len(rows), len(columns)), np.float32)
    _count_shared(shared, offsets, samples, topics, statistics.left_out)
    in_links = statistics.in_link_counts(topics)
    _relate(table, shared, topics, in_links, offsets, samples, totals, statistics.articles)
    return Relatedness(table, shared)


@kernel
def _relate(
    table: Floats,
    shared: Floats,
    topics: Ints,
    in_links: Ints,
    offsets: Ints,
    samples: Ints,
    totals: Ints,
    articles: int,
) -> None:
    """`topics` and `in_links` have the rows and then the columns. Scales `shared` up in place.

    A topic keeps only its lowest in-links under one fixed shuffle of all articles. Two samples
    agree as far as both reach, so the number shared there scales up to an estimate of the whole.
    It is exact for topics with few in-links, and costs no more for those with a million.
    """
    logs, coverage, log_all = np.empty(len(topics)), np.empty(len(topics)), np.log(articles + 1.0)
    for place in range(len(topics)):
        start, end = offsets[topics[place]], offsets[topics[place] + 1]
        is_sampled = totals[topics[place]] > end - start
        # The share of all articles that its sample reaches
        coverage[place] = (samples[end - 1] + 1.0) / _SHUFFLED_RANGE if is_sampled else 1.0
        logs[place] = np.log(np.float64(in_links[place]))
    for row in range(shared.shape[0]):
        for column in range(shared.shape[1]):
            if shared[row, column]:
                other = shared.shape[0] + column
                estimate = shared[row, column] / min(coverage[row], coverage[other])
                shared[row, column] = min(estimate, in_links[row], in_links[other])
                log_shared = np.log(shared[row, column])
                table[row, column] = relatedness(logs[row], logs[other], log_shared, log_all)


@kernel
def _count_shared(
    shared: Floats, offsets: Ints, samples: Ints, topics: Ints, left_out: int
) -> None:
    rows, columns = topics[: len(shared)], topics[len(shared) :]
    # A hash table from each article that links to any column, to a bit for each one that it does.
    size, entries = 64, 0
    for topic in columns:
        entries += offsets[topic + 1] - offsets[topic]
    while size < 1.5 * entries:
        size *= 2
    wrap = np.uint64(size - 1)
    articles, bits = np.zeros(size, np.uint32), np.zeros(size, np.uint64)
    # On a large wiki most look-ups miss. This sieve, which fits the cache, spares nearly all those.
    sieve = np.zeros(size, np.uint8)
    for column, topic in enumerate(columns):
        for article in samples[offsets[topic] : offsets[topic + 1]]:
            if article != left_out:
                slot = _slot(articles, bits, article, wrap)
                articles[slot] = article
                bits[slot] |= np.uint64(1) << np.uint64(column)
                sieve[article & wrap] |= 1 << (article >> _SIEVE_SHIFT & 7)

    passed, found = np.empty(255, np.uint32), np.empty(255, np.uint64)
    for row, topic in enumerate(rows):
        for start in range(offsets[topic], offsets[topic + 1], len(found)):
            count = 0
            for article in samples[start : min(start + len(found), offsets[topic + 1])]:
                passed[count] = article
                count += sieve[article & wrap] >> (article >> _SIEVE_SHIFT & 7) & 1
            for hit in range(count):
                found[hit] = bits[_slot(articles, bits, passed[hit], wrap)]
            # Add up eight columns at once, one in each byte of a word. 255 cannot overflow a byte.
            for shift in range(8 if count else 0):
                totals = np.uint64(0)
                for hit in range(count):
                    totals += found[hit] >> np.uint64(shift) & _LOW_BITS
                for column in range(shift, len(columns), 8):
                    shared[row, column] += np.int32(totals & _BYTE)
                    totals >>= np.uint64(8)


@helper
def _slot(articles: Ints, bits: Ints, article: np.uint32, wrap: np.uint64) -> np.uint64:
    slot = np.uint64(article) & wrap
    while articles[slot] != article and bits[slot]:
        slot = slot + np.uint64(1) & wrap
    return slot
