"""Turn the SQLite tables into the flat arrays that linking reads.

Kernels do not check bounds, so every id is checked here, once.
"""

import json
import sqlite3
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from linkwise.arrays.kernel import Ints
from linkwise.arrays.ragged import offsets_of, ranks
from linkwise.knowledge import in_links
from linkwise.knowledge.schema import LINKED, MENTIONED, NEWS, VIEWS, connect
from linkwise.text.phrases import build_table, tokenize_phrases
from linkwise.text.tokens import NUMBER, WORD

CHUNK_ROWS = 100_000
SENSES_KEPT = 40  # of each anchor; the rest are far below any threshold of commonness
IN_LINKS_KEPT = 1024  # of each topic; see `linking.relatedness`
SHUFFLERS = (0x9E3779B1, 0x85EBCA6B)  # the multipliers of `shuffled`

Named = Iterator[tuple[str, NDArray[Any]]]


def derive(path: Path, keep: Callable[[str, NDArray[Any]], None]) -> None:
    """Give `keep` each array as it is made, so that few are in memory at once."""

    def keep_all(*groups: Named) -> None:
        for name, array in chain(*groups):
            keep(name, array)

    with (
        closing(connect(path)) as one,
        closing(connect(path)) as other,
        ThreadPoolExecutor(1) as thread,
    ):
        topics, anchors = (_count_dense_ids(one, table) for table in ("topics", "anchors"))
        beside = thread.submit(keep_all, _anchors(other, anchors), _topics(other, topics))
        keep_all(_in_links(one, topics), _senses(one, anchors, topics))
        beside.result()


def shuffled(articles: Ints) -> Ints:
    """A fixed shuffle of article ids over 32 bits, so that the lowest are a fair sample."""
    mixed = (articles.astype(np.uint32) + np.uint32(1)) * np.uint32(SHUFFLERS[0])
    return np.asarray((mixed ^ mixed >> np.uint32(15)) * np.uint32(SHUFFLERS[1]))


def _anchors(database: sqlite3.Connection, anchors: int) -> Named:
    yield "phrase_table", build_table(_texts(database, "anchors", "phrase", anchors))
    counts = _integers(database, "anchors", "id", LINKED + MENTIONED, anchors)
    yield "anchor_counts", counts.reshape(-1, 2, len(VIEWS))


def _senses(database: sqlite3.Connection, anchors: int, topics: int) -> Named:
    rows = _integers(database, "senses", "anchor", ["anchor", "topic", "naming", *LINKED], anchors)
    _check_range(rows[:, 1], topics)
    yield "topic_news_links", np.bincount(rows[:, 1], rows[:, 3 + NEWS], topics).astype(np.int32)
    anchor_ids, topic_ids, namings, links = rows.T[:4]
    # An anchor's commonest sense comes first. Each step of `Naming` is worth half a link.
    order = np.lexsort((topic_ids, -(links + namings / 2), anchor_ids))
    order = order[ranks(rows[order, 0]) < SENSES_KEPT]
    yield "sense_offsets", offsets_of(rows[order, 0], anchors)
    yield "sense_topics", rows[order, 1]
    yield "sense_namings", rows[order, 2].astype(np.int8)
    yield "sense_counts", rows[order, 3:]


def _topics(database: sqlite3.Connection, topics: int) -> Named:
    columns = ["kind", "has_page", "coalesce(depth + 1, 0)"]
    rows = _integers(database, "topics", "id", columns, topics)
    yield "topic_kinds", rows[:, 0].astype(np.int8)
    yield "topic_has_page", rows[:, 1].astype(bool)
    yield "topic_depths", (rows[:, 2] - 1).astype(np.int16)

    words, lengths = [], []
    for titles in _texts(database, "topics", "title", topics):
        tokens, _, lasts = tokenize_phrases(titles)
        is_word = tokens.flags & (WORD | NUMBER) > 0
        words.append(tokens.hashes[is_word].astype(np.uint32))
        lengths.append(np.diff(np.append(0, is_word.cumsum())[lasts + 1], prepend=0))
    yield "title_words", np.concatenate(words)
    yield "title_offsets", np.concatenate([[0], *lengths]).cumsum()


def _in_links(database: sqlite3.Connection, topic_count: int) -> Named:
    """A topic with a page counts as linking to itself, so a direct link is a shared in-link."""
    counts, kept, samples = np.zeros(topic_count, np.int32), np.zeros(topic_count, np.int64), []
    cursor = database.execute(
        """SELECT id, coalesce(articles, x''), has_page FROM topics
        LEFT JOIN in_links ON topic = id ORDER BY id"""
    )
    while chunk := cursor.fetchmany(CHUNK_ROWS // 20):  # a row may hold a million
        topics, articles = in_links.decode([row[:2] for row in chunk])
        own = np.array([topic for topic, _, has_page in chunk if has_page], np.int64)
        pairs = np.sort(np.append(topics, own) << 32 | shuffled(np.append(articles, own)))
        np.add.at(counts, pairs >> 32, np.int32(1))
        pairs = pairs[ranks(pairs >> 32) < IN_LINKS_KEPT]
        np.add.at(kept, pairs >> 32, 1)
        samples.append(pairs.astype(np.uint32))
    yield "in_link_counts", counts
    yield "in_link_offsets", np.append(0, kept.cumsum())
    yield "in_link_samples", np.concatenate(samples)


def _joined(
    database: sqlite3.Connection, table: str, key: str, lists: list[str], count: int
) -> Iterator[tuple[Ints, list[str]]]:
    """Whole columns as text, which is quicker than rows, and leaves Python to the other thread.

    With each lot comes the order that sorts it by key, as SQLite promises none.
    """
    for first in range(0, count, CHUNK_ROWS):
        keys, *columns = database.execute(
            f"""SELECT group_concat({key}), {", ".join(lists)} FROM {table}
            WHERE {key} BETWEEN ? AND ?""",
            (first, min(first + CHUNK_ROWS, count) - 1),
        ).fetchone()
        if keys:
            yield np.fromstring(keys, np.int64, sep=",").argsort(kind="stable"), columns


def _texts(
    database: sqlite3.Connection, table: str, column: str, count: int
) -> Iterator[list[str]]:
    lists = [f"json_group_array(CAST({column} AS TEXT))"]
    for order, [texts] in _joined(database, table, "id", lists, count):
        yield list(map(json.loads(texts).__getitem__, order.tolist()))


def _integers(
    database: sqlite3.Connection, table: str, key: str, columns: list[str], count: int
) -> Ints:
    lists = [f"group_concat(coalesce({column} | 0, -1))" for column in columns]
    lots = [np.empty((0, len(columns)), np.int32)]
    for order, texts in _joined(database, table, key, lists, count):
        rows = np.column_stack([np.fromstring(text, np.int64, sep=",") for text in texts])
        _check_range(rows, 2**31)
        lots.append(rows.astype(np.int32)[order])
    return np.concatenate(lots)


def _count_dense_ids(database: sqlite3.Connection, table: str) -> int:
    count, lowest, highest = database.execute(
        f"SELECT count(DISTINCT id), min(id), max(id) FROM {table}"
    ).fetchone()
    if (lowest, highest) != (0, count - 1):
        raise ValueError(f"the ids of its {table} have gaps")
    return int(count)


def _check_range(values: Ints, limit: int) -> None:
    if len(values) and not 0 <= values.min() <= values.max() < limit:
        raise ValueError("an id or a count is out of range")
