"""Measures the extension in Chromium on saved news pages, with a real backend and the starter.

python -m benchmarks.extension accuracy ../shared/news-pages
python -m benchmarks.extension speed ../shared/news-pages
python -m benchmarks.extension speed ../shared/news-pages --beside OTHER_CHECKOUT
"""

import argparse
import os
from contextlib import nullcontext
from pathlib import Path

from playwright.sync_api import sync_playwright
from tests.browser.harness.chromium import launch
from tests.browser.harness.saved_pages import load_pages
from tests.browser.harness.servers import Sites

from . import accuracy, speed
from .backend import serve

BENCHMARKS = {"accuracy": accuracy.run, "speed": speed.run}


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("benchmark", choices=BENCHMARKS)
    parser.add_argument("pages", type=Path, help="a folder of NAME.html.gz, with truth.json")
    parser.add_argument("--every", type=int, default=1, help="use only every Nth page")
    parser.add_argument("--backend", help="the address of a running backend; else one is started")
    parser.add_argument("--beside", type=Path, help="compare the first link with this checkout's")
    arguments = parser.parse_args()
    pages = list(load_pages(arguments.pages, arguments.every))
    server = nullcontext(arguments.backend) if arguments.backend else serve()
    with (
        server as backend,
        Sites() as sites,
        sync_playwright() as playwright,
        launch(playwright) as browser,
    ):
        browser.change(backend=backend)
        if checkout := arguments.beside and arguments.beside.resolve():
            with (
                serve(checkout) as other_backend,
                launch(playwright, extension=checkout / "extension") as other,
            ):
                other.change(backend=other_backend)
                speed.compare(browser, other, sites, pages)
        else:
            BENCHMARKS[arguments.benchmark](browser, sites, pages)
    print(f"{len(pages)} pages; {os.cpu_count()} cores, load average {os.getloadavg()[1]:.1f}")


main()
