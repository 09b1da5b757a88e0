"""The checks that every request passes, on a server that any page in the browser can address."""

import math
import re
import time
from collections.abc import Callable
from functools import partial
from hmac import compare_digest

from flask import Flask, Response, request
from werkzeug.datastructures import WWWAuthenticate
from werkzeug.exceptions import (
    BadRequest,
    Forbidden,
    RequestEntityTooLarge,
    TooManyRequests,
    Unauthorized,
)

from linkwise.web import errors
from linkwise.web.access import Access, is_loopback

MAX_BODY_BYTES = 4 * 2**20
EXTENSION_ORIGINS = ("chrome-extension://", "moz-extension://")

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
        "img-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",  # or the browser would keep on disk which topics were looked up
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def protect(app: Flask, access: Access) -> None:
    # One byte more, so that a body of undeclared length is refused and not silently cut.
    app.config.update(MAX_CONTENT_LENGTH=MAX_BODY_BYTES + 1, MAX_FORM_MEMORY_SIZE=None)
    app.before_request(partial(_check_caller, access))
    if access.is_shared:
        app.before_request(_rate_check(access.rate_limit))
    app.before_request(_read_body)
    if access.token:
        app.before_request(partial(_check_token, access.token))
    if access.origins:
        from flask_cors import CORS

        exactly = [re.compile(f"{re.escape(origin)}$") for origin in access.origins]
        CORS(app, origins=exactly, always_send=False, expose_headers=["Retry-After"], max_age=600)
    app.after_request(_add_headers)
    errors.register(app)


def _check_caller(access: Access) -> None:
    header = request.environ.get  # several times quicker than `request.headers`
    host, origin = header("HTTP_HOST", ""), header("HTTP_ORIGIN")
    if not access.answers_to(host):
        raise Forbidden("The Host header does not name this server. See --allow-host.")
    if origin is not None:
        is_own = origin in (f"http://{host}", f"https://{host}")
        allowed = is_own or origin.startswith(EXTENSION_ORIGINS) or origin in access.origins
    else:
        # An <img> or a link sends no Origin. Other sites may link to our page, and that is all.
        from_other_site = header("HTTP_SEC_FETCH_SITE") in ("cross-site", "same-site")
        allowed = not from_other_site or (request.path == "/" and _opens_page())
    if not allowed:
        raise Forbidden("Other sites' pages may not call this server. See --allow-origin.")


def _opens_page() -> bool:
    return request.headers.get("Sec-Fetch-Dest") == "document"


def _rate_check(per_minute: int) -> Callable[[], None]:
    from limits import RateLimitItemPerMinute
    from limits.storage import MemoryStorage
    from limits.strategies import FixedWindowRateLimiter

    limit, limiter = RateLimitItemPerMinute(per_minute), FixedWindowRateLimiter(MemoryStorage())

    def check() -> None:
        # Only a proxy on this machine is believed about whose request it passes on.
        peer = request.remote_addr or ""
        caller = request.access_route[-1] if is_loopback(peer) else peer
        if not limiter.hit(limit, caller):
            wait = limiter.get_window_stats(limit, caller).reset_time - time.time()
            raise TooManyRequests(
                f"The limit is {per_minute:,} requests a minute.",
                retry_after=max(1, math.ceil(wait)),
            )

    return check


def _read_body() -> None:
    try:
        size = request.content_length or 0
        size = size if size > MAX_BODY_BYTES else len(request.get_data())
    except Exception as error:  # the server's own kind, for a cut or malformed body
        raise BadRequest("The body did not arrive whole.") from error
    if size > MAX_BODY_BYTES:
        raise RequestEntityTooLarge(f"The body is larger than {MAX_BODY_BYTES:,} bytes.")


def _check_token(token: str) -> None:
    if request.method == "OPTIONS":  # a browser sends no token with its preflight
        return
    sent = request.authorization
    given = (sent.token or sent.password) if sent else request.values.get("gcube-token")  # TagMe's
    if not compare_digest((given or "").encode(errors="replace"), token.encode()):
        # Basic makes a browser ask its user, which suits a page, and not an extension's request.
        scheme = "basic" if "text/html" in request.headers.get("Accept", "") else "bearer"
        raise Unauthorized(
            "Send this server's token, as `Authorization: Bearer TOKEN` or as the password.",
            www_authenticate=WWWAuthenticate(scheme, {"realm": "Linkwise"}),
        )


def _add_headers(response: Response) -> Response:
    response.headers.update(HEADERS)
    return response
