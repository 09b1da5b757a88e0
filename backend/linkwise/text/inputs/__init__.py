"""The one reader of input files: documents, JSON, tables, gzip of those, folders and pipes."""

import os
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from io import BufferedIOBase
from pathlib import Path
from typing import cast

from linkwise.errors import LinkwiseError
from linkwise.system.files import version_of
from linkwise.text.documents.encoding import decode
from linkwise.text.documents.formats import SUFFIXES, format_by_opening, format_of, suffix_of
from linkwise.text.inputs.folders import JSON_SUFFIXES, TABLE_SUFFIXES, files_in
from linkwise.text.inputs.json_records import OPENS_AS_ARRAY, OPENS_AS_JSON, read_json
from linkwise.text.inputs.records import (
    Batch,
    MissingFieldError,
    Reading,
    Record,
    Unreadable,
    WholeFile,
    place_of,
)
from linkwise.text.inputs.streams import Stream
from linkwise.text.inputs.tables import opens_as_table, read_table

__all__ = ["Batch", "Reading", "Record", "Unreadable", "read_batches", "read_records"]

Paths = Iterable[str | Path]  # of files and folders; "-" is standard input

AS_FOUND = Reading()


def read_records(paths: Paths, reading: Reading = AS_FOUND) -> Iterator[Record | Unreadable]:
    for batch in read_batches(paths, reading):
        yield from (entry for entry in batch if not isinstance(entry, bytes))


def read_batches(
    paths: Paths, reading: Reading = AS_FOUND, walks: Callable[[str], bool] = lambda path: True
) -> Iterator[Batch]:
    """In constant memory. `walks` says whether to read a file that is found in a folder."""
    for path in map(str, paths):
        if path == "-" or not os.path.isdir(path):  # noqa: PTH112 (it never raises)
            yield from _read_file(path, reading)
            continue
        faults: list[OSError] = []
        found = list(filter(walks, files_in(path, faults.append)))
        yield [Unreadable(fault.filename, _reason(fault)) for fault in faults]
        if not found and not faults:
            yield [Unreadable(path, "the folder holds no file that this command reads")]
        for file in found:
            yield from _read_file(file, reading, is_named=False)


def record_of(text: str, format: str = "text") -> Record:
    """A text from elsewhere, as if it had come on standard input."""
    return Record("-", None, "-", text, format, text, WholeFile(decode(b"")))


def holds_records(path: str, reading: Reading) -> bool:
    """Whether it is known before reading that a file is JSON or a table."""
    is_said = reading.json_lines or reading.names_fields
    return is_said or suffix_of(path) in (*JSON_SUFFIXES, *TABLE_SUFFIXES)


def _read_file(path: str, reading: Reading, is_named: bool = True) -> Iterator[Batch]:
    suffix, format = suffix_of(path), reading.format or format_of(path)
    version = version_of(Path(path))
    try:
        with nullcontext(sys.stdin.buffer) if path == "-" else Path(path).open("rb") as file:
            is_conversation = reading.json_lines and not Path(path).is_file()
            stream = Stream(cast(BufferedIOBase, file), may_wait=not is_conversation)
            is_settings = suffix == ".json" and not OPENS_AS_ARRAY.match(stream.opening)
            if is_settings and not (is_named or reading.text_field):
                return
            if read := _reader_of_records(suffix, stream.opening, reading):
                yield [stream.mark]
                yield from read(stream, path, format, reading)
            elif reading.spans_field:
                raise LinkwiseError("--spans-field needs JSON or a table")
            else:
                if not reading.format and suffix not in SUFFIXES:
                    format = format_by_opening(stream.opening)
                whole = WholeFile(decode(stream.whole(), format), stream.is_compressed, version)
                yield [Record(path, None, path, whole.file.text, format, whole.file.text, whole)]
    except MissingFieldError as error:
        is_guess = suffix not in TABLE_SUFFIXES and not reading.names_fields
        cure = " If this is no table, add --input-format text." * is_guess
        yield [Unreadable(place_of(path), f"{error}{cure}")]
    except (LinkwiseError, OSError, EOFError, zlib.error, UnicodeError) as error:
        yield [Unreadable(place_of(path), _reason(error))]


def _reader_of_records(
    suffix: str, opening: str, reading: Reading
) -> Callable[[Stream, str, str, Reading], Iterator[Batch]] | None:
    """By what the user says, else by the file's name, else by how it opens."""
    if reading.json_lines or suffix in JSON_SUFFIXES:
        return read_json
    if suffix in TABLE_SUFFIXES:
        return read_table
    if suffix in SUFFIXES or (reading.format and not reading.names_fields):
        return None
    if OPENS_AS_JSON.match(opening):
        return read_json
    return read_table if opens_as_table(opening) or (reading.names_fields and not suffix) else None


def _reason(error: Exception) -> str:
    match error:
        case OSError(strerror=str(reason)) | LinkwiseError(args=[str(reason)]):
            return reason
        case UnicodeError():
            return "its last character is cut short"
    return f"damaged gzip: {error}"
