"""The toolbar: its switches, and its list of who and what is in the story."""

from datetime import date

from playwright.sync_api import expect

from .harness.chromium import LINKS
from .harness.stories import AGENCY, PRESIDENT, STORY, TELESCOPE, TOPICS, article, paragraphs


def test_the_site_switch_covers_subdomains_and_the_main_switch_all_sites(visit):
    hosts = ["sport.news.test", "other.test", "www.news.test"]
    subdomain, other, site = (visit(host=host).wait_for_topics(*TOPICS) for host in hosts)
    toolbar = site.toolbar()
    toolbar.get_by_label("Links on news.test").click()
    expect(subdomain.page.locator(LINKS)).to_have_count(0)
    site.browser.until(lambda: site.badge() == "off")
    expect(other.link(PRESIDENT)).to_be_visible()
    toolbar.get_by_label("Linkwise everywhere").uncheck()
    expect(other.page.locator(LINKS)).to_have_count(0)
    toolbar.get_by_label("Linkwise everywhere").check()
    toolbar.get_by_label("Links on news.test").click()
    site.wait_for_topics(*TOPICS)


def test_density_links_the_page_again(browser, story, backend):
    assert [call.body["density"] for call in backend.called("annotate")] == ["normal"]
    story.toolbar().get_by_label("More").check()
    browser.until(lambda: "more" in [call.body["density"] for call in backend.called("annotate")])
    story.wait_for_topics(*TOPICS)


def test_one_switch_chooses_the_taste(browser, visit, backend, starter):
    def has_links_of(taste):
        links = starter.annotate("\n\n".join(STORY), taste=taste)
        is_asked = taste in [call.body["taste"] for call in backend.called("annotate")]
        return is_asked and set(tab.status()["topics"]) == {link.title for link in links}

    browser.store(backend=backend.url, linksWellKnown=None)
    tab = visit()
    browser.until(lambda: has_links_of("readers"))
    assert [call.body["taste"] for call in backend.called("annotate")] == ["readers"]
    tab.toolbar().get_by_label("Link well-known names too").check()
    browser.until(lambda: has_links_of("news"))


def test_it_lists_the_story_most_central_first_with_names_that_got_no_link(browser, visit):
    browser.change(mute=[{"wiki": "enwiki", "title": TELESCOPE}])
    profile = f"{PRESIDENT} spoke for an hour, and {PRESIDENT} then took questions from the floor."
    tall = "<style>p { margin-bottom: 2000px }</style>"
    tab = visit(article(paragraphs(*STORY, profile, profile), head=tall))
    tab.wait_for_topics(AGENCY, PRESIDENT, absent=[TELESCOPE])
    toolbar = tab.toolbar()
    president, telescope = (toolbar.get_by_role("button", name=n) for n in (PRESIDENT, TELESCOPE))
    expect(president).to_contain_text("5 mentions")
    expect(president).to_have_accessible_description("Linked")
    expect(telescope).to_have_accessible_description("Not linked")
    listed = toolbar.locator("#topics bdi").all_inner_texts()
    assert listed.index(PRESIDENT) < listed.index(TELESCOPE)
    assert set(listed) >= set(tab.status()["topics"])

    for title, paragraph in [(TELESCOPE, 1), (PRESIDENT, 2)]:
        tab.toolbar().get_by_role("button", name=title).evaluate("button => button.click()")
        expect(tab.page.locator("p").nth(paragraph)).to_be_in_viewport()
        browser.until(lambda title=title: tab.popup().text("h2") == title)


def test_a_removed_link_leaves_the_list(story):
    toolbar = story.toolbar()
    expect(toolbar.locator("#topics")).to_contain_text(TELESCOPE)
    story.link(TELESCOPE).click()
    story.popup().press("Wrong article")
    story.popup("senses").press("Remove this link")
    expect(toolbar.locator("#topics")).not_to_contain_text(TELESCOPE)
    expect(toolbar.locator("#topics")).to_contain_text(AGENCY)


def test_the_links_are_listed_even_if_the_backend_has_stopped(story, backend):
    backend.is_down = True
    expect(story.toolbar().locator("#topics bdi")).to_have_text(story.status()["topics"])


def test_it_says_how_recent_the_names_are_and_fits_the_room_that_browsers_give(story, backend):
    def know_names_until(day):
        backend.edits["health"] = lambda reply: (
            reply | {"knowledge_bases": [reply["knowledge_base"] | {"names_until": f"{day}"}]}
        )
        return story.toolbar()

    recency = know_names_until(date.today()).locator("#recency")
    expect(recency).to_contain_text(f"{date.today().year}")
    expect(recency).not_to_contain_text("linkwise update")
    toolbar = know_names_until("2024-03-01")
    expect(toolbar.locator("#recency")).to_contain_text("Mar 1, 2024. To add newer ones")
    toolbar.locator("#topics li").first.wait_for()
    toolbar.evaluate("topics.style.height = '1000px'")
    assert toolbar.locator("body").bounding_box()["height"] <= 600


def test_a_backend_that_was_not_restarted_after_an_upgrade_is_named_as_such(backend, visit):
    def as_released(reply):
        del reply["knowledge_bases"][0]["tastes"]
        return reply

    backend.edits["health"] = as_released
    tab = visit()
    assert tab.settled() == "backendFailed"
    expect(tab.toolbar().get_by_role("status")).to_contain_text("older than this extension")
    assert set(backend.breaches) == {"'tastes' is a required property"}
    backend.edits.clear()
    backend.breaches.clear()


def test_the_toolbar_hands_the_story_to_the_workbench(browser, visit, backend_url):
    browser.store(backend=backend_url)
    tab = visit().wait_for_topics(*TOPICS)
    button = tab.toolbar().get_by_role("button", name="workbench")
    expect(button).to_be_visible()
    with browser.context.expect_page() as opened:
        button.evaluate("button => button.click()")
    workbench = opened.value
    expect(workbench.locator("textarea").first).to_have_value("\n\n".join(STORY))
    expect(workbench.locator(".ranking")).to_contain_text(AGENCY)
    assert workbench.url == f"{backend_url}/#topics"
    assert browser.worker.evaluate("chrome.storage.session.get()") == {}
