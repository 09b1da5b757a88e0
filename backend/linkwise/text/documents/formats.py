"""The formats of documents, and the file names that stand for them."""

import re
from pathlib import PurePath
from typing import Literal, get_args

from linkwise.errors import LinkwiseError

Markup = Literal["html", "markdown", "wikitext"]
Format = Literal["text", Markup]

MARKUPS: tuple[Markup, ...] = get_args(Markup)
FORMATS: tuple[Format, ...] = get_args(Format)

SUFFIXES: dict[str, Format] = {
    **dict.fromkeys((".html", ".htm", ".xhtml"), "html"),
    **dict.fromkeys((".md", ".markdown", ".mdx"), "markdown"),
    **dict.fromkeys((".wiki", ".wikitext", ".mediawiki"), "wikitext"),
}

_OPENS_AS_HTML = re.compile(r"\s*+(?:<\?xml[^>]*+>\s*+)?<(?:!doctype\s++)?html\b", re.IGNORECASE)


def format_of(name: str) -> Format:
    return SUFFIXES.get(suffix_of(name), "text")


def format_by_opening(opening: str) -> Format:
    """For a document whose name does not say. Only a whole page of HTML shows what it is."""
    if _OPENS_AS_HTML.match(opening):
        return "html"
    if opening.startswith("<?xml "):
        raise LinkwiseError("in XML format, which Linkwise does not read; save it as text or HTML")
    return "text"


def suffix_of(name: str) -> str:
    """That of "page.html.gz" is ".html"."""
    return PurePath(name.lower().removesuffix(".gz")).suffix
