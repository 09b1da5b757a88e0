"""One server, several knowledge bases."""

import httpx
import pytest

from linkwise import Linker, LinkwiseError
from linkwise.web.linkers import Linkers


@pytest.fixture(scope="module")
def greek(build_wiki, made_up):
    return Linker(build_wiki(made_up.pages, wiki="elwiki", language="el"))


@pytest.mark.parametrize(
    ("wiki", "chosen"),
    [(None, 0), ("enwiki", 0), ("en", 0), ("en-GB", 0), ("madeupwiki", 1), ("EL-gr", 2)],
)
def test_a_request_names_a_wiki_or_a_language(starter, knowledge, greek, wiki, chosen):
    linkers = Linkers([starter, Linker(knowledge), greek])
    assert linkers.pick(wiki) is linkers.all[chosen]


def test_a_language_that_the_server_lacks_is_not_linked_in_another(client):
    response = client.post("/api/v1/annotate", json={"text": "Paris", "wiki": "fr"})
    assert response.status_code == 404
    assert response.json["error"]["message"] == "wiki: This server has only enwiki, en."


def test_two_of_one_wiki_are_refused(knowledge):
    with pytest.raises(LinkwiseError, match="both of madeupwiki"):
        Linkers([Linker(knowledge), Linker(knowledge)])


def test_a_real_server_links_in_each(start_server, greek, made_up):
    server = start_server("--kb", "starter", "--kb", greek.knowledge.path)
    text = f"Ships wait at the Panama Canal. {made_up.wikitext('Music', linked=False)}"
    with httpx.Client(base_url=f"{server.url}/api/v1", timeout=60) as api:
        for about in api.get("health").json()["knowledge_bases"]:
            wiki = {"wiki": about["language"]}
            link = api.post("annotate", json={"text": text, "threshold": 0, **wiki}).json()[
                "links"
            ][0]
            assert link["url"].startswith(about["article_url"])
            summary = api.get("summary", params={"title": link["title"], **wiki}).json()
            assert summary["url"] == link["url"]
    assert about["wiki"] == "elwiki"
    server.stop()
