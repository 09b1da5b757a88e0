"""A document: its prose, and the way back from the prose to the source."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Protocol

from linkwise.errors import LinkwiseError
from linkwise.text.documents.formats import MARKUPS, Format
from linkwise.text.documents.prose import Block, Span
from linkwise.text.documents.syntax import SYNTAXES, Syntax

# Blank lines part the paragraphs of plain text. If it has none, each line is a paragraph.
_LINE_END = re.compile(r"\r\n?+|\n")
_BLANK_LINES = re.compile(r"(?:\r\n?+|\n)(?:[^\S\r\n]*+(?:\r\n?+|\n))++")


class Anchored(Protocol):
    """A span of a block. Without a block, it is of the first."""

    @property
    def block(self) -> int | None: ...
    @property
    def start(self) -> int: ...
    @property
    def end(self) -> int: ...
    @property
    def title(self) -> str: ...
    @property
    def url(self) -> str: ...


@dataclass(frozen=True, repr=False)
class Document:
    source: str
    format: Format
    prose: list[Block]
    linked_urls: list[str] = field(default_factory=list)  # of the links that it already has
    linked_titles: list[str] = field(default_factory=list)
    # Whether a link around this span of the source would leave its neighbours' meaning alone.
    has_room: Callable[[int, int], bool] = lambda start, end: True
    syntax: Syntax | None = None  # if not the usual one of its format

    @cached_property
    def blocks(self) -> list[str]:
        """The paragraphs to annotate. Writing links into a document does not change them."""
        return [block.text for block in self.prose]

    def locate(self, link: Anchored) -> Span | None:
        """The anchor's span in the source, or None if no link can be written there."""
        span = self.prose[link.block or 0].locate(link.start, link.end)
        return span if span and self.has_room(*span) else None

    def write(self, links: Iterable[Anchored], output: str | None = None) -> str:
        """The source with links written in, less any that overlap or cannot be located.

        Markup stays in its own format. Plain text becomes `output`, which is HTML by default.
        """
        output = output or ("html" if self.format == "text" else self.format)
        check_output(self.format, output)
        syntax = self.syntax or SYNTAXES[output]

        def copy(start: int, end: int) -> str:
            if self.format == "text":
                return syntax.plain(self.source, start, end)
            return self.source[start:end]

        def between_links(start: int, end: int) -> str:
            if self.format == "text":
                return paragraph_break.sub(
                    lambda gap: syntax.paragraph_break(gap[0]), copy(start, end)
                )
            return self.source[start:end]

        position, last = _without_blank_ends(self.source)
        paragraph_break = (
            _BLANK_LINES if _BLANK_LINES.search(self.source, position, last) else _LINE_END
        )
        before, parts = self.source[:position], list[str]()
        for (start, end), link in sorted(self._located(links), key=lambda located: located[0]):
            if position <= start and end <= last:
                anchor = copy(start, end)
                parts += between_links(position, start), syntax.link(anchor, link.title, link.url)
                position = end
        body = "".join([*parts, between_links(position, last)])
        is_html_of_text = (self.format, output) == ("text", "html") and body
        return before + (f"<p>{body}</p>" if is_html_of_text else body) + self.source[last:]

    def _located(self, links: Iterable[Anchored]) -> Iterator[tuple[Span, Anchored]]:
        return ((span, link) for link in links if (span := self.locate(link)))


def check_output(format: str, output: str) -> None:
    possible = MARKUPS if format == "text" else (format,)
    if output not in possible:
        raise LinkwiseError(
            f"Links go into {format} as {' or '.join(possible)}, not as {output}: "
            "Linkwise converts no markup."
        )


def _without_blank_ends(source: str) -> Span:
    """From the start of the first line that is not blank, to the end of the last word."""
    end = len(source.rstrip())
    blank = source[: min(end, len(source) - len(source.lstrip()))]
    return max(blank.rfind("\n"), blank.rfind("\r")) + 1, end
