"""The NLP Interchange Format: texts, and phrases in them, as RDF. Offsets count code points."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import IO, NamedTuple, cast

from pyoxigraph import BlankNode, Literal, NamedNode, RdfFormat, Triple, serialize
from werkzeug.exceptions import BadRequest

PREFIXES = {
    "nif": "http://persistence.uni-leipzig.org/nlp2rdf/ontologies/nif-core#",
    "itsrdf": "http://www.w3.org/2005/11/its/rdf#",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
}
FORMATS = {
    "text/turtle": RdfFormat.TURTLE,
    "application/x-turtle": RdfFormat.TURTLE,
    "application/n-triples": RdfFormat.N_TRIPLES,
    "text/plain": RdfFormat.N_TRIPLES,
    "application/ld+json": RdfFormat.JSON_LD,
    "application/rdf+xml": RdfFormat.RDF_XML,
}
MAX_CONTEXT_NAME = 512  # every phrase repeats it


def _terms(prefix: str, names: str) -> list[NamedNode]:
    return [NamedNode(PREFIXES[prefix] + name) for name in names.split()]


IS_STRING, ANCHOR_OF, REFERENCE_CONTEXT = _terms("nif", "isString anchorOf referenceContext")
BEGIN_INDEX, END_INDEX = _terms("nif", "beginIndex endIndex")
CONTEXT, PHRASE, STRING, RFC5147_STRING = _terms("nif", "Context Phrase String RFC5147String")
STRUCTURES = _terms("nif", "Context Section Paragraph Title Sentence")
IDENTITY, CONFIDENCE = _terms("itsrdf", "taIdentRef taConfidence")
(TYPE,) = _terms("rdf", "type")
(INDEX,) = _terms("xsd", "nonNegativeInteger")

Node = NamedNode | BlankNode
Properties = defaultdict[NamedNode, list[object]]


class Phrase(NamedTuple):
    node: Node
    start: int
    end: int
    is_linked: bool


class Context(NamedTuple):
    node: Node
    text: str
    language: str | None
    phrases: list[Phrase]


class _Written:
    """As much of a file as the serializer uses."""

    def __init__(self) -> None:
        self.pieces: list[bytes] = []

    def write(self, piece: bytes) -> int:
        # Only RDF/XML leaves a carriage return bare, and its readers would drop that one.
        self.pieces.append(piece.replace(b"\r", b"&#13;"))
        return len(piece)

    def flush(self) -> None:
        pass


def read_contexts(triples: Iterable[Triple]) -> list[Context]:
    subjects: defaultdict[Node, Properties] = defaultdict(lambda: defaultdict(list))
    for subject, predicate, value in triples:
        subjects[subject][predicate].append(value)
    contexts: dict[object, Context] = {
        node: _read_context(node, properties)
        for node, properties in subjects.items()
        if IS_STRING in properties
    }
    if not contexts:
        raise BadRequest("nif:isString: The body has no context with a text.")
    for node, properties in subjects.items():
        kinds = properties[TYPE]
        is_phrase = PHRASE in kinds or not any(kind in kinds for kind in STRUCTURES)
        if is_phrase and REFERENCE_CONTEXT in properties:
            context, *others = map(contexts.get, set(properties[REFERENCE_CONTEXT]))
            if context is None or others:
                raise BadRequest(f"nif:referenceContext: {node} must name one context of the body.")
            context.phrases.append(_read_phrase(node, properties, context.text))
    return list(contexts.values())


def string_node(document: str, start: int, end: int) -> NamedNode:
    return NamedNode(f"{document.partition('#')[0]}#char={start},{end}")


def describe_context(node: Node, text: str) -> Iterator[Triple]:
    yield from _describe_string(node, CONTEXT, 0, len(text))
    yield Triple(node, IS_STRING, Literal(text))


def describe_phrase(node: Node, context: Node, start: int, anchor: str) -> Iterator[Triple]:
    yield from _describe_string(node, PHRASE, start, start + len(anchor))
    yield Triple(node, ANCHOR_OF, Literal(anchor))
    yield Triple(node, REFERENCE_CONTEXT, context)


def describe_link(node: Node, uri: str, score: float) -> Iterator[Triple]:
    yield Triple(node, IDENTITY, NamedNode(uri))
    yield Triple(node, CONFIDENCE, Literal(round(score, 4)))


def write(triples: Iterable[Triple], media_type: str) -> list[bytes]:
    """In pieces, since it can be a thousand times as long as the text, and copies would add up."""
    written = _Written()
    serialize(triples, cast(IO[bytes], written), FORMATS[media_type], prefixes=PREFIXES)
    return written.pieces


def _describe_string(node: Node, kind: NamedNode, start: int, end: int) -> Iterator[Triple]:
    for each in (kind, STRING, RFC5147_STRING):
        yield Triple(node, TYPE, each)
    yield Triple(node, BEGIN_INDEX, Literal(str(start), datatype=INDEX))
    yield Triple(node, END_INDEX, Literal(str(end), datatype=INDEX))


def _read_context(node: Node, properties: Properties) -> Context:
    if len(node.value) > MAX_CONTEXT_NAME:
        raise BadRequest(f"A context's name may have at most {MAX_CONTEXT_NAME} characters.")
    text = _literal(node, properties, IS_STRING)
    return Context(node, text.value, text.language, [])


def _read_phrase(node: Node, properties: Properties, text: str) -> Phrase:
    indexes = [_literal(node, properties, index).value for index in (BEGIN_INDEX, END_INDEX)]
    try:
        start, end = map(int, indexes)
    except ValueError:
        start = end = 0
    if not 0 <= start < end <= len(text):
        raise BadRequest(f"nif:beginIndex, nif:endIndex: {node} is not a span of its text.")
    if ANCHOR_OF in properties:
        anchor = _literal(node, properties, ANCHOR_OF).value
        if len(anchor) != end - start or not text.startswith(anchor, start):
            raise BadRequest(
                f"nif:anchorOf: {node} is not the text at its offsets, which count code points."
            )
    return Phrase(node, start, end, IDENTITY in properties)


def _literal(node: Node, properties: Properties, predicate: NamedNode) -> Literal:
    match list(set(properties[predicate])):
        case [Literal() as value]:
            return value
    raise BadRequest(f"nif:{predicate.value.rpartition('#')[2]}: {node} must have one literal.")
