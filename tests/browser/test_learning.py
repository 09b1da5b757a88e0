"""The reader's answers reach the backend only by consent, and can be erased."""

import httpx
import pytest
from playwright.sync_api import expect

from .harness.accessibility import violations
from .harness.chromium import Link
from .harness.stories import AGENCY, PRESIDENT, STORY, TOPICS


@pytest.fixture
def learner(browser, feedback):
    browser.change(learns=True)
    return browser


def mute(tab, title):
    tab.link(title).click()
    tab.popup().press("I know this")
    return tab.popup("removed")


def test_nothing_is_kept_until_the_reader_opts_in(browser, story, backend, feedback):
    assert "learn" not in mute(story, AGENCY).text()
    browser.open_own("options").get_by_label("learn from my answers").check()
    browser.until(lambda: browser.settings()["learns"])
    popup = mute(story, PRESIDENT)
    assert "kept for learning" in popup.text(".notice small")
    assert feedback() == [(PRESIDENT, "known", None)]
    (sent,) = (call.body for call in backend.called("feedback"))
    assert sent["blocks"] == STORY
    assert STORY[sent["block"]][sent["start"] : sent["end"]] == PRESIDENT
    popup.press("Undo")
    browser.until(lambda: not feedback())
    story.wait_for_topics(PRESIDENT)


def test_no_other_caller_sees_or_erases_the_readers_answers(learner, story, backend, feedback):
    mute(story, AGENCY)
    learner.until(feedback)
    assert backend.called("feedback")[0].body["taste"] == "news"
    key = backend.called("feedback")[0].headers["Linkwise-Key"]
    assert [call.name for call in backend.calls if "Linkwise-Key" in call.headers] == ["feedback"]
    assert key not in str(learner.worker.evaluate("chrome.storage.local.get()"))
    address, other = f"{backend.url}/api/v1/feedback", {"Linkwise-Key": "another-key-" * 3}
    with httpx.Client(headers=other, timeout=None, trust_env=False) as caller:
        assert caller.get(address).json() == {"feedback": []}
        assert caller.delete(address).json() == {"erased": 0}
    assert len(feedback()) == 1


def test_a_later_correction_replaces_the_earlier_one(learner, visit, feedback):
    learner.change(density="more")
    tab = visit()
    link = Link(tab.page.get_by_role("link", name="Jupiter"))
    found = link.get_attribute("data-linkwise")
    link.click()
    tab.popup().press("Wrong article")
    popup = tab.popup("senses")
    other = popup.text(".senses b")
    popup.card.query_selector(".senses button").click()
    learner.until(lambda: feedback() == [(found, "wrong", other)])
    tab.popup().press("Wrong article")
    popup.press("Remove this link")
    learner.until(lambda: feedback() == [(found, "wrong", None)])
    tab.popup("removed").press("Undo")
    learner.until(lambda: feedback() == [(found, "wrong", other)])


def test_an_answer_that_the_backend_does_not_take_says_so(learner, story, backend, feedback):
    backend.refusals["feedback"] = 500, {}
    popup = mute(story, PRESIDENT)
    assert "take your answer" in popup.text(".notice small")
    story.wait_for_topics(absent=[PRESIDENT])
    popup.press("Undo")
    story.popup("summary")
    story.wait_for_topics(PRESIDENT)
    assert feedback() == []


def test_an_undo_that_cannot_erase_says_so(learner, story, backend, feedback):
    popup = mute(story, PRESIDENT)
    learner.until(feedback)
    backend.refusals["feedback"] = 500, {}
    popup.press("Undo")
    assert "erase it in the options" in story.popup("unreachable").text()
    story.wait_for_topics(PRESIDENT)


def test_the_options_list_the_answers_and_erase_one_or_all(learner, story, feedback):
    for title in TOPICS:
        mute(story, title).press("Close")
    learner.until(lambda: len(feedback()) == len(TOPICS))
    learner.change(learns=False)
    options = learner.open_own("options")
    options.get_by_text("What is kept").click()
    answers = options.locator("#answers")
    expect(answers.get_by_role("listitem")).to_have_count(len(TOPICS))
    assert violations(options, "#learning") == []
    answers.get_by_role("button", name=PRESIDENT).click()
    expect(answers).not_to_contain_text(PRESIDENT)
    assert {title for title, *_ in feedback()} == set(TOPICS) - {PRESIDENT}
    options.get_by_role("button", name="Erase all").click()
    expect(options.locator("#answers-result")).to_have_text("Answers kept: 0")
    assert feedback() == []
