"""Where the browsers are. As a command, it succeeds if the one that is named is installed."""

import os
import shutil
import subprocess
import sys
from functools import cache

NAMES = {"chromium": ["chromium"], "firefox": ["firefox-esr", "firefox"]}
ASK_PLAYWRIGHT = """
import sys
from playwright.sync_api import sync_playwright
with sync_playwright() as playwright:
    print(getattr(playwright, sys.argv[1]).executable_path)
"""


@cache
def find_browser(browser):
    """The program in $CHROMIUM or $FIREFOX, else one on the PATH, else Playwright's, else None."""
    for name in [os.environ.get(browser.upper(), ""), *NAMES[browser]]:
        if (path := shutil.which(name)) and "/snap/" not in path:
            return path
    # In a process of its own, since a thread can run only one Playwright at a time.
    path = subprocess.check_output([sys.executable, "-c", ASK_PLAYWRIGHT, browser], text=True)
    return shutil.which(path.strip())


def require_browser(browser):
    if path := find_browser(browser):
        return path
    raise RuntimeError(f"There is no {browser}. Run: make tools")


if __name__ == "__main__":
    sys.exit(find_browser(sys.argv[1]) is None)
