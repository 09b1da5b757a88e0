"""The peers' own Python clients, given only the address of a real server."""

import html

import httpx
import pynif
import pytest
import spacy
import spacy_dbpedia_spotlight  # noqa: F401  (registers the component)
import spotlight
import tagme

TEXT = "Angela Merkel met Barack Obama in Berlin. Merkel said that NATO would talk."
LINKS = [
    ("Angela Merkel", "Angela_Merkel"),
    ("Barack Obama", "Barack_Obama"),
    ("Berlin", "Berlin"),
    ("Merkel", "Angela_Merkel"),
    ("NATO", "NATO"),
]
ANCHORS = [anchor for anchor, _ in LINKS]
DBPEDIA = "http://dbpedia.org/resource/"
RESOURCES = [(anchor, DBPEDIA + name) for anchor, name in LINKS]


@pytest.mark.parametrize("path", ["rest", "en"])
def test_pyspotlight_annotates(server, path):
    found = spotlight.annotate(f"{server.url}/{path}/annotate", TEXT)
    assert [(one["surfaceForm"], one["URI"]) for one in found] == RESOURCES
    for one in found:
        assert TEXT.startswith(one["surfaceForm"], one["offset"])
        assert one["support"] > 0 and 0.5 < one["similarityScore"] <= 1


def test_pyspotlight_raises_its_own_error_when_nothing_is_found(server):
    with pytest.raises(spotlight.SpotlightException, match="No Resources"):
        spotlight.annotate(f"{server.url}/rest/annotate", "and so it was")


def test_pyspotlight_lists_candidates(server):
    text = "They flew to Georgia, not to Florida."
    form, _ = spotlight.candidates(f"{server.url}/rest/candidates", text)
    assert (form["name"], form["offset"]) == ("Georgia", 13)
    assert {"Georgia_(country)", "Georgia_(U.S._state)"} <= {one["uri"] for one in form["resource"]}
    scores = [one["finalScore"] for one in form["resource"]]
    assert scores == sorted(scores, reverse=True)
    assert sum(scores) == pytest.approx(1, abs=1e-4)
    assert form["resource"][0]["percentageOfSecondRank"] == pytest.approx(scores[1] / scores[0])


@pytest.mark.parametrize("process", ["annotate", "spot", "candidates"])
def test_spacy_component(server, process):
    nlp = spacy.blank("en")
    config = {"dbpedia_rest_endpoint": f"{server.url}/rest", "process": process}
    nlp.add_pipe("dbpedia_spotlight", config=config)
    expected = [(anchor, "") for anchor in ANCHORS] if process == "spot" else RESOURCES
    assert [(entity.text, entity.kb_id_) for entity in nlp(TEXT).ents] == expected
    assert [entity.text for entity in nlp("It was Barack Obama.").ents] == ["Barack Obama"]
    assert not nlp("and so it was").ents


@pytest.mark.parametrize("path", ["/tag", "/tagme/tag"])
def test_tagme_annotates(server, path):
    reply = tagme.annotate(TEXT, "any", api=server.url + path)
    assert [(TEXT[one.begin : one.end], one.uri()) for one in reply.get_annotations(0.1)] == [
        (anchor, f"https://en.wikipedia.org/wiki/{name}") for anchor, name in LINKS
    ]
    assert reply.lang == "en"


def test_tagme_spots(server):
    reply = tagme.mentions(TEXT, "any", api=f"{server.url}/tagme/spot")
    assert [TEXT[one.begin : one.end] for one in reply.get_mentions(0.1)] == ANCHORS


def test_tagme_relates_titles_and_the_ids_that_it_was_given(server, monkeypatch):
    # The client calls HTMLParser.unescape, which Python 3.9 removed.
    monkeypatch.setattr(tagme, "HTML_PARSER", html)
    pairs = [("Angela Merkel", "Barack Obama"), ("Angela Merkel", "Oxygen"), ("Berlin", "Qzx")]
    api = f"{server.url}/tagme/rel"
    near, far, unknown = map(dict(tagme.relatedness_title(pairs, "any", api=api)).get, pairs)
    assert near > far >= 0 and unknown is None

    found = tagme.annotate(TEXT, "any", api=f"{server.url}/tag").get_annotations(0.1)
    ids = [one.entity_id for one in found][:2]
    assert tagme.relatedness_wid(ids, "any", api=api).get_relatedness() == near


def through_nif(server, text, spans):
    collection = pynif.NIFCollection(uri="http://corpus.example")
    context = collection.add_context(uri="http://corpus.example/1", mention=text)
    for start, end in spans:
        context.add_phrase(beginIndex=start, endIndex=end)
    reply = httpx.post(f"{server.url}/nif", content=collection.dumps(), trust_env=False)
    (returned,) = pynif.NIFCollection.loads(reply.text).contexts
    assert returned.mention == text
    phrases = sorted(returned.phrases, key=lambda phrase: phrase.beginIndex)
    assert all(text[one.beginIndex : one.endIndex] == one.mention for one in phrases)
    return [(phrase.mention, phrase.taIdentRef) for phrase in phrases]


def test_pynif_document_is_annotated(server):
    assert through_nif(server, f'😀 "\\\0\r\n{TEXT}', []) == RESOURCES


def test_pynif_spans_are_disambiguated(server):
    assert through_nif(server, f"😀 {TEXT} Qzx", [(44, 50), (78, 81)]) == [
        ("Merkel", f"{DBPEDIA}Angela_Merkel"),
        ("Qzx", None),
    ]


def test_long_address_is_refused_and_no_text_is_logged(server):
    with httpx.Client(base_url=server.url, trust_env=False) as client:
        long = client.get("/rest/annotate", params={"text": "Confidential " * 1000})
        statuses = [
            client.get("/rest/annotate?text=Confidential").status_code,
            client.get("/tag?text=Confidential&tweet=Confidential").status_code,
            client.post("/nif", content="<Confidential x> Confidential .").status_code,
        ]
    assert long.status_code == 414 and "POST" in long.json()["error"]["message"]
    assert statuses == [200, 400, 400]
    assert "Confidential" not in server.log.read_text()
