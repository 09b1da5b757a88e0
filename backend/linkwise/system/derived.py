"""Files that are made from others, and made again when those change."""

import errno
import hashlib
import json
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TypeVar

from linkwise.system import files
from linkwise.system.workspaces import workspace

Loaded = TypeVar("Loaded")

_ROOT = Path(__file__).parents[2]
_IMPORT = re.compile(rb"\nfrom (linkwise[\w.]*) import (\([^)]*|.*)")


def load_fresh(
    target: Path,
    stamp: Path,
    state: Callable[[], object],
    make: Callable[[Path], object],
    load: Callable[[], Loaded],
) -> Loaded:
    """Load `target`, after making it if it is missing, stale or cannot be loaded.

    `state` gives, as JSON would hold it, all that `target` depends on. It is stale when that is not
    what `stamp` recorded. `make` is given a workspace, and puts `target` in place. Of processes
    that miss it at once, one makes it and the rest wait.
    """

    def if_fresh() -> list[Loaded]:
        try:
            if stamp.read_text() == json.dumps(state()):
                return [load()]
        except Exception as error:  # whatever is wrong with it, the cure is the same
            if isinstance(error, OSError) and error.errno == errno.ENOMEM:
                raise  # nothing is wrong with it, and making it takes more memory still
        return []

    if found := if_fresh():
        return found[0]
    with workspace(target) as folder:
        if found := if_fresh():
            return found[0]
        make(folder)
        write_stamp(stamp, state())
        return load()


def write_stamp(stamp: Path, state: object) -> None:
    """For one who changed the target in another way, and still holds its workspace."""
    files.write(stamp, json.dumps(state))


@cache
def code_stamp(source: Path) -> str:
    """What changes with a module's code, or with that of any module of ours that it leads to."""
    digests, waiting = dict[Path, bytes](), {source}
    while waiting:
        path = waiting.pop()
        digests[path], imported = _read_module(path)
        waiting |= imported - digests.keys()
    return hashlib.sha256(b"".join(sorted(digests.values()))).hexdigest()[:16]


@cache
def _read_module(path: Path) -> tuple[bytes, set[Path]]:
    """Its digest, and the files that it imports. Parsing it would take twenty times as long."""
    code, imported = path.read_bytes(), set()
    for module, names in _IMPORT.findall(code):
        parent = _ROOT.joinpath(*module.decode().split("."))
        if not parent.is_dir():
            imported.add(parent.with_suffix(".py"))
            continue
        for name in re.findall(r"\w+", names.decode()):
            homes = parent / f"{name}.py", parent / name / "__init__.py", parent / "__init__.py"
            imported.add(next(filter(Path.exists, homes)))
    return hashlib.sha256(code).digest(), imported
