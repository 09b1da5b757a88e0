"""A backend that asks for a token, and limits its callers' rate."""

import pytest
from playwright.sync_api import expect

from linkwise.web.access import Access
from linkwise.web.app import create_app
from linkwise.web.linkers import Linkers

from .harness.servers import TOKEN, Relay, serve_app
from .harness.stories import PRESIDENT, TOPICS


@pytest.fixture(scope="module")
def backend_url(starter):
    with serve_app(create_app(Linkers([starter]), Access(token=TOKEN))) as url:
        yield url


@pytest.fixture
def with_token(browser, backend):
    browser.worker.evaluate("saved => saveToken(...saved)", [backend.url, TOKEN])
    yield
    browser.worker.evaluate("saveToken('', '')")


def test_a_page_waits_for_the_token_and_the_toolbar_leads_to_it(browser, backend, visit):
    tab = visit()
    assert tab.settled() == "backendLocked"
    browser.until(lambda: tab.badge() == "!")
    toolbar = tab.toolbar()
    expect(toolbar.get_by_role("status")).to_contain_text("needs a token")
    expect(toolbar.get_by_text("linkwise serve")).to_be_hidden()
    with browser.context.expect_page() as opened:
        toolbar.get_by_role("button", name="Enter the token").evaluate("button => button.click()")
    field, result = opened.value.get_by_label("Token"), opened.value.locator("#backend-result")
    expect(opened.value.get_by_label("Address")).to_have_value(backend.url)
    for typed, words in [
        ("κλειδί", "isn’t a token"),
        ("another-token", "needs a token"),
        (f" {TOKEN} ", "Saved. Connected"),
    ]:
        field.fill(typed)
        field.press("Enter")
        expect(result).to_contain_text(words)
    expect(field).to_have_value("")
    tab.page.evaluate("dispatchEvent(new Event('focus'))")  # headless tabs never lose it
    tab.wait_for_topics(*TOPICS)

    opened.value.get_by_role("button", name="Forget it").click()
    expect(result).to_contain_text("forgotten")
    tab.link(PRESIDENT).click()
    assert "token" in tab.popup("unreachable").text(".remark")


def test_the_token_goes_to_no_other_address(browser, backend, backend_url, with_token):
    options = browser.open_own("options")
    address, result = options.get_by_label("Address"), options.locator("#backend-result")
    expect(options.get_by_role("button", name="Forget it")).to_be_visible()
    with Relay(backend_url) as other:
        address.fill(other.url)
        expect(options.get_by_role("button", name="Forget it")).to_be_hidden()
        options.get_by_role("button", name="Test").click()
        expect(result).to_contain_text("needs a token")
        assert [call.headers["Authorization"] for call in other.calls] == [None]
    address.fill(backend.url)
    options.get_by_role("button", name="Save").click()
    expect(result).to_contain_text("Saved. Connected")


def test_a_content_script_cannot_get_the_token(browser, backend, with_token, story):
    assert backend.called("annotate")[0].headers["Authorization"] == f"Bearer {TOKEN}"
    stored = "Promise.all(['local', 'session', 'sync'].map((area) => chrome.storage[area].get()))"
    assert TOKEN not in str(browser.worker.evaluate(stored))
    assert story.in_content_script("indexedDB.databases()") == []
    ask = "chrome.runtime.sendMessage({{type: '{}', request: {{backend: 'localhost:1'}}}})"
    for request in ("saveBackend", "changeSettings", "hasToken"):
        assert story.in_content_script(ask.format(request) + ".catch(() => null)") is None
    assert story.in_content_script(ask.format("wikis"))["value"][0]["wiki"] == "enwiki"
    assert browser.settings()["backend"] == backend.url


def test_past_the_rate_limit_it_says_so_and_comes_back_by_itself(backend, with_token, visit):
    backend.refusals["annotate"] = backend.refusals["summary"] = 429, {"Retry-After": "1"}
    tab = visit()
    assert tab.settled() == "backendBusy"
    expect(tab.toolbar().get_by_role("status")).to_contain_text("too many requests")
    del backend.refusals["annotate"]
    tab.link(PRESIDENT).click()
    assert "try again by itself" in tab.popup("unreachable").text()
    del backend.refusals["summary"]
    tab.popup("no-summary")
