"""What a phrase means by itself, and the titles that it starts."""

from dataclasses import replace

import numpy as np

from linkwise.api.exploring.results import PhraseSense, SearchResult, articles
from linkwise.arrays.kernel import Ints
from linkwise.arrays.ragged import top
from linkwise.arrays.records import Records
from linkwise.knowledge.base import KnowledgeBase
from linkwise.knowledge.statistics import Statistics
from linkwise.linking.method import DEFAULT
from linkwise.linking.passage import find_terms
from linkwise.linking.senses import find_senses
from linkwise.linking.spans import phrases_at
from linkwise.linking.spot import spot
from linkwise.text.tokens import tokenize
from linkwise.wiki.articles import Kind

EVERY_SENSE = replace(DEFAULT, min_commonness=0.0, min_strength=0.0)


def search(knowledge: KnowledgeBase, phrase: str, limit: int) -> SearchResult:
    link_probability, senses = look_up(knowledge.statistics, phrase)
    senses = senses[:limit]
    meanings = [
        PhraseSense(article.title, article.url, round(commonness, 4), links)
        for article, commonness, links in zip(
            articles(knowledge, senses["topic"]),
            senses["commonness"].tolist(),
            senses["links"].tolist(),
            strict=True,
        )
    ]
    # A title with a qualifier, "Mercury (planet)", is no anchor, since prose never has it.
    if not meanings and (topic := knowledge.find_meant([phrase])[0]) is not None:
        [article] = articles(knowledge, np.array([topic]))
        meanings = [PhraseSense(article.title, article.url, commonness=1.0, links=0)]
    completions = articles(knowledge, _completions(knowledge, phrase, limit))
    return SearchResult(phrase, round(link_probability, 4), meanings, completions)


def look_up(statistics: Statistics, phrase: str) -> tuple[float, Records]:
    """A phrase's link probability and its senses, the commonest first."""
    tokens = tokenize(phrase.replace("_", " "))
    known = spot(statistics, EVERY_SENSE, tokens)
    term = find_terms(known[phrases_at(tokens, known, [(0, len(phrase))])[1]])
    senses = find_senses(statistics, EVERY_SENSE, term)
    link_probability = min(float(term["link_probability"][0]), 1.0) if len(senses) else 0.0
    return link_probability, senses[top(senses["commonness"])]


def best_known(statistics: Statistics, topics: Ints, limit: int) -> Ints:
    """Those with the most in-links, of the articles that one might want to open."""
    kinds = statistics.arrays.topic_kinds[topics]
    topics = topics[np.isin(kinds, (Kind.DISAMBIGUATION, Kind.DIGEST, Kind.UNTITLED), invert=True)]
    # One key for both, so that ties fall the same way without sorting them all.
    keys = topics - (statistics.in_link_counts(topics).astype(np.int64) << 32)
    best = keys.argpartition(limit)[:limit] if len(keys) > limit else np.arange(len(keys))
    return np.asarray(topics[best[keys[best].argsort()]])


def _completions(knowledge: KnowledgeBase, phrase: str, limit: int) -> Ints:
    prefix = " ".join(phrase.replace("_", " ").split())
    topics = knowledge.starting_with(prefix) if prefix else np.empty(0, np.int64)
    return best_known(knowledge.statistics, topics, limit)
