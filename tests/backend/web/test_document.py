import csv
import io
import json
from base64 import b64decode, b64encode

import pytest

from linkwise.web.requests import MAX_MARKS

PAGE = "<h1>Ships</h1><p>😀 Caf&eacute; owners wait at the Panama\n  Canal."
LINK = '<a data-linkwise href="https://en.wikipedia.org/wiki/Panama_Canal">Panama\n  Canal</a>'


@pytest.fixture
def post(client):
    return lambda **body: client.post("/api/v1/document", json=body)


def canal(links):
    [link] = [link for link in links if link["title"] == "Panama Canal"]
    return int(link["start"]), int(link["end"])


def test_links_count_within_the_blocks(post):
    reply = post(source=PAGE, format="html").json
    assert reply["blocks"] == ["😀 Café owners wait at the Panama Canal."]
    assert reply["output"] is None
    start, end = canal(reply["links"])
    assert reply["blocks"][0][start:end] == "Panama Canal"
    in_units = post(source=PAGE, format="html", offsets="utf-16").json
    assert canal(in_units["links"]) == (start + 1, end + 1)


def test_json_and_csv_count_the_source(post):
    listed = json.loads(post(source=PAGE, format="html", output="json").json["output"])["links"]
    rows = csv.DictReader(
        io.StringIO(post(source=PAGE, format="html", output="csv").json["output"])
    )
    assert canal(listed) == canal(rows) == (PAGE.index("Panama"), len(PAGE) - 1)


def test_a_file_comes_back_in_its_encoding(post):
    page = "<meta charset=latin1><p>“Café” owners wait at the Panama\n  Canal."
    reply = post(bytes=b64encode(page.encode("cp1252")).decode(), format="html", output="html").json
    assert reply["output"] == page.replace("Panama\n  Canal", LINK)
    assert b64decode(reply["output_bytes"]) == reply["output"].encode("cp1252")


def test_options_apply(post):
    assert LINK in post(source=PAGE, format="html", output="html").json["output"]
    reply = post(source=PAGE, format="html", output="html", exclude=["Panama Canal"]).json
    assert LINK not in reply["output"]


@pytest.mark.parametrize("format", ["text", "html", "markdown", "wikitext"])
@pytest.mark.parametrize("source", ["", "\ud800\0 NASA \udc00"])
def test_odd_text_gets_a_normal_reply(post, format, source):
    output = "markdown" if format == "text" else format
    assert post(source=source, format=format, output=output).status_code == 200


@pytest.mark.parametrize(
    ("body", "status", "message"),
    [
        ({}, 400, "either source or bytes"),
        ({"source": "a", "bytes": "YQ=="}, 400, "either source or bytes"),
        ({"bytes": "é!"}, 400, "bytes: Input should be base64"),
        ({"bytes": "6Q=="}, 400, "bytes: The file is not UTF-8"),
        ({"source": "a", "format": "pdf"}, 400, "format: "),
        ({"source": "a", "format": "markdown", "output": "html"}, 400, "output: "),
        ({"source": "a", "wiki": "xx"}, 404, "wiki: "),
        ({"source": "[" * (MAX_MARKS + 1), "format": "markdown"}, 413, f"{MAX_MARKS:,}"),
    ],
)
def test_a_bad_request_names_its_fault(post, body, status, message):
    reply = post(**body)
    assert reply.status_code == status
    assert message in reply.json["error"]["message"]
