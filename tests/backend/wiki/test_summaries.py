import os
import socket
import threading
import time
from urllib.parse import unquote

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from linkwise import LinkwiseError
from linkwise.wiki import summaries as module
from linkwise.wiki.summaries import BusyError, Summaries, UnavailableError, address_of, summary_url


@pytest.fixture
def make_summaries(wikipedia, monkeypatch):
    monkeypatch.setattr(wikipedia, "replies", {})
    monkeypatch.setenv("LINKWISE_PICTURE_HOSTS", wikipedia.url)
    monkeypatch.setenv("LINKWISE_OFFLINE", "0")
    wikipedia.forget()
    monkeypatch.setenv("LINKWISE_CONTACT", "reader@example.org")

    class ByTitle(Summaries):
        def of(self, title):
            address = address_of(wikipedia.url + wikipedia.SUMMARIES, title)
            return address and self.summary(address)

    return ByTitle


@pytest.fixture
def summaries(make_summaries):
    return make_summaries()


def asked(wikipedia):
    return [request.path.removeprefix(wikipedia.SUMMARIES) for request in wikipedia.requests]


def other_host(wikipedia):
    """The stand-in under another name, so that a request that should not be made is seen."""
    return wikipedia.url.replace("127.0.0.1", "localhost")


@pytest.mark.parametrize(
    ("article_url", "host"),
    [
        ("https://en.wikipedia.org/wiki/", "en.wikipedia.org"),
        ("http://zh-yue.wikipedia.org/wiki/", "zh-yue.wikipedia.org"),
        ("https://el.wikivoyage.org/wiki/", "el.wikivoyage.org"),
        ("https://wiki.company.example/wiki/", None),
        ("https://en.wikipedia.org.example/wiki/", None),
        ("http://localhost/en.wikipedia.org/", None),
        ("https://en.wikipedia.org@wiki.example/", None),
        ("https://en.wikipedia.org:8080/wiki/", None),
        ("https://wiki.example\\.wikipedia.org/", None),
    ],
)
def test_only_wikimedias_wikis_are_asked(monkeypatch, article_url, host):
    monkeypatch.delenv("LINKWISE_OFFLINE")
    assert summary_url(article_url) == (host and f"https://{host}/api/rest_v1/page/summary/")


def test_a_private_wiki_is_not_asked_for_at_wikipedia_even_by_setting(monkeypatch):
    monkeypatch.setenv("LINKWISE_OFFLINE", "0")
    monkeypatch.setenv("LINKWISE_SUMMARY_URL", "https://en.wikipedia.org/api/rest_v1/page/summary/")
    assert summary_url("https://wiki.company.example/wiki/") is None


def test_offline_wins_over_an_address(monkeypatch):
    monkeypatch.setenv("LINKWISE_SUMMARY_URL", "http://127.0.0.1/summary/")
    assert summary_url("https://en.wikipedia.org/wiki/") is None
    monkeypatch.setenv("LINKWISE_OFFLINE", "0")
    assert summary_url("https://wiki.company.example/") == "http://127.0.0.1/summary/"
    monkeypatch.setenv("LINKWISE_OFFLINE", "please")
    with pytest.raises(LinkwiseError, match="LINKWISE_OFFLINE must be 0 or 1"):
        summary_url("https://en.wikipedia.org/wiki/")


def test_real_replies_are_understood(make_summaries, wikipedia, shared_material, monkeypatch):
    monkeypatch.delenv("LINKWISE_PICTURE_HOSTS")
    for kind in ("standard", "disambiguation"):
        body = (shared_material / "dump-formats" / f"rest-summary-{kind}.json").read_bytes()
        wikipedia.replies[wikipedia.summary_path(kind)] = (200, {}, body)
    summaries = make_summaries()
    standard = summaries.of("standard")
    assert standard.extract.startswith("The 17th Battalion")
    assert standard.description == "Australian Army infantry battalion"
    assert (standard.thumbnail.width, standard.thumbnail.height) == (330, 201)
    assert summaries.of("disambiguation").thumbnail is None


def test_summaries_and_pictures_are_fetched_once(summaries, wikipedia):
    for _ in range(2):
        summary = summaries.of("AC/DC live?")
        assert summary.extract == wikipedia.extract("AC/DC live?")
        assert summaries.picture(summary.thumbnail.source).data == wikipedia.picture
    assert asked(wikipedia) == ["AC%2FDC_live%3F", "/picture.png"]


def test_the_cache_is_bounded(make_summaries, wikipedia, monkeypatch):
    monkeypatch.setattr(module, "CACHED_SUMMARIES", 2)
    summaries = make_summaries()
    for title in "ABCCA":
        summaries.of(title)
    assert asked(wikipedia) == list("ABCA")


def test_it_names_itself_and_keeps_no_cookie(summaries, wikipedia):
    body = wikipedia.summary("A")[2]
    wikipedia.replies[wikipedia.summary_path("A")] = (200, {"Set-Cookie": "id=1; Path=/"}, body)
    summaries.of("A")
    summaries.of("B")
    headers = wikipedia.requests[-1].headers
    assert headers["User-Agent"].startswith("Linkwise/")
    assert "Cookie" not in headers


@settings(derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.text("a./\\?#%@: \r\n\0é", min_size=1))
@example("..")
@example("../../../../w/api.php")
@example("%2e%2e")
def test_a_title_cannot_steer_the_request(summaries, wikipedia, title):
    wikipedia.forget()
    summaries.summary.cache_clear()
    if summaries.of(title) is None:
        assert {".", ".."} & set(title.split("/")) and not wikipedia.requests
    else:
        [segment] = asked(wikipedia)
        assert not set(segment) & set("/\\?#")
        assert unquote(segment) == title.replace(" ", "_")


def test_redirects_are_followed_on_the_same_host_only(summaries, wikipedia):
    locations = {"USA": "United_States", "Loop": "Loop", "Away": f"{other_host(wikipedia)}/away"}
    for title, location in locations.items():
        wikipedia.replies[wikipedia.summary_path(title)] = (302, {"Location": location}, b"")
    assert summaries.of("USA").extract == wikipedia.extract("United States")
    for title in ("Loop", "Away"):
        with pytest.raises(UnavailableError):
            summaries.of(title)
    assert "/away" not in asked(wikipedia)


def test_a_picture_on_another_host_is_left_out(summaries, wikipedia):
    source = f"{other_host(wikipedia)}/picture.png"
    thumbnail = {"source": source, "width": 1, "height": 1}
    wikipedia.replies[wikipedia.summary_path("A")] = wikipedia.summary("A", thumbnail=thumbnail)
    assert summaries.of("A").thumbnail is None
    with pytest.raises(UnavailableError):
        summaries.picture(source)
    assert asked(wikipedia) == ["A"]


@pytest.mark.parametrize(
    ("media_type", "size"),
    [("image/svg+xml", 1), ("text/html", 1), ("image/png", module.MAX_REPLY_BYTES + 1)],
)
def test_only_small_plain_pictures_pass(summaries, wikipedia, media_type, size):
    wikipedia.replies["/picture.png"] = (200, {"Content-Type": media_type}, b"x" * size)
    with pytest.raises(UnavailableError):
        summaries.picture(f"{wikipedia.url}/picture.png")


@pytest.mark.parametrize(
    "failure",
    [
        (503, {}, b""),
        (200, {}, b"<html>Sign in to this network</html>"),
        (200, {}, b'{"error": "none"}'),
        (200, {"Content-Length": 99}, b"{"),
        (200, {}, b'{"extract": "%b"}' % (b"A" * module.MAX_SUMMARY_CHARACTERS)),
        lambda: time.sleep(1) or (200, {}, b'{"extract": "A"}'),
    ],
    ids=["down", "portal", "other JSON", "cut off", "huge", "slow"],
)
def test_a_failure_is_not_kept(make_summaries, wikipedia, monkeypatch, failure):
    monkeypatch.setattr(module, "TIMEOUT_SECONDS", 0.5)
    summaries = make_summaries()
    wikipedia.replies[wikipedia.summary_path("A")] = failure
    with pytest.raises(UnavailableError):
        summaries.of("A")
    wikipedia.replies.clear()
    assert summaries.of("A").extract == wikipedia.extract("A")


def test_a_missing_article_is_soon_asked_for_again(make_summaries, wikipedia, monkeypatch):
    clock, later = time.monotonic, 0
    monkeypatch.setattr(time, "monotonic", lambda: clock() + later)
    summaries = make_summaries()
    wikipedia.replies[wikipedia.summary_path("A")] = (404, {}, b"")
    for later in (0, 1, module.CACHE_SECONDS_IF_MISSING + 1):  # noqa: B007
        assert summaries.of("A") is None and summaries.of("B")
    assert asked(wikipedia) == list("ABA")


def test_it_pauses_for_as_long_as_a_429_asks(summaries, wikipedia, monkeypatch):
    wikipedia.replies[wikipedia.summary_path("A")] = (429, {"Retry-After": "60"}, b"")
    for title in "AB":
        with pytest.raises(BusyError) as busy:
            summaries.of(title)
        assert 50 < busy.value.seconds <= 60
    assert asked(wikipedia) == ["A"]
    clock = time.monotonic
    monkeypatch.setattr(time, "monotonic", lambda: clock() + 61)
    assert summaries.of("B").extract == wikipedia.extract("B")


@pytest.mark.parametrize("scheme", ["socks5", "socks5h", "socks", "socks4"])
def test_a_proxy_that_fails_is_not_bypassed(make_summaries, wikipedia, monkeypatch, scheme):
    for name in list(os.environ):
        if name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)
    with socket.create_server(("127.0.0.1", 0)) as proxy:
        monkeypatch.setenv("ALL_PROXY", f"{scheme}://127.0.0.1:{proxy.getsockname()[1]}")
        summaries = make_summaries()
        if scheme.startswith("socks5"):
            threading.Thread(target=lambda: proxy.accept()[0].close()).start()
        with pytest.raises(UnavailableError):
            summaries.of("A")
    assert wikipedia.requests == []
