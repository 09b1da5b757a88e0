"""Puts the Flask app together."""

from functools import partial

from flask import Blueprint, Flask

from linkwise import extension
from linkwise.web import guard, peers
from linkwise.web.access import Access
from linkwise.web.linkers import Linkers
from linkwise.web.routes import about, annotate, document, explore, feedback, suggest, summary

# Our pages show the extension's own links and popup.
SHARED_WITH_EXTENSION = ("common", "icons", "_locales")


def create_app(linkers: Linkers, access: Access) -> Flask:
    app = create_site(__name__, access)
    for group in (annotate, summary, explore, document, suggest, feedback, about):
        app.register_blueprint(group.create_routes(linkers), url_prefix="/api/v1")
    app.register_blueprint(peers.create_routes(linkers))
    return app


def create_site(module: str, access: Access) -> Flask:
    """A guarded app whose page is static/index.html, beside that module."""
    app = Flask(module)
    app.json.sort_keys = False  # type: ignore[attr-defined]
    app.config["ACCESS"] = access
    guard.protect(app, access)
    app.add_url_rule("/", "page", partial(app.send_static_file, "index.html"))
    for name in SHARED_WITH_EXTENSION:
        files = Blueprint(name, __name__, extension.folder() / name, f"/extension/{name}")
        app.register_blueprint(files)
    return app
