"""One costly request holds up no story, and large replies take turns and have a limit."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from linkwise import Linker
from linkwise.web import replies
from linkwise.web.linkers import Linkers

ANNOTATE = "/api/v1/annotate"
STORY = {"text": "Ships wait at the Panama Canal."}


@pytest.mark.parametrize("size", [10, 2**15, 2**20])
def test_a_story_does_not_wait_for_a_request_that_never_ends(make_client, monkeypatch, size):
    annotate, started, ended = Linker.annotate, threading.Event(), threading.Event()

    def stall(linker, text, **options):
        if options["explain"]:
            started.set()
            ended.wait(60)
        return annotate(linker, text, **options)

    monkeypatch.setattr(Linker, "annotate", stall)
    client = make_client()
    with ThreadPoolExecutor(1) as thread:
        costly = thread.submit(client.post, ANNOTATE, json={"text": " " * size, "explain": True})
        assert started.wait(60)
        assert client.post(ANNOTATE, json=STORY).json["links"]
        assert not costly.done()
        ended.set()


def test_requests_whose_replies_can_be_large_take_turns(client, monkeypatch):
    threads, pick = [], Linkers.pick

    def note_thread(linkers, wiki):
        threads.append(threading.current_thread())
        return pick(linkers, wiki)

    monkeypatch.setattr(Linkers, "pick", note_thread)
    text = "UK " * 7000

    def takes_turns(*arguments, **options):
        threads.clear()
        assert client.post(*arguments, **options).status_code == 200
        return threads[-1] is not threading.current_thread()

    assert takes_turns("/rest/annotate", data={"text": text})
    assert takes_turns(ANNOTATE, json={"text": text, "explain": True})
    assert not takes_turns(ANNOTATE, json={"text": text})


def test_every_route_refuses_a_reply_of_too_many_links(client, contract, monkeypatch):
    monkeypatch.setattr(replies, "MAX_LINKS", 2)
    refused = {
        request["url"]
        for request in contract.requests_with("NASA saw Peru, Kenya and the Panama Canal.")
        if not request["url"].endswith("/feedback")
        and client.post(
            request["url"], data=request["content"], headers=request.get("headers")
        ).status_code
        == 413
    }
    spotlight = {"/rest/annotate", "/rest/spot", "/rest/candidates"}
    assert refused == {ANNOTATE, "/api/v1/document", "/tag", "/spot", "/nif", *spotlight}


@settings(derandomize=True, deadline=None)
@given(
    st.recursive(
        st.none() | st.integers() | st.text(),
        lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    )
)
def test_json_in_pieces_is_the_same_json(client, value):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(replies, "ITEMS_AT_ONCE", 2)
        assert json.loads(client.application.json.dumps(value)) == value
