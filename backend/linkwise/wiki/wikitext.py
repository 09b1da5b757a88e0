"""Reduce wikitext to its running prose, the links in it, and its categories.

Templates, tables, references, captions and headings are not prose, so they go, links and all.
Every step takes linear time, whatever is left unclosed.
"""

import re
from collections.abc import Callable
from functools import lru_cache
from itertools import accumulate, chain, compress
from typing import NamedTuple

from linkwise.wiki.site import CATEGORY, FILE, OTHER, Site, decode_entities

BULLET = "• "  # starts each line of a list

_OPAQUE_TAG = re.compile(
    r"<(?:!--|(?i:(ref|references|math|chem|ce|gallery|imagemap|timeline|score|pre|source|table"
    r"|syntaxhighlight|includeonly|templatedata|graph|mapframe|nowiki))\b[^<>]*+>)"
)
_PLAIN_REFERENCE = re.compile(r"<ref\b[^<>]*+>(?:(?<=/>)|[^<>]*+</ref>)")
_BRACES = re.compile(r"\{\{|\}\}|\n[: ]*+\{\||\n *+\|\}(?!\})")
_NAMESPACED_LINK = re.compile(
    r"\[\[([^\[\]|:\n]++):([^\[\]|\n]*+)(?:[^\[\]]++|\[\[[^\[\]]*+\]\]|\[[^\[\]]*+\])*+\]\]"
)
_MEDIA_FILE = re.compile(r"\.(jpe?g|png|gif|svg|tiff?|og[gva]|web[mp]|pdf)\s*$", re.IGNORECASE)
_LINE_BREAK = re.compile(r"<[bB][rR]\b[^<>]*+>")
# Each with a character that it needs, which is far quicker to look for.
_INVISIBLE_MARKUP = [
    ("'", re.compile(r"''+")),
    ("<", re.compile(r"</?[a-zA-Z][^<>]*+>")),
    ("/", re.compile(r"\[(?:https?:)?//(?:[^\[\]\n]++|\[\[[^\[\]]*+\]\])*+\]")),
    ("_", re.compile(r"__[A-Z_]{3,30}__")),
]
# A wiki with several scripts writes "-{zh-hans:this; zh-hant:that}-", or "-{this}-" to keep it.
_VARIANTS = re.compile(r"-\{(?:([A-Z;-]{1,9})\|)?(?: *+[a-z]{2,3}-[a-z]++:([^{};]*+))?([^{}]*+)\}-")
_HEADING = re.compile(r"\n(?:=|----)[^\n]*+")
_LIST_ITEM = re.compile(r"\n[*#:;]++ *+")
# Lower-case letters after a link join its anchor, in the alphabets that have a lower case.
_LINK = re.compile(
    r"\[\[([^\[\]|\n]++)(?:\|((?:[^\[\]]++|\[[^\[\]]*+\])*+))?\]\]([a-zß-öø-ÿāăąćčēęěģīķļłńņňőřśšūůűźżžά-ώа-џ]*+)"
)
_ESCAPES = {ord(mark): f"&#{ord(mark)};" for mark in "[]{}|'<>*#=_"}


class Prose(NamedTuple):
    text: str
    starts: list[int]  # of its links to articles
    ends: list[int]
    targets: list[str]
    categories: list[str]


def read_wikitext(wikitext: str, site: Site) -> Prose:
    text = _without_templates_and_tables("\n" + without_opaque_tags(wikitext))
    text, categories = _without_files_and_categories(text, site)
    if "<" in text:
        text = _LINE_BREAK.sub(" ", text)
    if "{" in text:
        text = _VARIANTS.sub(_first_variant, text)
    text = _LIST_ITEM.sub("\n\n" + BULLET, _HEADING.sub("\n", text))
    for needed, markup in _INVISIBLE_MARKUP:
        if needed in text:
            text = markup.sub("", text)
    return Prose(*_lift_links(text.strip(), site), categories)


def _first_variant(rule: re.Match[str]) -> str:
    is_hidden = rule[1] in ("H", "T", "-")  # it sets a rule or the title, and shows nothing
    return "" if is_hidden else rule[2] or rule[3]


def _without_files_and_categories(text: str, site: Site) -> tuple[str, list[str]]:
    categories = []

    def replace(link: re.Match[str]) -> str:
        namespace, title = site.parse_target(f"{link[1]}:{link[2]}")
        if namespace == CATEGORY:
            categories.append(title)
            return ""
        is_language_link = namespace == OTHER and "|" not in link[0]
        # Headers omit local aliases such as "Bild:", but a file's name gives it away.
        is_file = namespace == FILE or _MEDIA_FILE.search(link[2])
        return "" if is_file or is_language_link else link[0]

    if ":" in text:
        text = _NAMESPACED_LINK.sub(replace, text)
    return text, list(filter(None, categories))


def _lift_links(text: str, site: Site) -> tuple[str, list[int], list[int], list[str]]:
    """Whole lists at a time, since a dump has hundreds of millions of links."""
    if "[" not in text:
        return decode_entities(text), [], [], []
    parts = _LINK.split(text)
    written = parts[1::4]
    pieces = [""] * (2 * len(written) + 1)
    pieces[0::2] = parts[0::4]
    pieces[1::2] = [
        (label or target.removeprefix(":")) + trail
        for target, label, trail in zip(written, parts[2::4], parts[3::4], strict=True)
    ]
    if "&" in text:
        pieces = [decode_entities(piece) if "&" in piece else piece for piece in pieces]
    bounds = list(accumulate(map(len, pieces)))
    titles = site.articles_named(written)
    starts, ends = (list(compress(bounds[side::2], titles)) for side in (0, 1))
    return "".join(pieces), starts, ends, list(filter(None, titles))


def escaped(text: str) -> str:
    """Wikitext that shows `text` as it is."""
    return text.translate(_ESCAPES)


def _only_nowiki(name: str, opening: str, content: str) -> str:
    return escaped(content) if name == "nowiki" else ""


def without_opaque_tags(text: str, shown: Callable[[str, str, str], str] = _only_nowiki) -> str:
    """Drop comments, and the tags whose content is not wikitext or not prose.

    `shown` gives what stands for one, from its name, its opening tag and its content.
    """
    if "<" not in text:
        return text
    if "<nowiki" not in text:
        text = _PLAIN_REFERENCE.sub("", text)  # most tags, with no step of Python for each
    pieces, position, never_closed = [], 0, set()
    while opening := _OPAQUE_TAG.search(text, position):
        pieces.append(text[position : opening.start()])
        position, name = opening.end(), (opening[1] or "").lower()
        if opening[0].endswith("/>") or name in never_closed:
            continue
        if closing := _closing_tag(name).search(text, position):
            pieces.append(shown(name, opening[0], text[position : closing.start()]))
            position = closing.end()
        else:
            never_closed.add(name)
    return "".join([*pieces, text[position:]])


@lru_cache
def _closing_tag(name: str) -> re.Pattern[str]:
    # An unclosed comment hides the rest of the page; an unclosed tag hides nothing.
    return re.compile(rf"</(?i:{name})\s*+>" if name else r"-->|\Z")


def _without_templates_and_tables(text: str) -> str:
    if "{" not in text:
        return text
    bounds = [0, *chain.from_iterable(templates_and_tables(text)), len(text)]
    return "".join(map(text.__getitem__, map(slice, bounds[::2], bounds[1::2])))


def templates_and_tables(text: str) -> list[tuple[int, int]]:
    """The start and end of the outermost ones. A table starts at the line break before it."""
    templates: list[int] = []
    tables: list[int] = []
    dropped: list[tuple[int, int]] = []
    for brace in _BRACES.finditer(text):
        mark = brace[0][-2:]
        opened = templates if mark in ("{{", "}}") else tables
        if mark[0] == "{":
            opened.append(brace.start())
        elif opened:
            dropped.append((opened.pop(), brace.end()))
    # A table without "|}" was most often closed by a template: let it run to the next blank line.
    end = 0
    for start in tables:
        if start >= end:
            end = text.find("\n\n", start + 1) % (len(text) + 1)
            dropped.append((start, end))

    outermost = [(0, 0)]
    for start, end in sorted(dropped):
        if end > outermost[-1][1]:
            outermost.append((max(start, outermost[-1][1]), end))
    return outermost[1:]
