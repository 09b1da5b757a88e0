"""The links of a document, and the senses of one phrase in it."""

from dataclasses import asdict

from flask import Blueprint
from pydantic import Field

from linkwise.web.linkers import Linkers
from linkwise.web.offsets import count_in_utf16, requested_span
from linkwise.web.popups import describe
from linkwise.web.replies import Json, link_json
from linkwise.web.requests import Body, LinkOptions, TextOrBlocks, read_body

SENSES_DESCRIBED = 8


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
    def annotate() -> Json:
        body = read_body(AnnotateRequest)
        found = linkers.pick(body.wiki).annotate(body.document, **body.options)
        links = [link_json(link) for link in found]
        if body.offsets == "utf-16":
            count_in_utf16(links, body.blocks or [body.text])
        return {"links": links}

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
