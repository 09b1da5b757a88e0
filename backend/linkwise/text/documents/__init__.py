"""Documents in and out: the prose of a source, and that source with links written in."""

from importlib import import_module

from linkwise.errors import LinkwiseError, wrong_type
from linkwise.text.documents.document import Document
from linkwise.text.documents.formats import FORMATS, Format, format_of

__all__ = ["FORMATS", "Document", "Format", "format_of", "parse"]


def parse(source: str, format: str = "text") -> Document:
    """Read text, html, markdown or wikitext. Any string is a document of each format."""
    if not isinstance(source, str):
        raise wrong_type("source", "a str", source)
    if format not in FORMATS:
        raise LinkwiseError(f"The format must be one of {', '.join(FORMATS)}, not {format!r}.")
    # Imported on first use, since two of the readers bring a parser with them.
    document: Document = import_module(f"{__name__}.{format}").read(source)
    return document
