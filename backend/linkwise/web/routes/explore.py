"""A document's topics, and looking into the knowledge base."""

from dataclasses import asdict
from typing import Annotated, Literal

from flask import Blueprint, Response
from pydantic import Field
from werkzeug.exceptions import NotFound

from linkwise.api.linker import DEFAULT_LIMIT, MAX_LIMIT
from linkwise.knowledge.base import UnknownTopicError
from linkwise.web.errors import refuse
from linkwise.web.linkers import Linkers
from linkwise.web.replies import Json
from linkwise.web.requests import Query, TextOrBlocks, Title, TitleQuery, read_body, read_query
from linkwise.web.turns import has_brief_reply
from linkwise.wiki.site import LONGEST_TITLE

Term = Annotated[str, Field(min_length=1, max_length=LONGEST_TITLE + len("[[]]"))]


class ListQuery(Query):
    limit: int = Field(default=DEFAULT_LIMIT, ge=1, le=MAX_LIMIT)


class TopicsRequest(ListQuery, TextOrBlocks):
    format: Literal["json", "svg", "graphml"] = "json"


class SearchQuery(ListQuery):
    phrase: Title


class TopicQuery(ListQuery, TitleQuery):
    pass


class CompareQuery(ListQuery):
    first: Term
    second: Term
    as_titles: bool = False


def create_routes(linkers: Linkers) -> Blueprint:
    routes = Blueprint("explore", __name__)
    routes.register_error_handler(UnknownTopicError, lambda error: refuse(NotFound(str(error))))

    @routes.post("/topics")
    @has_brief_reply
    def topics() -> Json | Response:
        body = read_body(TopicsRequest)
        graph = linkers.pick(body.wiki).topics(body.document, body.limit)
        if body.format == "svg":
            return Response(graph.to_svg(), mimetype="image/svg+xml")
        if body.format == "graphml":
            return Response(graph.to_graphml(), mimetype="application/graphml+xml")
        return asdict(graph)

    @routes.get("/search")
    def search() -> Json:
        query = read_query(SearchQuery)
        return asdict(linkers.pick(query.wiki).search(query.phrase, query.limit))

    @routes.get("/topic")
    def topic() -> Json:
        query = read_query(TopicQuery)
        return asdict(linkers.pick(query.wiki).topic(query.title, query.limit))

    @routes.get("/compare")
    def compare() -> Json:
        query = read_query(CompareQuery)
        linker = linkers.pick(query.wiki)
        return asdict(
            linker.compare(query.first, query.second, query.limit, as_titles=query.as_titles)
        )

    return routes
