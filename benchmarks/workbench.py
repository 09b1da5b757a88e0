"""How long the workbench keeps the page busy: python -m benchmarks.workbench

The figures are processor time of Chromium's main thread, from the action until its result is drawn.
They leave out the server's time.
"""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import click
from benchmarks.extension.backend import serve
from benchmarks.interfaces import MACHINE, STORY_WORDS, first_words, read_stories, stories_option
from benchmarks.tables import heading, row
from playwright.sync_api import Page
from tests.browser.harness.chromium import launch

SIZES = {"A story": STORY_WORDS, "A chapter": 10_000, "A book": 200_000}
PAINTED = "new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"


def busy_ms(page: Page, act: Callable[[], object], route: str) -> int:
    debugger = page.context.new_cdp_session(page)
    debugger.send("Performance.enable", {"timeDomain": "threadTicks"})
    with page.expect_response(f"**/api/v1/{route}"):
        act()
    page.wait_for_function("() => !document.querySelector('[aria-busy]')", polling=100)
    page.evaluate(PAINTED)
    metrics = debugger.send("Performance.getMetrics")["metrics"]
    debugger.detach()
    return round(1000 * next(each["value"] for each in metrics if each["name"] == "TaskDuration"))


@click.command()
@stories_option
def main(stories: Path | None) -> None:
    text = "\n\n".join(read_stories(stories))
    print(MACHINE)
    heading("Document", "Words", "Open the file, ms", "Move the slider, ms", "Show topics, ms")
    with serve() as backend, launch() as browser:
        browser.store(backend=backend)
        for name, words in SIZES.items():
            page = browser.open(backend).page
            page.locator(".senses").wait_for()
            content = first_words(text, words).encode()
            file = {"name": "text.txt", "mimeType": "text/plain", "buffer": content}
            row(
                name,
                f"{words:,}",
                busy_ms(page, partial(page.set_input_files, "#chooser", file), "document"),
                busy_ms(page, partial(page.fill, "#density", "80"), "document"),
                busy_ms(page, partial(page.evaluate, "location.hash = 'topics'"), "topics"),
            )
            page.close()


if __name__ == "__main__":
    main()
