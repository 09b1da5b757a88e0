"""Links a document in any format: only where a link can be written, and no topic twice."""

from collections.abc import Sequence
from dataclasses import replace
from urllib.parse import unquote

from linkwise.api import arguments
from linkwise.api.annotation import Annotation, Choices
from linkwise.api.results import Link, Links
from linkwise.knowledge.base import KnowledgeBase
from linkwise.linking.model import Model
from linkwise.text.documents import Document
from linkwise.wiki.addresses import target_at

Text = str | Sequence[str] | Document  # a text, the blocks of one, or a parsed one


def blocks_of(text: Text) -> list[str]:
    return text.blocks if isinstance(text, Document) else arguments.strings("text", text)


def link_document(
    knowledge: KnowledgeBase, model: Model, document: Document, choices: Choices
) -> Links:
    """Writing links changes no block, so a second run finds the same topics, and all are linked."""
    blocks = document.blocks
    choices = choices._replace(excluded=[*choices.excluded, *linked_topics(knowledge, document)])
    scored = Annotation(knowledge, model, blocks, choices)
    links = scored.links()
    placed = [link for link in links if document.locate(link)]
    if len(placed) < len(links) and not choices.every_mention:
        # A topic whose mention was in a link, or across markup, gets its first that is not.
        displaced = {link.title for link in links} - {link.title for link in placed}
        for link in scored.every_link_to(knowledge.find_known(displaced)):
            if link.title in displaced and document.locate(link):
                displaced.remove(link.title)
                placed.append(link)
    return Links(sorted(placed, key=lambda link: (link.block, link.start)), blocks)


def linked_topics(knowledge: KnowledgeBase, text: Text) -> set[int]:
    """Those that a parsed document links already, directly or through a redirect."""
    if not isinstance(text, Document):
        return set()
    targets = (target_at(url, knowledge.about.article_url) for url in text.linked_urls)
    written = [*text.linked_titles, *map(unquote, filter(None, targets))]
    return knowledge.find_known({title.partition("#")[0] for title in written})


def in_source(document: Document, links: list[Link]) -> list[Link]:
    """The same links, with offsets that count the source."""
    if document.format == "text":
        return [replace(link, block=None) for link in links]
    return [
        replace(link, start=span[0], end=span[1], block=None)
        for link in links
        if (span := document.locate(link))
    ]
