import threading

import pytest
from playwright.sync_api import expect

from .harness.chromium import LINKS, PATIENCE, POPUP_DELAY_MS
from .harness.popups import IS_IN_VIEW, move_link, popup_violations
from .harness.stories import AGENCY, PRESIDENT, TOPICS, article, document, paragraphs

IS_UNCOVERED = """element => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.getRootNode().elementFromPoint(x + width / 2, y + height / 2) === element;
}"""
LINES_IN_VIEW = """card => {
    const [text, base] = [".extract", ".base"].map((part) => card.querySelector(part));
    const [box, end] = [text.getBoundingClientRect(), base.getBoundingClientRect().top];
    return (Math.min(box.bottom, end) - box.top) / parseFloat(getComputedStyle(text).lineHeight);
}"""


def test_hover_opens_it_whole_and_leaving_closes_it(story, wikipedia):
    story.link(PRESIDENT).hover()
    popup = story.popup()
    assert popup.text(".description") == "Topic of an encyclopedia"
    assert popup.text(".extract") == wikipedia.extract(PRESIDENT)
    assert "Wikipedia" in popup.text(".credit")
    popup.card.hover()
    story.page.wait_for_timeout(POPUP_DELAY_MS)
    assert popup.card.is_visible()
    story.page.mouse.move(1, 1)
    story.wait_for_no_popup()


def test_the_keyboard_opens_enters_and_leaves_it(story):
    press, first = story.page.keyboard.press, story.page.locator(LINKS).first
    press("Tab")
    popup = story.popup()
    expect(first).to_be_focused()
    expect(first).to_have_attribute("aria-expanded", "true")
    press("Enter")
    assert popup.focused() == "dialog"
    for label in ["Close", "Open in Wikipedia", "I know this", "Wrong article", "Close"]:
        press("Tab")
        assert popup.focused() == label
    press("Escape")
    story.wait_for_no_popup()
    expect(first).to_be_focused()
    story.page.wait_for_timeout(POPUP_DELAY_MS)
    expect(story.page.locator("linkwise-popup")).to_have_count(0)


def test_a_tap_opens_it_and_a_tap_elsewhere_closes_it(browser, story):
    debugger = browser.context.new_cdp_session(story.page)

    def tap(x, y):
        for kind, points in [("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])]:
            debugger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    box = story.link(PRESIDENT).bounding_box()
    tap(box["x"] + 9, box["y"] + 9)
    assert story.popup().text("h2") == PRESIDENT
    tap(5, 5)
    story.wait_for_no_popup()


def test_a_late_summary_shows_loading_and_never_replaces_a_newer_one(story, backend):
    may_reply = threading.Event()
    backend.edits["summary"] = lambda reply: (
        (reply["title"] != PRESIDENT or may_reply.wait(PATIENCE)) and reply
    )
    story.link(PRESIDENT).click()
    assert story.popup("loading").text("h2") == PRESIDENT
    assert popup_violations(story) == []
    story.link(AGENCY).click()
    popup = story.popup()
    may_reply.set()
    story.page.wait_for_timeout(300)
    assert AGENCY in popup.text(".extract")


def test_it_says_when_the_backend_has_stopped(story, backend):
    backend.is_down = True
    story.link(PRESIDENT).click()
    assert "linkwise serve" in story.popup("unreachable").text()


def test_it_follows_light_and_dark_and_is_accessible_in_both(story):
    story.link(PRESIDENT).click()
    card = story.popup().card
    papers = set()
    for scheme in ("light", "dark"):
        story.page.emulate_media(color_scheme=scheme)
        papers.add(card.evaluate("card => getComputedStyle(card).backgroundColor"))
        assert popup_violations(story) == []
    assert len(papers) == 2


def test_the_pages_styles_and_policy_do_not_reach_it(story, visit):
    def appearance(tab):
        tab.link(PRESIDENT).click()
        card = tab.popup().card
        card.wait_for_selector("canvas.painted")
        return card.evaluate("""card => {
            const { font, color, letterSpacing } = getComputedStyle(card.querySelector("h2"));
            const { width, height } = card.getBoundingClientRect();
            const pixel = card.querySelector("canvas").getContext("2d").getImageData(5, 5, 1, 1);
            return [font, color, letterSpacing, width, height, ...pixel.data];
        }""")

    plain = appearance(story)
    style = """<style>* { color: red !important; letter-spacing: 2px !important }
        html { font-size: 40px; zoom: 1.25; transform: scale(1) }
        html > :not(body), div[popover] { display: none !important }</style>"""
    policy = {"Content-Security-Policy": "default-src 'none'; require-trusted-types-for 'script'"}
    assert appearance(visit(article(head=style))) == pytest.approx(plain, abs=2)
    assert appearance(visit(headers=policy)) == plain


@pytest.mark.parametrize(
    ("width", "height", "zoom"), [(1100, 800, 1), (320, 400, 1), (900, 600, 2)]
)
def test_it_stays_in_the_window_at_every_corner(browser, story, width, height, zoom):
    story.page.set_viewport_size({"width": width, "height": height})
    browser.worker.evaluate("([id, zoom]) => chrome.tabs.setZoom(id, zoom)", [story.id, zoom])
    browser.until(lambda: story.page.evaluate("innerWidth") == width / zoom)
    for corner in [(0, 0), (1, 0), (1, 1), (0, 1)]:
        move_link(story, PRESIDENT, *corner)
        story.link(PRESIDENT).press("Enter")
        assert story.popup().card.evaluate(IS_IN_VIEW), corner
        story.page.keyboard.press("Escape")
    browser.worker.evaluate("id => chrome.tabs.setZoom(id, 0)", story.id)


def test_a_low_window_leaves_room_for_the_summary_and_for_undo(story, backend):
    def is_shown(selector):
        return popup.card.wait_for_selector(selector).evaluate(IS_UNCOVERED)

    long = {"extract": "This sentence is one of many in a long first paragraph. " * 9}
    backend.edits["summary"] = lambda reply: (
        reply | long | {"upstream": None, "picture": {"width": 320, "height": 200}}
    )
    backend.edits["senses"] = lambda reply: (
        reply | {"senses": [reply["senses"][0] | {"title": "Namesake"}]}
    )
    story.page.set_viewport_size({"width": 1366, "height": 650})
    move_link(story, PRESIDENT, 0.3, 0.5)
    story.link(PRESIDENT).click()
    popup = story.popup()
    popup.card.wait_for_selector("canvas.painted")
    assert popup.card.evaluate(LINES_IN_VIEW) >= 6
    popup.press("Wrong article")
    popup.card.wait_for_selector(".senses button").click()
    assert is_shown(".notice button") and is_shown(".footer a")


def test_it_stays_in_view_under_pinch_zoom(browser, story):
    story.link(AGENCY).click()
    card = story.popup().card
    debugger = browser.context.new_cdp_session(story.page)
    debugger.send("Emulation.setPageScaleFactor", {"pageScaleFactor": 3})
    browser.until(lambda: story.page.evaluate("visualViewport.scale") == 3)
    browser.until(lambda: card.evaluate(IS_IN_VIEW))


def test_it_works_in_a_modal_dialog(visit):
    opener = "<script>document.querySelector('dialog').showModal()</script>"
    tab = visit(document(f"<dialog>{paragraphs()}</dialog>{opener}")).wait_for_topics(*TOPICS)
    tab.link(PRESIDENT).click()
    tab.popup().press("Close")
    tab.wait_for_no_popup()
    expect(tab.page.locator("dialog")).to_be_visible()


def test_it_closes_when_the_page_removes_its_link(story):
    story.link(PRESIDENT).click()
    story.popup()
    story.page.evaluate("story.lastChild.remove()")
    story.wait_for_no_popup()
