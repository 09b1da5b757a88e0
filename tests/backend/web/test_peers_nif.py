"""NIF as GERBIL sends it, and Turtle that is broken or too costly."""

import pytest
import rdflib
from hypothesis import given, settings
from hypothesis import strategies as st

NIF = rdflib.Namespace("http://persistence.uni-leipzig.org/nlp2rdf/ontologies/nif-core#")
ITS = rdflib.Namespace("http://www.w3.org/2005/11/its/rdf#")
HEAD = f"@prefix nif: <{NIF}> .\n@prefix xsd: <{rdflib.XSD}> .\n"
TEXT = "😀 Barack Obama flew to Berlin."
OBAMA, BERLIN = "http://dbpedia.org/resource/Barack_Obama", "http://dbpedia.org/resource/Berlin"


def context(text=TEXT, name="<urn:doc#char=0,30>", tag="^^xsd:string"):
    return f'{name} a nif:RFC5147String , nif:Context ;\n nif:isString "{text}"{tag} .\n'


def span(start, end, more="", of="<urn:doc#char=0,30>"):
    return (
        f'<urn:doc#char={start},{end}> nif:beginIndex "{start}"^^xsd:nonNegativeInteger ;\n'
        f' nif:endIndex "{end}"^^xsd:nonNegativeInteger ; nif:referenceContext {of} ; {more} .\n'
    )


def send(client, body, path="/nif"):
    headers = {
        "Accept": "application/x-turtle",
        "Content-Type": "application/x-turtle;charset=UTF-8",
    }
    return client.post(path, data=body, headers=headers)


def links(reply):
    graph = rdflib.Graph().parse(data=reply.text, format="turtle")
    return sorted(
        (int(graph.value(node, NIF.beginIndex)), int(graph.value(node, NIF.endIndex)), str(uri))
        for node, uri in graph.subject_objects(ITS.taIdentRef)
    )


def test_text_is_annotated_and_nothing_is_lost(client):
    reply = send(client, HEAD + context() + "<urn:doc> <urn:by> 'me'@en .")
    assert reply.mimetype == "application/x-turtle"
    assert links(reply) == [(2, 14, OBAMA), (23, 29, BERLIN)]
    assert '<urn:doc> <urn:by> "me"@en' in reply.text
    assert links(send(client, reply.data)) == links(reply)
    assert links(send(client, HEAD + context(), "/nif?threshold=1")) == []


def test_byte_order_mark_and_crlf_change_nothing(client):
    clean = HEAD + context()
    assert send(client, "\ufeff" + clean.replace("\n", "\r\n")).data == send(client, clean).data


def test_only_given_spans_are_linked_and_given_links_stay(client):
    body = HEAD + context() + span(23, 29) + span(2, 8, f"<{ITS.taIdentRef}> <urn:mine>")
    assert links(send(client, body)) == [(2, 8, "urn:mine"), (23, 29, BERLIN)]


def test_a_sentence_is_no_span_to_link(client):
    assert len(links(send(client, HEAD + context() + span(2, 30, "a nif:Sentence")))) == 2


def test_a_span_may_be_its_whole_context(client):
    name = "<urn:doc#char=0,6>"
    body = HEAD + context("Berlin", name) + span(0, 6, "a nif:Phrase", name)
    assert links(send(client, body)) == [(0, 6, BERLIN)]


def test_phrases_of_different_contexts_stay_apart(client):
    body = HEAD + "".join(context(name=name) for name in ("<urn:a#1>", "<urn:a#2>", "_:c"))
    assert len(links(send(client, body))) == 6


def test_limits_on_syntax_do_not_apply_to_text(client):
    text = "<<( [ prefix base # " * 300 + "x" * 3000
    assert send(client, HEAD + context(text)).status_code == 200


LONG = f"@prefix l: <urn:{'x' * 2000}> . "
REFUSED = {
    "empty": ("", 400, "nif:isString"),
    "unclosed": ('<urn:a> <urn:b> """' + '\\"' * 10_000, 400, "Turtle"),
    "surrogate": (context("\\uD800"), 400, "line 4"),
    "relative": (context(name="<doc>"), 400, "IRI"),
    "two texts": (context("a") + context("b"), 400, "nif:isString"),
    "outside": (context() + span(2, 99), 400, "nif:endIndex"),
    "no number": (context() + span("x", 9), 400, "nif:beginIndex"),
    "utf-16": (context() + span(3, 15, "nif:anchorOf 'Barack Obama'"), 400, "nif:anchorOf"),
    "no context": (context() + span(2, 8, of="<urn:other>"), 400, "nif:referenceContext"),
    "language": (context(tag="@de"), 404, "language"),
    "context's name": (context(name=f"<urn:{'x' * 600}>"), 400, "512"),
    "contexts": ("".join(context("", f"_:c{n}") for n in range(2001)), 413, "contexts"),
    "nested": ("<urn:a> <urn:b> " + "<<( <urn:a> <urn:b> " * 50_000, 413, "brackets"),
    "bases": ("@base <urn:a/> ." + "@base#\n<a/>.BASE<a/>" * 200, 413, "declarations"),
    "long name": (f"@prefix l: <urn:{'x' * 3000}> .", 413, "name"),
    "expanding": (LONG + "l:a l:b " + "l:c," * 20_000 + "l:c .", 413, "expands"),
}


@pytest.mark.parametrize(("body", "status", "cause"), REFUSED.values(), ids=REFUSED)
def test_bad_documents_say_why(client, body, status, cause):
    reply = send(client, HEAD + body)
    assert reply.status_code == status and cause in reply.json["error"]["message"]


@settings(max_examples=150)
@given(st.integers(0, 330), st.integers(0, 12), st.sampled_from("\"'<>[](){}#\\;,.@^_:-9 \0"))
def test_a_damaged_document_never_breaks_the_server(client, place, length, mark):
    body = context() + span(2, 14, "nif:anchorOf 'Barack Obama'")
    reply = send(client, HEAD + body[:place] + mark + body[place + length :])
    assert reply.status_code in (200, 400, 404)


def test_token_may_be_in_the_address(make_client):
    token = "opensesame0123456789"
    client = make_client(token=token)
    assert send(client, HEAD + context()).status_code == 401
    assert links(send(client, HEAD + context(), f"/nif?gcube-token={token}"))
