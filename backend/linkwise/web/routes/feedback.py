"""A reader's verdicts on links, kept for `linkwise train --feedback`."""

import re
from typing import TYPE_CHECKING, Literal

from flask import Blueprint, current_app, request
from pydantic import BaseModel, Field
from werkzeug.exceptions import BadRequest, Forbidden

from linkwise.knowledge.base import KnowledgeBase
from linkwise.learning.feedback.describe import Objection, describe
from linkwise.linking.model import Taste
from linkwise.text.tokens import PARAGRAPH_BREAK, paragraph_offsets
from linkwise.web.linkers import Linkers
from linkwise.web.offsets import requested_span
from linkwise.web.replies import Json
from linkwise.web.requests import TextOrBlocks, Title, read_body, read_query
from linkwise.web.turns import has_brief_reply

if TYPE_CHECKING:
    from linkwise.learning.feedback.store import FeedbackStore

KEY_HEADER = "Linkwise-Key"
KEY = re.compile(r"[A-Za-z0-9_-]{32,128}")


class FeedbackRequest(TextOrBlocks):
    block: int = Field(default=0, ge=0)
    start: int = Field(ge=0)
    end: int = Field(ge=1)
    title: Title
    verdict: Literal["known", "wrong"]
    correct_title: Title | None = None
    taste: Taste = "news"


# Without an id, all is erased, so a mistyped parameter must not pass for none.
class EraseQuery(BaseModel, extra="forbid"):
    id: int | None = Field(default=None, ge=1, lt=2**63)


def create_routes(linkers: Linkers) -> Blueprint:
    routes = Blueprint("feedback", __name__)
    routes.before_request(_check_reader)

    @routes.post("/feedback")
    @has_brief_reply
    def add() -> Json:
        from linkwise.learning.feedback.store import Feedback

        body = read_body(FeedbackRequest)
        linker = linkers.pick(body.wiki)
        knowledge, store = linker.knowledge, _store()
        text, objection = _objection(knowledge, body)
        wiki, correct = knowledge.about.wiki, objection.correct_topic
        rejected = knowledge.find_known(store.titles(wiki))
        feedback = Feedback(
            wiki,
            knowledge.title(objection.topic),
            body.verdict,
            None if correct is None else knowledge.title(correct),
        )
        examples = describe(linker, text, objection, rejected, body.taste)
        return {"id": store.add(feedback, *examples)}

    @routes.get("/feedback")
    def listing() -> Json:
        entries = _store().entries()
        return {"feedback": [{"id": key, **each._asdict()} for key, each in entries.items()]}

    @routes.delete("/feedback")
    def erase() -> Json:
        return {"erased": _store().erase(read_query(EraseQuery).id)}

    return routes


def _check_reader() -> None:
    access = current_app.config["ACCESS"]
    if access.is_shared:
        raise Forbidden("This server is shared, so it keeps no one reader's feedback.")
    if request.origin in access.origins:
        raise Forbidden("Other sites' pages may not use the reader's feedback.")


def _store() -> "FeedbackStore":
    from linkwise.learning.feedback.store import FeedbackStore

    # Any program on this machine can call, so each sees only what it added. Adding needs no key.
    key = request.headers.get(KEY_HEADER, "")
    if (KEY_HEADER in request.headers or request.method != "POST") and not KEY.fullmatch(key):
        raise BadRequest(
            f"{KEY_HEADER}: Send in this header a random secret of 32 to 128 letters, digits, _ "
            "and -. A caller sees only what was added with its key; `linkwise feedback` lists all."
        )
    return FeedbackStore(key=key)


def _objection(knowledge: KnowledgeBase, body: FeedbackRequest) -> tuple[str, Objection]:
    """The whole text, and the link in it."""
    blocks = [body.document] if isinstance(body.document, str) else body.document
    if body.block >= len(blocks):
        raise BadRequest("block: Input should be the place of one of the blocks.")
    start, end = requested_span(blocks[body.block], body.start, body.end, body.offsets)
    before = paragraph_offsets(blocks)[body.block]

    topic, correct = _topic(knowledge, "title", body.title), None
    if body.correct_title is not None:
        correct = _topic(knowledge, "correct_title", body.correct_title)
        if body.verdict != "wrong" or correct == topic:
            raise BadRequest("correct_title: It is for the verdict wrong, and another article.")
    objection = Objection((before + start, before + end), topic, body.verdict == "wrong", correct)
    return PARAGRAPH_BREAK.join(blocks), objection


def _topic(knowledge: KnowledgeBase, field: str, title: str) -> int:
    """Only the knowledge base's own titles are stored, so no caller's words can be."""
    topic = knowledge.find(title)
    if topic is None:
        raise BadRequest(f"{field}: The knowledge base has no such topic.")
    return topic
