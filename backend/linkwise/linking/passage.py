"""A passage: a story's worth of text, with its mentions, their senses and its context.

A long document is read as several passages, so that each part has a context of its own and is
linked as densely as a short text would be.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from linkwise.arrays.kernel import Ints
from linkwise.arrays.ragged import concatenate, take
from linkwise.knowledge.statistics import Statistics
from linkwise.linking.context import Context, measure_context
from linkwise.linking.method import Method
from linkwise.linking.names import read_names
from linkwise.linking.senses import Senses, find_senses, group_terms
from linkwise.linking.spot import Mentions, spot
from linkwise.linking.words import Words, describe_words
from linkwise.text.tokens import STARTS_SENTENCE, Tokens, tokenize


@dataclass(frozen=True)
class Document:
    statistics: Statistics
    method: Method
    tokens: Tokens
    words: Words
    phrases: Mentions  # all that the knowledge base knows
    mentions: Mentions  # those that may become links


@dataclass(frozen=True)
class Passage:
    document: Document
    first: int  # token
    end: int
    mentions: Mentions
    term_of_mention: Ints
    terms: Mentions
    senses: Senses
    context: Context


def read_document(statistics: Statistics, method: Method, text: str) -> Document:
    tokens = tokenize(text)
    phrases = spot(statistics, method, tokens)
    words = describe_words(statistics, tokens, phrases)
    mentions = take(
        phrases, (phrases.link_probabilities >= method.min_link_probability).nonzero()[0]
    )
    mentions = take(mentions, statistics.has_senses(mentions.anchors).nonzero()[0])
    if method.reads_names:
        mentions = read_names(text, tokens, words, mentions)
    return Document(statistics, method, tokens, words, phrases, mentions)


def read_passages(document: Document, given: Mentions | None = None) -> Iterator[Passage]:
    """`given` mentions join the document's own, after them, and must be ordered likewise."""
    statistics, method = document.statistics, document.method
    for first, end in pairwise(_boundaries(document.tokens, method.longest_passage)):
        mentions = _between(document.mentions, first, end)
        own = len(mentions.firsts)
        if given is not None:
            mentions = concatenate(mentions, _between(given, first, end))
        terms, term_of_mention = group_terms(mentions)
        senses = find_senses(statistics, method, terms, term_of_mention[own:])
        if len(senses.terms):
            frequencies = np.bincount(term_of_mention[:own], minlength=len(terms.firsts))
            context = measure_context(statistics, method, terms, frequencies, senses)
            yield Passage(document, first, end, mentions, term_of_mention, terms, senses, context)


def _between(mentions: Mentions, first: int, end: int) -> Mentions:
    return take(mentions, slice(*mentions.firsts.searchsorted((first, end))))


def _boundaries(tokens: Tokens, longest: int) -> list[int]:
    """Equal parts, each moved on to the start of a sentence if one is near."""
    size = len(tokens.flags)
    parts = -(-size // longest)
    cuts = [size * part // parts for part in range(1, parts)]
    nearby = longest // 10
    return [
        0,
        *(cut + int((tokens.flags[cut : cut + nearby] & STARTS_SENTENCE).argmax()) for cut in cuts),
        size,
    ]
