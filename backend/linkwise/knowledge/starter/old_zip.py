"""Reads knowledge.zip, until knowledge.pack takes its place."""

import json
import zipfile
from itertools import accumulate
from pathlib import Path
from typing import Any

from linkwise.knowledge import schema


def restore(source: Path, path: Path) -> None:
    def read(table: str, column: str, kind: str) -> Any:
        values = json.loads(archive.read(f"{table}/{column}.json"))
        if kind == "BLOB":
            return map(bytes.fromhex, values)
        return accumulate(values) if column in ("id", "anchor", "topic") else values

    with zipfile.ZipFile(source) as archive, schema.create(path) as database:
        for table in schema.TABLES_BY_VERSION[1]:
            columns = [read(table, *column) for column in schema.columns_of(table).items()]
            schema.insert(database, table, zip(*columns, strict=True))
        database.executescript(
            "DROP TABLE page_facts; DROP TABLE listed_topics; PRAGMA user_version = 1"
        )
