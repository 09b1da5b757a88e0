"""Gold files: JSON Lines of stories, with the links or topics that people chose."""

import re
import unicodedata
from collections.abc import Iterable
from enum import IntEnum
from hashlib import sha256
from pathlib import Path

from pydantic import BaseModel, ValidationError, model_validator

from linkwise.arrays.kernel import Ints
from linkwise.errors import LinkwiseError
from linkwise.knowledge.base import KnowledgeBase
from linkwise.linking.model import Taste
from linkwise.text.documents.encoding import read_text


class Grade(IntEnum):
    """How much a reader wants a link."""

    OBVIOUS = 0
    FINE = 1
    WANTED = 2


class GoldLink(BaseModel):
    start: int
    end: int
    title: str
    grade: Grade | None = None
    kind: str = ""  # such as "name" or "concept", which are reported apart
    also: list[str] = []  # other titles that lead to the same subject


class Story(BaseModel):
    id: str | int | None = None  # what runs and judgments in TREC format call it
    text: str
    links: list[GoldLink] = []
    topics: list[str] = []  # chosen, but with no place in the text given

    @model_validator(mode="after")
    def _check(self) -> "Story":
        if not self.model_fields_set & {"links", "topics"}:
            raise ValueError('it has neither "links" nor "topics"')
        for link in self.links:
            if not 0 <= link.start < link.end <= len(self.text):
                raise ValueError(f"the link to {link.title!r} is not within the text")
        return self

    @property
    def titles(self) -> list[str]:
        """Those that should be linked."""
        wanted = (link for link in self.links if link.grade in (None, Grade.WANTED))
        return [*self.topics, *(link.title for link in wanted)]

    @property
    def is_graded(self) -> bool:
        return any(link.grade is not None for link in self.links)


class Grades:
    """Finds a topic among a graded story's links, whatever the case, accents and punctuation."""

    def __init__(self, knowledge: KnowledgeBase, story: Story) -> None:
        self._knowledge = knowledge
        unplaced = [GoldLink(start=0, end=0, title=title) for title in story.topics]
        self.links = [
            link.model_copy(update={"grade": Grade.WANTED}) if link.grade is None else link
            for link in (*story.links, *unplaced)
        ]
        self._by_title: dict[str, GoldLink] = {}
        for link in sorted(self.links, key=lambda link: link.grade or 0):
            titles = [link.title, *link.also]
            titles += knowledge.titles(list(knowledge.find_known(titles)))
            self._by_title |= dict.fromkeys(map(_letters, titles), link)

    def find(self, topics: Ints) -> list[GoldLink | None]:
        titles = self._knowledge.titles(topics.tolist())
        return [self._by_title.get(_letters(title)) for title in titles]


def _letters(title: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", title).casefold())) or title


def taste_of(stories: Iterable[Story]) -> Taste:
    """Grades say what readers want. Plain links are taken for a news editor's."""
    return "readers" if any(story.is_graded for story in stories) else "news"


def fingerprint(text: str) -> str:
    """The same for a story however its lines are broken; too short to give the text back."""
    return sha256(" ".join(text.split()).encode()).hexdigest()[:10]


def read_gold(path: Path) -> list[Story]:
    """A figure from part of a file would mislead, so a bad line is an error."""
    stories, faults = [], []
    for number, line in enumerate(re.split(r"\r\n?|\n", read_text(path)), start=1):
        try:
            stories += [Story.model_validate_json(line)] if line.strip() else []
        except ValidationError as error:
            fault = error.errors()[0]
            where = [f"{path}, line {number}", ".".join(map(str, fault["loc"])), fault["msg"]]
            faults.append(": ".join(filter(None, where)))
    if faults or not stories:
        raise LinkwiseError("\n".join(faults[:10]) or f"{path} holds no stories.")
    return stories
