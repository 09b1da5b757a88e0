"""What site generators add to Markdown, and CommonMark would take for prose."""

import re
from bisect import bisect_right
from collections.abc import Callable

from linkwise.text.documents.embedded import body_start

_LINE_END = r"(?:\r\n?+|\n|\Z)"
_FIELD = rf"[\w-]++:(?!//)[^\r\n]*+{_LINE_END}(?:[ \t]++\S[^\r\n]*+{_LINE_END})*+"
_HEADER = re.compile(
    # Pelican's and MultiMarkdown's. A lone "Note: ..." is prose.
    rf"(?:{_FIELD}){{2,}}+|(?=(?i:title):){_FIELD}"
    r'|\{\s*+"(?s:.*?)(?<=[\r\n])\}'  # Hugo's, in JSON
)

_TO_PARAGRAPH_END = (
    r"\[[^\]\n]*+\]:",  # a footnote
    r"""import [^\n]*["'{];?$|export (?:const|default|function|let|\{)""",  # MDX's modules
    r"-++8<-",  # an include
)
_WITH_INDENTED_LINES = (
    r"(?:!!!|\?\?\?|===)[+!]*+ ",  # an admonition or a tab
    r":::|///",  # the fence of a block
    r"\*\[[^\]\n]*+\] ?:",  # an abbreviation's definition
    r":[\w-]++: |[\w-]++:: |\([\w:.-]++\)=$",  # a directive's option, a property, a label
    r"% ",  # a comment, or Pandoc's title
)
_NOT_PROSE = re.compile(
    rf"^ *+(?:(?:{'|'.join(_TO_PARAGRAPH_END)})(?s:.*)"
    rf"|(?:{'|'.join(_WITH_INDENTED_LINES)}).*+(?:\n[ \t].*+)*+)",
    re.MULTILINE,
)
# A tag that is not HTML, since its attributes are code.
COMPONENT = re.compile(r"<[A-Za-z][\w.]*+\s(?:[^<>{}]++|\{(?:[^{}]++|\{[^{}]*+\})*+\})*+>")


def prose_start(source: str) -> int:
    """Where a document starts, after any front matter or header."""
    start = body_start(source)
    header = None if source[:start].strip("\ufeff") else _HEADER.match(source, start)
    return header.end() if header else start


def extension_test(paragraph: str) -> Callable[[int], bool]:
    """Tells whether a place in the paragraph is in the line of an extension."""
    edges = [edge for lines in _NOT_PROSE.finditer(paragraph) for edge in lines.span()]
    return lambda place: bisect_right(edges, place) % 2 == 1
