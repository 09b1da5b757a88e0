"""The links of a document, and the senses of one phrase in it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from functools import partial
from threading import Lock

from flask import Blueprint, Response, jsonify
from pydantic import Field

from linkwise.api.listings import link_json
from linkwise.web.linkers import Linkers
from linkwise.web.offsets import count_in_utf16, requested_span
from linkwise.web.popups import describe
from linkwise.web.replies import Json, check_size
from linkwise.web.requests import Body, LinkOptions, TextOrBlocks, read_body
from linkwise.web.turns import has_brief_reply, in_turn, is_large

SENSES_DESCRIBED = 8
PATIENCE_SECONDS = 0.02  # for the stories' lock; whatever holds it longer is no ordinary story

_stories = Lock()


class AnnotateRequest(TextOrBlocks, LinkOptions):
    pass


class SensesRequest(Body):
    text: str
    start: int = Field(ge=0)
    end: int = Field(ge=1)
    describe: bool = False


def create_routes(linkers: Linkers) -> Blueprint:
    routes = Blueprint("annotate", __name__)

    @routes.post("/annotate")
    @has_brief_reply
    def annotate() -> Response:
        body = read_body(AnnotateRequest)
        link = partial(_link, linkers, body)
        if is_large(has_brief_reply=not body.explain):
            return in_turn(link)
        with _after_other_stories():
            return link()

    @routes.post("/senses")
    def senses() -> Json:
        body = read_body(SensesRequest)
        start, end = requested_span(body.text, body.start, body.end, body.offsets)
        linker = linkers.pick(body.wiki)
        found = [asdict(sense) for sense in linker.senses(body.text, start, end)]
        for sense in found[: SENSES_DESCRIBED if body.describe else 0]:
            sense |= describe(linker, sense["title"])
        return {"senses": found}

    return routes


def _link(linkers: Linkers, body: AnnotateRequest) -> Response:
    found = linkers.pick(body.wiki).annotate(body.document, **body.options)
    check_size(found)
    links = [link_json(link) for link in found]
    if body.offsets == "utf-16":
        count_in_utf16(links, body.blocks or [body.text])
    return jsonify(links=links)


@contextmanager
def _after_other_stories() -> Iterator[None]:
    """Stories are linked faster in turn than at once, as each kernel gives up the interpreter."""
    is_held = _stories.acquire(timeout=PATIENCE_SECONDS)
    try:
        yield
    finally:
        if is_held:
            _stories.release()
