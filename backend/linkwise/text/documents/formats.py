"""The formats of documents, and the file names that stand for them."""

from pathlib import PurePath
from typing import Literal, get_args

Markup = Literal["html", "markdown", "wikitext"]
Format = Literal["text", Markup]

MARKUPS: tuple[Markup, ...] = get_args(Markup)
FORMATS: tuple[Format, ...] = get_args(Format)

SUFFIXES: dict[str, Format] = {
    **dict.fromkeys((".html", ".htm", ".xhtml"), "html"),
    **dict.fromkeys((".md", ".markdown", ".mdx"), "markdown"),
    **dict.fromkeys((".wiki", ".wikitext", ".mediawiki"), "wikitext"),
}


def format_of(name: str) -> Format:
    return SUFFIXES.get(suffix_of(name), "text")


def suffix_of(name: str) -> str:
    """That of "page.html.gz" is ".html"."""
    return PurePath(name.lower().removesuffix(".gz")).suffix
