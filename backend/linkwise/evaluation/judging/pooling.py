"""From runs to the links that people will judge."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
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
from linkwise.evaluation.judging.records import RunLink, Subject
from linkwise.evaluation.judging.store import Store
from linkwise.evaluation.runs import METHODS, OURS, OWN_LINKS, Run
from linkwise.knowledge.base import KnowledgeBase
from linkwise.knowledge.schema import ANY
from linkwise.linking.model import Taste
from linkwise.text.phrases import find_phrases
from linkwise.text.tokens import tokenize


class Depth(NamedTuple):
    """How much of each run's ranking is pooled, in each document."""

    anchors: int = MOST_ANCHORS
    targets: int = MOST_TARGETS


def annotate(linker: Linker, text: str, taste: Taste = "news") -> list[Anchor]:
    """The links that a reader would get. Milne and Witten's judges saw these, not a ranking."""
    return [
        Anchor(
            link.start, link.end, link.text, link.score, [Target(link.title, link.url, link.score)]
        )
        for link in sorted(linker.annotate(text, taste=taste), key=lambda link: -link.score)
    ]


RankAnchors = Callable[..., list[Anchor]]  # of a linker and a text

POOLED_METHODS: dict[str, RankAnchors] = {**METHODS, "annotate": annotate}
METHODS_WITH_TASTE = {OURS, "annotate"}


def methods_by_run(names: Iterable[str], taste: Taste | None) -> dict[str, RankAnchors]:
    """A taste is added to a run's name, so that a study can compare several."""
    methods: dict[str, RankAnchors] = {}
    for name in names:
        if taste and name in METHODS_WITH_TASTE:
            methods[f"{name}-{taste}"] = partial(POOLED_METHODS[name], taste=taste)
        else:
            methods[name] = POOLED_METHODS[name]
    return methods


def pool_runs(store: Store, knowledge: KnowledgeBase, runs: Iterable[Run], depth: Depth) -> None:
    ranked = {
        run.name: {name: _run_links(anchors, depth) for name, anchors in run.anchors.items()}
        for run in runs
    }
    _pool(store, knowledge, ranked)


def pool_own_links(
    store: Store, knowledge: KnowledgeBase, links: Mapping[str, list[Subject]]
) -> None:
    """Each document's first link to each title. As at INEX, there is no limit on these."""
    run = {}
    for name, listed in links.items():
        firsts: dict[str, RunLink] = {}
        for link in listed:
            firsts.setdefault(link.title, RunLink(link, is_first=True))
        run[name] = list(firsts.values())
    _pool(store, knowledge, {OWN_LINKS: run})


def _pool(
    store: Store, knowledge: KnowledgeBase, ranked: dict[str, dict[str, list[RunLink]]]
) -> None:
    """Links with no anchor are given one. Otherwise judges could tell which run made them."""
    for name in {name for run in ranked.values() for name in run}:
        lists = [run[name] for run in ranked.values() if name in run]
        links = [link for run_links in lists for link, _ in run_links]
        if all(link.has_anchor for link in links):
            continue
        record, now = store.record(name), store.current_titles(link.title for link in links)
        # Prefer an anchor that the title already has, since that adds no link to the pool.
        places = {
            now.get(link.title, link.title): link
            for link in sorted([*record.pool, *links], reverse=True)
            if link.has_anchor
        }
        places |= _find_anchors(knowledge, record.text, set(now.values()) - places.keys())
        for run_links in lists:
            run_links[:] = [
                RunLink(link if link.has_anchor else places[now[link.title]], is_first)
                for link, is_first in run_links
            ]
    store.pool(ranked)


def _run_links(anchors: list[Anchor], depth: Depth) -> list[RunLink]:
    """In the order of `Run.ranking`."""
    scored = [
        (target.score, RunLink(Subject(anchor.start, anchor.end, target.title), place == 0))
        for anchor in anchors[: depth.anchors]
        for place, target in enumerate(anchor.targets[: depth.targets])
    ]
    return [run_link for _, run_link in sorted(scored, key=lambda pair: -pair[0])]


def _find_anchors(knowledge: KnowledgeBase, text: str, titles: set[str]) -> dict[str, Subject]:
    """For each title: its commonest anchor that is in the text, else its own words, else none."""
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
