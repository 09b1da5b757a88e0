"""The three things that a judge can be asked to do, and how far one has come."""

from enum import StrEnum

from linkwise.evaluation.judging.records import Answer, Answers, Question, Subject
from linkwise.evaluation.judging.votes import marked_verdict


class Task(StrEnum):
    POOL = "pool"  # INEX's manual assessment
    VERDICT = "verdict"  # Milne and Witten's first task
    MISSING = "missing"  # their second task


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
    """How many of a document's links are done, of how many. For missing links, the total is 1."""
    subjects = [Subject()] if task is Task.MISSING else pool
    return sum(is_done(task, answers, subject) for subject in subjects), len(subjects)
