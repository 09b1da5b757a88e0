"""The SQLite file: its tables, its version, and how it is opened. See docs/formats.md."""

import sqlite3
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from enum import IntEnum
from functools import cache
from itertools import chain, islice
from pathlib import Path
from typing import Any

import numpy as np

from linkwise.arrays.kernel import Bools, Ints
from linkwise.errors import FileError, LinkwiseError
from linkwise.knowledge.about import About, about_rows, read_about
from linkwise.system.sqlite_files import SqliteFormat
from linkwise.system.successors import newest

FORMAT = SqliteFormat("a knowledge base", application_id=b"LnkW", version=2)
KIND = FORMAT.kind
ROWS_A_STATEMENT = 2000  # twice as fast as one at a time
STEPS_TO_OPEN = 100_000  # of SQLite's machine; a sound file takes a few hundred

# Every count is a number of articles, and is kept five ways. The first four are in the order of
# `text.casing`: any use, then uses in lower case, capitalised, and in capitals. Last come digests.
VIEWS = ("", "_lower", "_capitalised", "_upper", "_news")
ANY, NEWS = 0, 4
LINKED = [f"linked{view}" for view in VIEWS]
MENTIONED = [f"mentioned{view}" for view in VIEWS]


def view_bits(casings: Ints, is_news: Bools | bool) -> Ints:
    """A bit for each of the views that a use of a phrase counts in."""
    return np.asarray(1 << ANY | 1 << casings | is_news * np.int8(1 << NEWS))


class Naming(IntEnum):
    """Whether an anchor is one of the names of a topic."""

    NONE = 0
    SHORT_TITLE = 1  # "Mercury" of "Mercury (planet)"
    REDIRECT = 2
    TITLE = 3
    # The rest are derived from a title.
    PLURAL = 4
    ALIAS = 5  # "Fulham" of "Fulham F.C."
    INITIALS = 6
    PART = 7  # "Celtics" of "Boston Celtics", in a text that also says "Boston"


_STANDINGS = np.array([0, 1, 2, 3, 2, 1, 1, 1], np.int8)


def standings(namings: Ints) -> Ints:
    """From NONE to TITLE. A plural stands as a redirect, other derived names as a short title."""
    return _STANDINGS.take(namings, mode="clip")


def _counts(columns: list[str]) -> str:
    return ", ".join(f"{column} INTEGER NOT NULL" for column in columns)


_VERSION_1 = {
    "about": "(key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID",
    "topics": """(id INTEGER PRIMARY KEY, title TEXT NOT NULL, kind INTEGER NOT NULL,
        has_page INTEGER NOT NULL, depth INTEGER)""",
    "redirects": "(title TEXT PRIMARY KEY, topic INTEGER NOT NULL) WITHOUT ROWID",
    "anchors": f"(id INTEGER PRIMARY KEY, phrase TEXT NOT NULL, {_counts(LINKED + MENTIONED)})",
    "senses": f"""(anchor INTEGER, topic INTEGER, naming INTEGER NOT NULL, {_counts(LINKED)},
        PRIMARY KEY (anchor, topic)) WITHOUT ROWID""",
    "in_links": "(topic INTEGER PRIMARY KEY, articles BLOB NOT NULL)",
    "categories": "(id INTEGER PRIMARY KEY, title TEXT NOT NULL, depth INTEGER)",
    "topic_categories": """(topic INTEGER, category INTEGER,
        PRIMARY KEY (topic, category)) WITHOUT ROWID""",
    "first_paragraphs": "(topic INTEGER PRIMARY KEY, text TEXT NOT NULL)",
    "articles": """(topic INTEGER PRIMARY KEY, genre TEXT NOT NULL, text TEXT NOT NULL,
        links TEXT NOT NULL)""",
}
_VERSION_2 = _VERSION_1 | {
    "page_facts": """(topic INTEGER PRIMARY KEY, page_id INTEGER, wikidata INTEGER,
        description TEXT)""",
    "listed_topics": "(topic INTEGER PRIMARY KEY)",
}
# A released version's tables never change. To add one, add a version, and a file of it to the
# tests. An older file is read as if it had the newer tables, empty.
TABLES_BY_VERSION = {1: _VERSION_1, 2: _VERSION_2}
TABLES = TABLES_BY_VERSION[FORMAT.version]
_CREATE_INDEX = "CREATE UNIQUE INDEX topics_by_title ON topics (title)"


@contextmanager
def create(path: Path) -> Iterator[sqlite3.Connection]:
    """Fill a new file. It keeps no journal, so write it under a temporary name."""
    with _writing(path) as database:
        _add_tables(database, "main", {})
        FORMAT.mark(database)
        yield database
        database.execute(_CREATE_INDEX)


@contextmanager
def amend(path: Path) -> Iterator[sqlite3.Connection]:
    """Change a copy of a sound file, which is first brought up to the newest version."""
    with _writing(path) as database:
        about = read_about(database)
        _add_tables(database, "main", TABLES_BY_VERSION[FORMAT.check(database, path)])
        FORMAT.mark(database)
        write_about(database, about)
        yield database


@contextmanager
def _writing(path: Path) -> Iterator[sqlite3.Connection]:
    with closing(sqlite3.connect(path, check_same_thread=False)) as database:
        database.executescript("PRAGMA journal_mode = OFF; PRAGMA cache_size = -100000")
        yield database
        database.commit()


def _add_tables(database: sqlite3.Connection, where: str, present: Container[str]) -> None:
    for name, definition in TABLES.items():
        if name not in present:
            database.execute(f"CREATE TABLE {where}.{name} {definition}")


def write_about(database: sqlite3.Connection, about: About) -> None:
    database.executemany("REPLACE INTO about VALUES (?, ?)", about_rows(about))


@cache
def columns_of(table: str) -> dict[str, str]:
    """Their names and types."""
    with closing(sqlite3.connect(":memory:")) as database:
        _add_tables(database, "main", {})
        return dict(database.execute("SELECT name, type FROM pragma_table_info(?)", [table]))


def insert(database: sqlite3.Connection, table: str, rows: Iterable[Sequence[Any]]) -> None:
    form, rows = ["?"] * len(columns_of(table)), iter(rows)
    while some := list(islice(rows, ROWS_A_STATEMENT)):
        database.execute(_inserting(table, form, len(some)), list(chain.from_iterable(some)))


def insert_columns(database: sqlite3.Connection, table: str, columns: Mapping[str, Any]) -> None:
    """From arrays of one length, which are masked where they are NULL."""
    ordered = [columns[name] for name in columns_of(table)]
    [length] = set(map(len, ordered))
    for first in range(0, length, ROWS_A_STATEMENT):
        parts = [column[first : first + ROWS_A_STATEMENT] for column in ordered]
        # Many counts are all zero, and it is faster to say so once.
        form = ["0" if _is_zero(part) else "?" for part in parts]
        bound = [part.tolist() for part, mark in zip(parts, form, strict=True) if mark == "?"]
        values: list[Any] = [None] * (len(bound) * len(parts[0]))
        for place, part in enumerate(bound):
            values[place :: len(bound)] = part
        database.execute(_inserting(table, form, len(parts[0])), values)


def _is_zero(column: Any) -> bool:
    return column.dtype.kind == "i" and not np.ma.is_masked(column) and not column.any()


def _inserting(table: str, form: list[str], rows: int) -> str:
    # OR FAIL spares SQLite the means to undo each statement.
    return f"INSERT OR FAIL INTO {table} VALUES " + ", ".join([f"({', '.join(form)})"] * rows)


def connect(path: Path) -> sqlite3.Connection:
    """Open for reading. A finished file is replaced, never changed, so it needs no lock."""
    if not path.is_file():
        raise LinkwiseError(f"There is no knowledge base at {path}. `linkwise build` makes one.")
    if not FORMAT.recognises(path):
        raise LinkwiseError(f"{path} is not a knowledge base. `linkwise build` makes one.")
    with reporting_damage(path):
        uri = f"{newest(path).resolve().as_uri()}?immutable=1"
        database = sqlite3.connect(uri, uri=True, check_same_thread=False)
        database.executescript("PRAGMA trusted_schema = OFF; PRAGMA temp_store = MEMORY")
        tables = TABLES_BY_VERSION.get(FORMAT.check(database, path), {})
        _check_definitions(database, tables)
        _add_tables(database, "temp", tables)
    return database


def _check_definitions(database: sqlite3.Connection, tables: dict[str, str]) -> None:
    """A view, a trigger or a computed column is a program, which need never end."""
    database.set_progress_handler(lambda: True, STEPS_TO_OPEN)
    found = [str(sql) for (sql,) in database.execute("SELECT sql FROM sqlite_master")]
    database.set_progress_handler(None, 0)
    expected = [f"CREATE TABLE {name} {definition}" for name, definition in tables.items()]
    theirs, ours = (
        {tuple(sql.replace("(", " ( ").split()) for sql in statements}
        for statements in (found, [*expected, _CREATE_INDEX])
    )
    if odd := theirs ^ ours:
        raise ValueError(f"no build writes it so: see {' '.join(min(odd)[:4])[:80].strip(' (')}")


@contextmanager
def reporting_damage(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.DatabaseError, TypeError, ValueError, OverflowError, RecursionError) as error:
        raise FileError(
            f"{path} is damaged or not a knowledge base ({error}). Delete it, and build it again."
        ) from error
