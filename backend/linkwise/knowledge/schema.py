"""The SQLite file: its tables, its version, and how it is opened. See docs/formats.md."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import asdict, dataclass
from enum import IntEnum
from itertools import chain, islice
from pathlib import Path
from typing import Any

import numpy as np

from linkwise.errors import DamagedFileError, LinkwiseError
from linkwise.kernel import Bools, Ints

APPLICATION_ID = b"LnkW"
FORMAT_VERSION = 1
ROWS_A_STATEMENT = 500  # nearly twice as fast as one at a time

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


def _counts(columns: list[str]) -> str:
    return ", ".join(f"{column} INTEGER NOT NULL" for column in columns)


TABLES = {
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


@dataclass(frozen=True)
class About:
    """Where a knowledge base came from."""

    wiki: str
    name: str
    language: str
    article_url: str
    date: str  # of the newest revision
    is_partial: bool
    has_category_tree: bool
    articles: int  # those with links: the population that every count is drawn from
    topics: int
    anchors: int
    sources: list[str]


@contextmanager
def create(path: Path) -> Iterator[sqlite3.Connection]:
    """Fill a new file. It keeps no journal, so write it under a temporary name."""
    with closing(sqlite3.connect(path, check_same_thread=False)) as database:
        database.executescript(
            f"""PRAGMA journal_mode = OFF; PRAGMA cache_size = -100000;
            PRAGMA application_id = {int.from_bytes(APPLICATION_ID)};
            PRAGMA user_version = {FORMAT_VERSION};"""
        )
        for name, definition in TABLES.items():
            database.execute(f"CREATE TABLE {name} {definition}")
        yield database
        database.execute("CREATE UNIQUE INDEX topics_by_title ON topics (title)")
        database.commit()


def insert(database: sqlite3.Connection, table: str, rows: Iterable[Sequence[Any]]) -> None:
    width = len(database.execute(f"PRAGMA table_info({table})").fetchall())
    one, rows = f"({', '.join('?' * width)})", iter(rows)
    while some := list(islice(rows, ROWS_A_STATEMENT)):
        # OR FAIL spares SQLite the means to undo each statement.
        statement = f"INSERT OR FAIL INTO {table} VALUES {', '.join([one] * len(some))}"
        database.execute(statement, list(chain.from_iterable(some)))


def about_rows(about: About) -> list[tuple[str, str]]:
    return [(key, json.dumps(value)) for key, value in sorted(asdict(about).items())]


def read_about(database: sqlite3.Connection) -> About:
    rows = database.execute("SELECT key, value FROM about")
    return About(**{key: json.loads(value) for key, value in rows})


def is_knowledge_base(path: Path) -> bool:
    """By the application id in SQLite's header, which even a damaged file is likely to keep."""
    with path.open("rb") as file:
        return file.read(72)[68:] == APPLICATION_ID


def connect(path: Path) -> sqlite3.Connection:
    """Open for reading. A finished file is replaced, never changed, so it needs no lock."""
    if not path.is_file():
        raise LinkwiseError(f"There is no knowledge base at {path}. `linkwise build` makes one.")
    if not is_knowledge_base(path):
        raise LinkwiseError(f"{path} is not a knowledge base. `linkwise build` makes one.")
    with reporting_damage(path):
        uri = f"{path.resolve().as_uri()}?immutable=1"
        database = sqlite3.connect(uri, uri=True, check_same_thread=False)
        database.execute("PRAGMA trusted_schema = OFF")
        version = database.execute("PRAGMA user_version").fetchone()[0]
    if version > FORMAT_VERSION:
        raise LinkwiseError(f"{path} was built by a newer Linkwise. Upgrade, or build it again.")
    return database


@contextmanager
def reporting_damage(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.DatabaseError, TypeError, ValueError, OverflowError) as error:
        raise DamagedFileError(
            f"{path} is damaged or not a knowledge base ({error}). Delete it, and build it again."
        ) from error
