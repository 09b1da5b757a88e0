"""Read a pack, which may be a stranger's. What comes out must still pass `soundness.check`."""

import json
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from itertools import chain, count, takewhile
from pathlib import Path
from sqlite3 import Connection, DatabaseError, OperationalError
from typing import Any
from zipfile import ZIP_STORED, BadZipFile, ZipFile

import numpy as np
import zstandard
from numpy.typing import NDArray

from linkwise.arrays.kernel import Ints
from linkwise.errors import FileError
from linkwise.knowledge import schema
from linkwise.knowledge.about import checked_about
from linkwise.knowledge.columns import CHUNK_ROWS, NULL, NULLABLE
from linkwise.knowledge.in_links import Gaps
from linkwise.knowledge.packs import coding
from linkwise.system.progress import Report, silent
from linkwise.wiki.site import LONGEST_FULL_TITLE

# A pack's columns take about 7 times its size, and its SQLite file 10. A bomb takes far more.
MOST_GROWTH = 100
GROWTH_OF_ANY_PACK = 10 * 2**20  # bytes

_FAULTS = (
    *(BadZipFile, EOFError, zstandard.ZstdError, DatabaseError),
    *(ArithmeticError, LookupError, RuntimeError, TypeError, ValueError),
)


class DamagedPackError(FileError):
    def __init__(self, source: Path | str, cause: object) -> None:
        super().__init__(f"{source} is damaged or not a pack ({cause}). Get a new copy.")
        self.cause = cause


@contextmanager
def open_pack(path: Path) -> Iterator["Pack"]:
    if not coding.KIND.recognises(path):
        raise DamagedPackError(path, "`linkwise pack` did not write it")
    try:
        with ZipFile(path) as archive:
            yield Pack(path, archive)
    except OperationalError:
        raise  # a fault of the disk that it is unpacked to
    except _FAULTS as error:
        raise DamagedPackError(path, error) from error


class Pack:
    """It gives the `Columns` of its knowledge base."""

    def __init__(self, path: Path, archive: ZipFile) -> None:
        self._path, self._archive = path, archive
        if any(member.compress_type != ZIP_STORED for member in archive.infolist()):
            raise ValueError("a member is compressed twice")
        header = json.loads(archive.read(coding.HEADER))
        if header["version"] > coding.FORMAT_VERSION:
            raise FileError(f"{path} is from a newer Linkwise. Upgrade Linkwise to open it.")
        self.about = checked_about(header["about"])
        self.topics, self.anchors = self.about.topics, self.about.anchors
        self._most_bytes = MOST_GROWTH * path.stat().st_size + GROWTH_OF_ANY_PACK
        self._unpacked_bytes = min(int(header["unpacked_bytes"]), self._most_bytes)
        self._folders = {name.rpartition("/")[0] for name in archive.namelist()}
        self._check_sizes()

    @property
    def model(self) -> bytes | None:
        is_there = coding.MODEL in self._archive.namelist()
        return self._archive.read(coding.MODEL) if is_there else None

    def restore(self, path: Path, report: Report = silent) -> None:
        """Write the knowledge base to a new file."""
        if (free := shutil.disk_usage(path.parent).free) < self._unpacked_bytes:
            raise OSError(f"it needs {self._unpacked_bytes:,} bytes, and {free:,} are free")
        chunks = [(table, chunk) for table in schema.TABLES for chunk in self._chunks(table)]
        with schema.create(path) as database:
            schema.write_about(database, self.about)
            for done, (table, chunk) in enumerate(chunks):
                report("Unpacking", done, len(chunks))
                self._insert(database, table, chunk)
                if path.stat().st_size > self._most_bytes:
                    raise ValueError("it unpacks to far more than any pack does")
        report("Unpacking", len(chunks), len(chunks))

    def integers(self, table: str, columns: Sequence[str]) -> Ints:
        chunks = [
            np.array([self._column(table, chunk, name) for name in columns], np.int32).T
            for chunk in self._chunks(table)
        ]
        return np.concatenate([np.empty((0, len(columns)), np.int32), *chunks])

    def texts(self, table: str, column: str) -> Iterator[list[str]]:
        return (self._column(table, chunk, column) for chunk in self._chunks(table))

    def in_links(self) -> Iterator[tuple[Ints, Ints]]:
        return (self._gaps(chunk).pairs() for chunk in self._chunks("in_links"))

    def _insert(self, database: Connection, table: str, chunk: int) -> None:
        if table == "in_links":
            schema.insert(database, table, self._gaps(chunk).rows())
            return
        columns = {name: self._column(table, chunk, name) for name in schema.columns_of(table)}
        for name, column in columns.items():
            if isinstance(column, list):
                columns[name] = np.fromiter(column, object, len(column))
            elif name in NULLABLE:
                columns[name] = np.ma.masked_equal(column, NULL)
        schema.insert_columns(database, table, columns)

    def _column(self, table: str, chunk: int, name: str) -> Any:
        match table, name:
            case "topics" | "anchors", "id":
                total = self.topics if table == "topics" else self.anchors
                return np.arange(chunk * CHUNK_ROWS, min((chunk + 1) * CHUNK_ROWS, total))
            case "topics", "title":
                return self._titles[:NULL][chunk * CHUNK_ROWS : (chunk + 1) * CHUNK_ROWS].tolist()
            case "anchors", "phrase":
                return coding.phrases_from(
                    self._titles[self._integers(table, chunk, "topic")].tolist(),
                    self._integers(table, chunk, "cut"),
                    self._integers(table, chunk, "tail"),
                    self._texts(table, chunk, "added"),
                )
            case "senses", "topic":
                homes = self._homes[self._integers(table, chunk, "anchor")]
                return homes + self._integers(table, chunk, name)
        is_text = schema.columns_of(table)[name] == "TEXT"
        return (self._texts if is_text else self._integers)(table, chunk, name)

    @cached_property
    def _titles(self) -> NDArray[np.object_]:
        """By topic, and then an empty one for NULL."""
        chunks = (self._texts("topics", chunk, "title") for chunk in self._chunks("topics"))
        titles = list(chain.from_iterable(chunks))
        if max(map(len, titles)) > LONGEST_FULL_TITLE:  # any number of anchors may repeat one
            raise ValueError("a title is too long")
        return np.fromiter([*titles, ""], object)

    @cached_property
    def _homes(self) -> Ints:
        """By anchor: the topic that its phrase and its senses are stored as differences from."""
        chunks = self._chunks("anchors")
        return np.concatenate([self._integers("anchors", chunk, "topic") for chunk in chunks])

    def _gaps(self, chunk: int) -> Gaps:
        gaps = Gaps(*(self._integers("in_links", chunk, name) for name in Gaps._fields))
        if (gaps.length < 0).any():  # rows could then share their gaps, any number of times
            raise ValueError("a count of in-links is out of range")
        return gaps

    def _chunks(self, table: str) -> Iterator[int]:
        return takewhile(lambda chunk: f"{table}/{chunk}" in self._folders, count())

    def _integers(self, table: str, chunk: int, column: str) -> Ints:
        data = self._read(table, chunk, column)
        return coding.decode_integers(data, (table, column) in coding.RISING)

    def _texts(self, table: str, chunk: int, column: str) -> list[str]:
        return list(json.loads(self._read(table, chunk, column)))

    def _read(self, table: str, chunk: int, column: str) -> bytes:
        return zstandard.decompress(self._archive.read(coding.member_name(table, chunk, column)))

    def _check_sizes(self) -> None:
        """Before anything is decompressed. zstd holds each member to the size that it declares."""
        sizes = []
        for member in self._archive.infolist():
            if "/" in member.filename:
                with self._archive.open(member) as file:
                    sizes.append(zstandard.frame_content_size(file.read(18)))
        if min(sizes) < 0 or sum(sizes) > self._most_bytes:
            raise ValueError("it unpacks to far more than any pack does")
