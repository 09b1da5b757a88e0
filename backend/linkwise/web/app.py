"""Puts the Flask app together."""

from flask import Flask

from linkwise.web import peers
from linkwise.web.access import Access
from linkwise.web.linkers import Linkers
from linkwise.web.routes import about, annotate, document, explore, feedback, suggest, summary
from linkwise.web.site import create_site
from linkwise.wiki.summaries import Summaries


def create_app(linkers: Linkers, access: Access, wikipedia: Summaries | None = None) -> Flask:
    """A server that makes its app again keeps one `wikipedia`, with its caches and allowance."""
    app = create_site(__name__, access)
    for group in (annotate, explore, document, suggest, feedback, about):
        app.register_blueprint(group.create_routes(linkers), url_prefix="/api/v1")
    app.register_blueprint(summary.create_routes(linkers, wikipedia), url_prefix="/api/v1")
    app.register_blueprint(peers.create_routes(linkers))
    return app
