"""Splits HTML into tags and text as browsers do, with the place of each in the source.

The parsers that BeautifulSoup offers tell no place of text, and `html.parser` takes quadratic time
on unclosed tags.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from linkwise.text.documents.prose import unescape

_SPACE = r" \t\n\r\f"
_VALUE = rf"""[{_SPACE}]*+=[{_SPACE}]*+("[^"]*+"?|'[^']*+'?|[^{_SPACE}>]*+)"""
_ATTRIBUTE = re.compile(rf"([^{_SPACE}/>][^{_SPACE}/>=]*+)(?:{_VALUE})?+")
_MARKUP = re.compile(
    rf"<(?:(?P<slash>/?)(?P<name>[a-zA-Z][^{_SPACE}/>]*+)"
    rf"(?P<attributes>(?:[{_SPACE}/]++|{_ATTRIBUTE.pattern})*+)>?"
    r"|!--(?:-?>|.*?(?:--!?>|\Z))"
    r"|\?(?:php|=).*?(?:\?>|\Z)"
    r"|!\[CDATA\[.*?(?:\]\]>|\Z)"
    r"|[!?/][^>]*+>?)",
    re.DOTALL,
)
# Their content is not markup, and ends only at their end tag.
_RAW_TEXT_ENDS = {
    name: re.compile(rf"</{name}[{_SPACE}/>]|\Z", re.IGNORECASE | re.ASCII)
    for name in ("script", "style", "textarea", "title", "xmp", "iframe", "noembed", "noframes")
} | {"plaintext": re.compile(r"\Z")}


class Text(NamedTuple):
    start: int
    end: int


class StartTag(NamedTuple):
    name: str
    attributes: dict[str, str]
    closes_itself: bool


class EndTag(NamedTuple):
    name: str


def split_html(source: str, position: int = 0) -> Iterator[Text | StartTag | EndTag]:
    """Comments, declarations and the content of scripts and the like are left out."""
    is_xml = is_xhtml(source)
    while markup := _MARKUP.search(source, position):
        if position < markup.start():
            yield Text(position, markup.start())
        position = markup.end()
        name = (markup["name"] or "").lower()
        if markup["slash"]:
            yield EndTag(name)
        elif name:
            tag = StartTag(name, _attributes(markup["attributes"]), markup[0].endswith("/>"))
            yield tag
            if name in _RAW_TEXT_ENDS and not (is_xml and tag.closes_itself):
                end = _RAW_TEXT_ENDS[name].search(source, position)
                position = end.start() if end else position
    if position < len(source):
        yield Text(position, len(source))


def is_xhtml(source: str) -> bool:
    return source.startswith(("<?xml", "\ufeff<?xml")) or "//DTD XHTML" in source[:200]


def _attributes(written: str) -> dict[str, str]:
    return {
        name.lower(): (unescape(value) if "&" in value else value).strip("\"'")
        for name, value in reversed(_ATTRIBUTE.findall(written))  # the first of a name counts
    }
