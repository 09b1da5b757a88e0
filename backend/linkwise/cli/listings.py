"""A document's results as JSON or CSV, with its id and, if asked, its other fields."""

import csv
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass
from io import StringIO
from itertools import chain
from typing import Any

import click

from linkwise.api.listings import csv_cell
from linkwise.cli.printing import note
from linkwise.text.inputs import Batch, Record
from linkwise.text.printable import printable_json


@dataclass(frozen=True)
class Listing:
    keeps_fields: bool
    kept_columns: tuple[str, ...] = ()

    def json(self, record: Record, **results: Any) -> str:
        others = record.other_fields if self.keeps_fields else {}
        kept = {_renamed(name, {"id", *results}): value for name, value in others.items()}
        return printable_json({"id": record.id, **kept, **results}) + "\n"

    def csv(self, record: Record, rows: str) -> str:
        """Adds the kept columns to rows of one line each."""
        if not self.kept_columns:
            return rows
        values = map(record.other_fields.get, self.kept_columns)
        return rows.replace("\n", csv_line(["", *map(_as_cell, values)]))


def start_listing(
    batches: Iterator[Batch], output: str | None, header: str, keep_fields: bool
) -> tuple[Listing, Iterator[Batch]]:
    """Prints CSV's header, for which it reads ahead to the first records if they add columns."""
    if keep_fields and output not in ("json", "csv"):
        raise click.UsageError("--keep-fields is for lists in JSON or CSV.")
    if output != "csv":
        return Listing(keep_fields), batches
    columns: dict[str, None] = {}
    if keep_fields:
        ahead = []
        for batch in batches:
            ahead.append(batch)
            if any(isinstance(entry, Record) for entry in batch):
                columns = dict.fromkeys(_field_names(batch))
                break
        batches = chain(ahead, _noting_new_fields(batches, set(columns)))
    own = header.rstrip().split(",")
    click.echo(csv_line([*own, *(_renamed(name, own) for name in columns)]), nl=False)
    return Listing(keep_fields, tuple(columns)), batches


def csv_line(cells: Iterable[object]) -> str:
    line = StringIO()
    csv.writer(line, lineterminator="\n").writerow(map(csv_cell, cells))
    return line.getvalue()


def _renamed(name: str, taken: Container[str]) -> str:
    return f"document_{name}" if name in taken else name


def _as_cell(value: Any) -> str:
    return "" if value is None else value if isinstance(value, str) else printable_json(value)


def _field_names(batch: Batch) -> Iterator[str]:
    return (name for entry in batch if isinstance(entry, Record) for name in entry.other_fields)


def _noting_new_fields(batches: Iterator[Batch], known: set[str]) -> Iterator[Batch]:
    for batch in batches:
        for name in _field_names(batch):
            if name not in known:
                note(f'The first documents lack "{name}", so it has no column. JSON would keep it.')
                known.add(name)
        yield batch
