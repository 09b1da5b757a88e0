import time
from dataclasses import replace

import pytest

from linkwise import Linker

TITLE = "Panama Canal"


@pytest.fixture
def online(make_client, wikipedia, monkeypatch):
    monkeypatch.setattr(wikipedia, "replies", {})
    wikipedia.forget()
    yield make_client(settings=wikipedia.settings)
    wikipedia.forget()


def summary(client, title, **options):
    return client.get("/api/v1/summary", query_string={"title": title, **options}).json


def picture(client, title):
    return client.get("/api/v1/picture", query_string={"title": title})


def test_the_knowledge_base_comes_first(make_client, knowledge_path, wikipedia):
    linker = Linker.load(knowledge_path)
    knowledge = linker.knowledge
    knowledge.about = replace(knowledge.about, is_wikimedia=True)
    topic = next(t for t in range(knowledge.about.topics) if knowledge.first_paragraph(t))
    wikipedia.forget()
    client, title = make_client(linker, settings=wikipedia.settings), knowledge.title(topic)
    reply = summary(client, title)
    assert (reply["source"], reply["reason"]) == ("knowledge-base", None)
    assert reply["extract"] == knowledge.first_paragraph(topic)
    assert summary(client, title, direct=True) == reply
    assert summary(client, title, direct=True, pictures=True)["upstream"]
    assert wikipedia.requests == []
    size = {"width": 320, "height": 200}
    assert summary(client, title, pictures=True) == reply | {
        "picture": size,
        "description": reply["description"] or "Topic of an encyclopedia",
    }


def test_wikipedia_comes_second(online, wikipedia):
    assert summary(online, "panama_Canal") == {
        "title": TITLE,
        "url": "https://en.wikipedia.org/wiki/Panama_Canal",
        "source": "wikipedia",
        "extract": wikipedia.extract(TITLE),
        "description": "Topic of an encyclopedia",
        "picture": {"width": 320, "height": 200},
        "reason": None,
        "retry_after": None,
        "upstream": None,
        "categories": [],
        "related": [],
    }
    assert picture(online, TITLE).data == wikipedia.picture
    assert len(wikipedia.requests) == 2


@pytest.mark.parametrize(
    ("status", "why"), [(503, ("offline", "unreachable")), (404, ("missing", "none"))]
)
def test_without_a_summary_it_tells_what_it_knows(online, starter, wikipedia, status, why):
    wikipedia.replies[wikipedia.summary_path(TITLE)] = (status, {}, b"")
    reply = summary(online, TITLE)
    assert (reply["source"], reply["reason"], reply["extract"]) == (*why, None)
    assert [topic["title"] for topic in reply["related"]] == starter.related(TITLE) != []


def test_offline_asks_nobody(make_client, wikipedia):
    wikipedia.requests.clear()
    client = make_client(settings=wikipedia.settings | {"LINKWISE_OFFLINE": "1"})
    for direct in (False, True):
        reply = summary(client, TITLE, direct=direct, pictures=True)
        assert (reply["source"], reply["reason"], reply["upstream"]) == ("offline", "offline", None)
    assert picture(client, TITLE).status_code == 404
    assert wikipedia.requests == []


def test_a_wiki_that_only_looks_like_wikipedia_is_private(make_client, knowledge_path, wikipedia):
    linker = Linker.load(knowledge_path)
    linker.knowledge.about = replace(
        linker.knowledge.about, article_url="https://en.wikipedia.org/wiki/", is_wikimedia=False
    )
    client = make_client(linker, settings={"LINKWISE_OFFLINE": "0"})
    reply = summary(client, "Merger plans", direct=True)
    assert (reply["reason"], reply["upstream"]) == ("private", None)

    # A service that the operator named is asked by the server alone, with no allowance.
    client = make_client(linker, settings=wikipedia.settings | {"LINKWISE_CONTACT": ""})
    wikipedia.forget()
    for number in range(11):
        assert summary(client, f"Plan {number}", direct=True)["upstream"] is None
    assert len(wikipedia.requests) == 11
    wikipedia.forget()


def test_a_caller_that_asks_wikipedia_itself_is_told_where(online, wikipedia):
    reply = summary(online, "panama_Canal", direct=True)
    assert reply["upstream"] == {
        "summary_url": wikipedia.url + wikipedia.summary_path(TITLE),
        "picture_hosts": [f"{wikipedia.url}/"],
    }
    assert reply["reason"] == "direct" and reply["related"]
    assert wikipedia.requests == []


def test_the_eleventh_popup_is_told_when_to_come_back(online, make_client, wikipedia, monkeypatch):
    client = make_client(settings=wikipedia.settings | {"LINKWISE_CONTACT": ""})
    replies = [summary(client, f"Topic {number}") for number in range(12)]
    assert [reply["reason"] for reply in replies] == [None] * 10 + ["busy"] * 2
    assert (len(wikipedia.requests), wikipedia.refused) == (10, 0)
    assert picture(client, "Topic 3").data == wikipedia.picture  # pictures do not count
    refusal = picture(client, "Topic 11")
    assert refusal.status_code == 429 and int(refusal.headers["Retry-After"]) > 0

    clock = time.monotonic
    monkeypatch.setattr(time, "monotonic", lambda: clock() + replies[-1]["retry_after"])
    assert summary(client, "Topic 11")["extract"] == wikipedia.extract("Topic 11")


def test_a_refusal_by_wikipedia_is_passed_on(online, wikipedia):
    wikipedia.replies[wikipedia.summary_path(TITLE)] = (429, {"Retry-After": "17"}, b"")
    reply = summary(online, TITLE)
    assert (reply["reason"], reply["retry_after"]) == ("busy", 17)


def test_one_shared_page_relates_nothing(client, starter):
    knowledge = starter.knowledge
    rare = next(t for t in range(knowledge.about.topics) if len(knowledge.in_links(t)) == 1)
    assert summary(client, knowledge.title(rare))["related"] == []


def test_the_leading_category_says_what_the_topic_is(client):
    assert "rivers" in summary(client, "Danube")["categories"][0].lower()
    assert "physicists" in summary(client, "Albert Einstein")["categories"][0]


def test_senses_say_what_they_are_and_ask_nobody(online, wikipedia):
    body = {"text": "Apple makes phones.", "start": 0, "end": 5}
    assert "description" not in online.post("/api/v1/senses", json=body).json["senses"][0]
    company = online.post("/api/v1/senses", json=body | {"describe": True}).json["senses"][0]
    assert "companies" in company["description"].lower()
    body = {"text": TITLE, "start": 0, "end": len(TITLE), "describe": True}
    canal = online.post("/api/v1/senses", json=body).json["senses"][0]
    assert (canal["description"], len(canal["related"])) == (None, 3)
    assert wikipedia.requests == []


def test_annotating_asks_nobody(online, wikipedia):
    assert online.post("/api/v1/annotate", json={"text": f"Ships use the {TITLE}."}).json["links"]
    assert wikipedia.requests == []


def test_a_picture_that_fails_gets_502(online, wikipedia):
    wikipedia.replies["/picture.png"] = (500, {}, b"")
    assert picture(online, TITLE).status_code == 502


@pytest.mark.parametrize("title", ["No such topic at all", "\0", " ", "#", "<b>", "%zz", "😀 x"])
def test_an_unknown_title_gets_the_empty_form(client, title):
    reply = summary(client, title)
    assert (reply["title"], reply["extract"], reply["related"]) == (title, None, [])


@pytest.mark.parametrize("query", ["", "title=", "title=" + "a" * 256], ids=len)
def test_a_bad_title_is_named(client, query):
    assert client.get(f"/api/v1/summary?{query}").json["error"]["message"].startswith("title:")
