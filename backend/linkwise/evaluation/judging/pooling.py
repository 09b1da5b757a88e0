"""From runs to the links that people will judge."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

import numpy as np

from linkwise.api.linker import Linker
from linkwise.api.suggesting.outgoing import (
    MOST_ANCHORS,
    MOST_TARGETS,
    Anchor,
    Target,
    find_name,
)
from linkwise.arrays.ragged import take
from linkwise.evaluation.judging.records import Proposal, Subject
from linkwise.evaluation.judging.store import Store
from linkwise.evaluation.runs import METHODS, OWN_LINKS, Run
from linkwise.knowledge.base import KnowledgeBase
from linkwise.knowledge.schema import ANY
from linkwise.text.phrases import find_phrases
from linkwise.text.tokens import tokenize


class Depth(NamedTuple):
    """How much of each run's ranking is pooled, in each document."""

    anchors: int = MOST_ANCHORS
    targets: int = MOST_TARGETS


def annotate(linker: Linker, text: str) -> list[Anchor]:
    """The links that a reader would get. Milne and Witten's judges saw these, not a ranking."""
    return [
        Anchor(
            link.start, link.end, link.text, link.score, [Target(link.title, link.url, link.score)]
        )
        for link in sorted(linker.annotate(text), key=lambda link: -link.score)
    ]


POOLED_METHODS: dict[str, Callable[[Linker, str], list[Anchor]]] = {**METHODS, "annotate": annotate}


def pool_runs(store: Store, knowledge: KnowledgeBase, runs: Iterable[Run], depth: Depth) -> None:
    ranked = {
        run.name: {name: _proposals(anchors, depth) for name, anchors in run.anchors.items()}
        for run in runs
    }
    _pool(store, knowledge, ranked)


def pool_own_links(
    store: Store, knowledge: KnowledgeBase, links: Mapping[str, list[Subject]]
) -> None:
    """Every title that each document links, at its first link. INEX too pools them all."""
    run = {}
    for name, listed in links.items():
        firsts: dict[str, Proposal] = {}
        for link in listed:
            firsts.setdefault(link.title, Proposal(link, is_first=True))
        run[name] = list(firsts.values())
    _pool(store, knowledge, {OWN_LINKS: run})


def _pool(
    store: Store, knowledge: KnowledgeBase, ranked: dict[str, dict[str, list[Proposal]]]
) -> None:
    """A link with no anchor is given one, or its want of one would tell the judges its run."""
    for name in {name for run in ranked.values() for name in run}:
        lists = [run[name] for run in ranked.values() if name in run]
        links = [link for proposals in lists for link, _ in proposals]
        if all(link.has_anchor for link in links):
            continue
        record, now = store.record(name), store.current_titles(link.title for link in links)
        # An anchor that the title has already is best, since it adds nothing to the pool.
        places = {
            now.get(link.title, link.title): link
            for link in sorted([*record.pool, *links], reverse=True)
            if link.has_anchor
        }
        places |= _find_anchors(knowledge, record.text, set(now.values()) - places.keys())
        for proposals in lists:
            proposals[:] = [
                Proposal(link if link.has_anchor else places[now[link.title]], is_first)
                for link, is_first in proposals
            ]
    store.pool(ranked)


def _proposals(anchors: list[Anchor], depth: Depth) -> list[Proposal]:
    """In the order of `Run.ranking`."""
    scored = [
        (target.score, Proposal(Subject(anchor.start, anchor.end, target.title), place == 0))
        for anchor in anchors[: depth.anchors]
        for place, target in enumerate(anchor.targets[: depth.targets])
    ]
    return [proposal for _, proposal in sorted(scored, key=lambda pair: -pair[0])]


def _find_anchors(knowledge: KnowledgeBase, text: str, titles: set[str]) -> dict[str, Subject]:
    """The phrase that the wiki links to each title most, else the title itself, else none."""
    statistics, tokens = knowledge.statistics, tokenize(text)
    phrases = find_phrases(statistics.arrays.phrase_table, tokens)
    senses = statistics.senses(phrases.phrases)
    senses = take(senses, np.lexsort((phrases.firsts[senses.terms], -senses.linked[:, ANY])))
    places = {}
    for title, topic in zip(titles, knowledge.find_all(titles), strict=True):
        found = take(phrases, senses.terms[senses.topics == topic])
        if not len(found.firsts):
            found = find_name(title, tokens)
        places[title] = Subject(title=title)
        if len(found.firsts):
            start, end = tokens.starts[found.firsts[0]], tokens.ends[found.lasts[0]]
            places[title] = Subject(int(start), int(end), title)
    return places
