"""The page stays the publisher's, and its links can still be reached without a pointer."""

import base64
import re

from playwright.sync_api import expect

from .harness.accessibility import violations
from .harness.chromium import LINKS, POPUP_DELAY_MS, script, wait_for
from .harness.firefox import ALT, CONTROL, SHIFT, TAB
from .harness.stories import CLOSING, MIDDLE, OPENING, PRESIDENT, TOPICS, article, paragraphs

FIRST_NAME = PRESIDENT.split()[0]
FOCUSED = """() => {
    const element = document.activeElement.shadowRoot?.activeElement ?? document.activeElement;
    return element.dataset.linkwise ?? element.id;
}"""
WITH_OWN_STOPS = article(
    f"<a id=top href=/>Home</a><p>{OPENING}</p><button id=middle>Listen</button>"
    f"<button disabled>Save</button><a hidden href=/>Hidden</a><p>{MIDDLE}</p>"
    f"<p style='margin-top: 2000px'>{CLOSING}</p><input id=end aria-label=Email>"
)


def test_no_node_of_the_page_is_changed(browser, visit):
    observer = """<script>
        const changes = [];
        const observer = new MutationObserver((records) => changes.push(
            ...records.map(({ type, addedNodes }) => addedNodes[0]?.localName ?? type)));
        const all = { subtree: true, childList: true, characterData: true, attributes: true };
        addEventListener("DOMContentLoaded", () => observer.observe(document, all));
    </script>"""
    tab = visit(article(head=observer)).wait_for_topics(*TOPICS)
    tab.link(PRESIDENT).hover()
    tab.popup()
    assert tab.page.evaluate("changes") == ["linkwise-links", "linkwise-popup"]


def test_copying_gives_what_it_gives_without_linkwise(browser, story):
    def copy_all():
        story.page.keyboard.press("ControlOrMeta+a")
        story.page.keyboard.press("ControlOrMeta+c")
        story.page.evaluate("""() => {
            const editor = document.body.appendChild(document.createElement("textarea"));
            editor.onpaste = ({ clipboardData: data }) => {
                window.pasted = [data.getData("text/plain"), data.getData("text/html")];
            };
            editor.focus();
        }""")
        story.page.keyboard.press("ControlOrMeta+v")
        story.page.locator("textarea").evaluate("editor => editor.remove()")
        return story.page.evaluate("pasted")

    story.link(PRESIDENT).click()
    story.popup()
    linked = copy_all()
    browser.change(enabled=False)
    expect(story.page.locator(LINKS)).to_have_count(0)
    assert CLOSING in linked[0]
    assert linked == copy_all()


def test_a_printed_page_has_no_mark_and_no_link(browser, story):
    def printed():
        return re.sub(rb"Date \(.*?\)", b"", story.page.pdf())

    story.link(PRESIDENT).click()
    story.popup()
    linked = printed()
    assert PRESIDENT in story.highlights()
    browser.change(enabled=False)
    expect(story.page.locator(LINKS)).to_have_count(0)
    assert linked == printed()


def test_firefox_copies_and_prints_as_it_does_without_linkwise(firefox, sites):
    def copied_and_printed():
        firefox.press(CONTROL, "a")
        firefox.press(CONTROL, "c")
        with firefox.in_browser_window():
            text, html = firefox.run(script("firefox-clipboard.js"))
        # Select All takes Linkwise's two elements along, but empty.
        html = re.sub(r"<(linkwise-\w+)></\1>", "", html)
        pdf = base64.b64decode(firefox.call("WebDriver:Print", background=True))
        return text.strip(), html, re.findall(rb"(?s)stream(.*?)endstream", pdf)[0], b"/URI" in pdf

    firefox.open(sites.publish(article(), host="plain.test"))
    firefox.click_link(PRESIDENT)
    firefox.in_popup(".extract")
    linked = copied_and_printed()
    firefox.press_shortcut(ALT, SHIFT, "L")
    wait_for(lambda: firefox.linked_titles() == [])
    assert CLOSING in linked[0]
    assert linked == copied_and_printed()


def test_linked_words_are_selected_like_any_others(story):
    mouse, box = story.page.mouse, story.link(PRESIDENT).bounding_box()
    x, y = box["x"] + 1, box["y"] + 5
    mouse.dblclick(x + 9, y)
    assert story.page.evaluate("`${getSelection()}`") == FIRST_NAME
    mouse.click(1, 1)
    mouse.move(x, y)
    mouse.down()
    mouse.move(x + box["width"] - 2, y, steps=3)
    mouse.up()
    story.page.wait_for_timeout(POPUP_DELAY_MS)
    assert story.page.evaluate("`${getSelection()}`") == PRESIDENT
    expect(story.page.locator("linkwise-popup")).to_have_count(0)


def test_a_double_click_selects_a_linked_word_in_firefox(firefox, sites):
    firefox.open(sites.publish(article()))
    firefox.click_link(PRESIDENT, times=2)
    assert firefox.run("() => `${getSelection()}`.trim()") == FIRST_NAME


def test_screen_readers_get_a_list_of_the_links(story):
    links = story.page.get_by_role("navigation", name="Linkwise").get_by_role("link")
    assert [link.get_attribute("aria-label") for link in links.all()] == story.highlights()
    assert violations(story.page) == []
    story.link(PRESIDENT).press("Enter")
    assert story.popup().text("h2") == PRESIDENT


def assert_tab_order(titles, forward, back, focused):
    """The page's own stops and the links come in reading order, in both directions."""

    def after(press):
        press()
        return focused()

    visited = [after(forward) for _ in range(len(titles) + 3)]
    assert [stop for stop in visited if stop in titles] == titles
    landmarks = ["top", TOPICS[0], "middle", *TOPICS[1:], "end"]
    assert [stop for stop in visited if stop in landmarks] == landmarks
    assert [after(back) for _ in visited[1:]] == visited[-2::-1]


def test_tab_visits_the_links_between_the_pages_own_stops(visit):
    tab = visit(WITH_OWN_STOPS).wait_for_topics(*TOPICS)
    press = tab.page.keyboard.press
    assert_tab_order(
        tab.status()["topics"],
        lambda: press("Tab"),
        lambda: press("Shift+Tab"),
        lambda: tab.page.evaluate(FOCUSED),
    )
    tab.page.locator("p").last.click(position={"x": 2, "y": 5})
    tab.page.evaluate("scrollTo(0, 0)")
    press("Tab")
    assert tab.highlights("linkwise-focus") == [PRESIDENT]
    expect(tab.page.locator("p").last).to_be_in_viewport()
    assert tab.popup().text("h2") == PRESIDENT


def test_tab_visits_the_links_in_firefox(firefox, sites):
    firefox.open(sites.publish(WITH_OWN_STOPS))
    firefox.link(PRESIDENT)
    assert_tab_order(
        firefox.linked_titles(),
        lambda: firefox.press(TAB),
        lambda: firefox.press(SHIFT, TAB),
        lambda: firefox.run(FOCUSED),
    )
    firefox.press(TAB)
    wait_for(lambda: firefox.run(script("highlights.js"), "linkwise-focus"))
    firefox.in_popup("h2")


def test_tab_carries_on_to_the_link_after_a_frame(visit):
    frame = "<iframe height=40 srcdoc='<button>Play</button>'></iframe>"
    content = paragraphs(OPENING, MIDDLE) + frame + paragraphs(CLOSING) + "<input>"
    tab = visit(article(content)).wait_for_topics(*TOPICS)
    tab.page.frame_locator("iframe").get_by_role("button").click()
    tab.page.keyboard.press("Tab")
    expect(tab.link(PRESIDENT)).to_be_focused()
