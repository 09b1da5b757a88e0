"""The stored form of in-links: a blob a topic, of the gaps between its articles' sorted ids."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from linkwise.arrays.kernel import Ints

_GAP = np.dtype("<u4")


class Gaps(NamedTuple):
    topic: Ints
    length: Ints  # by topic: how many of the gaps are its own
    gap: Ints

    def rows(self) -> Iterator[tuple[int, bytes]]:
        data = self.gap.astype(_GAP).tobytes()
        bounds = (np.append(0, self.length.cumsum()) * _GAP.itemsize).tolist()
        blobs = map(data.__getitem__, map(slice, bounds, bounds[1:]))
        return zip(self.topic.tolist(), blobs, strict=True)

    def pairs(self) -> tuple[Ints, Ints]:
        totals = self.gap.cumsum(dtype=np.int64)
        before = np.append(0, totals)[self.length.cumsum() - self.length]
        return self.topic.repeat(self.length), totals - before.repeat(self.length)


def as_gaps(topics: Ints, articles: Ints) -> Gaps:
    """From pairs sorted by topic and then by article."""
    firsts = np.flatnonzero(np.diff(topics, prepend=-1))
    gaps = np.diff(articles, prepend=0)
    gaps[firsts] = articles[firsts]
    return Gaps(topics[firsts], np.diff(firsts, append=len(gaps)), gaps)


def encode(topics: Ints, articles: Ints) -> Iterator[tuple[int, bytes]]:
    """Rows of the table, from sorted pairs."""
    return as_gaps(topics, articles).rows()


def decode(rows: Sequence[tuple[int, bytes]]) -> tuple[Ints, Ints]:
    """The pairs of topic and linking article that `encode` was given."""
    topics = np.array([topic for topic, _ in rows], np.int64)
    lengths = np.array([len(blob) // _GAP.itemsize for _, blob in rows], np.int64)
    return Gaps(topics, lengths, np.frombuffer(b"".join(blob for _, blob in rows), _GAP)).pairs()
