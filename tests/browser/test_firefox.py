"""The main flows, in real Firefox."""

import os
import shutil
import subprocess

import pytest

from linkwise.system import extension

from .harness.chromium import LINK_STYLE, script, wait_for
from .harness.firefox import ALT, ENTER, ESCAPE, ORIGIN, SHIFT
from .harness.servers import REPOSITORY, TOKEN
from .harness.stories import (
    AGENCY,
    PRESIDENT,
    STORY,
    UPDATE,
    UPDATE_TOPIC,
    article,
    paragraphs,
)
from .harness.study import TEXTS

TOOLBAR = 'browser.extension.getViews({ type: "popup" })[0]'
NO_UPDATE_CHECK = {"NO_UPDATE_NOTIFIER": "1"}


def test_links_and_popup_under_a_strict_policy(firefox, sites, backend, wikipedia):
    policy = {"Content-Security-Policy": "default-src 'none'"}
    declared = "<meta property=og:type content=article>"
    firefox.open(sites.publish(article(head=declared), headers=policy))
    president = firefox.link(PRESIDENT)
    assert "dotted" in firefox.run(LINK_STYLE)
    firefox.click_link(PRESIDENT)
    assert firefox.get(firefox.in_popup(".extract")) == wikipedia.extract(PRESIDENT)
    assert firefox.style(firefox.in_popup(".card"), "width") == "380px"
    assert firefox.get(firefox.in_popup("canvas.painted"), "width") == 320
    assert firefox.get(firefox.in_popup(".footer a"), "href") == firefox.get(president, "href")
    headers = dict(wikipedia.requests)[wikipedia.summary_path(PRESIDENT)]
    assert "Firefox" in headers["User-Agent"] and "Linkwise" in headers["Api-User-Agent"]
    # The address of an extension's pages is unique to one profile, and would identify the reader.
    assert [headers[name] for name in ("Cookie", "Referer", "Origin")] == [None] * 3
    firefox.press(ESCAPE)
    wait_for(lambda: firefox.run("anchor => anchor.matches(':focus')", president))
    assert {call.headers["Authorization"] for call in backend.calls} == {f"Bearer {TOKEN}"}


def mute(firefox, title):
    firefox.click_link(title)
    firefox.click(firefox.in_popup("[data-state=summary] .actions button"))
    wait_for(lambda: title not in firefox.linked_titles())


def test_muting_with_undo_and_a_changing_page(firefox, sites):
    holder = "<script>var held = story.firstChild.firstChild</script>"
    firefox.open(sites.publish(article(after=holder)))
    mute(firefox, PRESIDENT)
    firefox.click(firefox.in_popup(".notice button"))
    firefox.link(PRESIDENT)
    firefox.run("text => window.held.data = text", UPDATE)
    firefox.link(UPDATE_TOPIC)
    assert firefox.get(firefox.find("p")) == UPDATE


def test_undo_stays_on_offer_after_a_double_click_and_gets_the_focus(firefox, sites):
    firefox.open(sites.publish(article()))
    firefox.click_link(PRESIDENT)
    firefox.in_popup("canvas.painted")
    button = firefox.in_popup(".actions button")
    click = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
    to_button = {"type": "pointerMove", "origin": button, "x": 0, "y": 0}
    firefox.act("pointer", [to_button, *click, {"type": "pause", "duration": 100}, *click])
    assert firefox.get(firefox.in_popup("[data-state=removed] button:focus")) == "Undo"
    wait_for(lambda: PRESIDENT not in firefox.linked_titles())
    firefox.press(ENTER)
    firefox.link(PRESIDENT)


def test_the_toolbar_lists_the_story_and_opens_a_topic(firefox, sites):
    options = firefox.call("WebDriver:GetWindowHandle")
    with firefox.new_window(type="tab"):
        firefox.open(url := sites.publish(article()))
        firefox.link(PRESIDENT)
        firefox.call("WebDriver:SwitchToWindow", handle=options, focus=False)
        firefox.run("() => browser.action.openPopup()")
        click_topic = f"""title => {{
            const names = {TOOLBAR}?.document.querySelectorAll("#topics .linked") ?? [];
            const name = [...names].find(({{ textContent }}) => textContent == title);
            name?.click();
            return Boolean(name);
        }}"""
        wait_for(lambda: firefox.run(click_topic, AGENCY))
        wait_for(lambda: firefox.run(f"() => !{TOOLBAR}"))
        assert firefox.switch_to(url)
        assert firefox.get(firefox.in_popup("h2")) == AGENCY


def test_nothing_is_learnt_in_a_private_window(firefox, sites, backend, feedback):
    firefox.click(firefox.find("[name=learns]"))
    with firefox.new_window(type="window", private=True):
        firefox.open(sites.publish(article()))
        mute(firefox, PRESIDENT)
    with firefox.new_window(type="tab"):
        firefox.open(sites.publish(article()))
        mute(firefox, AGENCY)
        assert wait_for(feedback) == [(AGENCY, "known", None)]
    assert len(backend.called("feedback")) == 1


def test_the_workbench_gets_the_story(firefox, sites, backend_url):
    firefox.run("backend => askBackground('changeSettings', { backend })", backend_url)
    options = firefox.call("WebDriver:GetWindowHandle")
    with firefox.new_window(type="tab"):
        firefox.open(url := sites.publish(article()))
        firefox.link(PRESIDENT)
        firefox.call("WebDriver:SwitchToWindow", handle=options, focus=False)
        firefox.run("""async () => {
            const [{ id }] = await browser.tabs.query({ active: true });
            await askBackground("openTopics", { tabId: id });
        }""")
        wait_for(lambda: firefox.switch_to(f"{backend_url}/#topics"))
        wait_for(lambda: firefox.get(firefox.find("textarea"), "value") == "\n\n".join(STORY))
        firefox.call("WebDriver:CloseWindow")
        assert firefox.switch_to(url)


def test_a_story_in_a_shadow_root(firefox, sites):
    root = f"<template shadowrootmode=open>{paragraphs()}</template>"
    firefox.open(sites.publish(article(f"<div id=host>{root}</div>")))
    box = firefox.run(script("highlight-box.js"), firefox.link(PRESIDENT))
    firefox.point_at(box["x"] + 5, box["y"] + 5)
    assert firefox.get(firefox.in_popup("h2")) == PRESIDENT


def test_the_shortcut_switches_the_site_off_for_good(firefox, sites):
    firefox.open(sites.publish(article(), host="off.test"))
    firefox.link(PRESIDENT)
    firefox.press_shortcut(ALT, SHIFT, "L")
    wait_for(lambda: firefox.linked_titles() == [])
    firefox.call("WebDriver:Refresh")

    badges = """async () => Promise.all((await browser.tabs.query({}))
        .map(({ id }) => browser.action.getBadgeText({ tabId: id })))"""
    with firefox.new_window(type="tab"):
        firefox.open(f"{ORIGIN}/options/options.html")
        assert not firefox.get(firefox.find('[aria-label="Links on off.test"]'), "checked")
        wait_for(lambda: "off" in firefox.run(badges))
    assert firefox.linked_titles() == []


def test_while_all_sites_are_paused_the_shortcut_opens_the_toolbar(firefox):
    firefox.click(firefox.find("[name=enabled]"))
    wait_for(lambda: firefox.run("async () => !(await loadSettings()).enabled"))
    firefox.press_shortcut(ALT, SHIFT, "L")
    state = f"() => {TOOLBAR}?.document.getElementById('state')?.textContent"
    assert wait_for(lambda: firefox.run(state)) == "Linkwise is off on every site."
    firefox.run(f"() => {TOOLBAR}.close()")


def test_judging_with_the_token_in_the_address(running_firefox, study, wikipedia):
    firefox = running_firefox

    def press(key, then_shows):
        firefox.press(key)
        wait_for(lambda: firefox.get(firefox.find("#title")) == then_shows)

    with study.serve(token=TOKEN) as url:
        firefox.open(url.replace("//", f"//ana:{TOKEN}@"))
        firefox.fill(firefox.find("#welcome:not([hidden]) #name"), "Ana" + ENTER)
        assert firefox.get(firefox.find(".extract")) == wikipedia.extract("Japan")
        press("y", "Panama")
        firefox.click(firefox.find("[href='#/missing']"))
        firefox.fill(firefox.find("#phrase:focus"), "Suez Canal")
        press(ENTER, "Suez Canal")
        firefox.press(ENTER)
        firefox.find("#added li")
        firefox.click(firefox.find("#finish"))
        wait_for(lambda: firefox.get(firefox.find("#text")) == TEXTS["rain"])
    assert study.verdicts() == [("Japan", "Japan", "good"), ("Suez Canal", "Suez Canal", "good")]


@pytest.mark.slow
def test_the_package_for_firefox_passes_web_ext_lint_without_a_warning(tmp_path):
    (package,) = (path for path in extension.zip_to(tmp_path) if "firefox" in path.name)
    shutil.unpack_archive(package, tmp_path / "files")
    lint = ["node_modules/.bin/web-ext", "lint", "--warnings-as-errors", "-s", tmp_path / "files"]
    result = subprocess.run(
        lint, cwd=REPOSITORY, env=os.environ | NO_UPDATE_CHECK, capture_output=True, text=True
    )
    assert result.returncode == 0, result.stdout
