"""Windows replaces no file that is open. The new one then waits beside it, and is read instead."""

from contextlib import suppress
from pathlib import Path


def successor_of(path: Path) -> Path:
    real = path.resolve()
    return real.with_name(f"{real.name}.successor")


def newest(path: Path) -> Path:
    """The file to read. Once neither is open, the newer of the two takes the name for good."""
    successor = successor_of(path)
    try:
        is_newer = successor.stat().st_mtime_ns >= path.stat().st_mtime_ns
    except OSError:
        return path
    with suppress(PermissionError, FileNotFoundError):
        if is_newer:
            successor.replace(path.resolve())
        else:
            successor.unlink()
    return successor if is_newer and successor.exists() else path
