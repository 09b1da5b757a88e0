"""How each markup writes a link, and how it writes plain text so that it stays text."""

import html
import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple
from urllib.parse import quote

# Read as a file, a category, another wiki or a subpage, unless a colon goes first.
SPECIAL_TARGET = re.compile(r"/|[^:]++:\S|(?i:file|image|category) *+:")

_LINE_START = r"(?<![^\r\n\ufeff])"
_LINE_END = re.compile(r"\r\n?|\n")
_EMPTY_LINE = re.compile(r"(?:\r\n?+|\n)[ \t]*+[\r\n]")
_UNSAFE_IN_TITLE = re.compile(r"[\[\]{}<>|\x00-\x1f]|&(?=#?\w+;)|'(?=')|~(?=~)")


class Syntax(NamedTuple):
    link: Callable[[str, str, str], str]  # from the anchor as written, the title and the address
    special: re.Pattern[str]  # what plain text must not say as it is
    escape: Callable[[str], str]
    paragraph_break: Callable[[str], str]  # from the line ends that part two paragraphs of text

    def plain(self, text: str, start: int, end: int) -> str:
        """A span of plain text in this markup. What is special may depend on what precedes it."""
        parts: list[str] = []
        for match in self.special.finditer(text, start, end):
            parts += text[start : match.start()], self.escape(match[0])
            start = match.end()
        return "".join([*parts, text[start:end]])


def _entity(character: str) -> str:
    return f"&#{ord(character)};"


def _address(url: str, safe: str = "") -> str:
    return html.escape(quote(url, safe=f"%/:?#=&;@!*,+{safe}", errors="replace"))


def _html_link(anchor: str, title: str, url: str, mark: str = "data-linkwise") -> str:
    return f'<a {mark} href="{_address(url, safe="()[]")}">{anchor}</a>'


def _html_break(gap: str) -> str:
    return f"</p>{gap}<p>"


def _empty_line(gap: str) -> str:
    return gap if _EMPTY_LINE.search(gap) else gap + _LINE_END.findall(gap)[-1]


def _markdown_link(anchor: str, title: str, url: str) -> str:
    return f"[{anchor}]({_address(url)})"


def _markdown_escape(special: str) -> str:
    before, last = special[:-1], special[-1]
    return before + (_entity(last) if last.isspace() else f"\\{last}")


def _wikitext_link(anchor: str, title: str, url: str) -> str:
    target = _UNSAFE_IN_TITLE.sub(lambda match: _entity(match[0]), title)
    colon = ":" if SPECIAL_TARGET.match(target) else ""
    return f"[[{colon}{target}]]" if anchor == target else f"[[{colon}{target}|{anchor}]]"


HTML = Syntax(_html_link, re.compile("[&<>]"), html.escape, _html_break)
XHTML = HTML._replace(link=partial(_html_link, mark='data-linkwise=""'))
MARKDOWN = Syntax(
    _markdown_link,
    re.compile(
        r"[\\`*_\[\]<|~${]|&(?=#?\w)|!\Z"
        rf"|{_LINE_START}(?: {{0,3}}+(?:[-+=#>:]|\d{{1,9}}+[.)](?!\S))|[ \t](?=[ \t]*+(?![\r\n])))"
    ),
    _markdown_escape,
    _empty_line,
)
WIKITEXT = Syntax(
    _wikitext_link,
    re.compile(
        r"[\[\]{}<>|]|&(?=#?\w)|(?<=')'|(?<=~)~|(?<=_)_"
        rf"|{_LINE_START}(?:[*#:;=!-]| (?![ \t]*+[\r\n]))"
    ),
    _entity,
    _empty_line,
)
SYNTAXES = {"html": HTML, "markdown": MARKDOWN, "wikitext": WIKITEXT}
