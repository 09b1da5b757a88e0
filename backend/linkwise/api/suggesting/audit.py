"""What a whole wiki's links lack: its orphans, its dead ends and its best unlinked mentions."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

import numpy as np

from linkwise.api.suggesting.outgoing import MOST_ANCHORS, SuggestOptions, suggest
from linkwise.knowledge.base import KnowledgeBase
from linkwise.linking.model import Model
from linkwise.text.documents import parse
from linkwise.text.documents.wikitext import link_targets
from linkwise.wiki.articles import Kind
from linkwise.wiki.dump import Page
from linkwise.wiki.site import ARTICLE, Site

TEMPLATE = 10  # its namespace


class MissingLink(NamedTuple):
    source: str  # the article to edit
    anchor: str
    target: str
    score: float


class Finding(NamedTuple):
    kind: Literal["orphan", "dead end", "mention"]
    title: str
    link: MissingLink | None  # the best one that would mend it


def audit(
    knowledge: KnowledgeBase, model: Model, site: Site, pages: Iterable[Page], limit: int
) -> list[Finding]:
    """Every orphan and dead end by title, and then the `limit` best mentions."""
    links_from, missing = dict[int, set[int]](), dict[int, list[MissingLink]]()
    reached = {knowledge.find(site.main_page)}
    for page in pages:
        if page.namespace == TEMPLATE:  # a navigation box links from each article that shows it
            reached |= _linked(knowledge, page)
        is_article = page.redirect is None and page.namespace in (ARTICLE, *site.content)
        if is_article and (topic := knowledge.find(page.title)) is not None:
            links_from[topic] = _linked(knowledge, page) - {topic}
            missing[topic] = _missing_links(knowledge, model, page)
    reached = reached.union(*links_from.values())

    links = sorted(
        (link for each in missing.values() for link in each), key=lambda link: link.score
    )
    best_to = {link.target: link for link in links}
    best_from = {link.source: link for link in links}
    topics = list(links_from)
    kinds = knowledge.statistics.kinds(np.array(topics, int))
    articles = sorted(zip(knowledge.titles(topics), topics, kinds, strict=True))
    return [
        *(
            Finding("orphan", title, best_to.get(title))
            for title, topic, kind in articles
            if topic not in reached and kind != Kind.DISAMBIGUATION
        ),
        *(
            Finding("dead end", title, best_from.get(title))
            for title, topic, _ in articles
            if not links_from[topic]
        ),
        *(Finding("mention", link.source, link) for link in links[: -limit - 1 : -1]),
    ]


def _linked(knowledge: KnowledgeBase, page: Page) -> set[int]:
    titles = {target.partition("#")[0] for target in link_targets(page.wikitext)}
    return {topic for topic in knowledge.find_all(titles) if topic is not None}


def _missing_links(knowledge: KnowledgeBase, model: Model, page: Page) -> list[MissingLink]:
    options = SuggestOptions(page.title, [], MOST_ANCHORS, 0, "editors")
    anchors = suggest(knowledge, model, parse(page.wikitext, "wikitext"), options)
    return [MissingLink(page.title, each.text, each.title, each.score) for each in anchors]
