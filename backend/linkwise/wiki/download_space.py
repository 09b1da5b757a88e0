"""The disk space that a download and its build need, and whether it is free."""

import shutil
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from rich.filesize import decimal

from linkwise.errors import LinkwiseError
from linkwise.wiki.exports import Export

SMALL_EXPORT = 500_000_000  # bytes


class Growth(NamedTuple):
    """Bytes written for each byte of bzip2; see docs/building.md. Links repeat as a wiki grows."""

    at_first: float
    later: float

    def of(self, export: Export) -> int:
        small = min(export.size, SMALL_EXPORT)
        return int(small * self.at_first + (export.size - small) * self.later)


KNOWLEDGE = Growth(2.5, 0.25)
ARRAYS = Growth(1.0, 0.15)
BUILD = Growth(4.0, 1.6)  # at the peak, with the unfinished knowledge base


def describe_space(export: Export) -> list[str]:
    stored = KNOWLEDGE.of(export) + ARRAYS.of(export)
    peak = BUILD.of(export) + ARRAYS.of(export)
    return [
        f"To download: {decimal(export.bytes_missing())} of {decimal(export.size)}, "
        f"into {export.folder}.",
        f"To store besides: up to about {decimal(stored)}, and {decimal(peak)} while building.",
    ]


def check_space(export: Export, knowledge_path: Path) -> None:
    """The knowledge base may be on another disk than the downloads and the arrays."""
    needs = [
        (nearest_existing(export.folder), export.bytes_missing() + ARRAYS.of(export)),
        (nearest_existing(knowledge_path.parent), BUILD.of(export)),
    ]
    by_disk: Counter[int] = Counter()
    for folder, size in needs:
        by_disk[folder.stat().st_dev] += size
    for folder, _ in needs:
        needed, free = by_disk[folder.stat().st_dev], shutil.disk_usage(folder).free
        if needed > free:
            raise LinkwiseError(
                f"This may need {decimal(needed)} on the disk of {folder}, which has "
                f"{decimal(free)} free. Take fewer --parts, put LINKWISE_HOME or --kb on another "
                "disk, or try anyway with --no-disk-check."
            )


def nearest_existing(folder: Path) -> Path:
    folder = folder.resolve()
    return next(path for path in (folder, *folder.parents) if path.exists())
