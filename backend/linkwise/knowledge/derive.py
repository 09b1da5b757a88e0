"""Turn a knowledge base's tables into the flat arrays that linking reads.

Kernels do not check bounds, so every id is checked here, once.
"""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
from numpy.typing import NDArray

from linkwise.arrays.kernel import Ints
from linkwise.arrays.ragged import Ragged, offsets_of, ranks
from linkwise.knowledge.columns import Columns
from linkwise.knowledge.schema import LINKED, MENTIONED, NEWS, VIEWS, Naming, standings
from linkwise.knowledge.title_habits import WordRoles, regions_of, title_cases
from linkwise.text.phrases import build_table, tokenize_phrases
from linkwise.text.tokens import NUMBER, WORD

SENSES_KEPT = 40  # of each anchor; the rest are far below any threshold of commonness
ALIASES_KEPT = 120  # since "Paris, Tenn." makes the rarest of them certain
IN_LINKS_KEPT = 1024  # of each topic; see `linking.relatedness`
TOPICS_AT_ONCE = 5000
SHUFFLERS = (0x9E3779B1, 0x85EBCA6B)  # the multipliers of `shuffled`

Named = Iterator[tuple[str, NDArray[Any]]]
Keep = Callable[[str, NDArray[Any]], None]


def derive(tables: Columns, keep: Keep) -> None:
    """Give `keep` each array as it is made, so that few are in memory at once."""

    def keep_all(group: Callable[[Columns], Named]) -> None:
        for name, array in group(tables):
            keep(name, array)

    with ThreadPoolExecutor(2) as threads:
        list(threads.map(keep_all, (_anchors, _in_links, _topics, _senses)))


def shuffled(articles: Ints) -> Ints:
    """A fixed shuffle of article ids over 32 bits, so that the lowest are a fair sample."""
    mixed = (articles.astype(np.uint32) + np.uint32(1)) * np.uint32(SHUFFLERS[0])
    return np.asarray((mixed ^ mixed >> np.uint32(15)) * np.uint32(SHUFFLERS[1]))


def unshuffled(samples: Ints) -> Ints:
    undo = [np.uint32(pow(multiplier, -1, 2**32)) for multiplier in SHUFFLERS]
    mixed = samples * undo[1]
    mixed ^= mixed >> np.uint32(15) ^ mixed >> np.uint32(30)
    return np.asarray(mixed * undo[0] - np.uint32(1), np.int64)


def _anchors(tables: Columns) -> Named:
    yield "phrase_table", build_table(tables.texts("anchors", "phrase"))
    counts = tables.integers("anchors", LINKED + MENTIONED)
    yield "anchor_counts", counts.reshape(-1, 2, len(VIEWS))


def _senses(tables: Columns) -> Named:
    anchors, topics = tables.anchors, tables.topics
    rows = tables.integers("senses", ["anchor", "topic", "naming", *LINKED])
    if rows[:, 1].max(initial=0) >= topics:
        raise ValueError("a sense's topic is out of range")
    yield "topic_news_links", np.bincount(rows[:, 1], rows[:, 3 + NEWS], topics).astype(np.int32)
    anchor_ids, topic_ids, namings, links = rows.T[:4]
    # An anchor's commonest sense comes first. Each step of `Naming` is worth half a link.
    order = np.lexsort((topic_ids, -(links + standings(namings) / 2), anchor_ids))
    kept = np.where(namings[order] == Naming.ALIAS, ALIASES_KEPT, SENSES_KEPT)
    order = order[ranks(rows[order, 0]) < kept]
    yield "sense_offsets", offsets_of(rows[order, 0], anchors)
    yield "sense_topics", rows[order, 1]
    yield "sense_namings", rows[order, 2].astype(np.int8)
    yield "sense_counts", rows[order, 3:]


def _topics(tables: Columns) -> Named:
    rows = tables.integers("topics", ["kind", "has_page", "depth"])
    yield "topic_kinds", rows[:, 0].astype(np.int8)
    yield "topic_has_page", rows[:, 1].astype(bool)
    yield "topic_depths", rows[:, 2].astype(np.int16)

    is_known = rows[:, 1].astype(bool)
    listed = tables.integers("listed_topics", ["topic"])
    is_known[listed[listed < tables.topics]] = True
    yield "topic_is_known", is_known

    words, lengths, regions, cases, roles = [], [], [], [], WordRoles(tables.topics)
    for titles in tables.texts("topics", "title"):
        tokens, firsts, lasts = tokenize_phrases(titles)
        is_word = tokens.flags & (WORD | NUMBER) > 0
        words.append(tokens.hashes[is_word].astype(np.uint32))
        lengths.append(np.diff(np.append(0, is_word.cumsum())[lasts + 1], prepend=0))
        regions.append(regions_of(titles))
        cases.append(title_cases(tokens, firsts, lasts))
        roles.count(tokens, firsts, lasts)
    yield "topic_regions", np.concatenate(regions)
    yield "topic_cases", np.concatenate(cases)
    yield "word_roles", roles.table()
    yield "title_words", np.concatenate(words)
    yield "title_offsets", np.concatenate([[0], *lengths]).cumsum()


def _in_links(tables: Columns) -> Named:
    counts, out_counts = np.zeros((2, tables.topics), np.int32)
    lots = []
    for topics, articles in _with_own_pages(tables):
        if articles.max(initial=0) >= tables.topics:
            raise ValueError("an in-link is out of range")
        pairs = np.sort(topics << 32 | shuffled(articles))
        lots.append(pairs[ranks(pairs >> 32) < IN_LINKS_KEPT].astype(np.uint32))
        np.add.at(counts, topics, np.int32(1))
        np.add.at(out_counts, unshuffled(lots[-1]), np.int32(1))
    offsets = np.append(0, counts.clip(max=IN_LINKS_KEPT).cumsum(dtype=np.int64))
    samples = np.concatenate(lots)
    del lots
    yield "in_link_counts", counts
    yield "in_link_offsets", offsets
    yield "in_link_samples", samples
    yield from _out_links(Ragged(offsets, samples), out_counts)


def _out_links(in_links: Ragged, counts: Ints) -> Named:
    """The sampled links again, by the article that has them. They are sorted a lot at a time."""
    offsets = np.append(0, counts.cumsum(dtype=np.int64))
    yield "out_link_offsets", offsets
    targets, next_rows = np.empty(len(in_links.values), np.uint32), offsets.copy()
    for first in range(0, len(counts), TOPICS_AT_ONCE):
        bounds = in_links.offsets[first : first + TOPICS_AT_ONCE + 1]
        topics = np.arange(first, first + len(bounds) - 1).repeat(np.diff(bounds))
        pairs = np.sort(unshuffled(in_links.values[bounds[0] : bounds[-1]]) << 32 | topics)
        articles = pairs >> 32
        targets[next_rows[articles] + ranks(articles)] = pairs.astype(np.uint32)
        np.add.at(next_rows, articles, 1)
    yield "out_link_topics", targets


def _with_own_pages(tables: Columns) -> Iterator[tuple[Ints, Ints]]:
    """A topic with a page counts as linking to itself, so a direct link is a shared in-link."""
    pages = np.flatnonzero(tables.integers("topics", ["has_page"]))
    for topics, articles in tables.in_links():
        own, pages = np.split(pages, [pages.searchsorted(topics.max(initial=-1), "right")])
        yield np.append(topics, own), np.append(articles, own)
    yield pages, pages
