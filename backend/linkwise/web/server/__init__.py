"""Runs the app: under gunicorn, or under waitress on Windows, which cannot fork."""

import errno
import socket
import struct
import sys
from collections.abc import Callable
from wsgiref.types import WSGIApplication

from linkwise.errors import LinkwiseError
from linkwise.web.turns import switch_threads_often

# A connection that is idle or slow to send holds a thread. Spare threads are cheap.
THREADS = 256
STALL_SECONDS = 30  # after which it gives the thread back


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise LinkwiseError(
                f"Port {port} is taken. Linkwise may be running already; if not, use --port."
            ) from error
        raise LinkwiseError(f"Cannot listen on {host}, port {port}: {error.strerror}") from error
    # Gunicorn sets this too late for a client that connects during start-up, whose every reply
    # would then wait 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    if sys.platform != "win32":  # connections inherit these; waitress has limits of its own
        for timeout in (socket.SO_RCVTIMEO, socket.SO_SNDTIMEO):
            listener.setsockopt(socket.SOL_SOCKET, timeout, struct.pack("ll", STALL_SECONDS, 0))
    return listener


def address(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def run(
    app: WSGIApplication,
    listener: socket.socket,
    workers: int,
    on_start: Callable[[], None] = lambda: None,
) -> None:
    """`on_start` is called in each process that answers requests."""
    switch_threads_often()
    if sys.platform == "win32":
        import waitress

        on_start()
        waitress.serve(app, sockets=[listener], threads=THREADS)
    else:
        from linkwise.web.server.workers import Workers

        Workers(app, listener, workers, THREADS, on_start).run()
