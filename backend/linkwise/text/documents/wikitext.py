"""The prose of wikitext, with its places. Dumps need no places, and have a faster reader.

Each step takes linear time, and covers markup with a filler of the same length, so places hold.
"""

import re
from collections.abc import Iterable, Iterator

from linkwise.text.documents.document import Document
from linkwise.text.documents.prose import Prose, Span, unescape
from linkwise.text.documents.syntax import SPECIAL_TARGET

HIDDEN = "\0"

_ENTITY = r"&(?:#[0-9]++|#[xX][0-9a-fA-F]++|[a-zA-Z][a-zA-Z0-9]{1,31}+);"
# Any wiki may add tags of its own, so all but these hide their content.
_PROSE_TAGS = re.compile(
    "b|big|blockquote|br|hr|wbr|center|d[dl]|del|div|em|font|i|ins|li|mark|noinclude|[ou]l"
    "|onlyinclude|p|poem|q|s|section|small|span|strike|strong|translate|u"
)
_REDIRECT = re.compile(r"[\s\ufeff]*+#[^\W\d]++\s*+:?\s*+\[\[")
_TAG = re.compile(r"<!--|<(/?)([a-zA-Z][\w-]*+)(?:[\s/][^<>]*+)?>")
_INERT = re.compile(r"<!--.*?(?:-->|\Z)|<(nowiki|pre)>.*?(?:</\1>|\Z)", re.DOTALL | re.IGNORECASE)
_BRACES = re.compile(r"\{\{++|\}\}++")
_TABLE_EDGE = re.compile(r"(?<![^\r\n])[\0: \t]*+(?:\{\||\|\})")
_LINK_EDGE = re.compile(r"\[\[(?!\[)|\]\]")
_TARGET = re.compile(r"\[\[ *+([^\[\]|\r\n]*+)(\|?)")
_LINE = re.compile(r"(?<![^\r\n])\0*+(?P<item>[*#:;]*+)(?P<text>[^\r\n]*+)(?:\r\n?|\n|\Z)")
_PROSE_LINE = re.compile(r"(?! )\0*+(?![=|!]|----)[\0\s]*+[^\0\s]")
_APPENDIX = re.compile(r"<references\b|\{\{\s*+reflist", re.IGNORECASE)
_BOLD = re.compile(r"'''++((?:[^'\r\n]++|'(?!'))*+)")
_MARKUP = re.compile(
    r"\0++|''++|[\[\]{}<>|]|__[^\W\d_]++(?:_[^\W\d_]++)*+__|~~~++"
    r"|(?:(?<=\[)|(?:https?|ftps?|ircs?):)//[^\s\0\[\]<>\"]*+|\b(?:mailto|news):[^\s\0\]]++"
    r"|\b(?:ISBN|RFC|PMID) [\d-]++"
)


def read(source: str) -> Document:
    text = re.sub("^\ufeff", "\n", source)
    for find in (_tags, _templates, _tables):
        text = _covered(text, find(text))
    links = list(_links(text))
    unlinked = _covered(text, (whole for whole, _ in links))
    text = _covered(text, (span for _, markup in links for span in markup))
    titles = link_targets(source)
    if bold := _BOLD.search(text):  # an article's first bold words are its own title
        titles.append(bold[1].replace(HIDDEN, ""))

    prose = Prose(source, _ENTITY)
    if not _REDIRECT.match(source):
        appendix = _APPENDIX.search(source)
        for span in _prose_lines(text, appendix.start() if appendix else len(text)):
            if span:
                _read_line(text, unlinked, *span, prose)
            else:
                prose.end_block()

    def has_room(start: int, end: int) -> bool:
        """Small letters after a link would join its anchor, and so might another link's."""
        return not (source[end : end + 1].islower() or source.startswith("[[", end))

    return Document(source, "wikitext", prose.finish(), linked_titles=titles, has_room=has_room)


def link_targets(source: str) -> list[str]:
    """Of all its links, in prose or not."""
    return [unescape(link[1]).lstrip(":") for link in _TARGET.finditer(_INERT.sub("", source))]


def _covered(text: str, spans: Iterable[Span]) -> str:
    parts: list[str] = []
    position = 0
    for start, end in sorted(spans):
        if end > position:
            parts += text[position:start], HIDDEN * (end - max(start, position))
            position = end
    return "".join([*parts, text[position:]])


def _tags(text: str) -> Iterator[Span]:
    """Comments, tags, and the content of those that hold no prose."""
    last_closed = {tag[2].lower(): tag.start() for tag in _TAG.finditer(text) if tag[1]}
    position = 0
    while tag := _TAG.search(text, position):
        position = tag.end()
        if not tag[2]:
            closing = text.find("-->", position)
            position = closing + len("-->") if closing >= 0 else len(text)
        elif _hides_content(tag) and last_closed.get(name := tag[2].lower(), -1) >= position:
            later = _TAG.finditer(text, position)
            position = next(each.end() for each in later if each[1] and each[2].lower() == name)
        yield tag.start(), position


def _hides_content(tag: re.Match[str]) -> bool:
    return not (tag[1] or tag[0].endswith("/>") or _PROSE_TAGS.fullmatch(tag[2].lower()))


def _templates(text: str) -> Iterator[Span]:
    """Braces pair up in twos, or in threes for a parameter. Unclosed ones are text."""
    opened: list[Span] = []
    for braces in _BRACES.finditer(text):
        position, end = braces.span()
        if braces[0][0] == "{":
            opened.append((position, end))
            continue
        while opened and end - position >= 2:
            first, last = opened.pop()
            paired = min(3, last - first, end - position)
            position += paired
            yield last - paired, position
            if last - paired - first >= 2:
                opened.append((first, last - paired))


def _tables(text: str) -> Iterator[Span]:
    opened = []
    for edge in _TABLE_EDGE.finditer(text):
        if edge[0].endswith("{|"):
            opened.append(edge.start())
        elif opened:
            yield opened.pop(), edge.end()
    yield from ((start, len(text)) for start in opened)


def _links(text: str) -> Iterator[tuple[Span, list[Span]]]:
    """Each link, and its markup: all of a file or a category, and all but the label of others."""
    opened, closed = [], 0
    for edge in _LINK_EDGE.finditer(text):
        if edge[0] == "[[":
            opened.append(edge.start())
        elif opened and (link := _TARGET.match(text, opened.pop())):
            whole = link.start(), edge.end()
            has_caption = closed > link.start()
            if has_caption or SPECIAL_TARGET.match(link[1]) or HIDDEN in link[1]:
                yield whole, [whole]
            else:
                label = link.end() if link[2] else link.start(1) + link[1].startswith(":")
                yield whole, [(link.start(), label), edge.span()]
            closed = edge.end()


def _prose_lines(text: str, appendix: int) -> Iterator[Span | None]:
    """None ends a block. Headings, preformatted lines, terms and lists of sources are not prose."""
    for line in _LINE.finditer(text):
        span = line.start("text"), line.end()
        if line["item"] and ";" not in line["item"] and line.start() < appendix:
            yield from (None, span, None)
        else:
            yield span if not line["item"] and _PROSE_LINE.match(line[0]) else None


def _read_line(text: str, unlinked: str, position: int, end: int, prose: Prose) -> None:
    in_brackets = is_bold = False

    def add_until(stop: int) -> None:
        if position < stop:
            prose.add(position, stop, not (in_brackets or is_bold or unlinked[position] == HIDDEN))

    for markup in _MARKUP.finditer(text, position, end):
        add_until(markup.start())
        position, mark = markup.end(), markup[0][0]
        if mark == "'":
            is_bold ^= len(markup[0]) > len("''")
        elif mark in "[]":
            in_brackets = mark == "["
        elif mark in "{}<>|":
            prose.add_mark(mark)
    add_until(end)
