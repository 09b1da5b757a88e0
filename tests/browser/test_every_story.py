"""Live blogs, standfirsts and further stories get links, and each story is its own document."""

import pytest
from playwright.sync_api import expect

from .harness.chromium import POPUP_DELAY_MS, script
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

POSTS = [*STORY, UPDATE]
POST_KINDS = {
    "permalink on the heading": "<div><h2><a href='?post={n}'>The latest news</a></h2>{p}</div>",
    "permalink on the time": "<li><a href=/p/{n}><time>2 January 2027, 10:4{n}</time></a>{p}</li>",
    "linked byline": "<li><a href=/profile/ann>Ann Lee, science correspondent</a>{p}</li>",
    "share link": "<article>{p}<a href=//social.test/new>Share this post by e-mail</a></article>",
}
OWN_PAGE = (
    "<article><b>10:4{n}</b><h2><a href=/p/{n}>The latest from the talks</a></h2>{p}</article>"
)
FOLLOW_UP = [
    f"A week on, the {AGENCY} says that the probe could leave two years sooner than was planned.",
    f"That would please {PRESIDENT}, who has asked for the work to be speeded up, and who has "
    "promised to be there on the day that it leaves the ground.",
]
APPEND = "(main, html) => main.insertAdjacentHTML('beforeend', html)"


def feed(post, name="feed"):
    posts = "".join(post.format(n=n, p=paragraphs(text)) for n, text in enumerate(POSTS))
    return f"<div class={name}>{posts}</div>"


@pytest.mark.parametrize(
    "html",
    [
        *(pytest.param(article(feed(post)), id=kind) for kind, post in POST_KINDS.items()),
        pytest.param(article(feed(OWN_PAGE, "live-ticker")), id="named as live"),
        pytest.param(article(feed(OWN_PAGE)).replace("<h1>", "<h1>Live: "), id="headed as live"),
    ],
)
def test_short_posts_of_a_live_blog_are_one_story(visit, backend, html):
    visit(html).wait_for_topics(*TOPICS, UPDATE_TOPIC)
    assert [call.body["blocks"] for call in backend.called("annotate")] == [POSTS]


def test_a_live_blog_beside_its_introduction(visit, backend):
    html = article(paragraphs(SEQUEL), after=feed(OWN_PAGE, "live-ticker"))
    visit(html).wait_for_topics(SEQUEL_TOPIC, UPDATE_TOPIC)
    assert [call.body["blocks"] for call in backend.called("annotate")] == [[SEQUEL, *POSTS]]


def test_teasers_with_times_are_left_alone_until_the_reader_insists(visit, backend):
    menu = f"<nav>{paragraphs(SEQUEL)}</nav><p hidden>{SEQUEL}</p>"
    tab = visit(document(f"<h1>Science</h1>{feed(OWN_PAGE)}{menu}"))
    assert tab.settled() == "notArticle"
    tab.ask("retry", anyway=True)
    tab.wait_for_topics(*TOPICS, UPDATE_TOPIC)
    assert SEQUEL not in backend.sent_blocks()
    tab.browser.change(density="more")
    tab.browser.until(lambda: len(backend.called("annotate")) == 2)


@pytest.mark.parametrize(
    "standfirst",
    [
        "<p>{}.</p>",
        "<h2>{}</h2>",
        "<p class=byline>By Ann Lee, who has covered space for twenty years.</p>"
        "<div class=entry-excerpt><p>{}</p></div>",
    ],
    ids=["paragraph", "heading", "after the byline"],
)
def test_the_standfirst_is_linked_but_not_the_rest_of_the_header(visit, backend, standfirst):
    text = f"{SEQUEL_TOPIC} says that the plan is the best news that science has had this year"
    picture = f"<figure><figcaption>{UPDATE}</figcaption></figure>"
    header = f"<header><h1>A probe</h1>{standfirst.format(text)}{picture}</header>"
    visit(document(f"<article>{header}<div>{paragraphs()}</div></article>")).wait_for_topics(
        SEQUEL_TOPIC
    )
    first, *rest = backend.sent_blocks()
    assert (first.rstrip("."), rest) == (text, STORY)


@pytest.mark.parametrize(
    "wrapper",
    [
        "<div class=next-story><article><h1>Sooner</h1><div>{}</div></article></div>",
        "<article><h2>Sooner</h2><div>{}</div></article>",
    ],
    ids=["h1", "h2"],
)
def test_a_later_story_on_the_same_subject_gets_its_own_links(story, backend, wrapper):
    later = [*FOLLOW_UP, UPDATE, MIDDLE]
    story.link(PRESIDENT).click()
    story.popup().press("Wrong article")
    story.popup("senses").press("Remove this link")
    story.wait_for_topics(absent=[PRESIDENT])
    story.page.keyboard.press("Escape")
    story.page.add_style_tag(content="article { min-height: 100vh }")
    story.page.locator("main").evaluate(APPEND, wrapper.format(paragraphs(*later)))
    expect(story.link(AGENCY)).to_have_count(2)
    expect(story.link(PRESIDENT)).to_have_count(1)
    assert backend.called("annotate")[-1].body["blocks"] == later

    for place, texts, rejected in [(0, STORY, [PRESIDENT]), (9999, later, [])]:
        story.page.evaluate("top => scrollTo(0, top)", place)
        status = story.status()
        assert story.ask("story")["text"] == "\n\n".join(texts)
        assert (status["rejected"], PRESIDENT in status["storyTopics"]) == (rejected, not rejected)


def test_a_heading_within_a_story_starts_no_other(visit, backend):
    visit(article(paragraphs() + "<h1>Sooner</h1>" + paragraphs(*FOLLOW_UP))).settled()
    assert [call.body["blocks"] for call in backend.called("annotate")] == [STORY + FOLLOW_UP]


def test_later_mentions_open_the_popup_and_have_no_mark(visit):
    opening = OPENING.replace(AGENCY, f"{AGENCY} (ESA)")
    later = "Staff at ESA were glad that Obama had spoken, and said so in a letter on Friday."
    tab = visit(article(paragraphs(opening, MIDDLE, CLOSING, later))).wait_for_topics(*TOPICS)
    paragraph = tab.page.locator("p").last
    for words, title in [("Obama", PRESIDENT), ("ESA", AGENCY)]:
        tab.point_at(words, paragraph)
        assert tab.popup().text("h2") == title
        assert words not in tab.highlights() + tab.highlights("linkwise-active")
        tab.page.mouse.move(0, 0)
        tab.wait_for_no_popup()

    tab.browser.change(mute=[{"wiki": "enwiki", "title": PRESIDENT}])
    tab.wait_for_topics(absent=[PRESIDENT])
    tab.point_at("Obama", paragraph)
    tab.page.wait_for_timeout(POPUP_DELAY_MS)
    expect(tab.page.locator("linkwise-popup")).to_have_count(0)


def test_a_surname_in_a_later_post_is_read_with_the_full_name(visit, backend):
    post = "Merkel has now left the building, and will not be taking any questions tonight."
    tab = visit(article(paragraphs(*STORY, SEQUEL))).wait_for_topics(SEQUEL_TOPIC)
    tab.page.locator("#story").evaluate(APPEND, paragraphs(post, UPDATE))
    tab.wait_for_topics(UPDATE_TOPIC)
    assert backend.called("annotate")[-1].body["blocks"] == [SEQUEL, post, UPDATE]
    tab.point_at("Merkel", tab.page.get_by_text(post))
    assert tab.popup().text("h2") == SEQUEL_TOPIC


def test_a_later_mention_in_firefox(firefox, sites):
    later = "<p id=later>Staff were glad that Obama had spoken, and said so on Friday.</p>"
    firefox.open(sites.publish(article(paragraphs() + later)))
    firefox.link(PRESIDENT)
    box = firefox.run(script("words-box.js"), firefox.find("#later"), "Obama")
    firefox.point_at(box["x"] + 5, box["y"] + 5)
    assert firefox.get(firefox.in_popup("h2")) == PRESIDENT


def test_a_name_with_no_link_is_shown_where_it_first_stands(browser, visit):
    browser.change(mute=[{"wiki": "enwiki", "title": PRESIDENT}])
    tab = visit(article(head="<style>p { margin-bottom: 2000px }</style>")).wait_for_topics(AGENCY)
    url = "https://en.wikipedia.org/wiki/Barack_Obama"
    tab.ask("reveal", title=PRESIDENT, url=url, text=PRESIDENT)
    expect(tab.page.locator("p").last).to_be_in_viewport()
    assert tab.popup().text("h2") == PRESIDENT
