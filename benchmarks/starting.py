"""Time `linkwise annotate` on one sentence from the shell, beside another checkout."""

import os
import resource
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import click
from tables import heading, row

SENTENCE = "NASA’s probe flew past Jupiter on its way to Saturn."


def run(checkout: Path, home: Path) -> tuple[float, float]:
    """Seconds by the clock, and of the processor."""
    environment = {
        **os.environ,
        "PYTHONPATH": str(checkout / "backend"),
        "LINKWISE_HOME": str(home),
    }
    command = [sys.executable, "-P", "-m", "linkwise", "annotate"]
    start, before = time.perf_counter(), resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(
        command, input=SENTENCE.encode(), env=environment, capture_output=True, check=True
    )
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.perf_counter() - start, sum(after[:2]) - sum(before[:2])


@click.command()
@click.argument("other", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--runs", default=15, show_default=True)
def main(other: Path, runs: int) -> None:
    """Run this checkout and OTHER in turn, after a first run of each, and print the medians."""
    checkouts = [Path(__file__).parents[1], other]
    with TemporaryDirectory() as folder:
        rounds = [
            [run(checkout, Path(folder, str(place))) for place, checkout in enumerate(checkouts)]
            for _ in range(1 + runs)
        ][1:]
    heading("Time", "This checkout", other.name, "Ratio")
    for measure, name in enumerate(("By the clock", "Of the processor")):
        ours, theirs = (median(each[side][measure] for each in rounds) for side in (0, 1))
        row(name, f"{ours:.2f} s", f"{theirs:.2f} s", f"{ours / theirs:.2f}")


if __name__ == "__main__":
    main()
