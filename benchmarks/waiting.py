"""How long a story waits behind each kind of costly request, on a real server. Needs Linux."""

import json
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from urllib.parse import urlencode

import click
import numpy as np
import psutil
from interfaces import MACHINE, Server, of_story_length, post, read_stories, seconds, serving
from tables import heading, row

from linkwise.cli.options import kb_option

FORM = {"Content-Type": "application/x-www-form-urlencoded"}
NIF = "http://persistence.uni-leipzig.org/nlp2rdf/ontologies/nif-core#"

Request = tuple[str, str, dict[str, str]]  # path, body and headers


def costly_requests(text: str) -> Iterator[tuple[str, Request]]:
    for name, path, fields in (
        ("annotate", "annotate", {"text": text, "every_mention": True}),
        ("explain", "annotate", {"text": text, "explain": True, "threshold": 0}),
        ("topics", "topics", {"text": text}),
        ("suggest", "suggest", {"text": text}),
        ("Markdown", "document", {"source": text, "format": "markdown", "output": "markdown"}),
        ("HTML", "document", {"source": text, "format": "html", "output": "html"}),
    ):
        yield name, (f"/api/v1/{path}", json.dumps(fields), {})
    form = urlencode({"text": text})
    yield "JSON-LD", ("/rest/annotate", form, FORM | {"Accept": "application/ld+json"})
    yield "XML", ("/rest/candidates", form, FORM | {"Accept": "text/xml"})
    yield "TagMe", ("/tag", form, FORM)
    turtle = f"<urn:a> <{NIF}isString> {json.dumps(text, ensure_ascii=False)} ."
    yield "GERBIL", ("/nif", turtle, {})


def send(server: Server, request: Request) -> int:
    path, body, headers = request
    with server.connect() as connection:
        connection.timeout = 600
        connection.request("POST", path, body.encode(), headers)
        reply = connection.getresponse()
        while reply.read(2**16):
            pass
        return reply.status


def waits_behind(server: Server, request: Request, story: str) -> tuple[int, list[float]]:
    with ThreadPoolExecutor(1) as thread, server.connect() as connection:
        costly, times = thread.submit(send, server, request), []
        while not times or not costly.done():
            times.append(seconds(partial(post, connection), story))
            time.sleep(0.02)
        return costly.result(), times


def peak_megabytes(server: Server) -> int:
    [worker] = psutil.Process(server.pid).children()
    status = Path(f"/proc/{worker.pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) // 1000


@click.command()
@kb_option
@click.option("--kilobytes", multiple=True, default=[250, 3500], help="The size of a costly body.")
def main(kb: Path | None, kilobytes: tuple[int, ...]) -> None:
    """Print Markdown tables, with the starter unless --kb is given."""
    [story] = of_story_length(read_stories(None))
    dense = dict(costly_requests("UK " * 83_000))["JSON-LD"]
    with serving(["--kb", str(kb or "starter")]) as server:
        for _, request in costly_requests(story):  # compiles what each needs
            send(server, request)
        with ThreadPoolExecutor(7) as threads:
            list(threads.map(partial(send, server), [dense] * 7))
        print(f"{MACHINE}\nPeak after seven dense JSON-LD requests: {peak_megabytes(server)} MB")

        heading("Text", "kB", "Request", "Status", "A story's median, ms", "Longest, ms")
        for size in kilobytes:
            for kind, piece in (("Prose", story), ("One name", "UK ")):
                for name, request in costly_requests(piece * (size * 1000 // len(piece))):
                    status, times = waits_behind(server, request, story)
                    figures = (f"{each * 1000:.0f}" for each in (np.median(times), max(times)))
                    row(kind, size, name, status, *figures)
        print(f"\nPeak after all: {peak_megabytes(server)} MB")


if __name__ == "__main__":
    main()
