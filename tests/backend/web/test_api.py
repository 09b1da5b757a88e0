import io
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from linkwise import __version__
from linkwise.api.listings import link_json
from linkwise.linking.model import TASTES
from linkwise.web.guard import MAX_BODY_BYTES
from linkwise.web.offsets import Utf16Offsets
from linkwise.web.requests import MAX_BLOCKS, MAX_EXCLUDED

ANNOTATE = "/api/v1/annotate"
STORY = "Ships from South Korea wait at the Panama Canal, and others avoid the Suez Canal."

quick = settings(max_examples=100, derandomize=True, deadline=None, database=None)
awkward_texts = st.lists(
    st.sampled_from(["Panama Canal", "South Korea", "😀", "𝐀", "İß", "\0", "\ud800", "\r\n", " "]),
    max_size=20,
).map(" ".join)


def annotate(client, **body):
    response = client.post(ANNOTATE, json=body)
    assert response.status_code == 200, response.json
    return response.json["links"]


def utf16(text):
    return text.encode("utf-16-le", "surrogatepass")


def test_the_limits_are_those_of_the_contract(contract):
    fields = contract.spec["components"]["schemas"]["AnnotateRequest"]["properties"]
    assert fields["blocks"]["maxItems"] == MAX_BLOCKS
    assert fields["exclude"]["maxItems"] == MAX_EXCLUDED
    assert f"{MAX_BODY_BYTES // 2**20} MiB" in contract.spec["info"]["description"]


def test_text_gets_links(client):
    links = {link["title"]: link for link in annotate(client, text=STORY)}
    canal = links["Panama Canal"]
    assert STORY[canal["start"] : canal["end"]] == canal["text"] == "Panama Canal"
    assert canal["url"] == "https://en.wikipedia.org/wiki/Panama_Canal"
    assert "block" not in canal and "explanation" not in canal


@pytest.mark.parametrize(
    "options",
    [
        {"density": "fewer"},
        {"density": "more"},
        {"threshold": 0.01},
        {"threshold": 1},
        {"every_mention": True},
        {"exclude": ["Panama Canal", "No such title"]},
        {"explain": True},
    ],
    ids=str,
)
def test_options_act_as_in_the_library(client, starter, options):
    text = client.get("/static/sample.txt").text + STORY
    links = annotate(client, text=text, **options)
    assert links == [link_json(link) for link in starter.annotate(text, **options)]
    assert links != annotate(client, text=text)


def test_links_say_their_block(client):
    links = annotate(client, blocks=["", "It was late.", STORY])
    assert {link["block"] for link in links if link["title"] == "Panama Canal"} == {2}


@quick
@given(st.lists(awkward_texts, max_size=3))
def test_offsets_slice_to_the_anchor_in_both_units(client, blocks):
    options = {"blocks": blocks, "threshold": 0, "every_mention": True}
    in_points = annotate(client, **options)
    in_units = annotate(client, **options, offsets="utf-16")
    assert in_points or not any("Panama Canal" in block for block in blocks)
    for points, units in zip(in_points, in_units, strict=True):
        block = blocks[points["block"]]
        assert block[points["start"] : points["end"]] == points["text"]
        assert utf16(block)[2 * units["start"] : 2 * units["end"]] == utf16(points["text"])


@quick
@given(awkward_texts)
def test_offsets_convert_both_ways(text):
    offsets = Utf16Offsets(text)
    for point in range(len(text) + 1):
        unit = len(utf16(text[:point])) // 2
        assert (offsets.from_code_points(point), offsets.to_code_points(unit)) == (unit, point)


@pytest.mark.parametrize(
    "body",
    [
        {"text": ""},
        {"blocks": []},
        {"text": "\0"},
        {"text": "\udc00\ud800"},
        {"text": "a" * 2**20},
        {"text": "", "exclude": ["", "\0", "\ud800"]},
    ],
    ids=lambda body: ascii(body)[:40],
)
def test_odd_text_gets_a_normal_reply(client, body):
    assert annotate(client, **body) == []


def test_a_repeated_phrase_is_linked_once(client):
    links = annotate(client, text="The Panama Canal. " * 100_000, threshold=0)
    assert [link["title"] for link in links].count("Panama Canal") == 1


@pytest.mark.parametrize(
    ("body", "named"),
    [
        ({}, "text or blocks"),
        ({"text": "", "blocks": []}, "text or blocks"),
        ({"text": None}, "text:"),
        ({"blocks": ["", 3]}, "blocks.1:"),
        ({"blocks": [""] * (MAX_BLOCKS + 1)}, "blocks:"),
        ({"text": "", "threshold": "0.5"}, "threshold:"),
        ({"text": "", "threshold": float("nan")}, "threshold:"),
        ({"text": "", "density": "lots"}, "density:"),
        ({"text": "", "exclude": "Paris"}, "exclude:"),
        ({"text": "", "treshold": 0.5}, "treshold:"),
        (["text"], "JSON object"),
    ],
)
def test_a_wrong_field_is_named(client, body, named):
    response = client.post(ANNOTATE, json=body)
    assert response.status_code == 400
    assert named in response.json["error"]["message"]


@pytest.mark.parametrize(
    "data", [b"", b'{"text": ', b'{"text": "\xff"}', b"[" * 100_000, b"1" * 5000], ids=len
)
def test_broken_json_gets_400(client, data):
    response = client.post(ANNOTATE, data=data)
    assert response.status_code == 400
    assert "not valid JSON" in response.json["error"]["message"]


@quick
@given(
    st.dictionaries(
        st.sampled_from(["blocks", "offsets", "density", "threshold", "exclude", "explain", "x"]),
        st.sampled_from([None, True, 0, 0.5, 2, -1, "", "more", "utf-16", [], ["a"], [1], {}]),
        max_size=2,
    ),
    st.sampled_from([{}, {"text": STORY}, {"text": 1}]),
)
def test_it_accepts_exactly_what_the_contract_does(client, contract, options, text):
    body = options | text
    expected = 200 if contract.validator("AnnotateRequest").is_valid(body) else 400
    assert client.post(ANNOTATE, json=body).status_code == expected


def test_a_large_body_is_refused_unread(client):
    body = io.BytesIO(b" " * (MAX_BODY_BYTES + 1))
    assert client.post(ANNOTATE, input_stream=body).status_code == 413
    assert body.tell() == 0


def test_a_body_at_the_limit_is_read(client):
    assert client.post(ANNOTATE, data=b'{"text": ""}'.ljust(MAX_BODY_BYTES)).status_code == 200


@pytest.mark.parametrize(
    "span", [{"start": 7, "end": 19}, {"start": 9, "end": 21, "offsets": "utf-16"}]
)
def test_senses_of_a_phrase(client, span):
    response = client.post("/api/v1/senses", json={"text": "😀😀 The Panama Canal", **span})
    assert response.json["senses"][0]["title"] == "Panama Canal"


@pytest.mark.parametrize(("start", "end"), [(0, 6), (3, 3), (4, 2), (0, 10**30)])
def test_a_span_outside_the_text_gets_400(client, start, end):
    response = client.post("/api/v1/senses", json={"text": "Paris", "start": start, "end": end})
    assert response.status_code == 400
    assert response.json["error"]["message"].startswith("end:")


def test_health(client, starter):
    health = client.get("/api/v1/health").json
    assert health["version"] == __version__
    assert health["knowledge_base"]["wiki"] == "enwiki"
    assert health["knowledge_base"]["topics"] == starter.knowledge.about.topics


def test_unknown_paths_and_methods_get_json_errors(client):
    assert client.get("/api/v1/nothing").json["error"]["code"] == "not_found"
    response = client.get(ANNOTATE)
    assert response.json["error"]["code"] == "method_not_allowed"
    assert "POST" in response.allow


def test_all_that_the_page_loads_is_served(client):
    paths = re.findall(r'(?:src|href)="([^"#]+)"', client.get("/").text)
    assert "/extension/common/popup.js" in paths
    assert {path: client.get(path).status_code for path in paths} == dict.fromkeys(paths, 200)


@pytest.mark.parametrize("taste", TASTES)
def test_a_taste_gives_the_links_that_it_gives_in_python(client, starter, taste):
    text = "NASA and Peru study the Humboldt Current, El Niño and ocean acidification."
    expected = [link.score for link in starter.annotate(text, taste=taste, threshold=0)]
    for path, field in ((ANNOTATE, "text"), ("/api/v1/document", "source")):
        links = client.post(path, json={field: text, "taste": taste, "threshold": 0}).json["links"]
        assert [link["score"] for link in links] == expected
    thresholds = client.get("/api/v1/health").json["knowledge_base"]["tastes"][taste]
    assert thresholds == starter.model.detector(taste).thresholds
