"""Spotlight's and TagMe's protocols, field by field."""

import re
from urllib.parse import urlencode

import pytest
import rdflib
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree, html

from linkwise import Linker
from linkwise.web.peers import spotlight
from linkwise.web.peers.dbpedia import resource_name
from linkwise.web.peers.forms import FORM

TEXT = "Angela Merkel met Barack Obama in Berlin. Merkel said that NATO would talk."
TOKEN = "opensesame0123456789"
JSON = {"Accept": "application/json"}
NIF = rdflib.Namespace("http://persistence.uni-leipzig.org/nlp2rdf/ontologies/nif-core#")
ITS = rdflib.Namespace("http://www.w3.org/2005/11/its/rdf#")

awkward_texts = st.lists(
    st.sampled_from(
        [
            " Barack Obama ",
            " Berlin ",
            " AT&T ",
            "<script>",
            "]]>",
            "&amp;",
            "{0}",
            '"""',
            *"'\\😀\0\x0b\r\n\t%+\uffff",
            " \ud800 ",
        ]
    ),
    max_size=12,
).map("".join)


def post(client, path, accept="application/json", **fields):
    body = urlencode(fields, errors="surrogatepass")
    return client.post(path, data=body, content_type=FORM, headers={"Accept": accept})


def as_in_xml(text):
    return re.sub("[\0\x0b\ud800\uffff]", "\ufffd", text)


def in_utf16(text, start, end):
    return text.encode("utf-16-le", "surrogatepass")[2 * start : 2 * end].decode("utf-16-le")


@pytest.fixture(scope="module")
def story(repository):
    return (repository / "backend/linkwise/web/static/sample.txt").read_text("utf-8")


@pytest.fixture(scope="module")
def two_wikis(make_client, starter, build_wiki, made_up):
    return make_client(starter, Linker(build_wiki(made_up.pages, language="el")))


@pytest.mark.parametrize(("fields", "density"), [({}, "normal"), ({"confidence": 0}, "more")])
def test_default_confidences_give_a_density(client, starter, story, fields, density):
    found = post(client, "/rest/annotate", text=story, **fields).json["Resources"]
    links = starter.annotate(story, density=density, every_mention=True)
    assert [(int(one["@offset"]), one["@URI"].rpartition("/")[2]) for one in found] == [
        (link.start, link.title.replace(" ", "_")) for link in links
    ]
    assert all(isinstance(value, str) for one in found for value in one.values())


@pytest.mark.parametrize(("rho", "density"), [(0.1, "more"), (0.2, "normal"), (0.3, "fewer")])
def test_advised_rhos_give_a_density(client, starter, story, rho, density):
    found = post(client, "/tag", text=story).json["annotations"]
    links = starter.annotate(story, density=density, every_mention=True)
    assert [(one["start"], one["end"], one["title"]) for one in found if one["rho"] >= rho] == [
        (link.start, link.end, link.title) for link in links
    ]


def test_support_is_the_least_number_of_in_links(client):
    def supports(least):
        found = post(client, "/rest/annotate", text=TEXT, support=least).json["Resources"]
        return sorted(int(one["@support"]) for one in found)

    everything = supports(0)
    assert supports(everything[-1]) == everything[-1:] != everything


def test_get_equals_post_and_empty_parameters_are_absent(client):
    query = {"text": TEXT, "types": "", "sparql": "", "confidence": "", "_": "1"}
    reply = client.get("/rest/annotate/", query_string=query, headers=JSON)
    assert reply.json == post(client, "/rest/annotate", text=TEXT).json


@pytest.mark.parametrize(
    ("service", "accept", "expected"),
    [
        ("annotate", "", "text/html"),
        ("annotate", "application/json; charset=UTF-8", "application/json"),
        ("annotate", "text/html;q=0.5, application/xml", "application/xml"),
        ("spot", "*/*", "text/xml"),
        ("candidates", "*/*", "text/xml"),
    ],
)
def test_accept_chooses_the_format(client, service, accept, expected):
    assert post(client, f"/rest/{service}", accept, text=TEXT).mimetype == expected


@settings(max_examples=25)
@given(awkward_texts)
def test_offsets_count_utf16_and_text_stays_text(client, starter, text):
    anchors = [link.text for link in starter.annotate(text, every_mention=True)]
    reply = post(client, "/rest/annotate", text=text).json
    assert reply["@text"] == text
    found = [(int(one["@offset"]), one["@surfaceForm"]) for one in reply.get("Resources", [])]
    assert [in_utf16(text, start, start + len(name)) for start, name in found] == anchors

    for path, key in (("/tag", "annotations"), ("/spot", "spots")):
        for one in post(client, path, text=text).json[key]:
            assert in_utf16(text, one["start"], one["end"]) == one["spot"]

    for service, path, name in (
        ("annotate", "Resources/Resource", "surfaceForm"),
        ("spot", "surfaceForm", "name"),
        ("candidates", "surfaceForm[resource]", "name"),
    ):
        root = etree.fromstring(post(client, f"/rest/{service}", "text/xml", text=text).data)
        assert root.get("text") == as_in_xml(text)
        assert [(int(one.get("offset")), one.get(name)) for one in root.findall(path)] == found

    for accept, parse in (("text/html", html.fromstring), (spotlight.PAGES[1], etree.fromstring)):
        (page,) = parse(post(client, "/rest/annotate", accept, text=text).data).iter("{*}div")
        assert [link.text for link in page.iter("{*}a")] == anchors
        assert "".join("".join(page.itertext()).split()) == "".join(as_in_xml(text).split())


@pytest.mark.parametrize(
    ("accept", "syntax"),
    [
        ("text/turtle", "turtle"),
        ("application/n-triples", "nt"),
        ("application/ld+json", "json-ld"),
        ("application/rdf+xml", "xml"),
    ],
)
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_spotlight_replies_in_nif(client, accept, syntax):
    text = '😀 <a> """ \\ \0 \ud800\r\nIt was Barack Obama.'
    reply = post(client, "/rest/annotate", accept, text=text, prefix="http://corpus.example/1#")
    graph = rdflib.Graph().parse(data=reply.text, format=syntax)
    start = text.index("Barack")
    phrase = rdflib.URIRef(f"http://corpus.example/1#char={start},{start + 12}")
    context = graph.value(phrase, NIF.referenceContext)
    assert str(graph.value(context, NIF.isString)) == as_in_xml(text)
    assert str(graph.value(phrase, ITS.taIdentRef)) == "http://dbpedia.org/resource/Barack_Obama"


def test_titles_are_escaped_as_in_dbpedia():
    assert resource_name("AT&T (São Paulo), O'Neil") == "AT&T_(São_Paulo),_O'Neil"
    assert resource_name('"100%"? \ue000') == "%22100%25%22%3F_%EE%80%80"


@pytest.mark.parametrize(
    ("path", "name", "value"),
    [
        ("/rest/annotate", "types", "DBpedia:Place"),
        ("/rest/candidates", "sparql", "SELECT ?x"),
        ("/rest/spot", "spotter", "SpotXmlParser"),
        ("/rest/annotate", "disambiguator", "Occurrences"),
        ("/rest/annotate", "coreferenceResolution", "false"),
        ("/rest/annotate", "url", "story.html"),
        ("/rest/annotate", "urirecipe", "context-hash"),
        ("/rest/annotate", "prefix", "no IRI"),
        ("/rest/annotate", "confidence", "nan"),
        ("/rest/annotate", "confidence", "1.5"),
        ("/rest/annotate", "policy", "greylist"),
        ("/rest/annotate", "support", "\ud800"),
        ("/tag", "tweet", "true"),
        ("/spot", "tweet", "true"),
        ("/tag", "epsilon", "0.1"),
        ("/tag", "long_text", "50"),
        ("/tag", "include_abstract", "true"),
        ("/rel", "id", "534366 3354"),
    ],
)
def test_what_cannot_be_honoured_is_refused_by_name(client, path, name, value):
    reply = post(client, path, "text/turtle, */*;q=0.1", text=TEXT, **{name: value})
    assert reply.status_code == 400
    assert reply.json["error"]["message"].startswith(f"{name}: ")


@pytest.mark.parametrize(
    ("path", "options", "status", "cause"),
    [
        ("/rest/annotate", {}, 400, "text"),
        ("/tag", {"json": {"text": TEXT}}, 415, "Content-Type"),
        ("/tag?text=caf%E9", {}, 400, "UTF-8"),
        ("/tag?" + "a=1&" * 1001, {}, 400, "1,000 parameters"),
        ("/rest/candidates?text=a", {"headers": {"Accept": "text/html"}}, 406, "Accept"),
        ("/de/annotate?text=a", {}, 404, "language"),
        ("/tag?text=a&lang=de", {}, 404, "lang"),
        ("/rel", {}, 400, "tt"),
        ("/rel?" + "tt=A+B&" * 101, {}, 400, "100"),
        ("/tag?text=a", {"headers": {"Origin": "https://other.example"}}, 403, "Other sites"),
    ],
    ids=range(10),
)
def test_bad_requests_say_why(client, path, options, status, cause):
    reply = client.post(path, **options)
    assert reply.status_code == status and cause in reply.json["error"]["message"]


def test_too_many_candidates_are_refused(client, monkeypatch):
    monkeypatch.setattr(spotlight, "MAX_CANDIDATES", 4)
    assert post(client, "/rest/candidates", text=TEXT).status_code == 413


def test_tagme_token_is_the_servers(make_client):
    client = make_client(token=TOKEN)
    assert post(client, "/tag", text=TEXT, **{"gcube-token": TOKEN}).json["annotations"]
    assert post(client, "/tag", text=TEXT, **{"gcube-token": "other"}).status_code == 401


def test_all_spots_include_those_with_no_topic(client, story):
    spots = post(client, "/tag", text=story, include_all_spots="true").json["annotations"]
    tagged = post(client, "/tag", text=story).json["annotations"]
    assert [one for one in spots if "title" in one] == tagged != spots
    assert all(one["id"] < 0 for one in tagged)


def test_a_bad_pair_does_not_fail_the_others(client):
    good, *bad = client.get("/rel?tt=Berlin+Germany&tt=Berlin&tt=Berlin+Qzx%00%ED%A0%80").json[
        "result"
    ]
    assert good["couple"] == "Berlin Germany" and 0 < good["rel"] < 1
    assert [set(one) for one in bad] == [{"couple", "err"}] * 2
    assert "err" in client.get("/rel?id=-1+-999999999999").json["result"][0]


def test_language_picks_the_wiki_and_its_addresses(two_wikis, made_up):
    text = ", and ".join(made_up.topics["Music"])
    found = post(two_wikis, "/el/annotate", text=text, confidence=0).json["Resources"]
    assert all(one["@URI"].startswith("https://wiki.example/wiki/") for one in found)

    options = {"include_abstract": "true", "include_categories": "true"}
    reply = post(two_wikis, "/tag", text=text, lang="el", **options).json
    first = reply["annotations"][0]
    assert reply["lang"] == "el" and first["dbpedia_categories"] == ["Music"]
    assert first["abstract"].startswith(f"{first['title']} is a subject of music.")


@pytest.mark.parametrize("path", ["/rest/disambiguate", "/en/disambiguate/"])
def test_spotlights_disambiguate_names_what_to_use_instead(client, path):
    reply = client.post(path, data={"text": TEXT})
    assert reply.status_code == 404
    assert "/nif" in reply.json["error"]["message"]
