"""Spotlight's replies as XML and as a page."""

from collections.abc import Iterable, Iterator
from html import escape
from xml.sax.saxutils import quoteattr

from linkwise.text.xml import xml_safe
from linkwise.web.replies import Json

PAGE = (
    '<!DOCTYPE html>\n<html xmlns="http://www.w3.org/1999/xhtml">\n'
    '<head><meta charset="utf-8"/><title>Linkwise annotation</title></head>\n'
    "<body>\n<div>\n{}\n</div>\n</body>\n</html>\n"
)


def write_xml(name: str, fields: Json) -> bytes:
    """Spotlight's JSON mirrors its XML: "@" marks an attribute, and a list repeats an element."""
    # With no tree: freeing a large one would hold up every other request.
    lines = ["<?xml version='1.0' encoding='utf-8'?>\n", *_element(name, fields, "")]
    return "".join(lines).encode()


def write_page(text: str, links: Iterable[tuple[int, int, str]]) -> str:
    """At once HTML and XHTML with RDFa. A link is its start, its end and its address."""
    text, parts, written = xml_safe(text), [], 0
    for start, end, uri in links:
        address = escape(uri)
        parts += [
            escape(text[written:start]),
            f'<a about="{address}" href="{address}" title="{address}" target="_blank">',
            f"{escape(text[start:end])}</a>",
        ]
        written = end
    return PAGE.format("".join([*parts, escape(text[written:])]).replace("\n", "<br/>"))


def _element(name: str, fields: Json, indent: str) -> Iterator[str]:
    attributes, children = "", []
    for key, value in fields.items():
        if key.startswith("@"):
            attributes += f" {key[1:]}={quoteattr(xml_safe(value))}"
        else:
            children.append((key, value if isinstance(value, list) else [value]))
    yield f"{indent}<{name}{attributes}{'>' if children else '/>'}\n"
    for key, elements in children:
        for element in elements:
            yield from _element(key, element, f"{indent}  ")
    if children:
        yield f"{indent}</{name}>\n"
