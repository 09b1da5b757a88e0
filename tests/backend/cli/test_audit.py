"""`linkwise audit`"""

import csv
import io
import json

from linkwise import settings

PAGES = {
    "Main Page": "See [[Harbour]], [[:Locks#Gates|the locks]] and [[Tugboat]].",
    "Harbour": "A [[tugboat]] passes the Old Lighthouse. <!-- [[Old Lighthouse]] -->",
    "Tugboat": "It works in a [[harbour]].\n{| \n| [[Crane]]\n|}",
    "Crane": "A '''Tugboat''' brings it to the harbour, says [[Nobody]]. See [[Crane]].",
    "Canal lock": "It is near the [[harbour]].{{Waterways}}",
    "Locks": ">Canal lock",
    "Old Lighthouse": "It guards the [[harbour]].",
    "=Ferry": "It leaves the [[harbour]].",
    "Weir": "It is like a [[canal lock]].",
    "Port": "[[Harbour]] or [[Crane]]. __DISAMBIG__",
    "Template:Waterways": "[[Weir]]",
    "Talk:Harbour": "Link the [[Old Lighthouse]]?",
}


def test_findings_come_with_the_links_that_would_mend_them(run, write_dump):
    dump, home = write_dump(PAGES), settings.home()
    before = set(home.rglob("*.npy"))
    rows = list(csv.reader(io.StringIO(run("audit", dump, "--format", "csv").stdout)))
    assert [row[:5] for row in rows[:4]] == [
        ["finding", "title", "source", "anchor", "target"],
        ["orphan", "'=Ferry", "", "", ""],
        ["orphan", "Old Lighthouse", "Harbour", "Old Lighthouse", "Old Lighthouse"],
        ["dead end", "Crane", "Crane", "harbour", "Harbour"],
    ]
    assert {(row[0], row[2], row[4]) for row in rows[4:]} == {
        ("mention", "Harbour", "Old Lighthouse"),
        ("mention", "Crane", "Harbour"),
    }
    assert float(rows[4][5]) >= float(rows[5][5])
    assert set(home.rglob("*.npy")) <= before

    table = run("audit", dump, "--format", "table").stdout
    assert "Orphans: 2" in table and 'link "Old Lighthouse" in Harbour' in table
    listed = list(map(json.loads, run("audit", dump, "--limit", 1).stdout.splitlines()))
    assert [each["target"] for each in listed] == [row[4] or None for row in rows[1:5]]
