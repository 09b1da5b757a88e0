"""The ways that `annotate` writes one document's links."""

import json
import re
from typing import TYPE_CHECKING

from linkwise.cli import terminal
from linkwise.cli.documents import Input
from linkwise.cli.printing import page
from linkwise.text.documents.formats import MARKUPS
from linkwise.web.replies import csv_rows, json_line

if TYPE_CHECKING:
    from linkwise.api.results import Link

FORMATS = ("view", "table", "json", "csv", *MARKUPS)

_BEFORE_NAME = re.compile(r"\s*[{,]\s*")
_NOT_SPACE = re.compile(r"\S")


def as_listing(entry: Input, links: list["Link"], format_name: str) -> str:
    from linkwise.api.documents import in_source

    if format_name == "view":
        return page(entry.id, terminal.view(entry.document.blocks, links))
    if format_name == "table":
        return page(entry.id, terminal.table(links))
    write = json_line if format_name == "json" else csv_rows
    return write(entry.id, in_source(entry.document, links))


def as_file(entry: Input, links: list["Link"], markup: str) -> bytes:
    """Markup keeps its encoding. Plain text becomes a new document, in UTF-8."""
    written = entry.document.write(links, markup)
    return written.encode() if entry.document.format == "text" else entry.stored.encode(written)


def as_line(entry: Input, links: list["Link"], markup: str) -> bytes:
    """A line of JSON Lines, with only its "text" written anew."""
    line, written = entry.stored.text, entry.document.write(links, markup)
    if written == entry.document.source:
        return entry.stored.encode(line)
    start, end = _span_of_text(line)
    value = json.dumps(written, ensure_ascii=line[start:end].isascii())
    value = value.encode(errors="backslashreplace").decode()  # lone surrogates, as JSON has them
    return entry.stored.encode(line[:start] + value + line[end:])


def _span_of_text(line: str) -> tuple[int, int]:
    """Where the value of "text" is, in a line that is known to be a JSON object with one."""
    decoder, spans, position = json.JSONDecoder(), {}, 0
    while before := _BEFORE_NAME.match(line, position):
        name, position = decoder.raw_decode(line, before.end())
        start = _NOT_SPACE.search(line, line.index(":", position) + 1)
        assert start
        _, position = decoder.raw_decode(line, start.start())
        spans[name] = start.start(), position
    return spans["text"]
