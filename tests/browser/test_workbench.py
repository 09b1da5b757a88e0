"""The server's own pages. The extension is loaded too, as it is for most who open them."""

import csv
import json
import random
import re
from itertools import combinations
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from .harness.accessibility import violations
from .harness.chromium import LINKS

TOPIC = "Panama Canal"
SHIPS = "Ships from South Korea use the Suez Canal."
MARKUP = '<img src=x> & "<b>bold</b>"'
DROP = """([name, text, ...otherNames]) => {
    const dataTransfer = new DataTransfer();
    for (const each of [name, ...otherNames]) dataTransfer.items.add(new File([text], each));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


@pytest.fixture
def open_page(browser, server):
    browser.store(backend=server.url)  # the extension leaves its backend's pages alone
    return lambda path="/": browser.open(server.url + path)


@pytest.fixture
def tab(open_page):
    """The Annotate view, once the sample has its links, well-known names included."""
    tab = open_page()
    tab.page.locator("html[data-workbench=ready]").wait_for()
    tab.page.get_by_label("Taste").select_option("news")
    wait_for_reply(tab.page)
    tab.link(TOPIC).wait_for()
    return tab


@pytest.fixture
def page(tab):
    return tab.page


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def go_to(page, view):
    page.get_by_role("link", name=view, exact=True).click()


def wait_for_reply(page):
    """Until the latest reply is drawn. What the one before it shows may look the same."""
    expect(page.locator("#linked")).not_to_have_attribute("aria-busy", "true")


def downloaded(page, name):
    with page.expect_download() as download:
        press(page, name)
    return download.value.suggested_filename, download.value.path().read_bytes()


def node(page, title):
    return page.locator("#graph").get_by_role("button", name=title, exact=True)


def overlap(one, other):
    return all(
        one[start] < other[start] + other[size] and other[start] < one[start] + one[size]
        for start, size in (("x", "width"), ("y", "height"))
    )


def edit_replies(page, pattern, edit):
    page.route(pattern, lambda route: route.fulfill(json=edit(route.fetch().json())))


def test_a_link_has_a_popup_and_reasons(tab, page, wikipedia):
    tab.link("Suez Canal").hover()
    assert tab.popup().text(".extract") == wikipedia.extract("Suez Canal")
    tab.link(TOPIC).click()
    tab.wait_for_no_popup()
    expect(page.locator("#why .title")).to_have_text(TOPIC)

    page.get_by_label("Your text").fill("Venus and Mercury are nearer to the Sun than Mars is.")
    expect(tab.link(TOPIC)).to_have_count(0)
    with page.expect_response("**/document") as reply:
        page.get_by_label("How many links").press("End")
    wait_for_reply(page)
    link = next(link for link in reply.value.json()["links"] if link["text"] == "Mercury")
    page.locator("#story a", has_text="Mercury").press("Enter")
    senses, features = link["explanation"]["senses"], link["explanation"]["features"]
    expect(page.locator(".senses tbody th")).to_have_text([sense["title"] for sense in senses])
    shown = page.locator(".senses [aria-current] .meter").all_text_contents()
    assert shown == [f"{senses[0][name]:.0%}" for name in ("commonness", "relatedness")]
    meanings = page.locator(".features tbody th").all_text_contents()
    assert len(meanings) == len(features)
    assert set(meanings).isdisjoint(features), "Each feature needs words in features.js."

    press(page, "Next")
    expect(page.locator("#why .title")).not_to_have_text(link["title"])
    press(page, "Previous")
    page.keyboard.press("Escape")
    expect(page.locator("#story a", has_text="Mercury")).to_be_focused()


def test_the_controls(tab, page):
    links = page.locator(f"#story {LINKS}")
    normal = links.count()
    expect(page.locator("#link-count")).to_contain_text(f"{normal} links")
    page.get_by_label("How many links").press("Home")
    tab.browser.until(lambda: 0 < links.count() < normal)
    press(page, "Clear")
    expect(page.get_by_text("Your text appears here")).to_be_visible()
    page.get_by_label("How many links").fill("90")
    press(page, "Use the sample")
    tab.browser.until(lambda: links.count() > normal)
    page.get_by_label("Your text").fill(f"{SHIPS} {SHIPS}")
    page.get_by_label("Every mention").check()
    expect(page.locator("#story a", has_text="Suez Canal")).to_have_count(2)


def test_it_links_for_readers_until_another_taste_is_picked(open_page, starter):
    page = open_page().page
    expect(page.get_by_label("Your text")).to_have_value(re.compile(TOPIC))
    expect(page.get_by_label("Taste")).to_have_value("readers")
    sample = page.get_by_label("Your text").input_value()

    def check(taste):
        links = starter.annotate(sample, taste=taste)
        expect(page.locator("#story a")).to_have_text([link.text for link in links])
        meanings = page.locator(".features tbody th span")
        named = [(each.text_content(), each.get_attribute("title")) for each in meanings.all()]
        assert all(words != name for words, name in named), "It needs words in features.js."

    check("readers")
    page.get_by_label("Taste").select_option("editors")
    check("editors")


def test_text_stays_text_and_keeps_its_direction(tab, page):
    paragraphs = [f"😀 {MARKUP}", f"😀😀 {SHIPS}", "שלום עולם", *map(str, range(50))]
    page.get_by_label("Your text").fill("\n\n".join(paragraphs))
    expect(page.locator("#story p")).to_have_text(paragraphs)
    expect(tab.link("Suez Canal")).to_have_text("Suez Canal")
    expect(page.locator("#story p:dir(rtl)")).to_have_text(paragraphs[2])

    page.get_by_label("Your text").fill(f"{SHIPS}\nOne line, one paragraph.")
    expect(page.locator("#story p")).to_have_text([SHIPS, "One line, one paragraph."])

    def retitle(reply):
        return reply | {"topics": [topic | {"title": MARKUP} for topic in reply["topics"]]}

    edit_replies(page, "**/api/v1/topics", retitle)
    go_to(page, "Topics")
    expect(page.locator("#graph button").first).to_have_text(MARKUP)
    expect(page.locator("#ranking a").first).to_have_text(MARKUP)
    assert page.locator("main img").count() == 0


def test_cutting_a_text_into_paragraphs_loses_no_word_and_no_link(page):
    chance, cases = random.Random(1), []
    for _ in range(200):
        gaps = chance.sample([" ", "\n", "\r\n", "\n\n", "\r\n \r\n"], 3)
        text = "".join(f"{chance.choice(gaps)}w{word}" for word in range(chance.randrange(30)))
        spans = [span for span in re.finditer(r"w\d+(\s+w\d+)?", text) if chance.random() < 0.5]
        links = [{"block": 0, "start": s.start(), "end": s.end(), "text": s[0]} for s in spans]
        cases.append({"blocks": [text], "links": links})
    cut = """async (cases) => {
        const { paragraphsOf } = await import("/static/workbench/paragraphs.js");
        return JSON.stringify(JSON.parse(cases).map((linked) => paragraphsOf(linked, true)));
    }"""
    results = json.loads(page.evaluate(cut, json.dumps(cases)))
    assert sum(map(len, results)) > len(cases)
    for case, paragraphs in zip(cases, results, strict=True):
        assert " ".join(p["text"] for p in paragraphs).split() == case["blocks"][0].split()
        anchors = [p["text"][k["start"] : k["end"]] for p in paragraphs for k in p["links"]]
        assert anchors == [link["text"] for link in case["links"]]


def test_a_dropped_file_comes_back_with_links_in_every_format(tab, page):
    source = f"# The Suez Canal\r\n\r\n{SHIPS}\r\n"
    page.evaluate(DROP, ["my notes.md", source])
    expect(page.locator("#story p")).to_have_text([SHIPS])
    name, content = downloaded(page, "Download")
    assert name == "my notes-linked.md"
    assert content.startswith(b"# The Suez Canal\r\n")
    assert b"[Suez Canal](https://en.wikipedia.org/wiki/Suez_Canal)" in content
    expect(page.locator("#output option:enabled")).to_have_text(["Markdown", "JSON", "CSV"])

    page.evaluate(DROP, ["ships.txt", SHIPS])
    wait_for_reply(page)
    written = {}
    for label in ("HTML", "Wikitext", "JSON", "CSV"):
        page.get_by_label("Output format").select_option(label=label)
        written[label] = downloaded(page, "Download")[1].decode("utf-8-sig")
    assert 'href="https://en.wikipedia.org/wiki/Suez_Canal"' in written["HTML"]
    assert '<meta charset="utf-8">' in written["HTML"]
    assert json.loads(written["JSON"])["id"] == "ships.txt"
    assert written["CSV"].splitlines()[1].startswith("ships.txt,")
    assert "[[Suez Canal]]" in written["Wikitext"]
    titles = [link["title"] for link in json.loads(written["JSON"])["links"]]
    assert titles == page.locator("#story a").all_text_contents()
    assert titles == [row["title"] for row in csv.DictReader(written["CSV"].splitlines())]

    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.get_by_label("Output format").select_option(label="Wikitext")
    press(page, "Copy")
    expect(page.locator("#saved-links")).to_have_text("Copied.")
    assert page.evaluate("navigator.clipboard.readText()") == written["Wikitext"]


def test_a_file_keeps_its_own_encoding_unless_it_is_too_large(page):
    html = f'<meta charset="windows-1252"><p>Café. {SHIPS}</p>'.encode("cp1252")
    with page.expect_file_chooser() as chooser:
        press(page, "Open a file")
    chooser.value.set_files({"name": "old.HTM", "mimeType": "text/html", "buffer": html})
    expect(page.locator("#story p")).to_have_text([f"Café. {SHIPS}"])
    assert b"<p>Caf\xe9. Ships from <a " in downloaded(page, "Download")[1]

    page.evaluate(f"({DROP})(['book.txt', 'x'.repeat(4e6)])")
    expect(page.locator("#file")).to_contain_text("book.txt is larger than 3 MiB")
    expect(page.locator("#story p")).to_have_text([f"Café. {SHIPS}"])


def test_a_dropped_file_that_is_not_opened_is_not_passed_over_in_silence(page):
    page.evaluate(DROP, ["a.txt", SHIPS, "b.txt", "c.txt"])
    expect(page.locator("#file")).to_contain_text("Only this one of 3 files is open")
    page.evaluate(DROP, ["stories.csv", "id,text"])
    expect(page.locator("#file")).to_contain_text("stories.csv is a table")
    expect(page.locator("#story p")).to_have_text([SHIPS])


def test_pasted_text_is_not_discarded_without_a_warning(page):
    text, asked = page.get_by_label("Your text"), []
    page.on("dialog", lambda dialog: asked.append(dialog.type) or dialog.dismiss())
    press(page, "Use the sample")
    page.reload()
    expect(text).to_have_value(re.compile(TOPIC))
    assert asked == []

    text.fill(SHIPS)
    press(page, "Use the sample")
    with page.expect_event("dialog"):
        page.evaluate("setTimeout(() => location.reload())")
    assert asked == ["confirm", "beforeunload"]
    page.evaluate(DROP, ["other.md", "Other words."])
    press(page, "Back to your text")
    expect(text).to_have_value(SHIPS)
    expect(page.get_by_label("Input format")).to_have_value("text")
    assert "Ships" not in page.url
    press(page, "Clear")


def test_a_late_reply_is_dropped_and_a_failure_can_be_retried(tab, page):
    held = []
    page.route("**/document", lambda route: held.append(route), times=1)
    page.get_by_label("Your text").fill("Jimmy Carter was slow to answer.")
    tab.browser.until(lambda: held)
    expect(page.locator("#linked")).to_have_attribute("aria-busy", "true")
    with page.expect_event("requestfailed"):
        page.get_by_label("Your text").fill(SHIPS)
    expect(page.locator("#story p")).to_have_text([SHIPS])
    expect(page.locator("#linked .alert")).to_be_empty()

    page.route("**/document", lambda route: route.abort(), times=1)
    page.get_by_label("Every mention").check()
    expect(page.locator("#linked .alert")).to_contain_text("Try again once it is running")
    expect(page.locator("#story")).to_be_hidden()
    press(page, "Try again")
    expect(tab.link("Suez Canal")).to_be_visible()


def test_the_graph(page):
    with page.expect_response("**/api/v1/topics") as reply:
        go_to(page, "Topics")
    topics, relations = reply.value.json()["topics"], reply.value.json()["relations"]
    titles = [topic["title"] for topic in topics]
    expect(page.locator("#ranking a")).to_have_text(titles)
    expect(page.locator("#graph line")).to_have_count(len(relations))

    first = node(page, titles[0])
    first.hover()
    ends = [{relation["source"], relation["target"]} for relation in relations]
    lit = sorted({0}.union(*(pair for pair in ends if 0 in pair)))
    expect(page.locator("#graph button.lit")).to_have_text([titles[index] for index in lit])

    frame, lines = page.locator("#graph").bounding_box(), page.locator("#graph svg").inner_html()
    page.mouse.down()
    page.mouse.move(0, frame["y"] + 100, steps=2)
    page.mouse.up()
    assert first.bounding_box()["x"] == pytest.approx(frame["x"], abs=1)
    assert page.locator("#graph svg").inner_html() != lines
    page.keyboard.press("Shift+ArrowRight")
    assert first.bounding_box()["x"] == pytest.approx(frame["x"] + 16, abs=1)

    for label, tag in (("SVG", "svg"), ("GraphML", "graphml")):
        name, content = downloaded(page, f"Download {label}")
        assert name == f"text-topics.{tag}"
        assert ElementTree.fromstring(content).tag.endswith(tag)
        assert titles[0] in content.decode()

    first.press("ArrowRight")
    title = page.locator("#graph :focus").text_content()
    assert title != titles[0]
    page.keyboard.press("Enter")
    expect(page.locator("#topic .title")).to_have_text(title)
    page.go_back()
    first.click()
    expect(page.locator("#topic .title")).to_have_text(titles[0])


def test_it_takes_a_story_from_its_own_window_only(open_page):
    page = open_page("/#topics").page
    page.locator("html[data-workbench=ready]").wait_for()
    story = {"linkwise": "story", "text": SHIPS, "wiki": "enwiki"}
    page.evaluate("data => dispatchEvent(new MessageEvent('message', {data}))", story)
    expect(page.get_by_label("Your text")).to_have_value("")
    page.evaluate("story => postMessage(story, location.origin)", story)
    expect(node(page, "Suez Canal")).to_be_visible()


def test_exploring_stores_nothing_and_asks_no_other_host(open_page, server, wikipedia):
    page = open_page("/#explore").page
    complaints, requests = [], []
    page.on("console", lambda message: complaints.append(message.text))
    page.on("request", lambda request: requests.append(request.url))
    page.reload()
    page.get_by_label("Phrase").fill("mercury")
    planet = page.locator("#senses table").get_by_role("button", name="Mercury (planet)")
    planet.wait_for()
    assert not any("/summary?" in url for url in requests)
    planet.click()
    expect(page.locator("#topic .extract")).to_have_text(wikipedia.extract("Mercury (planet)"))
    page.wait_for_function("() => document.querySelector('.summary img').naturalWidth")
    related = page.locator("#topic table button").first
    title = related.text_content()
    related.click()
    expect(page.locator("#topic .title")).to_have_text(title)
    page.go_back()
    expect(page.locator("#topic .title")).to_have_text("Mercury (planet)")

    press(page, "Compare with…")
    page.keyboard.type("Venus")
    with page.expect_response("**/compare?*") as reply:
        page.keyboard.press("Enter")
    relatedness = reply.value.json()["relatedness"]
    expect(page.locator("#comparison .meter")).to_have_text(f"{relatedness:.0%} related")

    assert complaints == []
    assert [url for url in requests if not url.startswith(server.url)] == []
    assert page.title() == "Explore · Linkwise"
    kept = "[history.state, localStorage.length, sessionStorage.length, document.cookie]"
    assert page.evaluate(kept) == [None, 0, 0, ""]

    page.get_by_label("Second term").fill("qzxqzx")
    page.keyboard.press("Enter")
    expect(page.locator("#compare .alert")).to_contain_text("qzxqzx")
    page.get_by_label("Phrase").fill("qzxqzx")
    expect(page.locator("#phrase-facts")).to_contain_text("is not a phrase")


def test_back_reload_and_a_copied_address_keep_what_explore_has_open(open_page, server):
    page = open_page("/#explore").page
    phrase, title = page.get_by_label("Phrase"), page.locator("#topic .title")
    phrase.press_sequentially("Mercury (planet)")
    phrase.press("Enter")
    expect(page.locator("#phrase-facts")).to_contain_text("is the title of an article")
    expect(title).to_have_text("Mercury (planet)")
    phrase.fill("apple")
    page.locator("#senses table").get_by_role("button", name="Apple", exact=True).click()
    expect(title).to_have_text("Apple")
    press(page, "Compare with…")
    page.keyboard.type("Microsoft\n")

    def check(page):
        expect(page.get_by_label("Phrase")).to_have_value("apple")
        expect(page.locator("#topic .title")).to_have_text("Apple")
        expect(page.locator(".compared button")).to_have_text(["Apple", "Microsoft"])

    check(page)
    go_to(page, "Topics")
    go_to(page, "Explore")
    page.reload()
    check(page)
    check(open_page(page.url.removeprefix(server.url)).page)
    page.evaluate("history.go(-3)")
    expect(page.get_by_label("Second term")).to_have_value("")
    page.go_back()
    expect(title).to_have_text("Mercury (planet)")
    expect(phrase).to_have_value("Mercury (planet)")
    page.go_back()
    expect(phrase).to_have_value("")


def test_exact_titles_may_be_typed_in_lower_case(open_page):
    page = open_page("/#explore?first=suez+canal&second=new+york+city&as_titles=true").page
    expect(page.locator(".compared button")).to_have_text(["Suez Canal", "New York City"])


def test_a_summary_is_asked_for_again_once_wikipedia_allows(open_page, wikipedia):
    page = open_page("/#explore").page
    busy = {"url": "https://en.wikipedia.org/wiki/Venus", "reason": "busy", "retry_after": 1}
    page.route("**/summary?*", lambda route: route.fulfill(json=busy), times=1)
    with page.expect_response("**/summary?*") as first:
        page.evaluate("location.hash = 'explore?topic=Venus'")
    assert first.value.json() == busy
    expect(page.locator("#topic .extract")).to_have_text(wikipedia.extract("Venus"))


def test_a_server_with_several_knowledge_bases_has_a_picker(page):
    expect(page.get_by_label("Knowledge base")).to_be_hidden()

    def add_greek(health):
        thresholds = {"fewer": 0.7, "normal": 0.5}
        greek = {"wiki": "elwiki", "language": "el", "tastes": {"readers": thresholds}}
        health["knowledge_bases"].append(health["knowledge_base"] | greek)
        return health

    edit_replies(page, "**/health?*", add_greek)
    page.reload()
    expect(page.locator("#story")).to_be_visible()
    with page.expect_request("**/document") as request:
        page.get_by_label("Knowledge base").select_option("elwiki")
    sent = request.value.post_data_json
    assert (sent["wiki"], sent["threshold"]) == ("elwiki", 0.5)
    page.evaluate("text => postMessage({linkwise: 'story', text, wiki: 'en-GB'})", SHIPS)
    expect(page.get_by_label("Knowledge base")).to_have_value("enwiki")
    page.evaluate("location.hash = 'explore?wiki=elwiki'")
    expect(page.get_by_label("Knowledge base")).to_have_value("elwiki")
    page.get_by_label("Knowledge base").select_option("enwiki")
    assert page.url.endswith("#explore?wiki=enwiki")


def test_the_reference_lists_every_operation_and_sends_its_example(open_page, server):
    page = open_page("/static/reference.html").page
    paths = page.request.get(f"{server.url}/api/v1/openapi.json").json()["paths"]
    page.locator("#annotate").wait_for()
    routes = {f"{method.upper()} {path}" for path in paths for method in paths[path]}
    assert set(page.locator("#operations .bar h2").all_text_contents()) == routes

    annotate = page.locator("#annotate")
    expect(annotate.locator(".name", has_text="every_mention")).to_be_visible()
    annotate.get_by_role("button", name="Send").click()
    expect(annotate.locator("pre")).to_contain_text("https://en.wikipedia.org/wiki/")
    annotate.get_by_label("Body").fill('{"text": 1}')
    annotate.get_by_role("button", name="Send").click()
    expect(annotate.locator(".trouble")).to_contain_text("400")
    questions = []
    page.on("dialog", lambda dialog: questions.append(dialog.message) or dialog.dismiss())
    for operation in ("#addFeedback", "#eraseFeedback"):
        page.locator(operation).get_by_role("button", name="Send").click()
        expect(page.locator(f"{operation} [data-state]")).to_have_attribute("data-state", "empty")
    assert len(questions) == 2
    page.set_viewport_size({"width": 320, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    assert violations(page, "#contents, #annotate, #summary") == []


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 320)])
def test_every_view_is_accessible_and_fits(tab, page, scheme, width):
    page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
    page.set_viewport_size({"width": width, "height": 800})

    def check():
        assert violations(page) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= width

    tab.link(TOPIC).click()
    check()
    go_to(page, "Topics")
    node(page, TOPIC).wait_for()
    check()
    boxes = page.locator("#graph button").evaluate_all(
        "nodes => nodes.map((node) => node.getBoundingClientRect().toJSON())"
    )
    assert not any(overlap(*pair) for pair in combinations(boxes, 2))
    node(page, TOPIC).click()
    page.get_by_label("Phrase").fill("canal")
    page.locator("#senses table").wait_for()
    page.locator("#topic .extract").wait_for()
    check()
