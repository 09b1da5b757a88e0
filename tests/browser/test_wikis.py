"""One backend with several wikis: the page's language chooses."""

import pytest
from playwright.sync_api import expect

from linkwise.web.access import Access
from linkwise.web.app import create_app
from linkwise.web.linkers import Linkers

from .harness.chromium import LINKS, script
from .harness.servers import serve_app
from .harness.stories import AGENCY, PRESIDENT, TOPICS, article, paragraphs
from .harness.wikis import HEBREW, JAPANESE, THAI

INSTITUTE = JAPANESE.topics[0]


@pytest.fixture(scope="module")
def backend_url(starter, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wikis")
    linkers = [starter, *(wiki.build(folder) for wiki in (JAPANESE, HEBREW, THAI))]
    with serve_app(create_app(Linkers(linkers), Access())) as url:
        yield url


def test_unspaced_text_is_linked_to_its_own_wiki_which_every_request_names(visit, backend):
    wrapped = [text.replace("青葉", "青葉\n    ") for text in JAPANESE.story()]
    tab = visit(article(paragraphs(*wrapped))).wait_for_topics(*JAPANESE.topics)
    assert backend.sent_blocks() == JAPANESE.story()
    assert tab.link(INSTITUTE).get_attribute("href").startswith(JAPANESE.article_url)

    backend.edits["summary"] = lambda reply: reply | {"picture": {"width": 1, "height": 1}}
    backend.refusals["picture"] = 404, {}
    tab.link(INSTITUTE).click()
    popup = tab.popup()
    assert INSTITUTE in popup.text(".extract:lang(ja)")
    assert popup.text(".credit") == f"From {JAPANESE.name}"
    assert popup.text(".footer a") == f"Open in {JAPANESE.name}"
    tab.browser.until(lambda: backend.called("picture"))
    popup.press("Wrong article")
    tab.popup("senses")
    named = {call.name: (call.body or call.query).get("wiki") for call in backend.calls}
    wiki = "jacompany"
    assert named == {
        "health": None,
        "annotate": wiki,
        "summary": [wiki],
        "picture": [wiki],
        "senses": wiki,
    }


def test_short_paragraphs_are_linked_in_a_script_with_no_full_stop(visit, backend):
    visit(article(paragraphs(*THAI.story(), "อ่านข่าวต่อ"))).wait_for_topics(*THAI.topics)
    assert backend.sent_blocks() == THAI.story()


def test_a_right_to_left_page_and_its_popup(visit, backend):
    hidden = f"<p style='position: absolute; right: -9999px'>{HEBREW.story()[0]} 2.</p>"
    style = "<style>html { direction: rtl }</style>"
    tab = visit(article(paragraphs(*HEBREW.story()) + hidden, style))
    tab.wait_for_topics(*HEBREW.topics)
    assert backend.sent_blocks() == HEBREW.story()
    link = tab.link(HEBREW.topics[0])
    expect(link).to_have_accessible_name(HEBREW.topics[0])
    link.click()
    card = tab.popup().card
    assert card.evaluate("card => getComputedStyle(card).direction") == "rtl"
    boxes = link.bounding_box(), card.query_selector("h2").bounding_box()
    link_start, title_start = (box["x"] + box["width"] for box in boxes)
    assert title_start == pytest.approx(link_start, abs=2)


def test_a_title_is_muted_in_its_own_wiki_only(browser, story, visit):
    story.link(PRESIDENT).click()
    story.popup("no-summary").press("I know this")
    story.wait_for_topics(AGENCY, absent=[PRESIDENT])
    visit(article(paragraphs(*JAPANESE.story()))).wait_for_topics(PRESIDENT)


def test_titles_muted_in_version_1_belong_to_the_first_wiki(browser, backend, visit):
    browser.store(version=1, backend=backend.url, muted=[PRESIDENT])
    visit(article(paragraphs(*JAPANESE.story()))).wait_for_topics(PRESIDENT)
    assert browser.settings()["muted"] == [{"wiki": "enwiki", "title": PRESIDENT}]


def test_a_page_that_changes_its_language_changes_its_wiki(story):
    story.page.evaluate("html => story.innerHTML = html", paragraphs(*JAPANESE.story()))
    story.wait_for_topics(*JAPANESE.topics, absent=TOPICS[:2])
    for link in story.page.locator(LINKS).all():
        assert link.get_attribute("href").startswith(JAPANESE.article_url)


def test_a_selection_is_looked_up_in_the_wiki_of_its_paragraph(visit):
    tab = visit(article(paragraphs() + paragraphs(HEBREW.story()[0]))).wait_for_topics(*TOPICS)
    selected = tab.page.evaluate(script("select.js"), HEBREW.topics[0])
    tab.fire("contextMenus.onClicked", {"selectionText": selected})
    assert tab.popup().text(".footer a") == f"Open in {HEBREW.name}"
