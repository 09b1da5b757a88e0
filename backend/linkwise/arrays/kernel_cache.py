"""Keeps compiled kernels on disk.

This is numba's own cache, changed so that it is never stale, works in a read-only install, and
loads without the compiler. It relies on numba's internals, so pyproject.toml limits the version.
"""

from contextlib import suppress
from pathlib import Path
from typing import Any

from numba.core import caching
from numba.core.environment import Environment
from numba.core.runtime import rtsys

from linkwise import settings
from linkwise.system.derived import code_stamp


class _HomeLocator(caching.UserWideCacheLocator):  # type: ignore[misc]
    """For an install that is read-only."""

    def get_cache_path(self) -> str:
        return str(settings.home() / "kernels" / self.get_suitable_cache_subpath(self._py_file))


class _Files(caching.CompileResultCacheImpl):  # type: ignore[misc]
    _locator_classes = (
        caching.UserProvidedCacheLocator,
        caching.InTreeCacheLocator,
        _HomeLocator,
        caching.UserWideCacheLocator,
    )

    def get_filename_base(self, fullname: str, abiflags: str) -> str:
        """Constants and other kernels are compiled in, so all that a file imports counts."""
        self.prefix = f"{fullname}-"
        self.current = self.prefix + code_stamp(Path(self.locator._py_file))
        return str(super().get_filename_base(self.current, abiflags))

    def reduce(self, compiled: Any) -> tuple[Any, ...]:
        *others, environments = super().reduce(compiled)
        return *others, list(map(_without_globals, environments))


def _without_globals(environment: Environment) -> Environment:
    """Machine code never reads them, and to restore those of `np.max` is to import scipy.linalg."""
    bare = Environment({"__name__": "builtins"})
    bare.consts[:], bare.env_name = environment.consts, environment.env_name
    return bare


class KernelCache(caching.FunctionCache):  # type: ignore[misc]
    _impl_class = _Files

    def load_overload(self, signature: Any, context: Any) -> Any:
        """numba would first load its whole compiler, which takes longer than a short command."""
        rtsys.initialize(context)
        with suppress(OSError):
            return self._load_overload(signature, context)
        return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(OSError):  # a full disk costs only the time to compile again
            for path in Path(self.cache_path).glob(f"{self._impl.prefix}*.nb[ic]"):
                if not path.name.startswith(self._impl.current):
                    path.unlink(missing_ok=True)
            super().save_overload(signature, compiled)
