"""A document's links for a person to read: as a table, or in their text."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from linkwise.cli.printing import LINK_COLOUR, coloured, dim, text_width
from linkwise.text.printable import printable

if TYPE_CHECKING:
    from linkwise.api.results import Explanation, Link

TABLE_SENSES = 5
_LINE_END = re.compile(r"\r\n?|\n")


def table(links: list["Link"]) -> list[str]:
    return _rows(links, [""] * len(links))


def view(blocks: list[str], links: list["Link"]) -> list[str]:
    """The prose with its links marked and numbered, and then the table."""
    marks = [f"[{number}]" for number in range(1, len(links) + 1)]
    marked = defaultdict(list)
    for link, mark in zip(links, marks, strict=True):
        marked[link.block or 0].append((link, mark))
    width = text_width()
    lines: list[str] = []
    for place, block in enumerate(blocks):
        for line in _highlighted(block, marked[place]).strip("\n").split("\n"):
            lines += _wrapped(line, width)
        lines.append("")
    labels = [f"{mark:>{len(marks[-1])}}  " for mark in marks]
    return lines + _rows(links, labels)


def _highlighted(block: str, marked: list[tuple["Link", str]]) -> str:
    def lines(text: str) -> str:
        return "\n".join(map(printable, _LINE_END.split(text)))

    parts: list[str] = []
    position = 0
    for link, mark in marked:
        anchor = click.style(lines(link.text), LINK_COLOUR, underline=True)
        parts += lines(block[position : link.start]), anchor, dim(mark)
        position = link.end
    return "".join([*parts, lines(block[position:])])


def _wrapped(line: str, width: int) -> Iterator[str]:
    """Not `textwrap`, which counts colours as letters, and may break one in two."""
    words: list[str] = []
    used = 0
    for word in line.split(" "):
        length = len(click.unstyle(word))
        if words and used + length > width:
            yield " ".join(words)
            words, used = [], 0
        words.append(word)
        used += length + 1
    yield " ".join(words)


def _rows(links: list["Link"], labels: list[str]) -> list[str]:
    anchors = [" ".join(printable(link.text).split()) for link in links]
    width = max(map(len, anchors), default=0)
    lines = []
    for link, label, anchor in zip(links, labels, anchors, strict=True):
        lines.append(f"  {label}{link.score:.2f}  {anchor:{width}}  {coloured(link.url)}")
        if link.explanation:
            indent = " " * (len(label) + 8)
            lines += [dim(indent + line) for line in _why(link.explanation)]
    return lines or ["  No links."]


def _why(explanation: "Explanation") -> Iterator[str]:
    for sense in explanation.senses[:TABLE_SENSES]:
        yield (
            f"{sense.score:.2f}  {printable(sense.title)} "
            f"(commonness {sense.commonness:.2f}, relatedness {sense.relatedness:.2f})"
        )
    features = " ".join(f"{name}={value:.3g}" for name, value in explanation.features.items())
    yield from click.wrap_text(features, width=72).splitlines()
