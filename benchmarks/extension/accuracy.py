"""Whether links land in the article, and leave the page as it looked."""

from collections import Counter
from statistics import mean

from tests.browser.harness.saved_pages import inspect, is_in_article, words
from tests.browser.harness.servers import Relay

from .readability import readability


def runs_of_four(text):
    tokens = words(text)
    return Counter(tuple(tokens[start : start + 4]) for start in range(len(tokens) - 3))


def overlap(text, article):
    found, true = runs_of_four(text), runs_of_four(article)
    shared = (found & true).total()
    return shared / max(found.total(), 1), shared / true.total()


def run(browser, sites, pages):
    overlaps = {"Linkwise": [], "Readability.js": []}
    reports, inside, described, requests = [], [], [], []
    with Relay(browser.settings()["backend"]) as relay:
        browser.change(backend=relay.url)
        for page in pages:
            relay.calls.clear()
            tab = browser.open(sites.publish(page.html))
            tab.settled()
            overlaps["Linkwise"].append(overlap(" ".join(relay.sent_blocks()), page.article))
            overlaps["Readability.js"].append(overlap(readability(tab.page)[0], page.article))
            reports.append(report := inspect(tab))
            inside += (own := [is_in_article(link, page.article) for link in report["links"]])
            described += [is_in_article(link, report["description"]) for link in report["links"]]
            requests.append(len(relay.called("annotate")))
            faults = {
                report["state"] + ", no links": not own,
                f"{own.count(False)} of {len(own)} links outside": not all(own),
                "text changed": not report["same_text"],
                "lines changed": not report["same_lines"],
            }
            if any(faults.values()):
                print(f"{page.name}:", "; ".join(fault for fault, is_so in faults.items() if is_so))

    print(f"\nPages with links          {mean(bool(r['links']) for r in reports):.1%}")
    print(f"Links in the article      {mean(inside):.1%} of {len(inside)}")
    print(f"  or in its description   {mean(map(max, inside, described)):.1%}")
    print(f"Pages sent in parts       {sum(count > 1 for count in requests)}")
    print(f"Pages with changed text   {sum(not r['same_text'] for r in reports)}")
    print(f"Pages with changed lines  {sum(not r['same_lines'] for r in reports)}")
    print("\nRuns of four words   Precision  Recall  F1")
    for name, scores in overlaps.items():
        precision, recall = map(mean, zip(*scores, strict=True))
        f1 = 2 * precision * recall / (precision + recall)
        print(f"{name:20} {precision:<10.3f} {recall:<7.3f} {f1:.3f}")
