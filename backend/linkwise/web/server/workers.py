"""Gunicorn's settings. Workers are forked from a loaded app, so they share its memory."""

import gc
import logging
import os
import socket
from collections.abc import Callable
from contextlib import suppress
from typing import Any
from wsgiref.types import WSGIApplication

from gunicorn.app.base import BaseApplication
from gunicorn.http.errors import LimitRequestLine, ParseException
from gunicorn.util import close_graceful
from gunicorn.workers.gthread import ThreadWorker
from werkzeug.exceptions import BadRequest, RequestURITooLarge

from linkwise.web import errors

MAX_REQUEST_LINE = 8190  # the most that gunicorn can be set to


class Worker(ThreadWorker):  # type: ignore[misc]
    def handle(self, conn: Any) -> object:
        # Gunicorn waits up to 2 s for a client to hang up, in the loop that all connections share.
        # Wait in this connection's own thread instead, and leave that loop nothing to wait for.
        keep_open = super().handle(conn)
        if not keep_open:
            with suppress(OSError):
                close_graceful(conn.sock.dup(), max_drain=2**30)
                conn.sock.shutdown(socket.SHUT_RD)
        return keep_open

    def handle_quit(self, sig: int, frame: object) -> None:
        """Ctrl-C. Gunicorn's own waits for a lock that the interrupted code may be holding."""
        os._exit(0)

    def handle_error(self, req: Any, client: socket.socket, addr: Any, exc: BaseException) -> None:
        """Gunicorn's own would answer in HTML, and log the address, which can hold text."""
        if isinstance(exc, LimitRequestLine):
            reason = f"The address is longer than {MAX_REQUEST_LINE:,} bytes. Use POST."
            reply = errors.refuse(RequestURITooLarge(reason))
        elif isinstance(exc, ParseException):
            reply = errors.refuse(BadRequest(f"This is not valid HTTP ({type(exc).__name__})."))
        else:
            reply = errors.report_bug(exc)
        reply.headers["Connection"] = "close"
        with suppress(OSError):
            client.sendall(f"HTTP/1.1 {reply.status}\r\n{reply.headers}".encode() + reply.data)


class Workers(BaseApplication):  # type: ignore[misc]
    def __init__(
        self,
        app: WSGIApplication,
        listener: socket.socket,
        count: int,
        threads: int,
        on_start: Callable[[], None],
    ) -> None:
        self._app = app
        self._settings = {
            "bind": f"fd://{listener.detach()}",
            "workers": count,
            "worker_class": Worker,
            "threads": threads,
            "limit_request_line": MAX_REQUEST_LINE,
            "keepalive": 75,
            "graceful_timeout": 5,
            "post_worker_init": lambda _: on_start(),
            "on_reload": lambda arbiter: arbiter.halt(),  # SIGHUP: the terminal was closed
            "loglevel": "error",  # its warnings quote malformed requests
            "control_socket_disable": True,
        }
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._settings.items():
            self.cfg.set(name, value)

    def load(self) -> WSGIApplication:
        gc.freeze()  # a collection would walk, and so copy, all that the workers share
        logging.getLogger("gunicorn.error").addFilter(_is_not_about_a_socket)
        return self._app


def _is_not_about_a_socket(record: logging.LogRecord) -> bool:
    """A client that stalls is no news, and the error of a malformed body quotes that body."""
    return not (record.exc_info and isinstance(record.exc_info[1], OSError))
