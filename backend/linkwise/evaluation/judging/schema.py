"""The judgments file: its tables, its version, and how it is opened. See docs/judging.md."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlite_utils import Database

from linkwise.errors import LinkwiseError

APPLICATION_ID = b"LnkJ"
FORMAT_VERSION = 1
PATIENCE = 30  # seconds to wait for another writer

_LINK = {"document": str, "start": int, "end": int, "title": str}
# Each table's columns and primary key.
_TABLES: dict[str, tuple[dict[str, type], tuple[str, ...]]] = {
    "about": ({"key": str, "value": str}, ("key",)),
    "documents": ({"name": str, "text": str}, ("name",)),
    "pool": (_LINK, tuple(_LINK)),
    "runs": ({"run": str, "rank": int, **_LINK, "is_first": int}, ("document", "run", "rank")),
    "judgments": (
        {"id": int, "step": int, "judge": str, "question": str, **_LINK}
        | {"answer": str, "seconds": float, "made": str},
        ("id",),
    ),
}
# Faults of the moment, which say nothing about the file.
_PASSING = (
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_READONLY,
)


class FileError(LinkwiseError):
    """The fault is with the judgments file, not with what was asked of it."""


def create(path: Path, wiki: str) -> None:
    """Make the file, unless it is there. An interrupted attempt leaves it empty, for the next."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if not path.exists():
        path.touch(0o600)
    elif path.stat().st_size:
        return
    with transaction(path, writing=True) as database:
        if database.table_names():
            return  # another process was quicker
        database.execute(f"PRAGMA application_id = {int.from_bytes(APPLICATION_ID)}")
        database.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
        for name, (columns, key) in _TABLES.items():
            database.table(name).create(
                columns, pk=key if len(key) > 1 else key[0], not_null=set(columns), strict=True
            )
        database.table("judgments").create_index(["document", "judge"])
        database.table("judgments").create_index(["judge"])
        database.table("about").insert({"key": "wiki", "value": wiki})


def is_judgments_file(path: Path) -> bool:
    """By the application id in SQLite's header, which even a damaged file is likely to keep."""
    with path.open("rb") as file:
        return file.read(72)[68:] == APPLICATION_ID


def check(path: Path) -> None:
    if not path.is_file():
        raise FileError(f"There is no judgments file at {path}. `linkwise judge add` makes one.")
    if not is_judgments_file(path):
        raise FileError(
            f"{path} is not a judgments file. Name one first; `linkwise judge add` makes one."
        )
    with transaction(path) as database:
        if database.execute("PRAGMA user_version").fetchone()[0] > FORMAT_VERSION:
            raise FileError(f"{path} was written by a newer Linkwise. Upgrade Linkwise to open it.")
        if database.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
            raise sqlite3.DatabaseError("it fails SQLite's check")


@contextmanager
def connect(path: Path) -> Iterator[Database]:
    """A connection lasts for one operation, so threads and forked workers never share one."""
    uri = f"{path.resolve().as_uri()}?mode=rw"
    try:
        with closing(sqlite3.connect(uri, PATIENCE, uri=True)) as connection:
            # A rollback journal, as a write-ahead log would keep judgments, and removed text, in
            # a second file. EXTRA: a commit has reached the disk when it returns.
            connection.executescript(
                "PRAGMA trusted_schema = OFF; PRAGMA synchronous = EXTRA; PRAGMA secure_delete = ON"
            )
            yield Database(connection, execute_plugins=False)
    except UnicodeEncodeError as error:
        raise LinkwiseError("A name or text has half of a character (a lone surrogate).") from error
    except (sqlite3.DatabaseError, ValueError) as error:
        if getattr(error, "sqlite_errorcode", 0) & 0xFF in _PASSING:
            raise FileError(
                f"Cannot use {path} just now ({error}). Check that it is there and writable, that "
                "the disk has room and that no other program holds it, then try again."
            ) from error
        raise FileError(
            f"{path} is damaged ({error}). Restore it from a backup, or rescue what is left with "
            "the `.recover` command of sqlite3."
        ) from error


@contextmanager
def transaction(path: Path, writing: bool = False) -> Iterator[Database]:
    """All or nothing. A writer locks at once, since SQLite does not wait to upgrade a lock."""
    with connect(path) as database:
        database.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
        yield database
        database.commit()
