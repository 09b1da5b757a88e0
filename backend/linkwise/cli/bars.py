"""Progress bars, on standard error."""

from collections.abc import Iterator
from contextlib import contextmanager

from linkwise.system.progress import Report


@contextmanager
def progress_bars() -> Iterator[Report]:
    """A bar for each stage that is reported."""
    from rich.console import Console
    from rich.progress import Progress, TaskID

    with Progress(console=Console(stderr=True)) as progress:
        bars: dict[str, TaskID] = {}

        def report(stage: str, done: float, total: float) -> None:
            if stage not in bars:
                bars[stage] = progress.add_task(stage)
            progress.update(bars[stage], completed=done, total=total)

        yield report
