"""How well `Linker.disambiguate` reads spans that hold more than a name, as a tagger's do."""

import re
from collections import Counter
from pathlib import Path

import click
from tables import heading, row

from linkwise import Linker
from linkwise.learning.gold import Story, read_gold

# What a span takes in before and after its name, where the story has those words there.
ARTICLE, POSSESSIVE = r"\b[Tt]he ", r"['’]s\b"
TITLE = r"\b(?:[A-Z][a-z]{1,3}\.|President|Secretary|Chairman|Judge|[Cc]oach) "
WIDENINGS = {
    "As labelled": ("", ""),
    "With its article": (ARTICLE, ""),
    "With its possessive": ("", POSSESSIVE),
    "With its title": (TITLE, ""),
}


def widened(story: Story, before: str, after: str) -> dict[int, tuple[int, int]]:
    spans = {}
    for place, link in enumerate(story.links):
        opening = re.compile(f"(?:{before})\\Z").search(story.text, 0, link.start)
        closing = re.compile(after).match(story.text, link.end)
        if opening and closing:
            spans[place] = opening.start(), closing.end()
    return spans


@click.command()
@click.argument("gold", type=click.Path(exists=True, path_type=Path))
@click.option("--kb", help="The knowledge base.  [default: the usual one]")
def main(gold: Path, kb: str | None) -> None:
    """Widen the links of GOLD in each way, and print a Markdown table."""
    linker, stories = Linker.load(kb), read_gold(gold)
    heading("Spans", "Count", "Right", "Wrong", "No answer", "Right before widening")
    for name, patterns in WIDENINGS.items():
        counts = Counter[str]()
        for story in stories:
            spans = widened(story, *patterns)
            links = [story.links[place] for place in spans]
            exact = [(link.start, link.end) for link in links]
            for kind, given in (("wide", spans.values()), ("exact", exact)):
                for link, senses in zip(links, linker.disambiguate(story.text, given), strict=True):
                    found = linker.knowledge.find(senses[0].title) if senses else None
                    is_right = found == linker.knowledge.find(link.title)
                    counts[f"{kind} {is_right if senses else None}"] += 1
        figures = [counts[f"wide {outcome}"] for outcome in (True, False, None)]
        row(name, sum(figures), *figures, counts["exact True"])


if __name__ == "__main__":
    main()
