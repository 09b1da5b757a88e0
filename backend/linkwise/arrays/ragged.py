"""Tables as named tuples of columns, and lists of lists as one array with offsets."""

from typing import Any, NamedTuple, TypeVar

import numpy as np

from linkwise.arrays.kernel import Floats, Ints, kernel

Table = TypeVar("Table", bound=tuple[Any, ...])


class Ragged(NamedTuple):
    """The values of owner `n` are `values[offsets[n] : offsets[n + 1]]`."""

    offsets: Ints
    values: Ints


def take(table: Table, rows: Any) -> Table:
    return type(table)(*[column[rows] for column in table])


def top(values: Floats | Ints, limit: int | None = None) -> Ints:
    """The rows of the highest values, highest first. Ties keep their order."""
    return (-values).argsort(kind="stable")[:limit]


def offsets_of(owners: Ints, count: int) -> Ints:
    """Where the rows of each of `count` owners start, and the end, if they are sorted by owner."""
    return np.append(0, np.bincount(owners, minlength=count).cumsum())


@kernel
def gather(offsets: Ints, owners: Ints) -> tuple[Ints, Ints]:
    """For all rows of these owners: the owner's place in `owners`, and the row."""
    size = 0
    for owner in owners:
        size += offsets[owner + 1] - offsets[owner]
    places, rows, count = np.empty(size, np.int64), np.empty(size, np.int64), 0
    for place, owner in enumerate(owners):
        for row in range(offsets[owner], offsets[owner + 1]):
            places[count], rows[count] = place, row
            count += 1
    return places, rows


@kernel
def first_values(offsets: Ints, values: Ints, owners: Ints) -> Ints:
    """Of each of these owners, or -1 if it has none."""
    firsts = np.empty(len(owners), np.int64)
    for place in range(len(owners)):
        start, end = offsets[owners[place]], offsets[owners[place] + 1]
        firsts[place] = values[start] if start < end else -1
    return firsts


def ranks(owners: Ints) -> Ints:
    """The place of each row among its owner's, if they are sorted by owner."""
    return np.arange(len(owners)) - owners.searchsorted(owners)


def group_starts(owners: Ints) -> Ints:
    """The first row of each owner, if they are sorted by owner."""
    return _group_starts(np.ascontiguousarray(owners))  # each layout would be compiled apart


@kernel
def _group_starts(owners: Ints) -> Ints:
    starts, count = np.empty(len(owners), np.int64), 0
    for row in range(len(owners)):
        starts[count] = row
        count += row == 0 or owners[row] != owners[row - 1]
    return starts[:count]


@kernel
def highest(owners: Ints, values: Floats) -> Ints:
    """Each owner's first row of the highest value, if its rows are adjacent."""
    rows, count = np.empty(len(owners), np.int64), 0
    for row in range(len(owners)):
        if row == 0 or owners[row] != owners[row - 1]:
            rows[count] = row
            count += 1
        elif values[row] > values[rows[count - 1]]:
            rows[count - 1] = row
    return rows[:count]
