"""What site generators let authors put in HTML and Markdown: front matter, templates and math."""

import re
from collections.abc import Iterator

_PREAMBLE = re.compile(
    r"\ufeff?(?:\s*+(---|\+\+\+|;;;)[a-z]*+[ \t]*+(?:\r\n?+|\n)(?![\r\n]++(?![\w-]++ ?[:=]))"
    r".*?(?<=[\r\n])(?:\1|\.\.\.)[ \t]*+(?![^\r\n]))?",
    re.DOTALL,
)
_CLOSERS = {"{{": "}}", "{%": "%}", "<%": "%>", "$$": "$$", r"\(": r"\)", r"\[": r"\]", "%%": "%%"}
_OPENER = re.compile(r"\{\{|\{%|<%|\$\$|\\\(|\\\[(?=\s)|\$")
MARKDOWN_OPENER = re.compile(rf"{_OPENER.pattern}|%%|\+\+|\{{|:(?=[a-z])")
# These count only in their whole form.
_FORMS = {
    # Math, by Pandoc's rule, which leaves "$5 or $10" alone.
    "$": re.compile(r"\$[^\s$](?:[^$\r\n<]++|<(?!/))*+(?<!\s)\$(?!\d)"),
    # A list of attributes, an include or an expression, within one paragraph.
    "{": re.compile(r"\{(?:[^{}\r\n]++|(?:\r\n?+|\n)(?![ \t]*+[\r\n])|\{[^{}\r\n]*+\})*+\}"),
    ":": re.compile(r"(?<![^\s:]):[\w+-]++:"),  # an emoji or an icon
    "++": re.compile(r"(?<!\S)\+\+(?:[\w-]++\+)++\+"),  # keys to press
}
_CODE_TAG = re.compile(r"\{(?:%-?|\{[<%])\s*+(highlight|raw|comment|codeblock)\b")


def body_start(source: str) -> int:
    """Where a document starts, after any byte-order mark and fenced front matter."""
    preamble = _PREAMBLE.match(source)
    return preamble.end() if preamble else 0


class Embedded:
    """Templates and math open in prose only, and may close anywhere later."""

    def __init__(self, source: str, opener: re.Pattern[str] = _OPENER) -> None:
        self._source, self._opener = source, opener
        self._never_closed: set[str] = set()
        self.open_until = 0

    def outside(self, start: int, end: int) -> Iterator[tuple[int, int]]:
        """The parts of a span that are neither. Spans must come in the order of the source."""
        start = position = max(start, self.open_until)
        while opener := self._opener.search(self._source, position, end):
            position = opener.end()
            if closed := self._end_of(opener):
                yield start, opener.start()
                start = position = self.open_until = closed
        if start < end:
            yield start, end

    def _end_of(self, opener: re.Match[str]) -> int | None:
        if form := _FORMS.get(opener[0]):
            whole = form.match(self._source, opener.start())
            return whole.end() if whole else None
        position = opener.end()
        if tag := _CODE_TAG.match(self._source, opener.start()):
            closing_name = f"end{tag[1]}" if opener[0] == "{%" else f"/{tag[1]}"
            position = self._after(closing_name, position) or position
        return self._after(_CLOSERS[opener[0]], position)

    def _after(self, closer: str, position: int) -> int | None:
        if closer not in self._never_closed:
            if (found := self._source.find(closer, position)) >= 0:
                return found + len(closer)
            self._never_closed.add(closer)
        return None
