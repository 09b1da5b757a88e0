"""What a popup shows: from the knowledge base, else from Wikipedia, else what is known offline."""

from werkzeug.exceptions import BadGateway, NotFound

from linkwise.api.linker import Linker
from linkwise.web.replies import Json
from linkwise.wiki.summaries import Content, Summaries, UnavailableError, summary_url

MAX_CATEGORIES = 5


class Popups:
    def __init__(self, linker: Linker) -> None:
        self._linker = linker
        self._knowledge = linker.knowledge
        url = summary_url(linker.knowledge.about.article_url)
        self._wikipedia = Summaries(url) if url else None

    def summary(self, title: str) -> Json:
        title, topic = self._resolve(title)
        reply: Json = {
            **self._article(title),
            "extract": None,
            "description": None,
            "picture": None,
            "categories": [],
            "related": [],
        }
        if topic is not None and (paragraph := self._knowledge.first_paragraph(topic)):
            return reply | {"source": "knowledge-base", "extract": paragraph}
        reply |= self._ask_wikipedia(title)
        if topic is not None and reply["extract"] is None:
            reply["categories"] = self._knowledge.categories(topic)[:MAX_CATEGORIES]
            reply["related"] = [self._article(other) for other in self._linker.related(title)]
        return reply

    def picture(self, title: str) -> Content:
        title, _ = self._resolve(title)
        try:
            if self._wikipedia and (found := self._wikipedia.summary(title)) and found.thumbnail:
                return self._wikipedia.picture(found.thumbnail.source)
        except UnavailableError as error:
            raise BadGateway("Wikipedia did not send the picture.") from error
        raise NotFound("This topic has no picture.")

    def _resolve(self, title: str) -> tuple[str, int | None]:
        topic = self._knowledge.find(title)
        return (title if topic is None else self._knowledge.title(topic)), topic

    def _article(self, title: str) -> Json:
        return {"title": title, "url": self._knowledge.url(title)}

    def _ask_wikipedia(self, title: str) -> Json:
        if self._wikipedia is None:
            return {"source": "offline"}
        try:
            summary = self._wikipedia.summary(title)
        except UnavailableError:
            return {"source": "offline"}
        if summary is None:
            return {"source": "missing"}
        return {
            "source": "wikipedia",
            "extract": summary.extract or None,
            "description": summary.description,
            "picture": summary.thumbnail and summary.thumbnail.model_dump(exclude={"source"}),
        }
