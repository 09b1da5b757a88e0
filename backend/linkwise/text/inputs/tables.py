"""Records in CSV and TSV, as spreadsheets save them."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from io import StringIO
from itertools import chain, islice
from typing import Any, NamedTuple

from linkwise.errors import LinkwiseError
from linkwise.text.inputs import records
from linkwise.text.inputs.records import (
    LONGEST_DOCUMENT,
    Batch,
    MissingFieldError,
    Reading,
    Record,
    Unreadable,
    place_of,
)
from linkwise.text.inputs.streams import Stream, check_decoded, encode

DELIMITERS = "\t,;"  # the first is that of a single column, whose commas need no quotes
HEADER_WITHIN = 20  # lines; a title and notes may stand above it

_COLUMN_NAME = re.compile(r"(?:[\w#%/()-]++(?:[ .][\w#%/()-]++){0,2})?")

csv.field_size_limit(LONGEST_DOCUMENT)


class Dialect(NamedTuple):
    delimiter: str
    skipinitialspace: bool = False

    def rows(self, lines: Iterator[str] | list[str], strict: bool = False) -> Iterator[list[str]]:
        return csv.reader(lines, strict=strict, **self._asdict())

    def cells(self, raw: str) -> list[str]:
        try:
            return next(self.rows([raw], strict=True), [])
        except csv.Error:
            # Programs write TSV with no quoting, so there a quote may be part of the text.
            if self.delimiter == "\t" and not re.search("[\r\n]", raw.rstrip()):
                return raw.rstrip("\r\n").split("\t")
            raise LinkwiseError("a quote is unclosed, or one in a cell is not doubled") from None


@dataclass(frozen=True)
class TableLayout:
    encoding: str
    dialect: Dialect
    names: list[str]
    text_field: str
    id_field: str

    def fields(self, raw: str) -> dict[str, Any]:
        return self.named(self.dialect.cells(raw))

    def named(self, cells: list[str]) -> dict[str, str]:
        if any(map(str.strip, cells[len(self.names) :])):
            raise LinkwiseError("it has more cells than the header; put its text in quotes")
        padded = chain(cells, [""] * len(self.names))
        return {name: cell for name, cell in zip(self.names, padded, strict=False) if name}

    def with_text(self, raw: str, text: str) -> bytes:
        cells, column = self.dialect.cells(raw), self.names.index(self.text_field)
        if column >= len(cells) or cells[column] == text:
            return encode(raw, self.encoding)
        cells[column], row = text, StringIO()
        quoting: Any = csv.QUOTE_ALL if len(self.names) == 1 else csv.QUOTE_MINIMAL
        csv.writer(row, delimiter=self.dialect.delimiter, quoting=quoting).writerow(cells)
        line_end = raw[len(raw.rstrip("\r\n")) :]
        return encode(row.getvalue().removesuffix("\r\n") + line_end, self.encoding)


def opens_as_table(opening: str) -> bool:
    """A line of short names, and rows as wide as it."""
    for delimiter in DELIMITERS:
        rows = Dialect(delimiter).rows(StringIO(opening, newline=""))
        header, *below = [*islice(filter(None, rows), 6)] or [[]]
        below = below[:-1] or below  # the last may be cut short
        is_even = len(header) > 1 and {len(row) for row in below} == {len(header)}
        if is_even and header[-1] and all(map(_COLUMN_NAME.fullmatch, header)):
            return True
    return False


def read_table(stream: Stream, path: str, format: str, reading: Reading) -> Iterator[Batch]:
    lines = chain.from_iterable(stream.line_lots())
    top = list(islice(lines, HEADER_WITHIN))
    if not "".join(top).strip():
        return
    header_lines, layout = _read_header(top, stream.encoding, reading)
    batch: Batch = [encode("".join(top[:header_lines]), stream.encoding)]
    line, count, size = header_lines + 1, 0, 0
    for raw, cells, height in _rows(chain(top[header_lines:], lines), layout.dialect):
        try:
            check_decoded(raw, stream.encoding)
        except LinkwiseError as error:  # the file's fault, and not the row's
            yield [*batch, Unreadable(place_of(path, line), f"{error}. The rest was not read.")]
            return
        try:
            fields = layout.named(cells or layout.dialect.cells(raw))
        except LinkwiseError as error:
            last = f" (to line {line + height - 1})" if height > 1 else ""
            batch.append(Unreadable(place_of(path, line), f"{error}{last}"))
            fields = {}
        if any(map(str.strip, fields.values())):
            count += 1
            identifier = fields.get(layout.id_field, "").strip() or count
            text = fields[layout.text_field]
            batch.append(Record(path, line, identifier, text, format, raw, layout))
        else:
            batch.append(encode(raw, stream.encoding))
        line, size = line + height, size + len(raw)
        if size >= records.BATCH_SIZE:
            yield batch
            batch, size = [], 0
    yield batch


def _rows(lines: Iterator[str], dialect: Dialect) -> Iterator[tuple[str, list[str], int]]:
    """Each row as it is written, its cells if its quotes are in order, and its count of lines."""
    taken: list[str] = []

    def taking() -> Iterator[str]:
        for line in lines:
            taken.append(line)
            yield line

    rows = dialect.rows(taking(), strict=True)
    while True:
        cells: list[str] = []
        with suppress(csv.Error):
            cells = next(rows, [])
        if not taken:
            return
        yield "".join(taken), cells, len(taken)
        taken.clear()


def _read_header(top: list[str], encoding: str, reading: Reading) -> tuple[int, TableLayout]:
    """How many lines it ends after. It is wider than any row above it, and names the text."""
    wanted = reading.text_field or "text"
    candidates = [row for delimiter in DELIMITERS for row in _widening_rows(top, delimiter)]
    # Of those that name the text, the highest; and of its readings, that with most columns.
    named = [each for each in candidates if _column(wanted, each[2])]
    if not named:
        names = max(candidates, key=lambda each: (_likeness_to_header(each[2]), -each[0]))[2]
        check_decoded("".join(names), encoding)
        raise MissingFieldError(wanted, "--text-field", names)
    height, dialect, names = min(named, key=lambda each: (each[0], -len(each[2])))
    check_decoded("".join(names), encoding)
    # A repeated name gets its column's number, so that no column is lost.
    names = [
        f"{name} {place + 1}" if name and name in names[:place] else name
        for place, name in enumerate(names)
    ]
    id_field = _column(reading.id_field or "id", names)
    if reading.id_field and not id_field:
        raise MissingFieldError(reading.id_field, "--id-field", names)
    if reading.spans_field and reading.spans_field not in names:
        raise MissingFieldError(reading.spans_field, "--spans-field", names)
    return height, TableLayout(encoding, dialect, names, _column(wanted, names), id_field)


def _widening_rows(top: list[str], delimiter: str) -> Iterator[tuple[int, Dialect, list[str]]]:
    height, widest = 0, -1
    for raw, cells, lines in _rows(iter(top), Dialect(delimiter, skipinitialspace=True)):
        height, names = height + lines, [cell.strip() for cell in cells]
        if (width := sum(map(bool, names))) > widest:
            yield height, Dialect(delimiter, f"{delimiter} " in raw), names
            widest = width


def _likeness_to_header(cells: list[str]) -> int:
    return sum(1 if _COLUMN_NAME.fullmatch(cell) else -1 for cell in cells if cell)


def _column(wanted: str, names: list[str]) -> str:
    """Spreadsheets' users mind neither case nor spaces."""
    alike = (name for name in names if name.casefold() == wanted.strip().casefold())
    return wanted if wanted in names else next(alike, "")
