"""Real React, Vue and Preact apps keep working under the links."""

import json
import random
import re

import pytest
from playwright.sync_api import expect

from .harness.stories import PRESIDENT, SEQUEL, STORY, TOPICS, UPDATE, document

FIRST = {"paragraphs": list(map(list, enumerate(STORY))), "tail": " More soon."}
COLLECT_COMPLAINTS = """() => {
    window.complaints = [];
    console.error = console.warn = (...parts) => complaints.push(parts.join(" "));
}"""


@pytest.fixture(params=["react", "vue", "preact"])
def app_script(request, bundle):
    return bundle(request.param)


def updates():
    """Each kind of update once, then seeded mixtures of them."""
    one, two, three = FIRST["paragraphs"]
    yield FIRST | {"paragraphs": [[0, UPDATE], [1, SEQUEL], three]}
    yield FIRST | {"notice": True, "tail": ""}
    yield FIRST | {"paragraphs": [three, two, one]}
    yield FIRST | {"paragraphs": [[3, UPDATE], one, three]}
    yield FIRST | {"wrapped": True}
    chance = random.Random(2008)
    for _ in range(3):
        texts = chance.sample([*STORY, UPDATE, SEQUEL], 4)
        yield {
            "paragraphs": [list(p) for p in zip(chance.sample(range(5), 4), texts, strict=True)],
            "notice": chance.random() < 0.5,
            "tail": chance.choice(["", " More soon."]),
        }


def assert_shows(tab, state):
    before, after = "New: " * state.get("notice", False), state["tail"]
    texts = [text for _, text in state["paragraphs"]]
    shown = [text if index % 2 else before + text + after for index, text in enumerate(texts)]
    tab.browser.until(lambda: tab.page.locator("p").all_text_contents() == shown)
    topics = {topic: any(topic in text for text in texts) for topic in TOPICS}
    for topic, is_mentioned in topics.items():
        expect(tab.link(topic)).to_have_count(int(is_mentioned))
        tab.browser.until(lambda t=topic, n=is_mentioned: tab.highlights().count(t) == n)


def assert_hydrates(tab, hydrate):
    tab.page.locator("input").fill("Half a thought")
    tab.link(PRESIDENT).click()
    tab.popup()
    tab.page.evaluate(COLLECT_COMPLAINTS)
    tab.page.evaluate(hydrate, FIRST)
    tab.browser.until(lambda: tab.page.evaluate("'show' in window"))
    expect(tab.page.locator("input")).to_have_value("Half a thought")
    assert not re.search("[Hh]ydrat", str(tab.page.evaluate("complaints")))
    tab.page.evaluate("state => show(state)", state := next(updates()))
    assert_shows(tab, state)


def test_an_app_keeps_working_through_updates(visit, app_script):
    start = f"<script>mount(root, {json.dumps(FIRST)})</script>"
    tab = visit(document(f"<div id=root></div>{app_script}{start}"))
    expect(tab.link(PRESIDENT)).to_be_visible()
    for state in updates():
        tab.page.evaluate("state => show(state)", state)
        assert_shows(tab, state)


def test_hydration_however_late_finds_the_servers_html(browser, visit, app_script):
    html = visit(document(app_script)).page.evaluate("state => serverHtml(state)", FIRST)
    browser.clear()
    tab = visit(document(f"<div id=root>{html}</div>{app_script}")).wait_for_topics(*TOPICS)
    assert_hydrates(tab, "state => hydrate(root, state)")


def test_react_hydrates_a_whole_document(browser, visit, bundle):
    react = bundle("react")
    html = visit(document(react)).page.evaluate("state => serverDocument(state)", FIRST)
    browser.clear()
    tab = visit(html.replace("</body>", f"{react}</body>")).wait_for_topics(*TOPICS)
    assert_hydrates(tab, "state => hydrateDocument(state)")
