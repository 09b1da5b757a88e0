"""Suggestions as an editor takes them: with their places in the source, as JSON or wikitext."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict, replace
from typing import Any

from linkwise.api.suggesting.incoming import Source
from linkwise.api.suggesting.outgoing import Anchor
from linkwise.text.documents import Document
from linkwise.text.documents.syntax import WIKITEXT

WORTH_WRITING = 0.5  # likelier to be wanted than not


def in_source(document: Document, anchors: Iterable[Anchor]) -> Iterator[Anchor]:
    """The same anchors, with the offsets and the text that they have in the source."""
    for anchor in anchors:
        if span := document.locate(anchor):
            start, end = span
            yield replace(anchor, start=start, end=end, text=document.source[start:end], block=None)


def anchor_json(anchor: Anchor) -> dict[str, Any]:
    """It has a `block` only if blocks were given."""
    return {name: value for name, value in asdict(anchor).items() if value is not None}


def anchors_as_wikitext(
    document: Document, anchors: Iterable[Anchor], threshold: float | None = None
) -> str:
    """The document, in which each anchor that scores `threshold` links to its first target."""
    least = WORTH_WRITING if threshold is None else threshold
    return document.write([anchor for anchor in anchors if anchor.score >= least], "wikitext")


def sources_as_wikitext(sources: Iterable[Source], title: str) -> str:
    """A list of the articles to edit. Where one names `title`, its words come with the link in."""
    lines = []
    for source in sources:
        line = "* " + WIKITEXT.link(source.title, source.title, source.url)
        if mention := source.mention:
            link = WIKITEXT.link(_plain(mention.text), title, "")
            line += f": {_plain(mention.before)}{link}{_plain(mention.after)}"
        lines.append(line + "\n")
    return "".join(lines)


def _plain(text: str) -> str:
    """Escaped as for the middle of a line."""
    return WIKITEXT.plain(f" {text}", 1, len(text) + 1)
