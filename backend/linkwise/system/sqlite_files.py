"""How each of our SQLite files says what it is, and of which version."""

import sqlite3
from dataclasses import dataclass
from pathlib import Path

from linkwise.errors import FileError
from linkwise.system.overwriting import FileKind

_APPLICATION_ID = slice(68, 72)  # in SQLite's header


@dataclass(frozen=True)
class SqliteFormat:
    name: str  # with its article: "a knowledge base"
    application_id: bytes
    version: int  # the newest

    @property
    def kind(self) -> FileKind:
        return FileKind(self.name, self.recognises)

    def recognises(self, path: Path) -> bool:
        """By its header, which even a damaged file is likely to keep.

        Do not ask while a transaction is open: closing a file drops this process's locks on it.
        """
        with path.open("rb") as file:
            return file.read(_APPLICATION_ID.stop)[_APPLICATION_ID] == self.application_id

    def mark(self, database: sqlite3.Connection) -> None:
        database.execute(f"PRAGMA application_id = {int.from_bytes(self.application_id)}")
        database.execute(f"PRAGMA user_version = {self.version}")

    def check(self, database: sqlite3.Connection, path: Path) -> int:
        """The version of an open file. One of another kind, or of a newer Linkwise, is refused."""
        [(application,)] = database.execute("PRAGMA application_id")
        [(version,)] = database.execute("PRAGMA user_version")
        if application != int.from_bytes(self.application_id):
            raise FileError(f"{path} is not {self.name}. Move it, or name another file.")
        if version > self.version:
            raise FileError(f"{path} is from a newer Linkwise. Upgrade Linkwise to open it.")
        return int(version)


def check_pages(database: sqlite3.Connection) -> None:
    """Read the whole file, and raise `sqlite3.DatabaseError` if its structure is damaged."""
    [(verdict,)] = database.execute("PRAGMA quick_check(1)")
    if verdict != "ok":
        raise sqlite3.DatabaseError(verdict.splitlines()[-1])
