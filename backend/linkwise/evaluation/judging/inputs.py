"""Reads the documents to judge, each as plain prose with the links that it came with."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from pydantic import ValidationError

from linkwise.errors import LinkwiseError
from linkwise.evaluation.judging.records import Subject
from linkwise.evaluation.judging.titles import site_of, title_at
from linkwise.knowledge.about import About
from linkwise.learning.gold import Story
from linkwise.text.documents import parse
from linkwise.text.inputs import AS_FOUND, Reading, Record, Unreadable, read_records
from linkwise.text.inputs.json_records import JsonLayout
from linkwise.text.tokens import PARAGRAPH_BREAK, paragraph_offsets
from linkwise.wiki.titles import normalize_title
from linkwise.wiki.wikitext import read_wikitext

LONGEST_TEXT = 200_000  # characters
LONGEST_NAME = 1000


class NewDocument(NamedTuple):
    name: str
    text: str
    links: list[Subject]
    numbered_in: str = ""  # its file, if it has no id and so is named by its number there


def read_new_documents(
    paths: Iterable[Path], about: About, reading: Reading = AS_FOUND, with_links: bool = True
) -> Iterator[NewDocument | Unreadable]:
    """A fault costs only its own file or record."""
    entries = read_records(dict.fromkeys(paths), reading)
    for _, in_file in groupby(entries, lambda entry: entry.place.partition(", line ")[0]):
        for number, entry in enumerate(in_file, start=1):
            if isinstance(entry, Unreadable):
                yield entry
                continue
            try:
                yield _checked(_document(entry, number, about, with_links))
            except LinkwiseError as error:
                yield Unreadable(entry.place, str(error))


def with_free_names(
    documents: Sequence[NewDocument], stored: Mapping[str, str]
) -> Iterator[NewDocument]:
    """If other texts have taken any of a file's numbers, its documents are named FILE:NUMBER.

    `stored` has the study's texts by name. A text that has a name there keeps it.
    """
    texts = {each.name: each.text for each in documents if not each.numbered_in} | dict(stored)
    for file, group in groupby(documents, lambda each: each.numbered_in):
        listed = list(group)
        if file and any(texts.get(each.name, each.text) != each.text for each in listed):
            names = {text: name for name, text in texts.items()}
            listed = [
                each._replace(name=names.get(each.text, f"{file}:{each.name}")) for each in listed
            ]
        texts |= {each.name: each.text for each in listed}
        yield from listed


def _document(record: Record, number: int, about: About, with_links: bool) -> NewDocument:
    fields = record.fields
    if isinstance(record.layout, JsonLayout):
        story = _story(fields if with_links else {"id": fields.get("id"), "text": record.text})
        name, text, links = story.id, story.text, _labels(story)
    else:
        name = fields.get("id") if record.line else record.path
        text, links = _prose(record.text, record.format, about)
    if name in (None, ""):
        return NewDocument(str(number), text, links, numbered_in=record.path)
    return NewDocument(str(name), text, links)


def _checked(document: NewDocument) -> NewDocument:
    if not document.text.strip():
        raise LinkwiseError("it has no text to judge")
    if len(document.text) > LONGEST_TEXT:
        raise LinkwiseError(f"it is longer than {LONGEST_TEXT:,} characters; divide it")
    if len(document.name) > LONGEST_NAME:
        raise LinkwiseError(f"its id is longer than {LONGEST_NAME:,} characters")
    return document


def _story(fields: Mapping[str, object]) -> Story:
    """As in a gold file, but its links may be left out."""
    try:
        return Story.model_validate_json(json.dumps({"links": [], **fields}))
    except ValidationError as error:
        fault = error.errors()[0]
        raise LinkwiseError(": ".join([*map(str, fault["loc"]), fault["msg"]])) from error


def _labels(story: Story) -> list[Subject]:
    links = sorted(
        Subject(link.start, link.end, normalize_title(link.title)) for link in story.links
    )
    links += [Subject(title=normalize_title(title)) for title in story.topics]
    return [link for link in links if link.title]


def _prose(source: str, format: str, about: About) -> tuple[str, list[Subject]]:
    source = source.replace("\r\n", "\n").replace("\r", "\n")
    if format == "text":
        return source.strip(), []
    if format == "wikitext":
        prose = read_wikitext(source, site_of(about))
        return prose.text, list(map(Subject, prose.starts, prose.ends, prose.targets))

    document = parse(source, format)
    offsets = paragraph_offsets(document.blocks)
    links = [
        Subject(offset + start, offset + end, title)
        for block, offset in zip(document.prose, offsets, strict=False)
        for start, end, url in block.links()
        if (title := title_at(url, about))
    ]
    return PARAGRAPH_BREAK.join(document.blocks), links
