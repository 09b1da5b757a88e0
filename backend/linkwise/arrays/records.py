"""Tables with many named columns of numbers, as one array that a kernel fills row by row."""

import numpy as np
from numpy.typing import NDArray

from linkwise.arrays.kernel import Floats

Records = NDArray[np.void]


def record(*names: str) -> np.dtype[np.void]:
    return np.dtype([(name, np.float32) for name in names])


def as_matrix(records: Records) -> Floats:
    """[row, column], in the same memory."""
    return records.view(np.float32).reshape(len(records), records.itemsize // 4)
