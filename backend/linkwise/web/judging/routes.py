"""What the judging pages ask for.

Every reply is made from the pool, which names no run, and from the asking judge's own answers.
Every request is a POST, so no name or text gets into an address.
"""

from collections.abc import Iterable
from typing import Annotated

from flask import Blueprint
from pydantic import AfterValidator, BaseModel, Field

from linkwise.evaluation.judging.records import Answer, Question, StudyRecord, Subject, judge_named
from linkwise.evaluation.judging.tasks import QUESTIONS, Task, is_done, progress
from linkwise.knowledge.about import About
from linkwise.web.judging.service import JudgingService
from linkwise.web.replies import Json
from linkwise.web.requests import read_body
from linkwise.wiki.site import LONGEST_TITLE


class LinkField(BaseModel, extra="forbid"):
    start: int = Field(default=0, ge=0, strict=True)
    end: int = Field(default=0, ge=0, strict=True)
    title: str = Field(default="", max_length=LONGEST_TITLE)

    @property
    def subject(self) -> Subject:
        return Subject(self.start, self.end, self.title)


class ByJudge(BaseModel, extra="forbid"):
    judge: Annotated[str, AfterValidator(judge_named)]


class InTask(ByJudge):
    task: Task


class Undoing(InTask):
    step: int = Field(ge=1, strict=True)


class OnDocument(InTask):
    document: str = Field(max_length=4096)


class OnLink(OnDocument):
    link: LinkField = LinkField()


class Answering(OnLink):
    answers: dict[Question, Answer] = Field(min_length=1)


def create_routes(service: JudgingService, about: About) -> Blueprint:
    routes = Blueprint("judging", __name__)

    @routes.post("/overview")
    def overview() -> Json:
        judge = read_body(ByJudge).judge
        tasks: dict[Task, list[Json]] = {task: [] for task in service.tasks}
        for record in service.store.records(judge):
            for task, documents in tasks.items():
                documents.append(_progress(record, judge, task))
        return {"judge": judge, "wiki": about.name, "language": about.language, "tasks": tasks}

    @routes.post("/document")
    def document() -> Json:
        body = read_body(OnDocument)
        record = service.store.record(body.document, body.judge)
        return {"text": record.text, **_document_state(record, body, record.pool)}

    @routes.post("/open")
    def open_link() -> Json:
        body = read_body(OnLink)
        return {"wait": service.open(body.judge, body.task, body.document, body.link.subject)}

    @routes.post("/answer")
    def answer() -> Json:
        body = read_body(Answering)
        subject = body.link.subject
        record = service.answer(body.judge, body.task, body.document, subject, body.answers)
        return _document_state(
            record, body, (link for link in record.pool if link[:2] == subject[:2])
        )

    @routes.post("/last-step")
    def last_step() -> Json:
        body = read_body(InTask)
        if step := service.store.last_step(body.judge, QUESTIONS[body.task]):
            link = step.subject._asdict()
            return {"step": {"number": step.number, "document": step.document, "link": link}}
        return {"step": None}

    @routes.post("/undo")
    def undo() -> Json:
        body = read_body(Undoing)
        return {"is_undone": service.store.undo(body.judge, QUESTIONS[body.task], body.step)}

    return routes


def _progress(record: StudyRecord, judge: str, task: Task) -> Json:
    done, total = progress(task, record.answers(judge), record.pool)
    return {"name": record.name, "done": done, "total": total}


def _document_state(record: StudyRecord, asked: InTask, links: Iterable[Subject]) -> Json:
    answers = record.answers(asked.judge)
    return {
        "links": [
            {
                "link": link._asdict(),
                "anchor": answers.get((Question.ANCHOR, link.anchor)),
                "target": answers.get((Question.TARGET, link)),
                "verdict": answers.get((Question.VERDICT, link)),
                "is_done": is_done(asked.task, answers, link),
            }
            for link in links
        ],
        "added": [
            link._asdict()
            for (question, link), answer in sorted(answers.items())
            if question is Question.MISSING and answer is Answer.YES
        ],
        "progress": _progress(record, asked.judge, asked.task),
    }
