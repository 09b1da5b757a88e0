"""Every failure becomes the API's error reply, and none puts what someone reads in a log."""

import json
import logging
import traceback

from flask import Flask, Response, current_app
from werkzeug.exceptions import BadRequest, HTTPException, InternalServerError, ServiceUnavailable

from linkwise.errors import FileError, LinkwiseError

log = logging.getLogger(__name__)


def register(app: Flask) -> None:
    app.register_error_handler(HTTPException, refuse)
    app.register_error_handler(LinkwiseError, lambda error: refuse(BadRequest(str(error))))
    app.register_error_handler(FileError, _report_damage)
    app.register_error_handler(Exception, report_bug)


def refuse(error: HTTPException) -> Response:
    code = error.name.lower().replace(" ", "_")
    body = json.dumps({"error": {"code": code, "message": error.description}})
    return Response(body, error.code, error.get_headers(), content_type="application/json")


def report_bug(error: BaseException) -> Response:
    # An exception's message can quote the text, so log only its type and where it was raised.
    log.error("%s:\n%s", type(error).__name__, "".join(traceback.format_tb(error.__traceback__)))
    return refuse(InternalServerError("Linkwise failed. The server's output says where."))


def _report_damage(error: FileError) -> Response:
    log.error("A stored file cannot be used (%s).", type(error.__cause__).__name__)
    is_shared = current_app.config["ACCESS"].is_shared  # then its paths are not the caller's affair
    vague = "The server cannot use one of its files. `linkwise info`, run there, may say why."
    return refuse(ServiceUnavailable(vague if is_shared else str(error)))
