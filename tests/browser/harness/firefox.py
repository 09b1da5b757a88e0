"""Real Firefox with the extension loaded. It speaks Marionette itself, and so needs no driver."""

import json
import os
import socket
import subprocess
from contextlib import contextmanager

from .chromium import EXTENSION, LINKS, PATIENCE, script, wait_for
from .programs import require_browser

TAB, ENTER, SHIFT, CONTROL, ALT, ESCAPE = "\ue004\ue007\ue008\ue009\ue00a\ue00c"
MANIFEST = json.loads((EXTENSION / "manifest.json").read_text())
ID = MANIFEST["browser_specific_settings"]["gecko"]["id"]
UUID = "0c9f6a52-7d1e-4b38-a6f4-2e8b5c3d9170"
ORIGIN = f"moz-extension://{UUID}"
PREFERENCES = {
    "marionette.port": 0,
    "extensions.webextensions.uuids": json.dumps({ID: UUID}),
    # Every host name leads to loopback, Firefox's own services' included.
    "network.dns.forceResolve": "127.0.0.1",
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "dom.security.https_first": False,
    "focusmanager.testmode": True,
}
# Marionette's own option for this restarts the extension, which then opens no first-run page.
ALLOW_IN_PRIVATE_WINDOWS = """id => ChromeUtils
    .importESModule("resource://gre/modules/ExtensionPermissions.sys.mjs").ExtensionPermissions
    .add(id, { permissions: ["internal:privateBrowsingAllowed"], origins: [] })"""


@contextmanager
def launch_firefox(profile):
    """Gives a Firefox, on the first-run page that the extension has opened."""
    lines = [f"user_pref({json.dumps(k)}, {json.dumps(v)});\n" for k, v in PREFERENCES.items()]
    (profile / "user.js").write_text("".join(lines))
    options = ["--headless", "--marionette", "--remote-allow-system-access", "--no-remote"]
    with subprocess.Popen(
        [require_browser("firefox"), *options, "--profile", profile],
        env=os.environ | {"HOME": str(profile)},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    ) as process:
        try:
            port_file = profile / "MarionetteActivePort"
            port = wait_for(
                lambda: port_file.exists() and port_file.read_text(), patience=2 * PATIENCE
            )
            with socket.create_connection(
                ("127.0.0.1", int(port)), timeout=2 * PATIENCE
            ) as connection:
                firefox = Firefox(connection.makefile("rwb"))
                with firefox.in_browser_window():
                    firefox.run(ALLOW_IN_PRIVATE_WINDOWS, ID)
                firefox.call("Addon:Install", path=str(EXTENSION), temporary=True)
                wait_for(lambda: firefox.switch_to(f"{ORIGIN}/welcome/welcome.html"))
                yield firefox
        finally:
            process.terminate()


class Firefox:
    """Elements are WebDriver's references to them, which `run` takes and gives."""

    def __init__(self, stream):
        self.stream = stream
        self.receive()  # the greeting
        self.call("WebDriver:NewSession", timeouts={"implicit": PATIENCE * 1000})

    def receive(self):
        length = b"".join(iter(lambda: self.stream.read(1) or b":", b":"))
        return json.loads(self.stream.read(int(length)))

    def call(self, command, **parameters):
        message = json.dumps([0, 0, command, parameters]).encode()
        self.stream.write(b"%d:%b" % (len(message), message))
        self.stream.flush()
        _, _, error, result = self.receive()
        if error:
            raise RuntimeError(f"{command}: {error['message']}")
        return result.get("value", result) if isinstance(result, dict) else result

    def open(self, url):
        self.call("WebDriver:Navigate", url=url)

    @contextmanager
    def new_window(self, **kind):
        """A tab or a window, in front until it is closed again."""
        earlier = self.call("WebDriver:GetWindowHandle")
        handle = self.call("WebDriver:NewWindow", **kind)["handle"]
        self.call("WebDriver:SwitchToWindow", handle=handle)
        try:
            yield
        finally:
            self.call("WebDriver:SwitchToWindow", handle=handle)
            self.call("WebDriver:CloseWindow")
            self.call("WebDriver:SwitchToWindow", handle=earlier)

    def switch_to(self, url):
        """Whether there is a tab with this address. If so, it is now the one in front."""
        for handle in self.call("WebDriver:GetWindowHandles"):
            self.call("WebDriver:SwitchToWindow", handle=handle)
            if self.call("WebDriver:GetCurrentURL") == url:
                return True
        return False

    def run(self, function, *arguments):
        source = f"const run = {function}; return run(...arguments);"
        return self.call("WebDriver:ExecuteScript", script=source, args=arguments)

    def find(self, selector, host=None):
        """Waits for an element: in the page, or in the shadow root, even if closed, of `host`."""
        query = {"using": "css selector", "value": selector}
        if not host:
            return self.call("WebDriver:FindElement", **query)
        (root,) = self.call("WebDriver:GetShadowRoot", id=id_of(self.find(host))).values()
        return self.call("WebDriver:FindElementFromShadowRoot", shadowRoot=root, **query)

    def get(self, element, name="textContent"):
        return self.call("WebDriver:GetElementProperty", id=id_of(element), name=name)

    def style(self, element, name):
        return self.call("WebDriver:GetElementCSSValue", id=id_of(element), propertyName=name)

    def click(self, element):
        self.call("WebDriver:ElementClick", id=id_of(element))

    def fill(self, element, text):
        self.call("WebDriver:ElementClear", id=id_of(element))
        self.call("WebDriver:ElementSendKeys", id=id_of(element), text=text)

    def point_at(self, x, y):
        self.act("pointer", [{"type": "pointerMove", "x": int(x), "y": int(y)}])

    def link(self, title):
        """Waits for the anchor of a link that the extension has added."""
        return self.find(f'a[data-linkwise="{title}"]', host="linkwise-links")

    def linked_titles(self):
        titles = f"""() => Array.from(
            document.querySelector("linkwise-links")?.shadowRoot.querySelectorAll("{LINKS}") ?? [],
            (anchor) => anchor.dataset.linkwise)"""
        return self.run(titles)

    def click_link(self, title, times=1):
        box = self.run(script("highlight-box.js"), self.link(title))
        self.point_at(box["x"] + 5, box["y"] + 5)
        clicks = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self.act("pointer", clicks * times)

    def in_popup(self, selector):
        return self.find(selector, host="linkwise-popup")

    def press(self, *keys):
        self.act("key", [{"type": t, "value": k} for t in ("keyDown", "keyUp") for k in keys])

    def press_shortcut(self, *keys):
        with self.in_browser_window():
            self.press(*keys)

    @contextmanager
    def in_browser_window(self):
        """Commands then go to Firefox's own interface, not to the page."""
        self.call("Marionette:SetContext", value="chrome")
        yield
        self.call("Marionette:SetContext", value="content")

    def act(self, device, actions):
        source = {"type": device, "id": device, "actions": actions}
        self.call("WebDriver:PerformActions", actions=[source])


def id_of(element):
    (identifier,) = element.values()
    return identifier
