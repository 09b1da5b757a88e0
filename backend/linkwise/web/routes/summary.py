"""What a popup asks for."""

from flask import Blueprint, Response

from linkwise.web.linkers import Linkers
from linkwise.web.popups import Popups
from linkwise.web.replies import Json
from linkwise.web.requests import TitleQuery, read_query


def create_routes(linkers: Linkers) -> Blueprint:
    routes = Blueprint("summary", __name__)
    popups = {linker: Popups(linker) for linker in linkers.all}

    @routes.get("/summary")
    def summary() -> Json:
        query = read_query(TitleQuery)
        return popups[linkers.pick(query.wiki)].summary(query.title)

    @routes.get("/picture")
    def picture() -> Response:
        query = read_query(TitleQuery)
        content = popups[linkers.pick(query.wiki)].picture(query.title)
        return Response(content.data, content_type=content.media_type)

    return routes
