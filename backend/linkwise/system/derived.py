"""Files that are made from others, and made again when those change."""

import json
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from linkwise.system import files
from linkwise.system.workspaces import workspace

Loaded = TypeVar("Loaded")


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
        with suppress(Exception):  # whatever is wrong with it, the cure is the same
            if stamp.read_text() == json.dumps(state()):
                return [load()]
        return []

    if found := if_fresh():
        return found[0]
    with workspace(target) as folder:
        if found := if_fresh():
            return found[0]
        make(folder)
        files.write(stamp, json.dumps(state()))
        return load()
