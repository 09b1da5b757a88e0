"""How long jobs say where they are, without knowing who listens."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

# Called with a stage's name, how much of it is done, and its size.
Report = Callable[[str, float, float], None]


def silent(stage: str, done: float, total: float) -> None:
    """Report to nobody."""


@contextmanager
def passing_bar() -> Iterator[Report]:
    """For long work that nobody asked for, such as the first unpacking. Only terminals show it."""
    if not (sys.stderr and sys.stderr.isatty()):
        yield silent
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as progress:
        bar = progress.add_task("", total=None)
        yield lambda stage, done, total: progress.update(
            bar, description=stage, completed=done, total=total
        )
