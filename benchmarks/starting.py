"""The first run, `annotate` on one sentence, and an idle server, beside another checkout."""

import os
import resource
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import numpy as np
import psutil
from interfaces import serving
from tables import heading, row

SENTENCE = "NASA’s probe flew past Jupiter on its way to Saturn."


def settings_of(checkout: Path, folder: Path) -> dict[str, str]:
    """In a new folder, nothing is unpacked or compiled yet."""
    return {
        "PYTHONPATH": str(checkout / "backend"),
        "LINKWISE_HOME": str(folder / "home"),
        "NUMBA_CACHE_DIR": str(folder / "kernels"),
    }


def run(settings: dict[str, str]) -> tuple[float, float]:
    """Seconds by the clock, and of the processor."""
    command = [sys.executable, "-P", "-m", "linkwise", "annotate"]
    start, before = time.perf_counter(), resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(
        command, input=SENTENCE.encode(), env=os.environ | settings, capture_output=True, check=True
    )
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.perf_counter() - start, sum(after[:2]) - sum(before[:2])


def idle_megabytes(settings: dict[str, str]) -> tuple[float, float]:
    """Of all a server's processes, with what they share counted once; and of the largest."""
    with serving(["--workers", "1"], settings) as server:
        time.sleep(3)
        master = psutil.Process(server.pid)
        sizes = [each.memory_full_info() for each in (master, *master.children())]
    return sum(size.pss for size in sizes) / 1e6, max(size.rss for size in sizes) / 1e6


@click.command()
@click.argument("other", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--runs", default=15, show_default=True)
def main(other: Path, runs: int) -> None:
    """Run this checkout and OTHER in turn."""
    with TemporaryDirectory() as folder:
        sides = [
            settings_of(checkout, Path(folder, str(place)))
            for place, checkout in enumerate((Path(__file__).parents[1], other))
        ]
        first, *later = [list(map(run, sides)) for _ in range(1 + runs)]
        idle = list(map(idle_megabytes, sides))
    heading("What", "This checkout", other.name, "Ratio")
    for names, figures in (
        (("The first run, s", "Its processor time, s"), first),
        (("A later run, median s", "Its processor time, s"), np.median(later, axis=0)),
        (("An idle server, MB", "Its largest process, MB"), idle),
    ):
        for name, ours, theirs in zip(names, *figures, strict=True):
            row(name, f"{ours:.3g}", f"{theirs:.3g}", f"{ours / theirs:.2f}")


if __name__ == "__main__":
    main()
