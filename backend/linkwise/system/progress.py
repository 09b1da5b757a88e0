"""How long jobs say where they are, without knowing who listens."""

from collections.abc import Callable

# Called with a stage's name, how much of it is done, and its size.
Report = Callable[[str, float, float], None]


def silent(stage: str, done: float, total: float) -> None:
    """Report to nobody."""
