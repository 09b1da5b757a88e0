"""What a popup asks for."""

from flask import Blueprint, Response

from linkwise.web.linkers import Linkers
from linkwise.web.popups import Popups
from linkwise.web.replies import Json
from linkwise.web.requests import TitleQuery, read_query
from linkwise.wiki.summaries import Summaries


class SummaryQuery(TitleQuery):
    direct: bool = False
    pictures: bool = False


def create_routes(linkers: Linkers, wikipedia: Summaries | None = None) -> Blueprint:
    routes = Blueprint("summary", __name__)
    wikipedia = wikipedia or Summaries()
    popups = {linker: Popups(linker, wikipedia) for linker in linkers.all}

    @routes.get("/summary")
    def summary() -> Json:
        query = read_query(SummaryQuery)
        popup = popups[linkers.pick(query.wiki)]
        return popup.summary(query.title, direct=query.direct, pictures=query.pictures)

    @routes.get("/picture")
    def picture() -> Response:
        query = read_query(TitleQuery)
        content = popups[linkers.pick(query.wiki)].picture(query.title)
        return Response(content.data, content_type=content.media_type)

    return routes
