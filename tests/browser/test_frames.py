"""A story in a frame gets links if the frame fills the column of a page that may be linked."""

import pytest
from playwright.sync_api import expect

from .harness.chromium import LINKS, wait_for
from .harness.stories import (
    PRESIDENT,
    SEQUEL,
    SEQUEL_TOPIC,
    STORY,
    TOPICS,
    article,
    document,
    paragraphs,
)

FRAME = "<iframe src='{}' style='width: 100%; height: 2000px; border: 0'></iframe>"
FRAMED = document(paragraphs(), head="<meta name=robots content=noindex>")


@pytest.fixture
def frame(sites):
    return FRAME.format(sites.publish(FRAMED, host="live.test"))


def test_a_story_in_a_frame_counts_as_the_pages_own(browser, visit, frame):
    tab = visit(article(frame)).wait_for_topics(*TOPICS)
    assert tab.settled() == "linked"
    tab.wait_for_count_on_badge()
    assert tab.ask("story")["text"] == "\n\n".join(STORY)

    browser.change(sites={"news.test": False})
    expect(tab.page.frame_locator("iframe").locator(LINKS)).to_have_count(0)
    browser.change(sites={"news.test": True, "live.test": False})
    browser.until(lambda: tab.status()["state"] == "notArticle")
    browser.change(scope="chosen", sites={"live.test": None})
    tab.wait_for_topics(*TOPICS)
    tab.page.locator("iframe").evaluate("frame => frame.remove()")
    browser.until(lambda: tab.badge() == "")


def test_the_popup_of_a_tall_frame_stays_in_the_window(visit, sites):
    spaced = FRAMED + "<style>p { margin-bottom: 500px }</style>"
    frame = FRAME.format(sites.publish(spaced, host="live.test"))
    tab = visit(article(paragraphs(SEQUEL) + frame)).wait_for_topics(SEQUEL_TOPIC, *TOPICS)
    tab.page.evaluate("scrollTo(0, 300)")
    tab.ask("reveal", title=PRESIDENT, url="", text="")
    inside = tab.page.frame_locator("iframe")
    expect(inside.locator("p").last).to_be_in_viewport()
    assert inside.locator("p").last.bounding_box()["y"] > 600  # there is no room below
    # The frame's own window has room, but the reader would not see it.
    is_popup_above = """p => document.elementFromPoint(
        innerWidth / 2, p.getBoundingClientRect().top - 40).localName === "linkwise-popup" """
    tab.browser.until(lambda: inside.locator("p").last.evaluate(is_popup_above))


@pytest.mark.parametrize(
    ("page", "where"),
    [
        ("{}", {"host": "mail.office.test"}),
        ("<div id=comments>{}</div>", {}),
        ("<div style='width: 400px'>{}</div>", {}),
    ],
    ids=["in a mailbox", "of comments", "that is narrow"],
)
def test_nothing_is_sent_from_a_frame(browser, visit, backend, frame, page, where):
    browser.worker.evaluate("""() => {
        self.isAsked = false;
        chrome.runtime.onMessage.addListener(function note({ type }, { tab, frameId }) {
            if (type !== "admitFrame") return;
            chrome.runtime.onMessage.removeListener(note);
            self.isAsked = frameId;
        });
    }""")
    tab = visit(article(page.format(frame)), **where)
    frame_id = browser.until(lambda: browser.worker.evaluate("isAsked"))
    state = "async ([id, frame]) => (await askPage(id, 'status', {}, frame)).state"
    browser.until(lambda: browser.worker.evaluate(state, [tab.id, frame_id]) == "private")
    assert backend.sent_blocks() == []
    if where:
        tab.ask("retry", anyway=True)
        tab.wait_for_topics(*TOPICS)


def test_a_story_in_a_frame_in_firefox(firefox, sites, frame):
    firefox.open(sites.publish(article(frame)))
    firefox.call("WebDriver:SwitchToFrame", id=0)
    wait_for(lambda: PRESIDENT in firefox.linked_titles())
    firefox.click_link(PRESIDENT)
    assert firefox.get(firefox.in_popup("h2")) == PRESIDENT
    firefox.call("WebDriver:SwitchToFrame", id=None)
