"""Links as JSON or CSV, the same from the API and from the command line."""

import csv
import io
import re
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from linkwise.text.printable import printable, printable_json

if TYPE_CHECKING:
    from linkwise.api.results import Link

CSV_HEADER = "id,start,end,text,title,url,score\n"
FORMULA_STARTS = ("=", "+", "-", "@")
NUMBER = re.compile(r"[+-]?([0-9]+([.,][0-9]+)*|\.[0-9]+)([eE][+-]?[0-9]+)?")
UNNAMED = "-"  # the id of a document that has no file


def link_json(link: "Link") -> dict[str, Any]:
    # Spelled out, since `asdict` on every link would cost more than the rest of a request.
    fields: dict[str, Any] = {
        "start": link.start,
        "end": link.end,
        "text": link.text,
        "title": link.title,
        "url": link.url,
        "score": link.score,
    }
    if link.block is not None:
        fields["block"] = link.block
    if link.page_id is not None:
        fields["page_id"] = link.page_id
    if link.wikidata is not None:
        fields["wikidata"] = link.wikidata
    if link.explanation is not None:
        fields["explanation"] = asdict(link.explanation)
    return fields


def json_line(identifier: object, links: list["Link"]) -> str:
    return printable_json({"id": identifier, "links": [link_json(link) for link in links]}) + "\n"


def csv_rows(identifier: object, links: list["Link"]) -> str:
    rows = io.StringIO()
    writer = csv.writer(rows, lineterminator="\n")
    for link in links:
        cells = (identifier, link.start, link.end, link.text, link.title, link.url, link.score)
        writer.writerow(map(csv_cell, cells))
    return rows.getvalue()


def csv_cell(value: object) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    text = printable(value)
    is_formula = text.lstrip().startswith(FORMULA_STARTS) and text != UNNAMED
    return f"'{text}" if is_formula and not NUMBER.fullmatch(text) else text
