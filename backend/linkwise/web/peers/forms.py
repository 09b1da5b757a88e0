"""Parameters as other linkers take them: in the address, in a form, or both."""

from urllib.parse import parse_qsl

from flask import request
from pydantic import AfterValidator
from pydantic_core import PydanticCustomError
from werkzeug.datastructures import MIMEAccept, MultiDict
from werkzeug.exceptions import BadRequest, NotAcceptable, NotFound, UnsupportedMediaType

from linkwise.api.linker import Linker
from linkwise.web.linkers import Linkers
from linkwise.web.requests import Model, Query, validate

FORM = "application/x-www-form-urlencoded"
MAX_PARAMETERS = 1_000
MAX_LANGUAGE = 64  # characters; the later subtags of a longer one say nothing


def read_form(model: type[Model]) -> Model:
    """Clients send an empty value for a parameter that they do not use."""
    fields = read_parameters().items()
    return validate(model, {name: value for name, value in fields if value or name == "text"})


def read_parameters() -> MultiDict[str, str]:
    body = request.get_data()
    if body and request.mimetype != FORM:
        raise UnsupportedMediaType(f"Content-Type: The body must be a form, {FORM}.")
    try:
        # Not `request.values`, which leaves bad bytes as %XX and so shifts every later offset.
        encoded = (body + b"&" + request.query_string).decode(errors="surrogatepass")
        pairs = parse_qsl(encoded, True, errors="surrogatepass", max_num_fields=MAX_PARAMETERS)
    except UnicodeDecodeError as error:
        raise BadRequest("The parameters must be encoded in UTF-8.") from error
    except ValueError as error:
        raise BadRequest(f"The request has more than {MAX_PARAMETERS:,} parameters.") from error
    return MultiDict(pairs)


def only(*harmless: object, because: str) -> AfterValidator:
    """For a parameter that Linkwise cannot honour, and that clients send all the same."""

    def check(value: object) -> object:
        if value not in harmless:
            raise PydanticCustomError("unsupported", f"Not supported, since {because}")
        return value

    return AfterValidator(check)


def pick(linkers: Linkers, query: Query, field: str, language: str | None) -> Linker:
    """By `wiki`, else by the protocol's own `field` for the language."""
    if query.wiki or language is None:
        return linkers.pick(query.wiki)
    try:
        return linkers.pick(language[:MAX_LANGUAGE])
    except NotFound as error:
        served = ", ".join(linker.knowledge.about.language for linker in linkers.all)
        raise NotFound(f"{field}: This server has only {served}.") from error


def accepted(*offered: str) -> str:
    """The media type to reply in. A client with no preference gets the first."""
    # Werkzeug would not match "application/json; charset=UTF-8".
    wanted = [(name.partition(";")[0], quality) for name, quality in request.accept_mimetypes]
    if media_type := MIMEAccept(wanted or [("*/*", 1)]).best_match(offered):
        return media_type
    raise NotAcceptable(f"Accept: This service offers {', '.join(offered)}.")
