"""DBpedia Spotlight's annotate, spot and candidates. Every value in a reply is a string."""

from collections.abc import Iterator
from typing import Annotated, Literal

import numpy as np
from flask import Blueprint, Response, jsonify
from pydantic import Field
from pyoxigraph import Triple
from werkzeug.exceptions import BadRequest, NotFound, RequestEntityTooLarge

from linkwise.api.linker import Linker
from linkwise.api.occurrences import Meaning, Occurrence, find_occurrences
from linkwise.knowledge.base import KnowledgeBase
from linkwise.text.xml import xml_safe
from linkwise.web.linkers import Linkers
from linkwise.web.offsets import Utf16Offsets
from linkwise.web.peers import nif
from linkwise.web.peers.dbpedia import resource_name, resource_uri
from linkwise.web.peers.forms import accepted, only, pick, read_form
from linkwise.web.peers.markup import write_page, write_xml
from linkwise.web.replies import Json, check_size
from linkwise.web.requests import Query, Score

JSON = "application/json"
XML = ("text/xml", "application/xml")
PAGES = ("text/html", "application/xhtml+xml")
OFFERED = {
    "annotate": (*PAGES, *XML, JSON, *nif.FORMATS),
    "spot": (*XML, JSON, *nif.FORMATS),
    "candidates": (*XML, JSON),
}
ECHOED = ("text", "confidence", "support", "types", "sparql", "policy")
MAX_CANDIDATES = 300_000  # in one reply


class Parameters(Query):
    url: Annotated[str, only(because="Linkwise fetches no pages. Send the text")] = ""
    text: str
    confidence: Score = 0.5
    support: int = 0
    prefix: str = Field(default="urn:linkwise:text", max_length=nif.MAX_CONTEXT_NAME)
    policy: Literal["whitelist", "blacklist"] = "whitelist"  # of types and sparql, so of nothing
    types: Annotated[str, only(because="Linkwise has no ontology of types")] = ""
    sparql: Annotated[str, only(because="Linkwise has no SPARQL endpoint")] = ""
    spotter: Annotated[str, only("Default", because="Linkwise has only Default")] = "Default"
    disambiguator: Annotated[str, only("Default", because="Linkwise has only Default")] = "Default"
    urirecipe: Annotated[str, only("offset", because="strings are named by offset")] = "offset"
    coreference: Annotated[bool, only(True, because="short names always follow full ones")] = Field(
        default=True, alias="coreferenceResolution"
    )


def create_routes(linkers: Linkers) -> Blueprint:
    routes = Blueprint("spotlight", __name__)
    services = f"<any({', '.join(OFFERED)}):service>"

    # A Spotlight of one's own is under /rest, and the public one under a language.
    @routes.route(f"/rest/{services}", methods=["GET", "POST"], strict_slashes=False)
    @routes.route(f"/<language>/{services}", methods=["GET", "POST"], strict_slashes=False)
    def serve(service: str, language: str | None = None) -> Response:
        asked, media_type = read_form(Parameters), accepted(*OFFERED[service])
        linker = pick(linkers, asked, "The path's language", language)
        knowledge, found = linker.knowledge, _find(linker, asked)
        if media_type in nif.FORMATS:
            triples = _triples(knowledge, asked, found, with_links=service == "annotate")
            return Response(nif.write(triples, media_type), mimetype=media_type)
        if media_type in PAGES:
            links = ((one.start, one.end, _uri(knowledge, one)) for one in found)
            return Response(write_page(asked.text, links), mimetype=media_type)
        if service == "annotate":
            return _annotation(knowledge, asked, found, media_type)
        forms = _spots(asked, found) if service == "spot" else _candidates(knowledge, asked, found)
        fields = {"@text": asked.text} | ({"surfaceForm": forms} if forms else {})
        if media_type == JSON:
            return jsonify(annotation=fields)
        return Response(write_xml("annotation", fields), mimetype=media_type)

    @routes.route("/<_>/disambiguate", methods=["GET", "POST"], strict_slashes=False)
    def disambiguate(_: str) -> Response:
        raise NotFound(
            "Spotlight's disambiguate is not served. For phrases that you chose, POST them to "
            "/nif, or one at a time to /api/v1/senses."
        )

    return routes


def _find(linker: Linker, asked: Parameters) -> list[Occurrence]:
    # Spotlight's default confidence is 0.5 and pyspotlight's is 0. Both must give good links.
    densities = linker.model.detector().thresholds
    threshold = np.interp(
        asked.confidence, (0, 0.5, 1), (densities["more"], densities["normal"], 1)
    )
    found = find_occurrences(linker, asked.text, float(threshold))
    check_size(found)
    return [one for one in found if one.meanings[0].in_links >= asked.support]


def _annotation(
    knowledge: KnowledgeBase, asked: Parameters, found: list[Occurrence], media_type: str
) -> Response:
    offsets = Utf16Offsets(asked.text)
    fields: Json = {f"@{name}": str(getattr(asked, name)) for name in ECHOED}
    resources = [
        {
            "@URI": _uri(knowledge, one),
            "@support": str(one.meanings[0].in_links),
            "@types": "",
            "@surfaceForm": one.text,
            "@offset": str(offsets.from_code_points(one.start)),
            "@similarityScore": _number(one.meanings[0].share),
            "@percentageOfSecondRank": _second_rank(one.meanings, 0),
        }
        for one in found
    ]
    if resources:
        fields["Resources"] = resources if media_type == JSON else {"Resource": resources}
    if media_type == JSON:
        return jsonify(fields)
    return Response(write_xml("Annotation", fields), mimetype=media_type)


def _spots(asked: Parameters, found: list[Occurrence]) -> list[Json]:
    """A list even of one, since spacy-dbpedia-spotlight fails on Spotlight's own bare object."""
    offsets = Utf16Offsets(asked.text)
    return [
        {"@name": one.text, "@offset": str(offsets.from_code_points(one.start))} for one in found
    ]


def _candidates(
    knowledge: KnowledgeBase, asked: Parameters, found: list[Occurrence]
) -> Json | list[Json]:
    forms, count = _spots(asked, found), 0
    for form, one in zip(forms, found, strict=True):
        resources = [
            {
                "@label": meaning.title,
                "@uri": resource_name(meaning.title),
                "@contextualScore": _number(meaning.relatedness),
                "@percentageOfSecondRank": _second_rank(one.meanings, rank),
                "@support": str(meaning.in_links),
                "@priorScore": _number(meaning.in_links / knowledge.about.articles),
                "@finalScore": _number(meaning.share),
                "@types": "",
            }
            for rank, meaning in enumerate(one.meanings)
            if rank == 0 or (meaning.share > asked.confidence and meaning.in_links >= asked.support)
        ]
        form["resource"] = _bare_if_one(resources)
        if (count := count + len(resources)) > MAX_CANDIDATES:
            raise RequestEntityTooLarge(f"text: It has more than {MAX_CANDIDATES:,} candidates.")
    return _bare_if_one(forms)


def _triples(
    knowledge: KnowledgeBase, asked: Parameters, found: list[Occurrence], with_links: bool
) -> Iterator[Triple]:
    text = xml_safe(asked.text)  # RDF's strings are XML's
    try:
        context = nif.string_node(asked.prefix, 0, len(text))
    except ValueError as error:
        raise BadRequest("prefix: Input should be an absolute IRI.") from error
    yield from nif.describe_context(context, text)
    for one in found:
        node = nif.string_node(asked.prefix, one.start, one.end)
        yield from nif.describe_phrase(node, context, one.start, text[one.start : one.end])
        if with_links:
            yield from nif.describe_link(node, _uri(knowledge, one), one.meanings[0].share)


def _uri(knowledge: KnowledgeBase, occurrence: Occurrence) -> str:
    return resource_uri(knowledge, occurrence.meanings[0].title)


def _second_rank(meanings: list[Meaning], rank: int) -> str:
    has_rival = rank + 1 < len(meanings) and meanings[rank].share > 0
    return _number(meanings[rank + 1].share / meanings[rank].share if has_rival else 0.0)


def _number(value: float) -> str:
    return str(round(value, 8))


def _bare_if_one(items: list[Json]) -> Json | list[Json]:
    """Spotlight makes its JSON from XML, where one element is no list. Clients count on that."""
    return items[0] if len(items) == 1 else items
