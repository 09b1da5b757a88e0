"""The knowledge base and the model that ship in the package.

The packed form is a zip file with one JSON list for each column of each table, because columns
compress to about half of what SQLite's pages do.
"""

import json
import sqlite3
import zipfile
from contextlib import closing
from itertools import accumulate
from operator import sub
from pathlib import Path
from typing import Any

from linkwise import settings
from linkwise.knowledge import schema
from linkwise.system import files
from linkwise.system.derived import load_fresh

PACKED = Path(__file__).with_name("knowledge.zip")
MODEL = Path(__file__).with_name("model.npz")

# Their values rise from row to row, so the differences are small.
_ASCENDING = {"id", "anchor", "topic"}


def unpacked_path() -> Path:
    return settings.home() / "starter.sqlite"


def unpack() -> Path:
    """The starter in the data folder. It is unpacked if missing, changed or of another release."""
    path = unpacked_path()

    def make(folder: Path) -> None:
        _restore(archive, folder / path.name)
        files.put_in_place(folder / path.name, path)

    def state() -> object:
        return [member.CRC for member in archive.infolist()], files.version_of(path)

    with zipfile.ZipFile(PACKED) as archive:
        return load_fresh(path, path.with_suffix(".checksums"), state, make, lambda: path)


def pack(source: Path, target: Path) -> None:
    with closing(schema.connect(source)) as database, zipfile.ZipFile(target, "w") as archive:
        for table in schema.TABLES:
            for column, kind in _columns(database, table):
                values = [
                    value
                    for (value,) in database.execute(f"SELECT {column} FROM {table} NOT INDEXED")
                ]
                if kind == "BLOB":
                    values = [blob.hex() for blob in values]
                elif column in _ASCENDING:
                    values = list(map(sub, values, [0, *values]))
                content = json.dumps(values, ensure_ascii=False, separators=(",", ":"))
                # A ZipInfo has a fixed date, so the same tables give the same file.
                archive.writestr(
                    zipfile.ZipInfo(f"{table}/{column}.json"), content, zipfile.ZIP_LZMA
                )


def _restore(archive: zipfile.ZipFile, path: Path) -> None:
    def read(table: str, column: str, kind: str) -> Any:
        values = json.loads(archive.read(f"{table}/{column}.json"))
        if kind == "BLOB":
            return map(bytes.fromhex, values)
        return accumulate(values) if column in _ASCENDING else values

    with schema.create(path) as database:
        version = 2 if "page_facts/topic.json" in archive.namelist() else 1
        for table in schema.TABLES_BY_VERSION[version]:
            columns = [read(table, *column) for column in _columns(database, table)]
            schema.insert(database, table, zip(*columns, strict=True))
        if version == 1:
            database.executescript(
                "DROP TABLE page_facts; DROP TABLE listed_topics; PRAGMA user_version = 1"
            )


def _columns(database: sqlite3.Connection, table: str) -> list[tuple[str, str]]:
    return database.execute("SELECT name, type FROM pragma_table_info(?)", (table,)).fetchall()
