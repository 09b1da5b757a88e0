"""A knowledge base's tables as whole columns, each in the order of its table's key."""

import json
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import Protocol

import numpy as np

from linkwise.arrays.kernel import Ints
from linkwise.knowledge import in_links, schema

CHUNK_ROWS = 100_000
NULL = -1
NULLABLE = {"depth", "page_id", "wikidata"}

# Each table's key, and the table whose ids it holds. The others have `topic`.
_KEYS = {"topics": ("id", "topics"), "anchors": ("id", "anchors"), "senses": ("anchor", "anchors")}


class Columns(Protocol):
    topics: int
    anchors: int

    def integers(self, table: str, columns: Sequence[str]) -> Ints:
        """[row, column], from 0 to 2**31 - 1, or NULL."""

    def texts(self, table: str, column: str) -> Iterator[list[str]]:
        """In chunks."""

    def in_links(self) -> Iterator[tuple[Ints, Ints]]:
        """Chunks of topics and the articles that link to them, sorted. None splits a topic."""


class StoredColumns:
    """Those of a SQLite file. Each read has its own connection, so threads may share it."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.topics, self.anchors = map(self._count_dense_ids, ("topics", "anchors"))

    def integers(self, table: str, columns: Sequence[str]) -> Ints:
        lists = [f"group_concat(coalesce({column} | 0, {NULL}))" for column in columns]
        lowest = [NULL if column in NULLABLE else 0 for column in columns]
        chunks = [np.empty((0, len(columns)), np.int32)]
        for order, texts in self._joined(table, lists):
            rows = np.column_stack([np.fromstring(text, np.int64, sep=",") for text in texts])
            if (rows.min(axis=0) < lowest).any() or rows.max() >= 2**31:
                raise ValueError("an id or a count is out of range")
            chunks.append(rows.astype(np.int32)[order])
        return np.concatenate(chunks)

    def texts(self, table: str, column: str) -> Iterator[list[str]]:
        for order, [texts] in self._joined(table, [f"json_group_array(CAST({column} AS TEXT))"]):
            yield list(map(json.loads(texts).__getitem__, order.tolist()))

    def in_links(self) -> Iterator[tuple[Ints, Ints]]:
        query = "SELECT topic, articles FROM in_links WHERE topic BETWEEN 0 AND ? ORDER BY topic"
        with closing(schema.connect(self._path)) as database:
            cursor = database.execute(query, [self.topics - 1])
            while chunk := cursor.fetchmany(CHUNK_ROWS // 20):  # a row may hold a million
                yield in_links.decode(chunk)

    def _joined(self, table: str, lists: list[str]) -> Iterator[tuple[Ints, list[str]]]:
        """Columns as text, which is quicker than rows, and leaves Python to another thread.

        With each chunk comes the order that sorts it by key, as SQLite promises none.
        """
        key, owner = _KEYS.get(table, ("topic", "topics"))
        count = self.topics if owner == "topics" else self.anchors
        query = f"""SELECT group_concat({key}), {", ".join(lists)} FROM {table}
            WHERE {key} BETWEEN ? AND ?"""
        with closing(schema.connect(self._path)) as database:
            for first in range(0, count, CHUNK_ROWS):
                last = min(first + CHUNK_ROWS, count) - 1
                keys, *columns = database.execute(query, (first, last)).fetchone()
                if keys:
                    yield np.fromstring(keys, np.int64, sep=",").argsort(kind="stable"), columns

    def _count_dense_ids(self, table: str) -> int:
        query = f"SELECT count(DISTINCT id), min(id), max(id) FROM {table}"
        with closing(schema.connect(self._path)) as database:
            count, lowest, highest = database.execute(query).fetchone()
        if (lowest, highest) != (0, count - 1):
            raise ValueError(f"the ids of its {table} have gaps")
        return int(count)
