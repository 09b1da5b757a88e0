"""The one way that we write a file: it appears whole or not at all.

`sources` are the files that it is made from. It is no more open than they are, and it keeps the
owner and permissions of the file that it replaces. A symbolic link is followed.
"""

import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from linkwise.errors import LinkwiseError
from linkwise.system import permissions
from linkwise.system.successors import newest, successor_of
from linkwise.system.workspaces import brief_workspace, is_stream, workspace


class Version(NamedTuple):
    """What changes when a file is written, but not when it is renamed."""

    size: int
    modified: int  # in nanoseconds


def version_of(path: Path) -> Version | None:
    """None if the file is missing."""
    with suppress(OSError):
        status = newest(path).stat()
        return Version(status.st_size, status.st_mtime_ns)
    return None


def check_unchanged(path: Path, version: Version | None) -> None:
    if version_of(path) != version:
        raise LinkwiseError(f"{path} changed after it was read, so it stays. Try again.")


def write(
    target: Path,
    content: bytes | str,
    sources: Iterable[Path] = (),
    unchanged_since: Version | None = None,
) -> None:
    """Write a document or an export. Text is written as UTF-8, with its line ends as they are.

    To edit a file, take its `version_of` before reading it, and give that as `unchanged_since`.
    """
    data = content.encode() if isinstance(content, str) else content
    with brief_workspace(target) as folder:
        if is_stream(target):
            target.write_bytes(data)
            return
        draft = folder / "draft"
        draft.write_bytes(data)
        real = _prepare(draft, target, sources)
        if unchanged_since:
            check_unchanged(target, unchanged_since)
        if real.exists() and not _can_stand_in(draft, real):
            _copy_into(draft, real)
        else:
            _rename(draft, real)


@contextmanager
def replacing(target: Path, sources: Iterable[Path] = ()) -> Iterator[Path]:
    """A path to write to, which becomes `target` if all goes well. Close it before the block ends.

    This is for large files, which readers keep open. They go on reading the old one, and so do
    its other hard links.
    """
    with workspace(target) as folder:
        draft = folder / target.name
        yield draft
        put_in_place(draft, target, sources)


def put_in_place(draft: Path, target: Path, sources: Iterable[Path] = ()) -> None:
    """The last step of `replacing`, for a file or a folder that was made in a workspace."""
    _rename(draft, _prepare(draft, target, sources))


def succeed(draft: Path, target: Path, sources: Iterable[Path] = ()) -> None:
    """`put_in_place`, for a file that others may have open. They must open its `newest`."""
    real = _prepare(draft, target, sources)
    try:
        _rename(draft, real)
    except PermissionError:
        _rename(draft, successor_of(real))


def _prepare(draft: Path, target: Path, sources: Iterable[Path]) -> Path:
    """Get the draft onto the disk, or a power cut could leave it empty. Returns where it goes."""
    if is_stream(target):
        raise LinkwiseError(f"{target} is a device or a pipe. Name a file.")
    for path in [*draft.glob("*"), draft]:
        _sync(path)
    if target.is_file():
        permissions.inherit(draft, target)
    permissions.restrict(draft, sources)
    return target.resolve()


def _rename(draft: Path, target: Path) -> None:
    if draft.is_dir():
        shutil.rmtree(target, ignore_errors=True)
    draft.replace(target)
    _sync(target.parent)


def _can_stand_in(draft: Path, old: Path) -> bool:
    """Whether a rename would keep the file's owner and all its names."""
    ours, theirs = draft.stat(), old.stat()
    return theirs.st_nlink == 1 and (ours.st_uid, ours.st_gid) == (theirs.st_uid, theirs.st_gid)


def _copy_into(draft: Path, target: Path) -> None:
    """This is not atomic, so a whole copy stays in sight until it is done."""
    with target.open("r+b") as file:
        permissions.restrict(target, [draft])
        descriptor, name = tempfile.mkstemp(".new", f"{target.name[:40]}.", target.parent)
        os.close(descriptor)
        spare = draft.replace(name)
        try:
            file.write(spare.read_bytes())
            file.truncate()
            os.fsync(file)
        except OSError as error:
            raise OSError(f"{error.strerror}; its whole new content is in {spare}") from error
    spare.unlink()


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
