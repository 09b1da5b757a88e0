"""Times annotation through the library, HTTP and the command line. Run `make benchmark`."""

import subprocess
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import click
import numpy as np
from interfaces import (
    LINKWISE,
    MACHINE,
    first_words,
    of_story_length,
    post,
    read_stories,
    seconds,
    serving,
    stories_option,
)
from tables import heading, row

from linkwise import Linker
from linkwise.cli.options import kb_option
from linkwise.knowledge import starter
from linkwise.linking import pipeline
from linkwise.linking.relatedness import compare as compare_topics

STORY_WORDS = (20, 250, 700)
LARGE_WORDS = (10_000, 100_000)
PROCESS_RUNS = 5

Annotate = Callable[[str], object]


def run(arguments: list[str], text: str) -> object:
    return subprocess.run(
        [LINKWISE, *arguments], input=text.encode(), capture_output=True, check=True
    )


def seconds_to_first_reply(kb_arguments: list[str], text: str) -> float:
    start = time.perf_counter()
    with serving(kb_arguments) as server, server.connect() as connection:
        post(connection, text)
        return time.perf_counter() - start


def report(name: str, times: Sequence[float], words: int = 0, library: float = 0) -> None:
    median = np.median(times)
    p99 = f"{np.percentile(times, 99) * 1000:,.2f}" if len(times) >= 100 else ""
    size, speed = (f"{words:,}", f"{words / median:,.0f}") if words else ("", "")
    ratio = f"{median / library:.2f}" if library else ""
    row(name, size, len(times), f"{median * 1000:,.2f}", p99, speed, ratio)


def compare(interfaces: dict[str, Annotate], texts: list[str], rounds: int) -> None:
    """The interfaces take turns at all the texts, so that other load falls on all alike."""
    times: dict[str, list[float]] = {name: [] for name in interfaces}
    for annotate in interfaces.values():
        annotate(texts[0])
    for _ in range(rounds):
        for name, annotate in interfaces.items():
            times[name] += [seconds(annotate, text) for text in texts]
    for name, taken in times.items():
        report(name, taken, len(texts[0].split()), np.median(times.get("Library", 0)))


def comparisons_a_second(linker: Linker, texts: list[str]) -> float:
    """On the very topics that linking these texts compares."""
    statistics = linker.knowledge.statistics
    batches = [
        (np.unique(passage.meanings.senses["topic"]), passage.detection.candidates.topics[:64])
        for text in texts
        for passage in pipeline.score(statistics, linker.model.scorer(), text).passages
    ]
    start = time.perf_counter()
    pairs = sum(compare_topics(statistics, *batch).relatedness.size for batch in batches * 10)
    return pairs / (time.perf_counter() - start)


@click.command()
@kb_option
@stories_option
@click.option(
    "--peer",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Also time wikipedia2vec, built from this folder of dumps.",
)
def main(kb: Path | None, stories: Path | None, peer: Path | None) -> None:
    """Print a Markdown table of timings."""
    linker = Linker.load(kb)
    kb_arguments = ["--kb", str(kb)] if kb else []
    texts = read_stories(stories)
    short = of_story_length(texts)
    large = [first_words("\n".join(texts), count) for count in LARGE_WORDS]

    interfaces: dict[str, Annotate] = {"Library": linker.annotate}
    if kb:
        interfaces["Library, with the starter"] = Linker.load(starter.unpack()).annotate
    if peer:
        from annotate_peer import load_peer

        interfaces |= load_peer(peer)

    print(MACHINE)
    print(f"{linker.knowledge.about.anchors:,} anchors; {len(short)} different stories")
    heading(
        "What",
        "Words",
        "Runs",
        "Median, ms",
        "99th percentile, ms",
        "Words a second",
        "Over the library's",
    )
    with serving(kb_arguments) as server, server.connect() as connection:
        interfaces["HTTP"] = partial(post, connection)
        for count in STORY_WORDS:
            compare(interfaces, [first_words(text, count) for text in short], 600 // len(short) + 1)
        for text in large:
            if text is large[-1]:  # it would take minutes
                interfaces = {
                    name: call for name, call in interfaces.items() if "whole" not in name
                }
            compare(interfaces, [text], rounds=15)
    for text in (short[0], large[-1]):
        command_line = partial(run, ["annotate", *kb_arguments])
        compare({"Command line, with start-up": command_line}, [text], PROCESS_RUNS)
    starts = [seconds_to_first_reply(kb_arguments, short[0]) for _ in range(PROCESS_RUNS)]
    report("`serve`, until its first reply", starts)
    report("`--help`", [seconds(partial(run, ["--help"]), "") for _ in range(PROCESS_RUNS)])
    print(f"\n{comparisons_a_second(linker, short):,.0f} relatedness comparisons a second")


if __name__ == "__main__":
    main()
