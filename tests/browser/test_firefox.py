"""The main flows, in real Firefox."""

import json
import os
import shutil
import subprocess

import pytest

from linkwise.system import extension

from .harness.chromium import LINKS, script, wait_for
from .harness.firefox import ALT, ENTER, ESCAPE, ORIGIN, SHIFT, launch_firefox
from .harness.servers import REPOSITORY, TOKEN
from .harness.stories import (
    AGENCY,
    CLOSING,
    MIDDLE,
    OPENING,
    PRESIDENT,
    STORY,
    UPDATE,
    UPDATE_TOPIC,
    article,
    paragraphs,
)
from .harness.study import TEXTS

NO_UPDATE_CHECK = {"NO_UPDATE_NOTIFIER": "1"}


@pytest.fixture(scope="module")
def running_firefox(tmp_path_factory):
    with launch_firefox(tmp_path_factory.mktemp("firefox")) as firefox:
        yield firefox


@pytest.fixture
def firefox(running_firefox, backend):
    """Firefox, pointed at the backend in the options as a reader would."""
    firefox = running_firefox
    firefox.open(f"{ORIGIN}/welcome/welcome.html")
    firefox.run("() => browser.storage.local.clear()")
    firefox.open(f"{ORIGIN}/options/options.html")
    firefox.fill(firefox.find("#backend[value]"), backend.url)
    firefox.fill(firefox.find("#token"), TOKEN + ENTER)
    wait_for(lambda: "Saved. Connected" in firefox.get(firefox.find("#backend-result")))
    return firefox


def link(firefox, title):
    return firefox.find(f'a[data-linkwise="{title}"]')


def linked_titles(firefox):
    titles = "links => [...document.querySelectorAll(links)].map((a) => a.dataset.linkwise)"
    return firefox.run(titles, LINKS)


def in_popup(firefox, selector):
    return firefox.find(selector, host="linkwise-popup")


def test_links_and_popup_under_a_strict_policy(firefox, sites, backend, wikipedia):
    policy = {"Content-Security-Policy": "default-src 'none'"}
    firefox.open(sites.publish(article(), headers=policy))
    president = link(firefox, PRESIDENT)
    assert firefox.style(president, "text-decoration-style") == "dotted"
    firefox.click(president)
    assert firefox.get(in_popup(firefox, ".extract")) == wikipedia.extract(PRESIDENT)
    assert firefox.style(in_popup(firefox, ".card"), "width") == "380px"
    assert firefox.get(in_popup(firefox, "canvas.painted"), "width") == 320
    assert firefox.get(in_popup(firefox, ".footer a"), "href") == firefox.get(president, "href")
    firefox.press(ESCAPE)
    wait_for(lambda: firefox.run("() => document.activeElement") == president)
    assert {call.headers["Authorization"] for call in backend.calls} == {f"Bearer {TOKEN}"}


def mute(firefox, title):
    firefox.click(link(firefox, title))
    firefox.click(in_popup(firefox, "[data-state=summary] .actions button"))
    wait_for(lambda: title not in linked_titles(firefox))


def test_muting_with_undo_and_a_changing_page(firefox, sites):
    holder = "<script>var held = story.firstChild.firstChild</script>"
    firefox.open(sites.publish(article(after=holder)))
    mute(firefox, PRESIDENT)
    firefox.click(in_popup(firefox, ".notice button"))
    link(firefox, PRESIDENT)
    firefox.run("text => window.held.data = text", UPDATE)
    link(firefox, UPDATE_TOPIC)
    assert firefox.get(firefox.find("p")) == UPDATE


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
        link(firefox, PRESIDENT)
        firefox.call("WebDriver:SwitchToWindow", handle=options, focus=False)
        firefox.run("""async () => {
            const [{ id }] = await browser.tabs.query({ active: true });
            await askBackground("openTopics", { tabId: id });
        }""")
        wait_for(lambda: firefox.switch_to(f"{backend_url}/#topics"))
        wait_for(lambda: firefox.get(firefox.find("textarea"), "value") == "\n\n".join(STORY))
        firefox.call("WebDriver:CloseWindow")
        assert firefox.switch_to(url)


def test_highlights_and_shadow_roots(firefox, sites):
    root = f"<template shadowrootmode=open>{paragraphs(OPENING, MIDDLE)}</template>"
    content = f"<div id=host>{root}</div><p style='display: flex'>{CLOSING}</p>"
    firefox.open(sites.publish(article(content)))
    assert firefox.style(firefox.find(LINKS, host="#host"), "text-decoration-style") == "dotted"
    wait_for(lambda: firefox.run("() => CSS.highlights.size"))
    box = firefox.run(script("highlight-box.js"), PRESIDENT)
    firefox.point_at(box["x"] + 5, box["y"] + 5)
    assert firefox.get(in_popup(firefox, "h2")) == PRESIDENT


def test_hydrated_text_gets_elements(firefox, sites, bundle):
    state = json.dumps({"paragraphs": list(enumerate([OPENING, MIDDLE, CLOSING])), "tail": "!"})
    start = f"<script>root.innerHTML = serverHtml({state}); hydrate(root, {state})</script>"
    firefox.open(sites.publish(f"<div id=root></div>{bundle('react')}{start}"))
    assert firefox.get(link(firefox, PRESIDENT)) == PRESIDENT


def test_the_shortcut_switches_the_site_off_for_good(firefox, sites):
    firefox.open(sites.publish(article(), host="off.test"))
    link(firefox, PRESIDENT)
    firefox.press_shortcut(ALT, SHIFT, "L")
    wait_for(lambda: linked_titles(firefox) == [])
    firefox.call("WebDriver:Refresh")

    badges = """async () => Promise.all((await browser.tabs.query({}))
        .map(({ id }) => browser.action.getBadgeText({ tabId: id })))"""
    with firefox.new_window(type="tab"):
        firefox.open(f"{ORIGIN}/options/options.html")
        assert not firefox.get(firefox.find('[aria-label="Links on off.test"]'), "checked")
        wait_for(lambda: "off" in firefox.run(badges))
    assert linked_titles(firefox) == []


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
