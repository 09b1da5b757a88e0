"""The two methods of link discovery that INEX compared. They read the same statistics as ours.

Where the INEX paper leaves a choice open, each has the variant that served it best on articles and
news together. See docs/evaluating.md.
"""

from typing import NamedTuple

import numpy as np

from linkwise.api.linker import Linker
from linkwise.api.suggesting.outgoing import MOST_ANCHORS, MOST_TARGETS, Anchor, Target
from linkwise.arrays.kernel import Bools, Floats, Ints
from linkwise.arrays.ragged import group_starts, take, top
from linkwise.knowledge.schema import ANY, Naming
from linkwise.knowledge.statistics import USES
from linkwise.text.casing import CAPITALISED, UPPER, casings
from linkwise.text.phrases import LONGEST_PHRASE, Matches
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
    phrases = take(phrases, np.sort(np.unique(phrases.phrases, return_index=True)[1]))
    senses = statistics.senses(phrases.phrases)
    senses = take(senses, senses.linked[:, ANY] > 0)
    found, linked = take(phrases, senses.terms), senses.linked[:, ANY]
    mentioned = statistics.anchor_counts(found.phrases)[:, USES, ANY]
    # This text uses the phrase too. Were it not counted, any phrase seen once would come first.
    ratios = linked / (np.maximum(mentioned, linked) + 1)
    links = Links(found.firsts, found.lasts, senses.topics, ratios)
    return _anchors(linker, text, tokens, take(links, np.lexsort((-linked, -ratios))))


def page_name(linker: Linker, text: str) -> list[Anchor]:
    """Geva: every title or redirect that the text holds, longer ones first, then capitalised."""
    tokens, phrases = _phrases(linker, text)
    senses = linker.knowledge.statistics.senses(phrases.phrases)
    senses = take(senses, np.isin(senses.namings, (Naming.REDIRECT, Naming.TITLE)))
    senses = take(senses, group_starts(senses.terms))  # of titles that differ only in case
    found = take(phrases, senses.terms)
    is_capitalised = np.isin(casings(tokens, found.firsts, found.lasts), (CAPITALISED, UPPER))
    scores = (found.lasts - found.firsts + 1 + is_capitalised / 2) / (LONGEST_PHRASE + 1)
    links = take(Links(found.firsts, found.lasts, senses.topics, scores), _is_outermost(found))
    return _anchors(linker, text, tokens, take(links, top(links.scores)))


def _phrases(linker: Linker, text: str) -> tuple[Tokens, Matches]:
    tokens = tokenize(text)
    return tokens, linker.knowledge.statistics.find_anchors(tokens)


def _is_outermost(found: Matches) -> Bools:
    """Whether each phrase lies inside no other."""
    reach = np.maximum.accumulate(np.append(-1, found.lasts))[:-1]
    return np.asarray((found.lasts > reach) & (np.diff(found.firsts, append=-1) != 0))


def _anchors(linker: Linker, text: str, tokens: Tokens, links: Links) -> list[Anchor]:
    """Fill INEX's quota. No place in it is spent on a topic that already has one."""
    spans: dict[tuple[int, int], dict[int, float]] = {}
    seen = set()
    columns = (tokens.starts[links.firsts], tokens.ends[links.lasts], links.topics, links.scores)
    for start, end, topic, score in zip(*(column.tolist() for column in columns), strict=True):
        span = start, end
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
