"""The judging pages, used by keyboard unless a test says otherwise."""

from contextlib import ExitStack, suppress

import pytest
from playwright.sync_api import Error, expect

from linkwise.evaluation.judging.votes import read_judged

from .harness.accessibility import violations
from .harness.servers import TOKEN
from .harness.study import TEXTS, link


class Judge:
    def __init__(self, page, url):
        self.page, self.url = page, url

    def press(self, key, then_shows):
        """Waits until the document has that anchor marked, and the other pane that article."""
        self.page.keyboard.press(key)
        self.expect(*then_shows)

    def expect(self, anchor, title):
        expect(self.page.locator("#title")).to_have_text(title)
        assert "".join(self.page.locator("mark").all_text_contents()) == anchor


def answer_prompts(page, password):
    """Gives the list of the prompts for a password, each answered as a person would."""
    debugger, prompts = page.context.new_cdp_session(page), []
    login = {"response": "ProvideCredentials", "username": "ana", "password": password}

    def answer(prompt):
        prompts.append(prompt["request"]["url"])
        reply = {"requestId": prompt["requestId"], "authChallengeResponse": login}
        debugger.send("Fetch.continueWithAuth", reply)

    def go_on(request):
        with suppress(Error):  # the page may have closed
            debugger.send("Fetch.continueRequest", {"requestId": request["requestId"]})

    debugger.on("Fetch.authRequired", answer)
    debugger.on("Fetch.requestPaused", go_on)
    debugger.send("Fetch.enable", {"handleAuthRequests": True})
    return prompts


@pytest.fixture
def sign_in(running_browser, study):
    """Serves the study, and gives a Judge who has started a task."""
    running_browser.errors.clear()

    def start(task, seconds=0, token=""):
        url = cleanup.enter_context(study.serve(seconds, token))
        judge = Judge(cleanup.enter_context(running_browser.context.new_page()), url)
        if token:
            judge.prompts = answer_prompts(judge.page, token)
        judge.page.goto(f"{url}/#/{task}")
        expect(judge.page.get_by_label("Your name")).to_be_focused()
        judge.page.keyboard.type("Ana\n")
        expect(judge.page.locator("#text")).to_have_text(TEXTS["canal"])
        return judge

    with ExitStack() as cleanup:
        yield start
    assert running_browser.errors == []


def test_the_pool_is_marked_undone_and_resumed(sign_in, study, wikipedia):
    judge = sign_in("pool")
    page = judge.page
    judge.expect("Japan", "Japan")
    expect(page.locator(".extract")).to_have_text(wikipedia.extract("Japan"))
    judge.press("y", ("Panama", "Panama"))
    judge.press("2", ("Panama Canal", "<img src=x>"))
    assert page.locator("#text b, #title *, #pool img").count() == 0
    page.keyboard.press("1")
    judge.press("3", ("Panama Canal", "Panama Canal"))
    judge.press("u", ("Panama Canal", "<img src=x>"))
    judge.press("4", ("Panama Canal", "Panama Canal"))
    expect(page.locator("#count")).to_have_text("3 of 5 links")

    complaints, requests = [], []
    page.on("console", lambda message: complaints.append(message.text))
    page.on("request", lambda request: requests.append(request.url))
    page.reload()
    judge.expect("Panama Canal", "Panama Canal")
    judge.press("ArrowUp", ("Panama Canal", "<img src=x>"))
    expect(page.get_by_role("option", selected=True).last).to_contain_text("not relevant")
    judge.press("n", ("Panama Canal", "Panama Canal"))
    judge.press("3", ("Bangkok", "Bangkok"))
    page.keyboard.press("y")
    expect(page.locator("#count")).to_contain_text("All done")
    judge.press("ArrowLeft", ("Japan", "Japan"))
    assert study.verdicts() == [
        ("Japan", "Japan", "good"),
        ("Panama", "Panama", "not-worth"),
        ("Panama Canal", "<img src=x>", "wrong-target"),
        ("Panama Canal", "Panama Canal", "good"),
        ("Bangkok", "Bangkok", "good"),
    ]
    assert complaints == []
    assert [url for url in requests if not url.startswith(judge.url)] == []


def test_a_verdict_shows_only_once_it_is_saved(sign_in, study, running_browser):
    judge = sign_in("verdict")
    page, held = judge.page, []
    assert page.locator("#text *").count() == 1  # the one link
    page.route("**/answer", lambda route: held.append(route), times=1)
    page.keyboard.press("4")
    running_browser.until(lambda: held)
    expect(page.get_by_role("status")).to_have_text("Saving…")
    held[0].abort()
    expect(page.locator("#trouble")).to_contain_text("Not saved")
    assert page.get_by_role("button", pressed=True).count() == 0
    assert study.verdicts() == []

    judge.press("4", ("Panama", "Panama"))
    expect(page.locator("#trouble")).to_be_empty()
    judge.press("1", ("Panama Canal", "<img src=x>"))
    judge.press("2", ("Panama Canal", "Panama Canal"))
    judge.press("3", ("Bangkok", "Bangkok"))
    verdicts = [verdict for _, _, verdict in study.verdicts()]
    assert verdicts == ["good", "not-worth", "wrong-target", "not-worth"]


def test_missing_links_are_typed_or_selected_and_the_minimum_time_holds(sign_in, study):
    judge = sign_in("missing", seconds=300)
    page = judge.page
    page.keyboard.type("japan")
    page.keyboard.press("ArrowDown")
    expect(page.locator("#found")).to_have_text("Match 2 of 2")
    page.keyboard.press("Enter")
    page.keyboard.insert_text("https://en.wikipedia.org/wiki/Economy_of_Japan")
    judge.expect("Japan", "Economy of Japan")
    page.keyboard.press("Enter")
    expect(page.locator("#added")).to_contain_text("Japan → Economy of Japan")
    expect(page.get_by_label("Phrase")).to_be_focused()

    words = page.evaluate(
        """() => {
          const range = new Range(), last = document.getElementById("text").lastChild;
          range.setStart(last, last.data.indexOf("Suez"));
          range.setEnd(last, last.length - 1);
          return range.getBoundingClientRect().toJSON();
        }"""
    )
    page.mouse.move(words["left"] + 1, words["top"] + 8)
    page.mouse.down()
    page.mouse.move(words["right"] - 1, words["top"] + 8)
    page.mouse.up()
    judge.expect("Suez Canal", "Suez Canal")
    page.keyboard.press("Enter")
    expect(page.locator("#added li")).to_have_count(2)

    page.keyboard.press("Escape")
    page.keyboard.press("f")
    expect(page.locator("#trouble")).to_contain_text("300 s more")
    expect(page.get_by_role("timer")).to_contain_text("s more")
    study.time = 300
    page.keyboard.press("f")
    expect(page.locator("#text")).to_have_text(TEXTS["rain"])
    assert [tuple(added[:3]) for added in read_judged(study.store.path)[0].links] == [
        (49, 54, "Economy of Japan"),
        link("canal", "Suez Canal", "Suez Canal"),
    ]


def test_a_judge_is_asked_for_the_token_once(sign_in, study):
    judge = sign_in("verdict", token=TOKEN)
    judge.press("4", ("Panama", "Panama"))
    judge.page.wait_for_function("() => document.querySelector('.summary img')?.naturalWidth")
    assert study.verdicts() == [("Japan", "Japan", "good")]
    assert judge.prompts == [f"{judge.url}/"]


def test_each_page_is_accessible(sign_in):
    judge = sign_in("pool")
    page = judge.page
    judge.press("y", ("Panama", "Panama"))
    for task, scheme, width in (
        ("Mark the pool", "light", 1280),
        ("One link at a time", "dark", 1280),
        ("Missing links", "dark", 320),
    ):
        page.emulate_media(color_scheme=scheme)
        page.set_viewport_size({"width": width, "height": 800})
        page.get_by_role("link", name=task).press("Enter")
        expect(page.locator("[aria-current]")).to_have_text(task)
        assert violations(page) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= width
