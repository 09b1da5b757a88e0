"""The main path: a story gets links and popups, and can be left as it was."""

from contextlib import suppress

import pytest
from playwright.sync_api import Error, expect

from .harness.chromium import LINKS, launch
from .harness.stories import PRESIDENT, TOPICS, article

ARTICLE_URL = "https://en.wikipedia.org/wiki/Barack_Obama"


def test_story_links_popup_article_and_off(browser, story, wikipedia):
    def from_loopback(route):
        path = route.request.url.removeprefix("https://en.wikipedia.org")
        route.fulfill(response=route.fetch(url=wikipedia.url + path))

    url = story.page.url
    expect(story.link(PRESIDENT)).to_have_attribute("href", ARTICLE_URL)
    story.link(PRESIDENT).click()
    popup = story.popup()
    assert popup.text("h2") == PRESIDENT
    assert popup.text(".extract") == wikipedia.extract(PRESIDENT)
    popup.card.wait_for_selector("canvas.painted")
    browser.context.route("https://en.wikipedia.org/**", from_loopback)
    with browser.context.expect_page() as opened:
        popup.press("Open in Wikipedia")
    expect(opened.value).to_have_title("Wikipedia")
    browser.context.unroute_all()
    assert (opened.value.url, story.page.url) == (ARTICLE_URL, url)
    assert "Referer" not in wikipedia.requests[-1].headers

    story.toolbar().get_by_label("Links on news.test").click()
    expect(story.page.locator(LINKS)).to_have_count(0)
    story.page.reload()
    assert story.settled() == "off"


@pytest.mark.slow
def test_settings_and_token_outlast_a_restart(playwright, sites, backend, tmp_path):
    with launch(playwright, tmp_path) as browser:
        browser.change(backend=backend.url, sites={"news.test": False}, linksWellKnown=True)
        key = browser.worker.evaluate("feedbackKey()")
        browser.worker.evaluate("backend => saveToken(backend, 'secret')", backend.url)

    with launch(playwright, tmp_path) as restarted:
        assert restarted.worker.evaluate("feedbackKey()") == key
        restarted.open(sites.publish(article(), host="other.test")).wait_for_topics(*TOPICS)
        assert backend.called("annotate")[0].headers["Authorization"] == "Bearer secret"
        tab = restarted.open(sites.publish(article()))
        assert tab.settled() == "off"
        expect(tab.page.locator(LINKS)).to_have_count(0)


def test_off_leaves_the_very_same_nodes(browser, visit):
    snapshot = """() => {
        const walker = document.createTreeWalker(document), nodes = [];
        while (walker.nextNode()) nodes.push(walker.currentNode);
        window.first ??= nodes;
        return [document.documentElement.outerHTML, document.adoptedStyleSheets.length,
                CSS.highlights.size, nodes.map((node) => first.indexOf(node))];
    }"""
    browser.change(enabled=False)
    tab = visit()
    before = tab.page.evaluate(snapshot)
    browser.change(enabled=True)
    tab.link(PRESIDENT).click()
    tab.popup()
    browser.change(enabled=False)
    expect(tab.page.locator(LINKS)).to_have_count(0)
    assert tab.page.evaluate(snapshot) == before


@pytest.mark.parametrize("how", ["Ctrl-click", "middle click", "Ctrl+Enter"])
def test_the_article_opens_in_a_new_tab_as_from_any_link(browser, story, how):
    link, keyboard = story.link(PRESIDENT), story.page.keyboard
    with browser.context.expect_page() as opened:
        if how == "middle click":
            link.click("middle")
        else:
            keyboard.down("ControlOrMeta")
            link.click() if how == "Ctrl-click" else link.press("Enter")
            keyboard.up("ControlOrMeta")
    # The host does not resolve here, so only the tab's history tells where it went.
    debugger = browser.context.new_cdp_session(opened.value)

    def history():
        with suppress(Error):  # the tab has no page while it changes to the error page
            return debugger.send("Page.getNavigationHistory")

    browser.until(lambda: ARTICLE_URL in str(history()))
    expect(story.page.locator("linkwise-popup")).to_have_count(0)


def test_without_a_backend_the_page_is_untouched_until_it_is_started(browser, backend, visit):
    backend.is_down = True
    tab = visit()
    assert tab.settled() == "backendDown"
    assert "linkwise" not in tab.page.content()
    browser.until(lambda: tab.badge() == "!")
    toolbar = tab.toolbar()
    expect(toolbar.get_by_text("linkwise serve")).to_be_visible()

    backend.is_down = False
    toolbar.get_by_role("button", name="Try again").click()
    tab.wait_for_topics(*TOPICS)
    expect(toolbar.get_by_text("linkwise serve")).to_be_hidden()


def test_it_works_after_the_browser_has_stopped_the_idle_worker(browser, story):
    story.wait_for_count_on_badge()
    debugger, states = browser.context.new_cdp_session(story.page), []
    debugger.on("ServiceWorker.workerVersionUpdated", states.append)
    debugger.send("ServiceWorker.enable")
    debugger.send("ServiceWorker.stopAllWorkers")
    browser.until(lambda: "stopped" in str(states))
    debugger.detach()
    story.link(PRESIDENT).click()
    assert story.popup().text("h2") == PRESIDENT
