"""Spotlight's replies as XML and as a page."""

from collections.abc import Iterable
from html import escape

from lxml import etree

from linkwise.text.xml import xml_safe
from linkwise.web.replies import Json

PAGE = (
    '<!DOCTYPE html>\n<html xmlns="http://www.w3.org/1999/xhtml">\n'
    '<head><meta charset="utf-8"/><title>Linkwise annotation</title></head>\n'
    "<body>\n<div>\n{}\n</div>\n</body>\n</html>\n"
)


def write_xml(name: str, fields: Json) -> bytes:
    """Spotlight's JSON mirrors its XML: "@" marks an attribute, and a list repeats an element."""
    root = etree.Element(name)
    _fill(root, fields)
    return etree.tostring(root, encoding="utf-8", xml_declaration=True, pretty_print=True)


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


def _fill(element: etree._Element, fields: Json) -> None:
    for name, value in fields.items():
        if name.startswith("@"):
            element.set(name[1:], xml_safe(value))
        else:
            for child in value if isinstance(value, list) else [value]:
                _fill(etree.SubElement(element, name), child)
