"""The NIF web service that GERBIL calls."""

from collections.abc import Iterator
from itertools import chain

from flask import Blueprint, Response, request
from pyoxigraph import BlankNode, NamedNode, Triple
from werkzeug.exceptions import RequestEntityTooLarge

from linkwise.api.linker import Density, Linker
from linkwise.api.results import Link
from linkwise.web.linkers import Linkers
from linkwise.web.peers import nif
from linkwise.web.peers.dbpedia import resource_uri
from linkwise.web.peers.forms import accepted, pick
from linkwise.web.peers.turtle import read_turtle
from linkwise.web.replies import check_size
from linkwise.web.requests import Query, Score, read_query

MAX_CONTEXTS = 2_000
LONGEST_PHRASE = 1_000  # characters; no anchor is longer, and reading such spans is not linear


class NifQuery(Query):
    density: Density = "normal"
    threshold: Score | None = None


def create_routes(linkers: Linkers) -> Blueprint:
    routes = Blueprint("gerbil", __name__)

    @routes.post("/nif", strict_slashes=False)
    def complete() -> Response:
        query, media_type = read_query(NifQuery), accepted("text/turtle", "application/x-turtle")
        triples = read_turtle(request.get_data())
        contexts = nif.read_contexts(triples)
        if len(contexts) > MAX_CONTEXTS:
            raise RequestEntityTooLarge(f"The body has more than {MAX_CONTEXTS:,} contexts.")
        taken: set[object] = {triple.subject for triple in triples}
        added: list[Iterator[Triple]] = []  # made as they are written
        linked = 0
        for context in contexts:
            linker = pick(linkers, query, "The language of nif:isString", context.language)
            if context.phrases:
                added.append(_disambiguate(linker, context))
                continue
            links = linker.annotate(
                context.text, density=query.density, threshold=query.threshold, every_mention=True
            )
            check_size(links, already=linked)
            linked += len(links)
            added.append(_describe(linker, context, links, taken))
        written = nif.write(chain(triples, *added), media_type)
        return Response(written, content_type=f"{media_type}; charset=utf-8")

    return routes


def _disambiguate(linker: Linker, context: nif.Context) -> Iterator[Triple]:
    phrases = [
        phrase
        for phrase in context.phrases
        if not phrase.is_linked and phrase.end - phrase.start <= LONGEST_PHRASE
    ]
    ranked = linker.disambiguate(context.text, [(phrase.start, phrase.end) for phrase in phrases])
    for phrase, senses in zip(phrases, ranked, strict=True):
        if senses:
            uri = resource_uri(linker.knowledge, senses[0].title)
            yield from nif.describe_link(phrase.node, uri, senses[0].score)


def _describe(
    linker: Linker, context: nif.Context, links: list[Link], taken: set[object]
) -> Iterator[Triple]:
    for link in links:
        node: nif.Node = BlankNode()
        if isinstance(context.node, NamedNode):
            # Contexts may differ only in their fragments, and then their phrases' names can clash.
            named = nif.string_node(context.node.value, link.start, link.end)
            node = node if named in taken else named
            taken.add(named)
        yield from nif.describe_phrase(node, context.node, link.start, link.text)
        yield from nif.describe_link(node, resource_uri(linker.knowledge, link.title), link.score)
