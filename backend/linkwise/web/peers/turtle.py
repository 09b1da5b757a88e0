"""Read a stranger's Turtle in bounded time and memory. The parser fetches and logs nothing."""

import re
from codecs import BOM_UTF8

from pyoxigraph import RdfFormat, Triple, parse
from werkzeug.exceptions import BadRequest, RequestEntityTooLarge

MAX_NAME_BYTES = 2_048
MAX_CONSTRUCTS = 256
MAX_TRIPLES = 500_000
MAX_EXPANDED = 64 * 2**20

# A string, a comment, an opening bracket or a name.
# A string that is never closed matches too, so nothing is scanned twice.
TOKEN = re.compile(
    rb'"""(?:[^"\\]++|\\.|"(?!""))*+(?:""")?|"(?:[^"\\]++|\\.)*+"?'
    rb"|'''(?:[^'\\]++|\\.|'(?!''))*+(?:''')?|'(?:[^'\\]++|\\.)*+'?"
    rb"|#[^\r\n]*+"
    rb"|(?P<bracket>[\[({]|<<)"
    rb"|(?P<name><[^>]*+>?|(?:[^\s,;<\"'#\[({\\]++|\\.)++)",
    re.DOTALL,
)
DECLARATION = re.compile(rb"@(?:base|prefix)|(?:^|\.)(?:base|prefix)$", re.IGNORECASE)


def read_turtle(source: bytes) -> list[Triple]:
    source = source.removeprefix(BOM_UTF8)
    _check_syntax(source)
    triples, size = [], 0
    try:
        for quad in parse(source, RdfFormat.TURTLE):
            triples.append(quad.triple)
            size += len(str(quad))
            if len(triples) > MAX_TRIPLES or size > MAX_EXPANDED:
                raise RequestEntityTooLarge(
                    f"The Turtle expands to more than {MAX_TRIPLES:,} triples "
                    f"or {MAX_EXPANDED:,} characters."
                )
    except SyntaxError as error:
        raise BadRequest(f"The body is not valid Turtle. {error.msg:.300}") from error
    return triples


def _check_syntax(source: bytes) -> None:
    """Nesting and declarations cost the parser stack and memory before it gives any triple."""
    constructs = 0
    for bracket, name in map(re.Match.groups, TOKEN.finditer(source)):
        if name and len(name) > MAX_NAME_BYTES:
            raise RequestEntityTooLarge(f"The Turtle has a name of over {MAX_NAME_BYTES:,} bytes.")
        if bracket or (name and DECLARATION.search(name)):
            constructs += 1
            if constructs > MAX_CONSTRUCTS:
                raise RequestEntityTooLarge(
                    f"The Turtle has more than {MAX_CONSTRUCTS} declarations and opening brackets."
                )
