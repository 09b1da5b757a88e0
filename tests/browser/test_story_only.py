"""Links go in the story, and nowhere else."""

import re

import pytest
from playwright.sync_api import expect

from .harness.chromium import script
from .harness.saved_pages import inspect, is_in_article, load_pages
from .harness.stories import (
    AGENCY,
    CLOSING,
    MIDDLE,
    OPENING,
    PRESIDENT,
    STORY,
    TELESCOPE,
    TOPICS,
    UPDATE,
    UPDATE_TOPIC,
    article,
    document,
    paragraphs,
)

NOT_STORY = [
    "<nav><p>{}</p></nav>",
    "<h2>{}</h2>",
    "<div role=heading>{}</div>",
    "<p class=byline>{}</p>",
    "<div><h3><a href=/next>Doctors arrive</a></h3><p>{}</p></div>",
    "<a href=/next><div>{}</div></a>",
    "<aside><p>{}</p></aside>",
    "<div class=ad-slot><p>{}</p></div>",
    "<section id=comments><p>{0}</p><p>{0}</p><p>{0}</p><p>{0}</p></section>",
    "<figure><figcaption>{}</figcaption></figure>",
    "<div class=lead-photo><img alt=''><p>{}</p></div>",
    "<p>{} (Photo: Ann Lee)</p>",
    "<article><a href=/next><div>Doctors arrive to train nurses</div></a><p>{}</p></article>",
    "<pre>{}</pre>",
    "<p><code>{}</code></p>",
    "<textarea>{}</textarea>",
    "<button>{}</button>",
    "<div contenteditable><p>{}</p></div>",
    "<p hidden>{}</p>",
    "<p style='visibility: hidden'>{}</p>",
    "<p style='opacity: 0'>{}</p>",
    "<p style='font-size: 0'>{}</p>",
    "<p style='position: absolute; left: -9999px'>{}</p>",
    "<div style='height: 0; overflow: hidden'><p>{}</p></div>",
    "<details><summary>More</summary><p>{}</p></details>",
]


def test_only_the_story_is_sent_and_linked(visit, backend):
    others = "".join(html.format(f"{n}. {UPDATE}") for n, html in enumerate(NOT_STORY))
    tab = visit(article(paragraphs(OPENING) + others + paragraphs(MIDDLE, CLOSING)))
    tab.wait_for_topics(*TOPICS)
    assert backend.sent_blocks() == STORY
    assert UPDATE_TOPIC not in tab.status()["topics"]


def test_a_name_in_a_link_code_or_credit_is_linked_at_its_next_mention(visit):
    wrappers = ["<a href=/profile>{}</a>", "<code>{}</code>", "<span class=credit>{}</span>"]
    earlier = [CLOSING.replace(PRESIDENT, html.format(PRESIDENT)) for html in wrappers]
    tab = visit(article(paragraphs(*earlier, *STORY, CLOSING))).wait_for_topics(PRESIDENT)
    expect(tab.link(PRESIDENT)).to_have_count(1)
    paragraph = tab.page.locator("p").nth(5).bounding_box()
    assert 0 <= tab.link(PRESIDENT).bounding_box()["y"] - paragraph["y"] < paragraph["height"]


def test_addresses_paths_and_tags_are_never_linked(browser, visit):
    browser.change(density="more")
    places = (
        "The files are at www.Amazon.com and https://example.org/<wbr>Copenhagen, or in "
        "/opt/<b>Ubuntu</b>/ as Lisbon.pdf. Write to press@NASA.gov, and post them as "
        "<span>#</span>Istanbul or #travel/Copenhagen."
    )
    tab = visit(article(paragraphs(places, *STORY))).wait_for_topics(*TOPICS)
    marked = tab.page.evaluate(script("links-in-context.js"))
    names = re.compile("Amazon|Copenhagen|Ubuntu|Lisbon|NASA|Istanbul")
    in_places = [link["text"] for link in marked if link["before"].startswith("The files")]
    assert not list(filter(names.search, in_places))


def test_a_topic_that_the_page_links_on_wikipedia_is_not_linked(visit):
    own = "<footer><a href='https://en.m.wikipedia.org/wiki/Barack_Obama#Life'>Source</a></footer>"
    tab = visit(article(after=own)).wait_for_topics(AGENCY)
    assert PRESIDENT not in tab.status()["topics"]


def test_links_that_linkwise_wrote_into_a_document_stay_the_authors(visit):
    own = f'<a data-linkwise href="https://en.wikipedia.org/wiki/Barack_Obama">{PRESIDENT}</a>'
    tab = visit(article(paragraphs(OPENING, CLOSING.replace(PRESIDENT, own), CLOSING)))
    tab.wait_for_topics(AGENCY, absent=[PRESIDENT])
    expect(tab.link("")).to_have_text(PRESIDENT)


def test_the_pages_of_another_linkwise_server_are_left_alone(browser, backend, backend_url):
    assert browser.open(backend_url).settled() == "ownPage"
    assert backend.calls == []


def test_a_name_split_over_tags_lines_and_soft_hyphens_is_one_link(visit):
    split = MIDDLE.replace(TELESCOPE, "<b>Hub</b>ble\n   <i>Space</i>&nbsp;Tele&shy;scope")
    tab = visit(article(paragraphs(f"😀 {OPENING}", f"😀 {split}", CLOSING)))
    tab.wait_for_topics(*TOPICS)
    assert "Hubble\n   Space\xa0Tele\xadscope" in "".join(tab.highlights())
    expect(tab.link(TELESCOPE)).to_have_accessible_name(TELESCOPE)
    assert AGENCY in tab.highlights()


def test_open_shadow_roots_and_their_slots(visit):
    inside = paragraphs(OPENING, CLOSING) + "<slot></slot>"
    root = f"<template shadowrootmode=open>{inside}</template>"
    tab = visit(article(f"<news-story>{root}{paragraphs(MIDDLE)}</news-story>"))
    tab.wait_for_topics(*TOPICS)
    style = "p => getComputedStyle(p, '::highlight(linkwise)').textDecorationStyle"
    assert tab.page.locator("p", has_text=PRESIDENT).evaluate(style) == "dotted"
    tab.link(PRESIDENT).click()
    assert tab.popup().text("h2") == PRESIDENT
    tab.page.locator("news-story p").filter(has_text=AGENCY).evaluate(
        "(p, text) => p.textContent = text", UPDATE
    )
    tab.wait_for_topics(UPDATE_TOPIC, absent=[AGENCY])


def test_a_story_of_bare_text_in_a_wrapper_named_like_furniture(visit):
    visit(document(f"<div class=sidebar-layout>{'<br><br>'.join(STORY)}</div>")).wait_for_topics(
        *TOPICS
    )


def test_the_rest_of_a_story_in_a_wrapper_named_like_furniture(visit):
    rest = f"<div class=read-more>{paragraphs(*[UPDATE] * 8)}</div>"
    visit(article(paragraphs() + rest)).wait_for_topics(*TOPICS, UPDATE_TOPIC)


@pytest.mark.slow
def test_saved_news_pages(visit, shared_material):
    linked, inside = [], []
    for page in load_pages(shared_material / "news-pages"):
        report = inspect(visit(page.html))
        assert report["same_text"] and report["same_lines"], page.name
        linked.append(bool(report["links"]))
        story = f"{report['description']} {page.article}"
        inside += [is_in_article(link, story) for link in report["links"]]
    assert sum(linked) >= 0.97 * len(linked)
    assert sum(inside) >= 0.97 * len(inside)
