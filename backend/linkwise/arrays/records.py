"""Tables as arrays of records. One is quick to make and to hand to a kernel, however wide it is.

Python reads a column, `senses["topic"]`, and a kernel reads a row, `senses[row].topic`.
"""

import numpy as np
from numpy.typing import DTypeLike, NDArray

from linkwise.arrays.kernel import Floats

Records = NDArray[np.void]

NO_ROW = -1


def record(**fields: DTypeLike) -> np.dtype[np.void]:
    return np.dtype([*fields.items()], align=True)


def feature_record(*names: str) -> np.dtype[np.void]:
    return record(**dict.fromkeys(names, np.float32))


def as_matrix(features: Records) -> Floats:
    """[row, column], in the same memory."""
    return np.ndarray((len(features), features.itemsize // 4), np.float32, features)
