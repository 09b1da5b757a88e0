"""Score runs against one set of judgments, and tell what each owes to trivial links."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from linkwise.arrays.kernel import Floats
from linkwise.evaluation.metrics import Figure, ratio
from linkwise.evaluation.ranking import Ranked
from linkwise.evaluation.runs import Run
from linkwise.evaluation.trec import Qrels
from linkwise.knowledge.base import KnowledgeBase
from linkwise.wiki.articles import Kind


@dataclass(frozen=True)
class RunScores:
    lists: list[Ranked]  # by document
    without_trivia: list[Ranked]  # with trivial links struck from the run and the judgments
    trivial_share: float  # of its score, as a percentage

    @property
    def curve(self) -> Floats:
        return np.asarray(np.mean([each.interpolated_precision for each in self.lists], axis=0))

    def precision_at(self, rank: int) -> float:
        return 100 * float(np.mean([each.precision_at(rank) for each in self.lists]))


def average_precisions(lists: Sequence[Ranked]) -> Floats:
    return np.array([each.average_precision for each in lists])


def mean_average_precision(lists: Sequence[Ranked]) -> Figure:
    return ratio(average_precisions(lists), np.ones(len(lists)))


class Assessment:
    """Only documents with a relevant title count. What was not judged is not relevant.

    Dates, numbers, units, lists and disambiguation pages are trivial.
    """

    def __init__(self, knowledge: KnowledgeBase, qrels: Qrels) -> None:
        self._knowledge = knowledge
        relevant = {
            document: self._resolve(title for title, grade in judged.items() if grade > 0)
            for document, judged in qrels.items()
        }
        # By document and title, whether the link is trivial.
        self.relevant = {document: titles for document, titles in relevant.items() if titles}
        self.links = sum(map(len, self.relevant.values()))
        self.trivial_links = sum(sum(titles.values()) for titles in self.relevant.values())

    @property
    def qrels(self) -> Qrels:
        """The relevant titles with redirects followed, for tools that compare titles as text."""
        return {document: dict.fromkeys(titles, 1) for document, titles in self.relevant.items()}

    def score(self, run: Run) -> RunScores:
        """A run scores 0 on a document that it left out."""
        lists, without_trivia, trivial_gain = [], [], 0.0
        for document, relevant in self.relevant.items():
            ranking = self._resolve(run.ranking(document))
            is_trivial = np.array(list(ranking.values()), bool)
            ranked = Ranked(np.array([title in relevant for title in ranking], bool), len(relevant))
            lists.append(ranked)
            trivial_gain += ranked.gains[is_trivial].sum()
            if wanted := len(relevant) - sum(relevant.values()):
                without_trivia.append(Ranked(ranked.is_relevant[~is_trivial], wanted))
        total = average_precisions(lists).sum()
        return RunScores(lists, without_trivia, 100 * trivial_gain / total if total else 0)

    def _resolve(self, titles: Iterable[str]) -> dict[str, bool]:
        """In order and once each, with redirects followed, and whether each is trivial."""
        knowledge, given = self._knowledge, list(titles)
        topics = knowledge.find_all(given)
        known = [topic for topic in topics if topic is not None]
        names = dict(zip(known, knowledge.titles(known), strict=True))
        kinds, resolved = knowledge.statistics.arrays.topic_kinds, {}
        for title, topic in zip(given, topics, strict=True):
            if topic is None:
                resolved[title] = False
            else:
                resolved[names[topic]] = kinds.item(topic) != Kind.ARTICLE
        return resolved
