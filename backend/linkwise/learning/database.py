"""Open a small SQLite file that holds people's answers, and that several processes may write."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlite_utils import Database

from linkwise.errors import DamagedFileError, LinkwiseError

PATIENCE = 30  # seconds to wait for another writer

# Faults of the moment, which say nothing about the file.
_PASSING = (
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_READONLY,
)


@contextmanager
def connect(path: Path, cure: str) -> Iterator[Database]:
    """A connection lasts for one operation, so threads and forked workers never share one.

    `cure` says what to do if the file is damaged.
    """
    uri = f"{path.resolve().as_uri()}?mode=rw"
    try:
        with closing(sqlite3.connect(uri, PATIENCE, uri=True)) as connection:
            # No write-ahead log and no temporary file, as either would keep what was erased.
            connection.executescript(
                "PRAGMA trusted_schema = OFF; PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY"
            )
            yield Database(connection, execute_plugins=False)
    except (sqlite3.DatabaseError, ValueError) as error:
        if getattr(error, "sqlite_errorcode", 0) & 0xFF in _PASSING:
            raise LinkwiseError(
                f"Cannot use {path} just now ({error}). Check that it is writable, that the disk "
                "has room and that no other program holds it, then try again."
            ) from error
        raise DamagedFileError(f"{path} is damaged ({error}). {cure}") from error


@contextmanager
def transaction(path: Path, cure: str, writing: bool = False) -> Iterator[Database]:
    """All or nothing. A writer locks at once, since SQLite does not wait to upgrade a lock."""
    with connect(path, cure) as database:
        database.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
        yield database
        database.commit()
