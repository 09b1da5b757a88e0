"""Who is asked for a popup's summary, and what the popup says when there is none."""

import threading
import time
from contextlib import ExitStack

import pytest

from linkwise.web.access import Access
from linkwise.web.app import create_app
from linkwise.web.linkers import Linkers

from .harness.chromium import POPUP_DELAY_MS
from .harness.popups import popup_violations
from .harness.servers import serve_app
from .harness.stories import TELESCOPE, article, paragraphs
from .harness.wikis import HEBREW, JAPANESE, Wiki


class Wikipedia(Wiki):
    article_url = "https://ja.wikipedia.org/wiki/"


STORED = Wikipedia(**vars(JAPANESE))


@pytest.fixture
def wikipedia(wikipedia, running_browser):
    """One for each test, so that no late request or remembered reply of another test counts."""
    with type(wikipedia)() as own:
        threading.Thread(target=own.serve_forever, args=[0.02], daemon=True).start()
        yield own
        own.shutdown()
    running_browser.worker.evaluate("wikipediaRestsUntil = 0")


@pytest.fixture
def serve(wikipedia, monkeypatch):
    """Starts a backend with this linker, and gives its address."""

    def start(linker, **settings):
        for name, value in (wikipedia.settings | settings).items():
            monkeypatch.setenv(name, value)
        return servers.enter_context(serve_app(create_app(Linkers([linker]), Access())))

    with ExitStack() as servers:
        yield start


@pytest.fixture
def backend_url(serve, starter):
    return serve(starter)


def asked(wikipedia):
    return [request.path for request in wikipedia.requests]


def assert_asked_by_a_nameless_browser(wikipedia, title):
    assert asked(wikipedia) == [wikipedia.summary_path(title), "/picture.png"]
    assert wikipedia.requests[0].headers["Api-User-Agent"].startswith("Linkwise/")
    for _, headers in wikipedia.requests:
        assert headers["User-Agent"].startswith("Mozilla/")
        assert [headers[name] for name in ("Cookie", "Referer", "Origin")] == [None] * 3


def test_the_browser_asks_wikipedia_only_about_the_popup_that_is_opened(browser, story, wikipedia):
    browser.context.add_cookies([{"name": "id", "value": "secret", "url": wikipedia.url}])
    assert asked(wikipedia) == []
    story.link(TELESCOPE).click()
    story.popup().card.wait_for_selector("canvas.painted")
    browser.context.clear_cookies()
    assert_asked_by_a_nameless_browser(wikipedia, TELESCOPE)


def test_more_popups_load_than_a_nameless_program_may_ask_for(story, wikipedia):
    wikipedia.limits["contact"] = wikipedia.limits["anonymous"]
    titles = [f"Topic {number}" for number in range(3 * wikipedia.limits["anonymous"])]
    extracts = story.in_content_script(
        f"""Promise.all({titles}.map(async (title) =>
            (await askBackground("summary", {{ wiki: "enwiki", title }})).extract))"""
    )
    assert extracts == [wikipedia.extract(title) for title in titles]


def test_past_wikipedias_limit_the_popup_waits_as_told_and_tries_again(story, wikipedia):
    wikipedia.limits["browser"], wikipedia.window = 0, 1
    started = time.monotonic()
    story.link(TELESCOPE).click()
    remark = story.popup("no-summary").text(".remark")
    assert "too many requests" in remark and "try again by itself" in remark
    wikipedia.limits["browser"] = 200
    assert story.popup().text(".extract") == wikipedia.extract(TELESCOPE)
    assert 1 <= wikipedia.refused <= (time.monotonic() - started) / wikipedia.window


def test_a_closed_popup_does_not_try_again(story, wikipedia, backend):
    backend.edits["summary"] = lambda reply: (
        reply | {"upstream": None, "reason": "busy", "retry_after": 1}
    )
    story.link(TELESCOPE).click()
    story.popup("no-summary").press("Close")
    story.page.wait_for_timeout(POPUP_DELAY_MS)
    tries = len(backend.called("summary"))
    story.page.wait_for_timeout(1200)
    assert len(backend.called("summary")) == tries


@pytest.mark.parametrize(
    ("reply", "state", "words"),
    [
        ((404, {}, b"{}"), "missing", "no article with this title"),
        ((503, {}, b""), "no-summary", "can’t be reached"),
        ((200, {}, b"<html>Sign in to this network"), "no-summary", "can’t be reached"),
        ((200, {}, b'{"extract": ""}'), "no-summary", "has no summary"),
    ],
)
def test_without_a_summary_it_says_why(story, wikipedia, reply, state, words):
    wikipedia.replies[wikipedia.summary_path(TELESCOPE)] = reply
    story.link(TELESCOPE).click()
    assert words in story.popup(state).text(".remark")
    assert popup_violations(story) == []


def test_a_redirect_is_followed_and_a_picture_from_elsewhere_is_not_fetched(
    story, wikipedia, sites
):
    elsewhere = {"source": f"{sites.url}/picture.png", "width": 320, "height": 200}
    wikipedia.replies = {
        wikipedia.summary_path(TELESCOPE): (302, {"Location": "Renamed"}, b""),
        wikipedia.summary_path("Renamed"): wikipedia.summary("Renamed", thumbnail=elsewhere),
    }
    story.link(TELESCOPE).click()
    popup = story.popup()
    assert popup.text(".extract") == wikipedia.extract("Renamed")
    assert popup.card.query_selector("canvas") is None


def test_a_summary_is_shown_as_text(story, wikipedia):
    markup = "<img src=x onerror=alert(1)><b>bold</b>"
    reply = wikipedia.summary(TELESCOPE, extract=markup, description=markup)
    wikipedia.replies[wikipedia.summary_path(TELESCOPE)] = reply
    story.link(TELESCOPE).click()
    popup = story.popup()
    assert popup.text(".extract") == popup.text(".description") == markup
    assert popup.card.query_selector("img, b") is None


def test_an_offline_backend_keeps_the_browser_offline_too(
    browser, starter, serve, visit, wikipedia
):
    browser.change(backend=serve(starter, LINKWISE_OFFLINE="1"))
    tab = visit()
    tab.link(TELESCOPE).click()
    popup = tab.popup("no-summary")
    assert "set to work offline" in popup.text(".remark")
    assert popup.text(".facts")
    assert asked(wikipedia) == []


def test_nobody_is_asked_about_a_private_wiki(browser, serve, visit, tmp_path, monkeypatch):
    linker = HEBREW.build(tmp_path)
    monkeypatch.setattr(type(linker.knowledge), "first_paragraph", lambda *_: None)
    browser.change(backend=serve(linker, LINKWISE_SUMMARY_URL=""), showsPictures=True)
    tab = visit(article(paragraphs(*HEBREW.story())))
    tab.link(HEBREW.topics[0]).click()
    assert "only on Wikimedia’s wikis" in tab.popup("no-summary").text(".remark")


def test_a_stored_paragraph_has_a_picture_only_if_the_reader_switches_them_on(
    browser, serve, visit, wikipedia, tmp_path
):
    browser.change(backend=serve(STORED.build(tmp_path)))
    tab, title = visit(article(paragraphs(*STORED.story()))), STORED.topics[0]
    tab.link(title).click()
    paragraph = tab.popup().text(".extract")
    assert asked(wikipedia) == []
    tab.popup().press("Close")

    browser.open_own("options").get_by_label("Pictures with stored summaries").check()
    browser.until(lambda: browser.settings()["showsPictures"])
    tab.link(title).click()
    tab.popup().card.wait_for_selector("canvas.painted")
    assert tab.popup().text(".extract") == paragraph != wikipedia.extract(title)
    assert_asked_by_a_nameless_browser(wikipedia, title)


def test_the_backend_asks_a_host_that_the_extension_has_no_permission_for(
    story, backend, wikipedia
):
    sister = {"summary_url": f"http://sister.test:{wikipedia.server_port}/", "picture_hosts": []}
    backend.edits["summary"] = lambda reply: reply | {"upstream": reply["upstream"] and sister}
    story.link(TELESCOPE).click()
    story.popup().card.wait_for_selector("canvas.painted")
    assert not any("Mozilla" in headers["User-Agent"] for _, headers in wikipedia.requests)


def test_a_backend_on_another_machine_asks_for_the_browser(browser, backend, visit, wikipedia):
    elsewhere = {"summary_url": f"{wikipedia.url}/elsewhere", "picture_hosts": []}
    backend.edits["summary"] = lambda reply: reply | {"upstream": elsewhere}
    browser.change(backend=f"http://backend.test:{backend.server_port}")
    browser.change(sites={"news.test": True})
    tab = visit()
    tab.link(TELESCOPE).click()
    tab.popup().card.wait_for_selector("canvas.painted")
    assert backend.called("picture")
    assert not any("Api-User-Agent" in headers for _, headers in wikipedia.requests)
