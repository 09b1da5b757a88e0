"""Gold files: JSON Lines of stories, with the links or topics that people chose."""

from hashlib import sha256
from pathlib import Path

from pydantic import BaseModel, ValidationError, model_validator

from linkwise.errors import LinkwiseError


class GoldLink(BaseModel):
    start: int
    end: int
    title: str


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
        return [*self.topics, *(link.title for link in self.links)]


def fingerprint(text: str) -> str:
    """The same for a story however its lines are broken; too short to give the text back."""
    return sha256(" ".join(text.split()).encode()).hexdigest()[:10]


def read_gold(path: Path) -> list[Story]:
    """A figure from part of a file would mislead, so a bad line is an error."""
    stories, faults = [], []
    try:
        lines = path.read_text("utf-8-sig").split("\n")
    except UnicodeDecodeError as error:
        raise LinkwiseError(f"{path} is not UTF-8 text ({error}). Save it as UTF-8.") from error
    for number, line in enumerate(lines, start=1):
        try:
            stories += [Story.model_validate_json(line)] if line.strip() else []
        except ValidationError as error:
            fault = error.errors()[0]
            where = [f"{path}, line {number}", ".".join(map(str, fault["loc"])), fault["msg"]]
            faults.append(": ".join(filter(None, where)))
    if faults or not stories:
        raise LinkwiseError("\n".join(faults[:10]) or f"{path} holds no stories.")
    return stories
