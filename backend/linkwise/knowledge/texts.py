"""Search the text that a knowledge base keeps: first paragraphs, and a few whole articles.

A search reads all of it, so it has a connection of its own and holds up no other thread. The file
may have been rebuilt since it was opened, so topics go by title here.
"""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path

from linkwise.knowledge import schema

CHUNK_ROWS = 500

_WILDCARD = re.compile(r"[%_\\]")


def stored_text(path: Path, title: str) -> str:
    """The whole article if it is kept, else its first paragraph, else nothing."""
    query = """SELECT coalesce(
            (SELECT text FROM articles WHERE topic = id),
            (SELECT text FROM first_paragraphs WHERE topic = id), '')
        FROM topics WHERE title = ?"""
    with closing(schema.connect(path)) as database, schema.reporting_damage(path):
        return "".join(text for (text,) in database.execute(query, (title,)))


def texts_with(
    path: Path, phrase: str, among: Sequence[str] | None = None
) -> Iterator[list[tuple[str, str]]]:
    """Chunks of titles and texts that hold `phrase`, if only inside a word. `among` is titles."""
    # LIKE ignores the case of ASCII letters only.
    patterns = [
        "%" + _WILDCARD.sub(r"\\\g<0>", spelling) + "%"
        for spelling in {phrase} | (set() if phrase.isascii() else {phrase.lower()})
    ]
    condition = " OR ".join([r"text LIKE ? ESCAPE '\'"] * len(patterns))
    parameters = patterns
    if among is not None:
        condition = f"({condition}) AND title IN (SELECT value FROM json_each(?))"
        parameters = [*patterns, json.dumps(among)]
    with closing(schema.connect(path)) as database, schema.reporting_damage(path):
        for table in ("first_paragraphs", "articles"):
            query = f"SELECT title, text FROM {table} JOIN topics ON id = topic WHERE {condition}"
            cursor = database.execute(query, parameters)
            while chunk := cursor.fetchmany(CHUNK_ROWS):
                yield chunk
