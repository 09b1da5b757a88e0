"""A small SQLite file that holds people's answers, and that several processes may write."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from sqlite_utils import Database

from linkwise.errors import FileError, LinkwiseError
from linkwise.system.sqlite_files import SqliteFormat

PATIENCE = 30  # seconds to wait for another writer

# A rollback journal, as a write-ahead log would keep answers, and what was erased, in a second
# file. EXTRA: a commit has reached the disk when it returns.
_SETTINGS = """PRAGMA trusted_schema = OFF; PRAGMA synchronous = EXTRA;
    PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY"""
# Faults of the moment, which say nothing about the file.
_PASSING = (
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_READONLY,
)


@dataclass(frozen=True)
class AnswersFormat(SqliteFormat):
    cure: str  # for a damaged file

    def create(self, path: Path, create_tables: Callable[[Database], None]) -> None:
        """Unless it is there. An interrupted attempt leaves the file empty, for the next."""
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            # Not if it is there: closing any handle on a file drops this process's locks on it.
            with suppress(FileExistsError):
                path.touch(0o600, exist_ok=False)
        except OSError as error:
            raise FileError(f"Cannot write {path} ({error.strerror}).") from error
        if path.stat().st_size:
            return
        with self.transaction(path, writing=True) as database:
            if not database.table_names():  # else another process was quicker
                self.mark(database.conn)
                create_tables(database)

    @contextmanager
    def transaction(self, path: Path, writing: bool = False) -> Iterator[Database]:
        """All or nothing. A writer locks at once, since SQLite does not wait to upgrade a lock."""
        with self._connect(path) as database:
            database.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
            if database.execute("SELECT 1 FROM sqlite_master").fetchone():
                self.check(database.conn, path)
            yield database
            database.commit()

    def compact(self, path: Path) -> None:
        """Deleting zeroes a row, but not the copies that it left when SQLite moved it."""
        with self._connect(path) as database:
            database.vacuum()

    @contextmanager
    def _connect(self, path: Path) -> Iterator[Database]:
        """A connection lasts for one operation, so threads and forked workers never share one."""
        uri = f"{path.resolve().as_uri()}?mode=rw"
        try:
            with closing(sqlite3.connect(uri, PATIENCE, uri=True)) as connection:
                connection.executescript(_SETTINGS)
                yield Database(connection, execute_plugins=False)
        except UnicodeEncodeError as error:
            raise LinkwiseError(
                "A name or text has half a character (a lone surrogate)."
            ) from error
        except (sqlite3.DatabaseError, ValueError) as error:
            if getattr(error, "sqlite_errorcode", 0) & 0xFF in _PASSING:
                raise FileError(
                    f"Cannot use {path} just now ({error}). Check that it is there and writable, "
                    "that the disk has room and that no other program holds it, then try again."
                ) from error
            raise FileError(f"{path} is damaged ({error}). {self.cure}") from error
