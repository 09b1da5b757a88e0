"""The three things that a judge can be asked to do, and how far one has come."""

from enum import StrEnum

from linkwise.evaluation.judging.records import Answer, Answers, Question, Subject
from linkwise.evaluation.judging.votes import marked_verdict


class Task(StrEnum):
    POOL = "pool"  # INEX's
    VERDICT = "verdict"  # Milne and Witten's first
    MISSING = "missing"  # and their second


QUESTIONS = {
    Task.POOL: (Question.ANCHOR, Question.TARGET),
    Task.VERDICT: (Question.VERDICT,),
    Task.MISSING: (Question.MISSING, Question.FINISHED),
}


def is_done(task: Task, answers: Answers, subject: Subject) -> bool:
    if task is Task.MISSING:
        return answers.get((Question.FINISHED, subject)) is Answer.YES
    if task is Task.VERDICT:
        return (Question.VERDICT, subject) in answers
    return marked_verdict(answers, subject) is not None


def progress(task: Task, answers: Answers, pool: list[Subject]) -> tuple[int, int]:
    """Done and total in one document. They count its links, or for missing links, itself."""
    subjects = [Subject()] if task is Task.MISSING else pool
    return sum(is_done(task, answers, subject) for subject in subjects), len(subjects)
