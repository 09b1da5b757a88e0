"""How soon links appear, and what they cost the page. All times are in milliseconds."""

from collections import namedtuple
from itertools import cycle
from pathlib import Path
from statistics import median, quantiles

from tests.browser.harness.chromium import Tab
from tests.browser.harness.stories import article, paragraphs

from .readability import readability
from .trace import trace

LONG_PAGE_WORDS = 100_000
PAGES_PER_TRACE = 13
READ_OBSERVED = """() => {
    const [load] = performance.getEntriesByType("navigation");
    const since = (start) => observed.firstLink && observed.firstLink - start;
    return [since(load.domContentLoadedEventStart), since(load.responseStart), observed.shift];
}"""

Visit = namedtuple("Visit", "delay wait shift peer")  # since the page was ready, and its first byte


def visit(browser, url, with_peer=True):
    page = browser.context.new_page()
    page.add_init_script(path=Path(__file__).with_name("observe.js"))
    page.wait_for_timeout(200)  # lets the new tab's own start-up finish
    page.goto(url)
    page.wait_for_timeout(600)  # asking for the status sooner would compete with the work
    Tab(browser, page).settled()
    result = Visit(*page.evaluate(READ_OBSERVED), peer=with_peer and readability(page)[1])
    page.close()
    return result


def long_page(pages):
    texts, count = [], 0
    for line in cycle(line for page in pages for line in page.article.splitlines()):
        texts.append(line.replace("<", "&lt;"))
        if (count := count + len(line.split())) >= LONG_PAGE_WORDS:
            break
    return article(paragraphs(*texts), head="<meta property=og:type content=article>")


def report(browser, urls):
    # Tracing slows a page down, so delays are measured in visits of their own.
    visits = [visit(browser, url) for url in urls]
    groups = [
        urls[start : start + PAGES_PER_TRACE] for start in range(0, len(urls), PAGES_PER_TRACE)
    ]
    traces = [tasks for group in groups for tasks in trace(browser, group)]
    tasks = [task for tasks in traces for task in tasks]
    delays = [visit.delay for visit in visits if visit.delay]
    cost = median(sum(task.processor for task in tasks) for tasks in traces)
    peer = median(visit.peer for visit in visits)
    longest, busiest = max(t.clock for t in tasks), max(t.processor for t in tasks)
    rows = {
        "Ready to first link, median": f"{median(delays):.0f} ms",
        "  90th percentile": f"{quantiles(delays, n=10)[-1]:.0f} ms" if len(delays) > 1 else "",
        "Main-thread time, median": f"{cost:.0f} ms, {cost / peer:.2f} of Readability.js's",
        "Longest task": f"{longest:.0f} ms; in processor time, {busiest:.0f} ms",
        "Tasks over 50 ms": str(sum(task.clock > 50 for task in tasks)),
        "Layout shift, in all": f"{sum(visit.shift for visit in visits):.4f}",
        "Tasks while idle": str(sum(task.is_idle for task in tasks)),
    }
    print("\n".join(f"  {name:29} {figure}" for name, figure in rows.items() if figure))


def compare(browser, other, sites, pages):
    """The first link beside another version's. They take turns, so both meet the same load."""
    urls = [sites.publish(html) for html in (article(), *(page.html for page in pages))]
    pairs = [[visit(each, url, with_peer=False) for each in (browser, other)] for url in urls][1:]
    pairs = [pair for pair in pairs if all(visit.wait for visit in pair)]
    print(f"{f'To the first link, median of {len(pairs)}':34} This   Other  Ratio")
    for name, start in {"delay": "DOMContentLoaded", "wait": "the first byte"}.items():
        own, others = (median(getattr(pair[side], name) for pair in pairs) for side in (0, 1))
        print(f"  from {start:27} {own:<6.0f} {others:<6.0f} {own / others:.2f}")


def run(browser, sites, pages):
    visit(browser, sites.publish(article()))  # the backend's first request is not typical
    print("Saved pages")
    report(browser, [sites.publish(page.html) for page in pages])
    print(f"A page of {LONG_PAGE_WORDS:,} words")
    report(browser, [sites.publish(long_page(pages))])
