"""How loops are compiled, and the types of the arrays that they work on."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Bools = NDArray[np.bool_]
Hashes = NDArray[np.uint64]

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile on first use and keep the result on disk.

    numba only notices edits to a kernel's own file, so a kernel calls no kernel of another file.
    """
    return cast(Function, numba.njit(cache=True, nogil=True, error_model="numpy")(function))
