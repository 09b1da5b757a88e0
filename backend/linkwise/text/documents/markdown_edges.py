"""Where in Markdown's prose a link's brackets would change what their neighbours mean."""

import string
import unicodedata
from bisect import bisect_right

from markdown_it.token import Token

_DELIMITERS = ("*", "_", "~")
_BINDS_WHAT_FOLLOWS = tuple("!\\]$@#^")  # as an image, an escape, a label, math, a mention, a note


class Edges:
    def __init__(self, source: str) -> None:
        self._source = source
        self._paragraphs: list[int] = []
        self._is_tangled: list[bool] = []

    def note_paragraph(self, start: int, tokens: list[Token]) -> None:
        """It is tangled if its emphasis is nested, or a delimiter has no partner."""
        depth, is_tangled = 0, False
        for token in tokens:
            if token.markup.startswith(_DELIMITERS):
                depth += token.nesting
            has_stray = token.type == "text" and any(mark in token.content for mark in _DELIMITERS)
            is_tangled |= depth > 1 or has_stray
        self._paragraphs.append(start)
        self._is_tangled.append(is_tangled)

    def has_room(self, start: int, end: int) -> bool:
        is_tangled = self._is_tangled[bisect_right(self._paragraphs, start) - 1]
        return not (
            self._at(start - 1) in _BINDS_WHAT_FOLLOWS
            or self._at(end) == "{"  # the attributes of what precedes them
            or "$" in (self._at(end - 1), self._at(end))
            or (self._at(end - 1) in _BINDS_WHAT_FOLLOWS and self._at(end).isalnum())
            or self._upsets_emphasis(start, -1, is_tangled)
            or self._upsets_emphasis(end - 1, 1, is_tangled)
        )

    def _upsets_emphasis(self, edge: int, step: int, is_tangled: bool) -> bool:
        """Whether "*" opens or closes depends on both its neighbours, and a bracket is one."""
        delimiter, beyond = self._at(edge + step), edge + step
        if delimiter not in _DELIMITERS:
            return False
        while self._at(beyond) == delimiter and abs(beyond - edge) <= 3:
            beyond += step
        other = self._at(beyond)
        if other in " \t\r\n\ufeff":
            return False
        is_punctuation = other in string.punctuation or unicodedata.category(other)[0] == "P"
        return is_tangled or not is_punctuation or not self._at(edge).isalnum()

    def _at(self, position: int) -> str:
        return self._source[position] if 0 <= position < len(self._source) else "\n"
