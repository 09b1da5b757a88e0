"""Real Chromium with the extension loaded, and the things that a reader does in it."""

import time
from contextlib import contextmanager

from playwright.sync_api import Locator, sync_playwright

from .programs import require_browser
from .servers import REPOSITORY

EXTENSION = REPOSITORY / "extension"
LINKS = "a[data-linkwise]"
LINK_STYLE = """() => getComputedStyle(document.querySelector("p"), "::highlight(linkwise)")
    .textDecoration"""
PATIENCE = 60  # seconds; only a failing test waits so long
POPUP_DELAY_MS = 400  # by then, a popup that was going to open or close has done so
LOOPBACK_ONLY = [
    "--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--disable-background-networking",
    "--no-proxy-server",
]
# Starting processes is most of a test's cost. Benchmarks leave these out, as readers do.
FEWER_PROCESSES = ["--process-per-site", "--disable-gpu", "--disable-software-rasterizer"]
WINDOW = {"width": 1100, "height": 800}


def script(name):
    """The source of a function in tests/browser/scripts, to evaluate in a page."""
    return (REPOSITORY / "tests/browser/scripts" / name).read_text()


def wait_for(condition, pause=time.sleep, patience=PATIENCE):
    started = time.monotonic()
    while not (result := condition()):
        if (waited := time.monotonic() - started) > patience:
            raise TimeoutError("What the test waits for did not happen.")
        pause(0.02 + min(waited / 4, 0.2))  # on a busy machine, asking often only adds to the wait
    return result


@contextmanager
def launch(playwright=None, profile="", args=(), extension=EXTENSION, **options):
    """Gives a Browser. An empty `profile` is a fresh one."""
    if playwright is None:
        with sync_playwright() as own, launch(own, profile, args, extension, **options) as browser:
            yield browser
        return
    with playwright.chromium.launch_persistent_context(
        profile,
        executable_path=require_browser("chromium"),
        args=[
            f"--disable-extensions-except={extension}",
            f"--load-extension={extension}",
            *LOOPBACK_ONLY,
            *args,
        ],
        ignore_default_args=["--disable-back-forward-cache"],
        **{"viewport": WINDOW, **options},
    ) as context:
        context.set_default_timeout(PATIENCE * 1000)
        yield Browser(context)


class Browser:
    def __init__(self, context):
        self.context = context
        self.errors = []
        context.on("weberror", lambda error: self.errors.append(error.error.stack))
        worker = (context.service_workers or [None])[0] or context.wait_for_event("serviceworker")
        self.origin = worker.url.removesuffix("/background/service-worker.js")
        self.worker = worker
        self.until(lambda: any(page.url.endswith("/welcome.html") for page in context.pages))
        self.close_tabs()
        self.first_tab = Tab(self, context.pages[0])
        self.is_first_tab_free = True

    def until(self, condition):
        """Waits, and meanwhile lets Playwright hear from the browser."""
        return wait_for(
            condition, lambda seconds: self.context.pages[0].wait_for_timeout(1000 * seconds)
        )

    def close_tabs(self):
        for page in self.context.pages[1:]:
            page.close()

    def clear(self):
        """Leave only the first tab, empty and free for the next `visit`."""
        self.close_tabs()
        if self.is_first_tab_free:
            return
        page = self.first_tab.page
        if page.url.startswith(self.origin):
            page.goto("about:blank")
        else:  # leaving the site would cost a new process
            page.keyboard.press("Escape")  # or a popup would go on asking
            page.evaluate("document.documentElement.replaceChildren()")
        page.mouse.move(0, 0)
        page.emulate_media(color_scheme="light")
        if page.viewport_size != WINDOW:
            page.set_viewport_size(WINDOW)
        self.is_first_tab_free = True

    def store(self, **settings):
        """Replace the stored settings; what is left out has its default.

        But well-known names are linked, since only those are sure to get a link from any model.
        """
        settings = {"linksWellKnown": True, **settings}
        self.worker.evaluate("settings => chrome.storage.local.set({ settings })", settings)

    def change(self, **change):
        self.worker.evaluate("change => changeSettings(change)", change)

    def settings(self):
        return self.worker.evaluate("loadSettings()")

    def open(self, url):
        page = self.context.new_page()
        page.goto(url)
        return Tab(self, page)

    def visit(self, url):
        """Like `open`, but quicker: it takes the first tab if that is free.

        That tab outlives the test, so give it no routes or scripts.
        """
        if not self.is_first_tab_free:
            return self.open(url)
        self.is_first_tab_free = False
        self.first_tab.page.bring_to_front()
        self.first_tab.page.goto(url)
        return self.first_tab

    def open_own(self, name):
        return self.visit(f"{self.origin}/{name}/{name}.html").page


class Tab:
    def __init__(self, browser, page):
        self.browser = browser
        self.page = page
        self.id = browser.worker.evaluate(
            "async () => Math.max(...(await chrome.tabs.query({})).map(({ id }) => id))"
        )

    def status(self):
        return self.ask("status") or {"state": "working", "topics": []}

    def settled(self):
        """The state in which the extension's first look at the page ended."""
        return self.browser.until(lambda: (s := self.status()["state"]) != "working" and s)

    def wait_for_topics(self, *present, absent=()):
        def is_so():
            topics = set(self.status()["topics"])
            return topics >= set(present) and topics.isdisjoint(absent)

        self.browser.until(is_so)
        return self

    def link(self, title):
        return Link(self.page.locator(f'a[data-linkwise="{title}"]'))

    def point_at(self, words, paragraph):
        """Rests the pointer on some words of a paragraph, whether they are linked or not."""
        box = paragraph.evaluate(script("words-box.js"), words)
        self.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    def ask(self, kind, **request):
        """Asks the page what the toolbar would."""
        return self.browser.worker.evaluate("all => askPage(...all)", [self.id, kind, request])

    def highlights(self, name="linkwise"):
        return self.page.evaluate(script("highlights.js"), name)

    def badge(self):
        return self.browser.worker.evaluate("tabId => chrome.action.getBadgeText({tabId})", self.id)

    def wait_for_count_on_badge(self):
        self.browser.until(lambda: self.badge() == str(len(self.status()["topics"])))

    def toolbar(self):
        """The toolbar's page, which acts on whichever tab is in front when it loads."""
        toolbar = self.browser.context.new_page()
        self.page.bring_to_front()
        toolbar.goto(f"{self.browser.origin}/toolbar/toolbar.html")
        toolbar.locator("#state:not(:empty)").wait_for()
        return toolbar

    def fire(self, event, detail):
        """Headless Chromium has no menus or shortcuts, so raise the event that they would."""
        self.browser.worker.evaluate(
            f"([detail, id]) => chrome.{event}.dispatch(detail, {{ id }})", [detail, self.id]
        )

    def in_content_script(self, expression):
        """The value of an expression in the extension's own world of the page."""
        debugger, worlds = self.browser.context.new_cdp_session(self.page), []
        debugger.on("Runtime.executionContextCreated", lambda new: worlds.append(new["context"]))
        debugger.send("Runtime.enable")
        (world,) = (world["id"] for world in worlds if world["origin"] == self.browser.origin)
        how = {"contextId": world, "awaitPromise": True, "returnByValue": True}
        reply = debugger.send("Runtime.evaluate", {"expression": expression, **how})
        debugger.detach()
        assert "exceptionDetails" not in reply, reply
        return reply["result"].get("value")

    def popup(self, state="summary"):
        """The open popup, once it is in this state."""
        self.page.locator("linkwise-popup").wait_for(state="attached")
        # Only the debugger can see into a closed shadow root.
        debugger = self.browser.context.new_cdp_session(self.page)
        find = {"expression": "document.querySelector('linkwise-popup')"}
        host = debugger.send("Runtime.evaluate", find)["result"]["objectId"]
        node = debugger.send("DOM.describeNode", {"objectId": host, "pierce": True})["node"]
        root = {"backendNodeId": node["shadowRoots"][0]["backendNodeId"]}
        expose = {
            "objectId": debugger.send("DOM.resolveNode", root)["object"]["objectId"],
            "functionDeclaration": "function () { window.popupRoot = this; }",
        }
        debugger.send("Runtime.callFunctionOn", expose)
        debugger.detach()
        card = self.page.evaluate_handle("popupRoot.querySelector('.card')").as_element()
        self.browser.until(lambda: card.get_attribute("data-state") == state)
        return Popup(card)

    def wait_for_no_popup(self):
        self.page.locator("linkwise-popup").wait_for(state="detached")


class Link(Locator):
    """A link's anchor. The extension's anchors are unseen, so the pointer goes to their words."""

    def __init__(self, locator):
        super().__init__(locator._impl_obj)

    def is_highlight(self):
        return self.evaluate("anchor => anchor.getRootNode().host?.localName == 'linkwise-links'")

    def bounding_box(self):
        if not self.is_highlight():
            return super().bounding_box()
        return self.evaluate(script("highlight-box.js"))

    def hover(self):
        if not self.is_highlight():
            super().hover()
            return
        self.page.bring_to_front()
        box = self.bounding_box()
        self.page.mouse.move(box["x"] + min(box["width"] / 2, 20), box["y"] + box["height"] / 2)

    def click(self, button="left"):
        if not self.is_highlight():
            super().click(button=button)
            return
        self.hover()
        self.page.mouse.down(button=button)
        self.page.mouse.up(button=button)


class Popup:
    def __init__(self, card):
        self.card = card

    def text(self, selector=":scope"):
        return self.card.wait_for_selector(selector).inner_text()

    def press(self, label):
        self.card.wait_for_selector(
            f':is(a, button):is(:text-is("{label}"), [aria-label="{label}"])'
        ).click()

    def focused(self):
        return self.card.evaluate(
            "card => (({ ariaLabel, role, textContent }) => ariaLabel ?? role ?? textContent)"
            "(card.getRootNode().activeElement ?? {})"
        )
