"""Times the server under load, its summaries, and `annotate` on a corpus. Needs Linux."""

import json
import os
import subprocess
import time
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import chain, cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from urllib.parse import urlencode
from xml.sax.saxutils import escape

import click
import numpy as np
import psutil
from interfaces import (
    LINKWISE,
    MACHINE,
    STORY_WORDS,
    Server,
    of_story_length,
    post,
    read_stories,
    seconds,
    serving,
    stories_option,
)
from processes import measure
from tables import heading, row

from linkwise import Linker
from linkwise.cli.options import kb_option
from linkwise.knowledge import starter

WORKERS = (1, 2, 4)
CLIENTS = (1, 8)
LOAD_SECONDS = 2
SUMMARIES = 150  # under a minute's allowance for Wikimedia
CORPUS_STORIES = (550, 5500)  # the smaller is too short to start a pool
EXTRACT = "This sentence stands in for one of a first paragraph. " * 8


def milliseconds(times: Sequence[float]) -> list[str]:
    """The median and the 99th percentile."""
    return [f"{figure * 1000:.2f}" for figure in np.percentile(times, (50, 99))]


def megabytes(size: int) -> str:
    return f"{size / 1e6:,.0f}"


def one_client(server: Server, stories: list[str], deadline: float) -> list[float]:
    """It sends the next story as soon as it has read the last reply."""
    times, texts = [], cycle(stories)
    with server.connect() as connection:
        while time.perf_counter() < deadline:
            times.append(seconds(partial(post, connection), next(texts)))
    return times


def load(server: Server, stories: list[str], clients: int, duration: float) -> list[str]:
    start, used = time.perf_counter(), time.process_time()
    with ThreadPoolExecutor(clients) as threads:
        runs = [
            threads.submit(one_client, server, stories, start + duration) for _ in range(clients)
        ]
        times = list(chain.from_iterable(run.result() for run in runs))
    elapsed, used = time.perf_counter() - start, time.process_time() - used
    return [f"{len(times) / elapsed:,.0f}", *milliseconds(times), f"{used / elapsed:.2f}"]


def time_annotation(kb: Path, stories: list[str]) -> None:
    latency = "Median, ms", "99th percentile, ms"
    heading("Workers", "Clients", "Stories a second", *latency, "Load generator, cores")
    memory = []
    for workers in WORKERS:
        with serving(["--kb", str(kb), "--workers", str(workers)]) as server:
            load(server, stories, max(CLIENTS), duration=1)  # until every worker is up
            for clients in CLIENTS:
                row(workers, clients, *load(server, stories, clients, LOAD_SECONDS))
            master = psutil.Process(server.pid)
            for number, process in enumerate([master, *master.children()]):
                sizes = process.memory_full_info()
                name = f"Worker {number}" if number else "Master"
                memory.append((workers, name, *map(megabytes, (sizes.rss, sizes.pss, sizes.uss))))
    heading("Workers", "Process", "RSS, MB", "PSS, MB", "Private, MB")
    for cells in memory:
        row(*cells)


class Wikipedia(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps({"title": self.path, "extract": EXTRACT}).encode())

    def log_message(self, *_: object) -> None:
        pass


@contextmanager
def stand_in_for_wikipedia() -> Iterator[dict[str, str]]:
    """The settings that make a server ask it."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Wikipedia) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/"
        yield {"LINKWISE_OFFLINE": "0", "LINKWISE_SUMMARY_URL": url, "LINKWISE_CONTACT": url}
        server.shutdown()


def build_with_paragraphs(titles: list[str], folder: Path) -> Path:
    """The starter holds no first paragraphs, so build a small knowledge base that does."""
    pages = "".join(
        f"<page><title>{title}</title><ns>0</ns><revision><timestamp>2026-01-01</timestamp>"
        f"<text>{EXTRACT} See [[{escape(titles[0])}]].</text></revision></page>"
        for title in map(escape, titles)
    )
    (folder / "dump.xml").write_text(
        "<mediawiki><siteinfo><sitename>Example</sitename><dbname>examplewiki</dbname>"
        f"<base>https://wiki.example/wiki/Main_Page</base></siteinfo>{pages}</mediawiki>",
        "utf-8",
    )
    # In a data folder of its own, or it would become the user's default.
    subprocess.run(
        [LINKWISE, "build", "dump.xml", "--kb", "kb.sqlite", "--no-train", "--workers", "1"],
        cwd=folder,
        env={**os.environ, "LINKWISE_HOME": str(folder)},
        capture_output=True,
        check=True,
    )
    return folder / "kb.sqlite"


def ask_summary(connection: HTTPConnection, source: str, title: str) -> None:
    connection.request("GET", f"/api/v1/summary?{urlencode({'title': title})}")
    if (found := json.load(connection.getresponse())["source"]) != source:
        raise click.ClickException(f"The summary of {title} is from {found}, not {source}.")


def time_summaries(kb: Path, titles: list[str], folder: Path) -> None:
    def ask_all(kb: Path, settings: Mapping[str, str], source: str, *rounds: str) -> None:
        with serving(["--kb", str(kb)], settings) as server, server.connect() as connection:
            for name in rounds:
                ask = partial(ask_summary, connection, source)
                row(name, len(titles), *milliseconds([seconds(ask, title) for title in titles]))

    heading("Summary", "Titles", "Median, ms", "99th percentile, ms")
    small = build_with_paragraphs(titles, folder)
    ask_all(small, {"LINKWISE_HOME": str(folder)}, "knowledge-base", "From the knowledge base")
    with stand_in_for_wikipedia() as online:
        ask_all(kb, online, "wikipedia", "From a stand-in on loopback", "The same, cached")
    ask_all(kb, {}, "offline", "Offline: categories and related topics")


def time_corpus(kb: Path, stories: list[str], folder: Path) -> None:
    heading(
        "Corpus, stories",
        "Workers",
        "Seconds",
        "Processor seconds",
        "Words a second",
        "Peak private memory, MB",
    )
    corpus = folder / "corpus.jsonl"
    for count in CORPUS_STORIES:
        with corpus.open("w") as file:
            file.writelines(json.dumps({"text": t}) + "\n" for t in islice(cycle(stories), count))
        for workers in sorted({1, os.cpu_count() or 1}):
            cost = measure([LINKWISE, "annotate", corpus, "--kb", kb, "--workers", workers], folder)
            speed = f"{count * STORY_WORDS / cost.seconds:,.0f}"
            times = f"{cost.seconds:.1f}", f"{cost.processor_seconds:.1f}"
            row(f"{count:,}", workers, *times, speed, megabytes(cost.peak_memory))


@click.command()
@kb_option
@stories_option
def main(kb: Path | None, stories: Path | None) -> None:
    """Print Markdown tables of timings and memory, with the starter unless --kb is given."""
    kb = (kb or starter.unpack()).absolute()
    linker = Linker.load(kb)
    texts = of_story_length(read_stories(stories))
    linked = dict.fromkeys(link.title for text in texts for link in linker.annotate(text))
    print(f"{MACHINE}\n{len(texts)} different stories of {STORY_WORDS} words")
    time_annotation(kb, texts)
    with TemporaryDirectory() as folder:
        time_summaries(kb, list(linked)[:SUMMARIES], Path(folder))
        time_corpus(kb, texts, Path(folder))


if __name__ == "__main__":
    main()
