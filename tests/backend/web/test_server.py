"""`linkwise serve` itself, under gunicorn."""

import json
import os
import signal
import socket
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack, closing
from http.client import HTTPConnection, HTTPResponse
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import urlopen

import httpx
import pytest
from click.testing import CliRunner

from linkwise.cli import main
from linkwise.web.guard import MAX_BODY_BYTES
from linkwise.web.server import STALL_SECONDS, listen
from linkwise.wiki.summaries import MAX_FETCHES

STORY = {"text": "Ships from South Korea wait at the Panama Canal."}


def annotates(server):
    links = httpx.post(f"{server.url}/api/v1/annotate", json=STORY, timeout=20).json()["links"]
    return "Panama Canal" in [link["title"] for link in links]


def port(server):
    return urlsplit(server.url).port


def connect(server, sending=b""):
    connection = socket.create_connection(("127.0.0.1", port(server)), timeout=20)
    connection.sendall(sending)
    return connection


def test_it_says_where_it_is_and_how_to_load_the_extension(server, repository):
    assert server.url.startswith("http://127.0.0.1:")
    assert str(repository / "extension" / "manifest.json") in server.log.read_text()
    assert annotates(server)


def test_one_connection_serves_many_requests(server):
    with closing(HTTPConnection("127.0.0.1", port(server))) as connection:
        sockets = set()
        for body, status in [(STORY, 200), ({}, 400), (STORY, 200)]:
            connection.request("POST", "/api/v1/annotate", json.dumps(body))
            response = connection.getresponse()
            response.read()
            assert response.status == status
            sockets.add(connection.sock)
        assert len(sockets) == 1 and None not in sockets


@pytest.mark.parametrize(
    "sent",
    [
        b"",
        b"POST /api/v1/annotate HTTP/1.1\r\nHost: loc",
        b"POST /api/v1/annotate HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{",
        b"GET /api/v1/health HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n",
    ],
    ids=["idle", "half the head", "half the body", "never hangs up"],
)
def test_stuck_connections_do_not_stall_others(server, sent):
    with ExitStack() as stack:
        for _ in range(64):
            stack.enter_context(connect(server, sent))
        assert annotates(server) and annotates(server)


def test_a_slow_wikipedia_does_not_stall_annotation(server, wikipedia, monkeypatch):
    released = threading.Event()
    titles = [f"Slow topic {number}" for number in range(MAX_FETCHES + 4)]
    for title in titles:
        monkeypatch.setitem(
            wikipedia.replies,
            wikipedia.summary_path(title),
            lambda: released.wait(20) and wikipedia.summary("Slow topic"),
        )
    with httpx.Client(timeout=20) as client, ThreadPoolExecutor(len(titles)) as pool:
        url = f"{server.url}/api/v1/summary"
        asked = [pool.submit(client.get, url, params={"title": title}) for title in titles]
        sources = (reply.result().json()["source"] for reply in as_completed(asked))
        assert [next(sources) for _ in range(4)] == ["offline"] * 4
        assert annotates(server)
        released.set()
        assert list(sources) == ["wikipedia"] * MAX_FETCHES


def test_clients_at_once_get_their_own_links(server):
    texts = [" " * number + STORY["text"] for number in range(200)]
    with httpx.Client(timeout=20) as client, ThreadPoolExecutor(16) as pool:
        url = f"{server.url}/api/v1/annotate"
        replies = pool.map(lambda text: client.post(url, json={"text": text}).json(), texts)
        for text, reply in zip(texts, replies, strict=True):
            assert text.index("Panama") in [link["start"] for link in reply["links"]]


@pytest.mark.parametrize("declared", [True, False], ids=["declared", "chunked"])
def test_a_client_that_sends_too_much_hears_413(server, declared):
    body = b'{"text": ""}'.ljust(3 * MAX_BODY_BYTES)
    with pytest.raises(HTTPError, match="413"):
        urlopen(f"{server.url}/api/v1/annotate", body if declared else iter([body]))


@pytest.mark.parametrize(
    ("sent", "status"),
    [
        (b"nonsense\r\n\r\n", 400),
        (b"GET /rest/annotate?text=%s HTTP/1.1\r\n\r\n" % (b"a" * 9000), 414),
    ],
    ids=["malformed", "long address"],
)
def test_what_never_reaches_the_app_gets_the_same_kind_of_error(server, contract, sent, status):
    with connect(server, sent) as connection:
        response = HTTPResponse(connection)
        response.begin()
        assert response.status == status
        contract.validator("Error").validate(json.load(response))


@pytest.mark.slow
def test_a_client_that_stalls_is_hung_up_on(server):
    head = b"POST /api/v1/annotate HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n"
    with connect(server, head[:20]) as in_head, connect(server, head + b"{") as in_body:
        for connection, reply in ((in_head, b""), (in_body, b"HTTP/1.1 400")):
            connection.settimeout(2 * STALL_SECONDS)
            assert connection.recv(12) == reply
    assert "Traceback" not in server.log.read_text()


def test_even_the_earliest_connection_sends_without_delay():
    with (
        listen("127.0.0.1", 0) as listener,
        socket.create_connection(listener.getsockname()),
        listener.accept()[0] as accepted,
    ):
        assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


def test_a_taken_port_is_explained(server):
    result = CliRunner().invoke(main, ["serve", "--port", str(port(server))])
    assert result.exit_code == 1
    assert f"Port {port(server)} is taken" in result.stderr


def test_a_killed_worker_is_replaced(server):
    assert annotates(server)
    workers = subprocess.check_output(["pgrep", "-P", str(server.process.pid)]).split()
    os.kill(int(workers[0]), signal.SIGKILL)
    assert len(workers) == 1 and annotates(server)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGHUP], ids=["Ctrl-C", "terminal closed"])
def test_it_stops_cleanly(start_server, stop):
    server = start_server()
    assert annotates(server)
    server.process.send_signal(stop)
    assert server.process.wait(20) == 0
    assert server.log.read_text().endswith("Press Ctrl-C to stop.\n")
    with pytest.raises(ConnectionRefusedError):
        connect(server)
