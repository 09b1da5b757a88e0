"""Pages that change: new text gets links, and the page's own scripts keep working."""

import threading

import pytest
from playwright.sync_api import expect

from .harness.chromium import LINKS, PATIENCE, POPUP_DELAY_MS, script
from .harness.servers import Sites
from .harness.stories import (
    AGENCY,
    CLOSING,
    MIDDLE,
    OPENING,
    PRESIDENT,
    SEQUEL,
    SEQUEL_TOPIC,
    STORY,
    TOPICS,
    UPDATE,
    UPDATE_TOPIC,
    article,
    document,
    paragraphs,
)

INSERT = "([where, html]) => story.insertAdjacentHTML(where, html)"
LEADING = f"{PRESIDENT} welcomed the plan, and said that it would matter to students everywhere."


@pytest.mark.parametrize("is_declared", [True, False])
def test_only_a_declared_article_is_linked_before_the_rest_of_its_page_has_come(
    browser, backend, is_declared
):
    may_finish = threading.Event()

    class SlowSite(Sites):
        def reply(self, method, path, *rest):
            if path == "/slow.js":
                may_finish.wait(PATIENCE)
            return super().reply(method, path, *rest)

    head = "<meta property=og:type content=article>" * is_declared
    html = article(head=head) + "<script src=/slow.js></script><footer></footer>"
    with SlowSite() as site:
        tab = browser.open("about:blank")
        tab.page.goto(site.publish(html), wait_until="commit")
        if is_declared:
            browser.until(lambda: PRESIDENT in tab.highlights())
        else:
            expect(tab.page.locator("h1")).to_be_visible()
            tab.page.wait_for_timeout(POPUP_DELAY_MS)
            assert backend.calls == []
        may_finish.set()
        assert tab.settled() == "linked"
    expect(tab.page.locator("footer + linkwise-links:last-child")).to_be_attached()
    assert backend.sent_blocks() == STORY


def test_a_declared_article_with_no_element_of_its_own_is_linked_and_followed(visit, backend):
    head = "<meta property=og:type content=article>"
    tab = visit(document(f"<h1>A probe</h1><div id=story>{paragraphs()}</div>", head))
    assert tab.settled() == "linked"
    tab.page.evaluate(INSERT, ["beforeend", paragraphs(UPDATE)])
    tab.wait_for_topics(*TOPICS, UPDATE_TOPIC)
    assert [call.body["blocks"] for call in backend.called("annotate")] == [STORY, [UPDATE]]


def test_a_live_blog_gets_links_for_new_text_only(story, backend):
    story.link(PRESIDENT).evaluate("link => window.first = link")
    story.page.evaluate(INSERT, ["afterbegin", paragraphs(UPDATE, LEADING)])
    story.wait_for_topics(UPDATE_TOPIC)
    assert backend.sent_blocks() == [*STORY, UPDATE, LEADING]
    assert story.link(PRESIDENT).evaluate("link => link === first")


def test_infinite_scroll_links_the_next_story_too(story):
    content = paragraphs(SEQUEL, UPDATE)
    following = f"<section><article><h1>Talks end</h1><div>{content}</div></article></section>"
    story.page.locator("main").evaluate(
        "(main, html) => main.insertAdjacentHTML('beforeend', html)", following
    )
    story.wait_for_topics(SEQUEL_TOPIC, *TOPICS)


def test_in_page_navigation_back_and_forward(story):
    story.page.evaluate(
        """([first, second]) => {
            onpopstate = () => story.innerHTML = history.state ?? first;
            history.pushState(second, "", "/next");
            onpopstate();
        }""",
        [paragraphs(), paragraphs(SEQUEL, LEADING)],
    )
    for step in (story.page.go_back, story.page.go_forward):
        is_first = step == story.page.go_forward
        story.wait_for_topics(AGENCY if is_first else SEQUEL_TOPIC, PRESIDENT)
        topics = story.status()["topics"]
        assert (SEQUEL_TOPIC in topics) != is_first
        expect(story.page.locator(LINKS)).to_have_count(len(set(topics)))
        story.wait_for_count_on_badge()
        step()
    story.wait_for_topics(SEQUEL_TOPIC, absent=[AGENCY])


def test_a_page_from_the_history_cache_follows_what_changed_meanwhile(browser, story, sites):
    story.page.goto(sites.publish(article(), host="other.test"))
    browser.change(mute=[{"wiki": "enwiki", "title": PRESIDENT}])
    story.page.evaluate("setTimeout(() => history.back())")  # once this call has returned
    story.wait_for_topics(AGENCY, absent=[PRESIDENT])
    story.wait_for_count_on_badge()


def test_a_reply_for_text_that_has_changed_is_dropped(browser, backend, visit):
    has_changed = threading.Event()
    backend.edits["annotate"] = lambda reply: has_changed.wait(PATIENCE) and reply
    tab = visit()
    browser.until(backend.sent_blocks)
    tab.page.evaluate("text => story.lastChild.firstChild.data = text", UPDATE)
    has_changed.set()
    tab.wait_for_topics(AGENCY, UPDATE_TOPIC, absent=[PRESIDENT])
    assert tab.page.locator("p").all_text_contents() == [OPENING, MIDDLE, UPDATE]


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ("node.data = 'Gone.'", "Gone."),
        ("node.data += 'More.'", LEADING + "More."),
        ("node.data = 'Then ' + node.data", "Then " + LEADING),
        ("node.remove()", ""),
        ("p.append(document.createElement('br'), node)", LEADING),
        ("node.splitText(3)", LEADING),
        ("p.innerHTML += ' More.'", LEADING + " More."),
    ],
    ids=lambda value: value[:24],
)
def test_links_follow_a_script_that_holds_a_text_node(browser, visit, change, expected):
    holder = "<script>const p = story.lastChild, node = p.firstChild</script>"
    tab = visit(article(paragraphs(OPENING, MIDDLE, LEADING), after=holder))
    tab.wait_for_topics(PRESIDENT)
    before_next_frame = f"""async () => {{
        const highlights = {script("highlights.js")}
        {change};
        await null;
        return [p.textContent, highlights("linkwise")];
    }}"""
    text, marked = tab.page.evaluate(before_next_frame)
    assert text == expected
    assert all(words in f"{OPENING} {MIDDLE} {PRESIDENT}" for words in marked)
    browser.until(lambda: (PRESIDENT in "".join(tab.highlights())) == (PRESIDENT in expected))


def test_text_is_linked_when_it_is_revealed(visit):
    more = f"<div class=folded>{paragraphs(UPDATE)}</div>"
    tab = visit(
        article(paragraphs() + more, "<style>body:not(.open) .folded {display: none}</style>")
    )
    tab.wait_for_topics(*TOPICS, absent=[UPDATE_TOPIC])
    tab.page.evaluate("document.body.className = 'open'")
    tab.wait_for_topics(UPDATE_TOPIC)


def test_text_that_becomes_editable_loses_its_links_at_once(story):
    edit = "async () => { story.contentEditable = true; await null; return CSS.highlights.size; }"
    assert story.page.evaluate(edit) == 0


def test_a_document_that_becomes_editable_loses_its_links(story):
    story.page.evaluate("document.designMode = 'on'")
    story.page.locator("h1").click()
    expect(story.page.locator(LINKS)).to_have_count(0)


def test_a_very_long_page_is_linked_from_the_visible_part(browser, visit, backend):
    filler = [f"{OPENING} That was day {day}." for day in range(600)]
    browser.change(enabled=False)
    tab = visit(article(paragraphs(CLOSING, *filler, UPDATE)))
    tab.page.evaluate("scrollTo(0, document.body.scrollHeight)")
    browser.change(enabled=True)
    tab.wait_for_topics(PRESIDENT, UPDATE_TOPIC)
    assert tab.settled() == "linked"
    assert backend.called("annotate")[0].body["blocks"][-1] == UPDATE
    assert sorted(backend.sent_blocks()) == sorted([CLOSING, *filler, UPDATE])
    top = tab.page.evaluate("scrollY")
    tab.link(AGENCY).hover()
    assert tab.page.evaluate("scrollY") == pytest.approx(top, abs=100)
