"""A document in any format in; its prose, its links and a file of them out."""

import re
from base64 import b64decode, b64encode
from itertools import islice
from typing import Literal, Self

from flask import Blueprint
from pydantic import model_validator
from pydantic_core import PydanticCustomError
from werkzeug.exceptions import BadRequest, RequestEntityTooLarge

from linkwise.errors import LinkwiseError
from linkwise.linking.documents import in_source, link_document
from linkwise.linking.results import Link
from linkwise.text.documents import Document, parse
from linkwise.text.documents.document import check_output
from linkwise.text.documents.encoding import Decoded, decode
from linkwise.text.documents.formats import MARKUPS, Format, Markup
from linkwise.web.linkers import Linkers
from linkwise.web.listings import CSV_HEADER, UNNAMED, csv_rows, json_line
from linkwise.web.offsets import count_in_utf16
from linkwise.web.replies import Json, link_json
from linkwise.web.requests import LinkOptions, read_body

# What it costs to read a document depends on these, far more than on its size.
MAX_MARKS = 200_000
UNEVEN_SPACE = r"\s\s++|[^\S ]"
MARKS = {
    "html": re.compile(rf"[<&$]|{UNEVEN_SPACE}"),
    "markdown": re.compile(rf"[<>&$\[\]*_`~\\|+-]|\d[.)] |{UNEVEN_SPACE}"),
    "wikitext": re.compile(rf"[<>&\[\]{{}}|\0]|''++|{UNEVEN_SPACE}"),
}


class DocumentRequest(LinkOptions):
    source: str = ""
    bytes: str = ""
    format: Format = "text"
    output: Literal[Markup, "json", "csv"] | None = None

    @model_validator(mode="after")
    def _has_one_document(self) -> Self:
        if len(self.model_fields_set & {"source", "bytes"}) != 1:
            raise PydanticCustomError("document", "Send either source or bytes")
        return self


def create_routes(linkers: Linkers) -> Blueprint:
    routes = Blueprint("document", __name__)

    @routes.post("/document")
    def document() -> Json:
        body = read_body(DocumentRequest)
        linker = linkers.pick(body.wiki)
        if body.output in MARKUPS:
            try:
                check_output(body.format, body.output)
            except LinkwiseError as error:
                raise BadRequest(f"output: {error}") from error
        file = _read_file(body) if "bytes" in body.model_fields_set else None
        document = _parse(file.text if file else body.source, body.format)
        links = link_document(linker, document, **body.options)

        listed = [link_json(link) for link in links]
        if body.offsets == "utf-16":
            count_in_utf16(listed, document.blocks)
        output = _write(document, links, body.output) if body.output else None
        reply: Json = {"blocks": document.blocks, "links": listed, "output": output}
        if file and output is not None:
            data = file.encode(output) if body.output == body.format else output.encode()
            reply["output_bytes"] = b64encode(data).decode()
        return reply

    return routes


def _read_file(body: DocumentRequest) -> Decoded:
    try:
        return decode(b64decode("".join(body.bytes.split()), validate=True), body.format)
    except LinkwiseError as error:
        raise BadRequest(f"bytes: The file is {error}.") from error
    except ValueError as error:
        raise BadRequest("bytes: Input should be base64.") from error


def _parse(source: str, format: Format) -> Document:
    if format in MARKS and any(islice(MARKS[format].finditer(source), MAX_MARKS, None)):
        raise RequestEntityTooLarge(
            f"The document has more than {MAX_MARKS:,} marks of markup and line ends. "
            "Send it in parts, or use `linkwise annotate`."
        )
    return parse(source, format)


def _write(document: Document, links: list[Link], output: str) -> str:
    if output == "json":
        return json_line(UNNAMED, in_source(document, links))
    if output == "csv":
        return CSV_HEADER + csv_rows(UNNAMED, in_source(document, links))
    return document.write(links, output)
