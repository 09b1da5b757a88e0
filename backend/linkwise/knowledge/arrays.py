"""The arrays of a knowledge base: kept in the data folder, memory-mapped, and shared by workers."""

import json
import shutil
import unicodedata
from contextlib import suppress
from dataclasses import dataclass, fields
from pathlib import Path

import numpy as np

from linkwise import settings
from linkwise.kernel import Bools, Hashes, Ints
from linkwise.knowledge import files
from linkwise.knowledge.derive import derive
from linkwise.knowledge.schema import reporting_damage

LAYOUT = 1  # raise it whenever `derive` or the tokenizer changes


@dataclass(frozen=True)
class Arrays:
    phrase_table: Hashes
    anchor_counts: Ints  # [anchor, linked or mentioned, view]
    sense_offsets: Ints  # by anchor; the commonest sense comes first
    sense_topics: Ints
    sense_namings: Ints
    sense_counts: Ints  # [sense, view]
    topic_kinds: Ints
    topic_has_page: Bools
    topic_depths: Ints  # -1 outside the category tree
    topic_news_links: Ints
    title_offsets: Ints  # by topic
    title_words: Ints  # the low 32 bits of their hashes
    in_link_counts: Ints
    in_link_offsets: Ints  # by topic
    in_link_samples: Ints  # the lowest `derive.shuffled` ids, ascending


def load_arrays(path: Path) -> Arrays:
    """Map the arrays of the knowledge base at `path`, after making them if missing or stale."""
    folder = settings.home() / "arrays" / files.name_for(path)
    status = path.stat()
    stamp = {
        "path": str(path.resolve()),
        "file": [status.st_size, status.st_mtime_ns],
        "layout": [LAYOUT, unicodedata.unidata_version],
    }
    if arrays := _map_if_current(folder, stamp):
        return arrays
    with files.workspace(folder) as draft, reporting_damage(path):
        if arrays := _map_if_current(folder, stamp):  # made by another process while we waited
            return arrays
        _delete_orphans(folder.parent)
        derive(path, lambda name, array: np.save(draft / name, np.ascontiguousarray(array)))
        (draft / "stamp.json").write_text(json.dumps(stamp))
        shutil.rmtree(folder, ignore_errors=True)
        return _map(draft.rename(folder))


def _map_if_current(folder: Path, stamp: object) -> Arrays | None:
    with suppress(OSError, ValueError, EOFError):
        if json.loads((folder / "stamp.json").read_text()) == stamp:
            return _map(folder)
    return None


def _map(folder: Path) -> Arrays:
    # Plain arrays index several times faster than numpy's memmap class.
    paths = [folder / f"{field.name}.npy" for field in fields(Arrays)]
    return Arrays(*(np.asarray(np.load(path, mmap_mode="r")) for path in paths))


def _delete_orphans(parent: Path) -> None:
    """Free the arrays of knowledge bases that were deleted."""
    for stamp in parent.glob("*/stamp.json"):
        with suppress(OSError, ValueError):
            if not Path(json.loads(stamp.read_text())["path"]).exists():
                shutil.rmtree(stamp.parent)
