"""The popup's actions, the menu, the shortcut, the options and the first-run page."""

import json

from playwright.sync_api import expect

from .harness.accessibility import violations
from .harness.chromium import LINK_STYLE, LINKS, Link, script
from .harness.popups import popup_violations
from .harness.servers import REPOSITORY
from .harness.stories import AGENCY, PRESIDENT, STORY, TOPICS, article, paragraphs


def test_i_know_this_mutes_a_topic_everywhere_and_can_be_undone(browser, story, visit):
    other = visit(host="other.test").wait_for_topics(*TOPICS)
    story.page.bring_to_front()
    story.link(PRESIDENT).click()
    popup = story.popup()
    popup.press("I know this")
    for tab in (story, other):
        expect(tab.link(PRESIDENT)).to_have_count(0)
    assert browser.settings()["muted"] == [{"wiki": "enwiki", "title": PRESIDENT}]
    popup.press("Undo")
    for tab in (story, other):
        expect(tab.link(PRESIDENT)).to_have_count(1)
    story.popup("summary")
    story.page.keyboard.press("Escape")
    expect(story.link(PRESIDENT)).to_be_focused()


def test_a_double_click_on_i_know_this_leaves_undo_on_offer(browser, story):
    # On a busy machine, the test's two clicks may be further apart than a reader's.
    story.in_content_script("""{
        const wait = setTimeout;
        setTimeout = (act, ms) => wait(act, ms === DOUBLE_CLICK_MS ? 1e6 : ms);
    }""")
    story.link(PRESIDENT).click()
    box = story.popup().card.wait_for_selector(":text-is('I know this')").bounding_box()
    story.page.mouse.move(box["x"] + 9, box["y"] + 9)
    for clicks in (1, 2):
        story.page.mouse.down(click_count=clicks)
        story.page.mouse.up(click_count=clicks)
        # The second click comes when the card has changed under the pointer.
        story.page.wait_for_function("popupRoot.querySelector('.notice button')")
    assert story.popup("removed").text(".notice button") == "Undo"
    assert browser.settings()["muted"] == [{"wiki": "enwiki", "title": PRESIDENT}]


def test_after_a_keyboard_mute_the_focus_is_on_undo_and_then_goes_on_in_the_story(story):
    press, topics = story.page.keyboard.press, story.status()["topics"]
    story.link(AGENCY).press("Enter")
    popup = story.popup()
    for key in ["Tab", "Tab", "Tab", "Enter"]:
        press(key)
    story.popup("removed")
    assert popup.focused() == "Undo"
    story.wait_for_topics(absent=[AGENCY])
    press("Escape")
    press("Tab")
    expect(story.link(topics[topics.index(AGENCY) + 1])).to_be_focused()


def test_wrong_article_offers_the_other_senses_and_can_be_undone(browser, visit):
    browser.change(density="more")
    tab = visit()
    link = Link(tab.page.get_by_role("link", name="Jupiter"))
    found, title = link.get_attribute("href"), link.get_attribute("data-linkwise")
    link.click()
    tab.popup().press("Wrong article")
    popup = tab.popup("senses")
    other = popup.text(".senses b")
    assert popup.text(".senses small") not in ("", other)
    assert popup.text(".search") == "Search Wikipedia for “Jupiter”"
    assert popup_violations(tab) == []
    popup.card.query_selector(".senses button").click()
    assert tab.popup().text("h2") == other != title
    expect(tab.link(other)).to_have_accessible_name("Jupiter")
    expect(link).not_to_have_attribute("href", found)
    popup.press("Undo")
    expect(link).to_have_attribute("href", found)
    browser.until(lambda: popup.text("h2") == title)

    tab.popup().press("Wrong article")
    popup.press("Remove this link")
    expect(link).to_have_count(0)
    popup.press("Undo")
    expect(link).to_have_count(1)


def test_a_selection_is_looked_up_in_its_context_even_where_the_site_is_off(
    browser, visit, backend
):
    browser.change(sites={"news.test": False})
    tab = visit(article(paragraphs(*STORY, "Zzyqx & zyq.")))
    assert tab.settled() == "off"
    tab.fire(
        "contextMenus.onClicked",
        {"selectionText": tab.page.evaluate(script("select.js"), PRESIDENT)},
    )
    assert tab.popup().text("h2") == PRESIDENT
    assert backend.called("senses")[0].body["text"] == STORY[2]
    tab.page.keyboard.press("Escape")
    tab.wait_for_no_popup()
    tab.fire(
        "contextMenus.onClicked",
        {"selectionText": tab.page.evaluate(script("select.js"), "x & zyq")},
    )
    popup = tab.popup("unknown")
    assert "no article" in popup.text(".remark")
    search = popup.card.query_selector(".search a").get_attribute("href")
    assert search == "https://en.wikipedia.org/wiki/Special:Search?search=x+%26+zyq"


def test_the_shortcut_toggles_the_site(browser, story):
    commands = browser.worker.evaluate("chrome.commands.getAll()")
    assert {command["name"]: command["shortcut"] for command in commands}["toggle-site"]
    story.fire("commands.onCommand", "toggle-site")
    expect(story.page.locator(LINKS)).to_have_count(0)
    story.fire("commands.onCommand", "toggle-site")
    story.wait_for_topics(*TOPICS)


def test_while_all_sites_are_paused_the_shortcut_opens_the_toolbar_and_changes_nothing(
    browser, story
):
    browser.change(enabled=False)
    story.fire("commands.onCommand", "toggle-site")
    toolbars = "chrome.runtime.getContexts({ contextTypes: ['POPUP'] })"
    browser.until(lambda: browser.worker.evaluate(toolbars))
    assert browser.settings()["sites"] == {}


def test_options_test_and_save_the_backends_address(browser, backend, server, sites):
    options = browser.open_own("options")
    address, result = options.get_by_label("Address"), options.locator("#backend-result")
    expect(address).to_have_value(backend.url)
    for typed, words in [
        ("ftp://x", "isn’t an address"),
        (sites.url, "404"),
        (server.url, "Connected"),
    ]:
        address.fill(typed)
        options.get_by_role("button", name="Test").click()
        expect(result).to_contain_text(words)
    assert browser.settings()["backend"] == backend.url
    address.press("Enter")
    expect(result).to_contain_text("Saved. Connected")
    assert browser.settings()["backend"] == server.url


def test_options_choose_sites_and_link_style(browser, story):
    options = browser.open_own("options")
    options.get_by_label("Only sites that I turn on").check()
    expect(story.page.locator(LINKS)).to_have_count(0)
    options.get_by_label("Add a site").fill("https://www.news.test/front")
    options.get_by_role("button", name="Turn on").click()
    story.page.bring_to_front()
    browser.until(lambda: "dotted" in story.page.evaluate(LINK_STYLE))
    options.get_by_label("Tinted").check()
    browser.until(lambda: "dotted" not in story.page.evaluate(LINK_STYLE))
    options.get_by_role("button", name="Remove news.test").click()
    expect(story.page.locator(LINKS)).to_have_count(0)


def test_options_refuse_a_number_for_a_site_and_show_a_name_in_its_own_letters(browser, visit):
    options = browser.open_own("options")
    field, turn_off = options.get_by_label("Add a site"), options.get_by_text("Turn off")
    field.fill("123")
    turn_off.click()
    expect(options.locator("#site-result")).to_contain_text("isn’t a site")
    field.fill("bücher.test")
    turn_off.click()
    expect(options.locator("#sites .wide")).to_have_text(["bücher.test"])
    tab = visit(host="xn--bcher-kva.test")
    assert tab.settled() == "off"
    expect(tab.toolbar().get_by_label("Links on bücher.test")).not_to_be_checked()


def test_settings_are_exported_and_imported(browser, backend, tmp_path):
    browser.change(sites={"news.test": False}, mute=[{"wiki": "enwiki", "title": PRESIDENT}])
    browser.change(scope="chosen", learns=True)
    options = browser.open_own("options")
    with options.expect_download() as download:
        options.get_by_role("button", name="Export").click()
    download.value.save_as(exported := tmp_path / "lists.json")
    browser.store(backend=backend.url, muted=[AGENCY])

    (other := tmp_path / "other.json").write_text(json.dumps({"muted": ["Paris"]}))
    options.set_input_files("#import-file", other)
    expect(options.locator("#import-result")).to_contain_text("Nothing was changed")
    options.set_input_files("#import-file", exported)
    expect(options.locator("#muted .wide")).to_have_text([PRESIDENT, AGENCY])
    expect(options.get_by_label("Links on news.test")).not_to_be_checked()
    expect(options.get_by_label("Only sites that I turn on")).to_be_checked()
    expect(options.get_by_label("learn from my answers")).not_to_be_checked()

    options.set_input_files("#import-file", REPOSITORY / "tests/extension/fixtures/lists-2.json")
    expect(options.locator("#import-result")).to_contain_text("holds no other settings")
    expect(options.get_by_label("Links on example.org")).not_to_be_checked()
    expect(options.get_by_label("Only sites that I turn on")).to_be_checked()


def test_changes_from_two_tabs_at_once_all_survive(browser):
    tabs = {name: browser.open_own("options") for name in "ab"}
    burst = """name => new BroadcastChannel("start").addEventListener("message", () => {
        for (let n = 0; n < 20; n++) save({ sites: { [`${name}${n}.test`]: false } });
    })"""
    for name, page in tabs.items():
        page.evaluate(burst, name)
    browser.worker.evaluate("new BroadcastChannel('start').postMessage(0)")
    for page in tabs.values():
        expect(page.locator("#sites li")).to_have_count(40)


def test_the_first_run_page_says_how_to_start_the_backend_and_then_finds_it(browser, backend):
    backend.is_down = True
    welcome = browser.open_own("welcome")
    expect(welcome.get_by_text("linkwise serve")).to_be_visible()
    assert violations(welcome) == []
    backend.is_down = False
    expect(welcome.get_by_role("status")).to_contain_text("Connected: Wikipedia")
    expect(welcome.get_by_role("link", name="Try a sample")).to_have_attribute("href", backend.url)


def test_our_pages_are_accessible(browser, story):
    browser.change(sites={"a.test": True, "b.test": False}, mute=["Paris"])
    for page in [story.toolbar(), browser.open_own("options"), browser.open_own("welcome")]:
        for scheme in ("light", "dark"):
            page.emulate_media(color_scheme=scheme)
            assert violations(page) == []
