"""Time topics, exploring and the batch form, each on a small and a large input."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

import click
from interfaces import MACHINE, STORY_WORDS, first_words, read_stories, stories_option
from tables import heading, row

from linkwise import Linker

BOOK_WORDS = 100_000
REPEATS = 5


def milliseconds(call: Callable[[], object]) -> float:
    """Of processor time, after one call to warm up."""
    times = []
    for _ in range(REPEATS + 1):
        start = time.process_time()
        call()
        times.append(time.process_time() - start)
    return 1000 * median(times[1:])


@click.command()
@click.option("--kb", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@stories_option
def main(kb: Path | None, stories: Path | None) -> None:
    linker, prose = Linker.load(kb), "\n\n".join(read_stories(stories))
    print(f"{MACHINE}; {linker!r}")

    heading("Call", "Words", "ms", "Times annotate")
    for words in (STORY_WORDS, BOOK_WORDS):
        text = first_words(prose, words)
        spans = [(link.start, link.end) for link in linker.annotate(text, every_mention=True)]
        calls: dict[str, Callable[[str], object]] = {
            "annotate": linker.annotate,
            "annotate_many": lambda text: list(linker.annotate_many([text])),
            "annotate, shown in a notebook": lambda text: linker.annotate(text)._repr_html_(),
            "disambiguate": partial(linker.disambiguate, spans=spans),
            "topics": linker.topics,
            "100 topics as SVG": lambda text: linker.topics(text, 100).to_svg(),
        }
        times = {name: milliseconds(partial(call, text)) for name, call in calls.items()}
        for name, taken in times.items():
            row(name, f"{words:,}", f"{taken:.1f}", f"{taken / times['annotate']:.1f}")

    heading("Call", "Input", "ms")
    for name, *arguments in (
        ("search", "mercury"),
        ("search", "s"),
        ("topic", "Kiwi"),
        ("topic", "United States"),
        ("related", "Kiwi"),
        ("related", "United States"),
        ("compare", "jaguar", "car"),
        ("compare", "United States", "United Kingdom"),
    ):
        taken = milliseconds(partial(getattr(linker, name), *arguments))
        row(name, ", ".join(arguments), f"{taken:.1f}")


if __name__ == "__main__":
    main()
