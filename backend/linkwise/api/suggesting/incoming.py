"""The other direction of link discovery: the existing articles that should link to a new one.

A knowledge base keeps little text, so most of the evidence is in its links: an article that links
to the same rare topics as the new one is likely to link to it too.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from linkwise.api.annotation import spans_in
from linkwise.api.documents import Text, blocks_of, linked_topics
from linkwise.api.suggesting.outgoing import find_name, name_of
from linkwise.api.suggesting.stored import stored_article
from linkwise.arrays.kernel import Bools, Floats, Ints
from linkwise.arrays.ragged import top
from linkwise.errors import LinkwiseError
from linkwise.knowledge.base import KnowledgeBase
from linkwise.knowledge.graph import links_to
from linkwise.knowledge.texts import texts_with
from linkwise.linking import pipeline
from linkwise.linking.forest import Features, Regression
from linkwise.linking.model import Model
from linkwise.text.tokens import PARAGRAPH_BREAK, tokenize
from linkwise.wiki.articles import Kind
from linkwise.wiki.site import LONGEST_TITLE

MOST_SOURCES = 250  # as at INEX
USUAL_SOURCES = 50
# Where more articles than the first have text, only the second number of likeliest ones are read.
SEARCHED_WHOLE, SEARCHED_PART = 200_000, 20_000
AROUND_MENTION = 80  # characters on either side

# The chance that an article would link to the new one. `benchmarks/suggesting.py fit` fits it.
WOULD_LINK = Regression(
    -4.46, {"coupling": 1.75, "linked_back": 0.91, "names_it": 4.68, "namers": -0.38}
)

_FIRST_WORD, _LAST_WORD = re.compile(r"^\S*\s"), re.compile(r"\s\S*$")


@dataclass(frozen=True, slots=True)
class Mention:
    """Words of an existing article that could be the link's anchor, and those around them."""

    before: str
    text: str
    after: str


@dataclass(frozen=True, slots=True)
class Source:
    """An article that should link to the new one."""

    title: str
    url: str
    score: float  # about the chance that it would
    mention: Mention | None  # None if the text that is kept of it does not name the new article


class Evidence(NamedTuple):
    """A row for each article that has any."""

    articles: Ints
    coupling: Floats  # how much it links to what the new article does; rare topics count for more
    linked_back: Floats  # the chance that the new article links to it
    mentions: dict[int, Mention]

    @property
    def names_it(self) -> Bools:
        return np.isin(self.articles, list(self.mentions))

    @property
    def features(self) -> Features:
        names_it = self.names_it
        return {
            "coupling": np.log(self.coupling + 0.05),
            "linked_back": self.linked_back,
            "names_it": names_it,
            # A name that many articles hold, such as "Art", is weak evidence for each.
            "namers": names_it * np.log(max(names_it.sum(), 1)),
        }


class Outgoing(NamedTuple):
    """The topics that the new article links to, or might."""

    topics: Ints
    chances: Floats
    frequencies: Ints


def best_sources(
    knowledge: KnowledgeBase, evidence: Evidence, limit: int, threshold: float
) -> list[Source]:
    scores = WOULD_LINK.probabilities(evidence.features)
    best = top(scores, limit)
    best = best[scores[best] >= threshold]
    articles = evidence.articles[best].tolist()
    return [
        Source(name, knowledge.url(name), round(score, 4), evidence.mentions.get(article))
        for article, name, score in zip(
            articles, knowledge.titles(articles), scores[best].tolist(), strict=True
        )
    ]


def gather_evidence(
    knowledge: KnowledgeBase, model: Model, text: Text, title: str, links: Sequence[str] = ()
) -> Evidence:
    if not (name_of(title) and title.isprintable() and len(title) <= LONGEST_TITLE):
        raise LinkwiseError(f"The title must be 1 to {LONGEST_TITLE} printable characters.")
    statistics = knowledge.statistics
    arrays, own = statistics.arrays, knowledge.find(title)
    if own is not None and not any(map(str.strip, blocks_of(text))):
        text = stored_article(knowledge, model, own)
    whole = PARAGRAPH_BREAK.join(blocks_of(text))
    linked = knowledge.find_known(links) | linked_topics(knowledge, text)
    topics, likelihoods, frequencies = _outgoing(knowledge, model, whole, linked)

    places, sources = links_to(arrays, topics)
    weights = likelihoods * np.sqrt(frequencies / (statistics.in_link_counts(topics) + 1))
    size = len(arrays.topic_kinds)
    coupling = np.bincount(sources, weights[places], size)
    linked_back = np.bincount(topics, likelihoods, size)

    kinds = arrays.topic_kinds
    is_eligible = arrays.topic_has_page & (kinds != Kind.DIGEST) & (kinds != Kind.UNTITLED)
    if own is not None:
        is_eligible[np.append(knowledge.in_links(own), own)] = False
    mentions = _mentions(knowledge, title, coupling * is_eligible)
    has_evidence = coupling > 0
    has_evidence[list(mentions)] = True
    articles = (has_evidence & is_eligible).nonzero()[0]
    return Evidence(articles, coupling[articles], linked_back[articles], mentions)


def _outgoing(knowledge: KnowledgeBase, model: Model, text: str, linked: set[int]) -> Outgoing:
    proposals = pipeline.score(knowledge.statistics, model.scorer("editors"), text).proposals
    topics, places, frequencies = np.unique(
        np.append(proposals["topic"], np.fromiter(linked, int)),
        return_inverse=True,
        return_counts=True,
    )
    likelihoods = np.zeros(len(topics))
    np.maximum.at(likelihoods, places, np.append(proposals["score"], np.ones(len(linked))))
    return Outgoing(topics, likelihoods, frequencies)


def _mentions(knowledge: KnowledgeBase, title: str, coupling: Floats) -> dict[int, Mention]:
    """Where each article first names the new one, in the text that is kept of it."""
    among: Sequence[str] | None = None
    if knowledge.about.articles > SEARCHED_WHOLE:
        coupled = coupling.nonzero()[0]
        among = knowledge.titles(coupled[top(coupling[coupled], SEARCHED_PART)].tolist())
    mentions: dict[str, Mention] = {}
    for chunk in texts_with(knowledge.path, name_of(title), among):
        names, texts = zip(*chunk, strict=True)
        tokens = tokenize(PARAGRAPH_BREAK.join(texts))
        firsts, lasts, _ = find_name(title, tokens)
        for place, start, end in spans_in(texts, tokens, firsts, lasts):
            if names[place] not in mentions:
                mentions[names[place]] = _mention(texts[place], start, end)
    found = zip(knowledge.find_all(mentions), mentions.values(), strict=True)
    return {article: mention for article, mention in found if article is not None}


def _mention(text: str, start: int, end: int) -> Mention:
    """The words around it stay within its line, and are whole."""
    before = text[max(0, start - AROUND_MENTION) : start].rpartition("\n")[2]
    after = text[end : end + AROUND_MENTION].partition("\n")[0]
    return Mention(
        "…" + _FIRST_WORD.sub("", before) if len(before) == AROUND_MENTION else before,
        " ".join(text[start:end].split()),
        _LAST_WORD.sub("", after) + "…" if len(after) == AROUND_MENTION else after,
    )
