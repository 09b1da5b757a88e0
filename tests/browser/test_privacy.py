import pytest
from playwright.sync_api import expect

from .harness.chromium import POPUP_DELAY_MS
from .harness.stories import AGENCY, PRESIDENT, STORY, TOPICS, article, document, paragraphs

GERMAN = (
    "Die Gespräche zwischen Angela Merkel und Barack Obama endeten am Abend ohne ein Ergebnis, "
    "doch beide Seiten wollen sich noch vor dem Ende des Jahres wieder treffen."
)
TEASER = "<div><h2><a href=/story>A headline to follow</a></h2><p>{}</p></div>"
LEFT_ALONE = {
    "mail host": ("private", article(), {"host": "mail.office.test"}),
    "mail path": ("private", article(), {"path": "/u/0/inbox/17"}),
    "mail controls": ("private", article(after="<button>Reply</button><a>Forward</a>"), {}),
    "mail headers": ("private", article(paragraphs("From: Ann", "Subject: Probe", *STORY)), {}),
    "sign-in": ("private", article(after="<input type=password>"), {}),
    "editor": ("private", article(after=f"<div contenteditable>{paragraphs() * 2}</div>"), {}),
    "chat": ("private", document(f"<div role=log>{paragraphs()}</div>"), {}),
    "not indexed": ("private", article(head="<meta name=robots content=noindex>"), {}),
    "front page": ("notArticle", document("".join(map(TEASER.format, STORY))), {}),
    "one line": ("notArticle", article(paragraphs(STORY[0])), {}),
    "German marked as English": ("otherLanguage", article(paragraphs(GERMAN, GERMAN)), {}),
}


@pytest.mark.parametrize("kind", LEFT_ALONE)
def test_nothing_is_sent_from(visit, backend, kind):
    state, html, where = LEFT_ALONE[kind]
    assert visit(html, **where).settled() == state
    assert {call.name for call in backend.calls} <= {"health"}


def test_a_news_story_is_linked_despite_its_lang_and_a_sign_in_box(visit):
    declared = "<meta property=og:type content=article>"
    html = article(head=declared, after="<input type=password>").replace("lang=en", "lang=de")
    visit(html).wait_for_topics(*TOPICS)


def test_the_reader_can_link_a_page_that_was_left_alone(visit):
    tab = visit(article(paragraphs(STORY[0])))
    assert tab.settled() == "notArticle"
    tab.toolbar().get_by_role("button", name="Link this page anyway").click()
    tab.wait_for_topics(AGENCY)


def test_no_address_or_cookie_is_sent_and_no_text_is_stored(browser, backend, visit):
    browser.context.add_cookies([{"name": "id", "value": "secret", "url": backend.url}])
    tab = visit(path="/secret-story")
    tab.link(PRESIDENT).click()
    tab.popup().card.wait_for_selector("canvas.painted")
    assert [call.name for call in backend.calls] == ["health", "annotate", "summary", "summary"]
    for call in backend.calls:
        sent = f"{call.headers}{call.query}{call.body}"
        assert "secret" not in sent and "news.test" not in sent
    stored = "Promise.all(['local', 'session', 'sync'].map((area) => chrome.storage[area].get()))"
    settings = {"backend": backend.url, "linksWellKnown": True}
    assert browser.worker.evaluate(stored) == [{"settings": settings}, {}, {}]
    browser.context.clear_cookies()


def test_no_summary_is_asked_for_unless_the_reader_opens_its_popup(story, backend):
    story.link(PRESIDENT).evaluate("""link => {
        link.addEventListener("click", (event) => event.preventDefault());
        link.dispatchEvent(new PointerEvent("pointermove", { bubbles: true }));
        link.click();
        link.focus();
    }""")
    story.page.wait_for_timeout(POPUP_DELAY_MS)
    assert backend.called("summary") == []


def test_with_a_remote_backend_every_site_is_off_until_turned_on(browser, backend, visit):
    browser.change(sites={"news.test": True})
    browser.change(backend=(remote := f"http://backend.test:{backend.server_port}"))
    tab = visit()
    assert tab.settled() == "off"
    toolbar = tab.toolbar()
    expect(toolbar.get_by_role("status")).to_contain_text(remote)
    assert backend.calls == []
    toolbar.get_by_label("Links on news.test").click()
    browser.until(lambda: backend.calls)


@pytest.mark.parametrize(
    "fault",
    [
        {"url": "javascript:alert(1)"},
        {"url": "https://en.wikipedia.org.other.test/wiki/A"},
        {"url": "https://en.wikipedia.org/wiki/../w/index.php"},
        {"text": "Other words"},
    ],
    ids=str,
)
def test_a_link_goes_only_to_the_wiki_and_only_on_its_own_words(backend, visit, fault):
    backend.edits["annotate"] = lambda reply: {
        "links": [link | fault if link["title"] == PRESIDENT else link for link in reply["links"]]
    }
    tab = visit()
    expect(tab.link(AGENCY)).to_be_visible()
    assert PRESIDENT not in tab.status()["topics"] + tab.highlights()


def test_a_page_without_links_cannot_detect_the_extension(browser, visit):
    tab = visit(document("<p>Hello.</p>"))
    assert tab.settled() == "notArticle"
    can_fetch = "url => fetch(url).then(() => true, () => false)"
    assert not tab.page.evaluate(can_fetch, f"{browser.origin}/icons/16.png")
    assert "linkwise" not in tab.page.content()
    assert tab.page.evaluate("document.adoptedStyleSheets.length + CSS.highlights.size") == 0
