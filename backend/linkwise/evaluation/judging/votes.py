"""From each judge's answers to the majority's, as Milne and Witten count them."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple, TypeVar

from linkwise.evaluation.judging.records import Answer, Answers, Question, StudyRecord, Subject
from linkwise.evaluation.judging.store import Store
from linkwise.knowledge.base import KnowledgeBase

Vote = TypeVar("Vote")


class Verdict(StrEnum):
    GOOD = "good"
    WRONG_TARGET = "wrong-target"
    NOT_WORTH = "not-worth"


# Judges cannot tell an implausible place from an unhelpful article, so the paper joins the two.
_VERDICTS = {
    Answer.YES: Verdict.GOOD,
    Answer.WRONG_TARGET: Verdict.WRONG_TARGET,
    Answer.IMPLAUSIBLE: Verdict.NOT_WORTH,
    Answer.UNHELPFUL: Verdict.NOT_WORTH,
}


class JudgedLink(NamedTuple):
    start: int
    end: int
    title: str
    verdict: Verdict


@dataclass(frozen=True)
class JudgedDocument:
    name: str
    text: str
    links: list[JudgedLink]  # those with a majority, in reading order; they may overlap
    topics: dict[str, bool]  # whether each judged title is relevant, at any place or none
    is_complete: bool  # all of its pool is judged, so what is not relevant can count as unwanted

    @property
    def relevant(self) -> set[str]:
        return {title for title, is_relevant in self.topics.items() if is_relevant}


class Waiting(NamedTuple):
    """The links that were added to a document, but cannot count until more judges finish it."""

    document: str
    links: int
    judges: list[str]  # who added some, and have not finished
    finishers_needed: int


def read_judged(
    path: Path, knowledge: KnowledgeBase | None = None, min_judges: int = 1
) -> list[JudgedDocument]:
    """Every document that has a judgment. With `knowledge`, titles are as it has them now."""
    return judged_documents(map(DocumentVotes, Store(path, knowledge).records()), min_judges)


def judged_documents(votes: Iterable["DocumentVotes"], min_judges: int) -> list[JudgedDocument]:
    documents = (each.count(min_judges) for each in votes)
    return [document for document in documents if document.topics or document.is_complete]


def waiting_additions(votes: Iterable["DocumentVotes"], min_judges: int) -> list[Waiting]:
    return [waiting for each in votes if (waiting := each.waiting(min_judges)).links]


def majority(votes: Collection[Vote]) -> Vote | None:
    """What more than half of the votes are for."""
    return next((vote for vote, count in Counter(votes).items() if 2 * count > len(votes)), None)


def marked_verdict(answers: Answers, link: Subject) -> Verdict | None:
    """The verdict that a judge's marks on an anchor and its target imply, if they are enough."""
    target = answers.get((Question.TARGET, link))
    anchor = answers.get((Question.ANCHOR, link.anchor)) if link.has_anchor else target
    if anchor is Answer.NO:
        return Verdict.NOT_WORTH
    if anchor is None or target is None:
        return None
    return Verdict.GOOD if target is Answer.YES else Verdict.WRONG_TARGET


class DocumentVotes:
    """The votes on one document. A judge has one on each link, and one on each topic."""

    def __init__(self, record: StudyRecord) -> None:
        self.record = record
        self.links: dict[Subject, dict[str, Verdict]] = defaultdict(dict)
        self.topics: dict[str, dict[str, bool]] = defaultdict(dict)
        self.additions: dict[str, dict[str, Subject]] = defaultdict(dict)  # by title, then judge
        self.finishers: list[str] = []  # only their additions count
        self._unfinished: dict[str, set[str]] = defaultdict(set)  # the titles added, by judge
        self._imported: dict[str, set[str]] = defaultdict(set)  # judges, by title
        for judge in record.judgments:
            self._collect(judge, record.answers(judge))
        pooled = {link.title for link in record.pool}
        for title in self.additions.keys() - pooled:
            self.topics[title] = dict.fromkeys(self.finishers, False) | self.topics[title]

    def count(self, min_judges: int = 1) -> JudgedDocument:
        """Whatever has fewer votes than `min_judges` is taken to be unjudged."""
        verdicts: dict[Subject, Verdict | None]
        verdicts = dict.fromkeys(self.added(min_judges), Verdict.GOOD)
        for link, votes in self.links.items():
            if link.has_anchor and len(votes) >= min_judges:
                verdicts[link] = majority(votes.values())
        links = sorted(JudgedLink(*link, verdict) for link, verdict in verdicts.items() if verdict)
        topics = {
            title: bool(majority(votes.values()))
            for title, votes in sorted(self.topics.items())
            if len(votes) >= min_judges
        }
        topics |= {link.title: True for link in links if link.verdict is Verdict.GOOD}
        if pool := self.record.pool:
            is_complete = all(self._voters(link) >= min_judges for link in pool)
        else:
            is_complete = bool(topics) or len(self.finishers) >= min_judges
        return JudgedDocument(self.record.name, self.record.text, links, topics, is_complete)

    def added(self, min_judges: int) -> list[Subject]:
        """The missing links that most of those who finished the document added."""
        return [
            _commonest(adders.values())
            for adders in self.additions.values()
            if 2 * len(adders) > len(self.finishers) >= min_judges
        ]

    def waiting(self, min_judges: int) -> Waiting:
        titles = set().union(*self._unfinished.values())
        if len(self.finishers) < min_judges:
            titles.update(self.additions)
        titles.difference_update(link.title for link in self.added(min_judges))
        judges = sorted(judge for judge, added in self._unfinished.items() if added & titles)
        return Waiting(
            self.record.name, len(titles), judges, max(0, min_judges - len(self.finishers))
        )

    def _collect(self, judge: str, answers: Answers) -> None:
        wanted: dict[str, bool] = defaultdict(bool)
        for link in self.record.pool:
            given = answers.get((Question.VERDICT, link))
            if verdict := _VERDICTS.get(given) if given else marked_verdict(answers, link):
                self.links[link][judge] = verdict
                wanted[link.title] |= verdict is Verdict.GOOD
        has_finished = answers.get((Question.FINISHED, Subject())) is Answer.YES
        if has_finished:
            self.finishers.append(judge)
        for (question, subject), answer in answers.items():
            if question is Question.TOPIC:
                self._imported[subject.title].add(judge)
                wanted[subject.title] |= answer is Answer.YES
            elif question is Question.MISSING and answer is Answer.YES:
                if has_finished:
                    self.additions[subject.title].setdefault(judge, subject)
                    wanted[subject.title] = True
                else:
                    self._unfinished[judge].add(subject.title)
        for title, is_wanted in wanted.items():
            self.topics[title][judge] = is_wanted

    def _voters(self, link: Subject) -> int:
        """Qrels have no anchors, so a vote on a topic counts for every link to that topic."""
        return len({*self.links.get(link, ()), *self._imported.get(link.title, ())})


def _commonest(places: Collection[Subject]) -> Subject:
    """Judges who add one topic may choose different phrases. The earliest wins a tie."""
    return Counter(sorted(places)).most_common(1)[0][0]
