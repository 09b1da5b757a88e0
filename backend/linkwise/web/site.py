"""What the backend's app and the judging app have in common."""

from functools import partial
from io import BytesIO

from flask import Blueprint, Flask, Request, request
from flask.typing import ResponseReturnValue

from linkwise.system import extension
from linkwise.web import guard, turns
from linkwise.web.access import Access
from linkwise.web.replies import PiecewiseJson

# Our pages show the extension's own links and popup.
SHARED_WITH_EXTENSION = ("common", "icons", "_locales")


class InMemoryRequest(Request):
    def _get_file_stream(self, *_: object, **__: object) -> BytesIO:
        return BytesIO()  # an upload would otherwise be spooled to disk


class Site(Flask):
    request_class = InMemoryRequest
    json_provider_class = PiecewiseJson

    def dispatch_request(self) -> ResponseReturnValue:
        answer = super().dispatch_request
        view = self.view_functions.get(request.endpoint or "")
        if turns.is_large(hasattr(view, "has_brief_reply")):
            return turns.in_turn(lambda: self.make_response(answer()))
        return answer()


def create_site(module: str, access: Access) -> Flask:
    """A guarded app whose page is static/index.html, beside that module."""
    app = Site(module)
    app.config["ACCESS"] = access
    guard.protect(app, access)
    app.add_url_rule("/", "page", partial(app.send_static_file, "index.html"))
    for name in SHARED_WITH_EXTENSION:
        files = Blueprint(name, __name__, extension.folder() / name, f"/extension/{name}")
        app.register_blueprint(files)
    return app
