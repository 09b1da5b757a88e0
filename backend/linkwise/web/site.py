"""What the backend's app and the judging app have in common."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from contextvars import copy_context
from functools import partial
from io import BytesIO
from threading import Lock

from flask import Blueprint, Flask, Request, request
from flask.typing import ResponseReturnValue

from linkwise.system import extension
from linkwise.web import guard
from linkwise.web.access import Access

LARGE_BODY_BYTES = 2**18
# Our pages show the extension's own links and popup.
SHARED_WITH_EXTENSION = ("common", "icons", "_locales")

# A large request can take a hundred times its size in memory, so they take turns. They do so on one
# thread, since malloc keeps what a thread has freed for that thread.
_large_requests = ThreadPoolExecutor(1)
# Linking many stories at once is slower than in turn: each kernel hands the interpreter over.
_stories = Lock()


class InMemoryRequest(Request):
    def _get_file_stream(self, *_: object, **__: object) -> BytesIO:
        return BytesIO()  # an upload would otherwise be spooled to disk


class Site(Flask):
    request_class = InMemoryRequest

    def dispatch_request(self) -> ResponseReturnValue:
        answer = super().dispatch_request
        if len(request.get_data()) <= LARGE_BODY_BYTES:
            with _stories if request.endpoint == "annotate.annotate" else nullcontext():
                return answer()
        turn = _large_requests.submit(copy_context().run, lambda: self.make_response(answer()))
        return turn.result()


def create_site(module: str, access: Access) -> Flask:
    """A guarded app whose page is static/index.html, beside that module."""
    app = Site(module)
    app.json.sort_keys = False  # type: ignore[attr-defined]
    app.config["ACCESS"] = access
    guard.protect(app, access)
    app.add_url_rule("/", "page", partial(app.send_static_file, "index.html"))
    for name in SHARED_WITH_EXTENSION:
        files = Blueprint(name, __name__, extension.folder() / name, f"/extension/{name}")
        app.register_blueprint(files)
    return app
