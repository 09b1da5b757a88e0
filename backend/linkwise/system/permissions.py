"""Who may read what we write: nobody who could not read what it came from, or what it replaces."""

import os
import shutil
import stat
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path


def inherit(draft: Path, old: Path) -> None:
    """Give `draft` the owner, group and permissions of the file it replaces, where we may."""
    if sys.platform == "win32":
        return  # a file has its folder's permissions there
    written, wanted = draft.stat(), old.stat()
    for owner, group in ((-1, wanted.st_gid), (wanted.st_uid, -1)):
        with suppress(OSError):
            os.chown(draft, owner, group)
    with suppress(OSError):  # some drives keep no permissions
        shutil.copystat(old, draft)  # with access lists and other attributes
        os.utime(draft, ns=(written.st_atime_ns, written.st_mtime_ns))
    restrict(draft, [old])  # in case its group could not be kept


def restrict(path: Path, sources: Iterable[Path]) -> None:
    """Close a file or a folder to those who may not read all of `sources`."""
    own = path.stat()
    mode = stat.S_IMODE(own.st_mode)
    for source in sources:
        if not (source.is_file() or source.is_dir()):
            continue  # a pipe's permissions say nothing of what flows through it
        theirs = source.stat()
        if not theirs.st_mode & stat.S_IROTH:
            mode &= ~stat.S_IRWXO
            if not (theirs.st_mode & stat.S_IRGRP and theirs.st_gid == own.st_gid):
                mode &= ~stat.S_IRWXG
    if mode != stat.S_IMODE(own.st_mode):
        path.chmod(mode)
