import subprocess
from functools import cache

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

from linkwise import Linker
from linkwise.learning.feedback.store import FeedbackStore

from .harness import chromium
from .harness.firefox import ENTER, ORIGIN, launch_firefox
from .harness.servers import REPOSITORY, TOKEN, Relay, Sites
from .harness.stories import OPENING, TOPICS, article
from .harness.study import Study

expect.set_options(timeout=chromium.PATIENCE * 1000)


def api_client(url):
    return httpx.Client(base_url=f"{url}/api/v1", timeout=None, trust_env=False)


@pytest.fixture(scope="package")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="package")
def running_browser(playwright):
    with chromium.launch(playwright, args=chromium.FEWER_PROCESSES) as browser:
        yield browser


@pytest.fixture(scope="package")
def sites():
    with Sites() as sites:
        yield sites


@pytest.fixture(scope="session")
def starter(isolated_settings):
    """A first call may compile kernels, which takes longer than the extension waits."""
    linker = Linker.load()
    linker.annotate(OPENING)
    return linker


@pytest.fixture
def study(starter, wikipedia, tmp_path, monkeypatch):
    for name, value in wikipedia.settings.items():
        monkeypatch.setenv(name, value)
    return Study(tmp_path / "study.sqlite", starter)


@pytest.fixture(scope="session")
def backend_url(server):
    """A first request may compile kernels, which takes longer than the extension waits."""
    with api_client(server.url) as api:
        api.post("annotate", json={"text": OPENING}).raise_for_status()
    return server.url


@pytest.fixture
def backend(backend_url):
    """The real server, behind a relay that fails the test for any breach of the contract."""
    with Relay(backend_url) as relay:
        yield relay
    assert relay.breaches == []


@pytest.fixture
def browser(running_browser, backend):
    """Chromium with no tab open and default settings. An uncaught error fails the test."""
    running_browser.store(backend=backend.url)
    running_browser.errors.clear()
    yield running_browser
    running_browser.clear()
    assert running_browser.errors == []


@pytest.fixture(scope="package")
def running_firefox(tmp_path_factory):
    with launch_firefox(tmp_path_factory.mktemp("firefox")) as firefox:
        yield firefox


@pytest.fixture
def firefox(running_firefox, backend):
    """Firefox, pointed at the backend in the options as a reader would."""
    firefox = running_firefox
    firefox.open(f"{ORIGIN}/welcome/welcome.html")
    firefox.run("() => browser.storage.local.set({ settings: { linksWellKnown: true } })")
    firefox.open(f"{ORIGIN}/options/options.html")
    firefox.fill(firefox.find("#backend[value]"), backend.url)
    firefox.fill(firefox.find("#token"), TOKEN + ENTER)
    chromium.wait_for(lambda: "Saved. Connected" in firefox.get(firefox.find("#backend-result")))
    return firefox


@pytest.fixture
def visit(browser, sites):
    """Publishes a page, and opens it."""
    return lambda html=None, **where: browser.visit(sites.publish(html or article(), **where))


@pytest.fixture
def story(visit):
    """A plain story, once it has its links."""
    return visit().wait_for_topics(*TOPICS)


@pytest.fixture(scope="package")
def bundle(sites):
    """Gives the script tag of an app in tests/browser/apps, bundled with its framework."""

    @cache
    def script_tag(framework):
        command = ["node_modules/.bin/esbuild", "--bundle", f"tests/browser/apps/{framework}.js"]
        source = subprocess.check_output(command, cwd=REPOSITORY, text=True)
        return f'<script src="{sites.publish(source, path=f"/{framework}.js")}"></script>'

    return script_tag


@pytest.fixture
def feedback(isolated_settings):
    """Lists what the backend keeps as (title, verdict, correct title). It starts empty."""
    store = FeedbackStore()
    store.erase()
    return lambda: [
        (entry.title, entry.verdict, entry.correct_title) for entry in store.entries().values()
    ]
