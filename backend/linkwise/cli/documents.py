"""Reads documents for any command: a file is one, and JSON Lines has one a line."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from io import BufferedIOBase, BytesIO
from itertools import islice
from typing import Any, cast

import click

from linkwise.cli.printing import note
from linkwise.errors import LinkwiseError
from linkwise.text.documents import FORMATS, Document, format_of, parse
from linkwise.text.documents.encoding import Decoded, decode

BATCH_BYTES = 2**18


def input_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Gives a command `files`, `input_format` and `jsonl`."""
    files = click.argument("files", metavar="[FILE]...", nargs=-1, type=click.Path(allow_dash=True))
    input_format = click.option(
        "--input-format",
        type=click.Choice(FORMATS),
        help="What the documents are written in.  [default: by the file's name, else text]",
    )
    jsonl = click.option("--jsonl", is_flag=True, help="Read JSON Lines, whatever the name.")
    return files(input_format(jsonl(command)))


@dataclass(frozen=True)
class Input:
    id: Any
    document: Document
    stored: Decoded  # its file or its line


@dataclass(frozen=True)
class Unreadable:
    place: str
    reason: str

    def report(self) -> None:
        note(f"Error: {self.place}: {self.reason}")


@dataclass(frozen=True)
class Batch:
    """A file, or some whole lines of JSON Lines. Whoever annotates it also decodes it."""

    path: str
    format: str = "text"
    data: bytes = b""
    first_line: int | None = None  # None for a whole file
    fault: OSError | None = None

    @property
    def place(self) -> str:
        return "standard input" if self.path == "-" else self.path

    def documents(self) -> Iterator[Input | Unreadable]:
        """A fault costs only its own file or line."""
        if self.first_line is None:
            yield self._file()
        else:
            yield from (entry for _, entry in self.lines() if entry)

    def lines(self) -> Iterator[tuple[bytes, Input | Unreadable | None]]:
        """Each line, and what it holds."""
        for number, line in enumerate(BytesIO(self.data), self.first_line or 1):
            try:
                yield line, self._record(decode(line), number)
            except (LinkwiseError, ValueError, RecursionError) as error:
                yield line, Unreadable(f"{self.place}, line {number}", _reason(error))

    def _file(self) -> Input | Unreadable:
        if self.fault:
            return Unreadable(self.place, _reason(self.fault))
        try:
            file = decode(self.data, self.format)
            return Input(self.path, parse(file.text, self.format), file)
        except LinkwiseError as error:
            return Unreadable(self.place, _reason(error))

    def _record(self, line: Decoded, number: int) -> Input | None:
        if not line.text.strip():
            return None
        match json.loads(line.text.rstrip("\r\n")):
            case {"text": str(text)} as record:
                return Input(record.get("id", number), parse(text, self.format), line)
        raise ValueError('expected an object whose "text" is a string')


def read_document(paths: Iterable[str], format: str | None, json_lines: bool, option: str) -> Input:
    """The only document, for an `option` that takes no more."""
    match list(islice(read_documents(paths, format, json_lines), 2)):
        case [entry]:
            return entry
    raise click.UsageError(f"{option} takes exactly one document.")


def read_documents(paths: Iterable[str], format: str | None, json_lines: bool) -> Iterator[Input]:
    """Reports each fault as it comes, and then exits with 1 after the last document."""
    failed = False
    for batch in read_batches(paths, format, json_lines):
        for entry in batch.documents():
            if isinstance(entry, Input):
                yield entry
            else:
                entry.report()
                failed = True
    if failed:
        sys.exit(1)


def read_batches(paths: Iterable[str], format: str | None, json_lines: bool) -> Iterator[Batch]:
    """No paths stand for standard input."""
    for path in list(paths) or ["-"]:
        written_in = format or format_of(path)
        if path == "-" and sys.stdin.isatty():
            note("Type or paste the text, then press Ctrl-D.")
        try:
            with click.open_file(path, "rb") as file:
                if json_lines or is_json_lines(path):
                    for number, lines in _whole_lines(cast(BufferedIOBase, file)):
                        yield Batch(path, written_in, lines, number)
                else:
                    yield Batch(path, written_in, file.read())
        except OSError as error:
            yield Batch(path, fault=error)


def is_json_lines(path: str) -> bool:
    return path.lower().endswith((".jsonl", ".ndjson"))


def _whole_lines(file: BufferedIOBase) -> Iterator[tuple[int, bytes]]:
    """`read1` takes what has arrived, so no line of a pipe waits for a batch to fill."""
    number, unfinished = 1, bytearray()
    while arrived := file.read1(BATCH_BYTES):
        lines, newline, rest = arrived.rpartition(b"\n")
        if newline:
            yield number, bytes(unfinished) + lines + newline
            number += arrived.count(newline)
            unfinished.clear()
        unfinished += rest
    if unfinished:
        yield number, bytes(unfinished)


def _reason(error: Exception) -> str:
    match error:
        case json.JSONDecodeError():
            return f"not valid JSON (at column {error.colno}): {error.msg}. Give an object a line."
        case OSError(strerror=str(reason)):
            return reason
    return str(error)
