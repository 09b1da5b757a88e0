"""Times `linkwise build` and `linkwise train`: beside wikipedia2vec, and as the dump grows."""

import os
import sysconfig
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from dumps import write_copy, write_joined
from processes import Cost, measure
from tables import heading, row

from linkwise.knowledge.base import KnowledgeBase
from linkwise.wiki.dump import find_dumps

SCRIPTS = Path(sysconfig.get_path("scripts"))
WORKERS = os.cpu_count() or 1
PATH = click.Path(exists=True, resolve_path=True, path_type=Path)
PEER_STAGES = (
    "build-dump-db ../dump.xml.bz2 pages",
    "build-dictionary --min-entity-count 1 pages dictionary",
    "build-link-graph pages dictionary links",
    "build-mention-db pages dictionary mentions",
)


@contextmanager
def scratch() -> Iterator[Path]:
    """An empty folder to work in, which is also the data folder. Inputs go beside it."""
    with TemporaryDirectory() as name:
        folder = Path(name, "work")
        folder.mkdir()
        os.environ["LINKWISE_HOME"] = str(folder)
        yield folder


def build(source: Path, folder: Path, watch: Callable[[], None] = lambda: None) -> Cost:
    options = ["--kb", "kb.sqlite", "--no-train", "--workers", WORKERS]
    return measure([SCRIPTS / "linkwise", "build", source, *options], folder, watch)


def disk_use(folder: Path) -> Counter[str]:
    sizes = Counter[str]()
    for parent, _, names in os.walk(folder):
        size = sum(os.stat(f"{parent}/{name}").st_size for name in names)  # noqa: PTH116
        part = "parsed" if ".resume" in parent else "spilled" if "spill" in parent else "written"
        sizes.update({part: size, "all": size})
    return sizes


def note_peaks(peaks: Counter[str], folder: Path) -> None:
    peaks |= disk_use(folder)


def gigabytes(size: int) -> str:
    return f"{size / 1e9:.2f}"


@click.group()
def main() -> None:
    """Print Markdown tables."""


@main.command()
@click.argument("sources", nargs=-1, required=True, type=PATH)
def peer(sources: tuple[Path, ...]) -> None:
    """Each SOURCE, joined into one bzip2 file, through both builds and through training."""
    heading("Input", "What", "Seconds", "Processor seconds", "Peak memory, GB")
    for source in sources:
        with scratch() as folder:
            dump = folder.parent / "dump.xml.bz2"
            write_joined(find_dumps([source]), dump)
            costs = {"`build --no-train`": [build(dump, folder)]}
            costs["`train`"] = [measure([SCRIPTS / "linkwise", "train"], folder)]
            costs["wikipedia2vec"] = [
                measure([SCRIPTS / "wikipedia2vec", *stage.split(), "--pool-size", WORKERS], folder)
                for stage in PEER_STAGES
            ]
        for name, stages in costs.items():
            seconds, processor, memory = zip(*stages, strict=True)
            row(
                source.name,
                name,
                f"{sum(seconds):.1f}",
                f"{sum(processor):.1f}",
                gigabytes(max(memory)),
            )


@main.command()
@click.argument("sample", type=PATH)
@click.argument("multiples", nargs=-1, required=True, type=click.IntRange(1, 26))
def scale(sample: Path, multiples: tuple[int, ...]) -> None:
    """Build from so many renamed copies of the sample, as plain XML."""
    heading(
        *("Times the sample", "XML, GB", "Topics", "Anchors", "Seconds", "Processor seconds"),
        *("Peak memory, GB", "Peak disk, GB", "Parsed pages, GB", "Most spilled, GB", "Kept, GB"),
    )
    with TemporaryDirectory() as name:
        copies, written = Path(name), 0
        for multiple in sorted(multiples):
            for number in range(written, multiple):
                write_copy(sample, copies, number)
            written = multiple
            with scratch() as folder:
                peaks = Counter[str]()
                cost = build(copies, folder, partial(note_peaks, peaks, folder))
                about = KnowledgeBase(folder / "kb.sqlite").about
                row(
                    *(
                        multiple,
                        gigabytes(disk_use(copies)["all"]),
                        f"{about.topics:,}",
                        f"{about.anchors:,}",
                    ),
                    *(f"{cost.seconds:.0f}", f"{cost.processor_seconds:.0f}"),
                    gigabytes(cost.peak_memory),
                    *(gigabytes(peaks[part]) for part in ("all", "parsed", "spilled")),
                    gigabytes(disk_use(folder)["all"]),
                )


if __name__ == "__main__":
    main()
