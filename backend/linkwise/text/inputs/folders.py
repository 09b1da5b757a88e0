"""The files that a folder stands for."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path

from linkwise.text.documents.formats import SUFFIXES, suffix_of

JSON_SUFFIXES = (".jsonl", ".ndjson", ".json")
TABLE_SUFFIXES = (".csv", ".tsv")
KNOWN_SUFFIXES = (*SUFFIXES, ".txt", *JSON_SUFFIXES, *TABLE_SUFFIXES)


def files_in(folder: str, on_error: Callable[[OSError], None]) -> Iterator[str]:
    """In order of name. Hidden files, installed packages and linked folders are not the user's."""
    seen: set[Path] = set()  # so that a file comes once, though it has a symbolic link
    for parent, folders, names in os.walk(folder, onerror=on_error):
        folders[:] = sorted(name for name in folders if name[0] != "." and name != "node_modules")
        for name in sorted(names):
            path = Path(parent, name)
            is_known = name[0] != "." and suffix_of(name) in KNOWN_SUFFIXES and path.is_file()
            if is_known and (real := path.resolve()) not in seen:
                seen.add(real)
                yield str(path)
