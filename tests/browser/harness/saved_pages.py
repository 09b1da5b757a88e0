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


def inspect(tab):
    """Links the page, then switches the extension off to see the page as it was."""
    browser = tab.browser
    state = tab.settled()
    links = tab.page.evaluate(script("links-in-context.js"))
    descriptions = tab.page.evaluate(DESCRIPTIONS)
    linked = tab.page.evaluate(script("layout.js"))
    browser.change(enabled=False)
    browser.until(lambda: tab.status()["state"] == "off")
    plain = tab.page.evaluate(script("layout.js"))
    browser.clear()
    browser.change(enabled=True)
    return {
        "state": state,
        "links": links,
        "description": " ".join(descriptions),
        "same_text": linked["text"] == plain["text"],
        "same_lines": linked["lines"] == plain["lines"],
    }
