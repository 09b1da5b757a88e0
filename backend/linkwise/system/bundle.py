"""The folders beside the backend that a wheel carries inside the package."""

from pathlib import Path


def folder(name: str) -> Path:
    """Inside the package if that was installed from a wheel, else in the checkout."""
    package = Path(__file__).parents[1]
    bundled = package / f"_{name}"
    return bundled if bundled.is_dir() else package.parents[1] / name
