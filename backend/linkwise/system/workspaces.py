"""Private folders beside a file that is being written, which are gone when the work ends."""

import hashlib
import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from linkwise import settings
from linkwise.errors import LinkwiseError
from linkwise.system.stopping import stopping_cleanly

_UNFINISHED = ".unfinished"


@contextmanager
def workspace(target: Path) -> Iterator[Path]:
    """An empty folder beside `target`, for one process at a time.

    A note in the data folder names it, so that the next writer deletes it if this one is killed.
    """
    from filelock import FileLock  # here, since a command that only reads starts sooner without it

    locks, real = settings.home() / "locks", target.resolve()
    if not _is_writable(locks):
        with brief_workspace(target) as folder:
            yield folder
        return
    folder = real.with_name(f".{real.name}{_UNFINISHED}")
    note = locks / f"{name_for(target)}{_UNFINISHED}"
    with stopping_cleanly(), _reporting_write_faults(target):
        folder.parent.mkdir(parents=True, exist_ok=True)
        _delete_abandoned(locks)
        with FileLock(note.with_suffix("")):
            try:
                note.write_bytes(bytes(folder))
                shutil.rmtree(folder, ignore_errors=True)
                folder.mkdir(0o700)
                yield folder
            finally:
                shutil.rmtree(folder, ignore_errors=True)
                note.unlink(missing_ok=True)


@contextmanager
def brief_workspace(target: Path) -> Iterator[Path]:
    """A workspace with no lock and no note, which needs no data folder."""
    parent = None if is_stream(target) else target.resolve().parent
    with stopping_cleanly(), _reporting_write_faults(target):
        if parent:
            parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(_UNFINISHED, ".", parent) as folder:
            yield Path(folder)


def is_stream(path: Path) -> bool:
    """Such as /dev/stdout, which can be written to but not replaced."""
    return path.is_char_device() or path.is_fifo()


def name_for(path: Path) -> str:
    """A file name that stands for a whole path."""
    real = path.resolve()
    return f"{real.stem[:40]}-{hashlib.sha256(bytes(real)).hexdigest()[:16]}"


def _is_writable(folder: Path) -> bool:
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return folder.is_dir() and os.access(folder, os.W_OK)


def _delete_abandoned(locks: Path) -> None:
    from filelock import FileLock, Timeout

    for note in locks.glob(f"*{_UNFINISHED}"):
        with suppress(Timeout, FileNotFoundError), FileLock(note.with_suffix(""), blocking=False):
            folder = os.fsdecode(note.read_bytes())
            if folder.endswith(_UNFINISHED):
                shutil.rmtree(folder, ignore_errors=True)
            note.unlink()


@contextmanager
def _reporting_write_faults(target: Path) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except (OSError, sqlite3.OperationalError) as error:
        raise LinkwiseError(
            f"Could not write {target} ({error}). Check that its disk has room and may be "
            "written to, then try again."
        ) from error
