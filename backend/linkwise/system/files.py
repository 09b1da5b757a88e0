"""How a file appears whole or not at all."""

import hashlib
import os
import shutil
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from filelock import FileLock, Timeout

from linkwise import settings
from linkwise.errors import LinkwiseError
from linkwise.system.stopping import stopping_cleanly

_UNFINISHED = ".unfinished"

Found = TypeVar("Found")


def find_or_make(
    target: Path, find: Callable[[], Found | None], make: Callable[[Path], Found]
) -> Found:
    """Of processes that miss `target` at once, one makes it in a workspace, and the rest wait."""
    if found := find():
        return found
    with workspace(target) as folder:
        return find() or make(folder)


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """A path to write to, in a folder of its own. It becomes `target` if all goes well."""
    with workspace(target) as folder:
        draft = folder / target.name
        yield draft
        put_in_place(draft, target)


def put_in_place(draft: Path, target: Path) -> None:
    """Rename a file or a folder once it is on the disk, or a power cut could leave it empty."""
    for path in [*draft.glob("*"), draft]:
        _sync(path)
    if draft.is_dir():
        shutil.rmtree(target, ignore_errors=True)
    draft.replace(target)
    _sync(target.parent)


def _sync(path: Path) -> None:
    if not path.is_dir():
        with path.open("r+b") as file:
            os.fsync(file)
        return
    with suppress(OSError):  # Windows and some network drives cannot sync a folder
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


@contextmanager
def workspace(target: Path) -> Iterator[Path]:
    """An empty folder beside `target`, for one process at a time.

    A note in the data folder names it, so that the next writer deletes it if this one is killed.
    """
    folder = target.with_name(f".{target.name}{_UNFINISHED}")
    note = settings.home() / "locks" / f"{name_for(target)}{_UNFINISHED}"
    with stopping_cleanly(), _reporting_write_faults(target):
        for parent in (folder.parent, note.parent):
            parent.mkdir(parents=True, exist_ok=True)
        _delete_abandoned(note.parent)
        with FileLock(note.with_suffix("")):
            try:
                note.write_bytes(bytes(folder.absolute()))
                shutil.rmtree(folder, ignore_errors=True)
                folder.mkdir()
                yield folder
            finally:
                shutil.rmtree(folder, ignore_errors=True)
                note.unlink(missing_ok=True)


def _delete_abandoned(locks: Path) -> None:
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
    except (OSError, sqlite3.OperationalError) as error:
        raise LinkwiseError(
            f"Could not write {target} ({error}). Check that its disk has room and may be "
            "written to, then try again."
        ) from error


def version_of(path: Path) -> list[int] | None:
    """What changes when a file is written, but not when it is renamed. None if it is missing."""
    with suppress(OSError):
        status = path.stat()
        return [status.st_size, status.st_mtime_ns]
    return None


def name_for(path: Path) -> str:
    """A file name that stands for a whole path."""
    return f"{path.stem[:40]}-{hashlib.sha256(bytes(path.resolve())).hexdigest()[:16]}"
