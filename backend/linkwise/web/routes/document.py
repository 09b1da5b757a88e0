"""A document in any format in; its prose, its links and a file of them out."""

from base64 import b64decode, b64encode
from typing import Literal

from flask import Blueprint
from pydantic import Field
from werkzeug.exceptions import BadRequest

from linkwise.api.documents import in_source
from linkwise.api.listings import CSV_HEADER, UNNAMED, csv_rows, json_line, link_json
from linkwise.api.results import Link
from linkwise.errors import LinkwiseError
from linkwise.text.documents import Document
from linkwise.text.documents.document import check_output
from linkwise.text.documents.encoding import Decoded, decode
from linkwise.text.documents.formats import MARKUPS, Format, Markup
from linkwise.web.linkers import Linkers
from linkwise.web.offsets import count_in_utf16
from linkwise.web.replies import Json, check_size
from linkwise.web.requests import LinkOptions, either, parse_document, read_body

LONGEST_FILE_NAME = 255


class DocumentRequest(LinkOptions):
    source: str = ""
    bytes: str = ""
    format: Format = "text"
    id: str = Field(default=UNNAMED, max_length=LONGEST_FILE_NAME)
    output: Literal[Markup, "json", "csv"] | None = None

    _one_document = either("source", "bytes")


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
        document = parse_document(file.text if file else body.source, body.format)
        links = linker.annotate(document, **body.options)
        check_size(links)

        listed = [link_json(link) for link in links]
        if body.offsets == "utf-16":
            count_in_utf16(listed, document.blocks)
        output = _write(document, links, body.output, body.id) if body.output else None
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


def _write(document: Document, links: list[Link], output: str, identifier: str) -> str:
    if output == "json":
        return json_line(identifier, in_source(document, links))
    if output == "csv":
        return CSV_HEADER + csv_rows(identifier, in_source(document, links))
    return document.write(links, output)
