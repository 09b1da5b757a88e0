"""A document's links as JSON or CSV, the same from the API and from the command line."""

import csv
import io
import json
from typing import TYPE_CHECKING

from linkwise.text.printable import printable
from linkwise.web.replies import link_json

if TYPE_CHECKING:
    from linkwise.linking.results import Link

CSV_HEADER = "id,start,end,text,title,url,score\n"
FORMULA_STARTS = ("=", "+", "-", "@")
UNNAMED = "-"  # the id of a document that has no file


def json_line(identifier: object, links: list["Link"]) -> str:
    return json.dumps({"id": identifier, "links": [link_json(link) for link in links]}) + "\n"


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
    return f"'{text}" if is_formula and not isinstance(value, int) else text
