"""What the requests of shared/openapi.yaml have in common, and their limits."""

import json
from collections.abc import Mapping
from typing import Any, Literal, Self, TypeVar

from flask import request
from pydantic import BaseModel, Field, ValidationError, model_validator
from pydantic_core import PydanticCustomError
from werkzeug.exceptions import BadRequest

from linkwise.linking.linker import Density

MAX_BLOCKS = 50_000
MAX_EXCLUDED = 10_000
MAX_FIELDS = 100  # each unknown one would cost an error message

Offsets = Literal["code-points", "utf-16"]


class Query(BaseModel):
    wiki: str | None = Field(default=None, max_length=64)


class TitleQuery(Query):
    title: str = Field(min_length=1, max_length=255)


class Body(Query, strict=True, extra="forbid"):
    offsets: Offsets = "code-points"


class TextOrBlocks(Body):
    text: str = ""
    blocks: list[str] = Field(default_factory=list, max_length=MAX_BLOCKS, fail_fast=True)

    @property
    def document(self) -> str | list[str]:
        return self.text if "text" in self.model_fields_set else self.blocks

    @model_validator(mode="after")
    def _has_one_document(self) -> Self:
        if len(self.model_fields_set & {"text", "blocks"}) != 1:
            raise PydanticCustomError("document", "Send either text or blocks")
        return self


class LinkOptions(Body):
    density: Density = "normal"
    threshold: float | None = Field(default=None, ge=0, le=1)
    every_mention: bool = False
    exclude: list[str] = Field(default_factory=list, max_length=MAX_EXCLUDED, fail_fast=True)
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
