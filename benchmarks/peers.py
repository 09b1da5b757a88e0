"""Times the peers' protocols beside /api/v1/annotate with every mention, in one process."""

import json
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from urllib.parse import urlencode

import click
from flask.testing import FlaskClient
from interfaces import MACHINE, STORY_WORDS, first_words, read_stories, stories_option
from pyoxigraph import NamedNode
from tables import heading, row

from linkwise import Linker
from linkwise.cli.options import kb_option
from linkwise.web.access import Access
from linkwise.web.app import create_app
from linkwise.web.linkers import Linkers
from linkwise.web.peers import nif
from linkwise.web.peers.forms import FORM

RUNS = {STORY_WORDS: 40, 100_000: 3}
BASELINE = "`/api/v1/annotate`"

Request = Callable[[], object]


def post(client: FlaskClient, path: str, body: str | bytes, accept: str) -> None:
    reply = client.post(path, data=body, content_type=FORM, headers={"Accept": accept})
    if reply.status_code != 200:
        raise click.ClickException(f"{path}: {reply.text}")


def requests(client: FlaskClient, linker: Linker, text: str) -> dict[str, Request]:
    form, context = urlencode({"text": text}), NamedNode("urn:story")
    triples = list(nif.describe_context(context, text))
    plain = b"".join(nif.write(triples, "text/turtle"))
    for link in linker.annotate(text, every_mention=True):
        node = nif.string_node(context.value, link.start, link.end)
        triples += nif.describe_phrase(node, context, link.start, link.text)
    own, as_json = json.dumps({"text": text, "every_mention": True}), "application/json"
    table: dict[str, tuple[str, str | bytes, str]] = {
        BASELINE: ("/api/v1/annotate", own, as_json),
        "Spotlight annotate, JSON": ("/rest/annotate", form, as_json),
        "Spotlight annotate, XML": ("/rest/annotate", form, "text/xml"),
        "Spotlight candidates": ("/rest/candidates", form, as_json),
        "TagMe tag": ("/tag", form, as_json),
        "TagMe spot": ("/spot", form, as_json),
        "NIF, a text": ("/nif", plain, "text/turtle"),
        "NIF, given spans": ("/nif", b"".join(nif.write(triples, "text/turtle")), "text/turtle"),
    }
    return {name: partial(post, client, *request) for name, request in table.items()}


def processor_seconds(request: Request) -> float:
    start = time.process_time()
    request()
    return time.process_time() - start


@click.command(help=__doc__)
@kb_option
@stories_option
def main(kb: Path | None, stories: Path | None) -> None:
    linker = Linker.load(kb)
    client = create_app(Linkers([linker]), Access()).test_client()
    print(MACHINE)
    heading("Request", "Words", "Median, processor ms", "Times the first")
    for words, runs in RUNS.items():
        calls = requests(client, linker, first_words("\n".join(read_stories(stories)), words))
        # They take turns, so that other load on the machine falls on all alike.
        turns = [[processor_seconds(call) for call in calls.values()] for _ in range(runs)]
        medians = dict(zip(calls, map(median, zip(*turns, strict=True)), strict=True))
        for name, seconds in medians.items():
            row(name, f"{words:,}", f"{seconds * 1000:,.1f}", f"{seconds / medians[BASELINE]:.1f}")


if __name__ == "__main__":
    main()
