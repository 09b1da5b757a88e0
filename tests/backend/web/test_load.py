"""Hard input and heavy use, on a real server whose memory and processor time are capped."""

import json
import resource
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import httpx
import psutil
import pytest

from linkwise.web.guard import MAX_BODY_BYTES
from linkwise.web.requests import MAX_BLOCKS

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not psutil.LINUX, reason="caps another process, as only Linux can"),
]

ANNOTATE = "/api/v1/annotate"
SPARE_MEMORY = 1500 * 2**20
SPARE_SECONDS = 300  # of the processor; any quadratic step would need hours
HARD_TEXTS = {
    "empty": "",
    "lone surrogates": "Paris \udc00\ud800 " * 1000,
    "NUL": "Paris\0" * 1000,
    "a megabyte-long word": "a" * 2**20,
    "one phrase 100,000 times": "The Panama Canal. " * 100_000,
    "names and initials": "John Smith (JS) " * 100_000,
    "unclosed markup": "<b [[a {{ *[ `" * 50_000,
    "two million words": "a " * 2_000_000,
}


@pytest.fixture
def capped(start_server, contract):
    """A client and the worker that it talks to, which must outlive the test."""
    server = start_server()
    with httpx.Client(base_url=server.url, timeout=SPARE_SECONDS) as client:
        for request in contract.requests_with("Mercury is near the Sun."):
            client.post(**request)
        [worker] = psutil.Process(server.process.pid).children()
        worker.rlimit(resource.RLIMIT_DATA, (worker.memory_info().data + SPARE_MEMORY,) * 2)
        worker.rlimit(resource.RLIMIT_CPU, (int(sum(worker.cpu_times())) + SPARE_SECONDS,) * 2)
        yield client, worker
    assert worker.is_running() and "Error" not in server.log.read_text()
    server.stop()


@pytest.mark.parametrize("name", HARD_TEXTS)
def test_hard_text_gets_a_normal_reply(capped, contract, name):
    client, _ = capped
    for request in contract.requests_with(HARD_TEXTS[name]):
        reply = client.post(**request)
        # Other routes need a span that this text lacks, or have smaller limits of their own.
        allowed = {200} if request["url"] == ANNOTATE else {200, 400, 404, 413}
        assert reply.status_code in allowed, request["url"]


def test_past_a_limit_comes_a_refusal(capped):
    client, _ = capped
    repeated = {"text": "Panama Canal. " * 250_000, "threshold": 0, "every_mention": True}
    for body, status in (
        (b" " * (MAX_BODY_BYTES + 1), 413),
        (b"[" * MAX_BODY_BYTES, 400),
        (json.dumps({"blocks": [""] * (20 * MAX_BLOCKS)}), 400),
        (json.dumps({"blocks": [[]] * (20 * MAX_BLOCKS)}), 400),
        (json.dumps(dict.fromkeys(range(300_000), 0)), 400),
        (json.dumps(repeated | {"explain": True}), 400),
    ):
        assert client.post(ANNOTATE, content=body).status_code == status


def test_large_requests_at_once_fit_in_the_memory_of_one(capped):
    client, _ = capped
    body = {"text": HARD_TEXTS["two million words"]}
    with ThreadPoolExecutor(12) as threads:
        replies = threads.map(lambda _: client.post(ANNOTATE, json=body), range(12))
        assert {reply.status_code for reply in replies} == {200}


def test_100_000_requests_from_32_clients(start_server):
    server = start_server("--workers", 2)
    paragraphs = httpx.get(f"{server.url}/static/sample.txt").text.split("\n\n")

    def ask(numbers):
        with closing(HTTPConnection(urlsplit(server.url).netloc, timeout=60)) as connection:
            for number in numbers:
                text = f"{paragraphs[number % len(paragraphs)]} Ship {number} went to Gibraltar."
                connection.request("POST", ANNOTATE, json.dumps({"text": text, "threshold": 0}))
                last = json.load(connection.getresponse())["links"][-1]
                assert (last["end"], last["title"]) == (len(text) - 1, "Gibraltar")

    def memory_after(first, end):
        with ThreadPoolExecutor(32) as clients:
            list(clients.map(ask, (range(first + each, end, 32) for each in range(32))))
        workers = psutil.Process(server.process.pid).children()
        return {worker.pid: worker.memory_info().rss for worker in workers}

    warm, last = memory_after(0, 20_000), memory_after(20_000, 100_000)
    print({pid: (warm[pid] / 1e6, size / 1e6) for pid, size in last.items()})
    assert last == pytest.approx(warm, abs=15e6)
    assert server.log.read_text().endswith("Press Ctrl-C to stop.\n")
    server.stop()
