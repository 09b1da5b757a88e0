"""The rules of judging: what may be answered, and how soon."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace

from werkzeug.exceptions import BadRequest, Conflict, NotFound, TooManyRequests

from linkwise.evaluation.judging.records import Answer, Judgment, Question, StudyRecord, Subject
from linkwise.evaluation.judging.store import Store
from linkwise.evaluation.judging.tasks import QUESTIONS, Task
from linkwise.text.printable import printable
from linkwise.web.judging.clock import Clock

YES_OR_NO = {Answer.YES, Answer.NO}
FOUR_WAYS = set(Answer) - {Answer.NO}


@dataclass(frozen=True)
class JudgingService:
    store: Store
    tasks: Mapping[Task, float]  # those on offer, with the minimum seconds for a link or document
    clock: Clock

    def open(self, judge: str, task: Task, document: str, subject: Subject) -> float:
        """Start the judge's clock on this. Returns the seconds until it may be answered."""
        return max(0, self._least(task) - self._spent(judge, task, document, subject))

    def answer(
        self, judge: str, task: Task, name: str, subject: Subject, given: Mapping[Question, Answer]
    ) -> StudyRecord:
        """Returns the judge's record of the document, once the answers are on disk."""
        least, record = self._least(task), self.store.record(name, judge)
        subject = subject._replace(title=self.store.current_titles([subject.title])[subject.title])
        asked = {question: _about(question, subject, record) for question in given}
        for question, answer in given.items():
            allowed = FOUR_WAYS if question is Question.VERDICT else YES_OR_NO
            if question not in QUESTIONS[task] or answer not in allowed:
                raise BadRequest(f"answers: {question} = {answer} is no answer to this task.")
        if given.get(Question.MISSING) is Answer.YES and subject in record.pool:
            raise Conflict("The document has this link already.")

        spent = self._spent(judge, task, name, subject)
        # Links may be added at any time. Only finishing the document has to wait.
        if spent < least and given.keys() != {Question.MISSING}:
            wait = math.ceil(least - spent)
            raise TooManyRequests(f"Take {wait} s more over this one.", retry_after=wait)
        earlier = record.answers(judge)
        changes = [
            Judgment(question, asked[question], answer, round(spent, 1))
            for question, answer in given.items()
            if earlier.get((question, asked[question])) is not answer  # so a resend is harmless
        ]
        self.store.save(judge, {name: changes})
        return replace(record, judgments={judge: [*record.judgments.get(judge, []), *changes]})

    def _least(self, task: Task) -> float:
        if task not in self.tasks:
            raise NotFound(f"task: This server offers only {', '.join(self.tasks)}.")
        return self.tasks[task]

    def _spent(self, judge: str, task: Task, document: str, subject: Subject) -> float:
        piece = Subject() if task is Task.MISSING else subject
        return self.clock.turn_to(judge, hash((task, document, piece)))


def _about(question: Question, subject: Subject, record: StudyRecord) -> Subject:
    """What the question asks about, when the judge has this subject open."""
    if question is Question.FINISHED:
        return Subject()
    if question is Question.MISSING:
        is_title = subject.title and subject.title == printable(subject.title).strip()
        if not (is_title and subject.start < subject.end <= len(record.text)):
            raise BadRequest("link: It needs a title, and a phrase within the text.")
    elif subject not in record.pool:
        raise NotFound("link: It is not in the pool, which may have changed. Reload the page.")
    elif question is Question.ANCHOR:
        if not subject.has_anchor:
            raise BadRequest("answers: This link has no anchor.")
        return subject.anchor
    return subject
