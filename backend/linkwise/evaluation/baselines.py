"""The two methods of link discovery that INEX compared. They read the same statistics as ours."""

from typing import NamedTuple

import numpy as np

from linkwise.kernel import Floats, Ints
from linkwise.knowledge.schema import ANY, Naming
from linkwise.linking.linker import Linker
from linkwise.linking.spot import MENTIONED
from linkwise.linking.suggest import MOST_ANCHORS, MOST_TARGETS, Anchor, Target
from linkwise.ragged import take
from linkwise.text.phrases import Matches, find_phrases
from linkwise.text.tokens import Tokens, tokenize


class Links(NamedTuple):
    """Every link that a method could make, best first."""

    firsts: Ints
    lasts: Ints
    topics: Ints
    scores: Floats


def anchor_link(linker: Linker, text: str) -> list[Anchor]:
    """Itakura and Clarke: the articles that link a phrase to a target, over those that use it."""
    statistics = linker.knowledge.statistics
    tokens, phrases = _phrases(linker, text)
    senses = statistics.senses(phrases.phrases)
    found = take(phrases, senses.terms)
    linked = senses.linked[:, ANY]
    mentioned = statistics.anchor_counts(found.phrases)[:, MENTIONED, ANY]
    ratios = linked / np.maximum(mentioned, linked).clip(min=1)
    order = np.lexsort((-linked, -ratios))
    links = Links(found.firsts, found.lasts, senses.topics, ratios)
    return _anchors(linker, text, tokens, take(links, order[linked[order] > 0]))


def page_name(linker: Linker, text: str) -> list[Anchor]:
    """Geva: every title that the text holds, longer ones first."""
    tokens, phrases = _phrases(linker, text)
    senses = linker.knowledge.statistics.senses(phrases.phrases)
    senses = take(senses, senses.namings == Naming.TITLE)
    found = take(phrases, senses.terms)
    lengths = found.lasts - found.firsts + 1
    links = Links(found.firsts, found.lasts, senses.topics, lengths / (lengths + 1))
    return _anchors(linker, text, tokens, take(links, (-lengths).argsort(kind="stable")))


def _phrases(linker: Linker, text: str) -> tuple[Tokens, Matches]:
    tokens = tokenize(text)
    return tokens, find_phrases(linker.knowledge.statistics.arrays.phrase_table, tokens)


def _anchors(linker: Linker, text: str, tokens: Tokens, links: Links) -> list[Anchor]:
    """Fill INEX's quota. No place in it is spent on a topic that already has one."""
    spans: dict[tuple[int, int], dict[int, float]] = {}
    seen = set()
    for first, last, topic, score in zip(*(column.tolist() for column in links), strict=True):
        span = tokens.starts.item(first), tokens.ends.item(last)
        has_room = len(spans[span]) < MOST_TARGETS if span in spans else len(spans) < MOST_ANCHORS
        if has_room and topic not in seen:
            seen.add(topic)
            spans.setdefault(span, {})[topic] = score
    anchors = []
    for (start, end), scores in spans.items():
        targets = [
            Target(title, linker.knowledge.url(title), score)
            for title, score in zip(
                linker.knowledge.titles(list(scores)), scores.values(), strict=True
            )
        ]
        anchors.append(Anchor(start, end, text[start:end], targets[0].score, targets))
    return anchors
