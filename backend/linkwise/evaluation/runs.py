"""A run: one method's ranked suggestions for a set of documents."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from linkwise.api.linker import Linker
from linkwise.api.suggesting.outgoing import MOST_ANCHORS, Anchor, Target
from linkwise.evaluation.baselines import anchor_link, page_name
from linkwise.knowledge.base import KnowledgeBase

OURS = "linkwise"
OWN_LINKS = "own-links"

METHODS: dict[str, Callable[[Linker, str], list[Anchor]]] = {
    OURS: Linker.suggest,
    "anchor-link": anchor_link,
    "page-name": page_name,
}


@dataclass(frozen=True)
class Run:
    name: str
    anchors: dict[str, list[Anchor]]  # by the id of the document, best first

    def ranking(self, document: str) -> dict[str, float]:
        """Each target's title once, by falling score. Ties keep the order of their anchors."""
        targets = [target for anchor in self.anchors.get(document, []) for target in anchor.targets]
        scores: dict[str, float] = {}
        for target in sorted(targets, key=lambda target: -target.score):
            scores.setdefault(target.title, target.score)
        return scores


def unplaced(title: str, score: float) -> Anchor:
    """A link from a whole document. It has no words, so it starts and ends at 0."""
    return Anchor(0, 0, "", score, [Target(title, "", score)])


def own_links(
    knowledge: KnowledgeBase, text: str, links: Iterable[tuple[int, int, str]]
) -> list[Anchor]:
    """A document's first links to 50 different titles, from their starts, ends and titles."""
    firsts: dict[str, Anchor] = {}
    for start, end, title in sorted(links):
        target = Target(title, knowledge.url(title), 1.0)
        firsts.setdefault(title, Anchor(start, end, text[start:end], 1.0, [target]))
    return list(firsts.values())[:MOST_ANCHORS]
