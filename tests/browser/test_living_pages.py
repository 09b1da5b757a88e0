"""Pages that change: new text gets links, and the page's own scripts keep working."""

import threading

import pytest
from playwright.sync_api import expect

from .harness.chromium import LINKS, PATIENCE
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
    paragraphs,
)

INSERT = "([where, html]) => story.insertAdjacentHTML(where, html)"
LEADING = f"{PRESIDENT} welcomed the plan, and said that it would matter to students everywhere."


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
    story.page.evaluate("history.back()")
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
    ("text", "change", "expected"),
    [
        (CLOSING, "node.data = 'Gone.'", "Gone."),
        (CLOSING, "node.data += ' More.'", CLOSING + " More."),
        (CLOSING, "node.remove()", ""),
        (CLOSING, "node.after(' More.')", CLOSING + " More."),
        (CLOSING, "p.append(document.createElement('br'), node)", CLOSING),
        (CLOSING, "p.lastChild.data += ' More.'", CLOSING + " More."),
        (CLOSING, "p.innerHTML += ' More.'", CLOSING + " More."),
        (CLOSING, "p.normalize()", CLOSING),
        (LEADING, "p.normalize()", LEADING),
        (LEADING, "node.remove()", ""),
    ],
    ids=lambda value: value[:24],
)
def test_a_script_that_holds_a_text_node(browser, visit, text, change, expected):
    holder = "<script>const p = story.lastChild, node = p.firstChild</script>"
    tab = visit(article(paragraphs(OPENING, MIDDLE, text), after=holder))
    expect(tab.link(PRESIDENT)).to_be_visible()
    before_next_frame = f"async () => {{ {change}; await null; return p.textContent; }}"
    assert tab.page.evaluate(before_next_frame) == expected
    tab.page.evaluate(INSERT, ["afterbegin", paragraphs(UPDATE)])
    tab.wait_for_topics(UPDATE_TOPIC)
    expect(tab.link(PRESIDENT)).to_have_count(int(PRESIDENT in expected))
    assert tab.page.evaluate("p.textContent") == expected


def test_a_page_that_fights_back_gets_highlights_and_then_peace(browser, visit, backend):
    guard = """<script>
        const p = story.lastChild, text = p.textContent;
        let changes = 0;
        new MutationObserver(() => {
            changes++;
            if (p.children.length) p.textContent = text;
        }).observe(story, { subtree: true, childList: true, characterData: true });
    </script>"""
    tab = visit(article(after=guard))
    expect(tab.link(AGENCY)).to_be_visible()
    browser.until(lambda: PRESIDENT in tab.highlights())
    changes = tab.page.evaluate("changes")
    tab.page.wait_for_timeout(700)
    assert tab.page.evaluate("changes") == changes
    assert backend.sent_blocks() == STORY


def test_text_is_linked_when_it_is_revealed(visit):
    more = f"<div class=folded>{paragraphs(UPDATE)}</div>"
    tab = visit(
        article(paragraphs() + more, "<style>body:not(.open) .folded {display: none}</style>")
    )
    tab.wait_for_topics(*TOPICS, absent=[UPDATE_TOPIC])
    tab.page.evaluate("document.body.className = 'open'")
    tab.wait_for_topics(UPDATE_TOPIC)


def test_text_that_becomes_editable_loses_its_links_at_once(story):
    edit = "async () => { story.contentEditable = true; await null; return story.innerHTML; }"
    assert story.page.evaluate(edit) == paragraphs()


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
    expect(tab.link(AGENCY)).to_be_in_viewport()
