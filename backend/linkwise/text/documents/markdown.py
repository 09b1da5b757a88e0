"""The prose of a Markdown document: CommonMark, with GitHub's tables and strikethrough.

markdown-it parses it. Its tokens have lines but no columns, so two rules here take the place of
those that read plain text, and note where that text is.
"""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from linkwise.text.documents import elements
from linkwise.text.documents.document import Document
from linkwise.text.documents.embedded import MARKDOWN_OPENER, Embedded
from linkwise.text.documents.markdown_edges import Edges
from linkwise.text.documents.markdown_extensions import COMPONENT, extension_test, prose_start
from linkwise.text.documents.prose import Prose, Span
from linkwise.text.documents.tags import EndTag, StartTag, split_html

_ESCAPE = r"\\[!-/:-@\[-`{-~]|&(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[a-zA-Z][a-zA-Z0-9]{1,31});"
_PLAIN = re.compile(r"(?:[^\n\\`*_~\[\]<!]++|\\[^\n]|!(?!\[)|<%(?=[=#@-]?\s))++|\n[ \t]*+")
_LINE = re.compile(r"([^\r\n]*+)(?:\r\n?|\n|\Z)")
_WATCHED = elements.NOT_PROSE | elements.NOT_LINKABLE


def _plain(state: StateInline, silent: bool) -> bool:
    plain = _PLAIN.match(state.src, state.pos, state.posMax)
    return plain is not None and _take(state, silent, "prose", plain.end())


def _component(state: StateInline, silent: bool) -> bool:
    tag = COMPONENT.match(state.src, state.pos, state.posMax)
    return tag is not None and _take(state, silent, "component", tag.end())


def _leftover(state: StateInline, silent: bool) -> bool:
    """A character that might have started markup, and did not."""
    return _take(state, silent, "leftover", state.pos + 1)


def _take(state: StateInline, silent: bool, kind: str, end: int) -> bool:
    if not silent:
        state.push(kind, "", 0).map = [state.pos, end]
    state.pos = end
    return True


# Two parsers, since lists may nest deeply, while each level allowed slows unclosed brackets.
_BLOCKS = MarkdownIt("commonmark", {"maxNesting": 60}).enable("table")
_BLOCKS.disable(["inline", "text_join"])
_SPANS = MarkdownIt("commonmark").enable("strikethrough")
_SPANS.inline.ruler.at("text", _plain)
_SPANS.inline.ruler.push("component", _component)
_SPANS.inline.ruler.push("leftover", _leftover)


def read(source: str) -> Document:
    return _Reader(source).read()


class _Reader:
    def __init__(self, source: str) -> None:
        self.source, self.start = source, prose_start(source)
        self.lines = [line.span(1) for line in _LINE.finditer(source, self.start)]
        self.embedded = Embedded(source, MARKDOWN_OPENER)
        self.prose = Prose(source, _ESCAPE, self.embedded)
        self.edges = Edges(source)
        self.urls: list[str] = []
        self.open: Counter[str] = Counter()  # HTML elements, which may span paragraphs

    def read(self) -> Document:
        references: dict[str, object] = {}
        tokens = _BLOCKS.parse(self.source[self.start :], references)
        for place, token in enumerate(tokens):
            if token.type == "html_block":
                self._note_html(token.content)
            elif token.type == "inline":
                children = _SPANS.inline.parse(token.content, _SPANS, references, [])
                self.urls += (str(each.attrs["href"]) for each in children if "href" in each.attrs)
                if tokens[place - 1].type == "paragraph_open":
                    self._read_paragraph(token, children)
        blocks = self.prose.finish()
        return Document(self.source, "markdown", blocks, self.urls, has_room=self.edges.has_room)

    def _read_paragraph(self, paragraph: Token, tokens: list[Token]) -> None:
        content, place_of = paragraph.content, self._places(paragraph)
        is_extension = extension_test(content)
        self.edges.note_paragraph(place_of(0), tokens)
        brackets, position, in_extension = 0, place_of(0), is_extension(0)
        for token in tokens:
            if token.map:
                in_extension = is_extension(token.map[0])
            is_shown = not in_extension and elements.NOT_PROSE.isdisjoint(self.open)
            if token.type == "html_inline":
                self._note_html(token.content)
            elif token.type in ("link_open", "link_close"):
                brackets += token.nesting
                self.prose.url = str(token.attrs.get("href", ""))
            elif token.map and is_shown and token.type != "component":
                first, last = token.map
                start, position = place_of(first), place_of(last)
                # Brackets that are no link hold a footnote's mark, a citation or a wiki link.
                if token.type == "leftover":
                    brackets = max(0, brackets + (content[first] == "[") - (content[first] == "]"))
                is_linkable = token.type == "prose" and not brackets and not self.open
                if content[first] != "\n":
                    self.prose.add(start, start + last - first, is_linkable)
                elif start >= self.embedded.open_until:
                    is_hard_break = content.endswith("  ", 0, first)
                    self.prose.add_as(" ", start, position, is_linkable and not is_hard_break)
            elif is_shown and position >= self.embedded.open_until:
                self._add_mark(token)
        self.prose.end_block()

    def _add_mark(self, token: Token) -> None:
        if token.type == "code_inline":
            self.prose.add_mark("…")
        elif token.type in ("hardbreak", "image", "component"):
            self.prose.add_mark(" ")
        elif token.type == "text" and token.content:
            self.prose.add_mark(token.content)

    def _places(self, paragraph: Token) -> Callable[[int], int]:
        """From the paragraph's content to the source. Each line of it ends a line of the source."""
        assert paragraph.map
        lines = paragraph.content.split("\n")
        spans: list[Span] = self.lines[slice(*paragraph.map)]
        last_start, last_end = spans[-1]
        spans[-1] = last_start, last_start + len(self.source[last_start:last_end].rstrip(" \t"))
        starts, shifts, offset = [], [], 0
        for line, (_, end) in zip(lines, spans, strict=True):
            starts.append(offset)
            shifts.append(end - offset - len(line))
            offset += len(line) + 1
        return lambda offset: offset + shifts[bisect_right(starts, offset) - 1]

    def _note_html(self, html: str) -> None:
        for tag in split_html(html):
            if isinstance(tag, StartTag):
                if tag.name in _WATCHED and not (tag.closes_itself and tag.name != "a"):
                    self.open[tag.name] = 1 if tag.name == "a" else self.open[tag.name] + 1
                if tag.name == "a" and "href" in tag.attributes:
                    self.prose.url = tag.attributes["href"]
                    self.urls.append(self.prose.url)
                if tag.name not in elements.INLINE:
                    self.prose.add_mark(" ")
            elif isinstance(tag, EndTag):
                self.open -= Counter([tag.name])
                if tag.name == "a":
                    self.prose.url = ""
