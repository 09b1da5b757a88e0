"""Links a document in any format: only where a link can be written, and no topic twice."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any
from urllib.parse import unquote

from linkwise.linking.results import Link
from linkwise.text.documents import Document
from linkwise.wiki.addresses import target_at

if TYPE_CHECKING:
    from linkwise.knowledge.base import KnowledgeBase
    from linkwise.linking.linker import Linker


def link_document(linker: "Linker", document: Document, **options: Any) -> list[Link]:
    """The links to add to a document, by block. `options` are those of `Linker.annotate`.

    Writing links changes no block, so a second run finds the same topics, and all are linked.
    """
    linked = already_linked(linker.knowledge, document)
    links = [
        each for each in linker.annotate(document.blocks, **options) if each.title not in linked
    ]
    placed = [link for link in links if document.locate(link)]
    if len(placed) == len(links) or options.get("every_mention"):
        return placed

    # A topic whose mention was in a link, or across markup, gets its first that is not.
    displaced = {link.title for link in links} - {link.title for link in placed}
    for link in linker.annotate(document.blocks, **{**options, "every_mention": True}):
        if link.title in displaced and document.locate(link):
            displaced.remove(link.title)
            placed.append(link)
    return sorted(placed, key=lambda link: (link.block, link.start))


def already_linked(knowledge: "KnowledgeBase", document: Document) -> set[str]:
    """The titles of the topics that a document links, directly or through a redirect."""
    targets = (target_at(url, knowledge.about.article_url) for url in document.linked_urls)
    written = [*document.linked_titles, *map(unquote, filter(None, targets))]
    if not written:
        return set()
    topics = knowledge.find_all({title.partition("#")[0] for title in written})
    return set(knowledge.titles([topic for topic in topics if topic is not None]))


def in_source(document: Document, links: list[Link]) -> list[Link]:
    """The same links, with offsets that count the source."""
    if document.format == "text":
        return [replace(link, block=None) for link in links]
    return [
        replace(link, start=span[0], end=span[1], block=None)
        for link in links
        if (span := document.locate(link))
    ]
