"""The judging pages, used by keyboard unless a test says otherwise."""

from contextlib import ExitStack, suppress

import pytest
from playwright.sync_api import Error, expect

from linkwise.evaluation.judging.records import RunLink
from linkwise.evaluation.judging.votes import read_judged

from .harness.accessibility import violations
from .harness.servers import TOKEN
from .harness.study import TEXTS, link

GLANCE_MS = 300  # the least that a judge takes over something new
SKIP_TIME = """milliseconds => {
    const now = performance.now.bind(performance);
    performance.now = () => now() + milliseconds;
}"""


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
        self.glance()

    def glance(self):
        """Puts the page's clock forward, as if the judge had read what is new."""
        self.page.evaluate(SKIP_TIME, GLANCE_MS)

    def settle(self):
        """Waits until the page has no request of its own left to make."""
        self.page.evaluate("""async () => {
          const { inTurn } = await import("/judging/static/requests.js");
          for (let turn = 0; turn < 3; turn++) await new Promise((done) => inTurn(done));
        }""")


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


def answers(study):
    return [
        (record.name, made.question, made.subject.title, made.answer)
        for record in study.store.records()
        for made in record.judgments.get("ana", [])
    ]


def test_a_second_click_or_press_does_not_answer_what_the_first_brought_up(sign_in, study):
    judge = sign_in("verdict")
    page = judge.page

    def double_click(button):
        button.hover()
        for count in (1, 2):
            page.mouse.down(click_count=count)
            page.mouse.up(click_count=count)
            judge.settle()
            judge.glance()

    double_click(page.get_by_role("button", name="Yes."))
    expect(page.get_by_role("status")).to_contain_text("ignored")
    assert answers(study) == [("canal", "verdict", "Japan", "yes")]

    # A key that bounces, or a double tap, comes as two single presses.
    page.evaluate("""() => new MutationObserver((_, observer) => {
      observer.disconnect();
      document.querySelector("#verdict [value=yes]").click();
    }).observe(document.getElementById("title"), { childList: true })""")
    judge.press("3", ("Panama Canal", "<img src=x>"))
    judge.settle()
    assert answers(study)[1:] == [("canal", "verdict", "Panama", "unhelpful")]
    double_click(page.get_by_role("button", name="Undo"))
    assert len(answers(study)) == 1

    page.get_by_role("link", name="Missing links").click()
    double_click(page.locator("#finish"))
    assert answers(study)[1:] == [("canal", "finished", "", "yes")]


def test_a_quick_typist_adds_the_links_that_they_meant(sign_in, study, running_browser):
    judge = sign_in("missing")
    page, held = judge.page, []
    page.route("**/articles", lambda route: held.append(route), times=1)
    page.keyboard.type("Suez Canal\n\nShips\n")
    page.keyboard.insert_text("en.wikipedia.org/wiki/Senate")
    page.keyboard.type("\nuses\n")
    page.keyboard.insert_text("de.wikipedia.org/wiki/Senat")
    page.keyboard.press("Enter")
    running_browser.until(lambda: held)[0].continue_()
    expect(page.locator("#trouble")).to_contain_text("“uses” was not added. That is not the title")
    expect(page.get_by_role("combobox", name="Article")).to_be_focused()
    assert [title for _, _, title, _ in answers(study)] == ["Suez Canal", "Senate"]

    page.keyboard.press("Escape")
    page.keyboard.press("f")
    expect(page.locator("#trouble")).to_contain_text("filled in, but not added")
    expect(page.get_by_label("Phrase")).to_have_value("uses")
    assert len(answers(study)) == 2


def test_keys_work_after_the_document_picker(sign_in, study):
    judge = sign_in("verdict")
    picker = judge.page.get_by_role("combobox", name="Document")
    picker.focus()
    judge.press("ArrowDown", ("Bangkok", "Bangkok"))
    expect(picker).to_be_focused()
    judge.press("4", ("Japan", "Japan"))

    picker.dispatch_event("pointerdown")
    picker.focus()
    picker.select_option(index=1)
    judge.expect("Bangkok", "Bangkok")
    judge.press("ArrowLeft", ("Japan", "Japan"))
    assert study.verdicts() == [("Bangkok", "Bangkok", "good")]


def test_a_refusal_is_in_view_on_a_phone(sign_in):
    page = sign_in("verdict", seconds=30).page
    page.set_viewport_size({"width": 360, "height": 560})
    page.get_by_role("button", name="Yes.").click(force=True)
    expect(page.locator("#trouble")).to_contain_text("30 s more")
    expect(page.locator(".masthead")).not_to_be_in_viewport()
    expect(page.locator("#trouble")).to_be_in_viewport(ratio=1)


def test_an_undo_whose_reply_is_lost_can_be_tried_again(sign_in, study):
    judge = sign_in("verdict")
    judge.press("4", ("Panama", "Panama"))
    judge.press("1", ("Panama Canal", "<img src=x>"))
    judge.page.route("**/undo", lambda route: (route.fetch(), route.abort()), times=1)
    judge.page.keyboard.press("u")
    expect(judge.page.locator("#trouble")).to_contain_text("safe to press again")
    judge.press("u", ("Panama", "Panama"))
    assert study.verdicts() == [("Japan", "Japan", "good")]
    judge.press("u", ("Japan", "Japan"))
    assert study.verdicts() == []


def test_all_is_done_only_if_the_pool_has_not_grown(sign_in, study):
    def pool(name, anchor):
        study.store.pool({"later": {name: [RunLink(link(name, anchor, anchor), True)]}})

    study.store.pool({"run": {"canal": [RunLink(link("canal", "Japan", "Japan"), True)]}})
    judge = sign_in("verdict")
    count = judge.page.locator("#count")
    judge.press("4", ("Bangkok", "Bangkok"))
    pool("canal", "Suez Canal")
    judge.press("4", ("Suez Canal", "Suez Canal"))
    expect(count).to_have_text("2 of 3 links")
    judge.page.keyboard.press("4")
    expect(count).to_contain_text("All done")
    pool("rain", "Rain")
    judge.press("n", ("Rain", "Rain"))
    expect(count).to_have_text("3 of 4 links")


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
