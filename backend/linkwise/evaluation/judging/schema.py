"""The judgments file: its tables, its version, and how it is opened. See docs/formats.md."""

from pathlib import Path

from sqlite_utils import Database

from linkwise.errors import FileError
from linkwise.learning.answers_file import AnswersFormat
from linkwise.system.sqlite_files import check_pages

FORMAT = AnswersFormat(
    "a judgments file",
    application_id=b"LnkJ",
    version=1,
    cure="Restore it from a backup, or rescue what is left with the `.recover` command of sqlite3.",
)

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


def create(path: Path, wiki: str) -> None:
    def create_tables(database: Database) -> None:
        for name, (columns, key) in _TABLES.items():
            database.table(name).create(
                columns, pk=key if len(key) > 1 else key[0], not_null=set(columns), strict=True
            )
        database.table("judgments").create_index(["document", "judge"])
        database.table("judgments").create_index(["judge"])
        database.table("about").insert({"key": "wiki", "value": wiki})

    FORMAT.create(path, create_tables)


def is_judgments_file(path: Path) -> bool:
    return FORMAT.recognises(path)


def check(path: Path) -> None:
    if not path.is_file():
        raise FileError(f"There is no judgments file at {path}. `linkwise judge add` makes one.")
    if not is_judgments_file(path):
        raise FileError(
            f"{path} is not a judgments file. Name one first; `linkwise judge add` makes one."
        )
    with FORMAT.transaction(path) as database:
        check_pages(database.conn)
