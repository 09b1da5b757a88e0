"""TagMe's tag, spot and rel."""

import re
import time
from collections.abc import Callable
from datetime import UTC, datetime
from functools import cache, partial
from typing import Annotated

import numpy as np
from flask import Blueprint
from werkzeug.exceptions import BadRequest, RequestEntityTooLarge

from linkwise.api.linker import Linker
from linkwise.api.occurrences import Meaning, Occurrence, find_occurrences
from linkwise.knowledge.base import KnowledgeBase
from linkwise.linking.relatedness import compare
from linkwise.web.linkers import Linkers
from linkwise.web.offsets import Utf16Offsets
from linkwise.web.peers.forms import only, pick, read_form, read_parameters
from linkwise.web.replies import Json, check_size
from linkwise.web.requests import Query

# TagMe advises a threshold from 0.1 to 0.3. These values of rho stand for the densities.
RHO = {"more": 0.1, "normal": 0.2, "fewer": 0.3}
LEAST_RHO = 0.01  # TagMe gives weak annotations too; below this, ours are mostly noise
MAX_PAIRS = 100
MAX_DESCRIBED = 50_000  # annotations with an abstract or categories
OWN_ID = re.compile(r"-[1-9][0-9]{0,17}")


class Language(Query):
    lang: str | None = None


class Text(Language):
    text: str
    tweet: Annotated[bool, only(False, because="Linkwise has no parser of tweets")] = False


class Tagging(Text):
    include_abstract: bool = False
    include_categories: bool = False
    include_all_spots: bool = False
    long_text: Annotated[int, only(0, 3, 10, because="the model sets its own context")] = 0
    epsilon: Annotated[float, only(0.3, because="the model weighs context by itself")] = 0.3


def create_routes(linkers: Linkers) -> Blueprint:
    routes = Blueprint("tagme", __name__)

    def serve(api: str, service: Callable[[Linker], Json]) -> Json:
        started, asked = time.perf_counter(), read_form(Language)
        linker = pick(linkers, asked, "lang", asked.lang)
        return service(linker) | {
            "api": api,
            "lang": linker.knowledge.about.language,
            "time": round((time.perf_counter() - started) * 1000),
            "timestamp": f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%S}",
        }

    for api, service in {"tag": _tag, "spot": _spot, "rel": _relate}.items():
        view = partial(serve, api, service)
        for path in (f"/{api}", f"/tagme/{api}"):
            routes.add_url_rule(path, api, view, methods=["GET", "POST"], strict_slashes=False)
    return routes


def _tag(linker: Linker) -> Json:
    asked, knowledge = read_form(Tagging), linker.knowledge
    if asked.include_abstract and knowledge.is_starter:
        raise BadRequest("include_abstract: The starter holds no abstracts. See `linkwise build`.")
    scores = (0, *(linker.model.detector().thresholds[density] for density in RHO), 1)
    rhos = (0, *RHO.values(), 1)
    least = float(np.interp(LEAST_RHO, rhos, scores))
    found = find_occurrences(linker, asked.text, 0 if asked.include_all_spots else least)
    check_size(found)
    if (asked.include_abstract or asked.include_categories) and len(found) > MAX_DESCRIBED:
        raise RequestEntityTooLarge(f"text: It has more than {MAX_DESCRIBED:,} spots to describe.")

    offsets, describe = Utf16Offsets(asked.text), cache(partial(_describe, knowledge, asked))
    annotations = []
    for one, rho in zip(found, np.interp([one.score for one in found], scores, rhos), strict=True):
        annotation = _place(one, offsets) | {"link_probability": round(one.link_probability, 4)}
        if one.score >= least:
            annotation |= {"rho": round(float(rho), 4), **describe(one.meanings[0])}
        annotations.append(annotation)
    return {"annotations": annotations}


def _describe(knowledge: KnowledgeBase, asked: Tagging, meaning: Meaning) -> Json:
    # Many topics have no page id. A negative number cannot be taken for another article's.
    fields: Json = {"id": ~meaning.topic, "title": meaning.title}
    if asked.include_abstract:
        fields["abstract"] = knowledge.first_paragraph(meaning.topic) or ""
    if asked.include_categories:
        fields["dbpedia_categories"] = knowledge.categories(meaning.topic)
    return fields


def _spot(linker: Linker) -> Json:
    text = read_form(Text).text
    offsets, found = Utf16Offsets(text), find_occurrences(linker, text, 0)
    check_size(found)
    return {
        "spots": [_place(one, offsets) | {"lp": round(one.link_probability, 4)} for one in found]
    }


def _place(occurrence: Occurrence, offsets: Utf16Offsets) -> Json:
    start, end = map(offsets.from_code_points, (occurrence.start, occurrence.end))
    return {"spot": occurrence.text, "start": start, "end": end}


def _relate(linker: Linker) -> Json:
    parameters, knowledge = read_parameters(), linker.knowledge
    name = "id" if "id" in parameters else "tt"
    couples = parameters.getlist(name)
    if not 0 < len(couples) <= MAX_PAIRS or (name == "id" and "tt" in parameters):
        raise BadRequest(f"Send either tt or id, from 1 to {MAX_PAIRS} times.")
    find = partial(_topic_of_id, knowledge) if name == "id" else knowledge.find
    return {
        "result": [{"couple": couple} | _relatedness(knowledge, couple, find) for couple in couples]
    }


def _relatedness(knowledge: KnowledgeBase, couple: str, find: Callable[[str], int | None]) -> Json:
    """As in TagMe, a pair that fails does not fail the others."""
    names = couple.split(maxsplit=2)
    if len(names) != 2:
        return {"err": "Give two, with a space between them and underscores within a title."}
    topics = [find(name) for name in names]
    if None in topics:
        return {"err": f"This knowledge base has no topic {names[topics.index(None)]}."}
    first, second = np.array(topics).reshape(2, 1)
    return {"rel": round(float(compare(knowledge.statistics, first, second).relatedness[0, 0]), 4)}


def _topic_of_id(knowledge: KnowledgeBase, written: str) -> int | None:
    if not OWN_ID.fullmatch(written):
        raise BadRequest(
            "id: Linkwise knows no Wikipedia page ids. Send titles as tt, or the ids that tag gave."
        )
    topic = ~int(written)
    return topic if topic < len(knowledge.statistics.arrays.in_link_counts) else None
