"""The prose of an HTML page or fragment."""

import re
from enum import IntEnum
from typing import Any, NamedTuple

from bs4 import BeautifulSoup, Tag
from bs4.builder import HTMLTreeBuilder

from linkwise.text.documents import elements
from linkwise.text.documents.document import Document
from linkwise.text.documents.embedded import Embedded, body_start
from linkwise.text.documents.prose import Prose
from linkwise.text.documents.syntax import XHTML
from linkwise.text.documents.tags import EndTag, StartTag, Text, is_xhtml, split_html

_ENTITY = r"&(?:#[0-9]++|#[xX][0-9a-fA-F]++|[a-zA-Z][a-zA-Z0-9]{0,31}+);?"
_HEADINGS = {f"h{level}" for level in range(1, 7)}
_OPTIONAL_END = {"p", "li", "dt", "dd", "th", "td", "option", "rp", "rt"}
_ROLES_APART = re.compile(
    "alert|banner|button|complementary|contentinfo|dialog|heading|link|math|menu|navigation|search"
    "|doc-(bibliography|endnotes|footnote)"
)
_NAMES_APART = {  # as a class or an id
    *("katex", "math", "MathJax", "footnotes", "references", "reflist", "no-linkwise"),
    *("byline", "caption", "comments", "footer", "sidebar"),
}
_NOT_SHOWN = re.compile(r"display: ?none|visibility: ?hidden")


class Kind(IntEnum):
    """An element's content is of its own kind or its parent's, whichever is higher."""

    PROSE = 0
    NOT_LINKABLE = 1
    NOT_PROSE = 2


class Run(NamedTuple):
    """Text between two tags."""

    text: Text
    parent: Tag
    link: Tag | None
    block: int  # the same for runs that only inline tags part


class PlacingBuilder(HTMLTreeBuilder):
    """Builds BeautifulSoup's tree of elements, and keeps the text beside it as spans."""

    def __init__(self) -> None:
        super().__init__(multi_valued_attributes={})
        self.runs: list[Run] = []

    def feed(self, markup: Any) -> None:
        soup, link, block = self.soup, None, 0
        assert soup is not None
        is_xml = is_xhtml(markup)
        for token in split_html(markup, body_start(markup)):
            current = soup.currentTag or soup
            if isinstance(token, Text):
                self.runs.append(Run(token, current, link, block))
                continue
            block += token.name not in elements.INLINE
            if isinstance(token, EndTag):
                is_heading = token.name in _HEADINGS and current.name in _HEADINGS
                soup.handle_endtag(current.name if is_heading else token.name)
                tag = None
            else:
                tag = self._open(soup, current, token, is_xml)
            # Browsers carry an unclosed link on past the end of its parent.
            if token.name == "a":
                link = tag

    def _open(self, soup: BeautifulSoup, current: Tag, token: StartTag, is_xml: bool) -> Tag | None:
        is_sibling = token.name == current.name or (token.name, current.name) == ("td", "th")
        if is_sibling and current.name in _OPTIONAL_END:
            soup.handle_endtag(current.name)
        attributes: Any = token.attributes
        tag = soup.handle_starttag(token.name, None, None, attributes)
        may_close_itself = is_xml or token.name in ("svg", "math")
        if self.can_be_empty_element(token.name) or (token.closes_itself and may_close_itself):
            soup.handle_endtag(token.name)
        return tag


def read(source: str) -> Document:
    builder = PlacingBuilder()
    # The line end keeps BeautifulSoup from warning that a short text looks like a file's name.
    soup = BeautifulSoup(source + "\n", builder=builder)
    tags = [tag for tag in soup.descendants if isinstance(tag, Tag)]
    kinds = _kinds(soup, tags)
    runs = [run for run in builder.runs if kinds[id(run.parent)] < Kind.NOT_PROSE]
    main = _within_main(tags)
    if any(id(run.parent) in main and source[slice(*run.text)].strip() for run in runs):
        runs = [run for run in runs if id(run.parent) in main]

    prose, is_menu, breaks = Prose(source, _ENTITY, Embedded(source)), True, 0
    for (start, end), parent, link, block in runs:
        if block != breaks:
            prose.end_block(keep=not is_menu)
            is_menu, breaks = True, block
        prose.url = str(link.get("href", "")) if link else ""
        prose.add(start, min(end, len(source)), not link and kinds[id(parent)] == Kind.PROSE)
        if is_menu and (not link or link.has_attr("data-linkwise")):
            is_menu = not source[start:end].strip()
    prose.end_block(keep=not is_menu)
    urls = [str(tag["href"]) for tag in tags if tag.name == "a" and tag.has_attr("href")]
    return Document(
        source, "html", prose.finish(), urls, syntax=XHTML if is_xhtml(source) else None
    )


# Tags are known by `id`, since they hash and compare by their whole content.
def _kinds(soup: BeautifulSoup, tags: list[Tag]) -> dict[int, Kind]:
    kinds = {id(soup): Kind.PROSE}
    for tag in tags:
        inherited = kinds[id(tag.parent)]
        kinds[id(tag)] = inherited if inherited == Kind.NOT_PROSE else max(inherited, _kind(tag))
    return kinds


def _kind(tag: Tag) -> Kind:
    if tag.name in elements.NOT_PROSE or (tag.attrs and _is_set_apart(tag)):
        return Kind.NOT_PROSE
    return Kind.NOT_LINKABLE if tag.name in elements.NOT_LINKABLE else Kind.PROSE


def _is_set_apart(tag: Tag) -> bool:
    # Pages hide their body until a script has run.
    return tag.name not in ("html", "body") and bool(
        tag.has_attr("hidden")
        or tag.get("aria-hidden") == "true"
        or _ROLES_APART.search(str(tag.get("role", "")))
        or _NOT_SHOWN.search(str(tag.get("style", "")))
        or not _NAMES_APART.isdisjoint(f"{tag.get('class', '')} {tag.get('id', '')}".split())
    )


def _within_main(tags: list[Tag]) -> set[int]:
    within: set[int] = set()
    for tag in tags:
        if id(tag.parent) in within or tag.name == "main" or tag.get("role") == "main":
            within.add(id(tag))
    return within
