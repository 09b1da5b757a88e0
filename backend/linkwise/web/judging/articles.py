"""Finding the article for a missing link."""

import re

from flask import Blueprint
from pydantic import BaseModel, Field

from linkwise.api.linker import Linker
from linkwise.evaluation.judging.titles import title_at, title_of
from linkwise.web.replies import Json
from linkwise.web.requests import read_body

MOST_CHOICES = 6

_ADDRESS = re.compile(r".*://|/|([\w-]+(\.[\w-]+)+|localhost)(:\d+)?/")


class Search(BaseModel, strict=True, extra="forbid"):
    phrase: str = Field(min_length=1, max_length=2000)  # or a title, or an article's address
    is_typed: bool = False  # by the judge, so an exact title comes first


def create_routes(linker: Linker) -> Blueprint:
    routes = Blueprint("articles", __name__)

    @routes.post("/articles")
    def articles() -> Json:
        body = read_body(Search)
        found = find_articles(linker, body.phrase.strip(), body.is_typed)
        return {"articles": [{"title": title, "is_known": known} for title, known in found.items()]}

    return routes


def find_articles(linker: Linker, phrase: str, is_typed: bool) -> dict[str, bool]:
    """The titles on offer, each with whether the knowledge base has it.

    They come in the wiki's order, since the model's would give one of the runs away. A title that
    is unknown is offered too, since part of a wiki lacks many articles.
    """
    knowledge = linker.knowledge
    addressed = title_at(phrase, knowledge.about)
    title = addressed or title_of(phrase, knowledge.about)
    topic = knowledge.find(title)
    exact = {title: False} if topic is None else {knowledge.title(topic): True}
    if addressed:
        return exact
    if not title or (topic is None and _ADDRESS.match(phrase)):
        return {}
    found = linker.search(title, MOST_CHOICES)
    titles = list(dict.fromkeys(each.title for each in (*found.senses, *found.completions)))
    similar = dict.fromkeys(titles[:MOST_CHOICES], True)
    is_first = topic is not None and (is_typed or not exact.keys() & similar)
    return exact | similar if is_first else similar | exact
