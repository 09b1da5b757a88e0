"""The SQLite file: its tables, its version, and how it is opened. See docs/formats.md."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import asdict, dataclass, fields
from enum import IntEnum
from itertools import chain, islice
from pathlib import Path
from typing import Any, get_origin

import numpy as np

from linkwise.arrays.kernel import Bools, Ints
from linkwise.errors import FileError, LinkwiseError
from linkwise.system.overwriting import FileKind
from linkwise.wiki.addresses import is_article_url

APPLICATION_ID = b"LnkW"
FORMAT_VERSION = 1
ROWS_A_STATEMENT = 500  # nearly twice as fast as one at a time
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
_CREATE_TABLES = [f"CREATE TABLE {name} {definition}" for name, definition in TABLES.items()]
_CREATE_INDEX = "CREATE UNIQUE INDEX topics_by_title ON topics (title)"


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
        for statement in _CREATE_TABLES:
            database.execute(statement)
        yield database
        database.execute(_CREATE_INDEX)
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
    rows = database.execute("SELECT key, value FROM about LIMIT ?", [len(fields(About)) + 1])
    about = About(**{key: json.loads(value) for key, value in rows.fetchall()})
    for field in fields(About):
        value = getattr(about, field.name)
        if type(value) is not (get_origin(field.type) or field.type):
            raise ValueError(f"its {field.name} is of the wrong type")
        if field.type is int and not 0 < value < 2**31:
            raise ValueError(f"its count of {field.name} is out of range")
    if not all(isinstance(source, str) for source in about.sources):
        raise ValueError("its sources are of the wrong type")
    if not is_article_url(about.article_url):
        raise ValueError("its site has no http or https address")
    return about


def application_id(path: Path) -> bytes:
    """Read from SQLite's header, which even a damaged file is likely to keep."""
    with path.open("rb") as file:
        return file.read(72)[68:]


def is_knowledge_base(path: Path) -> bool:
    return application_id(path) == APPLICATION_ID


KIND = FileKind("a knowledge base", is_knowledge_base)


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
            raise LinkwiseError(
                f"{path} was built by a newer Linkwise. Upgrade, or build it again."
            )
        _check_definitions(database)
    return database


def _check_definitions(database: sqlite3.Connection) -> None:
    """A view, a trigger or a computed column is a program, which need never end."""
    database.set_progress_handler(lambda: True, STEPS_TO_OPEN)
    found = [str(sql) for (sql,) in database.execute("SELECT sql FROM sqlite_master")]
    database.set_progress_handler(None, 0)
    theirs, ours = (
        {tuple(sql.replace("(", " ( ").split()) for sql in statements}
        for statements in (found, [*_CREATE_TABLES, _CREATE_INDEX])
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
