import multiprocessing
import time
from email.utils import formatdate

import httpx
import pytest

from linkwise import LinkwiseError
from linkwise.wiki.wikimedia import Allowance, new_client, seconds_asked


@pytest.fixture(autouse=True)
def online(monkeypatch, wikipedia):
    monkeypatch.setenv("LINKWISE_OFFLINE", "0")
    wikipedia.forget()
    yield
    wikipedia.forget()


@pytest.mark.parametrize(
    ("contact", "allowed"), [("", 10), ("me@example.org", 200), ("https://example.org/~me", 200)]
)
def test_the_allowance_is_all_that_wikimedia_allows(wikipedia, monkeypatch, contact, allowed):
    monkeypatch.setenv("LINKWISE_CONTACT", contact)
    allowance, url = Allowance(), wikipedia.url + wikipedia.summary_path("A")
    with new_client(10) as client:
        while not (seconds := allowance.spend()):
            assert client.get(url).status_code == 200
        assert len(wikipedia.requests) == allowed
        assert 0 < seconds <= 61
        assert client.get(url).status_code == 429


@pytest.mark.parametrize("contact", ["me", "me@example.org)\r\nX: y", "ελ@example.org"])
def test_a_contact_that_is_no_address_is_refused(monkeypatch, contact):
    monkeypatch.setenv("LINKWISE_CONTACT", contact)
    with pytest.raises(LinkwiseError, match="LINKWISE_CONTACT must be"):
        new_client(10)


def test_waiting_outlasts_the_window_and_a_refusal(monkeypatch):
    slept = []
    monkeypatch.setattr(time, "monotonic", lambda: 1000.0 + sum(slept))
    monkeypatch.setattr(time, "sleep", slept.append)
    allowance = Allowance()
    for _ in range(11):
        allowance.wait()
    assert allowance.heed(httpx.Response(200, headers={"Retry-After": "9"})) == 0
    assert allowance.heed(httpx.Response(429, headers={"Retry-After": "30"})) == 30
    allowance.wait()
    assert slept == [61, 30]


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_forked_workers_share_one_allowance():
    allowance = Allowance()
    worker = multiprocessing.get_context("fork").Process(
        target=lambda: [allowance.spend() for _ in range(10)]
    )
    worker.start()
    worker.join()
    assert allowance.spend() > 0


def test_retry_after_is_seconds_or_a_date():
    def asked(value):
        return seconds_asked(httpx.Response(429, headers={"Retry-After": value}))

    assert [asked(each) for each in ("7", "", "soon", "-3", formatdate(0))] == [7, 0, 0, 0, 0]
    assert 90 < asked(formatdate(time.time() + 100, usegmt=True)) <= 100


def test_offline_there_is_no_client(monkeypatch):
    monkeypatch.setenv("LINKWISE_OFFLINE", "1")
    with pytest.raises(LinkwiseError, match="LINKWISE_OFFLINE"):
        new_client(10)
