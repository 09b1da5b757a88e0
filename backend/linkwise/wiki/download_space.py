"""The disk space that a download and its build need, and whether it is free."""

import shutil
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from rich.filesize import decimal

from linkwise.wiki.exports import Export

SMALL_EXPORT = 500_000_000  # bytes
FILES_IN_HAND = 3  # the one being parsed, the one before it, and the one being fetched


class Growth(NamedTuple):
    """Bytes written for each byte of bzip2. It falls as a wiki grows, since links repeat."""

    at_first: float
    later: float

    def of(self, export: Export) -> int:
        small = min(export.size, SMALL_EXPORT)
        return int(small * self.at_first + (export.size - small) * self.later)


KNOWLEDGE = Growth(2.5, 0.25)
ARRAYS = Growth(1.0, 0.15)
SHARDS = Growth(2.0, 0.6)
BUILD = Growth(4.0, 1.0)  # with ARRAYS, the peak: shards, and what is spilled or written


def describe_space(export: Export) -> list[str]:
    stored = KNOWLEDGE.of(export) + ARRAYS.of(export)
    peak = BUILD.of(export) + ARRAYS.of(export)
    return [
        f"To download: {decimal(export.bytes_missing())} of {decimal(export.size)}, "
        f"into {export.folder}.",
        f"To store besides: up to about {decimal(stored)}, and {decimal(peak)} while building.",
    ]


def shortage(export: Export, knowledge_path: Path, resumed: int, keeps_files: bool) -> str | None:
    """Says which disk is too full, if one is. `resumed` bytes of the build are there already."""
    downloads, beside = map(nearest_existing, (export.folder, knowledge_path.parent))
    # The bytes of the download and of the build, at the two moments when they are most.
    if keeps_files:
        moments = [(export.bytes_missing() + ARRAYS.of(export), BUILD.of(export))]
    else:
        held = export.size - export.bytes_missing()
        in_hand = sum(sorted(file.size for file in export.files)[-FILES_IN_HAND:])
        moments = [
            (in_hand - held, SHARDS.of(export)),
            (ARRAYS.of(export) - held, BUILD.of(export)),
        ]
    for downloaded, built in moments:
        by_disk = Counter({downloads.stat().st_dev: downloaded})
        by_disk[beside.stat().st_dev] += built - resumed
        for folder in (downloads, beside):
            needed, free = by_disk[folder.stat().st_dev], shutil.disk_usage(folder).free
            if needed > free:
                return (
                    f"This may need {decimal(needed)} on the disk of {folder}, which has "
                    f"{decimal(free)} free."
                )
    return None


def nearest_existing(folder: Path) -> Path:
    folder = folder.resolve()
    return next(path for path in (folder, *folder.parents) if path.exists())
