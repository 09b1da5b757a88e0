"""Puts the judging app together."""

from collections.abc import Mapping
from functools import partial

from flask import Blueprint, Flask
from werkzeug.exceptions import NotFound

from linkwise.api.linker import Linker
from linkwise.evaluation.judging.store import Store, UnknownDocumentError
from linkwise.evaluation.judging.tasks import Task
from linkwise.web.access import Access
from linkwise.web.errors import refuse
from linkwise.web.judging import articles, routes
from linkwise.web.judging.clock import Clock
from linkwise.web.judging.service import JudgingService
from linkwise.web.linkers import Linkers
from linkwise.web.routes import summary
from linkwise.web.site import create_site


def create_app(
    store: Store,
    linker: Linker,
    access: Access,
    tasks: Mapping[Task, float],
    clock: Clock | None = None,
) -> Flask:
    """`tasks` holds those on offer, each with the minimum seconds for a link or document."""
    app = create_site("linkwise.web", access)  # /static has the styles and modules that we share
    pages = Blueprint("judging-pages", __name__, "static", "/judging/static")
    app.register_blueprint(pages)
    app.view_functions["page"] = partial(pages.send_static_file, "index.html")

    for group in (
        routes.create_routes(
            JudgingService(store, tasks, clock or Clock()), linker.knowledge.about
        ),
        articles.create_routes(linker),
        summary.create_routes(Linkers([linker])),
    ):
        app.register_blueprint(group, url_prefix="/api/v1")
    app.register_error_handler(UnknownDocumentError, lambda error: refuse(NotFound(str(error))))
    return app
