"""Read a wiki's `page_props` table, from the SQL dump that Wikimedia publishes."""

import gzip
import re
import zlib
from collections.abc import Iterator
from pathlib import Path

from linkwise.errors import LinkwiseError

WIKIDATA, DESCRIPTION, DISAMBIGUATION = "wikibase_item", "wikibase-shortdesc", "disambiguation"
CHUNK_BYTES = 1 << 20

_FILE_NAME = re.compile(r"([^.].*-)?page_props\.sql(\.gz)?")
_DATABASE = re.compile(r"^-- Host: .* Database: (\S+)", re.MULTILINE)
# A quote inside a value is escaped, so no value can pass for a row.
_ROW = re.compile(
    rf"\((\d{{1,18}}),'({WIKIDATA}|{DESCRIPTION}|{DISAMBIGUATION})','((?:[^'\\\n]++|\\.)*+)'"
)
_ESCAPE = re.compile(r"\\(.)")


def is_page_props(path: Path) -> bool:
    return bool(_FILE_NAME.fullmatch(path.name))


def read_page_props(path: Path, wiki: str) -> Iterator[tuple[str, str, str]]:
    """The page id, name and value of each property that is of use. A value is on one line."""
    is_table = False
    for chunk in _chunks(path):
        if not is_table and (named := _DATABASE.search(chunk)) and named[1] != wiki:
            raise LinkwiseError(f"{path} is from {named[1]}, and the dumps are from {wiki}.")
        is_table = is_table or "`page_props`" in chunk
        for page_id, name, value in _ROW.findall(chunk):
            yield page_id, name, value if name == WIKIDATA and value.isalnum() else _plain(value)
    if not is_table:
        raise LinkwiseError(f"{path} is not an SQL dump of the table page_props.")


def _plain(value: str) -> str:
    # These escapes stand for control characters.
    text = _ESCAPE.sub(lambda escape: " " if escape[1] in "0nrtZ" else escape[1], value)
    return " ".join(text.split())


def _chunks(path: Path) -> Iterator[str]:
    """Whole lines. Old dumps have many rows on a line, and new ones have one."""
    opener = gzip.open if path.suffix == ".gz" else open
    try:
        with opener(path, "rt", encoding="utf-8", errors="replace") as file:
            while chunk := file.read(CHUNK_BYTES) + file.readline():
                yield chunk
    except (OSError, EOFError, zlib.error) as error:
        raise LinkwiseError(f"{path} is cut off or damaged ({error}).") from error
