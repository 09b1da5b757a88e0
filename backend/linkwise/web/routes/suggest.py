"""Link discovery, in both directions."""

from dataclasses import asdict
from typing import Literal, Self

from flask import Blueprint
from pydantic import Field, model_validator
from pydantic_core import PydanticCustomError

from linkwise.api.suggesting.export import (
    anchor_json,
    anchors_as_wikitext,
    in_source,
    sources_as_wikitext,
)
from linkwise.api.suggesting.incoming import MOST_SOURCES, USUAL_SOURCES
from linkwise.api.suggesting.outgoing import MOST_ANCHORS
from linkwise.linking.model import Taste
from linkwise.text.documents import Format
from linkwise.web.linkers import Linkers
from linkwise.web.offsets import count_in_utf16
from linkwise.web.replies import Json
from linkwise.web.requests import (
    Body,
    Excluded,
    Score,
    TextOrBlocks,
    Title,
    parse_document,
    read_body,
)
from linkwise.wiki.site import LONGEST_TITLE


class Suggestions(Body):
    format: Format = "text"
    threshold: Score | None = None
    output: Literal["wikitext"] | None = None


class SuggestRequest(Suggestions, TextOrBlocks):
    title: str | None = Field(default=None, max_length=LONGEST_TITLE)
    exclude: Excluded = Field(default_factory=list)
    limit: int = Field(default=MOST_ANCHORS, ge=1, le=MOST_ANCHORS)
    taste: Taste | None = None

    @model_validator(mode="after")
    def _fields_agree(self) -> Self:
        if "blocks" in self.model_fields_set and (self.output or self.format != "text"):
            raise PydanticCustomError("blocks", "blocks: With format or output, send text")
        if self.output and self.format not in ("text", "wikitext"):
            raise PydanticCustomError("output", "output: The format must be text or wikitext")
        return self


class IncomingRequest(Suggestions):
    title: Title
    text: str = ""
    limit: int = Field(default=USUAL_SOURCES, ge=1, le=MOST_SOURCES)


def create_routes(linkers: Linkers) -> Blueprint:
    routes = Blueprint("suggest", __name__)

    @routes.post("/suggest")
    def outgoing() -> Json:
        body = read_body(SuggestRequest)
        document = parse_document(body.text, body.format)
        anchors = linkers.pick(body.wiki).suggest(
            body.blocks or document,
            title=body.title,
            exclude=body.exclude,
            limit=body.limit,
            threshold=body.threshold,
            taste=body.taste,
        )
        listed = list(map(anchor_json, anchors if body.blocks else in_source(document, anchors)))
        if body.offsets == "utf-16":
            count_in_utf16(listed, body.blocks or [body.text])
        if body.output:
            written = anchors_as_wikitext(document, anchors, body.threshold)
            return {"anchors": listed, "output": written}
        return {"anchors": listed}

    @routes.post("/suggest/incoming")
    def incoming() -> Json:
        body = read_body(IncomingRequest)
        linker, document = linkers.pick(body.wiki), parse_document(body.text, body.format)
        sources = linker.suggest_incoming(
            document, body.title, limit=body.limit, threshold=body.threshold
        )
        reply: Json = {"sources": list(map(asdict, sources))}
        if body.output:
            reply["output"] = sources_as_wikitext(sources, body.title)
        return reply

    return routes
