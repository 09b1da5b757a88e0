import shutil

import pytest

from linkwise.learning.examples import NO, UNJUDGED, YES
from linkwise.learning.feedback import store as store_module
from linkwise.learning.feedback.describe import NEIGHBOURS
from linkwise.learning.feedback.store import FeedbackStore

URL = "/api/v1/feedback"
STRANGER = {"Linkwise-Key": "a-strangers-key-" * 2}
TEXT = "Quizzaciously, NASA sent a probe to Mercury and Venus, said France and Germany."
KNOWN = {"text": TEXT, "start": 60, "end": 66, "title": "France", "verdict": "known"}
WRONG = KNOWN | {
    "start": 36,
    "end": 43,
    "title": "Mercury (planet)",
    "verdict": "wrong",
    "correct_title": "Mercury (element)",
}


@pytest.fixture(scope="module")
def client(make_client):
    client = make_client()
    client.environ_base["HTTP_LINKWISE_KEY"] = "the-readers-key-" * 2
    return client


@pytest.fixture(autouse=True)
def store(client, tmp_path, monkeypatch):
    monkeypatch.setenv("LINKWISE_HOME", str(tmp_path / "home"))
    return FeedbackStore()


def test_feedback_is_added_listed_and_erased(client, store):
    assert client.get(URL).json == {"feedback": []}
    assert client.delete(URL).json == {"erased": 0}
    assert not store.path.parent.exists()

    ids = [client.post(URL, json=body).json["id"] for body in (KNOWN, KNOWN, WRONG)]
    assert ids == [1, 1, 2]
    assert [list(each.values()) for each in client.get(URL).json["feedback"]] == [
        [1, "enwiki", "France", "known", None],
        [2, "enwiki", "Mercury (planet)", "wrong", "Mercury (element)"],
    ]
    erased = [client.delete(URL + query).json["erased"] for query in ("?id=1", "?id=1", "")]
    assert erased == [1, 0, 1]


def test_another_caller_can_neither_see_nor_displace_it(client, store, monkeypatch):
    monkeypatch.setattr(store_module, "MOST_ENTRIES", 1)
    monkeypatch.setattr(store_module, "MOST_ENTRIES_IN_ALL", 2)
    client.post(URL, json=KNOWN)
    assert client.get(URL, headers=STRANGER).json == {"feedback": []}
    for query in ("", "?id=1"):
        assert client.delete(URL + query, headers=STRANGER).json == {"erased": 0}
    ids = [client.post(URL, json=body, headers=STRANGER).json["id"] for body in (KNOWN, WRONG)]
    assert ids == [2, 3]
    assert client.post(URL, json=KNOWN, headers={"Linkwise-Key": "x" * 32}).status_code == 400
    assert [each["id"] for each in client.get(URL).json["feedback"]] == [1]
    assert list(store.entries()) == [1, 3]
    assert b"key" not in store.path.read_bytes()


def test_without_a_key_feedback_can_only_be_added(make_client, store):
    keyless = make_client()
    assert keyless.post(URL, json=KNOWN).json == {"id": 1}
    refusals = [keyless.get(URL), keyless.delete(URL)]
    for key in ("short", ""):
        refusals.append(keyless.post(URL, json=WRONG, headers={"Linkwise-Key": key}))
    assert {reply.status_code for reply in refusals} == {400}
    assert list(store.entries()) == [1]


def test_entries_of_version_1_stay_whole_and_unseen(client, store, repository):
    store.path.parent.mkdir()
    shutil.copyfile(repository / "tests/backend/learning/feedback-version-1.sqlite", store.path)
    old = store.entries()
    assert (client.get(URL).json, client.delete(URL).json) == ({"feedback": []}, {"erased": 0})
    assert client.post(URL, json=KNOWN).json == {"id": 3}
    assert [each["id"] for each in client.get(URL).json["feedback"]] == [3]
    assert client.delete(URL).json == {"erased": 1}
    assert store.entries() == old and len(store.examples("enwiki")) == 2


def test_no_word_of_the_page_is_kept(client, store):
    client.post(URL, json=WRONG)
    [file] = store.path.parent.iterdir()
    assert b"Mercury (planet)" in file.read_bytes()
    for word in ("Quizzaciously", "NASA", "probe", "Venus", "Germany"):
        assert word.encode() not in file.read_bytes()


def test_the_features_are_those_that_made_the_link(client, starter, store):
    blocks = ["😀 From Spain, Italy, Peru, Chile, Japan, India, Kenya and Egypt.", f"😀 {TEXT}"]
    body = {"blocks": blocks, "block": 1, "start": 39, "end": 46, "offsets": "utf-16"}
    client.post(URL, json={key: WRONG[key] for key in WRONG.keys() - {"text"}} | body)

    [(_, _, senses, topics)] = store.examples("enwiki")
    links = starter.annotate(blocks, threshold=0)
    [link] = (each for each in links if each.title == WRONG["title"])
    scores = starter.model.detector().trees.probabilities(topics.features)
    assert scores[topics.labels == NO] == pytest.approx([link.score], abs=0.01)
    assert sum(topics.labels == UNJUDGED) == NEIGHBOURS
    [right], [wrong] = (senses.groups[senses.labels == label] for label in (YES, NO))
    assert right == wrong


@pytest.mark.parametrize("text", ["zzzzzzzzz", "\ud800\0       ", "The Panama Canal"])
def test_feedback_on_a_text_without_that_topic_is_listed_and_teaches_nothing(client, store, text):
    assert client.post(URL, json=WRONG | {"text": text, "start": 0, "end": 3}).json == {"id": 1}
    [(_, _, senses, topics)] = store.examples("enwiki")
    assert not senses.is_judged.any()
    assert not topics.is_judged.any()


@pytest.mark.parametrize(
    ("field", "changes"),
    [
        ("title", {"title": "My own secret words"}),
        ("title", {"title": "\ud800"}),
        ("correct_title", {"verdict": "wrong", "correct_title": "My own secret words"}),
        ("correct_title", {"verdict": "wrong", "correct_title": "france"}),
        ("correct_title", {"correct_title": "Spain"}),
        ("verdict", {"verdict": "good"}),
        ("block", {"block": 1}),
        ("end", {"end": 999}),
        ("url", {"url": "https://news.example/"}),
    ],
)
def test_bad_feedback_is_refused_by_field(client, store, field, changes):
    reply = client.post(URL, json=KNOWN | changes)
    assert reply.status_code == 400
    assert reply.json["error"]["message"].startswith(f"{field}:")
    assert not store.path.exists()


@pytest.mark.parametrize("query", ["id=", "id=0", f"id={2**63}", "ids=1", "wiki=enwiki"])
def test_a_mistyped_erasure_erases_nothing(client, store, query):
    client.post(URL, json=KNOWN)
    assert client.delete(f"{URL}?{query}").status_code == 400
    assert len(store.entries()) == 1


@pytest.mark.parametrize("method", ["GET", "POST", "DELETE"])
def test_only_the_reader_has_feedback(make_client, store, method):
    token, site = "a-token-of-enough-letters", "https://blog.example"

    def status(origin, **access):
        headers = {"Authorization": f"Bearer {token}", "Origin": origin, **STRANGER}
        client = make_client(token=token, origins=[site], **access)
        return client.open(URL, method=method, json=KNOWN, headers=headers).status_code

    assert status(site) == 403
    assert status("chrome-extension://abc", names=["linkwise.example"]) == 403
    assert not store.path.exists()
    assert status("chrome-extension://abc") == 200
