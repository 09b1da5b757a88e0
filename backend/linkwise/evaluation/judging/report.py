"""The figures of a study: progress, votes, agreement, and what they say of each run."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from statistics import median
from typing import NamedTuple

import numpy as np

from linkwise.evaluation.assessment import mean_average_precision
from linkwise.evaluation.judging.agreement import Agreement
from linkwise.evaluation.judging.records import Question, RunLink, StudyRecord, Subject
from linkwise.evaluation.judging.store import Store
from linkwise.evaluation.judging.tasks import QUESTIONS, Task, progress
from linkwise.evaluation.judging.votes import (
    DocumentVotes,
    JudgedDocument,
    Verdict,
    Waiting,
    judged_documents,
    majority,
    waiting_additions,
)
from linkwise.evaluation.metrics import Figure, Scores
from linkwise.evaluation.ranking import Ranked


class Outcome(StrEnum):
    """The rows of Milne and Witten's Table 5, and two more for undecided links."""

    CORRECT = "correct"
    WRONG_DESTINATION = "incorrect (wrong destination)"
    UNHELPFUL = "incorrect (irrelevant and/or unhelpful)"
    UNKNOWN_REASON = "incorrect (unknown reason)"
    TIED = "tied"
    UNJUDGED = "unjudged"


TABLE_5 = list(Outcome)[:4]
_OUTCOMES = {
    Verdict.GOOD: Outcome.CORRECT,
    Verdict.WRONG_TARGET: Outcome.WRONG_DESTINATION,
    Verdict.NOT_WORTH: Outcome.UNHELPFUL,
}


class JudgeProgress(NamedTuple):
    done: dict[Task, int]
    seconds: dict[Task, float]  # the median for one link or document, in each task begun
    imported: int


class RunScores(NamedTuple):
    """By topic, over the documents that are complete and have a relevant topic."""

    mean_average_precision: Figure
    first_targets: Scores


@dataclass(frozen=True)
class Report:
    documents: int
    complete: int
    scored: int
    judges: dict[str, JudgeProgress]
    pool: Counter[Outcome]
    table_5: dict[str, Counter[Outcome]]  # by run, of each anchor's first target
    added_by: Counter[int]  # missing topics, by the number of judges who added them
    added_by_majority: int
    waiting: list[Waiting]
    on_links: Agreement
    on_topics: Agreement
    scores: dict[str, RunScores]


def make_report(store: Store, min_judges: int = 1) -> Report:
    records, runs = list(store.records()), store.runs()
    counted = {record.name: DocumentVotes(record) for record in records}
    outcomes = {
        name: {link: outcome(each.links.get(link, {}), min_judges) for link in each.record.pool}
        for name, each in counted.items()
    }
    complete = [each for each in judged_documents(counted.values(), min_judges) if each.is_complete]
    scored = [document for document in complete if document.relevant]
    return Report(
        documents=len(records),
        complete=len(complete),
        scored=len(scored),
        judges={
            judge: _progress(judge, records)
            for judge in sorted({judge for record in records for judge in record.judgments})
        },
        pool=Counter(result for links in outcomes.values() for result in links.values()),
        table_5={
            run: Counter(
                outcomes[name].get(link, Outcome.UNJUDGED)
                for name in run_links.keys() & outcomes.keys()
                for link in _firsts(run_links[name])
            )
            for run, run_links in runs.items()
        },
        added_by=Counter(len(by) for each in counted.values() for by in each.additions.values()),
        added_by_majority=sum(len(each.added(min_judges)) for each in counted.values()),
        waiting=waiting_additions(counted.values(), min_judges),
        on_links=Agreement.of(votes for each in counted.values() for votes in each.links.values()),
        on_topics=Agreement.of(
            votes for each in counted.values() for votes in each.topics.values()
        ),
        scores={run: _score(run_links, scored) for run, run_links in runs.items() if scored},
    )


def outcome(votes: Mapping[str, Verdict], min_judges: int) -> Outcome:
    if len(votes) < min_judges:
        return Outcome.UNJUDGED
    if verdict := majority(votes.values()):
        return _OUTCOMES[verdict]
    is_good = majority([vote is Verdict.GOOD for vote in votes.values()])
    return Outcome.TIED if is_good is None else Outcome.UNKNOWN_REASON


def _firsts(run_links: Sequence[RunLink]) -> set[Subject]:
    return {link for link, is_first in run_links if is_first}


def _score(run: Mapping[str, Sequence[RunLink]], documents: list[JudgedDocument]) -> RunScores:
    lists, topics = [], []
    for document in documents:
        run_links, wanted = run.get(document.name, []), document.relevant
        ranking = dict.fromkeys(link.title for link, _ in run_links)
        lists.append(Ranked(np.array([title in wanted for title in ranking], bool), len(wanted)))
        topics.append(({link.title for link in _firsts(run_links)}, wanted))
    return RunScores(mean_average_precision(lists), Scores.of_sets(topics))


def _progress(judge: str, records: list[StudyRecord]) -> JudgeProgress:
    done, imported = dict.fromkeys(Task, 0), 0
    for record in records:
        answers = record.answers(judge)
        imported += sum(question is Question.TOPIC for question, _ in answers)
        for task in Task:
            done[task] += progress(task, answers, record.pool)[0]
    made = [judgment for record in records for judgment in record.judgments.get(judge, [])]
    # A link or a document is done when the task's last question is answered.
    times = {task: [m.seconds for m in made if m.question is QUESTIONS[task][-1]] for task in Task}
    return JudgeProgress(
        done, {task: median(times[task]) for task in Task if times[task]}, imported
    )
