"""What the reader has chosen lasts, and links come and go with the backend and the extension."""

import pytest
from playwright.sync_api import expect

from .harness.chromium import EXTENSION, LINKS, launch, script, wait_for
from .harness.stories import (
    AGENCY,
    CLOSING,
    PRESIDENT,
    SEQUEL,
    SEQUEL_TOPIC,
    STORY,
    TOPICS,
    article,
    paragraphs,
)

FATHER = "Barack Obama Sr."
LATER = "Staff were glad that Obama had spoken, and said so in a letter on Friday."
REDRAW = "html => story.innerHTML = html"


@pytest.fixture
def corrected(visit, backend):
    """A story in which the reader has said that the president's name means his father."""
    father = {"title": FATHER, "url": "https://en.wikipedia.org/wiki/Barack_Obama_Sr."}
    backend.edits["senses"] = lambda reply: {"senses": [reply["senses"][0] | father]}
    tab = visit(article(paragraphs(*STORY, LATER))).wait_for_topics(*TOPICS)
    tab.link(PRESIDENT).click()
    tab.popup().press("Wrong article")
    tab.popup("senses").card.wait_for_selector(".senses button").click()
    tab.wait_for_topics(FATHER, absent=[PRESIDENT])
    tab.page.keyboard.press("Escape")
    return tab


def test_a_correction_outlasts_a_redraw_and_covers_the_surname(corrected):
    reworded = CLOSING.replace("welcomed", "praised")
    corrected.page.evaluate(REDRAW, paragraphs(SEQUEL, *STORY[:2], reworded, LATER))
    corrected.wait_for_topics(SEQUEL_TOPIC, FATHER, absent=[PRESIDENT])
    corrected.point_at("Obama", corrected.page.locator("p").last)
    assert corrected.popup().text("h2") == FATHER


def test_a_correction_outlasts_a_density_that_would_drop_its_link(browser, corrected, backend):
    backend.edits["annotate"] = lambda reply: {
        "links": [link for link in reply["links"] if link["title"] == AGENCY]
    }
    browser.change(density="fewer")
    browser.until(lambda: set(corrected.status()["topics"]) - {AGENCY} == {FATHER})


def test_muting_a_corrected_link_does_not_bring_back_the_rejected_sense(corrected):
    corrected.link(FATHER).click()
    corrected.popup().press("I know this")
    corrected.wait_for_topics(absent=[FATHER])
    corrected.page.evaluate(REDRAW, paragraphs(SEQUEL, *STORY, LATER))
    corrected.wait_for_topics(SEQUEL_TOPIC)
    assert {FATHER, PRESIDENT}.isdisjoint(corrected.status()["topics"])


def test_in_an_app_a_correction_belongs_to_its_own_story(corrected):
    corrected.page.evaluate(
        """(next) => {
            const main = document.querySelector("main"), first = main.innerHTML;
            onpopstate = () => main.innerHTML = first;
            history.pushState(null, "", "/next");
            main.innerHTML = next;
        }""",
        f"<article><h1>Talks end</h1>{paragraphs(SEQUEL, CLOSING)}</article>",
    )
    corrected.wait_for_topics(SEQUEL_TOPIC, PRESIDENT, absent=[FATHER])
    corrected.page.go_back()
    corrected.wait_for_topics(AGENCY, FATHER, absent=[PRESIDENT])


@pytest.mark.parametrize("is_last_link", [False, True])
def test_tab_carries_on_from_a_link_that_was_muted_by_keyboard(visit, backend, is_last_link):
    kept = {PRESIDENT} if is_last_link else {AGENCY, PRESIDENT}
    backend.edits["annotate"] = lambda reply: {
        "links": [link for link in reply["links"] if link["title"] in kept]
    }
    content = f"<input id=before>{paragraphs()}<input id=after><input>"
    tab = visit(article(content)).wait_for_topics(PRESIDENT)
    press = tab.page.keyboard.press
    tab.link(PRESIDENT).press("Enter")
    tab.popup().card.wait_for_selector(":text-is('I know this')").press("Enter")
    tab.wait_for_topics(absent=[PRESIDENT])
    tab.popup("removed")
    press("Escape")
    press("Tab")
    expect(tab.page.locator("#after")).to_be_focused()


@pytest.mark.parametrize("event", ["focus", "visibilitychange"])
def test_returning_to_the_tab_tries_again_after_a_503(visit, backend, event):
    backend.refusals["annotate"] = 503, {}
    tab = visit()
    assert tab.settled() == "backendFailed"
    del backend.refusals["annotate"]
    # A headless tab is never left.
    tab.page.evaluate("type => document.dispatchEvent(new Event(type, { bubbles: true }))", event)
    tab.wait_for_topics(*TOPICS)


def test_links_go_when_chromium_reloads_the_extension(playwright, sites, backend):
    with launch(playwright) as browser:
        browser.store(backend=backend.url)
        tab = browser.visit(sites.publish(article())).wait_for_topics(*TOPICS)
        tab.wait_for_count_on_badge()
        with browser.worker.expect_event("close"):
            browser.worker.evaluate("setTimeout(() => chrome.runtime.reload())")
        browser.until(lambda: tab.page.mouse.move(5, 5, steps=2) or not tab.highlights())
        expect(tab.page.locator(LINKS)).to_have_count(0)
        assert tab.page.evaluate("document.adoptedStyleSheets.length") == 0
        assert browser.errors == []


def test_links_are_drawn_afresh_when_firefox_reloads_the_extension(firefox, sites):
    firefox.open(sites.publish(article()))
    firefox.link(PRESIDENT)
    marked = firefox.run(script("highlights.js"), "linkwise")
    firefox.run("() => document.querySelector('linkwise-links').id = 'old'")
    firefox.call("Addon:Install", path=str(EXTENSION), temporary=True)
    wait_for(lambda: firefox.run("() => !document.querySelector('#old')"))
    firefox.click_link(PRESIDENT)
    assert firefox.get(firefox.in_popup("h2")) == PRESIDENT
    assert firefox.run(script("highlights.js"), "linkwise") == marked
    assert firefox.run("() => document.adoptedStyleSheets.length") == 1
