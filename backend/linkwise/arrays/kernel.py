"""How loops are compiled, and the types of the arrays that they work on."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.extending import register_jitable
from numpy.typing import NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Bools = NDArray[np.bool_]
Hashes = NDArray[np.uint64]

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile on first use and keep the result on disk. A kernel may call any other."""
    # Imported here, so that the cache's own imports do not count among a kernel's sources.
    from linkwise.arrays.kernel_cache import KernelCache

    compiled = numba.njit(nogil=True, error_model="numpy", no_cfunc_wrapper=True)(function)
    with suppress(RuntimeError):  # no folder can be written to, so each process compiles
        compiled._cache = KernelCache(function)
    return cast(Function, compiled)


def helper(function: Function) -> Function:
    """A part of a kernel. It compiles sooner than a kernel, and costs nothing to load."""
    return cast(Function, register_jitable(error_model="numpy", no_cfunc_wrapper=True)(function))
