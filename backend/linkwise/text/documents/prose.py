"""Blocks of prose, which remember where in the source each of their characters is."""

import html
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import groupby, pairwise
from operator import attrgetter
from typing import NamedTuple

from linkwise.text.documents.embedded import Embedded

Span = tuple[int, int]

SPACES = " \t\n\r\f"
LONGEST_ENTITY = 40
_UNEVEN_SPACE = r"[ \t\n\r\f]{2,}|[\t\n\r\f]"
_OFFSET = attrgetter("offset")


class Piece(NamedTuple):
    """The part of a block from `offset` to the next piece, and its span in the source."""

    offset: int
    start: int
    end: int
    is_linkable: bool = True
    is_verbatim: bool = True  # else it is read as a whole, like "&eacute;"
    url: str = ""  # of the link that it is in


class Block(NamedTuple):
    text: str
    pieces: list[Piece]

    def locate(self, start: int, end: int) -> Span | None:
        """Where a span is in the source, if it is linkable prose with no markup in it."""
        if not 0 <= start < end <= len(self.text):
            return None
        after = bisect_left(self.pieces, end, key=_OFFSET)
        pieces = self.pieces[bisect_right(self.pieces, start, key=_OFFSET) - 1 : after]
        first, last = pieces[0], pieces[-1]
        last_end = self.pieces[after].offset if after < len(self.pieces) else len(self.text)
        if (
            not all(piece.is_linkable for piece in pieces)
            or any(one.end != other.start for one, other in pairwise(pieces))
            or not (first.is_verbatim or start == first.offset)
            or not (last.is_verbatim or end == last_end)
        ):
            return None
        return (
            first.start + start - first.offset,
            last.start + end - last.offset if last.is_verbatim else last.end,
        )

    def links(self) -> Iterator[tuple[int, int, str]]:
        """The start, end and address of each link that it has already."""
        runs = [next(run) for _, run in groupby(self.pieces, attrgetter("url"))]
        for run, end in zip(runs, [*map(_OFFSET, runs[1:]), None], strict=True):
            if run.url and (label := self.text[run.offset : end].strip()):
                start = self.text.index(label, run.offset)
                yield start, start + len(label), run.url


class Prose:
    """Gathers blocks as a reader sees them: escapes are decoded, and white space is one space."""

    def __init__(self, source: str, escapes: str, embedded: Embedded | None = None) -> None:
        self._source, self._embedded = source, embedded
        self._not_verbatim = re.compile(f"{_UNEVEN_SPACE}|{escapes}")
        self._blocks: list[Block] = []
        self._parts: list[str] = []
        self._pieces: list[Piece] = []
        self._length = 0
        self.url = ""  # of the link that what is added next is in

    def add(self, start: int, end: int, is_linkable: bool = True) -> None:
        """A span of the source. What is not linkable, such as a link's text, is still context."""
        spans = self._embedded.outside(start, end) if self._embedded else [(start, end)]
        for position, stop in spans:
            for match in self._not_verbatim.finditer(self._source, position, stop):
                if (text := _decode(match[0])) != match[0]:
                    self._add_verbatim(position, match.start(), is_linkable)
                    self.add_as(text, *match.span(), is_linkable)
                    position = match.end()
            self._add_verbatim(position, stop, is_linkable)

    def add_as(self, text: str, start: int, end: int, is_linkable: bool = True) -> None:
        """A span of the source that reads as `text`."""
        if text == " " and self._follows_space():
            if self._pieces and self._pieces[-1].end == start and is_linkable:
                self._append("", Piece(self._length, start, end, True, False))
        else:
            self._append(text, Piece(self._length, start, end, is_linkable, False))

    def add_mark(self, text: str) -> None:
        """Text that stands for markup, and can be no part of an anchor."""
        self.add_as(text, 0, 0, is_linkable=False)

    def end_block(self, keep: bool = True) -> None:
        text = "".join(self._parts).rstrip(" ")
        if keep and any(map(str.isalnum, text)):
            self._blocks.append(Block(text, self._pieces))
        self._parts, self._pieces, self._length = [], [], 0

    def finish(self) -> list[Block]:
        self.end_block()
        return self._blocks

    def _add_verbatim(self, start: int, end: int, is_linkable: bool) -> None:
        if start < end and self._source[start] == " " and self._follows_space():
            self.add_as(" ", start, start + 1, is_linkable)
            start += 1
        if start < end:
            self._append(self._source[start:end], Piece(self._length, start, end, is_linkable))

    def _append(self, text: str, piece: Piece) -> None:
        if text:
            self._parts.append(text)
            self._length += len(text)
        self._pieces.append(piece._replace(url=self.url) if self.url else piece)

    def _follows_space(self) -> bool:
        return not self._parts or self._parts[-1].endswith(" ")


def unescape(text: str) -> str:
    """Like `html.unescape`, which fails on a number of thousands of digits."""
    return html.unescape(re.sub(f"&#[0-9]{{{LONGEST_ENTITY},}}", "&#0", text))


def _decode(escape: str) -> str:
    if escape[0] == "\\":
        return escape[1]
    text = unescape(escape) if escape[0] == "&" else escape
    return text if text.strip(SPACES) else " "
