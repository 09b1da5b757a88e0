from dataclasses import asdict

import pytest

from linkwise import Linker

BLOCKS = ["NASA sent Cassini past Jupiter.", "It reached Saturn and its moon Titan."]


def test_topics_in_each_format(client, starter):
    def post(**fields):
        return client.post("/api/v1/topics", json={"blocks": BLOCKS, "limit": 3, **fields})

    graph = starter.topics(BLOCKS, 3)
    assert post().json == asdict(graph) and graph.relations
    svg, graphml = post(format="svg"), post(format="graphml")
    assert (svg.mimetype, svg.text) == ("image/svg+xml", graph.to_svg())
    assert (graphml.mimetype, graphml.text) == ("application/graphml+xml", graph.to_graphml())


def test_replies_are_those_of_the_package(client, starter):
    for query, result in {
        "search?phrase=mercury&limit=3": starter.search("mercury", 3),
        "topic?title=Kiwi": starter.topic("Kiwi"),
        "compare?first=jaguar&second=car": starter.compare("jaguar", "car"),
        "compare?first=jaguar&second=car&as_titles=true&limit=1": starter.compare(
            "Jaguar", "Car", 1, as_titles=True
        ),
    }.items():
        assert client.get(f"/api/v1/{query}").json == asdict(result)


def test_each_route_uses_the_wiki_that_is_asked_for(make_client, starter, knowledge, made_up):
    client, title = make_client(starter, Linker(knowledge)), made_up.topics["Music"][0]
    query = {"wiki": "madeupwiki", "phrase": title, "title": title, "first": title, "second": title}
    for route in ("search", "topic", "compare"):
        assert "wiki.example" in client.get(f"/api/v1/{route}", query_string=query).text
    body = {"wiki": "madeupwiki", "text": title}
    assert "wiki.example" in client.post("/api/v1/topics", json=body).text


@pytest.mark.parametrize(
    ("query", "status", "message"),
    [
        ("topic?title=Zzxq", 404, "Zzxq"),
        ("compare?first=cat&second=Zzxq", 404, "Zzxq"),
        ("compare?first=cat", 400, "second"),
        ("search?phrase=", 400, "phrase"),
        ("search?phrase=" + "a" * 256, 400, "phrase"),
        ("search?phrase=cat&limit=101", 400, "limit"),
    ],
)
def test_a_bad_query_is_named(client, query, status, message):
    reply = client.get(f"/api/v1/{query}")
    assert reply.status_code == status and message in reply.json["error"]["message"]
