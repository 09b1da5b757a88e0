"""Finding the article for a missing link."""

from flask import Blueprint
from pydantic import BaseModel, Field

from linkwise.api.linker import Linker
from linkwise.evaluation.judging.titles import title_at, title_of
from linkwise.web.replies import Json
from linkwise.web.requests import read_body

MOST_CHOICES = 6


class Search(BaseModel, strict=True, extra="forbid"):
    phrase: str = Field(min_length=1, max_length=2000)  # or a title, or an article's address


def create_routes(linker: Linker) -> Blueprint:
    routes = Blueprint("articles", __name__)
    knowledge, about = linker.knowledge, linker.knowledge.about

    @routes.post("/articles")
    def articles() -> Json:
        """In the wiki's order and not the model's, which would give one of the runs away.

        Part of a wiki lacks many articles, so a title that it does not know is on offer too.
        """
        phrase = read_body(Search).phrase.strip()
        title = title_at(phrase, about) if "://" in phrase else title_of(phrase, about)
        if not title:
            return {"articles": []}
        found, topic = linker.search(title, MOST_CHOICES), knowledge.find(title)
        titles = dict.fromkeys(each.title for each in (*found.senses, *found.completions))
        known = list(titles)[:MOST_CHOICES]
        if topic is not None and (title := knowledge.title(topic)) not in known:
            known.insert(0, title)
        unknown = [{"title": title, "is_known": False}] if topic is None else []
        return {"articles": [{"title": each, "is_known": True} for each in known] + unknown}

    return routes
