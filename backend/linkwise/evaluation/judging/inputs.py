"""Reads the documents to judge, each as plain prose with the links that it came with."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from pydantic import ValidationError

from linkwise.errors import LinkwiseError
from linkwise.evaluation.judging.records import Subject
from linkwise.evaluation.judging.titles import site_of, title_at
from linkwise.knowledge.schema import About
from linkwise.learning.gold import Story
from linkwise.text.documents import format_of, parse
from linkwise.text.documents.encoding import decode
from linkwise.text.tokens import PARAGRAPH_BREAK, paragraph_offsets
from linkwise.wiki.wikitext import read_wikitext

LONGEST_TEXT = 200_000  # characters
LONGEST_NAME = 1000


class NewDocument(NamedTuple):
    name: str
    text: str
    links: list[Subject]


def read_new_documents(path: Path, about: About) -> Iterator[NewDocument | LinkwiseError]:
    """A fault costs only its own file or line."""
    try:
        source = decode(path.read_bytes(), format_of(path.name)).text
        if path.suffix.lower() not in (".jsonl", ".ndjson"):
            yield _checked(NewDocument(str(path), *_prose(source, format_of(path.name), about)))
            return
    except LinkwiseError as error:
        yield LinkwiseError(f"{path}: {error}")
        return
    lines = [(number, line) for number, line in enumerate(source.split("\n"), 1) if line.strip()]
    for count, (number, line) in enumerate(lines, start=1):
        try:
            yield _checked(_story(line, str(count)))
        except LinkwiseError as error:
            yield LinkwiseError(f"{path}, line {number}: {error}")


def _checked(source: NewDocument) -> NewDocument:
    if not source.text.strip():
        raise LinkwiseError("it has no text to judge")
    if len(source.text) > LONGEST_TEXT:
        raise LinkwiseError(f"it is longer than {LONGEST_TEXT:,} characters; divide it")
    if len(source.name) > LONGEST_NAME:
        raise LinkwiseError(f"its id is longer than {LONGEST_NAME:,} characters")
    return source


def _story(line: str, unnamed: str) -> NewDocument:
    """A line of a gold file, whose links may be left out."""
    try:
        story = Story.model_validate_json(json.dumps({"links": [], **json.loads(line)}))
    except ValidationError as error:
        fault = error.errors()[0]
        raise LinkwiseError(": ".join([*map(str, fault["loc"]), fault["msg"]])) from error
    except (ValueError, TypeError, RecursionError) as error:
        raise LinkwiseError('expected JSON, such as {"id": "a", "text": "..."}') from error
    links = sorted(Subject(link.start, link.end, link.title) for link in story.links)
    links += [Subject(title=title) for title in story.topics]
    name = unnamed if story.id in (None, "") else str(story.id)
    return NewDocument(name, story.text, [link for link in links if link.title.strip()])


def _prose(source: str, format: str, about: About) -> tuple[str, list[Subject]]:
    source = source.replace("\r\n", "\n").replace("\r", "\n")
    if format == "text":
        return source.strip(), []
    if format == "wikitext":
        prose = read_wikitext(source, site_of(about))
        return prose.text, list(map(Subject, prose.starts, prose.ends, prose.targets))

    document = parse(source, format)
    offsets = paragraph_offsets(document.blocks).tolist()
    links = [
        Subject(offset + start, offset + end, title)
        for block, offset in zip(document.prose, offsets, strict=False)
        for start, end, url in block.links()
        if (title := title_at(url, about))
    ]
    return PARAGRAPH_BREAK.join(document.blocks), links
