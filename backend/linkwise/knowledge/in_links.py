"""The stored form of in-links: a blob a topic, of the gaps between its articles' sorted ids."""

from collections.abc import Iterator, Sequence

import numpy as np

from linkwise.arrays.kernel import Ints

_GAP = np.dtype("<u4")


def encode(topics: Ints, articles: Ints) -> Iterator[tuple[int, bytes]]:
    """Rows of the table, from pairs sorted by topic and then by article."""
    firsts = np.flatnonzero(np.diff(topics, prepend=-1))
    gaps = np.diff(articles, prepend=0).astype(_GAP)
    gaps[firsts] = articles[firsts]
    data, bounds = gaps.tobytes(), (np.append(firsts, len(gaps)) * _GAP.itemsize).tolist()
    return zip(
        topics[firsts].tolist(), map(data.__getitem__, map(slice, bounds, bounds[1:])), strict=True
    )


def decode(rows: Sequence[tuple[int, bytes]]) -> tuple[Ints, Ints]:
    """The pairs of topic and linking article that `encode` was given."""
    lengths = np.array([len(blob) // _GAP.itemsize for _, blob in rows], np.int64)
    totals = np.frombuffer(b"".join(blob for _, blob in rows), _GAP).cumsum(dtype=np.int64)
    before = np.append(0, totals)[lengths.cumsum() - lengths]
    topics = np.array([topic for topic, _ in rows], np.int64)
    return topics.repeat(lengths), totals - before.repeat(lengths)
