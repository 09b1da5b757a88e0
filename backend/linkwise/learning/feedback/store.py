"""The feedback file, in the data folder. Its format is in docs/formats.md."""

from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, Self

import numpy as np
from pydantic import BaseModel, Field, model_validator
from sqlite_utils import Database

from linkwise import settings
from linkwise.errors import LinkwiseError
from linkwise.learning.answers_file import AnswersFormat
from linkwise.learning.examples import Examples, join

FORMAT = AnswersFormat(
    "a feedback file", application_id=b"LnkF", version=2, cure="Delete it to start again."
)
MOST_ENTRIES = 2000  # of one caller; past it, that caller's oldest go
MOST_ENTRIES_IN_ALL = 20_000

Verdict = Literal["known", "wrong"]

# AUTOINCREMENT never gives an id twice, so an old list cannot erase a newer entry.
_TABLE = """CREATE TABLE feedback (
    id INTEGER PRIMARY KEY AUTOINCREMENT, wiki TEXT NOT NULL, title TEXT NOT NULL,
    verdict TEXT NOT NULL, correct_title TEXT, senses TEXT NOT NULL, topics TEXT NOT NULL,
    caller TEXT
) STRICT"""


class Feedback(NamedTuple):
    wiki: str
    title: str
    verdict: Verdict
    correct_title: str | None = None


class _StoredExamples(BaseModel):
    features: dict[str, list[Annotated[float, Field(gt=-1e30, lt=1e30)]]]
    labels: list[Literal[-1, 0, 1]]
    groups: list[Annotated[int, Field(ge=0, lt=2**31)]]

    @model_validator(mode="after")
    def _is_a_table(self) -> Self:
        if {len(self.groups), *map(len, self.features.values())} != {len(self.labels)}:
            raise ValueError("its columns differ in length")
        return self


class FeedbackStore:
    """Threads and processes may share it. Only `add` makes the file, or brings it up to date.

    With a caller's `key`, it lists and erases only what was added with that key.
    """

    def __init__(self, path: Path | None = None, key: str = "") -> None:
        self.path = path or settings.home() / "feedback.sqlite"
        self._caller = key and sha256(key.encode()).hexdigest()

    def add(self, feedback: Feedback, senses: Examples, topics: Examples) -> int:
        """Gives its id. An exact repeat, as from a double click, is kept once."""
        row = feedback._asdict() | {"senses": _encode(senses), "topics": _encode(topics)}
        row["caller"] = self._caller
        FORMAT.create(self.path, _create_table)
        with FORMAT.transaction(self.path, writing=True) as database:
            if _is_version_1(database):  # its entries get no caller, so that no key reaches them
                database.execute("ALTER TABLE feedback ADD COLUMN caller TEXT")
                database.execute("PRAGMA user_version = 2")
            table = database.table("feedback")
            is_same = " AND ".join(f"{column} IS :{column}" for column in row)
            for earlier in table.rows_where(is_same, row, select="id"):
                return int(earlier["id"])
            table.insert(row)
            [(identifier,)] = database.execute("SELECT max(id) FROM feedback")
            own = "SELECT id FROM feedback WHERE caller = ? ORDER BY id DESC"
            table.delete_where(f"id IN ({own} LIMIT -1 OFFSET ?)", [self._caller, MOST_ENTRIES])
            if table.count > MOST_ENTRIES_IN_ALL:
                raise LinkwiseError(
                    "The feedback file is full. `linkwise feedback` erases entries."
                )
        return int(identifier)

    def entries(self) -> dict[int, Feedback]:
        """By id, oldest first."""
        with self._rows(f"id, {', '.join(Feedback._fields)}") as rows:
            return {identifier: Feedback(*fields) for identifier, *fields in rows}

    def titles(self, wiki: str) -> set[str]:
        return {each.title for each in self.entries().values() if each.wiki == wiki}

    def examples(self, wiki: str) -> list[tuple[int, str, Examples, Examples]]:
        """The id, title, senses and topics of each entry on a wiki."""
        with self._rows("id, title, senses, topics", wiki) as rows:
            return [
                (identifier, title, _decode(senses), _decode(topics))
                for identifier, title, senses, topics in rows
            ]

    def erase(self, identifier: int | None = None) -> int:
        """One entry, or all. Gives the number erased."""
        if self._is_empty():
            return 0
        with FORMAT.transaction(self.path, writing=True) as database:
            query = f"DELETE FROM feedback WHERE id = coalesce(?, id) AND {self._visible(database)}"
            erased = database.execute(query, [identifier]).rowcount
        FORMAT.compact(self.path)
        return int(erased)

    def _is_empty(self) -> bool:
        """An interrupted first feedback leaves an empty file."""
        return not self.path.exists() or not self.path.stat().st_size

    @contextmanager
    def _rows(self, columns: str, wiki: str | None = None) -> Iterator[list[Any]]:
        if self._is_empty():
            yield []
            return
        with FORMAT.transaction(self.path) as database:
            wanted = f"wiki = coalesce(?, wiki) AND {self._visible(database)}"
            query = f"SELECT {columns} FROM feedback WHERE {wanted} ORDER BY id"
            yield database.execute(query, [wiki]).fetchall()

    def _visible(self, database: Database) -> str:
        """The condition that a row meets if this store may show it."""
        if not self._caller:
            return "TRUE"
        return "FALSE" if _is_version_1(database) else f"caller = {database.quote(self._caller)}"


def _is_version_1(database: Database) -> bool:
    return bool(database.execute("PRAGMA user_version").fetchone() == (1,))


def _create_table(database: Database) -> None:
    database.execute(_TABLE)


def _encode(examples: Examples) -> str:
    features = {
        name: [float(f"{value:.5g}") for value in values.tolist()]
        for name, values in examples.features.items()
    }
    labels, groups = examples.labels.astype(int).tolist(), examples.groups.tolist()
    return _StoredExamples(features=features, labels=labels, groups=groups).model_dump_json()


def _decode(stored: str) -> Examples:
    examples = _StoredExamples.model_validate_json(stored)
    features = {name: np.array(values, np.float32) for name, values in examples.features.items()}
    labels, groups = np.array([examples.labels, examples.groups], np.int64)
    return join([Examples.of(features, labels, groups=groups)])
