"""Offsets in code points, as Python counts, and in UTF-16 units, as JavaScript does."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import cache

from werkzeug.exceptions import BadRequest

from linkwise.web.replies import Json

TWO_UNITS = re.compile("[\U00010000-\U0010ffff]")


class Utf16Offsets:
    def __init__(self, text: str) -> None:
        # Where each character of two units starts, counted both ways.
        self._code_points = [match.start() for match in TWO_UNITS.finditer(text)]
        self._units = [start + before for before, start in enumerate(self._code_points)]

    def from_code_points(self, offset: int) -> int:
        return offset + bisect_left(self._code_points, offset)

    def to_code_points(self, offset: int) -> int:
        return offset - bisect_left(self._units, offset)


def count_in_utf16(spans: Iterable[Json], blocks: Sequence[str]) -> None:
    """Convert `start` and `end` in place. A span without `block` is of the first."""
    offsets_of = cache(lambda block: Utf16Offsets(blocks[block]))
    for span in spans:
        offsets = offsets_of(span.get("block", 0))
        span["start"] = offsets.from_code_points(span["start"])
        span["end"] = offsets.from_code_points(span["end"])


def requested_span(text: str, start: int, end: int, unit: str) -> tuple[int, int]:
    """In code points."""
    if unit == "utf-16":
        start, end = map(Utf16Offsets(text).to_code_points, (start, end))
    if not start < end <= len(text):
        raise BadRequest("end: Input should be after start, and within the text.")
    return start, end
