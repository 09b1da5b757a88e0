"""The arrays of a knowledge base: kept in the data folder, memory-mapped, and shared by workers."""

import json
import os
import shutil
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

import numpy as np

from linkwise import settings
from linkwise.arrays.kernel import Bools, Hashes, Ints
from linkwise.errors import LinkwiseError
from linkwise.knowledge import soundness
from linkwise.knowledge.columns import StoredColumns
from linkwise.knowledge.derive import IN_LINKS_KEPT, Keep, derive
from linkwise.knowledge.schema import VIEWS, reporting_damage
from linkwise.system import files
from linkwise.text.phrases import is_sound_table

LAYOUT = 2  # raise it whenever `derive` or the tokenizer changes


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

    def is_sound(self) -> bool:
        """Whether kernels, which check no bounds, would stay inside them."""
        anchors, senses = len(self.anchor_counts), len(self.sense_topics)
        topics = len(self.topic_kinds)
        forms: list[tuple[Any, ...]] = [
            (self.phrase_table, np.uint64, self.phrase_table.size),
            (self.anchor_counts, np.int32, anchors, 2, len(VIEWS)),
            (self.sense_offsets, np.int64, anchors + 1),
            (self.sense_topics, np.int32, senses),
            (self.sense_namings, np.int8, senses),
            (self.sense_counts, np.int32, senses, len(VIEWS)),
            (self.topic_kinds, np.int8, topics),
            (self.topic_has_page, np.bool_, topics),
            (self.topic_depths, np.int16, topics),
            (self.topic_news_links, np.int32, topics),
            (self.title_offsets, np.int64, topics + 1),
            (self.title_words, np.uint32, self.title_offsets[-1]),
            (self.in_link_counts, np.int32, topics),
            (self.in_link_offsets, np.int64, topics + 1),
            (self.in_link_samples, np.uint32, self.in_link_offsets[-1]),
        ]
        return bool(
            all(array.dtype == kind and [*array.shape] == shape for array, kind, *shape in forms)
            and all(
                offsets[0] == 0 and (offsets[:-1] <= offsets[1:]).all()
                for offsets in (self.sense_offsets, self.title_offsets, self.in_link_offsets)
            )
            and self.sense_offsets[-1] == senses
            and self.sense_topics.view(np.uint32).max(initial=0) < topics
            and (np.diff(self.in_link_offsets) == self.in_link_counts.clip(max=IN_LINKS_KEPT)).all()
            and is_sound_table(self.phrase_table, anchors)
        )


def load_arrays(
    path: Path, is_new: bool = False, derived: Callable[[Keep], None] | None = None
) -> Arrays:
    """Map the arrays of the knowledge base at `path`. Make them if missing, stale or damaged.

    A file that was just built or unpacked here is spared the time of a check. `derived` gives its
    arrays, if the caller has a quicker way to them.
    """
    folder, version = _folder_of(path), files.version_of(path)

    def stamp_of(folder: Path) -> str:
        own = [files.version_of(file) for file in _files_in(folder)]
        return json.dumps([LAYOUT, unicodedata.unidata_version, version, own])

    def find() -> Arrays | None:
        with suppress(Exception):  # whatever is wrong with them, the cure is the same
            stamp, arrays = (folder / "stamp").read_text(), _map(folder)
            if stamp == stamp_of(folder) and arrays.is_sound():
                return arrays
        return None

    def make(workspace: Path) -> Arrays:
        if not is_new:
            soundness.check(path)
        _delete_orphans(folder.parent)
        draft = workspace / folder.name
        draft.mkdir()
        produce = derived or (lambda keep: derive(StoredColumns(path), keep))
        with reporting_damage(path):
            produce(lambda name, array: np.save(draft / name, np.ascontiguousarray(array)))
        if files.version_of(path) != version:
            raise LinkwiseError(f"{path} was replaced while it was being opened. Try again.")
        (draft / "stamp").write_text(stamp_of(draft))
        (draft / "owner").write_bytes(bytes(path.resolve()))
        files.put_in_place(draft, folder)
        return _map(folder)

    return files.find_or_make(folder, find, make)


def move_arrays(old: Path, new: Path) -> None:
    """Follow a knowledge base that was renamed. If that fails, its arrays are made again."""
    with suppress(LinkwiseError), files.workspace(_folder_of(new)):
        (_folder_of(old) / "owner").write_bytes(bytes(new.resolve()))
        files.put_in_place(_folder_of(old), _folder_of(new))


def delete_arrays(path: Path) -> None:
    shutil.rmtree(_folder_of(path), ignore_errors=True)


def _folder_of(path: Path) -> Path:
    return settings.home() / "arrays" / files.name_for(path)


def _files_in(folder: Path) -> list[Path]:
    return [folder / f"{field.name}.npy" for field in fields(Arrays)]


def _map(folder: Path) -> Arrays:
    # Plain arrays index several times faster than numpy's memmap class.
    return Arrays(*(np.asarray(np.load(file, mmap_mode="r")) for file in _files_in(folder)))


def _delete_orphans(parent: Path) -> None:
    """Free the arrays of knowledge bases that were deleted."""
    for owner in parent.glob("*/owner"):
        with suppress(OSError):
            if not Path(os.fsdecode(owner.read_bytes())).exists():
                shutil.rmtree(owner.parent)
