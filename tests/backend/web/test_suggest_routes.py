"""POST /api/v1/suggest and /api/v1/suggest/incoming."""

import pytest

from linkwise.web.requests import MAX_MARKS

SOURCE = "😀 {{x|China}} Ships from [[Japan]] and South&nbsp;Korea wait at the Panama Canal."


def test_the_plain_reply(client):
    reply = client.post("/api/v1/suggest", json={"text": "The Panama Canal."}).json
    score = reply["anchors"][0]["score"]
    url = "https://en.wikipedia.org/wiki/Panama_Canal"
    targets = [{"title": "Panama Canal", "url": url, "score": score}]
    anchor = {"start": 4, "end": 16, "text": "Panama Canal", "score": score, "targets": targets}
    assert reply == {"anchors": [anchor]}


@pytest.mark.parametrize(("offsets", "shift"), [("code-points", 0), ("utf-16", 1)])
def test_offsets_count_the_wikitext_as_sent(client, offsets, shift):
    body = {"text": SOURCE, "format": "wikitext", "output": "wikitext", "offsets": offsets}
    reply = client.post("/api/v1/suggest", json=body | {"title": "Panama Canal"}).json
    anchor = reply["anchors"][0]
    assert SOURCE[anchor["start"] - shift : anchor["end"] - shift] == anchor["text"]
    assert reply["output"] == SOURCE.replace("South&nbsp;Korea", "[[South Korea|South&nbsp;Korea]]")


def test_blocks(client):
    body = {"blocks": ["Japan", "😀 Panama Canal"], "offsets": "utf-16", "exclude": ["Japan"]}
    [anchor] = client.post("/api/v1/suggest", json=body).json["anchors"]
    assert (anchor["block"], anchor["start"], anchor["end"]) == (1, 3, 15)


@pytest.mark.parametrize(
    "body", [{"text": ""}, {"blocks": []}, {"text": "\0\ud800", "title": "\0"}]
)
def test_nothing_to_link(client, body):
    assert client.post("/api/v1/suggest", json=body).json == {"anchors": []}


def test_incoming(client):
    body = {"title": "Cocoli Locks", "text": "Of the [[Panama Canal]].", "format": "wikitext"}
    body |= {"limit": 2, "output": "wikitext"}
    reply = client.post("/api/v1/suggest/incoming", json=body).json
    assert len(reply["sources"]) == 2
    assert reply["output"].startswith("* [[Panama Canal]]\n* [[")


@pytest.mark.parametrize(
    ("path", "body", "field"),
    [
        ("", {"text": "a", "limit": 51}, "limit"),
        ("", {"text": "a", "format": "pdf"}, "format"),
        ("", {"text": "a", "format": "html", "output": "wikitext"}, "output"),
        ("", {"blocks": ["a"], "output": "wikitext"}, "blocks"),
        ("", {}, "text"),
        ("/incoming", {"text": "a"}, "title"),
        ("/incoming", {"title": "\0"}, "title"),
    ],
)
def test_a_bad_request_names_its_field(client, path, body, field):
    response = client.post(f"/api/v1/suggest{path}", json=body)
    assert response.status_code == 400
    assert field in response.json["error"]["message"]


@pytest.mark.parametrize("path", ["suggest", "suggest/incoming"])
def test_too_much_markup_is_refused(client, path):
    body = {"title": "A", "text": "[" * (MAX_MARKS + 1), "format": "markdown"}
    assert client.post(f"/api/v1/{path}", json=body).status_code == 413
