"""The saved news pages, and how the extension's work on one is measured."""

import gzip
import json
import re
from dataclasses import dataclass

from .chromium import script

# Most of the pages' known texts leave the standfirst out, but publishers tend to repeat it here.
DESCRIPTIONS = """Array.from(
    document.querySelectorAll("meta[name=description], meta[property='og:description']"),
    ({ content }) => content)"""


@dataclass
class SavedPage:
    name: str
    html: str
    article: str


def load_pages(folder, every=1):
    truth = json.loads((folder / "truth.json").read_text())
    for name in sorted(truth)[::every]:
        html = gzip.decompress((folder / f"{name}.html.gz").read_bytes()).decode()
        yield SavedPage(name, html, truth[name]["text"])


def words(text):
    return re.findall(r"\w+", text.lower())


def is_in_article(link, article):
    """Whether the link, with the three words on one side of it, occurs in the article's text."""
    before, own, after = (words(link[part]) for part in ("before", "text", "after"))
    around = before[-3:] + own + after[:3]
    length = min(len(own) + 3, len(around))
    text = "".join(words(article))
    return any("".join(run) in text for run in (around[:length], around[-length:]))


def layouts(tab):
    """The page with its links, and with the extension switched off."""
    browser = tab.browser
    browser.until(lambda: tab.settled() != "off")
    linked = tab.page.evaluate(script("layout.js"))
    browser.change(enabled=False)
    browser.until(lambda: tab.status()["state"] == "off")
    plain = tab.page.evaluate(script("layout.js"))
    browser.change(enabled=True)
    return linked, plain


def inspect(tab):
    """Where the page's links stand, and whether they change how it looks."""
    state = tab.settled()
    links = tab.page.evaluate(script("links-in-context.js"))
    descriptions = tab.page.evaluate(DESCRIPTIONS)
    linked, plain = layouts(tab)
    if linked != plain:  # a page may still move by itself just after it has loaded
        linked, plain = layouts(tab)
    tab.browser.clear()
    return {
        "state": state,
        "links": links,
        "description": " ".join(descriptions),
        "same_text": linked["text"] == plain["text"],
        "same_lines": linked["lines"] == plain["lines"],
    }
