"""Links for the spans that a record lists, as a tagger found them."""

import json
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from linkwise.api import arguments
from linkwise.api.annotation import LIKELY_SENSE
from linkwise.api.linker import Linker
from linkwise.api.results import Explanation, Link
from linkwise.text.inputs import Record


def link_spans(
    linker: Linker, record: Record, field: str, options: dict[str, Any]
) -> Iterator[Link]:
    """In reading order. `options` are those of `Linker.annotate`."""
    spans = sorted(set(arguments.spans(_listed(record, field), record.text)))
    lowest = arguments.threshold(options["threshold"], LIKELY_SENSE)
    excluded = linker.knowledge.titles(list(linker.knowledge.find_known(options["exclude"])))
    for (start, end), senses in zip(spans, linker.disambiguate(record.text, spans), strict=True):
        if senses and (best := senses[0]).score >= lowest and best.title not in excluded:
            why = Explanation(senses, {}) if options["explain"] else None
            anchor = record.text[start:end]
            topic = linker.knowledge.require(best.title)
            [(page_id, wikidata, _)] = linker.knowledge.page_facts([topic])
            yield Link(
                start, end, anchor, best.title, best.url, best.score, None, why, page_id, wikidata
            )


def _listed(record: Record, field: str) -> object:
    listed = record.fields.get(field)
    with suppress(TypeError, ValueError, RecursionError):  # a table's cell holds them as JSON
        return json.loads(listed or "[]")
    return listed
