"""What a popup shows: from the knowledge base, else from Wikipedia, else what is known offline."""

import re
from functools import partial

from werkzeug.exceptions import BadGateway, NotFound, TooManyRequests

from linkwise import settings
from linkwise.api.exploring.categories import ranked_categories
from linkwise.api.linker import Linker
from linkwise.web.replies import Json
from linkwise.wiki.summaries import (
    BusyError,
    Content,
    Summaries,
    UnavailableError,
    address_of,
    summary_url,
)
from linkwise.wiki.titles import normalize_title

MAX_CATEGORIES = 5
RELATED_TO_A_SENSE = 3
LONGEST_DESCRIPTION = 160
# Three small letters before the stop rule out initials and most abbreviations.
_SENTENCE_END = re.compile(r"(?<=[^\W\d_A-Z]{3}[.!?]) |(?<=。)")


class Popups:
    def __init__(self, linker: Linker, wikipedia: Summaries) -> None:
        self._linker, self._knowledge, self._wikipedia = linker, linker.knowledge, wikipedia
        about = linker.knowledge.about
        self._summary_url = summary_url(about.article_url, about.is_wikimedia)
        self._fetch = partial(wikipedia.summary, is_limited=about.is_wikimedia)
        self._why_not_asked = "offline" if settings.offline() else "private"

    def summary(self, title: str, *, direct: bool = False, pictures: bool = False) -> Json:
        """With `direct`, the caller asks Wikipedia itself, and is only told where.

        Wikipedia hears of a stored paragraph only if the reader wants `pictures`.
        """
        title, topic = self._resolve(title)
        paragraph = None if topic is None else self._knowledge.first_paragraph(topic)
        reply: Json = {
            **self._article(title),
            "source": "offline",
            "extract": None,
            "description": None,
            "picture": None,
            "reason": None,
            "retry_after": None,
            "upstream": None,
            "categories": [],
            "related": [],
        }
        if pictures or not paragraph:
            reply |= self._ask_wikipedia(title, direct)
        if topic is None:
            return reply
        [facts] = self._knowledge.page_facts([topic])
        reply["description"] = facts.description or reply["description"]
        if paragraph:
            reply |= {"source": "knowledge-base", "extract": paragraph}
            reply["reason"] = reply["retry_after"] = None
        elif reply["extract"] is None:
            reply["categories"] = ranked_categories(self._knowledge, topic)[:MAX_CATEGORIES]
            reply["related"] = [self._article(other) for other in self._linker.related(title)]
        return reply

    def picture(self, title: str) -> Content:
        address = self._address(self._resolve(title)[0])
        try:
            if address and (found := self._fetch(address)) and found.thumbnail:
                return self._wikipedia.picture(found.thumbnail.source)
        except BusyError as busy:
            raise TooManyRequests("Wikipedia asks us to wait.", retry_after=busy.seconds) from busy
        except UnavailableError as error:
            raise BadGateway("Wikipedia did not send the picture.") from error
        raise NotFound("This topic has no picture.")

    def _resolve(self, title: str) -> tuple[str, int | None]:
        topic = self._knowledge.find(title)
        return (title if topic is None else self._knowledge.title(topic)), topic

    def _article(self, title: str) -> Json:
        return {"title": title, "url": self._knowledge.url(title)}

    def _address(self, title: str) -> str | None:
        return self._summary_url and address_of(self._summary_url, normalize_title(title))

    def _ask_wikipedia(self, title: str, direct: bool) -> Json:
        if self._summary_url is None:
            return {"reason": self._why_not_asked}
        address = self._address(title)
        if address and direct and self._knowledge.about.is_wikimedia:
            upstream = {"summary_url": address, "picture_hosts": self._wikipedia.picture_hosts}
            return {"reason": "direct", "upstream": upstream}
        try:
            summary = self._fetch(address) if address else None
        except BusyError as busy:
            return {"reason": "busy", "retry_after": busy.seconds}
        except UnavailableError:
            return {"reason": "unreachable"}
        if summary is None:
            return {"source": "missing", "reason": "none"}
        return {
            "source": "wikipedia",
            "extract": summary.extract or None,
            "description": summary.description,
            "picture": summary.thumbnail and summary.thumbnail.model_dump(exclude={"source"}),
            "reason": None if summary.extract else "none",
        }


def describe(linker: Linker, title: str) -> Json:
    """A line that tells a topic from its namesakes, from the knowledge base alone."""
    knowledge = linker.knowledge
    topic = knowledge.require(title)
    [facts] = knowledge.page_facts([topic])
    if facts.description:
        description = facts.description
    elif paragraph := knowledge.first_paragraph(topic):
        description = _shortened(_SENTENCE_END.split(paragraph, 1)[0])
    else:
        description = next(iter(ranked_categories(knowledge, topic)), "")
    related = [] if description else linker.related(title, RELATED_TO_A_SENSE)
    return {"description": description or None, "related": related}


def _shortened(sentence: str) -> str:
    if len(sentence) <= LONGEST_DESCRIPTION:
        return sentence
    return sentence[:LONGEST_DESCRIPTION].rsplit(" ", 1)[0] + "…"
