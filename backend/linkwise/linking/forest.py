"""Decision trees as plain arrays, so that a model file holds no code and needs no scikit-learn."""

from dataclasses import astuple, dataclass, replace

import numpy as np

from linkwise.arrays.kernel import Floats, Ints, kernel

DEEPEST = 200
MOST_STEPS = 50_000  # of one example through all trees; the package's model takes under 2,000


@dataclass(frozen=True)
class Forest:
    """The nodes of all trees in one run. A leaf is its own child, so all walks go full depth."""

    roots: Ints
    depths: Ints
    columns: Ints  # the feature that each node asks about
    thresholds: Floats
    children: Ints  # [node, at most or above the threshold]
    values: Floats

    def __add__(self, other: "Forest") -> "Forest":
        shift = np.uint32(len(self.values))
        moved = replace(other, roots=other.roots + shift, children=other.children + shift)
        return Forest(*map(np.concatenate, zip(astuple(self), astuple(moved), strict=True)))

    def check(self, width: int) -> None:
        """The kernel does not check bounds, and the arrays may come from a stranger's file."""
        nodes = len(self.values)
        is_sound = (
            self.roots.ndim == 1
            and self.roots.shape == self.depths.shape
            and self.values.shape == self.columns.shape == self.thresholds.shape == (nodes,)
            and self.children.shape == (nodes, 2)
            and all(
                array.dtype == np.uint32 and (array < limit).all()
                for array, limit in (
                    (self.roots, nodes),
                    (self.children, nodes),
                    (self.columns, width),
                    (self.depths, DEEPEST + 1),
                )
            )
            and self.depths.sum() + len(self.depths) <= MOST_STEPS
            and self.thresholds.dtype == self.values.dtype == np.float32
            and np.isfinite(self.values).all()
        )
        if not is_sound:
            raise ValueError("its trees are malformed")

    def add_leaves(self, matrix: Floats) -> Floats:
        """For each column of a [feature, example] matrix, the sum of the leaves that it reaches."""
        return _walk(
            self.roots,
            self.depths,
            self.columns,
            self.thresholds,
            self.children,
            self.values,
            matrix,
        )


@kernel
def _walk(
    roots: Ints,
    depths: Ints,
    columns: Ints,
    thresholds: Floats,
    children: Ints,
    values: Floats,
    matrix: Floats,
) -> Floats:
    # All examples take each step together: the processor overlaps their independent walks.
    size = matrix.shape[1]
    totals, nodes = np.zeros(size), np.empty(size, np.uint32)
    for tree in range(len(roots)):
        nodes[:] = roots[tree]
        for _ in range(depths[tree]):
            for example in range(size):
                node = nodes[example]
                is_above = matrix[columns[node], example] > thresholds[node]
                nodes[example] = children[node, np.uint32(is_above)]
        for example in range(size):
            totals[example] += values[nodes[example]]
    return totals
