"""What the requests of shared/openapi.yaml have in common, and their limits."""

import json
import re
from collections.abc import Mapping
from itertools import islice
from typing import Annotated, Any, Literal, TypeVar

from flask import request
from pydantic import BaseModel, Field, ValidationError, model_validator
from pydantic_core import PydanticCustomError
from werkzeug.exceptions import BadRequest, RequestEntityTooLarge

from linkwise.api.linker import Density
from linkwise.linking.model import Taste
from linkwise.text.documents import Document, Format, parse
from linkwise.wiki.site import LONGEST_TITLE

MAX_BLOCKS = 50_000
MAX_EXCLUDED = 10_000
MAX_FIELDS = 100  # each unknown one would cost an error message

# What it costs to read a document depends on these, far more than on its size.
MAX_MARKS = 200_000
UNEVEN_SPACE = r"\s\s++|[^\S ]"
MARKS = {
    "html": re.compile(rf"[<&$]|{UNEVEN_SPACE}"),
    "markdown": re.compile(rf"[<>&$\[\]*_`~\\|+-]|\d[.)] |{UNEVEN_SPACE}"),
    "wikitext": re.compile(rf"[<>&\[\]{{}}|\0]|''++|{UNEVEN_SPACE}"),
}

Offsets = Literal["code-points", "utf-16"]
Title = Annotated[str, Field(min_length=1, max_length=LONGEST_TITLE)]
Score = Annotated[float, Field(ge=0, le=1)]
Excluded = Annotated[list[str], Field(max_length=MAX_EXCLUDED, fail_fast=True)]


def either(one: str, other: str) -> Any:
    """A validator: a request has just one of these two fields."""

    def check(fields: BaseModel) -> BaseModel:
        if len(fields.model_fields_set & {one, other}) != 1:
            raise PydanticCustomError("either", f"Send either {one} or {other}")
        return fields

    return model_validator(mode="after")(check)


class Query(BaseModel):
    wiki: str | None = Field(default=None, max_length=64)


class TitleQuery(Query):
    title: Title


class Body(Query, strict=True, extra="forbid"):
    offsets: Offsets = "code-points"


class TextOrBlocks(Body):
    text: str = ""
    blocks: list[str] = Field(default_factory=list, max_length=MAX_BLOCKS, fail_fast=True)

    _one_document = either("text", "blocks")

    @property
    def document(self) -> str | list[str]:
        return self.text if "text" in self.model_fields_set else self.blocks


class LinkOptions(Body):
    taste: Taste = "news"
    density: Density = "normal"
    threshold: Score | None = None
    every_mention: bool = False
    exclude: Excluded = Field(default_factory=list)
    explain: bool = False

    @property
    def options(self) -> dict[str, Any]:
        """The keywords of `Linker.annotate`."""
        return {name: getattr(self, name) for name in LinkOptions.__annotations__}


Model = TypeVar("Model", bound=BaseModel)


def read_body(model: type[Model]) -> Model:
    try:
        # Not pydantic's parser, which refuses the lone surrogates that pages can hold.
        fields = json.loads(request.get_data())
    except RecursionError as error:
        raise BadRequest("The body is not valid JSON: it is nested too deeply.") from error
    except ValueError as error:
        raise BadRequest(f"The body is not valid JSON: {error}") from error
    if not isinstance(fields, dict):
        raise BadRequest('The body must be a JSON object, such as {"text": "..."}.')
    return validate(model, fields)


def read_query(model: type[Model]) -> Model:
    return validate(model, request.args.to_dict())


def validate(model: type[Model], fields: Mapping[str, object]) -> Model:
    if len(fields) > MAX_FIELDS:
        raise BadRequest(f"The request has more than {MAX_FIELDS} fields.")
    try:
        return model.model_validate(fields)
    except ValidationError as error:
        fault = error.errors()[0]
        field = ".".join(map(str, fault["loc"]))
        raise BadRequest(f"{field}: {fault['msg']}." if field else f"{fault['msg']}.") from error


def parse_document(source: str, format: Format) -> Document:
    if format in MARKS and any(islice(MARKS[format].finditer(source), MAX_MARKS, None)):
        raise RequestEntityTooLarge(
            f"The document has more than {MAX_MARKS:,} marks of markup and line ends. "
            "Send it in parts, or use `linkwise annotate`."
        )
    return parse(source, format)
