"""An article as its knowledge base keeps it, for when no text is given."""

from dataclasses import replace

from linkwise.knowledge.base import KnowledgeBase
from linkwise.knowledge.derive import IN_LINKS_KEPT
from linkwise.knowledge.graph import links_from
from linkwise.knowledge.texts import stored_text
from linkwise.linking import pipeline
from linkwise.linking.model import Model
from linkwise.text.documents import Document, parse


def stored_article(knowledge: KnowledgeBase, model: Model, article: int) -> Document:
    """Its prose, or only its first paragraph, or nothing; and what it links to already."""
    statistics, text = knowledge.statistics, stored_text(knowledge.path, knowledge.title(article))
    linked = links_from(statistics.arrays, article).tolist()
    # That has only a sample of the links to a popular topic.
    named = pipeline.score(statistics, model.scorer("editors"), text).proposals["topic"]
    popular = set(named[statistics.in_link_counts(named) > IN_LINKS_KEPT].tolist())
    linked += [topic for topic in popular if article in knowledge.in_links(topic)]
    return replace(parse(text), linked_titles=knowledge.titles(linked))
