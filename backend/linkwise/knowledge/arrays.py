"""The arrays of a knowledge base: kept in the data folder, memory-mapped, and shared by workers."""

import errno
import hashlib
import inspect
import os
import shutil
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, fields
from functools import partial
from itertools import count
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
from linkwise.knowledge.title_habits import ROLES
from linkwise.system import files
from linkwise.system.derived import code_stamp, load_fresh, write_stamp
from linkwise.system.progress import passing_bar
from linkwise.system.workspaces import name_for, workspace
from linkwise.text.phrases import find_phrases, is_sound_table, tokenize_phrases

NO_ANCHOR = -1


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
    topic_is_known: Bools  # it has a page, or is in a list of titles
    topic_regions: Ints  # see `title_habits`
    topic_cases: Ints
    word_roles: Ints
    topic_depths: Ints  # -1 outside the category tree
    topic_news_links: Ints
    title_offsets: Ints  # by topic
    title_words: Ints  # the low 32 bits of their hashes
    in_link_counts: Ints
    in_link_offsets: Ints  # by topic
    in_link_samples: Ints  # the lowest `derive.shuffled` ids, ascending
    out_link_offsets: Ints  # by topic
    out_link_topics: Ints  # the links of those samples, the other way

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
            (self.topic_is_known, np.bool_, topics),
            (self.topic_regions, np.uint32, topics),
            (self.topic_cases, np.int8, topics),
            (self.word_roles, np.uint8, max(len(self.word_roles), 1), len(ROLES)),
            (self.topic_depths, np.int16, topics),
            (self.topic_news_links, np.int32, topics),
            (self.title_offsets, np.int64, topics + 1),
            (self.title_words, np.uint32, self.title_offsets[-1]),
            (self.in_link_counts, np.int32, topics),
            (self.in_link_offsets, np.int64, topics + 1),
            (self.in_link_samples, np.uint32, self.in_link_offsets[-1]),
            (self.out_link_offsets, np.int64, topics + 1),
            (self.out_link_topics, np.uint32, self.out_link_offsets[-1]),
        ]
        return bool(
            all(array.dtype == kind and [*array.shape] == shape for array, kind, *shape in forms)
            and all(
                offsets[0] == 0 and (offsets[:-1] <= offsets[1:]).all()
                for offsets in (
                    self.sense_offsets,
                    self.title_offsets,
                    self.in_link_offsets,
                    self.out_link_offsets,
                )
            )
            and self.sense_offsets[-1] == senses
            and self.sense_topics.view(np.uint32).max(initial=0) < topics
            and (np.diff(self.in_link_offsets) == self.in_link_counts.clip(max=IN_LINKS_KEPT)).all()
            and is_sound_table(self.phrase_table, anchors)
        )

    def find_anchors(self, phrases: Sequence[str]) -> Ints:
        """The anchor that each whole phrase is, or NO_ANCHOR."""
        tokens, firsts, lasts = tokenize_phrases(phrases)
        matches = find_phrases(self.phrase_table, tokens)
        places = firsts.searchsorted(matches.firsts, "right") - 1
        is_whole = (matches.firsts == firsts[places]) & (matches.lasts == lasts[places])
        anchors = np.full(len(phrases), NO_ANCHOR)
        anchors[places[is_whole]] = matches.phrases[is_whole]
        return anchors


def load_arrays(path: Path, produce: Callable[[Keep], None] | None = None) -> Arrays:
    """Map the arrays of the knowledge base at `path`. Make them if missing, stale or damaged.

    `produce` gives them, in place of a check of the file and a reading of it. It is for one who
    has just written the file.
    """

    def make(folder: Path) -> None:
        _delete_orphans()
        draft = folder / "arrays"
        draft.mkdir()
        (produce or partial(_check_and_derive, path))(
            lambda name, array: np.save(draft / name, np.ascontiguousarray(array))
        )
        _adopt(draft, path)

    def load() -> Arrays:
        # A mapping of its own, or all that the check reads would count as this process's memory.
        if not _map(folder_of(path)).is_sound():
            raise LinkwiseError(f"The arrays of {path} are malformed. Build it again.")
        return _map(folder_of(path))

    return load_fresh(_shelf(path), _shelf(path) / "stamp", lambda: _state(path), make, load)


def index(path: Path) -> None:
    """Make the arrays of a file that we have just written, which needs no check."""
    with reporting_damage(path):
        load_arrays(path, partial(derive, StoredColumns(path)))


def _check_and_derive(path: Path, keep: Keep) -> None:
    version, stage, made = files.version_of(path), f"Indexing {path.name}, once", count(1)
    with passing_bar() as report, reporting_damage(path):

        def keep_and_report(name: str, array: Any) -> None:
            keep(name, array)
            report(stage, next(made), len(fields(Arrays)))

        report(stage, 0, len(fields(Arrays)))
        soundness.check(path)
        derive(StoredColumns(path), keep_and_report)
    if files.version_of(path) != version:
        raise LinkwiseError(f"{path} was replaced while it was being opened. Try again.")


@contextmanager
def drafting(path: Path, folder: Path, sources: Iterable[Path] = ()) -> Iterator[Path]:
    """A file in the workspace `folder`, which becomes `path` if all goes well, arrays and all."""
    draft = folder / path.name
    try:
        yield draft
        made = folder_of(draft)
        files.succeed(draft, path, sources)
        with suppress(LinkwiseError), workspace(_shelf(path)):  # else they are made again
            _adopt(made, path)
            write_stamp(_shelf(path) / "stamp", _state(path))
    finally:
        shutil.rmtree(_shelf(draft), ignore_errors=True)


def folder_of(path: Path) -> Path:
    """New arrays get a new folder, since Windows replaces no file that a server has mapped."""
    code = code_stamp(Path(inspect.getfile(derive))), unicodedata.unidata_version
    name = hashlib.sha256(repr((files.version_of(path), code)).encode()).hexdigest()[:16]
    return _shelf(path) / name


def _shelf(path: Path) -> Path:
    return settings.home() / "arrays" / name_for(path)


def _state(path: Path) -> object:
    return [files.version_of(file) for file in _files_in(folder_of(path))]


def _adopt(made: Path, path: Path) -> None:
    shutil.rmtree(_shelf(path), ignore_errors=True)
    files.write(_shelf(path) / "owner", bytes(path.resolve()))
    files.put_in_place(made, folder_of(path), [path])


def _files_in(folder: Path) -> list[Path]:
    return [folder / f"{field.name}.npy" for field in fields(Arrays)]


def _map(folder: Path) -> Arrays:
    try:
        # Plain arrays index several times faster than numpy's memmap class.
        return Arrays(*(np.asarray(np.load(file, mmap_mode="r")) for file in _files_in(folder)))
    except OSError as error:
        if error.errno != errno.ENOMEM:
            raise
        reason = "too large for this process's address space. Raise `ulimit -v`."
        raise OSError(error.errno, reason, str(folder)) from error


def _delete_orphans() -> None:
    """Free the arrays of knowledge bases that were deleted."""
    for owner in settings.home().glob("arrays/*/owner"):
        with suppress(OSError):
            if not Path(os.fsdecode(owner.read_bytes())).exists():
                shutil.rmtree(owner.parent)
